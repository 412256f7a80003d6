"""The systems in order, with the ranks that each could really hold."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from desktop_app.analyses.shared.method.comparison import Rules
from desktop_app.analyses.shared.method.family import AllPairs, all_pairs
from desktop_app.analyses.shared.method.scores import Scores
from desktop_app.analyses.shared.own_score import OwnScore, own_scores, system_scores
from desktop_app.analyses.shared.verdict import capped_exp
from desktop_app.data.results import Results


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    scores: Scores
    own: OwnScore
    # What it is ordered by, and its range: the score or, for time and cost, the typical value.
    value: float | None
    low: float | None
    high: float | None
    best_rank: int
    worst_rank: int


@dataclass(frozen=True, eq=False)
class Ranking:
    results: Results
    rules: Rules
    entries: tuple[Entry, ...]  # the best score first
    pairs: AllPairs  # in the same order
    by_typical: bool  # pairs are compared by their typical ratio, which an average could contradict

    @property
    def wins(self) -> NDArray[np.int8]:
        return self.pairs.wins

    @property
    def pair_count(self) -> int:
        return math.comb(len(self.entries), 2)

    @property
    def told_apart(self) -> int:
        return int(np.count_nonzero(self.wins > 0))

    @property
    def contenders(self) -> list[Entry]:
        """Those that nothing is shown to beat."""
        return [entry for entry in self.entries if entry.best_rank == 1 and entry.value is not None]

    @property
    def winner(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.worst_rank == 1), None)

    @property
    def too_few_cases(self) -> int | None:
        """The cases at which a clean sweep would first tell a pair apart, if there are fewer than that."""
        least = math.floor(1 + math.log2(self.pair_count / (1 - self.rules.confidence))) + 1
        most = max(entry.own.cases for entry in self.entries)
        return least if most < least and not (self.pairs.separate or self.told_apart) else None

    @property
    def errors(self) -> int:
        return sum(int(entry.scores.errors.sum()) for entry in self.entries)


def ranking_of(results: Results, rules: Rules) -> Ranking:
    measure, pairs = results.measure, all_pairs(results, rules)
    scores = {name: system_scores(results, name) for name in results.grades}
    is_positive = all(own.least > 0 for own in scores.values())
    by_typical = measure.time_or_cost and not measure.pass_fail and is_positive and not pairs.separate
    entries = []
    for (name, scored), wins in zip(scores.items(), pairs.wins, strict=True):
        own = own_scores(results, name, rules)[0]
        value, low, high = _typical(own) if by_typical else (own.score, *own.range)
        ranks = 1 + int((wins < 0).sum()), len(scores) - int((wins > 0).sum())
        entries.append(Entry(name, scored, own, value, low, high, *ranks))

    def place(index: int) -> tuple[float, int]:
        entry, sign = entries[index], 1 if measure.lower_is_better else -1
        return math.inf if entry.value is None else sign * entry.value, entry.worst_rank

    order = sorted(range(len(entries)), key=place)
    square = np.ix_(order, order)
    ordered = replace(pairs, wins=pairs.wins[square], adjusted=pairs.adjusted[square])
    return Ranking(results, rules, tuple(entries[index] for index in order), ordered, by_typical)


def _typical(own: OwnScore) -> list[float | None]:
    logs = replace(own, all_values=np.log(own.all_values))
    return [None if log is None else capped_exp(log) for log in (logs.score, *logs.range)]
