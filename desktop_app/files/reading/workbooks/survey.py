"""What is learnt about a sheet before calamine reads it.

Calamine sets aside memory for a sheet's whole extent and ends the process if it cannot, so the extent is
checked first. The same pass finds what calamine does not report.
"""

from dataclasses import dataclass, field

from desktop_app.data.sheets import Block
from desktop_app.files.reading.refusals import check_extent, damaged, too_far

# No spreadsheet program goes further.
_LAST_ROW, _LAST_COLUMN = 2**24, 2**14
_MOST_IF_NEARLY_EMPTY = 20_000_000  # calamine takes 32 bytes for each, blank or not


@dataclass
class Survey:
    name: str
    rows: int = 0
    columns: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    merged: list[Block] = field(default_factory=list)
    ask_for_merged: bool = False  # calamine lists them, at the cost of a second pass

    def reach(self, rows: int, columns: int) -> None:
        if rows > self.rows or columns > self.columns:
            self.rows, self.columns = max(self.rows, rows), max(self.columns, columns)
            check_extent(self.rows, self.columns, self.name)
            if self.rows > _LAST_ROW or self.columns > _LAST_COLUMN:
                raise damaged()

    def check_filled(self, most_filled: int) -> None:
        if self.rows * self.columns > max(_MOST_IF_NEARLY_EMPTY, 100 * most_filled):
            raise too_far(self.rows, self.columns, self.name, "and nearly all of it is empty")
