"""From the shape of the values to a test."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from desktop_app.analyses.shared.method.matchup import Matchup, Sides
from desktop_app.analyses.shared.method.scores import Mask, is_pass_fail
from desktop_app.stats.difference import Difference, Floats
from desktop_app.stats.evidence import anytime_p_values
from desktop_app.stats.groups import grouped_changes, grouped_mean, renumbered, separate_groups
from desktop_app.stats.melded import fisher_p_value, mcnemar_p_values, same_cases, separate_cases
from desktop_app.stats.paired_scores import VetoedT, changes_between, paired_scores, share_unseen
from desktop_app.stats.regrades import fewest_to_tell
from desktop_app.stats.welch import Summary, at_least_pooled, is_nearly_flat, welch


class Design(Enum):
    NOTHING = auto()  # no case to judge
    PAIRED_PASS_FAIL = auto()
    PAIRED_SCORES = auto()
    PAIRED_GROUPS = auto()
    SEPARATE_PASS_FAIL = auto()
    SEPARATE_SCORES = auto()
    SEPARATE_GROUPS = auto()


@dataclass(frozen=True, eq=False)
class Trial:
    """The cases that a test uses, under one way of counting errors."""

    matchup: Matchup
    sides: Sides

    @cached_property
    def used(self) -> tuple[Mask, Mask]:
        a, b = (~np.isnan(side) for side in self.sides)
        return (a, b) if self.matchup.separate else (a & b,) * 2

    @cached_property
    def baseline(self) -> Floats:
        return self.sides[0][self.used[0]]

    @cached_property
    def candidate(self) -> Floats:
        return self.sides[1][self.used[1]]

    @property
    def cases(self) -> int:
        return len(self.baseline) + (len(self.candidate) if self.matchup.separate else 0)

    @cached_property
    def changes(self) -> Floats:
        """For the same cases. For a ratio, they are logarithms."""
        if self.matchup.as_ratio:
            return changes_between(np.log(self.baseline), np.log(self.candidate))
        return changes_between(self.baseline, self.candidate)

    @cached_property
    def split(self) -> tuple[int, int]:
        """How many cases went up, and how many down."""
        return int(np.count_nonzero(self.changes > 0)), int(np.count_nonzero(self.changes < 0))

    @cached_property
    def is_pass_fail(self) -> bool:
        return not self.matchup.as_ratio and is_pass_fail(self.baseline) and is_pass_fail(self.candidate)

    @cached_property
    def group_count(self) -> int | None:
        """None unless some of the cases belong together."""
        if self.matchup.groups is None or not self.cases:
            return None
        count = int(renumbered(self.matchup.groups[self.used[0] | self.used[1]]).max()) + 1
        return count if count < self.cases else None

    @cached_property
    def design(self) -> Design:
        if not (len(self.baseline) and len(self.candidate)):
            return Design.NOTHING
        separate = self.matchup.separate
        if self.group_count:
            return Design.SEPARATE_GROUPS if separate else Design.PAIRED_GROUPS
        if self.is_pass_fail:
            return Design.SEPARATE_PASS_FAIL if separate else Design.PAIRED_PASS_FAIL
        return Design.SEPARATE_SCORES if separate else Design.PAIRED_SCORES

    def difference(self, confidence: float, *, ranges: bool = True, anytime: bool = False) -> Difference:
        """Without `ranges`, the slow intervals are skipped. Too little data gives p = 1 and no interval."""
        match self.design:
            case Design.NOTHING:
                return Difference(0.0, None, None, 1.0)
            case Design.PAIRED_PASS_FAIL if ranges and not anytime:
                return same_cases(*self.split, self.cases, confidence)
            case Design.PAIRED_PASS_FAIL:
                up, down = self.split
                p_value = (anytime_p_values if anytime else mcnemar_p_values)(up, down)
                return Difference((up - down) / self.cases, None, None, float(p_value))
            case Design.PAIRED_SCORES:
                return paired_scores(self.changes, confidence)
            case Design.PAIRED_GROUPS:
                return grouped_changes(self.changes, self._groups(0), confidence)
        return self._of_separate_sets(confidence, ranges)

    def _of_separate_sets(self, confidence: float, ranges: bool) -> Difference:
        a, b = self.baseline, self.candidate
        gap = float(b.mean() - a.mean())
        if self.design is Design.SEPARATE_PASS_FAIL:
            counts = int(a.sum()), len(a), int(b.sum()), len(b)
            if ranges:
                return separate_cases(*counts, confidence)
            return Difference(gap, None, None, fisher_p_value(*counts))
        if self.design is Design.SEPARATE_GROUPS:
            grouped = grouped_mean(a, self._groups(0)), grouped_mean(b, self._groups(1))
            found = separate_groups(*grouped, confidence)
            sides = [(side.standard_error, len(side.totals)) for side in grouped]
        else:
            plain = Summary.of(a), Summary.of(b)
            found, sides = (
                welch(*plain, confidence),
                [(side.variance_of_mean**0.5, side.count) for side in plain],
            )
        if found is None:
            return Difference(gap, None, None, 1.0)
        return at_least_pooled(found, sides, confidence) if is_nearly_flat(a) or is_nearly_flat(b) else found

    def with_room_for_large_changes(self, found: Difference, confidence: float) -> Difference:
        """When only a handful of cases changed, those not yet seen may change by far more than they did."""
        if not isinstance(found, VetoedT) or found.low is None or found.high is None:
            return found
        if found.moved >= fewest_to_tell(confidence):
            return found
        values = np.concatenate([self.baseline, self.candidate])
        spread = Summary.of(np.log(values) if self.matchup.as_ratio else values).sd
        size = 1 if self.matchup.measure.pass_fail or self.is_pass_fail else spread
        room = size * share_unseen(self.group_count or self.cases, confidence)
        return replace(found, low=min(found.low, -room), high=max(found.high, room))

    def _groups(self, side: int) -> NDArray[np.intp]:
        assert self.matchup.groups is not None
        return self.matchup.groups[self.used[side]]
