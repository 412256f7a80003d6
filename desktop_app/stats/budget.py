"""Limits on exact arithmetic, so that a model that is too large is refused before it fills the machine."""

from collections.abc import Iterable, Iterator
from enum import Enum
from time import perf_counter, thread_time
from typing import TypeVar

T = TypeVar("T")


class Limit(Enum):
    TIME = 0
    OUTCOMES = 200_000  # in one distribution
    DIGITS = 60_000  # in one weight
    MEGABYTES = 400  # of all the weights worked out


class OverBudget(Exception):
    def __init__(self, limit: Limit) -> None:
        super().__init__(limit.name)
        self.limit = limit


class Budget:
    """Counts this thread's own time, so a busy machine refuses no more than an idle one."""

    def __init__(self, seconds: float) -> None:
        self._end = thread_time() + seconds
        self._next_look = perf_counter() + seconds
        self._bits_left = Limit.MEGABYTES.value * 8_000_000

    @property
    def seconds_left(self) -> float:
        return self._end - thread_time()

    def tick(self) -> None:
        if perf_counter() > self._next_look:  # far cheaper to read than the thread's clock
            left = self.seconds_left
            if left <= 0:
                raise OverBudget(Limit.TIME)
            self._next_look = perf_counter() + left

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            if perf_counter() > self._next_look:
                self.tick()
            yield item

    def room(self, bits: float) -> int:
        """How many outcomes still fit, if each has a weight of this size."""
        if bits * 0.30103 > Limit.DIGITS.value:
            raise OverBudget(Limit.DIGITS)
        return min(Limit.OUTCOMES.value, int(self._bits_left // max(bits, 1)))

    def take(self, outcomes: int, bits: float) -> None:
        if outcomes > self.room(bits):
            raise OverBudget(Limit.OUTCOMES if outcomes > Limit.OUTCOMES.value else Limit.MEGABYTES)
        self._bits_left -= int(outcomes * bits)
