"""What is wanted of a list. Working out only that, item by item, spares listing every possible list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from desktop_app.analyses.chances import values
from desktop_app.analyses.chances.syntax import Term
from desktop_app.analyses.chances.values import Value, Wrong
from desktop_app.stats.budget import Budget
from desktop_app.stats.convolution import extreme_of_repeats, sum_of_repeats
from desktop_app.stats.distribution import Distribution, mapped, marginal


@dataclass(frozen=True)
class Fold:
    lift: Callable[..., Value]  # from one item, and the values of the tests
    join: Callable[[Value, Value], Value]
    empty: Value
    tests: tuple[tuple[int, Term], ...] = ()  # COUNTIF's, each with its row
    ordered: bool = False  # the order of the items matters
    shortcut: Callable[[Distribution, int, Budget], Distribution | None] | None = None  # to many repeats


def _extreme(choose: Callable[[Value, Value], Value]) -> Fold:
    def join(a: Value, b: Value) -> Value:
        return b if a is None else a if b is None else choose(a, b)

    return Fold(values.number, join, None, shortcut=partial(extreme_of_repeats, largest=choose is max))


def counting(row: int, test: Term) -> Fold:
    return Fold(values.passes, values.add, 0, ((row, test),), shortcut=sum_of_repeats)


def _sorted_together(a: tuple[Value, ...], b: tuple[Value, ...]) -> tuple[Value, ...]:
    items = values.chained(a, b)
    return tuple(sorted(items, key=values.sort_key if str in map(type, items) else None))


def side_by_side(folds: Sequence[Fold]) -> Fold:
    """Several folds of the same list, as one whose value has a part for each."""

    def lift(item: Value, *tests: Value) -> Value:
        rest = iter(tests)
        return tuple(fold.lift(item, *[next(rest) for _ in fold.tests]) for fold in folds)

    def join(first: Value, second: Value) -> Value:
        return tuple([fold.join(a, b) for fold, a, b in zip(folds, first, second, strict=True)])

    tests = tuple(test for fold in folds for test in fold.tests)
    return Fold(lift, join, tuple(fold.empty for fold in folds), tests, any(fold.ordered for fold in folds))


def present(extreme: Value) -> Value:
    if extreme is None:
        raise Wrong("The list can be empty, and then it has no smallest or largest value.")
    return extreme


def average(total_and_count: tuple[Value, int]) -> Value:
    if not total_and_count[1]:
        raise Wrong("The list can be empty, and its average would then divide by zero.")
    return values.divide(*total_and_count)


def _totals_and_count(once: Distribution, times: int, budget: Budget) -> Distribution | None:
    """When every repeat adds as many items, only the total is left to chance."""
    counts = {outcome[1] if isinstance(outcome, tuple) else None for outcome in once.weights}
    if len(counts) > 1 or (count := counts.pop()) is None:
        return None
    totals = sum_of_repeats(marginal(once, 0, budget), times, budget)
    return totals and mapped(totals, lambda total: (total, count * times), budget)


IN_ORDER = Fold(lambda item: (item,), values.chained, (), ordered=True)
ANY_ORDER = Fold(lambda item: (item,), _sorted_together, ())
_TOTAL = Fold(values.number, values.add, 0, shortcut=sum_of_repeats)
_COUNT = Fold(lambda _: 1, values.add, 0)
# Each function's fold, and what turns the folded value into its answer.
FOLDS: dict[str, tuple[Fold, Callable[[Value], Value] | None]] = {
    "SUM": (_TOTAL, None),
    "MIN": (_extreme(min), present),
    "MAX": (_extreme(max), present),
    "AVERAGE": (replace(side_by_side([_TOTAL, _COUNT]), shortcut=_totals_and_count), average),
    "AND": (Fold(values.truth, lambda a, b: a and b, True), None),
    "OR": (Fold(values.truth, lambda a, b: a or b, False), None),
}
