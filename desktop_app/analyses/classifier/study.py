"""Labels and scores, case by case."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from desktop_app.analyses.classifier.columns import Column, titles_with_role
from desktop_app.analyses.classifier.fields import SCORE
from desktop_app.analyses.classifier.labels import Truth, truth_of
from desktop_app.analyses.classifier.scored import Scored
from desktop_app.data import sheets
from desktop_app.data.choices import BLANK, LEAVE_OUT
from desktop_app.data.kinds import Kind
from desktop_app.data.roles import Role
from desktop_app.data.sheets import cell_text, remembered
from desktop_app.data.tables import FoundTable
from desktop_app.data.words import quoted
from desktop_app.places import Placement
from desktop_app.problems import Problem
from desktop_app.stats.difference import Floats

Indices = NDArray[np.intp]


@remembered
def _ids(table: FoundTable) -> Sequence[str]:
    """Each row's id; empty if the table has none."""
    columns = [table.labels(title) for title in titles_with_role(table, Role.ID)]
    parts = [np.array(labels.names, object)[labels.codes].tolist() for labels in columns]
    ids = (" · ".join(row).casefold() for row in zip(*parts, strict=True))
    # Rows without an id are cases of their own, and match no other table's.
    return [f"{table.sheet} {row}" if name == BLANK else name for row, name in enumerate(ids)]


@dataclass(frozen=True, eq=False)
class Study:
    label: Column
    truth: Truth

    @property
    def table(self) -> FoundTable:
        return self.label.table

    @cached_property
    def _case_by_id(self) -> dict[str, int]:
        return {name: case for case, name in enumerate(dict.fromkeys(_ids(self.table)))}

    @cached_property
    def _id_columns(self) -> list[sheets.Column]:
        return [series.column for series in self.table.roles.having(Role.ID)]

    @cached_property
    def _ids_repeat(self) -> bool:
        if not self._id_columns or any(len(c.distinct.cells) == len(c.cells) for c in self._id_columns):
            return False  # without naming every row
        return len(self._case_by_id) < len(self.truth.values)

    @cached_property
    def _case_of_row(self) -> Indices | None:
        """Rows with one id are one case, unless that would give a case two labels: then it is no real id."""
        if not self._ids_repeat:
            return None
        cases = self._matched(self.table)
        means = _means(cases, self.truth.values, len(self._case_by_id))
        return None if ((means > 0) & (means < 1)).any() else cases

    def _matched(self, table: FoundTable) -> Indices:
        return np.array([self._case_by_id.get(name, -1) for name in _ids(table)], np.intp)

    @property
    def count(self) -> int:
        return len(self.truth.values if self._case_of_row is None else self._case_by_id)

    @property
    def has_doubtful_ids(self) -> bool:
        return self._ids_repeat and self._case_of_row is None

    @property
    def group_title(self) -> str | None:
        """The column that ties related cases together."""
        return next(iter(titles_with_role(self.table, "id" if self.has_doubtful_ids else "group")), None)

    def name(self, case: int) -> str:
        row = case if self._case_of_row is None else int(self._first_rows[case])
        parts = [cell_text(column.cells[self.table.kept[row]]).strip() for column in self._id_columns]
        if any(parts) and not self.has_doubtful_ids:
            return " · ".join(parts)
        return f"Row {self.table.place(row, self.label.title).row + 1}"

    @cached_property
    def _first_rows(self) -> Indices:
        cases: Indices = self._rows_and_cases(self.label)[1]
        return np.unique(cases, return_index=True)[1]

    @remembered
    def _rows_and_cases(self, column: Column) -> tuple[Indices, Indices]:
        if column.table is self.table:
            cases = np.arange(self.count) if self._case_of_row is None else self._case_of_row
        elif len(self._case_by_id) != self.count:
            raise Problem(
                f"The ids in {quoted(self.table.name)} repeat with different labels, so the scores in "
                f"{quoted(column.table.name)} cannot be matched to them. Give each case its own id."
            )
        else:
            cases = self._matched(column.table)
        rows = np.arange(len(cases)) if column.entries is None else column.entries
        rows = rows[cases[rows] >= 0]
        return rows, cases[rows]

    def has_repeats(self, column: Column) -> bool:
        return self._most_rows(column) > 1

    @remembered
    def _most_rows(self, column: Column) -> int:
        return int(np.bincount(self._rows_and_cases(column)[1]).max(initial=0))

    @cached_property
    def labels(self) -> Floats:
        """For each case: 1, 0, or NaN with no label or when it is set aside."""
        labels = _means(self._rows_and_cases(self.label)[1], self.truth.values, self.count)
        labels[list(self.set_aside)] = np.nan
        return labels

    @cached_property
    def set_aside(self) -> dict[int, str]:
        """The cases that the user left out, with the reason."""
        reasons = LEAVE_OUT.get(self.table.choices)
        names = map(self.name, range(self.count if reasons else 0))
        return {case: reasons[name] for case, name in enumerate(names) if name in reasons}

    @remembered
    def _scores(self, column: Column) -> Floats:
        if column.table.kind(column.title) in (Kind.TEXT, Kind.DATE):
            raise Problem(
                f"{quoted(column.name)} does not hold numbers, so it cannot rank the cases. "
                "Choose a column of scores.",
                field=SCORE.name,
                place=column.table.place(0, column.title),
            )
        rows, cases = self._rows_and_cases(column)
        values = column.table.values(column.title)
        if column.predicted:
            said = truth_of(column.table, column.predicted, self.truth.positive).values
            values = (said * values + (1 - said) * (1 - values)).round(15)
        return _means(cases, values[rows], self.count)

    @remembered
    def used(self, column: Column, partner: Column | None) -> NDArray[np.bool_]:
        needed = [self.labels, *(self._scores(side) for side in (column, partner) if side)]
        return np.asarray(~np.isnan(needed).any(axis=0))

    @remembered
    def scored(self, column: Column, partner: Column | None, sign: int) -> Scored:
        """On the cases that have a label and a score, and one in the `partner` column too."""
        used = self.used(column, partner)
        is_positive = self.labels[used] == 1
        if is_positive.all() or not is_positive.any():
            kind = "negative " if is_positive.any() else "positive " if len(is_positive) else ""
            columns = " and ".join(quoted(side.name) for side in (column, partner) if side)
            raise Problem(
                f"No {kind}case has a score in {columns}. A classifier can only be judged on both positive "
                "and negative cases.",
                field=SCORE.name,
            )
        title = self.group_title
        groups = self.table.labels(title).codes[self._first_rows][used] if title else None
        return Scored(column.name, self._scores(column)[used], is_positive, sign, groups)

    @remembered
    def placement(self, column: Column) -> Placement:
        whole = column.table.placement(column.title)
        rows, cases = self._rows_and_cases(column)
        return replace(
            whole, side=column.name, rows=whole.rows[rows], columns=whole.columns[rows], cases=cases
        )


@remembered
def study_of(label: Column, positive: str | None) -> Study:
    return Study(label, truth_of(label.table, label.title, positive))


def _means(cases: Indices, values: Floats, count: int) -> Floats:
    known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.bincount(cases[known], values[known], count) / np.bincount(cases[known], minlength=count)
