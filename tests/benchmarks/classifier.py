"""The AUC and its ties beside scikit-learn and scipy, and dragging the cut-off at a million cases."""

import numpy as np
from scipy.stats import mannwhitneyu
from sklearn.metrics import roc_auc_score

from desktop_app.analyses.panes import PANES
from desktop_app.data.sheets import Column, Sheet, Source
from desktop_app.document.answer import answer
from desktop_app.document.document import Document
from desktop_app.stats.roc import rank
from desktop_app.stats.ties import tie_distribution
from tests.benchmarks.timing import against, p95, seconds, slowest, times

MILLION = 1_000_000


def rows():
    random = np.random.default_rng(1)
    real = random.random(MILLION) < 0.3
    scores = random.normal(size=MILLION) + real
    ours, theirs = seconds(lambda: rank(scores, real).auc), seconds(lambda: roc_auc_score(real, scores), 3)
    yield against("AUC of a million scores", ours, "scikit-learn", theirs, 5)

    tie = rank(np.zeros(600), np.arange(600) < 300)
    a, b = random.normal(size=(2, 300))
    (theirs,) = times(lambda: mannwhitneyu(a, b, method="exact"), 1)  # a second run would use its cache
    yield against(
        "What ties could do to the AUC, 600 cases",
        seconds(lambda: tie_distribution(tie)),
        "scipy",
        theirs,
        10,
    )

    taken = {"distinct scores": drag_step(real, scores), "tied scores": drag_step(real, scores.round(1))}
    yield slowest("Answering as the cut-off is dragged, a million cases", taken, 0.004)


def drag_step(real, scores):
    pane = PANES["classifier"]
    columns = (Column(["label", *real.astype(float).tolist()]), Column(["score", *scores.tolist()]))
    document = Document().with_sources([Source("scores.csv", (Sheet("scores", columns),))])
    marker = answer(document, pane).report.charts[0].layers[-1]
    along = iter(np.linspace(0, 1, 200))

    def step():
        x = next(along)
        return answer(document.with_settings(pane, marker.dragged_to(x, x**0.5)), pane, quick=True).report

    return p95(times(step, 200))
