import math

import pytest

from desktop_app.analyses.shared.verdict import Verdict, ratio_unit
from desktop_app.stats.difference import Difference


def judged(low, high, **settings):
    p_value = 0.5 if low <= 0 <= high else 0.01
    return Verdict(Difference((low + high) / 2, low, high, p_value), 0.95, **settings)


@pytest.mark.parametrize(
    ("low", "high", "higher_is_better", "lower_is_better"),
    [
        (0.001, 0.019, "equivalent", "equivalent"),
        (0.001, 0.03, "better", "worse"),
        (-0.01, 0.03, "no_worse", "cannot_tell"),
        (-0.02, 0.01, "cannot_tell", "no_worse"),
    ],
)
def test_the_first_outcome_that_applies_wins(low, high, higher_is_better, lower_is_better):
    assert judged(low, high, margin=0.02).outcome == higher_is_better
    assert judged(low, high, margin=0.02, lower_is_better=True).outcome == lower_is_better


def test_without_a_range_a_gap_that_matters_settles_nothing():
    assert Verdict(Difference(0, None, None, 1), 0.95, margin=0.5).outcome == "cannot_tell"


def test_a_range_that_barely_excludes_zero_is_not_rounded_to_it():
    assert judged(0.00007, 0.04).range_sentence() == "A true gain of 0.007 to 4 points fits these results."


def test_a_ratio_is_told_and_drawn_as_per_cents():
    verdict = judged(math.log(0.8), math.log(1.1), unit=ratio_unit("latency"), lower_is_better=True)

    assert verdict.range_sentence() == "Anything from 10% worse to 20% better fits these results."
    assert (verdict.range().low, verdict.range().high) == pytest.approx((-0.2, 0.1))


def test_the_ends_of_a_range_are_not_rounded_onto_the_margin_or_onto_each_other():
    assert "1.996 points worse to 1 point better" in judged(-0.01996, 0.01, margin=0.02).range_sentence()
    assert "4.98 to 5.01 points" in judged(0.0498, 0.0501).range_sentence()
