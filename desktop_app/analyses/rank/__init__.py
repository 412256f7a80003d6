"""Rank all: which of these systems can be told apart?"""

from desktop_app.analyses.analysis import CONFIDENCE, Analysis, Inputs
from desktop_app.analyses.method.comparison import ERRORS
from desktop_app.analyses.rank.report import run
from desktop_app.problems import Choice, Problem


def _pickers(inputs: Inputs) -> tuple[Choice, ...]:
    try:
        return tuple(inputs.data.pickers(tuple(inputs.data.systems)))
    except Problem:
        return ()


ANALYSIS = Analysis(
    (CONFIDENCE, ERRORS),
    run,
    pickers=_pickers,
    needs="It needs several systems’ results, case by case: pass or fail, a rating, a time or a cost.",
)
