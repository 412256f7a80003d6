"""Columns as names: of systems, slices and groups."""

from dataclasses import replace
from unicodedata import normalize

import numpy as np

from desktop_app.data.choices import BLANK
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import filled, is_blank
from desktop_app.data.results import Labels
from desktop_app.data.sheets import Cell, Column, cell_text, remembered


def labels_of(series: Series) -> Labels:
    """Cells that differ only in letter case or surrounding space share the first one's name."""
    labels = _labels(series.column)
    return Labels(series.title, labels.names, labels.codes)


@remembered
def _labels(column: Column) -> Labels:
    code_of: dict[str, int] = {}
    names: list[str] = []
    codes = []
    for cell in column.distinct.cells:
        name = cell_text(cell).strip() or BLANK
        codes.append(code_of.setdefault(normalize("NFKC", name).casefold(), len(code_of)))
        if len(code_of) > len(names):
            names.append(name)
    merged = len(names) < len(codes)
    return Labels(
        "", names, np.array(codes, np.intp)[column.distinct.codes] if merged else column.distinct.codes
    )


@remembered
def filled_down(column: Column) -> Column:
    """Each blank takes the name above it, as in blocks that are named only on their first row."""
    if filled(column).all():
        return column
    cells: list[Cell] = []
    for cell in column.cells:
        cells.append(cells[-1] if cells and is_blank(cell) else cell)
    return Column(cells)


@remembered
def names_blocks(column: Column) -> bool:
    """Whether the column gives each name once, on the first of several rows."""
    head = column.cells[:2000]
    names = [cell for cell in head if cell != ""] if not all(head) else []
    spaced = "" in head[: len(names)]
    return spaced and not is_blank(head[0]) and 2 <= len(set(names)) == len(names) <= 0.6 * len(head)


def names_in(series: Series) -> Column:
    return filled_down(series.column) if names_blocks(series.column) else series.column


def shown_labels(series: Series) -> Labels:
    return labels_of(replace(series, column=names_in(series)))
