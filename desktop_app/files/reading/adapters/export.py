"""The sheet that every adapter makes: one header row, and a row for each case, system and repeat."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from desktop_app.data import choices
from desktop_app.data.sheets import Cell, Source, cell_text
from desktop_app.files.reading.columns import as_cell
from desktop_app.files.reading.records import sheet_of
from desktop_app.problems import Choice, Setting

ERROR = "ERROR"
OUTPUT = "Output"
SYSTEM = "System"

Row = dict[str, Cell]


def export(
    name: str,
    rows: Iterable[Row],
    *,
    case: Sequence[str],
    metric: str,
    system: str = "",
    ignored: Sequence[str] = (),
    notes: Sequence[str],
) -> Source:
    """`system` names the one system of the whole file. Several are named in the rows, under SYSTEM."""
    sheet = sheet_of(name, rows)
    titles = {column.cells[0] for column in sheet.columns}
    hints: dict[str, Setting] = {
        choices.HEADER_ROW.name: "1",
        choices.SYSTEM.name: SYSTEM if SYSTEM in titles else choices.NONE,
        choices.LAYOUT.name: "" if SYSTEM in titles else "sheets",
        choices.ID.name: tuple(case),
        choices.METRIC.name: metric,
        choices.OUTPUT.name: OUTPUT,
        choices.IGNORE.name: tuple(title for title in ignored if title in titles),
    }
    sheet = replace(sheet, hints={flag: value for flag, value in hints.items() if value})
    return Source("", (sheet,), system=system, reading=tuple(map(Choice, filter(None, notes))))


def text_of(value: Any) -> str:
    return cell_text(as_cell(value))


def titled(fields: Mapping[str, Any], taken: Iterable[str], kind: str) -> Row:
    """The user's own fields as cells, renamed where one would take a column that is in use."""
    used = {title.casefold() for title in taken}
    return {f"{key} ({kind})" if key.casefold() in used else key: as_cell(v) for key, v in fields.items()}
