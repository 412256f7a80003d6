"""Reading one measure: its values, which way is good, its scale and its pass mark."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import choices as flags
from desktop_app.data import vocabulary as vocab
from desktop_app.data.columns import AGAINST_KEY
from desktop_app.data.kinds import Kind, Sense, sense_of
from desktop_app.data.measures import Candidate
from desktop_app.data.naming import (
    is_gain,
    is_lower_better,
    is_measure,
    is_time_or_cost,
    says_lower_is_better,
)
from desktop_app.data.parts import WINS, Part
from desktop_app.data.results import Measure
from desktop_app.data.roles import Role, Roles, comparable
from desktop_app.data.sheets import Cell, Column, remembered
from desktop_app.data.table import Series
from desktop_app.data.values import Said, Span, Values, merged_words, read_values
from desktop_app.data.words import has, only, quoted, words
from desktop_app.fields import ON, entries, find_name
from desktop_app.numerals import exact, is_per_cent, number, read_number
from desktop_app.problems import Choice, Option, Problem, Settings

HIGHER = {flags.HIGHER_IS_BETTER.name: ON, flags.LOWER_IS_BETTER.name: ""}
LOWER = {flags.LOWER_IS_BETTER.name: ON, flags.HIGHER_IS_BETTER.name: ""}


@dataclass(frozen=True, eq=False)
class Graded:
    measure: Measure
    parts: tuple[Part, ...]
    values: tuple[Values, ...]  # for each part
    lower: bool  # as the file has it: small numbers, or No, are good
    yes_or_no: bool  # the file's own values are passes and fails
    words: tuple[Said, ...] = ()
    pass_mark: float | None = None

    def regrade_words(self, part: Part) -> tuple[str | None, str | None]:
        """What to type so that a case passes, and so that it fails."""
        if part.measure == WINS or part.measure == AGAINST_KEY or not self.yes_or_no:
            return None, None
        own = self.values[self.parts.index(part)].words
        said = {word.sense: word.text for word in sorted((*self.words, *own), key=lambda word: word.count)}
        if Sense.PASS in said or Sense.FAIL in said:
            return said.get(Sense.PASS, "Pass"), said.get(Sense.FAIL, "Fail")
        yes, no = ("Yes", "No") if Sense.YES in said or Sense.NO in said else ("1", "0")
        yes, no = said.get(Sense.YES, yes), said.get(Sense.NO, no)
        return (no, yes) if self.lower else (yes, no)


def grade(candidate: Candidate, choices: Settings) -> Graded:
    parts = candidate.parts
    if candidate.title == AGAINST_KEY:
        values = [_against_key(part) for part in parts]
    else:
        spans = [Span(part.table, part.series, part.positions) for part in parts]
        values = read_values(spans, parts[0].roles.settings)
    values = [_with_error_column(part, own) for part, own in zip(parts, values, strict=True)]
    title = candidate.title or _shared_words(parts)
    if not is_measure(title) and any(own.time_or_cost for own in values) and not candidate.title:
        title = "Time or cost"
    values = _on_one_scale(parts, values, title, choices)
    said = tuple(merged_words(values))
    yes_or_no = all(np.all((own.numbers == 0) | (own.numbers == 1) | np.isnan(own.numbers)) for own in values)
    lower = _is_lower(title, parts, values, choices)
    mark = flags.PASS_AT.get(choices)
    measure = Measure(candidate.name, True, wins=bool(parts[0].roles.having(Role.WINNER)))
    if yes_or_no and flags.LOWER_IS_BETTER.get(choices) and all(math.isnan(word.worth) for word in said):
        turned, mark = [own.numbers for own in values], None  # the user's own 0 and 1 keep their sign
        measure = Measure(candidate.name, False, lower_is_better=True, per_cent=True)
    elif yes_or_no:
        turned = [np.where(own.judged | (not lower), own.numbers, 1 - own.numbers) for own in values]
        mark = None
    elif mark is not None:
        mark = _on_scale(mark, values, is_per_cent(str(entries(choices[flags.PASS_AT.name])[-1])))
        passing = [own.numbers <= mark + 1e-12 if lower else own.numbers >= mark - 1e-12 for own in values]
        turned = [
            np.where(np.isnan(own.numbers), np.nan, ok) for own, ok in zip(values, passing, strict=True)
        ]
    else:
        turned = [own.numbers for own in values]
        per_cent = any(own.per_cent for own in values)
        measure = Measure(candidate.name, False, lower, is_time_or_cost(title) and lower, per_cent)
    read = tuple(replace(own, numbers=numbers) for own, numbers in zip(values, turned, strict=True))
    return Graded(measure, parts, read, lower, yes_or_no, said, mark)


def _on_scale(mark: float, values: Sequence[Values], per_cent: bool) -> float:
    """A pass mark of 70 for per cents is 70%, and one of 70% for scores up to 100 is 70."""
    if per_cent and not any(own.per_cent for own in values):
        most = max(np.nanmax(own.numbers, initial=0) for own in values)
        if 1 < most <= 10:
            raise flags.PASS_AT.refusal("these scores are not per cents. Give the lowest score that passes.")
        return round(mark * 100, 9) if most > 1 else mark
    fractions = any(own.per_cent for own in values) and not any(np.any(own.numbers > 1) for own in values)
    return mark / 100 if fractions and mark > 1 else mark


def _shared_words(parts: Sequence[Part]) -> str:
    titles = [words(part.series.title) for part in parts]
    return " ".join(word for word in titles[0] if all(word in title for title in titles))


def _is_lower(title: str, parts: Sequence[Part], values: Sequence[Values], choices: Settings) -> bool:
    if flags.LOWER_IS_BETTER.get(choices):
        return True
    if flags.HIGHER_IS_BETTER.get(choices) or title in (WINS, AGAINST_KEY):
        return False
    if any(map(says_lower_is_better, (parts[0].series.title, parts[0].table.caption))):
        return True
    if is_lower_better(title):
        titles = {part.series.title for part in parts}
        return len(titles) == 1 or not all(map(is_gain, titles))
    table = parts[0].table
    unnamed = not has(title, vocab.VERDICT, vocab.CRITERION) and not all(own.judged.any() for own in values)
    timed = only(table.name, vocab.TIME_OR_COST) and parts[0].series.kind is Kind.NUMBER
    heading = table.name if timed else table.caption
    if unnamed and is_lower_better(heading):
        question = "Which values are the good ones?"
        options = (Option("Lower, or No", LOWER), Option("Higher, or Yes", HIGHER))
        raise Problem(
            f"The results stand under {quoted(heading)}, so lower may be better. {question}",
            questions=(Choice(question, options),),
        )
    return False


@remembered
def _matches(predictions: Column, key: Column) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    code_of: dict[str | float, int] = {"": 0}
    own, right = (
        np.array(
            [code_of.setdefault(comparable(cell), len(code_of)) for cell in column.distinct.cells], np.intp
        )[column.distinct.codes]
        for column in (predictions, key)
    )
    senses = [sense_of(cell) for cell in predictions.distinct.cells]
    in_key = np.isin(own, right)
    failed = np.array([sense is Sense.ERROR for sense in senses], bool)[predictions.distinct.codes]
    absent = np.array([sense is Sense.MISSING for sense in senses], bool)[predictions.distinct.codes]
    errors = failed & ~in_key & (right != 0)
    return np.where((own == 0) | (right == 0) | errors | (absent & ~in_key), np.nan, own == right), errors


def _against_key(part: Part) -> Values:
    key = part.roles.first(Role.KEY)
    assert key is not None
    numbers, errors = _matches(part.series.column, key.column)
    return Values(numbers[part.positions], errors[part.positions], np.ones(len(part.positions), bool), ())


@remembered
def _error_columns(roles: Roles) -> list[Series]:
    others = roles.having(Role.OTHER, Role.SLICE, Role.RESULT, Role.OUTPUT)
    return [series for series in others if has(series.title, vocab.ERROR, vocab.STATUS)]


def _with_error_column(part: Part, values: Values) -> Values:
    """A message in a column called `error` marks a row without a grade, or a crash that was graded Fail."""
    own_words = frozenset(words(part.system) + words(part.series.title.rpartition(".")[0]) + ("message",))
    for series in _error_columns(part.roles):
        nested = series.title.endswith(".error") and not _of_another(series.title, part)
        plain = has(series.title, vocab.ERROR) and only(series.title, vocab.ERROR, own_words)
        status = only(series.title, vocab.STATUS, own_words) and has(series.title, vocab.STATUS)
        if series is part.series or not (nested or plain or status):
            continue
        cells = series.column.distinct.cells
        told = [
            sense_of(cell) is Sense.ERROR or (sense_of(cell) is Sense.OTHER and not status) for cell in cells
        ]
        told = [tells and not _denies_error(cell) for tells, cell in zip(told, cells, strict=True)]
        crashed = [
            tells and (nested or has(str(cell), vocab.ERROR, vocab.OUTAGE))
            for tells, cell in zip(told, cells, strict=True)
        ]
        codes = series.column.distinct.codes[part.positions]
        errors = np.array(told)[codes] & np.isnan(values.numbers) | np.array(crashed)[codes] & (
            values.numbers == 0
        )
        values = replace(
            values, numbers=np.where(errors, np.nan, values.numbers), errors=values.errors | errors
        )
    return values


def _denies_error(cell: Cell) -> bool:
    return has(str(cell), vocab.NEGATION) and has(str(cell), vocab.FAULT) and len(words(str(cell))) == 2


def _of_another(title: str, part: Part) -> bool:
    """`scores.tone.error` is about `scores.tone.value` and the overall result, not `scores.facts.value`."""
    return "." in part.series.title and part.series.title.rpartition(".")[0] != title.rpartition(".")[0]


def _on_one_scale(parts: Sequence[Part], values: list[Values], title: str, choices: Settings) -> list[Values]:
    systems = list(dict.fromkeys(part.system for part in parts))
    divisors = {}
    for typed, text in flags.SCALE.get(choices).items():
        if not (divisor := read_number(text)) or not 1e-12 < divisor < 1e12:
            raise flags.SCALE.refusal(f"{quoted(text)} is not a number above zero.")
        if any(typed.casefold() in system.casefold() for system in systems):
            divisors[find_name(typed, systems, "system", flags.SCALE.name)] = divisor
    values = [
        replace(own, numbers=own.numbers / divisors[part.system]) if part.system in divisors else own
        for part, own in zip(parts, values, strict=True)
    ]
    sizes = {}
    for system in systems if len(systems) > 1 else ():
        numbers = np.concatenate(
            [own.numbers for part, own in zip(parts, values, strict=True) if part.system == system]
        )
        if len(numbers := numbers[~np.isnan(numbers)]):
            sizes[system] = _Size(float(numbers.min()), float(numbers.mean()), float(numbers.max()), numbers)
    if sizes:
        small = min(sizes, key=lambda system: sizes[system].most)
        for large in (system for system in sizes if system not in divisors and system != small):
            if divisors.get(small) != 1 and (divisor := _other_scale(sizes[small], sizes[large], title)):
                raise _scale_question(small, large, sizes, divisor)
    return values


@dataclass(frozen=True, eq=False)
class _Size:
    least: float
    mean: float
    most: float
    numbers: NDArray[np.float64]


def _other_scale(small: _Size, large: _Size, title: str) -> float | None:
    """What the larger values may be out of, where they look to be in other units than the smaller."""
    if small.least < 0 or large.least < 0 or not small.most:
        return None
    if is_time_or_cost(title):
        return 1000 if large.mean > 150 * small.mean else None
    if large.most > 100 or len(small.numbers) < 3:
        return None
    counts = is_lower_better(title) and not np.any(small.numbers % 1)
    if (
        small.least < small.most <= 1
        and not counts
        and large.mean > (1.5 if np.any(small.numbers % 1) else 2.5)
    ):
        return 100 if large.most > 10 else 10 if large.most > 5 else 5
    if (
        4 <= small.most <= 5 < large.mean + 0.5
        and 9 <= large.most <= 10
        and len(small.numbers) >= 10
        and not counts
    ):
        return 2
    if small.most <= 10 and large.mean > 30 and not counts:
        return 20 if small.most <= 5 else 10
    return None


def _scale_question(small: str, large: str, sizes: dict[str, _Size], divisor: float) -> Problem:
    spans = [
        f"{quoted(name)} from {number(sizes[name].least)} to {number(sizes[name].most)}"
        for name in (small, large)
    ]
    question = "Are they on the same scale?"
    options = (
        Option(f"Divide {quoted(large)} by {exact(divisor)}", {flags.SCALE.name: (f"{large}={divisor}",)}),
        Option("They are on the same scale", {flags.SCALE.name: (f"{large}=1",)}),
    )
    typed = (flags.SCALE.name, f"{large}=")
    return Problem(
        f"The values run very differently: {spans[0]}, and {spans[1]}. {question}",
        questions=(Choice(question, options, typed=typed),),
    )
