"""python -m tests.benchmarks.score_simulation: One score’s false verdicts on a target that is just met."""

import numpy as np

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import answer
from tests.benchmarks.rank import opened


def false_verdicts(draw, target, samples=2_000):
    documents = (opened("score", draw(), {"target": str(target)}) for _ in range(samples))
    reports = (answer(document, PANES["score"]).report for document in documents)
    headlines = [report.headline for report in reports if report.outcome != "cannot_tell"]
    claims = sum(not headline.endswith("on these cases") for headline in headlines)
    return f"{len(headlines) / samples:.1%} | {claims / samples:.1%}"


if __name__ == "__main__":
    random = np.random.default_rng(0)
    print("| 50 scores | False verdicts | That claim the average |\n|---|---|---|")
    print(f"| Normal | {false_verdicts(lambda: random.normal(9, 1, (1, 50)), 9)} |")
    print(f"| Long-tailed | {false_verdicts(lambda: random.lognormal(0, 1, (1, 50)), np.exp(0.5))} |")
