"""Small widgets that every view uses. Whatever text they are given stays plain text."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLayoutItem,
    QPushButton,
    QScrollArea,
    QWidget,
)

from desktop_app.report.charts import Tone
from desktop_app.ui.theme import THEME

W = TypeVar("W", bound=QWidget)
Margins = tuple[int, int, int, int]
_DEEPEST_NESTING = 10


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def button(text: str, clicked: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(literal(text), autoDefault=False)
    made.setProperty("role", role)
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(_leave_open_cell)
    made.clicked.connect(lambda: clicked())
    return made


def frame(role: str) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    return made


def rule(*, upright: bool = False) -> QFrame:
    made = frame("rule")
    (made.setFixedWidth if upright else made.setFixedHeight)(1)
    return made


def literal(text: str) -> str:
    """For a button, tab or menu, where & would mark a shortcut."""
    return " ".join(text.replace("&", "&&").splitlines())


def tooltip(text: str) -> str:
    """A tooltip always tries to read its text as HTML."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def set_tone(widget: QWidget, tone: Tone | None) -> None:
    name = tone.name.lower() if tone else ""
    if (widget.property("tone") or "") != name:
        widget.setProperty("tone", name)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def row(*items: QWidget | QLayout | None, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    """None stands for stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def stack(*items: QWidget | QLayout | None, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


def _box(
    direction: QBoxLayout.Direction,
    items: tuple[QWidget | QLayout | None, ...],
    spacing: int,
    margins: Margins,
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def scrolling(content: QWidget) -> QScrollArea:
    """Up and down only."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def _around(widget: QWidget | None, kind: type[W]) -> W | None:
    holder = widget.parentWidget() if widget else None
    return holder if holder is None or isinstance(holder, kind) else _around(holder, kind)


def scroll_to(widget: QWidget) -> None:
    if area := _around(widget, QScrollArea):
        area.ensureWidgetVisible(widget, 0, 24)


def commit_open_cell(table: QAbstractItemView) -> None:
    if editor := table.indexWidget(table.currentIndex()):
        table.commitData(editor)
        table.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)


def _leave_open_cell() -> None:
    """A click on a button leaves the focus where it is, so it would not end the typing by itself."""
    if table := _around(QApplication.focusWidget(), QAbstractItemView):
        commit_open_cell(table)


def settle_layouts() -> None:
    """Qt passes a change of size up by one widget a turn, and would paint the steps between."""
    for _ in range(_DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


class ElidedLabel(QLabel):
    """One line, cut short where it does not fit."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setMinimumWidth(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Veil(QWidget):
    """Dims its parent while it is visible."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(self.maximumSize())  # the parent clips it
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        color = QColor(THEME.colors.surface)
        color.setAlphaF(0.62)
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), color)


class FlowLayout(QLayout):
    """Left to right, wrapping like words."""

    def __init__(self, spacing: int = 8, *, between_lines: int | None = None) -> None:
        super().__init__()
        self._between_lines = spacing if between_lines is None else between_lines
        self._items: list[QLayoutItem] = []
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[list[tuple[QLayoutItem, QSize]]] = [[]]
        x = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            size.setWidth(min(size.width(), width))
            if item.hasHeightForWidth():
                size.setHeight(item.heightForWidth(size.width()))
            if x and x + size.width() > width:
                x = 0
                lines.append([])
            lines[-1].append((item, size))
            x += size.width() + self.spacing()
        places, y = [], 0
        for line in lines:
            x, tallest = 0, max((size.height() for _, size in line), default=0)
            for item, size in line:
                is_low = item.alignment() & Qt.AlignmentFlag.AlignBottom
                places.append((item, QRect(QPoint(x, y + (tallest - size.height() if is_low else 0)), size)))
                x += size.width() + self.spacing()
            y += tallest + self._between_lines
        return places
