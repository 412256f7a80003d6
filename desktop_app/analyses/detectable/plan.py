"""A way to run an eval, and what it can find."""

import math
from dataclasses import dataclass

from desktop_app.analyses.analysis import CONFIDENCE, Inputs
from desktop_app.analyses.detectable.fields import (
    CASES,
    DIFFERENCE,
    DISAGREEMENT,
    RATE,
    SCORE_GAP,
    SPREAD,
)
from desktop_app.analyses.shared.calculators import (
    refuse_both,
    typical_same_cases,
)
from desktop_app.analyses.shared.verdict import POINTS, Unit, plain_unit
from desktop_app.numerals import percent, points
from desktop_app.stats.power import MOST_CASES, Design, PairedScores, SameCases, SeparateSets


@dataclass(frozen=True)
class Plan:
    design: Design
    other: Design | None  # the other way to run a pass or fail eval
    rate: float | None
    cases: int | None
    gap: float | None
    confidence: float
    quick: bool
    caution: str  # why the gap that was typed is ignored

    @property
    def unit(self) -> Unit:
        return plain_unit("score") if isinstance(self.design, PairedScores) else POINTS

    def claimable(self, cases: int) -> float | None:
        """Twice the standard error, or more where the test itself would not accept so little."""
        least = self.design.smallest_verdict(cases, self.confidence)
        return least and max(least, self.design.worth_claiming(cases))

    def found(self, cases: int, *, rough: bool) -> float | None:
        if not rough:
            return self.design.gap_found(cases, self.confidence)
        gap = float(self.design.rough_gap(cases, self.confidence))
        return gap if self.design.allows(gap) else None

    def needed(self, gap: float) -> int | None:
        guess = math.ceil(self.design.rough_cases(gap, self.confidence))
        if self.too_slow(guess) and guess <= MOST_CASES:
            return guess
        return self.design.cases_to_find(gap, self.confidence)

    def too_slow(self, cases: int) -> bool:
        """Whether a frame is too short for an exact search at this size."""
        return self.quick and cases > (200 if isinstance(self.design, SeparateSets) else 2_000)


def plan_of(inputs: Inputs) -> Plan:
    for share in (RATE, DISAGREEMENT, DIFFERENCE):
        for score in (SPREAD, SCORE_GAP):
            refuse_both(inputs, share, score)
    design, other = _designs(inputs)
    gap_field = SCORE_GAP if isinstance(design, PairedScores) else DIFFERENCE
    cases, gap, caution = inputs.get(CASES), inputs.get(gap_field), ""
    if cases is None and gap is None:
        raise CASES.refusal(f"fill in this, “{gap_field.label}” or both to get an answer.")
    if gap and not design.allows(gap):
        reason = f"a gain of {points(gap)} is not possible {_limit(design)}."
        if cases is None:
            raise gap_field.refusal(reason)
        gap, caution = None, reason.capitalize()
    rate, confidence = inputs.get(RATE), inputs.need(CONFIDENCE)
    return Plan(design, other, rate, int(cases) if cases else None, gap, confidence, inputs.quick, caution)


def _designs(inputs: Inputs) -> tuple[Design, Design | None]:
    """The design asked about and, for passes and failures, the other one."""
    if inputs.get(SPREAD) or inputs.get(SCORE_GAP):
        return PairedScores(inputs.need(SPREAD)), None
    rate, disagreement = inputs.get(RATE), inputs.get(DISAGREEMENT)
    if disagreement == 0:
        raise DISAGREEMENT.refusal(
            "systems that never differ have no gap to find. Leave it blank for separate sets."
        )
    if disagreement:
        return SameCases(disagreement), SeparateSets(0.7 if rate is None else rate)
    if rate is None:
        raise RATE.refusal("fill in this for separate sets, or the disagreement for the same cases.")
    return SeparateSets(rate), typical_same_cases(rate)


def _limit(design: Design) -> str:
    if isinstance(design, SeparateSets):
        return f"from a pass rate of {percent(design.rate, 4)}"
    return f"when the two differ on only {percent(design.largest_gap, 4)} of cases"
