import math
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.stats.roc import rank
from desktop_app.stats.ties import random_path, tie_distribution

small_groups = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=2)


def ranked(groups):
    """Positives and negatives at each score, from the highest down."""
    scores = -np.arange(len(groups), dtype=float).repeat([p + n for p, n in groups])
    return rank(scores, np.concatenate([np.arange(p + n) < p for p, n in groups]))


def auc_of_every_order(groups):
    orders = [[np.isin(range(p + n), at) for at in combinations(range(p + n), p)] for p, n in groups]
    labels = np.array([np.concatenate(parts) for parts in product(*orders)])
    wins = (np.cumsum(labels, axis=1) * ~labels).sum(axis=1)
    return wins / (labels[0].sum() * (~labels[0]).sum())


@given(small_groups, st.integers(1, 4), st.integers(1, 4))
def test_the_distribution_matches_a_list_of_every_order(groups, p, n):
    groups = [*groups, (p, n)]
    every = auc_of_every_order(groups)
    aucs, times = np.unique(every, return_counts=True)

    found = tie_distribution(ranked(groups))

    assert found.chances == pytest.approx(times / len(every), abs=1e-12)
    assert (found.span.low, found.span.high, found.span.sd) == pytest.approx((aucs[0], aucs[-1], every.std()))
    assert 10**found.span.log10_orders == pytest.approx(len(every))
    assert times[np.isclose(aucs, found.likeliest)] == times.max()
    assert found.quantile(0.025) == pytest.approx(np.quantile(every, 0.025, method="inverted_cdf"))


def test_a_tie_of_300_by_300_is_still_exact():
    found = tie_distribution(ranked([(300, 300)]))

    aucs = np.linspace(0, 1, len(found.chances))
    assert found.chances.sum() == pytest.approx(1)
    assert math.sqrt(found.chances @ (aucs - 0.5) ** 2) == pytest.approx(math.sqrt(601 / 12) / 300)


def test_the_normal_curve_stands_in_for_a_huge_tie():
    found = tie_distribution(ranked([(2000, 3000)]))

    assert found.chances is None
    assert found.quantile(0.975) == pytest.approx(0.5 + 1.959964 * math.sqrt(5001 / 12 / 6e6))


def test_with_no_ties_the_auc_is_certain():
    found = tie_distribution(ranked([(3, 0), (0, 4)]))

    assert (found.quantile(0.025), found.likeliest, found.span.sd) == (1, 1, 0)


def test_a_random_path_never_turns_back_and_meets_every_corner():
    ranking = ranked([(400, 50), (0, 7), (300, 900), (1, 1)])

    alarms, caught = random_path(ranking, np.random.default_rng(1), 100)

    assert 50 < len(alarms) < 300
    assert min(np.diff(alarms).min(), np.diff(caught).min()) >= 0
    corners = set(zip(ranking.false_alarms, ranking.caught, strict=True))
    assert corners <= set(zip(alarms, caught, strict=True))
