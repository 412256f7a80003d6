"""How a sheet was understood, for the grid to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.kinds import Kind
from desktop_app.data.roles import Role, Roles


@dataclass(frozen=True, eq=False)
class SheetLayout:
    """Cells outside the header rows and `rows` × `titles` were skipped, and are dimmed."""

    header_rows: tuple[int, ...]
    rows: NDArray[np.intp]  # the rows that hold results, rising
    titles: Mapping[int, str]  # by column, for the columns of the table
    roles: Mapping[int, str]  # by column: "id", "group", "slice", "system", "answer key"…


def sheet_layout(tables: Sequence[Roles]) -> SheetLayout:
    first = tables[0].table
    if first.turned:
        titles = dict(zip(first.rows.tolist(), map(str, first.series[0].column.cells), strict=True))
        rows = np.array([series.index for series in first.series[1:]], np.intp)
        return SheetLayout(first.header_rows, rows, {0: "System"} | titles, {0: Role.SYSTEM.value})
    every = [(series, roles.of[series]) for roles in tables for series in roles.table.series]
    shown = [(s, role) for s, role in every if role is not Role.IGNORED or s.kind is not Kind.BLANK]
    return SheetLayout(
        first.header_rows,
        first.rows if len(tables) == 1 else np.unique(np.concatenate([roles.table.rows for roles in tables])),
        {series.index: series.title for series, _ in shown},
        {series.index: role.value for series, role in shown if role is not Role.OTHER},
    )
