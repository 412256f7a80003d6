"""What each column of a table is for."""

from dataclasses import dataclass
from enum import StrEnum

from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import (
    NONE,
)
from desktop_app.data.kinds import number_in, number_of, profile
from desktop_app.data.sheets import Cell, Column, remembered
from desktop_app.data.table import Series, Table
from desktop_app.data.words import has
from desktop_app.fields import entries
from desktop_app.problems import Settings


class Role(StrEnum):
    ID = "id"
    QUESTION = "question"
    GROUP = "group"
    SYSTEM = "system"
    REPEAT = "repeat"
    TURN = "turn"
    DATE = "date"
    KEY = "answer key"
    PREDICTION = "prediction"
    WINNER = "winner"
    METRIC = "measure’s name"
    RESULT = "result"
    OUTPUT = "output"
    SLICE = "slice"
    IGNORED = "ignored"
    OTHER = ""


@dataclass(frozen=True, eq=False)
class Roles:
    table: Table
    settings: Settings  # the user's choices over the adapter's hints
    of: dict[Series, Role]

    def having(self, *roles: Role) -> list[Series]:
        return [series for series, role in self.of.items() if role in roles]

    def first(self, role: Role) -> Series | None:
        return next(iter(self.having(role)), None)

    @remembered
    def settled(self, *roles: Role) -> list[Series]:
        """As `having`, but kept: for use once every role has been given."""
        return self.having(*roles)

    def role_of(self, series: Series) -> str:
        return self.of[series].value

    @property
    def questions(self) -> list[Series]:
        return self.settled(Role.QUESTION)


def chosen_columns(table: Table, settings: Settings, name: str) -> list[Series]:
    typed = [entry for entry in entries(settings.get(name, ())) if entry.casefold() != NONE]
    return [series for entry in typed if (series := table.named(entry))]


def is_off(settings: Settings, name: str) -> bool:
    return [entry.casefold() for entry in entries(settings.get(name, ()))] == [NONE]


def comparable(cell: Cell) -> str | float:
    """A cell without what does not matter when it is held against an answer key."""
    if not isinstance(cell, str):
        return cell
    text = " ".join(cell.split()).casefold()
    plain = len(text) < 16 and text.lstrip("-").replace(".", "", 1).replace(",", "").isdecimal()
    return number if plain and (number := number_in(text)) is not None else text


@remembered
def counts_rows(column: Column) -> bool:
    """Whether the cells are whole numbers that run, in some order, from about 1 to about their count."""
    cells = profile(column).sample
    sample = [number_of(cell) for cell in cells] if profile(column).has_values else []
    numbers = [number for number in sample if number is not None and number % 1 == 0]
    if not numbers or len(numbers) < len(sample):
        return False
    return 0 <= min(numbers) <= 2 + len(column.cells) / 20 and max(numbers) <= 2 * len(column.cells) + 2


def is_tie(cell: Cell) -> bool:
    return isinstance(cell, str) and (vocab.fold(cell) in vocab.TIE or has(cell, vocab.TIE - {"even"}))
