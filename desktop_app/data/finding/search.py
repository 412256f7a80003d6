"""Finding the tables in a sheet: which columns belong together, their titles, and their rows."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import eq

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import HEADER_ROW, KEEP_ROW, SKIP_ROW
from desktop_app.data.finding.body import Body, Skip, find_body
from desktop_app.data.finding.header import Header, find_header, first_text, names_cases, text_at
from desktop_app.data.finding.skipped import SkippedLines
from desktop_app.data.finding.stretch import rows_of, runs_of
from desktop_app.data.finding.table import Series, Table
from desktop_app.data.kinds import filled
from desktop_app.data.naming import is_summary_label, is_system_like
from desktop_app.data.sheets import Cell, Column, Sheet, remembered
from desktop_app.data.words import has, quoted
from desktop_app.places import column_letters
from desktop_app.problems import Settings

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
            lines = SkippedLines(sheet, index, header, body, columns, beside, start)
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

    def starts_table(at: int) -> bool:
        """It has the first column's title, or, as `new_id` beside `old_id`, its names in another order."""
        if ids or not (is_system_like(first) and is_system_like(lowest[at])):
            return ids and lowest[at] == first
        own, theirs = (sheet.columns[index].cells[header.first :] for index in (at, columns[0]))
        named = all(has(title, vocab.ID, vocab.CASE, vocab.QUESTION) for title in (first, lowest[at]))
        return named and len(set(own) & set(theirs)) > max(len(own) / 2, sum(map(eq, own, theirs)))

    cuts = [n for n, at in enumerate(columns) if not n or starts_table(at)]
    return [tuple(columns[a:b]) for a, b in pairwise([*cuts, len(columns)])], beside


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
    sheet: Sheet, index: int, header: Header, columns: tuple[int, ...], body: Body, lines: SkippedLines
) -> Table:
    lowest_first = header.rows[:0:-1] or header.rows
    lowers = [next(filter(None, (text_at(sheet, row, at) for row in lowest_first)), "") for at in columns]
    uppers = _uppers(sheet, header.rows[0], columns) if len(header.rows) > 1 else [""] * len(columns)
    own = [text_at(sheet, header.rows[0], at) if len(header.rows) > 1 else "" for at in columns]
    names = [(u, low) if low else ("", o) for u, low, o in zip(uppers, lowers, own, strict=True)]
    titles = _unique_titles([" ".join(" ".join(name).split()) for name in names], columns)
    merges: dict[int, list[tuple[int, int, Cell]]] = {}
    for block in sheet.merged:
        if block.top >= header.first and block.top not in body.skipped:
            for at in range(block.left, min(block.right, columns[-1]) + 1):
                merges.setdefault(at, []).append((block.top, block.bottom, sheet.cell(block.top, block.left)))
    runs = runs_of(body.rows)
    series = tuple(
        Series(title, at, rows_of(sheet.columns[at], runs, tuple(merges.get(at, ()))), lower, upper)
        for title, at, (upper, lower) in zip(titles, columns, names, strict=True)
    )
    caption = _caption(sheet, header, columns)
    sections = _sections(sheet, columns, body, caption)
    return Table(index, sheet.name, header.rows, body.rows, series, caption, sections, False, *lines.all())


def _unique_titles(titles: list[str], columns: tuple[int, ...]) -> list[str]:
    counts = Counter(titles)
    return [
        title if title and counts[title] == 1 else f"{title} ({letters})" if title else f"Column {letters}"
        for title, letters in zip(titles, map(column_letters, columns), strict=True)
    ]


def _caption(sheet: Sheet, header: Header, columns: tuple[int, ...]) -> str:
    top = header.rows[0] if header.rows else header.first
    return first_text(sheet, top - 1, columns) or first_text(sheet, top - 2, columns)


def _sections(sheet: Sheet, columns: tuple[int, ...], body: Body, caption: str) -> Series | None:
    """The heading over each row. Where each block has its own header, the first heading is the caption."""
    headings = [row for row, why in body.skipped.items() if why is Skip.HEADING]
    headers = [row for row, why in body.skipped.items() if why is Skip.HEADER]
    if not headings:
        return None
    names = [caption if headers else "", *(first_text(sheet, row, columns) for row in headings)]
    under = np.searchsorted(headings, body.rows)
    if len(np.unique(under)) < 2:
        return None
    return Series("Section", columns[0], Column(np.array(names, object)[under].tolist()))
