"""Moving through the window by keyboard."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QWidget


def _stops(part: QWidget) -> list[QWidget]:
    takes_tab = Qt.FocusPolicy.TabFocus.value
    inside = (part, *part.findChildren(QWidget))
    return [
        each for each in inside if each.focusPolicy().value & takes_tab and each.window() is part.window()
    ]


def tab_through(holder: QWidget, parts: Sequence[QWidget]) -> None:
    """Qt puts a widget that was made late at the end of the window's order. This puts it where it is seen."""
    for earlier, later in pairwise([holder, *(stop for part in parts for stop in _stops(part))]):
        if earlier is holder:  # it takes no focus itself, and Qt passes over such a widget
            holder.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        QWidget.setTabOrder(earlier, later)
        holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def focus_next(parts: Sequence[QWidget]) -> None:
    """Goes to the first control of the part after the one that has the focus."""
    focused = QApplication.focusWidget()
    here = next((at for at, part in enumerate(parts) if focused and part.isAncestorOf(focused)), -1)
    for part in [*parts[here + 1 :], *parts[: here + 1]]:
        if stops := [each for each in _stops(part) if each.isVisible() and each.isEnabled()]:
            first = min(stops, key=lambda each: each.mapTo(each.window(), QPoint()).transposed().toTuple())
            first.setFocus(Qt.FocusReason.TabFocusReason)
            return
