import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.stats.evidence import anytime_p_values
from desktop_app.stats.melded import mcnemar_p_values
from desktop_app.stats.regrades import Overturn, fewest_to_tell, regrades_to_overturn, winning_count


@pytest.mark.parametrize("test", [mcnemar_p_values, anytime_p_values])
@given(st.integers(0, 30), st.integers(0, 30), st.integers(0, 4))
def test_no_split_with_another_outcome_is_nearer(test, fixed, broken, same):
    cases = fixed + broken + same
    b, c = np.indices((cases + 1, cases + 1))
    outcomes = np.sign(b - c) * (test(b, c) < 0.05)
    distances = (abs(b - fixed) + abs(c - broken))[(b + c <= cases) & (outcomes != outcomes[fixed, broken])]

    found = regrades_to_overturn(fixed, broken, cases, 0.95, test)

    assert (found and found.regrades) == min(distances, default=None)


def test_a_fifth_broken_case_overturns_fourteen_to_four():
    assert regrades_to_overturn(14, 4, 200, 0.95) == Overturn(1, 14, 5)


def test_five_cases_can_never_give_a_verdict():
    assert regrades_to_overturn(5, 0, 5, 0.95) is None
    assert winning_count(5, 0.95) is None
    assert fewest_to_tell(0.95) == 6


def test_of_twenty_cases_that_differ_fifteen_must_agree():
    assert winning_count(20, 0.95) == 15  # the sign test's tables
