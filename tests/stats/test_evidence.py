import pytest
from scipy import stats

from desktop_app.stats.evidence import anytime_p_values, log_evidence


@pytest.mark.parametrize(("fixed", "broken"), [(0, 0), (14, 4), (300, 420)])
def test_the_evidence_is_a_ratio_of_beta_binomial_to_fair_coin_chances(fixed, broken):
    changed = fixed + broken
    expected = stats.betabinom.logpmf(fixed, changed, 2, 2) - stats.binom.logpmf(fixed, changed, 0.5)

    assert log_evidence(fixed, broken) == pytest.approx(expected, abs=1e-9)


def test_nine_to_none_is_enough_and_eight_to_none_is_not():
    assert anytime_p_values(9, 0) < 0.05 < anytime_p_values(8, 0)


def test_huge_counts_do_not_overflow():
    assert anytime_p_values([1e6, 5e5], [0, 5e5]).tolist() == [0, 1]
