"""One system against its target, with what all parts of the report need to know."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.level import Basis, Level
from desktop_app.analyses.method.comparison import FAIL, Rules
from desktop_app.analyses.method.scores import Scores
from desktop_app.analyses.verdict import Verdict
from desktop_app.numerals import Style
from desktop_app.report.model import Outcome
from desktop_app.stats.difference import is_significant
from desktop_app.stats.paired_scores import is_lopsided
from desktop_app.stats.pass_rate import binomial_p_values
from desktop_app.stats.power import RELIABLY
from desktop_app.stats.precision import normal_point

_LONG_TAIL = 2.5  # times as far above the median as the short one reaches below
_STEPS_OF_A_RATING = 11


@dataclass(frozen=True, eq=False)
class Standing:
    name: str
    scores: Scores
    levels: tuple[Level, ...]  # as `levels_of` gives them
    rules: Rules
    target: float | None
    is_alone: bool  # the only system, whose name is then often just that of its file

    @property
    def level(self) -> Level:
        return self.levels[0]

    @property
    def errors(self) -> int:
        return int(self.scores.errors.sum())

    @property
    def errors_fail(self) -> bool:
        return self.rules.errors == FAIL

    def outcome_of(self, level: Level) -> Outcome:
        if self.target is None or not level.cases:
            return Outcome.CANNOT_TELL
        lower = level.measure.lower_is_better
        return Verdict(level.against(self.target), level.confidence, lower_is_better=lower).outcome

    @cached_property
    def hangs_on_errors(self) -> bool:
        return not self.rules.errors and len(set(map(self.outcome_of, self.levels))) > 1

    @cached_property
    def outcome(self) -> Outcome | None:
        if self.hangs_on_errors or self.level.basis is Basis.NOTHING:
            return Outcome.CANNOT_TELL
        return None if self.target is None else self.outcome_of(self.level)

    @property
    def is_settled(self) -> bool:
        return self.outcome is not None and self.outcome.is_settled

    @property
    def aims_at_perfection(self) -> bool:
        return self.level.is_binary and self.target == float(not self.level.measure.lower_is_better)

    @property
    def is_plain_count(self) -> bool:
        return self.level.basis is Basis.COUNTS and not self.level.grouped

    @cached_property
    def quantiles(self) -> tuple[float, float, float]:
        """The 5th, 50th and 95th percentiles."""
        low, median, high = np.quantile(self.level.values, (0.05, 0.5, 0.95)).tolist()
        return low, median, high

    @cached_property
    def has_long_tail(self) -> bool:
        level = self.level
        if level.cases < 2 or level.style is Style.PERCENT:
            return False
        if not level.measure.time_or_cost and len(np.unique(level.values)) <= _STEPS_OF_A_RATING:
            return False
        low, median, high = self.quantiles
        return high - median > _LONG_TAIL * (median - low) or level.summary.mean > high

    @cached_property
    def average_in_doubt(self) -> bool:
        """A few far values point against the verdict, and more of them would undo it."""
        level = self.level
        if self.target is None or not self.is_settled or level.basis is not Basis.SPREAD or level.grouped:
            return False
        return is_lopsided(level.values - self.target, level.confidence)

    def count_to_show(self, *, above: bool) -> int | None:
        """The count of ones nearest the target that would show the rate to be above it, or below."""
        assert self.target is not None
        cases, rate = self.level.cases, self.target if above else 1 - self.target

        def is_enough(count: int) -> bool:
            return is_significant(float(binomial_p_values(count, cases, rate)), self.level.confidence)

        least = bisect_left(range(cases + 1), True, lo=math.ceil(rate * cases), key=is_enough)
        return None if least > cases else least if above else cases - least

    @cached_property
    def regrades(self) -> int | None:
        """The fewest that would overturn a verdict on passes and failures."""
        if self.target is None or not (self.is_settled and self.is_plain_count and 0 <= self.target <= 1):
            return None
        edge = self.count_to_show(above=self.level.summary.mean > self.target)
        return None if edge is None else abs(round(self.level.values.sum()) - edge) + 1

    @property
    def cases_to_settle(self) -> float | None:
        """Roughly, if the true score is the one seen."""
        level, target = self.level, self.target
        if target is None or level.basis is Basis.NOTHING or math.isclose(level.summary.mean, target):
            return None
        gap = abs(level.summary.mean - target)
        to_claim, to_find = normal_point(level.confidence), normal_point(2 * RELIABLY - 1)
        if level.basis is Basis.COUNTS and not level.summary.sd:
            per_group = level.cases / len(level.grouped.totals) if level.grouped else 1
            return per_group * math.ceil(math.log((1 - level.confidence) / 2) / math.log1p(-gap))
        spread = level.standard_error * math.sqrt(level.cases)
        if level.basis is Basis.SPREAD:
            return ((to_claim + to_find) * spread / gap) ** 2 + 2
        at_target = max(math.sqrt(target * (1 - target)), spread if level.grouped else 0)
        return ((to_claim * at_target + to_find * spread) / gap) ** 2 + 1 / gap

    def shown(self, value: float) -> str:
        """With the digits that it takes to tell the score and the ends of its range from the target."""
        level = self.level
        marks = [mark for mark in (level.score, *level.range) if mark is not None]
        gaps = [abs(mark - other) for mark in marks for other in (*marks, self.target) if other is not None]
        gap = min((gap for gap in gaps if gap > 1e-9 * abs(value)), default=0)
        if level.style is Style.PERCENT:
            return numerals.percent(value, max(1, math.ceil(-math.log10(gap * 100)) if gap else 0))
        decimals = math.ceil(-math.log10(gap)) if gap else -1
        usual = numerals.number(value)
        is_enough = decimals <= len(usual.partition(".")[2])
        return usual if is_enough else numerals.number(value, decimals)

    @property
    def target_text(self) -> str:
        assert self.target is not None
        in_per_cent = self.level.style is Style.PERCENT
        return f"{numerals.exact(self.target * 100)}%" if in_per_cent else numerals.exact(self.target)
