"""Finding the row, or the two rows, that name a table's columns."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import vocabulary as vocab
from desktop_app.data.kinds import GRADES, Profile, Sense, filled, number_of, profile_of, sense_of, spread
from desktop_app.data.sheets import Cell, Sheet, cell_text, remembered
from desktop_app.data.words import only

SEARCHED_ROWS = 60


def text_at(sheet: Sheet, row: int, column: int) -> str:
    return cell_text(sheet.cell(row, column)).strip() if row >= 0 else ""


def names_cases(cell: Cell) -> bool:
    """Whether a cell reads like the title of a table's first column."""
    short = isinstance(cell, str) and len(cell) < 30 and not re.search(r"[\d?]", cell)
    return short and only(str(cell), vocab.ID, vocab.CASE, vocab.QUESTION, vocab.SYSTEM)


@dataclass(frozen=True)
class Header:
    rows: tuple[int, ...]  # none, one, or the upper and the lower; a pivot table names its ids on a third
    first: int  # the row under it
    body: tuple[int, ...]  # the columns that most rows fill


@dataclass(frozen=True)
class _Top:
    """The first rows of a sheet, from `start` on."""

    sheet: Sheet
    start: int

    @cached_property
    def used(self) -> NDArray[np.intp]:
        masks = [filled(column)[self.start :] for column in self.sheet.columns]
        return np.flatnonzero(np.logical_or.reduce(masks)) + self.start

    @cached_property
    def _counts(self) -> list[int]:
        """How many of the body's cells each of the first rows fills."""
        end = self.used[:SEARCHED_ROWS][-1] + 1
        return list(np.sum([filled(self.sheet.columns[index])[:end] for index in self.body], axis=0))

    @cached_property
    def body(self) -> tuple[int, ...]:
        counts = [np.count_nonzero(filled(column)[self.start :]) for column in self.sheet.columns]
        return tuple(index for index, count in enumerate(counts) if count >= max(counts) / 2)

    @remembered
    def _profile(self, column: int) -> Profile:
        cells = self.sheet.columns[column].cells
        rows = self.used[1:][list(spread(len(self.used) - 1, 30))].tolist()
        return profile_of([cells[row] for row in rows if cells[row] != ""])

    @cached_property
    def graded(self) -> list[int]:
        """Columns of numbers or grades. The first column may be of numbers and still only count the rows."""
        valued = [index for index in self.body[:40] if self._profile(index).has_values]
        return [index for index in valued if index != self.body[0]] or valued

    @remembered
    def texts(self, row: int) -> list[str]:
        return [text_at(self.sheet, row, index) for index in self.body[:40]]

    def width(self, row: int) -> int:
        return sum(map(bool, self.texts(row))) if row >= self.start else 0

    def covers(self, row: int) -> bool:
        return self.width(row) >= max(0.6 * min(len(self.body), 40), min(2, len(self.body)))

    def recurs(self, row: int, column: int) -> bool:
        """A grade is soon given again; a title is not, except at the top of the next block."""
        below = self.sheet.columns[column].cells[row + 1 : row + 30]
        text = text_at(self.sheet, row, column).casefold()
        again = [row + 1 + at for at, cell in enumerate(below) if cell_text(cell).strip().casefold() == text]
        titled = any(sense_of(text) is Sense.OTHER for text in self.texts(row))
        return any(not titled or self.texts(other) != self.texts(row) or other == row + 1 for other in again)

    def is_titles(self, row: int) -> bool:
        """Text stands where the other rows have numbers or grades."""
        cells = [(index, self.sheet.cell(row, index)) for index in self.graded]
        said = [(index, cell) for index, cell in cells if cell != ""]
        return len(said) >= max(0.6 * len(cells), 1) and all(self._is_title(row, *pair) for pair in said)

    def _is_title(self, row: int, column: int, cell: Cell) -> bool:
        sense = sense_of(cell)
        if sense in (Sense.OTHER, Sense.DATE):
            return not self.recurs(row, column)
        first = not self.texts(row)[0] or self.names_cases(row)
        named = first and isinstance(cell, str) and only(cell, vocab.VERDICT, vocab.FAULT)
        usual = self._profile(column).sample.count(cell) > 1 or self.is_data(row - 1)
        return named and not usual and not self.recurs(row, column)

    @remembered
    def names_cases(self, row: int) -> bool:
        first = self.body[:3]
        return any(names_cases(self.sheet.cell(row, at)) and not self.recurs(row, at) for at in first)

    def has_repeats(self, row: int) -> bool:
        texts = [text for text in self.texts(row) if text]
        return len(set(texts)) < len(texts)

    def may_be_header(self, row: int) -> bool:
        wider = self._counts[row] > (self._counts[row - 1] if row > self.start else 0)
        starts = wider and not self.is_data(row - 1)
        if self.is_titles(row):
            under_upper = self.is_titles(row - 1) and (self.has_repeats(row - 1) or self.has_repeats(row))
            return starts or self.names_cases(row) or (under_upper and not self.texts(row)[0])
        return starts and self.covers(row) and self.names_cases(row)

    def is_data(self, row: int) -> bool:
        """Whether a row looks like those under it, so that a table which starts with it has no header."""
        if row < self.start or not self.graded or not self.covers(row) or self.names_cases(row):
            return False
        return all(self._is_usual(row, index) for index in self.graded)

    def _is_usual(self, row: int, column: int) -> bool:
        cell, found = self.sheet.cell(row, column), self._profile(column)
        sense = sense_of(cell)
        if sense is Sense.NUMBER:
            return not found.graded and self.texts(row)[0] != "" and self._is_in_range(row, column)
        return sense in (Sense.MISSING, Sense.ERROR) or (sense is not Sense.DATE and self.recurs(row, column))

    def _is_in_range(self, row: int, column: int) -> bool:
        cells = self.sheet.columns[column].cells[row : row + 30]
        own, *rest = [number for cell in cells if (number := number_of(cell)) is not None]
        low, high = min(rest, default=own), max(rest, default=own)
        return own in rest if set(rest) <= {0, 1} else 4 * low - 3 * high <= own <= 4 * high - 3 * low

    def best_row(self) -> int | None:
        """Of the rows that may be headers, the one with the most rows under it."""
        top = self.used[:SEARCHED_ROWS].tolist()
        found = [(at, row) for at, row in enumerate(top) if self.may_be_header(row)]
        runs: dict[int, int] = {}
        for at, row in found:
            others = (later for later, other in found if later > at and self.texts(other) != self.texts(row))
            runs[row] = next(others, len(self.used)) - at - 1
        if not runs:
            return None
        best = max(runs, key=lambda row: runs[row])
        name = self.texts(best)[0]
        return next(
            row for row in runs if row == best or (runs[row] > 1 and name == self.texts(row)[0] != "")
        )

    def is_upper(self, row: int) -> bool:
        """Whether this row groups the titles under it, as `Model A` stands over `Answer` and `Correct`."""
        upper, lower = self.texts(row), self.texts(row + 1)
        if row < self.start or not any(upper[1:]):
            return False
        spans = [block for block in self.sheet.merged if block.top == row and block.left > self.body[0]]
        shared = any(block.right > block.left for block in spans) or self.has_repeats(row)
        split = self.has_repeats(row + 1) or any(a and not b for a, b in zip(upper, lower, strict=True))
        return shared or (split and sum(map(bool, upper)) > 1)

    def is_lower(self, row: int) -> bool:
        """Whether the row under a header with gaps or repeats goes on naming the columns."""
        upper, lower = self.texts(row - 1), self.texts(row)
        gaps = self.has_repeats(row - 1) or not all(text_at(self.sheet, row - 1, at) for at in self.graded)
        graded = any(
            sense_of(self.sheet.cell(row, at)) in GRADES and self.recurs(row, at) for at in self.graded
        )
        return (
            gaps and not graded and len(upper) > 2 and any(lower) and (not lower[0] or self.names_cases(row))
        )


def find_header(sheet: Sheet, start: int = 0, given: int | None = None) -> Header | None:
    """`given` is the user's header row, counted from 1, or 0 for none."""
    top = _Top(sheet, start)
    if not sheet.columns or not len(top.used):
        return None
    first = next((row for row in top.used[:SEARCHED_ROWS].tolist() if top.covers(row)), int(top.used[0]))
    row = top.best_row() if given is None else given - 1
    if row is None:
        row = -1 if top.is_data(first) and not top.is_lower(first + 1) else first
    if row < 0:
        return Header((), first, top.body)
    if top.is_lower(row + 1) and top.width(row + 1) == 1 and top.is_upper(row - 1):
        return Header((row - 1, row, row + 1), row + 2, top.body)
    if top.is_lower(row + 1):
        return Header((row, row + 1), row + 2, top.body)
    return Header((row - 1, row) if top.is_upper(row - 1) else (row,), row + 1, top.body)


def first_text(sheet: Sheet, row: int, columns: tuple[int, ...]) -> str:
    return next(filter(None, (text_at(sheet, row, at) for at in columns)), "")
