import math
from fractions import Fraction
from operator import add

import pytest

from desktop_app.stats.budget import Budget, Limit, OverBudget
from desktop_app.stats.convolution import binomial, sum_of_repeats, sum_of_two
from desktop_app.stats.distribution import combined, correlation, decibels, mapped, uniform, weighted


@pytest.fixture
def budget():
    return Budget(60)


def chances(distribution):
    return {outcome: distribution.chance(outcome) for outcome in distribution.weights}


@pytest.mark.parametrize("tries", [0, 1, 2, 37])
@pytest.mark.parametrize("p", [Fraction(0), Fraction(17, 20), Fraction(1)])
def test_a_binomial_is_the_textbook_one(tries, p, budget):
    textbook = {k: math.comb(tries, k) * p**k * (1 - p) ** (tries - k) for k in range(tries + 1)}

    assert chances(binomial(tries, p, budget)) == {k: chance for k, chance in textbook.items() if chance}


def test_a_sum_of_repeats_with_gaps_and_halves_is_that_of_adding_them_one_by_one(budget):
    once = weighted([(Fraction(-3, 2), 2), (0, 5), (1, Fraction(1, 3))], budget)
    total = once
    for _ in range(6):
        total = combined(total, once, add, budget)

    assert chances(sum_of_repeats(once, 7, budget)) == chances(total)


def test_long_sums_keep_every_digit(budget):
    p = Fraction(1, 10**20)
    first, second = binomial(110, p, budget), binomial(120, p, budget)

    total = sum_of_two(first, mapped(second, lambda k: k - 500, budget), budget)

    assert len(total) == 231
    for k in (0, 1, 115, 230):
        assert total.chance(k - 500) == math.comb(230, k) * p**k * (1 - p) ** (230 - k)


def test_a_die_and_its_sum_with_another_correlate_by_the_root_of_a_half(budget):
    die = uniform(range(1, 7), budget)

    pairs = combined(die, die, lambda a, b: (a, -a - b), budget)

    assert correlation(pairs, budget) == pytest.approx(-math.sqrt(0.5))


def test_odds_too_long_for_a_float_still_have_decibels():
    assert decibels(Fraction(1, 10**900 + 1)) == pytest.approx(-9000)


def test_work_stops_when_the_time_is_spent():
    with pytest.raises(OverBudget) as error:
        uniform(range(100_000), Budget(0))

    assert error.value.limit is Limit.TIME
