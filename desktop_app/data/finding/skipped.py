"""What was skipped around and within a table, in words for the reading."""

from dataclasses import dataclass

import numpy as np

from desktop_app.data.choices import HEADER_ROW, KEEP_ROW, SKIP_ROW
from desktop_app.data.finding.body import Body, Skip
from desktop_app.data.finding.header import Header, first_text
from desktop_app.data.kinds import filled
from desktop_app.data.sheets import Sheet
from desktop_app.data.words import quoted
from desktop_app.numerals import counted, listed
from desktop_app.places import Place, column_letters
from desktop_app.problems import Choice, Option, Settings


@dataclass(frozen=True)
class SkippedLines:
    """What was skipped, for the reading."""

    sheet: Sheet
    index: int
    header: Header
    body: Body
    columns: tuple[int, ...]
    beside: list[int]
    start: int

    def all(self) -> tuple[tuple[Choice, ...], tuple[str, ...]]:
        lines, status = [self._header()], []
        top = self.header.rows[0] if self.header.rows else self.header.first
        if not self.start and any(filled(column)[:top].any() for column in self.sheet.columns):
            lines.append(Choice(f"The {'title' if top < 3 else 'text'} above row {top + 1} is skipped."))
            status.append("title skipped")
        for why in Skip:
            if rows := [row for row, reason in self.body.skipped.items() if reason is why]:
                lines.append(self._skipped(why, rows))
                status += [f"{counted(len(rows), 'summary row')} skipped"] if why is Skip.SUMMARY else []
        if self.body.next_table is not None:
            lines.append(
                Choice(f"The table ends above row {self.body.next_table + 1}, where another starts.")
            )
        if self.beside:
            letters = listed([column_letters(at) for at in self.beside])
            lines.append(Choice(f"What stands beside the table, in {letters}, is skipped."))
        if self.sheet.hidden_rows and (hidden := np.isin(self.body.rows, list(self.sheet.hidden_rows)).sum()):
            verb = "counts" if hidden == 1 else "count"
            lines.append(Choice(f"{counted(hidden, 'hidden or filtered row')} {verb} like the others."))
        return tuple(lines), tuple(status)

    def _entries(self, rows: list[int]) -> tuple[str, ...]:
        return tuple(f"{self.sheet.name}={row + 1}" for row in rows)

    def _header(self) -> Choice:
        rows = self.header.rows
        near = sorted({*range(min(self.sheet.height, 10)), *rows})
        labels = {-1: "No header"} | {row: f"Row {row + 1}" for row in near}
        options = tuple(
            Option(label, {HEADER_ROW.name: self._entries([row])}) for row, label in labels.items()
        )
        where = f"row{'s' * (len(rows) - 1)} {listed([str(row + 1) for row in rows])}"
        text = f"The column names are in {where}." if rows else "The columns have no names."
        return Choice(text, options, labels[rows[-1] if rows else -1])

    def _skipped(self, why: Skip, rows: list[int]) -> Choice:
        one = len(rows) == 1
        named = [f"{row + 1} ({quoted(first_text(self.sheet, row, self.columns), 30)})" for row in rows[:9]]
        which = f"Row {named[0]} is" if one else f"Rows {listed(named + [''] * (len(rows) - 9), most=6)} are"
        reason = "you asked" if why is Skip.CHOSEN else f"a {why.value} row" if one else f"{why.value} rows"
        label = "Count it as a case" if one else "Count them as cases"
        undo: Settings = {SKIP_ROW.name: ()} if why is Skip.CHOSEN else {KEEP_ROW.name: self._entries(rows)}
        options = (Option("Skip", {}), Option(label, undo))
        return Choice(
            f"{which} skipped as {reason}.", options, "Skip", Place(self.index, rows[0], self.columns[0])
        )
