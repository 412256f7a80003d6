"""“Does it hold up?” for runs: failed ones, and one that carries the verdict."""

import numpy as np

from desktop_app.analyses.runs.study import Side, Study, judged
from desktop_app.analyses.shared.method.comparison import FAIL
from desktop_app.analyses.shared.verdict import Verdict
from desktop_app.numerals import counted
from desktop_app.report.model import Check, Outcome


def error_checks(
    study: Study, verdict: Verdict, other: Verdict | None, chosen: str | None
) -> tuple[Check, ...]:
    if other is None:
        return ()
    skipped, failed = (other, verdict) if chosen == FAIL else (verdict, other)
    runs = f"{counted(study.errors, 'run')} gave no result"
    if skipped.outcome is failed.outcome:
        return (Check(True, f"{runs}. Left out or given the worst result seen, the verdict is the same."),)
    left_out, worst = (f"“{way.outcome.label.lower()}”" for way in (skipped, failed))
    return (Check(False, f"{runs}. Left out, it is {left_out}; given the worst result seen, {worst}."),)


def one_run_check(study: Study, verdict: Verdict) -> tuple[Check, ...]:
    """Only where a run can be spared: with three, dropping one nearly always loses the verdict."""
    if verdict.outcome is Outcome.CANNOT_TELL or min(len(side.values) for side in study.sides) < 4:
        return ()
    for side in study.sides:
        for word, at in (("highest", np.argmax(side.values)), ("lowest", np.argmin(side.values))):
            fewer = Side.of(side.name, np.delete(side.values, at))
            first, second = (fewer if own is side else own for own in study.sides)
            if judged(study, (first, second), verdict.confidence).outcome is not verdict.outcome:
                return (Check(False, f"Without the {word} run of {side.name}, it would be “can’t tell”."),)
    return (Check(True, "The verdict stands without the highest or the lowest run of either system."),)
