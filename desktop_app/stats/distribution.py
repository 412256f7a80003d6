"""Exact discrete distributions: each outcome has a whole-number weight, so no chance is ever rounded."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from desktop_app.stats.budget import Budget

Exact = int | Fraction


@dataclass(frozen=True, eq=False, slots=True)
class Distribution:
    weights: Mapping[Any, int]  # all above zero
    total: int

    def __len__(self) -> int:
        return len(self.weights)

    def chance(self, outcome: object) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.total)


def certain(outcome: object) -> Distribution:
    return Distribution({outcome: 1}, 1)


def gathered(weighted_outcomes: Iterable[tuple[Any, int]], total: int, budget: Budget) -> Distribution:
    """Adds up the weights of equal outcomes."""
    bits = total.bit_length()
    room = budget.room(bits)
    weights: dict[Any, int] = {}
    for outcome, weight in budget.paced(weighted_outcomes):
        weights[outcome] = weights.get(outcome, 0) + weight
        if len(weights) > room:
            break
    budget.take(len(weights), bits)
    return certain(*weights) if len(weights) == 1 else Distribution(weights, total)


def uniform(outcomes: Sequence[Any], budget: Budget) -> Distribution:
    return gathered(((outcome, 1) for outcome in outcomes), len(outcomes), budget)


def weighted(shares: Sequence[tuple[Any, Exact]], budget: Budget) -> Distribution:
    """The shares need not add up to 1. None is negative, and one at least is above zero."""
    scale = _common_multiple((share.denominator for _, share in shares), budget)
    whole = [(outcome, share.numerator * (scale // share.denominator)) for outcome, share in shares if share]
    common = math.gcd(*(weight for _, weight in whole))
    whole = [(outcome, weight // common) for outcome, weight in whole]
    return gathered(whole, sum(weight for _, weight in whole), budget)


def mapped(source: Distribution, change: Callable[[Any], Any], budget: Budget) -> Distribution:
    changed = ((change(outcome), weight) for outcome, weight in source.weights.items())
    return gathered(changed, source.total, budget)


def combined(
    first: Distribution, second: Distribution, join: Callable[[Any, Any], Any], budget: Budget
) -> Distribution:
    """Of two independent draws."""
    others = second.weights.items()
    pairs = ((join(a, b), p * q) for a, p in first.weights.items() for b, q in others)
    return gathered(pairs, first.total * second.total, budget)


def mixed(
    source: Distribution,
    then: Callable[[Any], Distribution],
    budget: Budget,
    join: Callable[[Any, Any], Any] = lambda _, second: second,
) -> Distribution:
    """Of a draw, and then a second draw that depends on it."""
    branches = [(a, weight, then(a)) for a, weight in budget.paced(source.weights.items())]
    scale = _common_multiple({branch.total for _, _, branch in branches}, budget)
    scaled = ((a, weight * (scale // branch.total), branch) for a, weight, branch in branches)
    pairs = ((join(a, b), p * q) for a, p, branch in scaled for b, q in branch.weights.items())
    return gathered(pairs, source.total * scale, budget)


def given(source: Distribution, holds: Callable[[Any], bool]) -> Distribution | None:
    """None if it never holds."""
    weights = {outcome: weight for outcome, weight in source.weights.items() if holds(outcome)}
    return Distribution(weights, sum(weights.values())) if weights else None


def _common_multiple(numbers: Iterable[int], budget: Budget) -> int:
    multiple = 1
    for number in budget.paced(numbers):
        multiple = math.lcm(multiple, number)
        budget.room(multiple.bit_length())
    return multiple


def expectation(source: Distribution, of: Callable[[Any], Exact], budget: Budget) -> Fraction:
    # Whole-number sums for each denominator spare a greatest common divisor at every outcome.
    sums: dict[int, int] = {}
    for outcome, weight in budget.paced(source.weights.items()):
        value = of(outcome)
        sums[value.denominator] = sums.get(value.denominator, 0) + value.numerator * weight
    scale = _common_multiple(sums, budget)
    whole = sum(part * (scale // denominator) for denominator, part in budget.paced(sums.items()))
    return Fraction(whole, scale * source.total)


def mean_and_variance(numbers: Distribution, budget: Budget) -> tuple[Fraction, Fraction]:
    mean = expectation(numbers, lambda x: x, budget)
    return mean, expectation(numbers, lambda x: x * x, budget) - mean * mean


def marginal(joint: Distribution, index: int, budget: Budget) -> Distribution:
    return mapped(joint, lambda outcome: outcome[index], budget)


def correlation(pairs: Distribution, budget: Budget) -> float | None:
    """Pearson's. None if either number never varies."""
    (mean_x, var_x), (mean_y, var_y) = (mean_and_variance(marginal(pairs, i, budget), budget) for i in (0, 1))
    if not (var_x and var_y):
        return None
    covariance = expectation(pairs, lambda pair: pair[0] * pair[1], budget) - mean_x * mean_y
    return math.sqrt(covariance * covariance / (var_x * var_y)) * (-1 if covariance < 0 else 1)


def are_independent(pairs: Distribution, budget: Budget) -> bool:
    first, second = marginal(pairs, 0, budget), marginal(pairs, 1, budget)
    return len(pairs) == len(first) * len(second) and all(
        weight * first.total * second.total == first.weights[x] * second.weights[y] * pairs.total
        for (x, y), weight in budget.paced(pairs.weights.items())
    )


def decibels(chance: Fraction) -> float | None:
    """Ten times the logarithm of the odds. None for what is certain or impossible."""
    if chance in (0, 1):
        return None
    return 10 * (math.log10(chance.numerator) - math.log10(chance.denominator - chance.numerator))
