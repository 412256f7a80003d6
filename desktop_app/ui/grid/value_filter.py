"""The list of a column's values, to tick those that stay in view."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from desktop_app import numerals
from desktop_app.data.sheets import cell_text
from desktop_app.ui.grid.page import Page
from desktop_app.ui.widgets import button, label, row, stack

_MOST_LISTED = 500


class ValueFilter(QDialog):
    def __init__(
        self,
        parent: QWidget,
        page: Page,
        column: int,
        kept: frozenset[str] | None,
        chosen: Callable[[frozenset[str] | None], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Filter by {page.title(column)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        distinct = page.sheet.columns[column].distinct
        counts = np.bincount(distinct.codes[page.is_result_row], minlength=len(distinct.cells))
        self._counts: Counter[str] = Counter()
        for cell, count in zip(distinct.cells, counts.tolist(), strict=True):
            if count:
                self._counts[cell_text(cell)] += count
        self._kept = set(self._counts if kept is None else kept)
        self.search = QLineEdit(placeholderText="Search the values…")
        self.search.setAccessibleName("Search the values")
        self.values = QListWidget()
        self.values.setAccessibleName("Values to show")
        self._more = label(role="caption")
        self.search.textChanged.connect(self._search)
        self.values.itemChanged.connect(self._tick)
        self.accepted.connect(
            lambda: chosen(None if self._kept >= self._counts.keys() else frozenset(self._kept))
        )
        show = button("Show these rows", self.accept, "primary")
        show.setDefault(True)
        everything = button("All", lambda: self._keep(self._matching()), "link")
        nothing = button("None", lambda: self._keep([]), "link")
        buttons = row(everything, nothing, None, button("Cancel", self.reject), show)
        self.setLayout(stack(self.search, self.values, self._more, buttons, margins=(14, 14, 14, 14)))
        self._fill()

    def _matching(self) -> list[str]:
        needle = self.search.text().casefold()
        return [value for value in self._counts if needle in value.casefold()]

    def _search(self) -> None:
        self._keep(self._matching())

    def _keep(self, values: list[str]) -> None:
        self._kept = set(values)
        self._fill()

    def _fill(self) -> None:
        matching = self._matching()
        self.values.clear()
        for value in sorted(matching[:_MOST_LISTED], key=str.casefold):
            shown = " ".join(value[:80].split()) or "(blank)"
            item = QListWidgetItem(f"{shown}  ({numerals.count(self._counts[value])})")
            item.setData(Qt.ItemDataRole.UserRole, value)
            item.setCheckState(Qt.CheckState.Checked if value in self._kept else Qt.CheckState.Unchecked)
            self.values.addItem(item)
        self._more.setText(f"{numerals.count(len(matching) - _MOST_LISTED)} more. Search to find them.")
        self._more.setVisible(len(matching) > _MOST_LISTED)

    def _tick(self, item: QListWidgetItem) -> None:
        change = self._kept.add if item.checkState() == Qt.CheckState.Checked else self._kept.discard
        change(item.data(Qt.ItemDataRole.UserRole))
