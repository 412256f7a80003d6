"""From formulas to small steps, each of which fills one slot.

A part of a formula that reads several slots becomes a step of its own, so that they can be forgotten sooner.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import count
from operator import itemgetter

from desktop_app.analyses.chances import sources, values
from desktop_app.analyses.chances.folds import ANY_ORDER, FOLDS, IN_ORDER, Fold, counting, side_by_side
from desktop_app.analyses.chances.functions import FUNCTIONS
from desktop_app.analyses.chances.model import Model, options_of
from desktop_app.analyses.chances.nodes import (
    Apply,
    Choose,
    Constant,
    Node,
    Operation,
    Read,
    Reduce,
    Repeat,
    Slot,
    Source,
)
from desktop_app.analyses.chances.rows import Fault, Faulty, Where
from desktop_app.analyses.chances.syntax import (
    INVERT,
    LIST,
    NEGATE,
    PER_CENT,
    Call,
    Literal,
    Name,
    Term,
    parts,
)
from desktop_app.analyses.chances.values import Value
from desktop_app.stats.budget import Budget

_OF_ONE: dict[str, Operation] = {
    NEGATE: lambda x: -values.number(x),
    INVERT: lambda x: values.divide(1, x),
    PER_CENT: lambda x: values.divide(x, 100),
    "ABS": lambda x: abs(values.number(x)),
    "INT": lambda x: values.number(x) // 1,
    "NOT": lambda x: not values.truth(x),
}
_OF_TWO: dict[str, Operation] = {
    "+": values.add,
    "*": values.multiply,
    "^": values.power,
    "&": values.join,
    "ROUND": values.rounded,
    "MOD": values.remainder,
    **values.COMPARISONS,
}
_SOURCES: dict[str, Operation] = {"CHANCE": sources.chance, "DIE": sources.die, "BINOMIAL": sources.binomial}


@dataclass(frozen=True, eq=False)
class Step:
    node: Node
    row: int


@dataclass(frozen=True, eq=False)
class Plan:
    steps: dict[Slot, Step]  # a row's slot is its number
    conditions: list[Slot]


def plan(model: Model, asked: Sequence[int], givens: Sequence[int], budget: Budget) -> Plan:
    """The steps that the asked rows and the conditions need, and no others."""
    return _Planner(model, budget).plan(asked, givens)


class _Planner:
    def __init__(self, model: Model, budget: Budget) -> None:
        self._model, self._budget = model, budget
        self._steps: dict[Slot, Step] = {}
        self._spare = count(len(model.rows))
        self._row = 0
        self._optional = 0  # above zero in a part that is not always drawn exactly once
        self._read: set[int] = set()
        self._wanted: dict[int, list[Fold]] = {}  # of each named list
        self._after_lists: set[int] = set()
        for row in budget.paced(model.order):
            if row in model.lists or model.uses[row] & self._after_lists:
                self._after_lists.add(row)

    def plan(self, asked: Sequence[int], givens: Sequence[int]) -> Plan:
        conditions, terms = [], self._model.terms
        for self._row in givens:
            for test in self._tests(terms[self._row]):
                conditions.append(self._step(self._checked(values.truth, test)))
        for self._row in asked:
            self._steps[self._row] = Step(self._whole(terms[self._row]), self._row)
        # A list is planned after all that use it, and so have said what they want of it.
        lists = [row for row in reversed(self._model.order) if row in self._after_lists]
        others = [row for row in reversed(self._model.order) if row not in self._after_lists]
        for self._row in lists + others:
            if self._row in self._wanted:
                folds = self._wanted[self._row]
                node = self._folded(terms[self._row], folds[0] if len(folds) == 1 else side_by_side(folds))
                self._steps[self._row] = Step(node, self._row)
            elif self._row in self._read:
                self._steps[self._row] = Step(self._single(terms[self._row]), self._row)
        return Plan(self._steps, conditions)

    def _tests(self, term: Term) -> Iterator[Term]:
        """Each part of an AND can rule outcomes out by itself."""
        tests = term.arguments if isinstance(term, Call) and term.function == "AND" else ()
        if tests and not any(map(self._model.is_list, tests)):
            for test in tests:
                yield from self._tests(test)
        else:
            yield term

    def _where(self, term: Term) -> Where:
        return Where(self._row, term.start, term.end)

    def _step(self, node: Node) -> Slot:
        slot = next(self._spare)
        self._steps[slot] = Step(node, self._row)
        return slot

    def _set_apart(self, node: Node) -> Node:
        if len(node.uses) < 2 or (self._optional and node.draws):
            return node
        return Read(self._step(node))

    def _checked(self, check: Operation, term: Term) -> Node:
        return Apply(check, self._where(term), self._single(term))

    def _whole(self, term: Term) -> Node:
        return self._folded(term, IN_ORDER) if self._model.is_list(term) else self._single(term)

    def _single(self, term: Term) -> Node:
        self._budget.tick()
        if self._model.is_list(term):
            reason = "This is a list, but one value is needed here. Put it in SUM, MAX, COUNTIF or PICK."
            raise Faulty(Fault(self._where(term), reason))
        if isinstance(term, Literal):
            return Constant(term.value)
        if isinstance(term, Name):
            self._read.add(row := self._model.named[term.key])
            return Read(row)
        assert isinstance(term, Call)
        return self._set_apart(self._call(term))

    def _call(self, call: Call) -> Node:
        name, arguments, where = call.function, call.arguments, self._where(call)
        if name in _OF_ONE:
            return self._checked(_OF_ONE[name], arguments[0])
        if name in ("=", "<>") and all(map(self._model.is_list, arguments)):
            return Reduce(_OF_TWO[name], where, *map(self._whole, arguments))
        if name in _OF_TWO:
            return self._reduced(_OF_TWO[name], [self._single(term) for term in arguments], where)
        if name in _SOURCES:
            return Source(_SOURCES[name], where, *map(self._single, arguments))
        if name in FOLDS:
            fold, finish = FOLDS[name]
            folded = self._all_folded(arguments, fold, where)
            return Apply(finish, where, folded) if finish else folded
        if name == "COUNTIF":
            return self._counted(arguments[0], arguments[1], where)
        if name == "PICK" and any(map(self._model.is_list, arguments)):
            return Source(sources.pick, where, self._all_folded(arguments, ANY_ORDER, where))
        return self._chosen(call, self._single)

    def _reduced(self, operation: Operation, nodes: Sequence[Node], where: Where) -> Node:
        run: list[Node] = []
        read: set[Slot] = set()
        draws = False
        for node in nodes:
            if len(read) > 1 and not (self._optional and draws):
                run = [Read(self._step(Reduce(operation, where, *run)))]
                read, draws = set(run[0].uses), False
            run.append(node)
            read.update(node.uses)
            draws |= node.draws
        return Reduce(operation, where, *run)

    def _chosen(self, call: Call, planned: Callable[[Term], Node]) -> Node:
        options, where = options_of(call), self._where(call)
        if call.function == "IF":
            selector = self._checked(lambda test: not values.truth(test), call.arguments[0])
            options = (*options, Literal(call.start, call.end, False))[:2]
        elif call.function == "WEIGHTED":
            weights = [self._checked(values.weight, term) for term in call.arguments[1::2]]
            selector = Source(sources.place, where, *weights)
        else:
            options = call.arguments
            selector = Source(sources.pick, where, Constant(range(len(options))))
        self._optional += 1
        nodes = [planned(option) for option in options]
        self._optional -= 1
        return Choose(selector, nodes)

    def _counted(self, items: Term, test: Term, where: Where) -> Node:
        if not any(map(self._must_wait, parts(test))):
            return self._folded(items, counting(self._row, test))

        def passing(each: tuple[Value, ...], against: Value) -> int:
            return sum(values.passes(item, against) for item in each)

        return Reduce(passing, where, self._folded(items, ANY_ORDER), self._single(test))

    def _must_wait(self, part: Term) -> bool:
        """Whether a test with this part can only be applied to the finished list."""
        if isinstance(part, Name):
            return self._model.named[part.key] in self._after_lists
        return isinstance(part, Call) and part.function in FUNCTIONS and FUNCTIONS[part.function].draws

    def _all_folded(self, terms: Sequence[Term], fold: Fold, where: Where) -> Node:
        nodes = [self._folded(term, fold) for term in terms]
        return self._reduced(fold.join, nodes, where) if nodes else Constant(fold.empty)

    def _folded(self, term: Term, fold: Fold) -> Node:
        where = self._where(term)
        if not self._model.is_list(term):
            return self._set_apart(Apply(fold.lift, where, self._single(term), *self._tests_of(fold)))
        if isinstance(term, Name):
            return self._part_of(self._model.named[term.key], fold, where)
        assert isinstance(term, Call)
        if term.function == LIST:
            return self._set_apart(self._all_folded(term.arguments, fold, where))
        if term.function == "REPEAT":
            times = self._checked(lambda n: values.whole(n, "The number of repeats", 0), term.arguments[0])
            self._optional += 1
            body = self._folded(term.arguments[1], fold)
            self._optional -= 1
            return Repeat(times, body, fold, where)
        if term.function == "WITHOUT":
            return self._set_apart(self._thinned(term, fold))
        return self._chosen(term, lambda option: self._folded(option, fold))

    def _tests_of(self, fold: Fold) -> list[Node]:
        own_row, nodes = self._row, []
        for self._row, test in fold.tests:
            nodes.append(self._single(test))
        self._row = own_row
        return nodes

    def _part_of(self, row: int, fold: Fold, where: Where) -> Node:
        wanted = self._wanted.setdefault(row, [])
        if fold not in wanted:
            wanted.append(fold)
        part = itemgetter(wanted.index(fold))
        # Only when every row is planned is it known whether this is the list's one fold.
        return Apply(lambda folded: part(folded) if len(wanted) > 1 else folded, where, Read(row))

    def _thinned(self, call: Call, fold: Fold) -> Node:
        def folded(items: tuple[Value, ...], unwanted: tuple[Value, ...], *tests: Value) -> Value:
            lifted = (fold.lift(item, *tests) for item in values.without(items, unwanted))
            return reduce(fold.join, self._budget.paced(lifted), fold.empty)

        where = self._where(call)
        items = self._folded(call.arguments[0], IN_ORDER if fold.ordered else ANY_ORDER)
        unwanted = self._all_folded(call.arguments[1:], ANY_ORDER, where)
        return Apply(folded, where, items, unwanted, *self._tests_of(fold))
