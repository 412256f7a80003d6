"""Telling a table's cases from its totals, notes, headings and repeated headers."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import vocabulary as vocab
from desktop_app.data.finding.header import Header, names_cases, text_at
from desktop_app.data.kinds import GRADES, Sense, filled, is_blank, number_of, sense_of, spread
from desktop_app.data.naming import IN_SUMMARY_LABELS, is_summary_label
from desktop_app.data.sheets import Cell, Column, Sheet, cell_text, remembered
from desktop_app.data.words import has, only, shape, words

TAIL = 40  # rows at the end, among which the summary is looked for
_STATISTIC = re.compile(r"[nN]|\d\d? ?%|[pP]\d\d")


def _is_indented(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.startswith((" ", "\xa0", "- ", "– ", "• "))


def _value(cell: Cell) -> float | None:
    return GRADES.get(sense_of(cell), number_of(cell))


@remembered
def _values(column: Column) -> NDArray[np.float64]:
    return np.array([_value(cell) for cell in column.distinct.cells], np.float64)[column.distinct.codes]


@dataclass(frozen=True)
class Rows:
    sheet: Sheet
    header: Header
    columns: tuple[int, ...]

    @cached_property
    def counts(self) -> NDArray[np.int32]:
        counts = np.zeros(self.sheet.height, np.int32)
        for index in self.columns:
            counts += filled(self.sheet.columns[index])
        return counts

    @cached_property
    def used(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.counts[self.header.first :]) + self.header.first

    @cached_property
    def usual(self) -> dict[int, list[Cell]]:
        """Each column's cells in a sample of rows that leaves out the end, where the summary stands."""
        rows = self.used[: max(len(self.used) - TAIL, (2 * len(self.used) + 2) // 3)]
        sample = rows[list(spread(len(rows), 30))].tolist()
        cells = {index: [self.sheet.cell(row, index) for row in sample] for index in self.columns[:40]}
        return {index: [cell for cell in found if not is_blank(cell)] for index, found in cells.items()}

    @cached_property
    def name_column(self) -> int | None:
        """The column that names the cases."""
        first = self.columns[:3]
        if self.header.rows:
            titled = [at for at in first if names_cases(self.sheet.cell(self.header.rows[-1], at))]
            first = (*titled, *first)
        named = [at for at in first if self._share(at, Sense.OTHER) > 0.5 or self._counts_rows(at)]
        return next((at for at in named if len(set(self.usual[at])) > len(self.usual[at]) / 3), None)

    def _counts_rows(self, column: int) -> bool:
        titled = bool(self.header.rows) and names_cases(self.sheet.cell(self.header.rows[-1], column))
        numbers = [number for cell in self.usual[column] if (number := _value(cell)) is not None]
        return titled or (len(numbers) > 3 and numbers == sorted(set(numbers)) and numbers[0] in (0, 1))

    def _share(self, column: int, *senses: Sense) -> float:
        cells = self.usual[column]
        return sum(sense_of(cell) in senses for cell in cells) / max(len(cells), 1)

    @cached_property
    def graded(self) -> list[int]:
        return [
            at for at in self.usual if at != self.name_column and self._share(at, Sense.NUMBER, *GRADES) > 0.5
        ]

    @cached_property
    def binary(self) -> set[int]:
        """The columns of passes and fails."""
        values = {at: [_value(cell) for cell in self.usual[at]] for at in self.graded}
        return {at for at, found in values.items() if np.mean([v in (0, 1, None) for v in found]) >= 0.85}

    @cached_property
    def name_shape(self) -> str | None:
        """What numbered ids have in common."""
        names = [] if self.name_column is None else self.usual[self.name_column]
        shapes = Counter(shape(cell_text(cell)[:80]) for cell in names).most_common(1)
        return shapes[0][0] if shapes and shapes[0][1] >= 0.7 * len(names) and "0" in shapes[0][0] else None

    @remembered
    def label(self, row: int) -> str:
        for at in self._free_text:
            if len(text := text_at(self.sheet, row, at)) < 20 and is_summary_label(text):
                return text
        first = () if self.name_column is None else (self.name_column,)
        texts = (text_at(self.sheet, row, at) for at in (*first, *self.columns[:8]))
        return next(
            (t for n, t in enumerate(texts) if t and (n < len(first) or sense_of(t) is Sense.OTHER)), ""
        )

    @cached_property
    def _free_text(self) -> list[int]:
        return [at for at in self.columns[:3] if len(set(self.usual[at])) > 0.8 * len(self.usual[at])]

    def has_usual_numbers(self, row: int) -> bool:
        numbers = self.numbers(row)
        return len(numbers) == len(self.graded) and all(
            n in map(_value, self.usual[at]) for at, n in numbers.items()
        )

    def _lacks_name(self, row: int) -> bool:
        return self.name_column is not None and not text_at(self.sheet, row, self.name_column)

    def named_as_usual(self, row: int) -> bool:
        return shape(self.label(row)[:80]) == self.name_shape

    def senses(self, row: int) -> list[Sense]:
        return [sense_of(self.sheet.cell(row, index)) for index in self.graded]

    def numbers(self, row: int) -> dict[int, float]:
        cells = {at: self.sheet.cell(row, at) for at in self.graded}
        return {at: _value(cell) or 0 for at, cell in cells.items() if sense_of(cell) is Sense.NUMBER}

    def has_foreign_number(self, row: int) -> bool:
        return any(at in self.binary and number not in (0, 1) for at, number in self.numbers(row).items())

    def adds_up(self, row: int, cases: NDArray[np.intp]) -> bool:
        """Whether the row's numbers are the sums or means of these cases, and not just more of the same."""
        numbers, novel = list(self.numbers(row).items())[-2:], False
        for column, number in numbers:
            values = _values(self.sheet.columns[column])[cases]
            values = values[~np.isnan(values)]
            if len(values) < 2 or np.abs(values).max() > 1e100:
                return False
            decimals = len(f"{number:.6f}".rstrip("0").partition(".")[2])
            rounded = len(numbers) > 1 or not self.label(row) or has(self.label(row), vocab.SUMMARY)
            slack = 0.51 * 10.0**-decimals if rounded or np.all(values % 1 == 0) else 1e-6
            figures = (values.sum(), values.mean(), *[100 * values.mean()] * (column in self.binary))
            if min(abs(number - figure) for figure in figures) > slack:
                return False
            novel |= number not in values
        return novel

    def is_summary(self, row: int, at_edge: bool, covered: list[NDArray[np.intp]]) -> bool:
        label, worded = self.label(row), any(sense in GRADES for sense in self.senses(row))
        if self.named_as_usual(row):
            return False
        if at_edge and not worded and _STATISTIC.fullmatch(label) and (self.name_shape or label in "nN"):
            return not self.has_usual_numbers(row)
        if (
            row in self.set_apart
            and not worded
            and any(self.adds_up(row, b) for b in self._blocks_around(row))
        ):
            return True
        if is_summary_label(label) and not self._is_category(label):
            if worded:
                return at_edge and only(label, vocab.TOTAL, vocab.SUMMARY_FILLER)
            unusual = self.name_shape and (at_edge or not self.has_usual_numbers(row))
            if unusual or self.has_foreign_number(row) or (at_edge and has(label, vocab.TOTAL)):
                return True
            if at_edge and not set(self.numbers(row)) <= self.binary:
                return True
        names_summary = has(label, vocab.SUMMARY) and not self._is_category(label)
        if worded or not (names_summary or (at_edge and len(words(label)) < 4 and "0" not in shape(label))):
            return False
        counted = names_summary and self.has_foreign_number(row) and len(words(label)) < 5
        return (counted and self._never_foreign) or any(self.adds_up(row, cases) for cases in covered)

    @cached_property
    def set_apart(self) -> list[int]:
        """The few rows with no name, or not indented like the rest. Each may sum up the rows beside it."""
        if self.name_column is None:
            return []
        names, usual = self.sheet.columns[self.name_column], self.usual[self.name_column]
        ordinary = filled(names)
        if sum(map(_is_indented, usual)) > len(usual) / 2:
            ordinary = np.fromiter(map(_is_indented, names.cells), bool)
        rows = self.used[~ordinary[self.used]]
        return rows.tolist() if len(rows) < min(200, len(self.used) / 3) else []

    def _blocks_around(self, row: int) -> list[NDArray[np.intp]]:
        at = self.set_apart.index(row)
        above, _, below = [-1, *self.set_apart, self.sheet.height][at : at + 3]
        return [self.used[(top < self.used) & (self.used < end)] for top, end in ((above, row), (row, below))]

    @cached_property
    def _never_foreign(self) -> bool:
        return all(self._share(at, *GRADES) > 0.5 for at in self.binary)

    def _is_category(self, label: str) -> bool:
        return any(cells.count(label) > max(3, len(cells) / 6) for cells in self.usual.values())

    def is_note(self, row: int) -> bool:
        """Whether a row that stands after a gap or a total, near the end, is unlike the cases."""
        senses, label = self.senses(row), self.label(row)
        if self.named_as_usual(row) or not self.graded or any(sense in GRADES for sense in senses):
            return not self.graded and self.counts[row] == 1 < len(self.columns)
        if Sense.NUMBER not in senses:
            worded = len(senses) > 1 and all(sense is Sense.OTHER for sense in senses)
            return Sense.ERROR not in senses and not worded
        if self.has_foreign_number(row) and (self._never_foreign or "0" not in shape(label)):
            return True
        short = len(words(label)) < 4 and "0" not in shape(label)
        summing = has(label, vocab.DERIVED, *IN_SUMMARY_LABELS)
        if self.has_usual_numbers(row) and not is_summary_label(label):
            return False
        return self._lacks_name(row) or (short and (summing or self.name_shape is not None))

    def is_unnumbered(self, row: int) -> bool:
        """Whether a row of numbers lacks the kind of id that the cases have."""
        worded = any(sense in GRADES for sense in self.senses(row))
        return self.name_shape is not None and not self.named_as_usual(row) and not worded

    def padding(self) -> list[int]:
        """Rows at the end that name no case and are all alike, as where formulas were filled down."""
        if self.name_column is None:
            return []
        named = filled(self.sheet.columns[self.name_column])[self.used]
        rest = self.used[np.count_nonzero(named) :]
        alike = len(rest) > 2 and named.any() and not named[-len(rest) :].any()
        return (
            rest.tolist()
            if alike and len({tuple(self.texts(row)) for row in rest[:50].tolist()}) == 1
            else []
        )

    def continuations(self) -> set[int]:
        """Where many rows share every result with the row above through merged cells, they are its steps."""
        tall = [block for block in self.sheet.merged if block.bottom > block.top >= self.header.first]
        if not tall or not (len(self.graded) > 1 or any(self._share(at, Sense.PASS) for at in self.graded)):
            return set()
        each = (
            {row for b in tall if b.left <= at <= b.right for row in range(b.top + 1, b.bottom + 1)}
            for at in self.graded
        )
        rows = set(self.used.tolist()).intersection(*each)
        return rows if len(rows) >= len(self.used) / 3 else set()

    def are_copies(self, block: NDArray[np.intp], earlier: NDArray[np.intp]) -> bool:
        """Whether a short block lists some of the earlier cases again, as under “Cases that changed”."""
        if self.name_column is None or len(self.graded) < 2 or not 0 < 2 * len(block) <= len(earlier):
            return False
        columns = [self.sheet.columns[index].cells for index in self.columns]
        copies = {tuple(cells[row] for cells in columns) for row in block.tolist()}
        return not copies.difference(tuple(cells[row] for cells in columns) for row in earlier.tolist())

    def describes_columns(self, row: int) -> bool:
        hints = all(text_at(self.sheet, row, at).startswith("(") for at in self.graded)
        numbers = [str(number + 1) for number in range(len(self.texts(row)))]
        if len(numbers) > 2 and self.texts(row) == numbers:  # as printed forms number their columns
            return (
                self.name_column == self.columns[0]
                and number_of(self.texts(row + 1)[0] or "2") in (None, 1)
                and self.texts(row + 2)[0] != "1"
            )
        return (self._lacks_name(row) or hints) and set(self.senses(row)) == {Sense.OTHER}

    def is_heading(self, row: int) -> bool:
        """Whether a row is one text with no results, and stands apart from the cases."""
        cells = [self.sheet.cell(row, at) for at in self.columns[:3]]
        lone = self.counts[row] == 1 < len(self.columns) and any(sense_of(c) is Sense.OTHER for c in cells)
        if not lone or self.named_as_usual(row) or Sense.OTHER in self.senses(row):
            return False
        merged = row in self._merged_across
        apart = not self.counts[row - 1] or self.repeats_header(row + 1) or self.repeats_header(row - 1)
        return merged or apart or (self.name_shape is not None and "0" not in shape(self.label(row)[:2]))

    @cached_property
    def _merged_across(self) -> set[int]:
        return {block.top for block in self.sheet.merged if block.right > block.left}

    @remembered
    def texts(self, row: int) -> list[str]:
        return [text_at(self.sheet, row, index).casefold() for index in self.columns[:40]]

    def repeats_header(self, row: int) -> bool:
        same = any(self.texts(row) == self.texts(other) for other in self.header.rows)
        return same and any(sense_of(text) is Sense.OTHER for text in self.texts(row))

    def starts_table(self, row: int) -> bool:
        """Whether a row after a gap holds other titles for the same columns."""
        titles = bool(self.graded) and all(sense is Sense.OTHER for sense in self.senses(row))
        apart = self.counts[row - 1] <= 1 and row > self.used[0] and not self.named_as_usual(row)
        first = self.sheet.cell(row, self.columns[0])
        named = (
            is_blank(first) or names_cases(first) or only(str(first), vocab.SLICE, vocab.METRIC, vocab.TOTAL)
        )
        return titles and apart and named and self.counts[row] > 1
