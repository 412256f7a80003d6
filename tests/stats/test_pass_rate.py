import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from desktop_app.stats.pass_rate import binomial_p_values, pass_rate


@given(st.integers(0, 40), st.integers(0, 40))
def test_the_interval_is_clopper_pearsons_even_with_no_pass_or_no_failure(passes, fails):
    cases = max(passes + fails, 1)
    found = pass_rate(passes, cases, 0.95)

    assert (found.low, found.high) == pytest.approx(stats.binomtest(passes, cases).proportion_ci(), abs=1e-9)


def test_against_a_target_p_is_twice_the_smaller_tail():
    # R: 2 * binom.test(43, 50, 0.7, alternative = "greater")$p.value
    assert binomial_p_values(43, 50, 0.7) == pytest.approx(0.0145284061352084)


def test_an_even_split_is_exactly_one():
    assert binomial_p_values(4, 7, 0.5) == 1
