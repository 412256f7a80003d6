"""Rank all and One score, once the file has been read."""

import tempfile
from pathlib import Path

import numpy as np

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import answer
from desktop_app.files.opening import open_document
from tests.benchmarks.timing import seconds, slowest, within


def opened(pane, values, settings, groups=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        lines = ["id,model,score" + (",batch" if groups else "")]
        for (system, case), value in np.ndenumerate(values):
            lines.append(f"c{case},m{system},{value}" + (f",b{case % groups}" if groups else ""))
        path.write_text("\n".join(lines))
        return open_document([path], None).with_settings(PANES[pane], settings)


def timed(pane, values, settings, groups=None):
    document = opened(pane, values, settings, groups)
    assert answer(document, PANES[pane]).report
    return seconds(lambda: answer(document, PANES[pane]), 3)


def rows():
    random = np.random.default_rng(0)
    skill = random.normal(size=(50, 1)) / 2 + random.normal(size=1_000) + random.normal(size=(50, 1_000))
    taken = {
        "pass or fail": timed("rank", (skill > 0) * 1, {}),
        "scores": timed("rank", skill.round(2), {}),
        "scores in 30 groups": timed("rank", skill.round(2), {"group": "batch"}, groups=30),
    }
    yield slowest("Rank 50 systems on 1,000 cases", taken, 1)
    scores = random.lognormal(size=(1, 20_000)).round(3)
    yield within("One score with its checks, 20,000 cases", timed("score", scores, {"target": "1.5"}), 0.1)
