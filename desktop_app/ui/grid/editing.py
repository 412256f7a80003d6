"""What the keys and menus do to the selected cells."""

from collections.abc import Mapping

from desktop_app.data.sheets import cell_text
from desktop_app.document import edits
from desktop_app.ui.clipboard import copy_cells, pasted_cells
from desktop_app.ui.grid.table import Table
from desktop_app.ui.session import Session


class Editing:
    def __init__(self, session: Session, table: Table) -> None:
        self._session, self._table, self._grid = session, table, table.grid
        self._grid.typed.connect(lambda row, column, text: self._write({(row, column): text}, "typing"))
        table.clear_wanted.connect(self.clear)
        table.fill_down_wanted.connect(self.fill_down)

    def _write(self, typed: Mapping[tuple[int, int], str], label: str) -> None:
        page = self._grid.page
        if any(map(page.hides, page.grade_columns)):
            typed = {cell: text for cell, text in typed.items() if not page.hides(cell[1])}
        self._session.apply(edits.with_cells(self._session.document, page.index, typed), label)

    def copy(self) -> None:
        copy_cells(self._table.selection().texts())

    def cut(self) -> None:
        self.copy()
        self.clear()

    def clear(self) -> None:
        self._write(dict.fromkeys(self._table.selection().cells(), ""), "clearing")

    def paste(self) -> None:
        """One cell fills the selection. A block starts at its top left, and passes over filtered rows."""
        block, selected = pasted_cells(), self._table.blocks()
        if not (block and selected):
            return
        if len(block) == 1 and len(block[0]) == 1:
            typed = {
                (self._grid.row(line), column): block[0][0]
                for area in selected
                for line in range(area.top, max(min(area.bottom, len(self._grid.rows) - 1), area.top) + 1)
                for column in range(area.left, area.right + 1)
            }
        else:
            top, left = selected[0].top, selected[0].left
            typed = {
                (self._grid.row(top + down), left + across): text
                for down, texts in enumerate(block)
                for across, text in enumerate(texts)
            }
        self._write(typed, "paste")

    def fill_down(self) -> None:
        """From the top row of the selection, or for a single row from the one above it."""
        sheet, row = self._grid.page.sheet, self._grid.row
        typed = {}
        for area in self._table.blocks():
            source = area.top if area.bottom > area.top else max(area.top - 1, 0)
            whole_column = area.bottom == self._grid.lines - 1
            for column in range(area.left, area.right + 1):
                text = cell_text(sheet.cell(row(source), column))
                for line in range(area.top, len(self._grid.rows) if whole_column else area.bottom + 1):
                    typed[row(line), column] = text
        self._write(typed, "fill down")

    def insert_rows(self) -> None:
        rows = self._table.selection().rows()
        if len(rows):
            document = self._session.document
            grown = edits.with_rows_inserted(document, self._grid.page.index, int(rows[0]), len(rows))
            self._session.apply(grown, "inserting rows")

    def delete_rows(self) -> None:
        rows = self._table.selection().rows().tolist()
        self._session.apply(
            edits.without_rows(self._session.document, self._grid.page.index, rows), "deleting rows"
        )

    def insert_column(self, before: int) -> None:
        grown = edits.with_columns_inserted(self._session.document, self._grid.page.index, before, 1)
        self._session.apply(grown, "inserting a column")

    def delete_columns(self) -> None:
        columns = self._table.selection().columns()
        shrunk = edits.without_columns(self._session.document, self._grid.page.index, columns)
        self._session.apply(shrunk, "deleting columns")

    def header_row(self, column: int) -> int:
        """Of two header rows, the lower one, unless this column's title is only in the upper."""
        page = self._grid.page
        rows = page.header_rows or (0,)
        return next((row for row in reversed(rows) if page.sheet.cell(row, column) != ""), rows[-1])

    def rename(self, column: int, title: str) -> None:
        sheet, row = self._grid.page.index, self.header_row(column)
        self._session.apply(
            edits.with_header_renamed(self._session.document, sheet, row, column, title), "renaming"
        )
