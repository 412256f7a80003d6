import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu

from desktop_app.stats.auc import auc_range, case_placements, paired_aucs
from desktop_app.stats.roc import noise_gaps, rank, rounded, without_noise

scores = st.lists(st.integers(-4, 4).map(float), min_size=1, max_size=25)


def ranked(positives, negatives):
    everything = np.array([*positives, *negatives], float)
    return rank(everything, np.arange(len(everything)) < len(positives))


def test_hanley_and_mcneils_ratings_get_their_published_auc_and_a_joined_range():
    ratings = np.arange(1, 6)
    found = auc_range(ranked(ratings.repeat([3, 2, 2, 11, 33]), ratings.repeat([33, 6, 6, 11, 2])), 0.95)

    # R pROC 1.19.1 auc and var; asht 1.0.1 wmwTest for the lower end
    assert found.auc == pytest.approx(0.893171061528059)
    assert found.standard_error**2 == pytest.approx(0.000943989270262985)
    assert found.low == pytest.approx(0.815677547458)
    assert found.high > 0.938648348210288


def test_perfect_separation_still_gets_a_range():
    found = auc_range(ranked(range(10, 20), range(10)), 0.95)

    # R asht 1.0.1 wmwTest
    assert (found.low, found.high) == pytest.approx((0.800213612881087, 1))
    assert found.p_value == pytest.approx(0.000157052284230752)


@pytest.mark.parametrize("classes", [(range(10, 14), range(10)), ([3] * 10, [3] * 10)])
def test_four_in_a_class_or_one_score_for_all_gives_no_range(classes):
    assert auc_range(ranked(*classes), 0.95).low is None


@given(scores, scores)
def test_the_auc_is_mann_whitneys_share_and_its_range_agrees_with_its_test(positives, negatives):
    found = auc_range(ranked(positives, negatives), 0.9)

    wins = mannwhitneyu(positives, negatives, method="asymptotic").statistic
    assert found.auc == pytest.approx(wins / len(positives) / len(negatives))
    if found.low is not None:
        assert 0 <= found.low <= found.auc + 1e-12 <= found.high + 2e-12
        assert (found.low > 0.5 or found.high < 0.5) == (found.p_value < 0.1)


def test_two_classifiers_are_compared_case_by_case():
    real = np.arange(20) < 10
    a = [841, 141, 914, 1094, 1147, 1097, 626, 2096, 826, 608]
    a += [962, -979, 24, 1514, 95, 1461, -227, -480, -129, -528]
    b = [1062, 515, 1929, 1773, 1382, 968, 3423, 2054, 2292, 325]
    b += [181, 206, -728, 335, 54, 537, -337, -199, 549, -213]
    old, new = (case_placements(rank(side, real), side, real) for side in np.array([a, b], float))

    found = paired_aucs(0.19, new - old, real, 0.95)

    assert found.t == pytest.approx(1.5821130377121)  # R pROC 1.19.1 roc.test, paired
    assert paired_aucs(0, new - new, real, 0.95) is None


def test_rounding_a_ranking_is_the_same_as_ranking_rounded_scores():
    random = np.random.default_rng(1)
    values, real = random.normal(size=300), random.random(300) < 0.3
    fine, span = rank(values, real), (values.min(), values.max())

    coarse = fine.merged(rounded(fine.scores, *span, 5))

    assert len(coarse.scores) == 5
    assert coarse.auc == rank(rounded(values, *span, 5), real).auc


def test_float_noise_is_told_from_scores_that_are_merely_close():
    noisy = ranked([0.1 + 0.2, 0.9], [0.3, 0.1, float(np.float32(0.1))])
    crowded = np.random.default_rng(2).random(100_000)

    assert noise_gaps(noisy).sum() == 2
    assert (noisy.auc, without_noise(noisy).auc) == (1, 5.5 / 6)
    assert not noise_gaps(ranked(crowded[:100], crowded[100:])).any()


def test_a_thinned_curve_keeps_both_ends_of_a_large_tie():
    values = np.random.default_rng(3).random(5000)
    values[::4] = 0.5
    ranking = ranked(values[:2000], values[2000:])

    corners = ranking.landmarks(100)

    assert len(corners) <= 200
    assert {0, ranking.mixed[0], ranking.mixed[0] + 1, len(ranking.scores)} <= set(corners)
