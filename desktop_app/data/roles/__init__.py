"""Step 2: what each column of a table is for. `by_header` guesses, and `by_context` settles it."""

from dataclasses import dataclass
from enum import StrEnum

from desktop_app.data.choices import NONE
from desktop_app.data.finding.table import Series, Table
from desktop_app.data.sheets import remembered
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

    @property
    def questions(self) -> list[Series]:
        return self.settled(Role.QUESTION)


def chosen_columns(table: Table, settings: Settings, name: str) -> list[Series]:
    typed = [entry for entry in entries(settings.get(name, ())) if entry.casefold() != NONE]
    return [series for entry in typed if (series := table.named(entry))]


def is_off(settings: Settings, name: str) -> bool:
    return [entry.casefold() for entry in entries(settings.get(name, ()))] == [NONE]
