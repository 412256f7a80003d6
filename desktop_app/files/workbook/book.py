"""A workbook being built. openpyxl lays it out; long tables are streamed into the file that it makes."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.page import PageMargins
from openpyxl.writer.excel import ExcelWriter

from desktop_app.files.progress import Progress, meter
from desktop_app.files.workbook.cells import safe_text
from desktop_app.problems import Problem

_LONGEST_NAME = 31
_LARGEST_SHEET = 2_000_000_000  # bytes, in a plain zip
_TOO_LARGE = (
    "The workbook was not saved: its cases hold more than 2 GB. Judge fewer rows, or delete a long column."
)


@dataclass(frozen=True)
class StreamedRows:
    """The XML of the rows that follow a sheet's own, in batches, each with its number of rows."""

    count: int
    extent: str  # of the whole sheet: A1:F201
    batches: Iterator[tuple[int, str]]


class Book:
    def __init__(self, title: str, reserved: tuple[str, ...]) -> None:
        self._workbook = Workbook()
        self._workbook.remove(self._workbook.active)
        self._workbook.properties.title = safe_text(title)[:250]
        self._workbook.properties.creator = "Tellapart"
        self._workbook.properties.modified = datetime.now(UTC).replace(tzinfo=None)
        self._taken = {name.casefold() for name in ("History", *reserved)}  # Excel keeps History for itself
        self._streamed: list[tuple[Any, StreamedRows]] = []

    def free_name(self, wanted: str) -> str:
        """The nearest sheet name that Excel allows and that is not in use."""
        words = re.sub(r"[\[\]:*?/\\]|_(?=x[0-9A-Fa-f]{4}_)", " ", wanted).replace("'", "’")
        words = " ".join("".join(sign if sign.isprintable() else " " for sign in words).split()) or "Table"
        name, copy = _shortened(words, _LONGEST_NAME), 1
        while name.casefold() in self._taken:
            copy += 1
            name = f"{_shortened(words, _LONGEST_NAME - 1 - len(str(copy)))} {copy}"
        self._taken.add(name.casefold())
        return name

    def sheet(self, name: str, *, landscape: bool = False) -> Any:
        """A new sheet, which prints one page wide."""
        sheet = self._workbook.create_sheet(name)
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1, 0
        sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        sheet.page_margins = PageMargins(0.6, 0.6, 0.6, 0.75, footer=0.35)
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "Page &P of &N"
        return sheet

    def move_to_end(self, sheet: Any) -> None:
        self._workbook.move_sheet(sheet, len(self._workbook.sheetnames))

    def stream(self, sheet: Any, rows: StreamedRows) -> None:
        self._streamed.append((sheet, rows))

    def save(self, stream: BinaryIO, progress: Progress) -> None:
        frame = io.BytesIO()
        _WriterInMemory(self._workbook, ZipFile(frame, "w")).save()
        streamed = {sheet.path.lstrip("/"): rows for sheet, rows in self._streamed}
        advance = meter(progress, sum(rows.count for rows in streamed.values()))
        with ZipFile(frame) as parts, ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=2) as archive:
            for name in parts.namelist():
                if name not in streamed:
                    archive.writestr(name, parts.read(name))
                    continue
                rows = streamed[name]
                head, end, tail = parts.read(name).rpartition(b"</sheetData>")
                head = re.sub(rb'(?<=<dimension ref=")[^"]*', rows.extent.encode(), head, count=1)
                with archive.open(name, "w") as entry:
                    entry.write(head)
                    size = 0
                    for count, xml in rows.batches:
                        if (size := size + len(data := xml.encode())) > _LARGEST_SHEET:
                            raise Problem(_TOO_LARGE)
                        entry.write(data)
                        advance(count)
                    entry.write(end + tail)


class _WriterInMemory(ExcelWriter):  # type: ignore[misc]
    """openpyxl's own passes each sheet through a temporary file, with no OSError if that disk is full."""

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts = ws._charts
        writer = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._rels = writer._rels
        self._archive.writestr(ws.path.lstrip("/"), writer.read())
        self.manifest.append(ws)


def _shortened(words: str, longest: int) -> str:
    """Excel counts a name's length in UTF-16 units."""
    units = words.encode("utf-16-le")
    if len(units) <= 2 * longest:
        return words
    return units[: 2 * longest - 2].decode("utf-16-le", "ignore").rstrip() + "…"
