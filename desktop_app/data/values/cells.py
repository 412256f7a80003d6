"""Turning columns of cells into numbers, and asking about what cannot be read."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import vocabulary as vocab
from desktop_app.data.arrays import at_rows, joined, kept_of
from desktop_app.data.choices import BLANK, DECIMAL_MARK, VALUE
from desktop_app.data.finding.table import Positions, Series, Table
from desktop_app.data.kinds import GRADES, Sense, is_blank, sense_of
from desktop_app.data.naming import is_gain, is_time_or_cost, names_a_fault
from desktop_app.data.sheets import Cell, cell_text
from desktop_app.data.values.numbers import Parsed, decimal_mark, parsed_cells
from desktop_app.data.words import quoted, words
from desktop_app.numerals import counted, listed, read_number
from desktop_app.places import Place, address
from desktop_app.problems import Choice, Option, Problem, Settings

MOST_QUESTIONS = 20
_ANSWERS = {"pass": Sense.PASS, "fail": Sense.FAIL, "skip": Sense.MISSING, "error": Sense.ERROR}
_LABELS = {Sense.PASS: "Pass", Sense.FAIL: "Fail", Sense.MISSING: "Leave out", Sense.ERROR: "No answer"}


@dataclass(frozen=True, eq=False)
class Span:
    """Some rows of one column."""

    table: Table
    series: Series
    positions: Positions

    @cached_property
    def codes(self) -> NDArray[np.intp]:
        return at_rows(self.series.column.distinct.codes, self.positions)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """How often each of the column's distinct cells occurs in these rows."""
        return np.bincount(self.codes, minlength=len(self.series.column.distinct.cells))

    def place(self, code: int) -> Place:
        return self.table.place(int(self.positions[np.argmax(self.codes == code)]), self.series)


@dataclass(frozen=True)
class Said:
    """A word among the results."""

    text: str
    sense: Sense
    count: int
    place: Place
    worth: float = math.nan
    chosen: bool = False  # the user gave its meaning


@dataclass(frozen=True, eq=False)
class Values:
    numbers: NDArray[np.float64]  # NaN where missing, and for an error
    errors: NDArray[np.bool_]
    judged: NDArray[np.bool_]  # said as Pass or Fail, which no header turns round
    words: tuple[Said, ...]
    per_cent: bool = False
    time_or_cost: bool = False  # the cells have a unit of time, or a currency


def word_key(cell: Cell) -> str:
    return BLANK if is_blank(cell) else normalize("NFC", cell_text(cell).strip().casefold())


def read_values(spans: Sequence[Span], settings: Settings) -> list[Values]:
    """Read columns that hold the same measure, so that one's marks and words shed light on the others."""
    chosen = {word_key(word): _meaning(word, meaning) for word, meaning in VALUE.get(settings).items()}
    marks = [decimal_mark(span.series.column) for span in spans]
    shared = next(filter(None, marks), "," if DECIMAL_MARK.get(settings) == "," else None)
    parsed = [
        parsed_cells(span.series.column, mark or shared) for span, mark in zip(spans, marks, strict=True)
    ]
    overruled = _in_context(spans, parsed) | chosen
    read = [_values(span, cells, overruled, chosen) for span, cells in zip(spans, parsed, strict=True)]
    unknown = [word for word in merged_words(read) if word.sense is Sense.OTHER]
    if unknown:
        raise _unknown_words(unknown, spans)
    return read


Meanings = dict[str, tuple[Sense, float]]


def _meaning(word: str, meaning: str) -> tuple[Sense, float]:
    if sense := _ANSWERS.get(meaning.casefold()):
        return sense, GRADES.get(sense, math.nan)
    number = read_number(meaning)
    if number is None or abs(number) >= 1e100:
        raise VALUE.refusal(
            f"{quoted(word)} can mean pass, fail, skip or a number, but not {quoted(meaning)}."
        )
    return Sense.NUMBER, number


def _in_context(spans: Sequence[Span], parsed: Sequence[Parsed]) -> Meanings:
    """Cells whose usual meaning is changed, or put in doubt, by the others in their columns."""
    senses: dict[str, Sense] = {}
    counts: Counter[str] = Counter()
    for span, cells in zip(spans, parsed, strict=True):
        for code, sense in cells.words.items():
            if span.counts[code]:
                word = word_key(span.series.column.distinct.cells[code])
                senses[word] = sense
                counts[word] += int(span.counts[code])
    grades = [word for word, sense in senses.items() if sense in GRADES]
    graded = sum(counts[word] for word in grades)
    numbers = joined([cells.numbers[span.codes] for span, cells in zip(spans, parsed, strict=True)])
    numbers = kept_of(numbers, ~np.isnan(numbers))
    wide = numbers[(numbers < 0) | (numbers > 1)]
    doubted = []
    if graded and len(wide):  # Pass among ratings, or a 7 among passes
        doubted += grades if len(wide) > graded else [cell_text(n) for n in np.unique(wide)[:1000].tolist()]
    elif len(wide) == 1 and len(numbers) >= 40 and wide[0] >= 10 and np.isin(numbers, (0, 1, wide[0])).all():
        doubted.append(cell_text(float(wide[0])))
    else:
        doubted += _codes_for_missing(numbers) or _hollow_zeros(spans[0].series.title, numbers)
    if sum(counts[word] for word, sense in senses.items() if sense is Sense.OTHER) > 0.4 * graded:
        doubted += [word for word in grades if word in vocab.MIDDLING]
    ticks = [word for word in senses if vocab.fold(word) in vocab.TICKS]
    if len(ticks) == 1 and set(grades) <= set(ticks) and not len(numbers):
        doubted.append(BLANK)  # where only passes are marked, a blank may be a failure
    one_kind = names_a_fault(spans[0].series.title) or (
        not graded and len(numbers) > 5 and np.all(numbers == 1)
    )
    if one_kind and not np.any(numbers == 0) and Sense.NO not in senses.values():
        absent = [word for word in (BLANK, "none", "-") if counts[word] > (graded + len(numbers)) / 5]
        doubted += absent  # where only faults, or only ones, are marked, nothing may mean the opposite
    meanings: Meanings = dict.fromkeys(doubted, (Sense.OTHER, math.nan))
    meanings |= _legend(spans[0].series.title, numbers)
    if "t" in senses or "wahr" in senses:
        meanings |= dict.fromkeys(("f", "falsch"), (Sense.NO, 0.0))
    if "x" in senses and len(ticks) > 1:
        meanings["x"] = (Sense.NO, 0.0)
    return meanings


def _legend(title: str, numbers: NDArray[np.float64]) -> Meanings:
    """What a title such as `Result (1=pass, 2=fail)` says about every number under it."""
    senses = {code: sense_of(word) for code, word in re.findall(r"(\d+) ?= ?([^\W\d]+)", title)}
    codes = [float(code) for code, sense in senses.items() if sense in GRADES]
    if len(codes) < 2 or not np.isin(numbers, codes).all():
        return {}
    return {code: (sense, GRADES[sense]) for code, sense in senses.items() if sense in GRADES}


def _codes_for_missing(numbers: NDArray[np.float64]) -> list[str]:
    """Cells of -1 or 999 among scores from 0 to 10 may mean "not rated"."""
    coded = np.isin(numbers, (-1, -9, -99, -999, -9999, 99, 999, 9999))
    codes, rest = np.unique(numbers[coded]), numbers[~coded]
    if len(codes) != 1 or len(rest) < coded.sum() or rest.min() < 0 or not np.ptp(rest):
        return []
    step_of_scale = codes[0] == -1 and rest.min() == 0 and (rest.max() > 1 or len(rest) < 10 * coded.sum())
    return [cell_text(float(codes[0]))] if (codes[0] < 0 or rest.max() <= 10) and not step_of_scale else []


def _hollow_zeros(title: str, numbers: NDArray[np.float64]) -> list[str]:
    """Many zeros among ranks, or among times that are never near zero, may mean "no answer"."""
    if not (ranks := words(title)[-1:] == ("rank",) and not is_gain(title)) and not is_time_or_cost(title):
        return []
    rest = numbers[numbers != 0]
    many = len(rest) > len(numbers) - len(rest) > max(4, len(numbers) / 10)
    return ["0"] if many and (ranks or rest.min() > max(rest.mean() / 4, 1)) else []


def _values(span: Span, parsed: Parsed, overruled: Meanings, chosen: Meanings) -> Values:
    cells = span.series.column.distinct.cells
    numbers = parsed.numbers.copy()
    errors, judged = np.zeros(len(cells), bool), np.zeros(len(cells), bool)
    spoken = {code: word_key(cells[code]) for code in parsed.words}
    for word in overruled:
        if (number := read_number(word)) is not None:
            spoken |= dict.fromkeys(np.flatnonzero(parsed.numbers == number).tolist(), word)
    said: list[Said] = []
    for code, word in sorted(spoken.items()):
        if not span.counts[code]:
            continue
        usual = parsed.words.get(code, Sense.NUMBER)
        sense, worth = overruled.get(word, (usual, GRADES.get(usual, math.nan)))
        numbers[code], errors[code] = worth, sense is Sense.ERROR
        judged[code] = sense in (Sense.PASS, Sense.FAIL)
        if len(said) < 200 or (sense is Sense.OTHER and len(said) < 400):
            text = cell_text(cells[code]).strip() or BLANK
            said.append(Said(text, sense, int(span.counts[code]), span.place(code), worth, word in chosen))
    return Values(
        numbers[span.codes],
        errors[span.codes],
        judged[span.codes],
        tuple(said),
        parsed.per_cent,
        parsed.time_or_cost,
    )


def merged_words(read: Sequence[Values]) -> list[Said]:
    """Each word once, with its first cell and its count in all the columns."""
    merged: dict[str, Said] = {}
    for word in (word for values in read for word in values.words):
        first = merged.get(word_key(word.text))
        merged[word_key(word.text)] = replace(first, count=first.count + word.count) if first else word
    return list(merged.values())


def word_choice(word: Said, text: str) -> Choice:
    options = tuple(
        Option(_LABELS[sense], {VALUE.name: (f"{word.text}={answer}",)}) for answer, sense in _ANSWERS.items()
    )
    return Choice(text, options, _LABELS.get(word.sense), word.place, (VALUE.name, f"{word.text}="))


def _unknown_words(unknown: Sequence[Said], spans: Sequence[Span]) -> Problem:
    names = {span.table.sheet: span.table.name for span in spans}

    def where(word: Said) -> str:
        cell = address(word.place.row, word.place.column)
        return f"{cell} of {quoted(names[word.place.sheet])}"

    first = unknown[0]
    if len(unknown) > MOST_QUESTIONS:
        title = next(span.series.title for span in spans if span.table.sheet == first.place.sheet)
        return Problem(
            f"The column {quoted(title)} holds many different texts, such as {quoted(first.text)} in "
            f"{where(first)}, and not grades. Judge by another column, or name the one with the "
            "right answers.",
            field="metric",
            place=first.place,
        )
    questions = tuple(
        word_choice(
            word,
            f"{'A blank' if word.text == BLANK else quoted(word.text)} is in {counted(word.count, 'cell')}"
            f"{', first' if word.count > 1 else ':'} {where(word)}.",
        )
        for word in unknown
    )
    texts = listed(["a blank" if word.text == BLANK else quoted(word.text) for word in unknown])
    message = f"What {'does' if len(unknown) == 1 else 'do'} {texts} mean in these results?"
    return Problem(message, place=first.place, questions=questions)
