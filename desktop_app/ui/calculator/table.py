"""The scenario rows, edited like a sheet."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QMenu

from desktop_app.ui.calculator import edits
from desktop_app.ui.calculator.model import ADD, ScenarioModel
from desktop_app.ui.calculator.pasting import are_scenarios, pasted_rows
from desktop_app.ui.clipboard import copy_cells, pasted_cells
from desktop_app.ui.widgets.focus import commit_open_cell
from desktop_app.ui.widgets.models import Index
from desktop_app.ui.widgets.small_table import PADDING, SmallTable

ROWS_AT_ONCE = 40  # more than any screen shows
MOST_ROWS_SHOWN = 6


class ScenarioTable(SmallTable):
    def __init__(self, rows: ScenarioModel) -> None:
        super().__init__(rows, indent=11)
        self.rows = rows
        self._column = 0
        self.setAccessibleName("Scenarios")
        self.narrowest = self.fontMetrics().horizontalAdvance(ADD) + 2 * PADDING + 1
        self.setSelectionMode(self.SelectionMode.ContiguousSelection)
        trigger = self.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.clicked.connect(self._add_from_last_row)
        self.verticalScrollBar().valueChanged.connect(self._look)
        rows.modelReset.connect(self._follow_selected)

    def refresh(self) -> None:
        selected = self.rows.state.selected
        self.rows.refresh()
        if self.rows.state.selected != selected:
            self._follow_selected()
        self._look()

    def add(self) -> None:
        self._column = 0
        self.rows.apply(edits.added(self.rows.state), "new scenario")
        self.setFocus()
        self.edit(self.currentIndex())

    def duplicate(self) -> None:
        commit_open_cell(self)
        self.rows.apply(edits.duplicated(self.rows.state, self._selection()[0]), "duplicate of a scenario")

    def delete(self) -> None:
        commit_open_cell(self)
        self.rows.apply(edits.deleted(self.rows.state, self._selection()[0]), "deletion of a scenario")

    def clear_cells(self) -> None:
        rows, columns = self._selection()
        blanks = dict.fromkeys(self.rows.names[columns.start : columns.stop], "")
        self.rows.apply(edits.with_cells(self.rows.state, dict.fromkeys(rows, blanks)), "clearing of cells")

    def copy(self) -> None:
        rows, columns = self._selection()
        copy_cells(self.rows.copied(row, columns) for row in rows)

    def copy_all(self) -> None:
        commit_open_cell(self)
        headings, rows = self.rows.headings, range(len(self.rows.state.scenarios))
        copy_cells(
            [
                [each.title for each in headings],
                *(self.rows.copied(row, range(len(headings))) for row in rows),
            ]
        )

    def cut(self) -> None:
        self.copy()
        self._remove_selection()

    def paste(self) -> bool:
        """At the selection. From outside the table, only what reads as scenarios, and as new rows."""
        state, (rows, columns) = self.rows.state, self._selection()
        at_the_end = not self.hasFocus() or self.currentIndex().row() == len(state.scenarios)
        first = len(state.scenarios) if at_the_end else rows.start
        pasted = pasted_rows(self.rows, pasted_cells(), columns.start if self.hasFocus() else 0)
        if not (self.hasFocus() or are_scenarios(self.rows, pasted)):
            return False
        if pasted:
            pasted *= len(rows) if len(pasted) == 1 and not at_the_end else 1
            filled = edits.with_cells(state, dict(enumerate(map(self.rows.with_replaced, pasted), first)))
            self.rows.apply(replace(filled, selected=first), "paste")
        return True

    def sizeHint(self) -> QSize:
        return QSize(400, self.height_for(min(self.rows.height, MOST_ROWS_SHOWN)))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self.height_for(2))

    def fit(self) -> None:
        super().fit()
        self.updateGeometry()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self._column = current.column()
            if current.row() < len(self.rows.state.scenarios):
                state = replace(self.rows.state, selected=current.row())
                self.rows.apply(state, "choice of a scenario", merge="choice of a scenario")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, editing = self.currentIndex(), self.state() == self.State.EditingState
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if current.row() < len(self.rows.state.scenarios):
                self._remove_selection()
        elif event.key() == Qt.Key.Key_Space and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.selectRow(current.row())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not editing:
            if not self._add_from_last_row(current) and current.flags() & Qt.ItemFlag.ItemIsEditable:
                self.edit(current)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Cut", self.cut)
        menu.addAction("Copy", self.copy)
        menu.addAction("Paste", self.paste)
        menu.addSeparator()
        menu.addAction("Add a scenario", self.add)
        menu.addAction("Duplicate", self.duplicate)
        menu.addAction("Delete", self.delete)
        menu.popup(event.globalPos())

    def _selection(self) -> tuple[range, range]:
        """Its rows and columns. With no cell of a scenario selected, the whole of the row in use."""
        state, blocks = self.rows.state, self.selectionModel().selection()
        if blocks.isEmpty() or blocks.at(0).top() >= len(state.scenarios):
            columns = range(blocks.at(0).left() if blocks.count() else 0, len(self.rows.headings))
            return range(state.selected, state.selected + 1), columns
        block = blocks.at(0)
        return range(block.top(), min(block.bottom() + 1, len(state.scenarios))), range(
            block.left(), block.right() + 1
        )

    def _remove_selection(self) -> None:
        if len(self._selection()[1]) == len(self.rows.headings):
            self.delete()
        else:
            self.clear_cells()

    def _add_from_last_row(self, index: QModelIndex) -> bool:
        adds = index.row() == len(self.rows.state.scenarios) and index.column() == 0
        if adds:
            self.add()
        return adds

    def _follow_selected(self) -> None:
        if self.currentIndex().row() != self.rows.state.selected:
            column = min(self._column, len(self.rows.headings) - 1)
            self.setCurrentIndex(self.rows.index(self.rows.state.selected, column))

    def _look(self) -> None:
        first = self.verticalScrollBar().value()
        self.rows.look_at(range(first, first + ROWS_AT_ONCE))
