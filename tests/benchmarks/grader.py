"""Checking a grader at 20,000 cases, from sheets that have been read but not yet understood."""

import numpy as np

from desktop_app.analyses.panes import PANES
from desktop_app.data.sheets import Column, Sheet, Source
from desktop_app.document.answer import answer
from desktop_app.document.document import Document
from tests.benchmarks.timing import seconds, within

CASES, CHECKED = 20_000, 500
GRADER = PANES["grader"]


def opened(titles):
    random = np.random.default_rng(1)
    cells = {"id": [f"c{case}" for case in range(CASES)]}
    for title in titles:
        grades = np.where((np.arange(CASES) % 4 > 0) ^ (random.random(CASES) < 0.1), "Pass", "Fail").tolist()
        cells[title] = grades[:CHECKED] + [""] * (CASES - CHECKED) if "human" in title else grades

    def fresh():
        columns = tuple(Column([title, *column]) for title, column in cells.items())
        source = Source("grades.csv", (Sheet("grades", columns),))
        return Document(choices={"checked": "random"}).with_sources([source])

    return fresh


def rows():
    one, two = opened(("judge", "human")), opened(("old", "new", "old_human", "new_human"))
    yield within(
        "Check the grader, 20,000 cases", seconds(lambda: answer(one(), GRADER).report.headline), 0.1
    )
    taken = seconds(lambda: answer(two(), PANES["compare"]).report.headline)
    yield within("Compare two, corrected by checked cases, 20,000 cases", taken, 0.1)

    document = opened(("old", "new"))()
    document = document.with_settings(GRADER, answer(document, GRADER).report.actions[0].settings)
    cases = answer(document, GRADER).report.cases
    grade = cases.checking.record(int(cases.sets["sample"].mask().argmax()), "old", True)
    taken = seconds(lambda: answer(document.with_settings(GRADER, grade), GRADER).report.headline)
    yield within("Grading one sampled case, 20,000 cases", taken, 0.016)
