"""The rows of a chance table, how they are kept in a scenario's settings, and mistakes in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from desktop_app.fields import Shown, Texts
from desktop_app.problems import Problem, Settings

LET = Texts("let", "Named rows", "One draw or calculation, as NAME=FORMULA: ill=CHANCE(0.1%).")
GIVEN = Texts("given", "Given", "Keep only the outcomes in which this formula is true.")
SHOW = Texts("show", "Show", "The formula whose chances you want to know.")
ORDER = Texts(
    "row",
    "Order of rows",
    "The kind of each row in turn (let, given or show), and any label after it. It never changes the answer.",
    shown=Shown.NEVER,
)


class Kind(StrEnum):
    LET = "let"
    GIVEN = "given"
    SHOW = "show"

    @property
    def label(self) -> str:
        return self.capitalize()


@dataclass(frozen=True)
class Row:
    kind: Kind = Kind.LET
    name: str = ""  # on a Given or Show row, only a label
    formula: str = ""

    @property
    def is_blank(self) -> bool:
        return not self.formula.strip() and (self.kind is not Kind.LET or not self.name)

    @property
    def title(self) -> str:
        return shortened(self.name or self.formula.strip().removeprefix("=").strip())


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def rows_of(settings: Settings) -> tuple[Row, ...]:
    waiting = {
        Kind.LET: [_named(entry) for entry in LET.get(settings)],
        Kind.GIVEN: [Row(Kind.GIVEN, "", formula) for formula in GIVEN.get(settings)],
        Kind.SHOW: [Row(Kind.SHOW, "", formula) for formula in SHOW.get(settings)],
    }
    queues = {kind.value: iter(rows) for kind, rows in waiting.items()}
    ordered = []
    for kind, _, label in (entry.partition(" ") for entry in ORDER.get(settings)):
        if kind in queues and (row := next(queues[kind], None)):
            ordered.append(Row(row.kind, row.name or label, row.formula))
    return (*ordered, *(row for queue in queues.values() for row in queue))


def _named(entry: str) -> Row:
    name, equals, formula = entry.partition("=")
    return Row(Kind.LET, name.strip(), formula) if equals else Row(Kind.LET, "", entry)


def settings_of(rows: Sequence[Row]) -> Settings:
    return {
        LET.name: tuple(f"{row.name}={row.formula}" for row in rows if row.kind is Kind.LET),
        GIVEN.name: tuple(row.formula for row in rows if row.kind is Kind.GIVEN),
        SHOW.name: tuple(row.formula for row in rows if row.kind is Kind.SHOW),
        ORDER.name: tuple(
            "let" if row.kind is Kind.LET else f"{row.kind} {row.name}".strip() for row in rows
        ),
    }


@dataclass(frozen=True, slots=True)
class Where:
    """A stretch of a row's formula, or of its name."""

    row: int
    start: int = 0
    end: int = 0
    in_name: bool = False


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong. Like an error in a spreadsheet, it is also a value, which spreads to what uses it."""

    where: Where
    reason: str
    fix: str | None = None  # text to put in place of the stretch


class Faulty(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.reason)
        self.fault = fault


class Mistake(Problem):
    """A fault, told with its row."""

    def __init__(self, fault: Fault, rows: Sequence[Row]) -> None:
        row = rows[fault.where.row]
        title = row.title if row.kind is Kind.LET else f"{row.kind.label} {row.title}"
        super().__init__(f"Row {fault.where.row + 1} ({title}): {fault.reason}", field=row.kind.value)
        self.fault = fault
