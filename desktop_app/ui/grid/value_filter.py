"""The list of a column's values, to tick those that stay in view."""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from desktop_app import numerals
from desktop_app.data.sheets import cell_text
from desktop_app.ui.grid.page import Page
from desktop_app.ui.grid.rows import holding
from desktop_app.ui.widgets.basic import button, label
from desktop_app.ui.widgets.layouts import row, stack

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
        self._cells = distinct.cells
        self._counts = np.bincount(distinct.codes[page.is_result_row], minlength=len(distinct.cells))
        self._matching = np.flatnonzero(self._counts)
        # There may be a million values, so only the exceptions to "all that match" or "none" are held.
        self._ticked_at_first = kept is None
        self._ticks = dict.fromkeys(kept or (), True)
        self.search = QLineEdit(placeholderText="Search the values…")
        self.search.setAccessibleName("Search the values")
        self.values = QListWidget()
        self.values.setAccessibleName("Values to show")
        self._more = label(role="caption")
        self.search.textChanged.connect(self._search)
        self.values.itemChanged.connect(self._tick)
        self.accepted.connect(lambda: chosen(self._kept()))
        show = button("Show these rows", self.accept, "primary")
        show.setDefault(True)
        everything = button("All", lambda: self._tick_all(True), "link")
        nothing = button("None", lambda: self._tick_all(False), "link")
        buttons = row(everything, nothing, None, button("Cancel", self.reject), show)
        self.setLayout(stack(self.search, self.values, self._more, buttons, margins=(14, 14, 14, 14)))
        self._fill()

    def _kept(self) -> frozenset[str] | None:
        """None for all of them."""
        values = self._texts(self._matching) if self._ticked_at_first else self._ticks
        kept = frozenset(filter(self._is_ticked, values))
        return None if all(map(kept.__contains__, self._texts(np.flatnonzero(self._counts)))) else kept

    def _texts(self, places: NDArray[np.intp]) -> Iterator[str]:
        return map(cell_text, map(self._cells.__getitem__, places.tolist()))

    def _is_ticked(self, value: str) -> bool:
        return self._ticks.get(value, self._ticked_at_first)

    def _search(self, needle: str) -> None:
        self._matching = np.flatnonzero(holding(self._cells, needle) & (self._counts > 0))
        self._tick_all(True)

    def _tick_all(self, ticked: bool) -> None:
        self._ticked_at_first, self._ticks = ticked, {}
        self._fill()

    def _fill(self) -> None:
        listed, counts = self._matching[:_MOST_LISTED], Counter[str]()
        for value, count in zip(self._texts(listed), self._counts[listed].tolist(), strict=True):
            counts[value] += count  # the number 1 and the text “1” are one value
        self.values.clear()
        for value in sorted(counts, key=str.casefold):
            shown = " ".join(value[:80].split()) or "(blank)"
            item = QListWidgetItem(f"{shown}  ({numerals.count(counts[value])})")
            item.setData(Qt.ItemDataRole.UserRole, value)
            item.setCheckState(Qt.CheckState.Checked if self._is_ticked(value) else Qt.CheckState.Unchecked)
            self.values.addItem(item)
        unlisted = len(self._matching) - len(listed)
        self._more.setText(f"{numerals.count(unlisted)} more. Search to find them.")
        self._more.setVisible(unlisted > 0)

    def _tick(self, item: QListWidgetItem) -> None:
        self._ticks[item.data(Qt.ItemDataRole.UserRole)] = item.checkState() == Qt.CheckState.Checked
