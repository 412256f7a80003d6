"""Python's settings for a program that paints on one thread while others work."""

import gc
import sys
import threading

from PySide6.QtCore import QCoreApplication, QTimer

_BUSY_MS, _IDLE_MS = 20, 200  # while other threads make objects, short searches keep the window moving
_FEW = 1000  # new objects between two ticks
_PAUSE = 8  # quiet ticks before the whole memory is searched


def share_the_interpreter(app: QCoreApplication) -> None:
    # Painting takes the interpreter's lock many times a frame, by default waiting 5 ms each time.
    sys.setswitchinterval(0.0002)
    _Collector(app)


class _Collector(QTimer):
    """Python would collect garbage on any thread, and a Qt object must be destroyed on its own."""

    def __init__(self, app: QCoreApplication) -> None:
        super().__init__(app, interval=_BUSY_MS)
        gc.set_threshold(0)
        gc.freeze()  # what has been imported so far is never garbage
        self._quiet_ticks = 0
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        busy = threading.active_count() > 1
        self.setInterval(_BUSY_MS if busy else _IDLE_MS)
        if gc.get_count()[0] > _FEW:
            self._quiet_ticks = 0
        elif not busy:
            self._quiet_ticks += 1
        gc.collect(2 if self._quiet_ticks == _PAUSE and not busy else 0)
