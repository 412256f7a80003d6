"""Two systems side by side: which cases they share, and what their errors and gaps could mean."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from desktop_app.analyses.shared.method.scores import Counts, Mask, Scores, scores_of, worst_value
from desktop_app.analyses.shared.verdict import POINTS, Unit, plain_unit, ratio_unit
from desktop_app.data.results import Measure, Results
from desktop_app.stats.difference import Floats, is_significant
from desktop_app.stats.melded import fisher_p_value, mcnemar_p_values

Sides = tuple[Floats, Floats]  # the baseline's and the candidate's value for each case; NaN for none

# What the data looks like is judged at this confidence, whatever the user asks of the verdict.
_NOTICED_AT = 0.95
_NEARLY_ALL = 0.85


@dataclass(frozen=True)
class Rerun:
    """One system was run only where the other did badly, or only where it did well."""

    first: int  # the side, 0 for the baseline, whose results picked the cases
    of_failures: bool


@dataclass(frozen=True, eq=False)
class Matchup:
    measure: Measure
    skipped: Sides  # with errors left out
    failed: Sides | None  # with errors, and gaps that fall on one system, as failures; None without any
    groups: NDArray[np.intp] | None = None
    separate: bool = False  # no case in common
    as_ratio: bool = False
    gaps: tuple[int, int] = (0, 0)  # the missing results that are worked like errors
    rerun: Rerun | None = None

    @property
    def unit(self) -> Unit:
        if self.as_ratio:
            return ratio_unit(self.measure.name)
        return POINTS if self.measure.pass_fail or self.measure.per_cent else plain_unit(self.measure.name)

    def within(self, cases: NDArray[np.intp] | Mask) -> "Matchup":
        """Some of the cases, under all that was noticed about the whole."""
        return replace(
            self,
            skipped=(self.skipped[0][cases], self.skipped[1][cases]),
            failed=self.failed and (self.failed[0][cases], self.failed[1][cases]),
            groups=None if self.groups is None else self.groups[cases],
        )


def matchup_of(results: Results, baseline: str, candidate: str) -> Matchup:
    measure = results.measure
    a, b = (scores_of(results.grades[name], results.case_count) for name in (baseline, candidate))
    separate = bool(a.tried.any() and b.tried.any() and not (a.tried & b.tried).any())
    gaps = (_gaps(a, b, separate), _gaps(b, a, separate))
    one_sided = _are_one_sided((a, b), gaps, separate)
    failures = (a.errors + gaps[0], b.errors + gaps[1]) if one_sided else (a.errors, b.errors)
    failed = None
    if failures[0].any() or failures[1].any():
        worst = worst_value(measure, a, b)
        failed = a.with_failures(failures[0], worst), b.with_failures(failures[1], worst)
    return Matchup(
        measure,
        (a.values, b.values),
        failed,
        groups=results.groups.codes if results.groups else None,
        separate=separate,
        as_ratio=measure.time_or_cost and not (measure.pass_fail or separate) and min(a.least, b.least) > 0,
        gaps=(int(gaps[0].sum()), int(gaps[1].sum())) if one_sided else (0, 0),
        rerun=None if separate else _rerun(measure, a, b),
    )


def _gaps(own: Scores, other: Scores, separate: bool) -> Counts:
    """Results that are missing where one was due. A crash can leave no row at all, so that counts too."""
    if separate:
        return np.where(other.tried, 0, own.blanks)
    return np.where(other.tried, np.maximum(own.blanks - other.blanks, ~own.tried), 0)


def _are_one_sided(systems: tuple[Scores, Scores], gaps: tuple[Counts, Counts], separate: bool) -> bool:
    counts = [int(np.count_nonzero(side)) for side in gaps]
    if not any(counts):
        return False
    if not separate:
        return is_significant(float(mcnemar_p_values(counts[0], counts[1])), _NOTICED_AT)
    due = [int(np.count_nonzero(own.tried | (gap > 0))) for own, gap in zip(systems, gaps, strict=True)]
    return is_significant(fisher_p_value(counts[0], due[0], counts[1], due[1]), _NOTICED_AT)


def _rerun(measure: Measure, a: Scores, b: Scores) -> Rerun | None:
    for first, pair in enumerate([(a, b), (b, a)]):
        if _only_failures_rerun(measure, *pair):
            return Rerun(first, of_failures=True)
        if measure.pass_fail and _only_passes_rerun(*pair):
            return Rerun(first, of_failures=False)
    return None


def _only_passes_rerun(first: Scores, second: Scores) -> bool:
    """Nothing could be fixed, and fixes among the failures that were not run again might undo the loss."""
    failures = first.values < 1
    if not failures.any() or (failures & second.tried).any():
        return False
    broken = int(np.count_nonzero((first.values == 1) & (second.values < 1)))
    fixable = min(int(failures.sum()), broken)
    as_run, at_best = mcnemar_p_values([0, fixable], broken)
    return is_significant(as_run, _NOTICED_AT) and not is_significant(at_best, _NOTICED_AT)


def _only_failures_rerun(measure: Measure, first: Scores, second: Scores) -> bool:
    """Among scores, a failure is a case that did worse than the middle one of those not run again."""
    rest = first.values[(first.graded > 0) & ~second.tried]
    if not len(rest):
        return False
    direction = -1 if measure.lower_is_better else 1
    shared, rest = direction * first.values[(first.graded > 0) & second.tried], direction * rest
    bar = 1 if measure.pass_fail else np.median(rest)
    shared_failures, rest_failures = int((shared < bar).sum()), int((rest < bar).sum())
    if not len(shared) or shared_failures / len(shared) < max(_NEARLY_ALL, rest_failures / len(rest)):
        return False
    if measure.pass_fail and (shared_failures, rest_failures) == (len(shared), 0):
        return True
    return is_significant(fisher_p_value(shared_failures, len(shared), rest_failures, len(rest)), _NOTICED_AT)
