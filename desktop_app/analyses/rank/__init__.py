"""Rank all: which of these systems can be told apart?"""

from desktop_app.analyses.analysis import CONFIDENCE, Analysis
from desktop_app.analyses.rank.report import run
from desktop_app.analyses.shared.method.comparison import ERRORS

ANALYSIS = Analysis(
    (CONFIDENCE, ERRORS),
    run,
    pickers=lambda inputs: inputs.data.pickers(inputs.data.systems),
    needs="It needs several systems’ results, case by case: pass or fail, a rating, a time or a cost.",
)
