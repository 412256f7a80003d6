"""How long work says where it is."""

from collections.abc import Callable

# Called between chunks with the share that is done. It cancels by raising something that is not an Exception.
Progress = Callable[[float], None]


def unwatched(_share: float) -> None:
    """For work that nobody is watching."""
