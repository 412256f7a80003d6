"""Finding a sheet's rows and columns again in a later version of its file."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from desktop_app.data.sheets import Cell, Sheet

_HEADER_SEARCH = 100  # rows past where it used to be


class SheetMatch:
    """Columns are known by their headers, and rows by the `identity` columns that name their case."""

    def __init__(self, old: Sheet, new: Sheet, header_rows: Sequence[int], identity: Collection[int]) -> None:
        self.old, self.new, self.identity = old, new, frozenset(identity)
        titles = _titles(old, header_rows)
        shifts = range(-min(header_rows), _HEADER_SEARCH) if header_rows else range(1)

        def found(shift: int) -> dict[int, int]:
            later = _titles(new, [row + shift for row in header_rows])
            return {column: later[title] for title, column in titles.items() if title in later}

        self.shift = max(sorted(shifts, key=abs), key=lambda shift: len(found(shift)))
        self.columns = found(self.shift)

    def rows(self, wanted: Iterable[int], witnesses: Collection[int]) -> dict[int, int]:
        """Where the wanted rows now stand, for those that are unchanged in the `witnesses` columns."""
        wanted, columns = set(wanted), sorted(self.identity.union(witnesses))
        if not (wanted and columns and self.columns.keys() >= set(columns)):
            return {}
        sought = {tuple(self.old.cell(row, column) for column in columns) for row in wanted}
        before = _rows_holding(self.old, columns, sought)
        after = _rows_holding(self.new, [self.columns[column] for column in columns], sought)
        moves: dict[int, int] = {}
        for cells, rows in before.items():
            if self.identity and len(rows) == len(after[cells]):
                moves.update(zip(rows, after[cells], strict=True))
            else:  # nothing but its place tells such a row from its look-alikes
                places = set(after[cells])
                moves.update((row, row + self.shift) for row in rows if row + self.shift in places)
        return {row: moves[row] for row in wanted if row in moves}


def _titles(sheet: Sheet, header_rows: Sequence[int]) -> dict[tuple[tuple[Cell, ...], int], int]:
    """Columns by their header cells and, among namesakes, their order. An upper header spans to the right."""
    titles, seen = {}, Counter[tuple[Cell, ...]]()
    upper: tuple[Cell, ...] = ()
    for column in range(len(sheet.columns)):
        cells = tuple(sheet.cell(row, column) for row in header_rows)
        upper = cells[:-1] if any(cell != "" for cell in cells[:-1]) else upper
        title = (*upper, *cells[-1:])
        titles[title, seen[title]] = column
        seen[title] += 1
    return titles


def _rows_holding(
    sheet: Sheet, columns: Sequence[int], sought: set[tuple[Cell, ...]]
) -> dict[tuple[Cell, ...], list[int]]:
    found: dict[tuple[Cell, ...], list[int]] = {cells: [] for cells in sought}
    for row, cells in enumerate(zip(*(sheet.columns[column].cells for column in columns), strict=True)):
        if cells in found:
            found[cells].append(row)
    return found
