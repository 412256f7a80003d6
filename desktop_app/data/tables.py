"""Plain access to a table's columns, for the panes that work on columns and not on systems."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Kind
from desktop_app.data.labels import labels_of
from desktop_app.data.results import Labels
from desktop_app.data.roles import Roles
from desktop_app.data.values.cells import Span, Values, read_values
from desktop_app.places import Place, Placement
from desktop_app.problems import Choice, Settings


@dataclass(frozen=True, eq=False)
class FoundTable:
    """Columns are named by their titles, which are unique. Every array has an entry for each of `rows`."""

    roles: Roles
    kept: NDArray[np.intp]  # positions in the table of the rows that are judged
    choices: Settings
    reading: tuple[Choice, ...]
    scope: str  # "Topic is Billing" when only some rows are judged, else blank

    @property
    def sheet(self) -> int:
        return self.roles.table.sheet

    @property
    def name(self) -> str:
        return self.roles.table.name

    @property
    def rows(self) -> NDArray[np.intp]:
        """The sheet's rows, without titles, totals and notes."""
        return self.roles.table.rows[self.kept]

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(series.title for series in self.roles.table.series)

    def column(self, title: str) -> int:
        return self._series(title).index

    def kind(self, title: str) -> Kind:
        return self._series(title).kind

    def role(self, title: str) -> str:
        """ "id", "question", "group", "system", "repeat", "date", "answer key", "result", "slice" or ""."""
        return self.roles.of[self._series(title)].value

    def values(self, title: str) -> NDArray[np.float64]:
        """Numbers as they stand; 1 for Pass or Yes, 0 for Fail or No; NaN if missing or an error.

        Raises a question about words that it does not know.
        """
        return self._read(title).numbers

    def labels(self, title: str) -> Labels:
        """Cells that differ only in letter case or surrounding space share a name. A blank is "(blank)"."""
        labels = labels_of(self._series(title))
        used, codes = np.unique(labels.codes[self.kept], return_inverse=True)
        return Labels(title, [labels.names[code] for code in used], codes)

    def place(self, entry: int, title: str) -> Place:
        return self.roles.table.place(int(self.kept[entry]), self._series(title))

    def placement(self, title: str) -> Placement:
        """The column's cells, as cases 0, 1, 2…"""
        rows, columns = self.roles.table.cells(self.kept, self._series(title))
        question = self.roles.questions[0].index if self.roles.questions else None
        return Placement(title, self.sheet, rows, columns, np.arange(len(rows)), question_column=question)

    def _series(self, title: str) -> Series:
        return self.roles.table.series[self.titles.index(title)]

    def _read(self, title: str) -> Values:
        span = Span(self.roles.table, self._series(title), self.kept)
        return read_values([span], self.roles.settings)[0]
