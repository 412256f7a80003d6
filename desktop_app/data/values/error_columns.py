"""Columns beside the grades that say that a system gave no answer."""

from dataclasses import replace

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Sense, sense_of
from desktop_app.data.roles import Role, Roles
from desktop_app.data.sheets import Cell, remembered
from desktop_app.data.systems.parts import Part
from desktop_app.data.values.cells import Values
from desktop_app.data.words import has, only, words


def with_error_column(part: Part, values: Values) -> Values:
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


@remembered
def _error_columns(roles: Roles) -> list[Series]:
    others = roles.having(Role.OTHER, Role.SLICE, Role.RESULT, Role.OUTPUT)
    return [series for series in others if has(series.title, vocab.ERROR, vocab.STATUS)]


def _denies_error(cell: Cell) -> bool:
    return has(str(cell), vocab.NEGATION) and has(str(cell), vocab.FAULT) and len(words(str(cell))) == 2


def _of_another(title: str, part: Part) -> bool:
    """`scores.tone.error` is about `scores.tone.value` and the overall result, not `scores.facts.value`."""
    return "." in part.series.title and part.series.title.rpartition(".")[0] != title.rpartition(".")[0]
