"""One thing that is shown, and its chances in words."""

import math
from dataclasses import dataclass
from fractions import Fraction

from desktop_app import numerals
from desktop_app.analyses.chances.rows import shortened
from desktop_app.analyses.chances.values import Value, sort_key, written
from desktop_app.stats.budget import Budget
from desktop_app.stats.distribution import Distribution, Exact, mean_and_variance

LONGEST_FRACTION = 10**12  # a longer one tells a reader nothing


@dataclass(frozen=True, eq=False)
class Shown:
    title: str
    chances: Distribution
    outcomes: list[Value]  # in order
    modes: list[Value]
    is_yes_no: bool
    moments: tuple[Fraction, Fraction] | None  # the mean and variance of a number

    @classmethod
    def of(cls, title: str, chances: Distribution, budget: Budget) -> "Shown":
        weights = chances.weights
        is_yes_no = all(isinstance(outcome, bool) for outcome in weights)
        is_number = all(isinstance(outcome, Exact) for outcome in weights)
        outcomes = sorted(weights, key=None if is_number else sort_key)
        if is_number and not is_yes_no:
            outcomes = [outcome + 0 if isinstance(outcome, bool) else outcome for outcome in outcomes]
        most = max(weights.values())
        modes = [outcome for outcome in outcomes if weights[outcome] == most]
        moments = mean_and_variance(chances, budget) if is_number else None
        return cls(title, chances, [False, True] if is_yes_no else outcomes, modes, is_yes_no, moments)

    @property
    def lead(self) -> Value:
        """The outcome that the answer is about: yes, or else the most likely."""
        return True if self.is_yes_no else self.modes[0]

    @property
    def lead_chance(self) -> Fraction:
        return self.chances.chance(self.lead)

    def gist(self) -> str:
        """The answer in a few words."""
        if self.is_yes_no:
            return per_cent(self.lead_chance)
        if len(self.outcomes) == 1:
            return named(self.lead)
        if self.moments:
            return f"{named(self.outcomes[0])} to {named(self.outcomes[-1])}, mean {amount(self.moments[0])}"
        if len(self.modes) == len(self.outcomes):
            return f"{len(self.modes):,} equally likely"
        return f"{named(self.lead)} {per_cent(self.lead_chance)}"


def named(value: Value) -> str:
    return f"“{shortened(value)}”" if isinstance(value, str) else shortened(written(value))


def amount(value: Exact | float) -> str:
    """A mean or a spread, with the decimals that tell 100.5 from 100."""
    if -1 < value < 1:
        return numerals.number(float(value))
    return numerals.trimmed(numerals.number(float(value), 2))


def per_cent(chance: Fraction) -> str:
    """To three digits. Only what is certain reads as 100%, and only what is impossible as 0%."""
    if 0 < chance < 1e-8:
        return "under 0.000001%"
    if 0 < 1 - chance < 1e-8:
        return "over 99.999999%"
    return f"{numerals.number(float(chance) * 100)}%" if chance < 0.1 else numerals.percent(float(chance))


def fraction(chance: Fraction) -> str | None:
    return str(chance) if chance.denominator < LONGEST_FRACTION else None


def _ratio(value: Fraction) -> str:
    if value < LONGEST_FRACTION:
        return numerals.number(float(value))
    power = math.floor(math.log10(value.numerator) - math.log10(value.denominator))
    return f"{numerals.number(float(value / 10**power))} × 10^{power}"


def one_in(chance: Fraction) -> str | None:
    return f"1 in {_ratio(1 / chance)}" if chance else None


def odds(chance: Fraction) -> str | None:
    if chance in (0, 1):
        return None
    if chance == Fraction(1, 2):
        return "even"
    ratio, side = (chance / (1 - chance), "in favour") if chance > 0.5 else ((1 - chance) / chance, "against")
    if ratio.numerator <= 100:
        return f"{ratio.numerator} to {ratio.denominator} {side}"
    return f"{_ratio(ratio)} to 1 {side}"
