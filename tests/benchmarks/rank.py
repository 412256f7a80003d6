"""Rank all and One score, once the file has been read."""

import tempfile
from pathlib import Path

import numpy as np

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import answer
from desktop_app.files.opening import open_document
from tests.benchmarks.timing import Row, seconds, within


def opened(pane, values, settings):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        lines = (f"c{case},m{system},{value}" for (system, case), value in np.ndenumerate(values))
        path.write_text("\n".join(["id,model,score", *lines]))
        return open_document([path], None).with_settings(PANES[pane], settings)


def timed(pane, values, settings):
    document = opened(pane, values, settings)
    assert answer(document, PANES[pane]).report
    return seconds(lambda: answer(document, PANES[pane]), 3)


def false_verdicts(work, draw, target, samples=2_000):
    """With the true average at the target."""
    documents = (opened("score", draw(), {"target": str(target)}) for _ in range(samples))
    reports = (answer(document, PANES["score"]).report for document in documents)
    headlines = [report.headline for report in reports if report.outcome != "cannot_tell"]
    claims = sum(not headline.endswith("on these cases") for headline in headlines) / samples
    measured = f"{len(headlines) / samples:.1%} ({claims:.1%} claim the average)"
    return Row(f"One score, false verdicts: {work}", measured, "5%", claims < 0.06)


def rows():
    random = np.random.default_rng(0)
    skill = random.normal(size=(50, 1)) / 2 + random.normal(size=1_000) + random.normal(size=(50, 1_000))
    yield within("Rank 50 systems × 1,000 passes and failures", timed("rank", (skill > 0) * 1, {}), 1)
    yield within("Rank 50 systems × 1,000 scores", timed("rank", skill.round(2), {}), 1)
    scores = random.lognormal(size=(1, 20_000)).round(3)
    yield within("One score with its checks, 20,000 cases", timed("score", scores, {"target": "1.5"}), 0.1)
    yield false_verdicts("50 normal scores", lambda: random.normal(9, 1, (1, 50)), 9)
    yield false_verdicts("50 long-tailed scores", lambda: random.lognormal(0, 1, (1, 50)), np.exp(0.5))
