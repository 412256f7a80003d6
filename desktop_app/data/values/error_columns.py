"""Columns beside the grades that say that a system gave no answer."""

from dataclasses import replace
from enum import Enum, auto

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Kind, Sense, sense_of
from desktop_app.data.naming import is_time_or_cost
from desktop_app.data.roles import Role, Roles
from desktop_app.data.sheets import Cell, remembered
from desktop_app.data.systems.parts import Part
from desktop_app.data.values.cells import Values
from desktop_app.data.words import has, only, words


class Report(Enum):
    NESTED_ERROR = auto()
    ERROR = auto()
    STATUS = auto()
    REASON = auto()
    ANSWER = auto()


_TITLES = ((Report.ERROR, vocab.ERROR), (Report.STATUS, vocab.STATUS), (Report.REASON, vocab.NOTE))


def with_error_column(part: Part, values: Values) -> Values:
    """A message in a column called `error` marks a row without a grade, or a crash that was graded Fail."""
    for series in _error_columns(part.roles):
        if series is part.series or not (report := _report(series, part)):
            continue
        distinct = series.column.distinct
        said = np.array([_says(cell, report) for cell in distinct.cells], bool)[
            distinct.codes[part.positions]
        ]
        hollow = (values.numbers == 0) | is_time_or_cost(part.measure)  # a call that fails is quick and cheap
        errors = said[:, 0] & np.isnan(values.numbers) | said[:, 1] & hollow
        values = replace(
            values, numbers=np.where(errors, np.nan, values.numbers), errors=values.errors | errors
        )
    return values


def _report(series: Series, part: Part) -> Report | None:
    """None if the column is about another system or measure."""
    if part.roles.of[series] is Role.OUTPUT and not has(series.title, vocab.ERROR, vocab.STATUS):
        return Report.ANSWER if series is part.output else None
    if series.title.startswith("error."):
        return Report.NESTED_ERROR
    if series.title.endswith(".error") and not _of_another(series.title, part):
        return Report.NESTED_ERROR
    own_words = frozenset(words(part.system) + words(part.series.title.rpartition(".")[0]) + ("message",))
    fitting = (
        report
        for report, titles in _TITLES
        if has(series.title, titles) and only(series.title, titles, own_words)
    )
    return next(fitting, None)


def _says(cell: Cell, report: Report) -> tuple[bool, bool]:
    """Whether the cell explains a missing grade, and whether it overrules a Fail."""
    text, sense = str(cell), sense_of(cell)
    if report in (Report.REASON, Report.ANSWER):  # `syntax_error` is a true failure
        terse = sense is Sense.ERROR if report is Report.ANSWER else len(words(text)) <= 3
        outage = terse and has(text, vocab.OUTAGE)
        return outage, outage
    message = sense is Sense.ERROR or (sense is Sense.OTHER and report is not Report.STATUS)
    if not message or _denies_error(cell):
        return False, False
    return True, report is Report.NESTED_ERROR or has(text, vocab.ERROR, vocab.OUTAGE)


@remembered
def _error_columns(roles: Roles) -> list[Series]:
    others = roles.having(Role.OTHER, Role.SLICE, Role.RESULT, Role.OUTPUT)
    reasons = [
        series
        for series in others
        if series.kind in (Kind.WORDS, Kind.PASS_FAIL) and has(series.title, vocab.NOTE)
    ]
    answers = [s for s in roles.having(Role.OUTPUT) if Sense.ERROR in map(sense_of, s.profile.sample)]
    return [series for series in others if has(series.title, vocab.ERROR, vocab.STATUS)] + reasons + answers


def _denies_error(cell: Cell) -> bool:
    return has(str(cell), vocab.NEGATION) and has(str(cell), vocab.FAULT) and len(words(str(cell))) == 2


def _of_another(title: str, part: Part) -> bool:
    """`scores.tone.error` is about `scores.tone.value` and the overall result, not `scores.facts.value`."""
    return "." in part.series.title and part.series.title.rpartition(".")[0] != title.rpartition(".")[0]
