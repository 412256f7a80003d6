"""One system's own score and its range, as One score and Rank all both give it."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from desktop_app.analyses.shared.method.comparison import FAIL, Rules
from desktop_app.analyses.shared.method.scores import Mask, Scores, is_pass_fail, scores_of, worst_value
from desktop_app.data.results import Measure, Results
from desktop_app.numerals import Style
from desktop_app.stats.difference import Difference, Floats
from desktop_app.stats.groups import GroupedMean, grouped_mean
from desktop_app.stats.pass_rate import binomial_p_values, pass_rate
from desktop_app.stats.welch import Summary, t_test

_FEW = 5  # cases that are off the floor or the ceiling: too few for their spread to be trusted


class Basis(Enum):
    """What the range rests on."""

    NOTHING = auto()  # no case, one case, one group or no spread
    COUNTS = auto()
    SPREAD = auto()
    BOTH = auto()  # the wider of the two at each end


@dataclass(frozen=True, eq=False)
class OwnScore:
    results: Results
    all_values: Floats  # NaN for a case without a result
    confidence: float

    @property
    def measure(self) -> Measure:
        return self.results.measure

    @property
    def style(self) -> Style:
        return Style.PERCENT if self.measure.pass_fail or self.measure.per_cent else Style.NUMBER

    @cached_property
    def used(self) -> Mask:
        return np.asarray(~np.isnan(self.all_values))

    @cached_property
    def values(self) -> Floats:
        return self.all_values[self.used]

    @property
    def cases(self) -> int:
        return len(self.values)

    @cached_property
    def summary(self) -> Summary:
        return Summary.of(self.values)

    @property
    def score(self) -> float | None:
        return self.summary.mean if self.cases else None

    @cached_property
    def is_binary(self) -> bool:
        return self.style is Style.PERCENT and is_pass_fail(self.values)

    @cached_property
    def grouped(self) -> GroupedMean | None:
        """None unless some of the cases belong together."""
        if self.results.groups is None or not self.cases:
            return None
        found = grouped_mean(self.values, self.results.groups.codes[self.used])
        return found if len(found.totals) < self.cases else None

    @property
    def standard_error(self) -> float:
        return self.grouped.standard_error if self.grouped else self.summary.sd / math.sqrt(self.cases)

    @property
    def df(self) -> float:
        return self.grouped.df if self.grouped else self.cases - 1

    @cached_property
    def basis(self) -> Basis:
        if not self.cases or (self.grouped and self.df == 0):
            return Basis.NOTHING
        if self.is_binary and not (self.grouped and self.summary.sd):
            return Basis.COUNTS
        if not self.standard_error:
            return Basis.NOTHING
        # Near all or none, a spread is small by luck. Groups must not narrow the range either.
        off_the_ends = min(np.count_nonzero(self.values < 1), np.count_nonzero(self.values > 0))
        near_an_end = self.measure.pass_fail and off_the_ends < min(_FEW, self.cases / 2)
        return Basis.BOTH if self.is_binary or near_an_end else Basis.SPREAD

    @cached_property
    def range(self) -> tuple[float, float] | tuple[None, None]:
        found = self.against(0.0) if self.cases else None
        if found is None or found.low is None or found.high is None:
            return None, None
        return found.low, found.high

    def against(self, target: float) -> Difference:
        """The score minus the target. Needs a case."""
        gap, tests = self.summary.mean - target, list[tuple[float, float, float]]()
        if self.basis in (Basis.COUNTS, Basis.BOTH):
            tests.append(self._by_counts(target))
        if self.basis in (Basis.SPREAD, Basis.BOTH):
            test = t_test(gap, self.standard_error, self.df, self.confidence)
            assert test.low is not None and test.high is not None
            tests.append((test.low, test.high, test.p_value))
        if not tests:
            return Difference(gap, None, None, 1.0)
        lows, highs, p_values = zip(*tests, strict=True)
        least, most = (0, 1) if self.measure.pass_fail else (-math.inf, math.inf)
        low, high = max(min(lows), least - target), min(max(highs), most - target)
        reaches_an_end = low == 0 or high == 0
        return Difference(gap, low, high, 1.0 if reaches_an_end else max(p_values))

    @property
    def _few_groups_differ(self) -> bool:
        """Nearly all pass, or fail, throughout. That hides their spread, so each counts as a case."""
        assert self.results.groups and self.grouped
        codes = self.results.groups.codes[self.used]
        off_the_ends = min(len(np.unique(codes[off])) for off in (self.values < 1, self.values > 0))
        return off_the_ends < min(_FEW, len(self.grouped.totals) / 2)

    def _by_counts(self, target: float) -> tuple[float, float, float]:
        passes, cases = float(self.values.sum()), float(self.cases)
        if self.grouped and self._few_groups_differ:
            cases = len(self.grouped.totals)
            passes = self.summary.mean * cases
        found = pass_rate(passes, cases, self.confidence)
        p_value = float(binomial_p_values(passes, cases, target)) if 0 <= target <= 1 else 0.0
        return found.low - target, found.high - target, p_value


def system_scores(results: Results, system: str) -> Scores:
    return scores_of(results.grades[system], results.case_count)


def own_scores(results: Results, system: str, rules: Rules) -> tuple[OwnScore, ...]:
    """With errors as the user chose, or else left out; then, if there are any, with them the other way."""
    scores = system_scores(results, system)
    ways = [scores.values]
    if scores.errors.any():
        worst = worst_value(results.measure, *(system_scores(results, name) for name in results.grades))
        ways.append(scores.with_failures(scores.errors, worst))
    ordered = reversed(ways) if rules.errors == FAIL else ways
    return tuple(OwnScore(results, values, rules.confidence) for values in ordered)
