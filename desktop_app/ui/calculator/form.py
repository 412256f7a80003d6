"""A calculator's fields, in as few even rows as the width allows."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_app.fields import Field, Shown
from desktop_app.problems import Problem, Settings
from desktop_app.ui.calculator.model import typed
from desktop_app.ui.widgets.forms import FieldEditor

NARROWEST = 8  # a field, in heights of a line of text
GAP = 14


class Form(QWidget):
    edited = Signal(object)  # Settings

    def __init__(self, fields: Sequence[Field[Any]]) -> None:
        super().__init__()
        in_order = [
            field for shown in (Shown.ALWAYS, Shown.FOLDED) for field in fields if field.shown is shown
        ]
        self.editors = {field.name: FieldEditor(field, self) for field in in_order}
        self._unfolded = False
        self._arranged: object = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(GAP)
        self._grid.setVerticalSpacing(8)
        self.setMinimumWidth(1)
        for name, editor in self.editors.items():
            editor.caption.show()  # a switch's blank one keeps it level with its neighbours
            editor.edited.connect(lambda text, name=name: self.edited.emit({name: text}))
        self._arrange()

    @property
    def folded(self) -> list[str]:
        return [name for name, editor in self.editors.items() if editor.field.shown is Shown.FOLDED]

    def unfold(self, unfolded: bool) -> None:
        self._unfolded = unfolded
        self._arrange()

    def show_settings(self, settings: Settings) -> None:
        for editor in self.editors.values():
            editor.set_text(typed(settings, editor.field))
            editor.set_hint("or type this" if any(map(settings.get, editor.field.replaces)) else "")

    def show_problem(self, problem: Problem | None) -> None:
        for name, editor in self.editors.items():
            editor.show_problem(problem.message if problem and problem.field == name else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        shown = [editor for name, editor in self.editors.items() if self._unfolded or name not in self.folded]
        narrowest = NARROWEST * self.fontMetrics().height()
        rows = math.ceil(len(shown) / max((self.width() + GAP) // (narrowest + GAP), 1))
        columns = math.ceil(len(shown) / max(rows, 1))
        if self._arranged == (len(shown), columns):
            return
        self._arranged = len(shown), columns
        for editor in self.editors.values():
            self._grid.removeWidget(editor)
            editor.setVisible(editor in shown)
        for index, editor in enumerate(shown):
            self._grid.addWidget(editor, *divmod(index, columns), Qt.AlignmentFlag.AlignTop)
        for column in range(self._grid.columnCount()):
            captions = [editor.caption.sizeHint().width() for editor in shown[column::columns]]
            self._grid.setColumnStretch(
                column, max([narrowest * 3 // 4, *captions]) if column < columns else 0
            )
