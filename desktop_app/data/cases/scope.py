"""Judging only some rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.choices import BLANK, ONLY
from desktop_app.data.finding.table import Table
from desktop_app.data.labels import shown_labels
from desktop_app.data.results import Labels
from desktop_app.data.words import quoted
from desktop_app.numerals import listed
from desktop_app.problems import Settings

SHEET_TITLE = "Sheet"


@dataclass(frozen=True)
class Condition:
    title: str
    wanted: tuple[str, ...]
    unwanted: tuple[str, ...]

    @property
    def text(self) -> str:
        said = [f"is {listed(self.wanted, 'or')}"] if self.wanted else []
        said += [f"is not {listed(self.unwanted, 'or')}"] if self.unwanted else []
        return f"{self.title} {' and '.join(said)}".replace(BLANK, "blank")

    def rows(self, table: Table, part: str = "") -> NDArray[np.bool_] | None:
        """None if the table lacks the column. `part` is the table's name as a part of a set."""
        if part and self.title == SHEET_TITLE:
            labels = Labels(SHEET_TITLE, [part], np.zeros(table.height, np.intp))
        elif series := table.named(self.title):
            labels = shown_labels(series)
        else:
            return None
        wanted, unwanted = ({value.casefold() for value in values} for values in (self.wanted, self.unwanted))
        names = [name.casefold() for name in labels.names]
        fits = [(name in wanted or not wanted) and name not in unwanted for name in names]
        return np.array(fits, bool)[labels.codes]


def conditions(choices: Settings, tables: Sequence[Table]) -> list[Condition]:
    titles = [series.title for table in tables for series in table.series]
    found: dict[str, tuple[list[str], list[str]]] = {}
    for entry in ONLY.get(choices):
        start = max(
            (len(title) for title in titles if entry.startswith((f"{title}=", f"{title}<>"))), default=0
        )
        signs = [(at, sign) for sign in ("=", "<>") if (at := entry.find(sign, start)) > 0]
        if not signs:
            raise ONLY.refusal(f"{quoted(entry)} needs a column, an = sign and a value.")
        at, sign = min(signs)
        typed, value = entry[:at].strip(), entry[at + len(sign) :].strip() or BLANK
        series = next(filter(None, (table.named(typed) for table in tables)), None)
        sheet = typed.casefold() == SHEET_TITLE.casefold() and len(tables) > 1
        if series is None and not sheet:
            raise ONLY.refusal(f"there is no column called {quoted(typed)}.")
        title = SHEET_TITLE if sheet or series is None else series.title
        found.setdefault(title, ([], []))[sign == "<>"].append(value)
    return [Condition(title, tuple(wanted), tuple(unwanted)) for title, (wanted, unwanted) in found.items()]


def scope_text(found: Sequence[Condition]) -> str:
    return " and ".join(condition.text for condition in found)
