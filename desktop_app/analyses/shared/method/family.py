"""Many comparisons at once, corrected for their number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from desktop_app.analyses.shared.method.comparison import Comparison, Obstacle, Rules, compare
from desktop_app.analyses.shared.method.matchup import Matchup, matchup_of
from desktop_app.data.results import Results
from desktop_app.stats.difference import Floats, significance_level
from desktop_app.stats.holm import holm, holm_confidence


def corrected(matchups: Sequence[Matchup], rules: Rules) -> tuple[Comparison, ...]:
    """Each at the one stricter confidence that gives Holm's outcomes, so that its range fits its outcome."""
    plain = [compare(matchup, replace(rules, margin=None), ranges=False) for matchup in matchups]
    confidence = holm_confidence([comparison.p_value for comparison in plain], rules.confidence)
    strict = replace(rules, confidence=confidence, margin=None)
    return tuple(replace(comparison, rules=strict, ranges=True) for comparison in plain)


@dataclass(frozen=True, eq=False)
class AllPairs:
    """Rows and columns are the systems, in the order of `Results.grades`."""

    wins: NDArray[np.int8]  # +1 where the row is shown to be better than the column, −1 where worse
    adjusted: Floats  # Holm's p-values; 1 on the diagonal
    confidence: float  # a pair compared alone at this confidence has its corrected outcome
    hang_on_errors: int  # pairs that would be told apart under just one way of counting errors
    reruns: int  # pairs in which one system was run only on the other's failures
    separate: int  # pairs with no case in common


def all_pairs(results: Results, rules: Rules) -> AllPairs:
    names, plain = list(results.grades), replace(rules, margin=None)
    pairs = list(combinations(range(len(names)), 2))
    # Only a few numbers are kept from each pair: all their arrays together could outgrow the memory.
    matchups = (matchup_of(results, names[a], names[b]) for a, b in pairs)
    found = np.array([_digest(compare(matchup, plain, ranges=False)) for matchup in matchups]).reshape(-1, 5)
    p_values, best_p_values, gains, reruns, separate = found.T
    confidence = holm_confidence(p_values, rules.confidence)
    baselines, candidates = np.array(pairs, np.intp).reshape(-1, 2).T
    adjusted, wins = np.ones((len(names),) * 2), np.zeros((len(names),) * 2, np.int8)
    adjusted[baselines, candidates] = adjusted[candidates, baselines] = holm(p_values)
    told_apart = p_values < significance_level(confidence)
    wins[candidates, baselines] = np.sign(gains) * told_apart
    hanging = ~told_apart & (best_p_values < significance_level(confidence))
    return AllPairs(
        wins - wins.T, adjusted, confidence, int(hanging.sum()), int(reruns.sum()), int(separate.sum())
    )


def _digest(comparison: Comparison) -> tuple[float, float, float, bool, bool]:
    found, other, rerun = comparison.found, comparison.other_way, comparison.obstacle is Obstacle.RERUN
    best = comparison.p_value
    if other and not (rerun or comparison.rules.errors):
        best = min(found.difference.p_value, other.difference.p_value)
    gain = found.difference.estimate * (-1 if found.lower_is_better else 1)
    return comparison.p_value, best, gain, rerun, comparison.matchup.separate
