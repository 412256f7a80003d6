import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from desktop_app.stats.difference import is_significant
from desktop_app.stats.melded import same_cases, separate_cases

counts = st.integers(0, 60)
confidences = st.sampled_from([0.8, 0.95, 0.99])


@pytest.mark.parametrize(
    ("fixed", "broken", "p_value", "low", "high"),
    [  # R exact2x2 1.7.0: mcnemarExactDP, 50 cases
        (3, 2, 1, -0.0959999364853115, 0.138113532590262),
        (5, 0, 0.0625, -0.00445292721631127, 0.218135366435508),
        (6, 0, 0.03125, 0.00778891833712672, 0.243101316705563),
        (0, 0, 1, -0.0711217364641976, 0.0711217364641976),
    ],
)
def test_the_same_cases_get_the_exact_test_and_its_melded_interval(fixed, broken, p_value, low, high):
    found = same_cases(fixed, broken, 50, 0.95)

    assert (found.p_value, found.low, found.high) == pytest.approx((p_value, low, high), abs=1e-7)


def test_separate_sets_get_the_central_fisher_test_and_its_melded_interval():
    found = separate_cases(48, 80, 56, 70, 0.95)

    # R exact2x2 1.7.0: binomMeld.test(48, 80, 56, 70, parmtype = "difference")
    expected = (0.0126494222597968, 0.0401245378117974, 0.348610845210562)
    assert (found.p_value, found.low, found.high) == pytest.approx(expected, abs=1e-7)


@given(counts, counts, st.integers(1, 500), confidences)
def test_a_paired_interval_excludes_zero_just_when_the_test_is_significant(fixed, broken, same, confidence):
    found = same_cases(fixed, broken, fixed + broken + same, confidence)

    assert -1 <= found.low <= found.estimate <= found.high <= 1
    assert (found.low > 0 or found.high < 0) == is_significant(found.p_value, confidence)


@given(counts, counts, counts, counts, confidences)
def test_a_separate_interval_agrees_with_fishers_test(passes_a, fails_a, passes_b, fails_b, confidence):
    table = [[passes_a, fails_a + 1], [passes_b + 1, fails_b]]
    found = separate_cases(table[0][0], sum(table[0]), table[1][0], sum(table[1]), confidence)

    tail = min(stats.fisher_exact(table, alternative=side).pvalue for side in ("less", "greater"))
    assert found.p_value == pytest.approx(min(1, 2 * tail))
    assert (found.low > 0 or found.high < 0) == is_significant(found.p_value, confidence)


def test_more_changed_cases_than_cases_is_impossible():
    with pytest.raises(ValueError, match="No interval"):
        same_cases(6, 5, 10, 0.95)
