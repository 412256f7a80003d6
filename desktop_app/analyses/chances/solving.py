"""Working a plan out exactly, keeping only the slots that a later step still reads."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import add

from desktop_app.analyses.chances.model import Model
from desktop_app.analyses.chances.nodes import Scope, Slot
from desktop_app.analyses.chances.planning import Plan, plan
from desktop_app.analyses.chances.rows import Fault, Faulty
from desktop_app.analyses.chances.values import Value
from desktop_app.stats.budget import Budget, Limit, OverBudget
from desktop_app.stats.distribution import Distribution, certain, combined, given, mapped, marginal, mixed

State = tuple[Value, ...]


class TooLarge(OverBudget):
    def __init__(self, limit: Limit, row: int) -> None:
        super().__init__(limit)
        self.row = row


@dataclass(frozen=True, eq=False)
class Solution:
    joint: Distribution  # of a tuple with a value for each asked row
    chance_of_conditions: Fraction


@dataclass(frozen=True, eq=False)
class _Block:
    """Slots whose values hang together. Each block is independent of the others."""

    slots: tuple[Slot, ...]
    states: Distribution


def solve(model: Model, asked: Sequence[int], givens: Sequence[int], budget: Budget) -> Solution:
    steps = plan(model, asked, givens, budget)
    solver, row = _Solver(model, steps, asked, budget), asked[0]
    try:
        for slot in _in_order(steps, asked):
            row = steps.steps[slot].row
            solver.take_step(slot)
        return solver.solution()
    except OverBudget as error:
        raise TooLarge(error.limit, row) from None


def _in_order(steps: Plan, asked: Sequence[Slot]) -> Iterator[Slot]:
    """A draw waits until it is needed. A step that can only shrink the states goes as soon as it can."""
    nodes = {slot: step.node for slot, step in steps.steps.items()}
    missing = {slot: len(node.uses) for slot, node in nodes.items()}
    readers = defaultdict(list)
    for slot, node in nodes.items():
        for used in node.uses:
            readers[used].append(slot)
    conditions, done = set(steps.conditions), set()
    waiting = [*steps.conditions, *asked][::-1]
    while waiting:
        if missing[waiting[-1]]:
            waiting += [slot for slot in reversed(nodes[waiting[-1]].uses) if slot not in done]
            continue
        tests: deque[Slot] = deque()
        others = deque([waiting.pop()])
        while tests or others:
            if (slot := (tests or others).popleft()) in done:
                continue
            done.add(slot)
            yield slot
            for reader in readers[slot]:
                missing[reader] -= 1
                if not missing[reader] and (reader in conditions or not nodes[reader].draws):
                    (tests if reader in conditions else others).append(reader)


class _Solver:
    def __init__(self, model: Model, steps: Plan, asked: Sequence[Slot], budget: Budget) -> None:
        self._model, self._plan, self._asked, self._budget = model, steps, asked, budget
        self._conditions = set(steps.conditions)
        self._readers = Counter([*asked, *(slot for step in steps.steps.values() for slot in step.node.uses)])
        self._constants: dict[Slot, Value] = {}
        self._blocks: dict[Slot, _Block] = {}
        self._undecided: list[Slot] = []  # conditions with a fault, which a later one may still rule out
        self._chance = Fraction(1)

    def take_step(self, slot: Slot) -> None:
        node = self._plan.steps[slot].node
        self._readers.subtract(node.uses.keys())
        loose = {
            used: marginal(self._blocks.pop(used).states, 0, self._budget)
            for used, times in node.uses.items()
            if times == 1 and not self._readers[used] and self._stands_alone(used)
        }
        block = self._merged([used for used in node.uses if used in self._blocks])
        read = [(used, place) for place, used in enumerate(block.slots) if used in node.uses]
        kept = [place for place, used in enumerate(block.slots) if self._readers[used]]
        scope = Scope({used: self._constants.get(used) for used in node.uses}, loose, self._budget)

        def knowing(state: State) -> Scope:
            for used, place in read:
                scope.known[used] = state[place]
            return scope

        def extended(state: State, value: Value) -> State:
            return (*[state[place] for place in kept], value)

        if scope.is_settled(node):
            states = mapped(
                block.states, lambda state: extended(state, node.value(knowing(state))), self._budget
            )
        else:
            states = mixed(block.states, lambda state: knowing(state).draw(node), self._budget, extended)
        block = _Block((*(block.slots[place] for place in kept), slot), states)
        self._keep(self._conditioned(block) if slot in self._conditions else block)

    def solution(self) -> Solution:
        for slot in self._undecided:
            _raise_any_fault(self._joint([slot]))
        joint = self._joint(self._asked)
        _raise_any_fault(joint)
        return Solution(joint, self._chance)

    def _stands_alone(self, slot: Slot) -> bool:
        return slot in self._blocks and len(self._blocks[slot].slots) == 1

    def _merged(self, slots: Sequence[Slot]) -> _Block:
        blocks = list(dict.fromkeys(self._blocks[slot] for slot in slots))
        merged = blocks[0] if blocks else _Block((), certain(()))
        for block in blocks[1:]:
            states = combined(merged.states, block.states, add, self._budget)
            merged = _Block(merged.slots + block.slots, states)
        return merged

    def _keep(self, block: _Block) -> None:
        if len(block.states) > 1:
            self._blocks.update(dict.fromkeys(block.slots, block))
            return
        # A constant must not tie together the rows that read it.
        self._constants.update(zip(block.slots, *block.states.weights, strict=True))
        for slot in block.slots:
            self._blocks.pop(slot, None)

    def _conditioned(self, block: _Block) -> _Block:
        slot = block.slots[-1]
        states = given(block.states, lambda state: state[-1] is not False)
        if states is None:
            others = " together with the other conditions" if self._chance < 1 else ""
            reason = f"This condition is impossible: it is never true{others}, so no outcome is left."
            raise Faulty(Fault(self._model.whole(self._plan.steps[slot].row), reason))
        self._chance *= Fraction(states.total, block.states.total)
        if all(state[-1] is True for state in states.weights):
            return _Block(block.slots[:-1], mapped(states, lambda state: state[:-1], self._budget))
        self._undecided.append(slot)
        self._readers[slot] += 1
        return _Block(block.slots, states)

    def _joint(self, slots: Sequence[Slot]) -> Distribution:
        block = self._merged([slot for slot in slots if slot in self._blocks])
        if block.slots == tuple(slots):
            return block.states

        def wanted(state: State) -> State:
            known = dict(zip(block.slots, state, strict=True))
            return tuple(known[slot] if slot in known else self._constants[slot] for slot in slots)

        return mapped(block.states, wanted, self._budget)


def _raise_any_fault(joint: Distribution) -> None:
    for state in joint.weights:
        for value in state:
            if isinstance(value, Fault):
                raise Faulty(value)
