"""Sorting a table’s rows into cases, and the totals, notes and headings that are skipped."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.finding.header import Header
from desktop_app.data.finding.row_signs import TAIL, Rows
from desktop_app.data.finding.suspects import suspects_among
from desktop_app.data.naming import is_summary_label
from desktop_app.data.sheets import Sheet


class Skip(Enum):
    SUMMARY = "summary"
    NOTE = "note"
    HEADING = "heading"
    HEADER = "repeated header"
    PADDING = "filler"
    CONTINUATION = "continuation"
    COPY = "copied"
    CHOSEN = "chosen"


@dataclass(frozen=True, eq=False)
class Body:
    rows: NDArray[np.intp]
    skipped: dict[int, Skip]
    next_table: int | None  # where a table with other titles starts


def find_body(
    sheet: Sheet, header: Header, columns: tuple[int, ...], keep: frozenset[int], skip: frozenset[int]
) -> Body:
    rows = Rows(sheet, header, columns)
    if not len(rows.used):
        return Body(rows.used, {}, None)
    suspects = [row for row in suspects_among(rows) if row not in keep]
    end = next((row for row in suspects if rows.starts_table(row) and not rows.repeats_header(row)), None)
    used = rows.used if end is None else rows.used[rows.used < end]
    skipped = _skipped(rows, used, [row for row in suspects if end is None or row < end])
    skipped |= {row: Skip.COPY for row in _copies(rows, used, skipped) if row not in keep}
    skipped |= {row: Skip.PADDING for row in rows.padding() if row not in keep}
    skipped |= dict.fromkeys(rows.continuations() - keep, Skip.CONTINUATION)
    skipped |= {row: Skip.CHOSEN for row in skip if row in used}
    return Body(used[~np.isin(used, list(skipped))] if skipped else used, dict(sorted(skipped.items())), end)


def _skipped(rows: Rows, used: NDArray[np.intp], suspects: list[int]) -> dict[int, Skip]:
    skipped: dict[int, Skip] = {}
    ends, summed = _ending(rows, used, suspects), False
    block, closed = 0, False  # where the cases since the last break start; whether a total has ended them
    for row, at in zip(suspects, np.searchsorted(used, suspects).tolist(), strict=True):
        at_edge = at == 0 or row in ends
        covered = [used[block:at]]
        if at_edge:
            covered.append(np.setdiff1d(used[:at], list(skipped), assume_unique=True) if at else used[1:])
        closed = row in ends and (closed or not rows.counts[row - 1])
        if rows.repeats_header(row):
            skipped[row] = Skip.HEADER
        elif rows.is_heading(row):
            skipped[row] = Skip.NOTE if row in ends else Skip.HEADING
        elif rows.is_summary(row, at_edge, covered):
            skipped[row], closed, summed = Skip.SUMMARY, True, row in ends
        elif (summed and rows.is_unnumbered(row)) or (
            rows.is_note(row) if closed else not at and rows.describes_columns(row)
        ):
            skipped[row] = Skip.NOTE
        if row in skipped:
            block = at + 1
    return skipped


def _copies(rows: Rows, used: NDArray[np.intp], skipped: dict[int, Skip]) -> list[int]:
    """The last block, if it only repeats cases. Under a heading of its own they would count twice."""
    starts = [row for row, why in skipped.items() if why in (Skip.HEADING, Skip.HEADER)]
    if not starts:
        return []
    cases = used[~np.isin(used, list(skipped))]
    block = cases[cases > max(starts)]
    return block.tolist() if rows.are_copies(block, cases[cases < max(starts)]) else []


def _ending(rows: Rows, used: NDArray[np.intp], suspects: list[int]) -> set[int]:
    """The last rows, back to the last that is plainly a case."""
    ends: set[int] = set()
    looked_at = set(suspects)
    for row in used[: -TAIL - 1 : -1].tolist():
        if row not in looked_at:
            break
        doubtful = rows.is_note(row) or is_summary_label(rows.label(row)) or rows.is_unnumbered(row)
        if doubtful or not ends:
            ends.add(row)
        if not doubtful:
            break
    return ends
