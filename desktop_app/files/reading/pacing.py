"""Keeping the window alive, and Cancel working, while a file is read."""

import threading
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

from desktop_app.files.progress import Progress

T = TypeVar("T")

# Few enough rows to stay in the processor's cache between one pass over them and the next.
BATCH = 500


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, BATCH)), [])


class Background(Generic[T]):
    """A long call that frees the interpreter, as calamine's do. On Cancel it is left to finish unseen."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._results: list[T] = []
        self._errors: list[BaseException] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._results.append(work())
        except BaseException as error:
            self._errors.append(error)

    def result(self, progress: Progress) -> T:
        waits = 0
        while self._thread.is_alive():
            progress(waits / (waits + 30))  # the call does not say how far it is
            self._thread.join(0.05)
            waits += 1
        if self._errors:
            raise self._errors.pop()
        return self._results.pop()
