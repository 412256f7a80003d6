"""A table as it was found in a sheet: titled columns of the rows that hold cases."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.arrays import at_rows
from desktop_app.data.kinds import Kind, Profile, profile
from desktop_app.data.sheets import Column
from desktop_app.fields import find_name
from desktop_app.places import Place
from desktop_app.problems import Choice, Problem

Positions = NDArray[np.intp]  # of rows within a table, rising


@dataclass(frozen=True, eq=False)
class Series:
    title: str  # unique in its table
    index: int  # the sheet's column, or its row in a turned table
    column: Column  # a cell for each of the table's rows
    header: str = ""  # the lower or only header cell; blank if the column has no name
    above: str = ""  # the upper one of two header cells

    @property
    def profile(self) -> Profile:
        return profile(self.column)

    @property
    def kind(self) -> Kind:
        return self.profile.kind


@dataclass(frozen=True, eq=False)
class Table:
    sheet: int
    name: str  # the sheet's
    header_rows: tuple[int, ...]
    rows: NDArray[np.intp]
    series: tuple[Series, ...]
    caption: str = ""  # the text just above the header
    sections: Series | None = None  # the heading that each row stands under
    turned: bool = False  # systems are in rows, so `rows` are the sheet's columns
    skipped: tuple[Choice, ...] = ()  # lines of the reading
    status: tuple[str, ...] = ()  # the same in a few words
    shared_key: Series | None = None  # the right answers, looked up in another table

    @property
    def height(self) -> int:
        return len(self.rows)

    def place(self, position: int, series: Series) -> Place:
        row = int(self.rows[position])
        return Place(self.sheet, series.index, row) if self.turned else Place(self.sheet, row, series.index)

    def cells(self, positions: Positions, series: Series) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The sheet's rows and columns."""
        along = at_rows(self.rows, positions)
        across = np.broadcast_to(np.intp(series.index), len(positions))
        return (across, along) if self.turned else (along, across)

    def named(self, typed: str) -> Series | None:
        """The column with this title, or with a part of it that fits only one."""
        every = {series.title: series for series in (*self.series, self.sections, self.shared_key) if series}
        try:
            return every[find_name(typed, list(every), "column", "")]
        except Problem:
            return None
