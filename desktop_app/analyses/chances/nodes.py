"""A formula in the form that is worked out. Its parts are independent once the names have values."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

from desktop_app.analyses.chances import values
from desktop_app.analyses.chances.folds import Fold
from desktop_app.analyses.chances.rows import Fault, Where
from desktop_app.analyses.chances.values import Value, Wrong
from desktop_app.stats.budget import Budget
from desktop_app.stats.convolution import sum_of_two
from desktop_app.stats.distribution import Distribution, certain, combined, mapped, mixed

Slot = int  # holds the value of a row, or of a part of one
Operation = Callable[..., Any]


def guarded(operation: Operation, where: Where) -> Operation:
    """Passes a fault on, and turns what can't be done into one."""

    def apply(*arguments: Value) -> Value:
        for argument in arguments:
            if type(argument) is Fault:
                return argument
        try:
            return operation(*arguments)
        except Wrong as wrong:
            return Fault(where, str(wrong))

    return apply


class Scope:
    """What is known while one step is worked out."""

    def __init__(self, known: dict[Slot, Value], loose: Mapping[Slot, Distribution], budget: Budget) -> None:
        self.known = known
        self.loose = loose  # used just once and tied to nothing else, so as good as a fresh draw
        self.budget = budget
        self.runs: dict[tuple[Node, Distribution], list[Distribution]] = {}
        self._drawn: dict[tuple[Any, ...], Distribution] = {}

    def is_settled(self, node: "Node") -> bool:
        return not node.draws and self.loose.keys().isdisjoint(node.uses)

    def draw(self, node: "Node") -> Distribution:
        key = (node, *map(self.known.get, node.uses))
        if key not in self._drawn:
            self.budget.tick()
            self._drawn[key] = certain(node.value(self)) if self.is_settled(node) else node.draw(self)
        return self._drawn[key]

    def together(self, nodes: Iterable["Node"]) -> Distribution:
        joint = certain(())
        for node in nodes:
            joint = combined(joint, self.draw(node), lambda earlier, last: (*earlier, last), self.budget)
        return joint


class Node:
    def __init__(self, *parts: "Node", draws: bool = False) -> None:
        self.parts = parts
        self.draws: bool = draws or any(part.draws for part in parts)
        self.uses: dict[Slot, int] = {}  # how often it reads each slot
        for part in parts:
            for slot, times in part.uses.items():
                self.uses[slot] = self.uses.get(slot, 0) + times

    def value(self, scope: Scope) -> Value:
        """When nothing in it is left to chance."""
        raise NotImplementedError

    def draw(self, scope: Scope) -> Distribution:
        raise NotImplementedError


class Constant(Node):
    def __init__(self, constant: Value) -> None:
        super().__init__()
        self.constant = constant

    def value(self, scope: Scope) -> Value:
        return self.constant


class Read(Node):
    def __init__(self, slot: Slot) -> None:
        super().__init__()
        self.slot = slot
        self.uses = {slot: 1}

    def value(self, scope: Scope) -> Value:
        return scope.known[self.slot]

    def draw(self, scope: Scope) -> Distribution:
        return scope.loose[self.slot]


class Apply(Node):
    def __init__(self, operation: Operation, where: Where, *parts: Node) -> None:
        super().__init__(*parts)
        self.operation = guarded(operation, where)

    def value(self, scope: Scope) -> Value:
        scope.budget.tick()
        return self.operation(*[part.value(scope) for part in self.parts])

    def draw(self, scope: Scope) -> Distribution:
        if len(self.parts) == 1:
            return mapped(scope.draw(self.parts[0]), self.operation, scope.budget)
        return mapped(scope.together(self.parts), lambda each: self.operation(*each), scope.budget)


class Reduce(Node):
    """An operation on two values, applied from left to right."""

    def __init__(self, operation: Operation, where: Where, *parts: Node) -> None:
        super().__init__(*parts)
        self.adds = operation is values.add
        self.operation = guarded(operation, where)

    def value(self, scope: Scope) -> Value:
        return reduce(self.operation, (part.value(scope) for part in scope.budget.paced(self.parts)))

    def draw(self, scope: Scope) -> Distribution:
        so_far = scope.draw(self.parts[0])
        for part in self.parts[1:]:
            drawn = scope.draw(part)
            summed = sum_of_two(so_far, drawn, scope.budget) if self.adds else None
            so_far = summed or combined(so_far, drawn, self.operation, scope.budget)
        return so_far


class Source(Node):
    """A fresh draw. `make` takes the budget and the values of the parts."""

    def __init__(self, make: Operation, where: Where, *parts: Node) -> None:
        super().__init__(*parts, draws=True)
        self.make = guarded(make, where)

    def draw(self, scope: Scope) -> Distribution:
        def made(arguments: tuple[Value, ...]) -> Distribution:
            found = self.make(scope.budget, *arguments)
            return found if isinstance(found, Distribution) else certain(found)

        return _then(scope.together(self.parts), made, scope.budget)


class Choose(Node):
    """The option at the place that `selector` gives. The others are not worked out."""

    def __init__(self, selector: Node, options: Sequence[Node]) -> None:
        super().__init__(selector, *options)
        self.selector, self.options = selector, options

    def value(self, scope: Scope) -> Value:
        place = self.selector.value(scope)
        return place if isinstance(place, Fault) else self.options[place].value(scope)

    def draw(self, scope: Scope) -> Distribution:
        return _then(scope.draw(self.selector), lambda place: scope.draw(self.options[place]), scope.budget)


class Repeat(Node):
    """Fresh draws of `body`, folded as they come, so that their lists are never spelt out."""

    def __init__(self, times: Node, body: Node, fold: Fold, where: Where) -> None:
        super().__init__(times, body, draws=True)
        self.uses = dict(Counter(self.uses) + Counter(body.uses))  # the body reads its slots many times
        self.fold, self.operation = fold, guarded(fold.join, where)

    def draw(self, scope: Scope) -> Distribution:
        return _then(scope.draw(self.parts[0]), lambda times: self._repeated(times, scope), scope.budget)

    def _repeated(self, times: int, scope: Scope) -> Distribution:
        if times == 0:
            return certain(self.fold.empty)
        once = scope.draw(self.parts[1])
        if self.fold.shortcut and (folded := self.fold.shortcut(once, times, scope.budget)):
            return folded
        runs = scope.runs.setdefault((self, once), [once])
        while len(runs) < times and not all(isinstance(each, Fault) for each in runs[-1].weights):
            runs.append(combined(runs[-1], once, self.operation, scope.budget))
        return runs[min(times, len(runs)) - 1]


def _then(first: Distribution, then: Callable[[Value], Distribution], budget: Budget) -> Distribution:
    def following(outcome: Value) -> Distribution:
        return certain(outcome) if isinstance(outcome, Fault) else then(outcome)

    return following(*first.weights) if len(first) == 1 else mixed(first, following, budget)
