"""Pairing rows by their position, where nothing names the cases."""

from collections.abc import Sequence

import numpy as np

from desktop_app.data.asking import ask
from desktop_app.data.cases.keys import UNNAMED, Codes, Keys
from desktop_app.data.choices import ID, NONE, PAIR_BY
from desktop_app.data.roles import Roles
from desktop_app.problems import Choice, Option, Problem

Side = list[tuple[int, Codes]]  # a system’s tables, by number, each with its rows
PAIRINGS = (
    Option("Pair them by row order", {PAIR_BY.name: "row", ID.name: ()}),
    Option("Treat them as separate sets", {PAIR_BY.name: NONE, ID.name: ()}),
)


def without_names(sides: Sequence[Side], tables: Sequence[Roles], *, repeated: bool) -> Keys:
    if len(sides) == 1:
        return by_order(sides, tables, paired=repeated, repeated=repeated)
    if len(tables) == 1 and sum(len(rows) for side in sides for _, rows in side) > tables[0].table.height:
        return by_order([[(0, np.arange(tables[0].table.height))]], tables, paired=True, repeated=False)
    if len(tables) == 1 and len({len(side[0][1]) for side in sides}) > 1:
        return by_order(sides, tables, paired=False, repeated=repeated)
    found = "Nothing says which rows are the same case: there is no id or question that the systems share."
    raise ask(found, "Do they list the same cases in the same order?", *PAIRINGS)


def by_order(sides: Sequence[Side], tables: Sequence[Roles], *, paired: bool, repeated: bool) -> Keys:
    codes = [np.full(roles.table.height, UNNAMED, np.intp) for roles in tables]
    sizes = [sum(len(rows) for _, rows in side) for side in sides]
    if paired and len(set(sizes)) > 1:
        raise Problem(
            f"The systems have different numbers of rows ({min(sizes):,} and {max(sizes):,}), so they "
            "cannot be paired by row order. Add a column that names each case.",
            questions=(Choice("Or compare them without pairing.", PAIRINGS[1:]),),
        )
    for side in sides if paired else ():
        start = 0
        for table, rows in side:
            codes[table][rows] = np.arange(start, start + len(rows))
            start += 0 if repeated else len(rows)
    return Keys(tuple(codes), max(sizes) if paired else 0, lambda code: f"Case {code + 1}")
