"""The rows of a column that hold cases, without a copy of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import overload

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.sheets import Cell, Column, remembered


@dataclass(frozen=True, eq=False)
class Stretch(Sequence[Cell]):
    """`whole[start:stop]`."""

    whole: Sequence[Cell]
    start: int
    stop: int

    def __len__(self) -> int:
        return self.stop - self.start

    def __iter__(self) -> Iterator[Cell]:
        return islice(self.whole, self.start, self.stop)

    @overload
    def __getitem__(self, at: int) -> Cell: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Cell]: ...
    def __getitem__(self, at: int | slice) -> Cell | Sequence[Cell]:
        rows = range(self.start, self.stop)[at]
        return self.whole[rows] if isinstance(rows, int) else self.whole[rows.start : rows.stop : rows.step]


@remembered
def rows_of(column: Column, runs: bytes, merges: tuple[tuple[int, int, Cell], ...]) -> Column:
    cells = column.cells
    if merges:
        cells = list(cells)
        for top, bottom, cell in merges:
            cells[top : bottom + 1] = [cell] * len(cells[top : bottom + 1])
    bounds = np.frombuffer(runs, np.intp).reshape(-1, 2).tolist()
    if len(bounds) == 1:
        return Column(Stretch(cells, *bounds[0]))
    return Column([cell for start, stop in bounds for cell in cells[start:stop]])


def runs_of(rows: NDArray[np.intp]) -> bytes:
    """Rising rows as the starts and stops of their unbroken runs: a short key to remember a column by."""
    if not len(rows):
        return b""
    breaks = np.flatnonzero(np.diff(rows) > 1)
    return np.column_stack([rows[np.r_[0, breaks + 1]], rows[np.r_[breaks, -1]] + 1]).tobytes()
