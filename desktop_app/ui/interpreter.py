"""Python's settings for a program that paints on one thread while others work."""

import gc
import sys

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtGui import QGuiApplication

from desktop_app.ui.worker import is_any_working

_BUSY_MS, _IDLE_MS = 20, 200  # while other threads make objects, short searches keep the window moving
_FEW = 300  # new objects between two ticks
_RESTS = 8  # idle ticks between making many objects and searching the whole memory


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
        self._rests_to_go = 0
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        working = is_any_working()
        self.setInterval(_BUSY_MS if working else _IDLE_MS)
        if not self._rests_to_go and gc.get_count()[0] > _FEW:
            self._rests_to_go = _RESTS
        gc.collect(0)
        if self._rests_to_go and not (working or QGuiApplication.mouseButtons()):
            self._rests_to_go -= 1
            if not self._rests_to_go:
                gc.collect()  # each earlier answer holds its own columns until now
