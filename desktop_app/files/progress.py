"""How long work says where it is."""

from collections.abc import Callable

# Called between chunks with the share that is done. It cancels by raising something that is not an Exception.
Progress = Callable[[float], None]


def unwatched(_share: float) -> None:
    """For work that nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Progress through one part of the work."""
    return lambda share: progress(start + min(share, 1) * (end - start))


def meter(progress: Progress, total: int) -> Callable[[int], None]:
    """Progress through `total` units of work. Call the result with each amount as it is finished."""
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        progress(min(done / max(total, 1), 1.0))

    return advance
