"""The numbers in a column, with the decimal mark and the per cent sign settled for all of it."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.kinds import Sense, has_unit, number_in, sense_of
from desktop_app.data.sheets import Cell, Column, cell_text, remembered
from desktop_app.numerals import Mark, is_per_cent

# A mark is the decimal one where it cannot be between thousands, or the other mark must be.
_EVIDENCE: dict[Mark, re.Pattern[str]] = {
    ".": re.compile(r"\.(?:\d\d?(?![\d.])|\d{4}|(?<=\D0\.)|(?<=\d{4}\.))|,\d{3}[,.]\d"),
    ",": re.compile(r",(?:\d\d?(?![\d,])|\d{4}|(?<=\D0,)|(?<=\d{4},))|\.\d{3}[,.]\d"),
}


@dataclass(frozen=True, eq=False)
class Parsed:
    numbers: NDArray[np.float64]  # for each distinct cell
    words: dict[int, Sense]  # the distinct cells that are no number
    per_cent: bool
    time_or_cost: bool


@remembered
def _text(column: Column) -> str:
    return "\n" + "\n".join([cell for cell in column.distinct.cells if isinstance(cell, str)])


@remembered
def decimal_mark(column: Column) -> Mark | None:
    text = _text(column)
    marks = [mark for mark, evidence in _EVIDENCE.items() if mark in text and evidence.search(text)]
    if not marks and re.search(r",\d{3},\d", text):
        return "."
    if not marks and re.search(r"\n[1-9]\d?\.\d{3}\b", text) and re.search(r"\n\d{3}(?![^\n])", text):
        return ","  # 987 beside 1.234
    return marks[0] if len(marks) == 1 else None


def has_commas(column: Column) -> bool:
    return "," in _text(column)


def _number(cell: Cell, mark: Mark | None) -> float:
    if not isinstance(cell, str):
        return cell
    try:
        number = float(cell.replace(".", "_x").replace(",", ".") if mark == "," else cell)
    except ValueError:
        found = number_in(cell, mark) if sense_of(cell) is Sense.NUMBER else None
        return math.nan if found is None else found
    return math.nan if "_" in cell else number


@remembered
def parsed_cells(column: Column, mark: Mark | None) -> Parsed:
    cells = column.distinct.cells
    numbers = np.array([_number(cell, mark) for cell in cells], np.float64)
    numbers[~(np.abs(numbers) < 1e100)] = math.nan  # past this, squares overflow
    senses = {code: sense_of(cells[code]) for code in np.flatnonzero(np.isnan(numbers)).tolist()}
    words: dict[int, Sense] = {
        code: Sense.OTHER if s in (Sense.NUMBER, Sense.DATE) else s for code, s in senses.items()
    }
    texts = [cell for code, cell in enumerate(cells[:50]) if isinstance(cell, str) and code not in words]
    if "%" in _text(column):  # 56.3 among per cents is 56.3%
        bare = np.array([not is_per_cent(cell_text(cell)) for cell in cells]) & ~np.isnan(numbers)
        if 1 < numbers[bare].max(initial=0) <= 100 and not np.isnan(numbers[~bare]).all():
            numbers[bare] /= 100
    return Parsed(numbers, words, any(map(is_per_cent, texts)), any(map(has_unit, texts)))
