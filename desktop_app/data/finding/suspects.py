"""The few rows of a table that may not be cases. Only these get a closer look."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.finding.header import text_at
from desktop_app.data.finding.row_signs import TAIL, Rows
from desktop_app.data.sheets import Cell, Column, chunks, remembered

_STEMS = sorted(vocab.TOTAL | {"average", "mean", "mittelwert", "moyenne", "promedio", "среднее", "平均"})


def suspects_among(rows: Rows) -> list[int]:
    used = rows.used
    plain_end = all(rows.named_as_usual(row) for row in used[-2:].tolist())
    found = {*rows.set_apart, *used[:3].tolist(), *used[-2 if plain_end else -TAIL :].tolist()}
    gaps = np.flatnonzero(np.diff(used) > 1)
    if len(gaps) < 1000:  # more, and the gaps are only spacing
        found.update(used[gaps].tolist(), used[gaps + 1].tolist())
    if len(rows.columns) > 1:
        found.update(used[rows.counts[used] == 1][:1000].tolist())
    for index in {rows.columns[0], rows.name_column or rows.columns[0]}:
        found.update(_rows_naming_a_total(rows.sheet.columns[index]))
    for row in rows.header.rows:
        for index in [at for at in rows.columns if text_at(rows.sheet, row, at)][:1]:
            found.update(_rows_holding(rows.sheet.columns[index], rows.sheet.cell(row, index)))
    return sorted(row for row in found if rows.header.first <= row < rows.sheet.height and rows.counts[row])


@remembered
def _rows_naming_a_total(column: Column) -> list[int]:
    if len(column.cells) > 5000 and sum(len(str(cell)) for cell in column.cells[100:200]) > 3000:
        return []  # too much text to search; totals there still show by the gaps around them
    rows, first = [], 0
    for cells in chunks(column.cells):
        rows += [first + row for row in _naming_a_total(cells)]
        first += len(cells)
    return rows


def _naming_a_total(cells: Sequence[Cell]) -> Iterator[int]:
    try:
        text = "\0".join(cells).lower()  # type: ignore[arg-type]
    except TypeError:
        text = "\0".join([cell if isinstance(cell, str) else "" for cell in cells]).lower()
    for stem in filter(str.isascii, _STEMS) if text.isascii() else _STEMS:
        row, end = 0, 0
        while (at := text.find(stem, end)) >= 0:
            row += text.count("\0", end, at)
            yield row
            end = at + len(stem)


@remembered
def _rows_holding(column: Column, cell: Cell) -> list[int]:
    rows = [-1]
    with suppress(ValueError):
        while True:
            rows.append(column.cells.index(cell, rows[-1] + 1))
    return rows[1:]
