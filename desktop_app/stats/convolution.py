"""Shortcuts to the sums and extremes of independent draws. Each returns None where it does not apply."""

import decimal
import math
from fractions import Fraction

from desktop_app.stats.budget import Budget
from desktop_app.stats.distribution import Distribution, Exact, certain, weighted

_FEW_PAIRS = 10_000
_DIGITS_A_SECOND = 15_000_000  # one multiplication cannot be interrupted, so its time is foreseen


def binomial(tries: int, chance: Exact, budget: Budget) -> Distribution:
    total = sum_of_repeats(weighted([(0, 1 - chance), (1, chance)], budget), tries, budget)
    assert total is not None
    return total


def sum_of_repeats(source: Distribution, times: int, budget: Budget) -> Distribution | None:
    """The power of a polynomial by J. C. P. Miller's recurrence (Knuth, TAOCP 2, section 4.7)."""
    if not all(isinstance(outcome, Exact) for outcome in source.weights):
        return None
    least = min(source.weights)
    if len(source) == 1 or times == 0:
        return certain(_simplest(least * times))
    if times == 1:
        return source
    if any(outcome.denominator > 10**9 for outcome in source.weights):
        return None
    gaps = weighted([(outcome, outcome - least) for outcome in source.weights], budget)
    terms = sorted((gap, source.weights[outcome]) for outcome, gap in gaps.weights.items())
    degree = terms[-1][0]
    if degree > len(source) * min(times, 50):  # mostly zeros
        return None
    step = _simplest(Fraction(max(source.weights) - least, degree))
    budget.take(times * degree + 1, times * math.log2(source.total))
    first = source.weights[least]
    powers = [first**times]
    for k in budget.paced(range(1, times * degree + 1)):
        total = 0
        for j, weight in terms:
            if j > k:
                break
            total += ((times + 1) * j - k) * weight * powers[k - j]
        powers.append(total // (k * first))
    start = least * times
    weights = {_simplest(start + k * step): weight for k, weight in enumerate(powers) if weight}
    return Distribution(weights, source.total**times)


def extreme_of_repeats(
    source: Distribution, times: int, budget: Budget, *, largest: bool
) -> Distribution | None:
    """The largest is at most x just when every draw is."""
    if not all(isinstance(outcome, Exact) for outcome in source.weights):
        return None
    budget.take(len(source), times * math.log2(source.total))
    weights, so_far, earlier = {}, 0, 0
    for outcome in budget.paced(sorted(source.weights, reverse=not largest)):
        so_far += source.weights[outcome]
        power = so_far**times
        weights[outcome], earlier = power - earlier, power
    return Distribution(weights, earlier)


def sum_of_two(first: Distribution, second: Distribution, budget: Budget) -> Distribution | None:
    """Kronecker substitution: each polynomial becomes one long number, and the two are multiplied.

    They are decimals because `decimal` multiplies long numbers by transform, far faster than `int` does.
    """
    pairs = len(first) * len(second)
    if pairs < _FEW_PAIRS or not all(isinstance(x, int) for x in (*first.weights, *second.weights)):
        return None
    spans = [range(max(side.weights), min(side.weights) - 1, -1) for side in (first, second)]
    length = sum(span.start - span.stop for span in spans) - 1
    total = first.total * second.total
    width = int(math.log10(total)) + 2
    if length * 10 > pairs or length * width > _DIGITS_A_SECOND * budget.seconds_left:
        return None
    budget.take(length, total.bit_length())
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    product = exact.multiply(
        _packed(first, spans[0], width, budget), _packed(second, spans[1], width, budget)
    )
    digits, highest = str(product).zfill(length * width), spans[0].start + spans[1].start
    weights = {
        highest - k: weight
        for k in budget.paced(range(length))
        if (weight := _whole(digits[k * width : (k + 1) * width]))
    }
    return Distribution(weights, total)


def _packed(source: Distribution, span: range, width: int, budget: Budget) -> decimal.Decimal:
    weights = (decimal.Decimal(source.weights.get(outcome, 0)) for outcome in budget.paced(span))
    return decimal.Decimal("".join(str(weight).zfill(width) for weight in weights))


def _whole(digits: str) -> int:
    """`int` refuses a text of more than 4,300 digits."""
    if len(digits) <= 4_000:
        return int(digits)
    half = len(digits) // 2
    return int(_whole(digits[:-half]) * 10**half + _whole(digits[-half:]))


def _simplest(number: Exact) -> Exact:
    return number.numerator if number.denominator == 1 else number
