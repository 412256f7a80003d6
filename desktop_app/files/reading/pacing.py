"""Keeping the window alive, and Cancel working, while a file is read."""

import gc
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Generic, TypeVar

from desktop_app.files.progress import Progress

T = TypeVar("T")

# Few enough rows to stay in the processor's cache between one pass over them and the next.
BATCH = 500


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    for done, batch in enumerate(iter(lambda: list(islice(rest, BATCH)), [])):
        if done == 100:
            collect_young()  # the growing columns become old while they are short, and are not searched again
        yield batch


def collect_young() -> None:
    """Spares the collector a longer search later. A command turns it off for good, with a threshold of 0."""
    if gc.get_threshold()[0]:
        gc.collect(0)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no cycles, and each search for cycles would stall the window."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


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
