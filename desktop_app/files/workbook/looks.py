"""The workbook's colours and type, and the one function that fills a cell with them."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from unicodedata import east_asian_width

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from desktop_app.files.workbook.cells import looks_like_formula, stored
from desktop_app.report.charts import Tone
from desktop_app.report.tables import Value

FONT = "Calibri"
INK, MUTED, RULE, PANEL, WHITE = "1C2230", "5B6577", "DFE3EA", "F4F5F7", "FFFFFF"
COLOURS = {
    Tone.MAIN: "2F5FD0",
    Tone.SECOND: "8A4FBF",
    Tone.GOOD: "0B7A5B",
    Tone.BAD: "BF4419",
    Tone.WARNING: "8A5A00",
    Tone.QUIET: MUTED,
}


def tint(tone: Tone, strength: float = 0.11) -> str:
    """The tone's colour thinned with white."""
    return bytes(round(255 - (255 - part) * strength) for part in bytes.fromhex(COLOURS[tone])).hex().upper()


@dataclass(frozen=True)
class Look:
    size: float = 11
    bold: bool = False
    colour: str = INK
    fill: str | None = None
    across: str = "left"
    down: str = "center"
    indent: int = 0
    ruled: bool = False  # a hairline below
    wrapped: bool = True
    underlined: bool = False


BODY = Look()
SMALL = Look(10, colour=MUTED)
TITLE = Look(20, bold=True)
HEADING = Look(12, bold=True, down="bottom", ruled=True)
HEADER = Look(bold=True, colour=WHITE, fill=INK, indent=1)
ROW = Look(ruled=True, indent=1)


def put(cell: Any, value: Value, look: Look, number_format: str = "General") -> None:
    cell.value = kept = stored(value)
    cell.font, cell.alignment, cell.fill, cell.border = _parts(look)
    cell.number_format = number_format
    if isinstance(kept, str):
        cell.data_type = "s"  # openpyxl took "=1+1" for a formula and "#N/A" for an error
        cell.quotePrefix = looks_like_formula(kept)


@cache
def _parts(look: Look) -> tuple[Any, Any, Any, Any]:
    underline = "single" if look.underlined else None
    return (
        Font(name=FONT, size=look.size, bold=look.bold, color=f"FF{look.colour}", underline=underline),
        Alignment(horizontal=look.across, vertical=look.down, wrap_text=look.wrapped, indent=look.indent),
        PatternFill("solid", fgColor=f"FF{look.fill}") if look.fill else PatternFill(),
        Border(bottom=Side("thin", color=f"FF{RULE}")) if look.ruled else Border(),
    )


def text_width(text: str, look: Look = BODY) -> float:
    """Roughly, in the unit of a column's width."""
    letters = len(text) if text.isascii() else sum(1 + (east_asian_width(sign) in "WF") for sign in text)
    return letters * look.size / 11 * (0.96 if look.bold else 0.9)


def text_height(text: str, width: float, look: Look) -> float:
    """In points. Excel does not fit a row to merged cells, so we must."""
    room, lines = max(width - 1.5 - 1.5 * look.indent, 1), 0.0
    for paragraph in text.split("\n"):
        lines, used = lines + 1, 0.0
        for word in paragraph.split(" "):
            size = text_width(word + " ", look)
            if used and used + size > room:
                lines, used = lines + 1, 0.0
            more, used = divmod(used + size, room + 1)
            lines += more
    return min(lines * look.size * 1.34 + 5, 409)  # Excel's tallest row
