"""Numbering the cases that some columns name, so that the same case has one number in every table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.finding.table import Series
from desktop_app.data.sheets import Cell, Column, cell_text, paced, remembered
from desktop_app.data.words import shape

Codes = NDArray[np.intp]
UNNAMED = -1
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_WHOLE = re.compile(r"(\d+)\.0+")


@dataclass(frozen=True, eq=False)
class Keys:
    codes: tuple[Codes, ...]  # for each table, by row; UNNAMED where the cells are blank
    count: int
    name: Callable[[int], str]

    @cached_property
    def code_of(self) -> dict[str, int]:
        return {self.name(code): code for code in range(self.count)}


def _plain(column: Column) -> Sequence[Cell]:
    """The cells without surrounding space. A column of numbers alone stays as it is."""
    cells = column.cells
    try:
        texts = list(map(str.strip, paced(cells)))  # type: ignore[arg-type]
    except TypeError:
        if str not in set(map(type, paced(cells))):
            return cells
        texts = [cell_text(cell).strip() for cell in cells]
    if any(text.endswith(".0") for text in (*texts[:20], *texts[-20:])):
        texts = [found[1] if (found := _WHOLE.fullmatch(text)) else text for text in texts]
    return texts


def _loosely(cell: Cell) -> str:
    text = " ".join(normalize("NFKC", cell_text(cell)).casefold().translate(_QUOTES).split())
    return text.lstrip("0") or "0" if text.isdecimal() else text


def keys_of(columns: Sequence[Column], *, loosely: bool = False) -> Keys:
    """One column of each table. `loosely` also ignores letter case, spacing, curly quotes and leading 0s."""
    return _keys(columns[0], tuple(columns[1:]), loosely)


@remembered
def _keys(first: Column, rest: tuple[Column, ...], loosely: bool) -> Keys:
    plain = [_plain(column) for column in (first, *rest)]
    if len({type(cells[0]) for cells in plain if cells}) > 1:
        plain = [list(map(cell_text, paced(cells))) for cells in plain]
    joint = Column(list(chain.from_iterable(plain)) if rest else plain[0]).distinct
    names, codes = joint.cells, joint.codes
    if loosely:
        merged = Column(list(map(_loosely, names))).distinct
        names = [names[at] for at in first_places(merged.codes, len(merged.cells)).tolist()]
        codes = merged.codes[codes]
    if not all(paced(names)) and "" in names:
        codes = np.where(codes == names.index(""), UNNAMED, codes)
    ends = np.cumsum([len(cells) for cells in plain])
    return Keys(tuple(np.split(codes, ends[:-1])), len(names), lambda code: cell_text(names[code]))


def first_places(codes: Codes, count: int) -> Codes:
    """Where each code first occurs; `len(codes)` for one that never does."""
    first = np.full(count, len(codes), np.intp)
    first[codes[::-1]] = np.arange(len(codes) - 1, -1, -1)
    return first


@remembered
def together(one: Keys, other: Keys) -> Keys:
    """Cases that are named by both."""
    size = other.count + 1
    pairs = np.concatenate([(a + 1) * size + b + 1 for a, b in zip(one.codes, other.codes, strict=True)])
    used, codes = np.unique(pairs, return_inverse=True)
    codes[pairs == 0] = UNNAMED

    def name(code: int) -> str:
        a, b = divmod(int(used[code]), size)
        return " · ".join([one.name(a - 1) if a else "", other.name(b - 1) if b else ""])

    ends = np.cumsum([len(own) for own in one.codes])
    return Keys(tuple(np.split(codes, ends[:-1])), len(used), name)


def within(scopes: Sequence[str], keys: Keys) -> Keys:
    """The same name in tables of different scopes is a different case."""
    names = list(dict.fromkeys(scopes))
    codes = [
        np.where(own < 0, UNNAMED, names.index(scope)) for scope, own in zip(scopes, keys.codes, strict=True)
    ]
    return together(Keys(tuple(codes), len(names), names.__getitem__), keys)


def is_numbered(series: Series) -> bool:
    """Whether the ids are like 1, 2, 3 or Q1, Q2, Q3."""
    texts = [cell_text(cell) for cell in series.profile.sample]
    if len({shape(text) for text in texts}) != 1 or any(len(text) > 16 for text in texts):
        return False
    numbers = [int(digits) for text in texts for digits in re.findall(r"\d+", text)[-1:]]
    return bool(numbers) and max(numbers) <= 2 * len(series.column.cells)
