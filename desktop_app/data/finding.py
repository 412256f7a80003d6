"""Finding the tables in a sheet: which columns belong together, their titles, and their rows."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import vocabulary as vocab
from desktop_app.data.body import Body, Skip, find_body
from desktop_app.data.choices import HEADER_ROW, KEEP_ROW, SKIP_ROW
from desktop_app.data.header import Header, filled, find_header, names_cases, text_at
from desktop_app.data.naming import is_system_like
from desktop_app.data.rows import is_summary_label
from desktop_app.data.sheets import Cell, Column, Sheet, remembered
from desktop_app.data.table import Series, Table
from desktop_app.data.words import has, quoted
from desktop_app.numerals import counted, listed
from desktop_app.places import Place, column_letters
from desktop_app.problems import Choice, Option, Settings

MOST_TABLES = 50


@dataclass(frozen=True)
class RowChoices:
    """What the user said about one sheet's rows."""

    header: int | None = None  # counted from 1; 0 for none
    keep: frozenset[int] = frozenset()
    skip: frozenset[int] = frozenset()


def row_choices(sheet: Sheet, choices: Settings) -> RowChoices:
    found = []
    for field in (HEADER_ROW, KEEP_ROW, SKIP_ROW):
        entries = [entry.rpartition("=") for entry in field.get(choices)]
        if wrong := [row for _, _, row in entries if not row.strip().isdecimal() or len(row) > 9]:
            raise field.refusal(f"{quoted(wrong[0])} is not a row number.")
        found.append(
            [int(row) for name, _, row in entries if name.strip().casefold() in ("", sheet.name.casefold())]
        )
    header, keep, skip = found
    return RowChoices(
        header[-1] if header else None, frozenset(row - 1 for row in keep), frozenset(row - 1 for row in skip)
    )


@remembered
def find_tables(sheet: Sheet, index: int, chosen: RowChoices) -> tuple[Table, ...]:
    """Most sheets have one. Tables that start with the same title may stand side by side, or stacked."""
    tables: list[Table] = []
    start: int | None = 0
    while start is not None and len(tables) < MOST_TABLES:
        header = find_header(sheet, start, None if start else chosen.header)
        if header is None or (start and not _starts_alike(sheet, header, tables[0])):
            break
        groups, beside = _column_groups(sheet, header)
        bodies = [find_body(sheet, header, columns, chosen.keep, chosen.skip) for columns in groups]
        for columns, body in zip(groups, bodies, strict=True):
            lines = _Lines(sheet, index, header, body, columns, beside, start)
            tables.append(_table(sheet, index, header, columns, body, lines))
        start = bodies[0].next_table if bodies else None
    return tuple(tables)


def _starts_alike(sheet: Sheet, header: Header, first: Table) -> bool:
    title = text_at(sheet, header.rows[-1], header.body[0]) if header.rows else ""
    return names_cases(title) and title == first.series[0].header


def _column_groups(sheet: Sheet, header: Header) -> tuple[list[tuple[int, ...]], list[int]]:
    """The columns of each table, and those of summaries and notes beside them."""
    below = [filled(column)[header.first :] for column in sheet.columns]
    titles = [" ".join(text_at(sheet, row, at) for row in header.rows).strip() for at in range(len(below))]
    in_use = groupby(range(len(below)), lambda at: bool(titles[at] or below[at].any()))
    runs = [tuple(run) for used, run in in_use if used]
    if not runs:
        return [], []
    main = max(runs, key=lambda run: sum(np.count_nonzero(below[at]) for at in run))
    rows = np.logical_or.reduce([below[at] for at in main])
    lowest = [text_at(sheet, header.rows[-1], at) if header.rows else "" for at in range(len(below))]

    def belongs(run: tuple[int, ...]) -> bool:
        if names_cases(lowest[run[0]]) and lowest[run[0]] == lowest[main[0]]:
            return True
        own = np.logical_or.reduce([below[at] for at in run])
        labels = (text_at(sheet, header.first + row, run[0]) for row in np.flatnonzero(own)[:10].tolist())
        titled = not header.rows or any(titles[at] for at in run)
        share = 0.2 if len(run) == 1 and is_system_like(lowest[run[0]]) else 0.7
        return titled and (own & rows).sum() >= share * rows.sum() and not any(map(is_summary_label, labels))

    columns = [at for run in runs if run is main or belongs(run) for at in run]
    beside = sorted({at for run in runs for at in run} - set(columns))
    first = lowest[columns[0]]
    ids = names_cases(first) and not has(first, vocab.SYSTEM)
    cuts = [n for n, at in enumerate(columns) if not n or (ids and lowest[at] == first)]
    return [tuple(columns[a:b]) for a, b in pairwise([*cuts, len(columns)])], beside


@remembered
def _rows_of(column: Column, runs: bytes, merges: tuple[tuple[int, int, Cell], ...]) -> Column:
    cells = column.cells
    if merges:
        cells = list(cells)
        for top, bottom, cell in merges:
            cells[top : bottom + 1] = [cell] * len(cells[top : bottom + 1])
    bounds = np.frombuffer(runs, np.intp).reshape(-1, 2).tolist()
    if len(bounds) == 1:
        return Column(cells[bounds[0][0] : bounds[0][1]])
    return Column([cell for start, stop in bounds for cell in cells[start:stop]])


def _runs(rows: NDArray[np.intp]) -> bytes:
    """Rising rows as the starts and stops of their unbroken runs: a short key to remember a column by."""
    if not len(rows):
        return b""
    breaks = np.flatnonzero(np.diff(rows) > 1)
    return np.column_stack([rows[np.r_[0, breaks + 1]], rows[np.r_[breaks, -1]] + 1]).tobytes()


def _uppers(sheet: Sheet, row: int, columns: tuple[int, ...]) -> list[str]:
    """The upper header over each column. It reaches to the end of its merge, or else to the next one."""
    ends = {block.left: block.right for block in sheet.merged if block.top == row}
    uppers, text, end = [], "", -1
    for index in columns:
        if own := text_at(sheet, row, index):
            text, end = own, ends.get(index, index if ends else columns[-1])
        uppers.append(text if index <= end else "")
    return uppers


def _table(
    sheet: Sheet, index: int, header: Header, columns: tuple[int, ...], body: Body, lines: "_Lines"
) -> Table:
    lowers = [text_at(sheet, header.rows[-1], at) if header.rows else "" for at in columns]
    uppers = _uppers(sheet, header.rows[0], columns) if len(header.rows) == 2 else [""] * len(columns)
    own = [text_at(sheet, header.rows[0], at) if len(header.rows) == 2 else "" for at in columns]
    names = [(u, low) if low else ("", o) for u, low, o in zip(uppers, lowers, own, strict=True)]
    titles = unique_titles([" ".join(" ".join(name).split()) for name in names], columns)
    merges: dict[int, list[tuple[int, int, Cell]]] = {}
    for block in sheet.merged:
        if block.top >= header.first and block.top not in body.skipped:
            for at in range(block.left, min(block.right, columns[-1]) + 1):
                merges.setdefault(at, []).append((block.top, block.bottom, sheet.cell(block.top, block.left)))
    runs = _runs(body.rows)
    series = tuple(
        Series(title, at, _rows_of(sheet.columns[at], runs, tuple(merges.get(at, ()))), lower, upper)
        for title, at, (upper, lower) in zip(titles, columns, names, strict=True)
    )
    caption = _caption(sheet, header, columns)
    sections = _sections(sheet, columns, body, caption)
    return Table(index, sheet.name, header.rows, body.rows, series, caption, sections, False, *lines.all())


def unique_titles(titles: list[str], columns: tuple[int, ...]) -> list[str]:
    counts = Counter(titles)
    return [
        title if title and counts[title] == 1 else f"{title} ({letters})" if title else f"Column {letters}"
        for title, letters in zip(titles, map(column_letters, columns), strict=True)
    ]


def _first_text(sheet: Sheet, row: int, columns: tuple[int, ...]) -> str:
    return next(filter(None, (text_at(sheet, row, at) for at in columns)), "")


def _caption(sheet: Sheet, header: Header, columns: tuple[int, ...]) -> str:
    top = header.rows[0] if header.rows else header.first
    return _first_text(sheet, top - 1, columns) or _first_text(sheet, top - 2, columns)


def _sections(sheet: Sheet, columns: tuple[int, ...], body: Body, caption: str) -> Series | None:
    """The heading over each row. Where each block has its own header, the first heading is the caption."""
    headings = [row for row, why in body.skipped.items() if why is Skip.HEADING]
    headers = [row for row, why in body.skipped.items() if why is Skip.HEADER]
    if not headings:
        return None
    names = [caption if headers else "", *(_first_text(sheet, row, columns) for row in headings)]
    under = np.searchsorted(headings, body.rows)
    if len(np.unique(under)) < 2:
        return None
    return Series("Section", columns[0], Column(np.array(names, object)[under].tolist()))


@dataclass(frozen=True)
class _Lines:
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
        named = [f"{row + 1} ({quoted(_first_text(self.sheet, row, self.columns), 30)})" for row in rows[:9]]
        which = f"Row {named[0]} is" if one else f"Rows {listed(named + [''] * (len(rows) - 9), most=6)} are"
        reason = "you asked" if why is Skip.CHOSEN else f"a {why.value}" if one else f"{why.value} rows"
        label = "Count it as a case" if one else "Count them as cases"
        undo: Settings = {SKIP_ROW.name: ()} if why is Skip.CHOSEN else {KEEP_ROW.name: self._entries(rows)}
        options = (Option("Skip", {}), Option(label, undo))
        return Choice(
            f"{which} skipped as {reason}.", options, "Skip", Place(self.index, rows[0], self.columns[0])
        )
