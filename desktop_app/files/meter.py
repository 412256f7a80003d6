"""Turning amounts of work into the share that is done."""

from collections.abc import Callable

from desktop_app.files.progress import Progress


def meter(progress: Progress, total: int) -> Callable[[int], None]:
    """Call the result with each amount as it is finished."""
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        progress(min(done / max(total, 1), 1.0))

    return advance
