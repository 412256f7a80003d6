"""Rank all and One score, once the file has been read."""

import tempfile
from pathlib import Path

import numpy as np

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import answer
from desktop_app.files.opening import open_document
from tests.benchmarks.timing import seconds, within


def timed(pane, values, settings):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        lines = (f"c{case},m{system},{value}" for (system, case), value in np.ndenumerate(values))
        path.write_text("\n".join(["id,model,score", *lines]))
        document = open_document([path], None).with_settings(PANES[pane], settings)
    assert answer(document, PANES[pane]).report
    return seconds(lambda: answer(document, PANES[pane]), 3)


def rows():
    random = np.random.default_rng(0)
    skill = random.normal(size=(50, 1)) / 2 + random.normal(size=1_000) + random.normal(size=(50, 1_000))
    yield within("Rank 50 systems × 1,000 passes and failures", timed("rank", (skill > 0) * 1, {}), 1)
    yield within("Rank 50 systems × 1,000 scores", timed("rank", skill.round(2), {}), 1)
    scores = random.lognormal(size=(1, 20_000)).round(3)
    yield within("One score with its checks, 20,000 cases", timed("score", scores, {"target": "1.5"}), 0.1)
