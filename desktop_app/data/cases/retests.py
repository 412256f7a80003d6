"""Cases that were tested again on a later date."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import vocabulary as vocab
from desktop_app.data.asking import ask
from desktop_app.data.cases.keys import Codes
from desktop_app.data.choices import RETESTS
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Kind, Sense, number_of, sense_of
from desktop_app.data.roles import Role, Roles
from desktop_app.data.sheets import Column, remembered
from desktop_app.data.systems.parts import Part
from desktop_app.data.words import has, only, quoted
from desktop_app.numerals import counted
from desktop_app.problems import Option

DAY = 100**3
RETEST_OPTIONS = tuple(Option(label, {RETESTS.name: value}) for value, label in RETESTS.options)


@remembered
def _moments(column: Column) -> NDArray[np.int64]:
    """Each date as a number that sorts, YYYYMMDDhhmmss; 0 for any other cell."""
    texts = [
        cell if isinstance(cell, str) and sense_of(cell) is Sense.DATE else ""
        for cell in column.distinct.cells
    ]
    fields = np.array([([*map(int, re.findall(r"\d{1,4}", text)), *[0] * 6])[:6] for text in texts], np.int64)
    fields[:, 3] += 12 * np.array([text.lower().endswith("pm") for text in texts]) * (fields[:, 3] < 12)
    year_last = fields[:, 0] < 100
    orders = [fields.copy(), fields.copy()]
    orders[0][year_last, :3] = fields[year_last][:, [2, 1, 0]]
    orders[1][year_last, :3] = fields[year_last][:, [2, 0, 1]]
    sortable = [order @ 100 ** np.arange(5, -1, -1) for order in orders if order[:, 1].max() <= 12]
    # Where both day and month could come first, the dates of one test campaign lie close together.
    closest = min(
        sortable or [fields[:, 0]], key=lambda moments: np.ptp(moments[moments > 0]) if moments.any() else 0
    )
    return closest[column.distinct.codes]


@remembered
def _stages(column: Column) -> NDArray[np.int64]:
    steps = np.array([number_of(cell) or 0 for cell in column.distinct.cells]).clip(0, 1e12)
    return steps.astype(np.int64)[column.distinct.codes] * DAY


@remembered
def _clock(roles: Roles) -> Series | None:
    """The dates; or the epochs, where the rows are not cases but the stages of numbered runs."""
    names = roles.having(Role.ID, Role.QUESTION, Role.REPEAT)
    runs = len(names) > 1 and all(has(series.header, vocab.REPEAT) for series in names)
    stages = [series for series in names if runs and only(series.header, vocab.TRAINING)]
    return roles.first(Role.DATE) or next(iter(stages), None)


def latest_only(
    parts: Sequence[Part], cases: Codes, graded: NDArray[np.bool_], said: str | None
) -> NDArray[np.bool_] | None:
    """Which of one system's entries count. None if no case was retested."""
    dates = [_clock(part.roles) for part in parts]
    if not all(dates) or not len(cases) or np.bincount(cases + 1)[1:].max(initial=0) < 2:
        return None
    moments = np.concatenate(
        [
            (_moments if d.kind is Kind.DATE else _stages)(d.column)[part.positions]
            for part, d in zip(parts, dates, strict=True)
            if d
        ]
    )
    moments = np.where(graded & (cases >= 0), moments, -1)
    latest = np.full(cases.max() + 2, -1, np.int64)
    np.maximum.at(latest, cases, moments)
    earlier = (moments >= 0) & (moments < latest[cases])
    retested = earlier & (moments // DAY < latest[cases] // DAY)
    if not (earlier if said else retested).any():
        return None
    if said is None and dates[0]:
        dated = dates[0].kind is Kind.DATE
        noun, when = ("case", "on a later date") if dated else ("run", "later in training")
        some = counted(len(np.unique(cases[retested])), f"{noun} was", f"{noun}s were")
        found = f"{some} tested again {when}, as {quoted(dates[0].title)} shows."
        raise ask(found, "Which result counts?", *RETEST_OPTIONS, place=parts[0].table.place(0, dates[0]))
    return ~earlier if said == "latest" else np.ones(len(cases), bool)
