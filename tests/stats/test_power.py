import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from desktop_app.stats.power import PairedScores, SameCases, SeparateSets

DESIGNS = [SameCases(0.1), SameCases(0.5), SeparateSets(0.7), SeparateSets(0), PairedScores(1.5)]


# R exact2x2 1.7.0: powerPaired2x2 and power2x2, one-sided at half of α
@pytest.mark.parametrize(
    ("design", "gap", "cases", "confidence", "power"),
    [
        (SameCases(0.1), 0.02, 50, 0.95, 0.0147642572750592),
        (SameCases(0.1), 0, 400, 0.95, 0.0172650185099445),
        (SameCases(0.13), 0.07, 200, 0.99, 0.51641966822813),
        (SameCases(1), 1, 5, 0.95, 0),
        (SameCases(1), 1, 6, 0.95, 1),
        (SeparateSets(0.71), 0.02, 400, 0.95, 0.0794250867542478),
        (SeparateSets(0.2), 0.7, 10, 0.95, 0.841273687069195),
        (SeparateSets(0.6), 0.2, 100, 0.99, 0.655524389048515),
    ],
)
def test_power_agrees_with_exact2x2(design, gap, cases, confidence, power):
    assert design.power(gap, cases, confidence) == pytest.approx(power, abs=1e-6)


# The first size at which R exact2x2 1.7.0, or power.t.test(type="paired"), reaches 80%
@pytest.mark.parametrize(
    ("design", "gap", "cases"),
    [
        (SameCases(0.1), 0.02, 2043),
        (SameCases(0.1), 0.1, 78),
        (SeparateSets(0.7), 0.1, 311),
        (SeparateSets(0.2), 0.6, 12),
        (PairedScores(0.7), 0.1, 387),
        (PairedScores(1), 0.01, 78491),
    ],
)
def test_the_cases_needed_agree_with_r(design, gap, cases):
    assert design.cases_to_find(gap, 0.95) == cases


@given(st.integers(1, 40), st.floats(0, 1), st.floats(0, 1), st.sampled_from([0.5, 0.9, 0.95, 0.9999]))
def test_power_on_separate_sets_is_the_chance_of_all_significant_tables(cases, rate, lift, confidence):
    rate, lift = round(rate, 3), round(lift, 3)
    gap = lift * (1 - rate)
    a, b = np.meshgrid(np.arange(cases + 1), np.arange(cases + 1))
    significant = 2 * stats.hypergeom.sf(b - 1, 2 * cases, cases, a + b) < 1 - confidence - 1e-12
    chances = stats.binom.pmf(a, cases, rate) * stats.binom.pmf(b, cases, min(rate + gap, 1))

    power = SeparateSets(rate).power(gap, cases, confidence)

    assert power == pytest.approx(chances[significant].sum(), abs=1e-7)


@given(st.integers(1, 200), st.floats(0.01, 1), st.floats(0, 1), st.sampled_from([0.5, 0.9, 0.95, 0.9999]))
def test_power_on_the_same_cases_is_the_chance_of_all_significant_splits(cases, differ, lean, confidence):
    fixed, changed = np.meshgrid(np.arange(cases + 1), np.arange(cases + 1))
    significant = 2 * stats.binom.sf(fixed - 1, changed, 0.5) < 1 - confidence - 1e-12
    chances = stats.binom.pmf(changed, cases, differ) * stats.binom.pmf(fixed, changed, (1 + lean) / 2)

    power = SameCases(differ).power(lean * differ, cases, confidence)

    assert power == pytest.approx(chances[significant].sum(), abs=1e-7)


@pytest.mark.parametrize("design", DESIGNS)
def test_more_cases_find_smaller_gaps_and_each_is_found_four_times_in_five(design):
    sizes = [100, 1_000, 10_000, 10_000_000]

    gaps = [design.gap_found(size, 0.95) for size in sizes]

    assert gaps == sorted(gaps, reverse=True)
    assert [design.power(*pair, 0.95) for pair in zip(gaps, sizes, strict=True)] == pytest.approx([0.8] * 4)


@pytest.mark.parametrize("design", DESIGNS)
def test_power_does_not_jump_where_the_normal_curve_takes_over(design):
    gap = design.gap_found(20_000, 0.95)

    assert design.power(gap, 20_001, 0.95) == pytest.approx(0.8, abs=0.003)


@pytest.mark.parametrize("design", DESIGNS)
def test_one_case_finds_nothing(design):
    assert design.gap_found(1, 0.95) is None
    assert design.smallest_verdict(1, 0.95) is None


def test_a_million_cases_of_which_two_differ_find_nothing():
    assert SameCases(2e-6).gap_found(1_000_000, 0.95) is None


def test_no_number_of_cases_finds_an_impossible_gap():
    assert SameCases(0.01).cases_to_find(0.02, 0.95) is None
    assert SeparateSets(0.99).cases_to_find(0.02, 0.95) is None
