"""From files, folders and pasted text to sheets of cells."""

import csv
import hashlib
import io
from collections.abc import Sequence
from pathlib import Path

from desktop_app.data.sheets import Sheet, Source, columns_of
from desktop_app.files.progress import Progress, unwatched
from desktop_app.problems import Problem

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
SUFFIXES: tuple[str, ...] = (*WORKBOOKS, ".csv", ".tsv", ".txt", ".json", ".jsonl", ".eval")


def read_sources(
    paths: Sequence[Path], encoding: str | None = None, progress: Progress = unwatched
) -> tuple[Source, ...]:
    return tuple(_read(path, encoding) for path in paths)


def read_pasted(text: str, name: str = "Pasted") -> Source:
    return Source(name, (Sheet(name, columns_of(csv.reader(io.StringIO(text), delimiter="\t"))),))


def _read(path: Path, encoding: str | None) -> Source:
    if not path.is_file():
        raise Problem(f"{path.name} was not found.")
    data = path.read_bytes()
    if not data:
        raise Problem(f"{path.name} is empty.")
    sheets = _workbook(path) if path.suffix.lower() in WORKBOOKS else _text(path, data, encoding)
    return Source(path.name, sheets, str(path.absolute()), hashlib.sha256(data).hexdigest())


def _text(path: Path, data: bytes, encoding: str | None) -> tuple[Sheet, ...]:
    import chardet

    text = data.decode(encoding or chardet.detect(data)["encoding"] or "utf-8", "replace")
    delimiter = max("\t;,|", key=text[:5000].count)
    return (Sheet(path.stem, columns_of(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))),)


def _workbook(path: Path) -> tuple[Sheet, ...]:
    from python_calamine import CalamineError, CalamineWorkbook

    def cell(value):
        if isinstance(value, bool):
            return str(value).upper()
        return float(value) if isinstance(value, int | float) else getattr(value, "value", str(value))

    try:
        book = CalamineWorkbook.from_path(path)
        found = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    except CalamineError as error:
        raise Problem(f"{path.name} is damaged.") from error
    rows = [[list(map(cell, row)) for row in sheet.to_python(False, preserve_errors=True)] for sheet in found]
    return tuple(Sheet(sheet.name, columns_of(cells)) for sheet, cells in zip(found, rows, strict=True))
