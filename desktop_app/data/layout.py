"""How a sheet was understood, for the grid to show."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class SheetLayout:
    """Cells outside the header rows and `rows` × `titles` were skipped, and are dimmed."""

    header_rows: tuple[int, ...]
    rows: NDArray[np.intp]  # the rows that hold results, rising
    titles: Mapping[int, str]  # by column, for the columns of the table
    roles: Mapping[int, str]  # by column: "id", "group", "slice", "system", "answer key"…
