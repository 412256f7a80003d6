"""The rows and columns of one table that belong to each system."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import BLANK, OUTPUT
from desktop_app.data.finding.table import Positions, Series, Table
from desktop_app.data.kinds import Kind, Sense, is_tie, sense_of
from desktop_app.data.labels import filled_down, labels_of
from desktop_app.data.naming import Standing, cut_system, is_measure, standing
from desktop_app.data.results import Labels
from desktop_app.data.roles import Role, Roles, chosen_columns
from desktop_app.data.roles.predictions import agreement, overlap
from desktop_app.data.sheets import Cell, Column, cell_text
from desktop_app.data.systems.in_columns import Slot, measures_of_one
from desktop_app.data.words import has, only, words

WINS = "Wins"
_DEGREES = frozenset({"is", "much", "slightly"})
_RELATIVE = {"+": "Candidate", "-": "Baseline"}  # `Better` and `Worse` speak of the candidate


@dataclass(frozen=True, eq=False)
class Part:
    """One system's values of one measure, in one column of one table."""

    system: str
    measure: str
    roles: Roles
    series: Series
    positions: Positions
    scope: str = ""  # the sheet's name, where sheets are parts of one set

    @property
    def table(self) -> Table:
        return self.roles.table

    @property
    def output(self) -> Series | None:
        """The column with what this system answered."""
        if self.roles.of.get(self.series) is Role.PREDICTION:
            return self.series
        texts = [s for s in self.roles.settled(Role.OUTPUT, Role.OTHER) if not s.profile.has_values]
        texts.sort(key=lambda series: self.roles.of[series] is not Role.OUTPUT)
        own = [s for s in texts if cut_system(s.title, [self.system]) and not has(s.title, vocab.NOTE)]
        if own or cut_system(self.series.title, [self.system]):
            return next(iter(own), None)
        chosen = chosen_columns(self.table, self.roles.settings, OUTPUT.name)
        return next(iter(chosen), self.roles.first(Role.OUTPUT))


def system_labels(roles: Roles) -> Labels:
    """Each row's system. Two columns, such as a model and a prompt, name it together."""
    each = [labels_of(replace(s, column=filled_down(s.column))) for s in roles.having(Role.SYSTEM)]
    whole, *rest = each
    for labels in rest:
        size = len(labels.names)
        pairs, first, codes = np.unique(
            whole.codes * size + labels.codes, return_index=True, return_inverse=True
        )
        order = np.argsort(first)
        names = [
            f"{whole.names[pair // size]} · {labels.names[pair % size]}" for pair in pairs[order].tolist()
        ]
        whole = Labels(f"{whole.title} · {labels.title}", names, np.argsort(order)[codes])
    return whole


def rows_by_label(labels: Labels) -> dict[str, Positions]:
    return dict(zip(labels.names, labels.members(), strict=True))


def parts_of(roles: Roles, slots: Sequence[Slot]) -> list[Part]:
    """A table that holds one system leaves its name blank."""
    every = np.arange(roles.table.height)
    if winner := roles.first(Role.WINNER):
        return _wins(roles, winner, every)
    if slots:
        parts = _blind(roles, slots) or [Part(s.system, s.measure, roles, s.series, every) for s in slots]
    else:
        systems = rows_by_label(system_labels(roles)) if roles.having(Role.SYSTEM) else {"": every}
        parts = [
            Part(system, slot.measure, roles, slot.series, positions)
            for slot in measures_of_one(roles)
            for system, positions in systems.items()
            if system != BLANK
        ]
    names = roles.first(Role.METRIC)
    return _by_measure_name(parts, labels_of(names)) if names else parts


def _blind(roles: Roles, slots: Sequence[Slot]) -> list[Part]:
    """In a blind test the systems change sides, and `model_a` says whose score `score_a` is."""
    seats = _seats(roles, {_side(slot.system) for slot in slots})
    pair = list(seats.values())
    if not pair or not overlap(*pair) or agreement(*pair):
        return []
    return [
        Part(system, slot.measure, roles, slot.series, positions)
        for slot in slots
        if slot.series not in pair
        for system, positions in rows_by_label(labels_of(seats[_side(slot.system)])).items()
    ]


def _by_measure_name(parts: Sequence[Part], names: Labels) -> list[Part]:
    """Where a column names each row's measure, rows of different measures are never repeats."""
    valued = {part.measure for part in parts if standing(part.measure) < Standing.COST}
    return [
        replace(part, measure=name if len(valued) < 2 else f"{name} {part.measure}", positions=positions)
        for part in parts
        if part.measure in valued
        for code, name in enumerate(names.names)
        if len(positions := part.positions[names.codes[part.positions] == code])
    ]


def _wins(roles: Roles, winner: Series, every: Positions) -> list[Part]:
    """A win is a pass for the winner and a failure for the other side. In a tie neither wins."""
    cells = winner.column.distinct.cells
    names: dict[str, str] = {}
    for cell in cells:
        if not is_tie(cell) and sense_of(cell) not in (Sense.MISSING, Sense.ERROR):
            names.setdefault(_side(cell), _RELATIVE.get(_side(cell), cell_text(cell).strip()))
    seats = _seats(roles, names)
    if len(names) == 1 and not seats:
        (name,) = names.values()
        names["other"] = (
            "Baseline" if has(name, vocab.NEW) else "Candidate" if has(name, vocab.OLD) else "The other"
        )
    parts = []
    for side in seats or sorted(names):
        worth = np.array([_worth(cell, side) for cell in cells], object)
        series = replace(winner, column=Column(worth[winner.column.distinct.codes].tolist()))
        seated = rows_by_label(labels_of(seats[side])) if seats else {names[side]: every}
        parts += [Part(system, WINS, roles, series, positions) for system, positions in seated.items()]
    return parts


def _side(cell: Cell) -> str:
    """`A`, `model_a` and `A is better` are one side."""
    if only(cell_text(cell), vocab.BETTER, vocab.WORSE, _DEGREES) and has(
        str(cell), vocab.BETTER, vocab.WORSE
    ):
        return "+" if has(str(cell), vocab.BETTER) else "-"
    said = [w for w in words(cell_text(cell)) if w not in vocab.WINNER | _DEGREES]
    if len(said) == 2 and said[0] in ("left", "right"):
        return said[0]
    return (
        said[-1] if len(said) == 2 and said[-1] in ("a", "b", "1", "2", "left", "right") else " ".join(said)
    )


def _worth(cell: Cell, side: str) -> Cell:
    if sense_of(cell) in (Sense.MISSING, Sense.ERROR):
        return cell
    return float(not is_tie(cell) and _side(cell) == side)


def _seats(roles: Roles, sides: Iterable[str]) -> dict[str, Series]:
    """Columns such as `model_a` and `model_b`, which say who stood on each side."""
    named = [s for s in roles.table.series if s.kind is Kind.WORDS]
    named = [s for s in named if has(s.title, vocab.SYSTEM) and not is_measure(s.title)]
    seats = {
        _side(series.title): series for series in named if not has(series.title, vocab.OUTPUT, vocab.WINNER)
    }
    return seats if len(seats) == 2 and set(sides) <= set(seats) else {}
