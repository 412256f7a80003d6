"""The zip behind a project: a format version, the sources as they were read, and the work done on them."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from desktop_app import __version__
from desktop_app.analyses.panes import PANES
from desktop_app.data.sheets import Sheet, Source
from desktop_app.document.document import Document
from desktop_app.document.overlay import Overlay
from desktop_app.files.atomic import not_saved, written_atomically
from desktop_app.files.progress import Progress, meter
from desktop_app.files.project.codec import Decoder, Encoder
from desktop_app.problems import Problem

# Raise it whenever a stored dataclass gains, loses or renames a field, and keep reading the earlier ones.
FORMAT_VERSION = 1
_FORMAT = "tellapart project"
_MOST_BYTES = 2 * 1024**3
_TOO_LARGE = "it holds more than 2 GB of data, which is the limit."
# RuntimeError is how zipfile reports a password or an unknown compression, and json too deep a nesting.
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, TypeError, LookupError, OverflowError, RuntimeError)


@contextmanager
def created(path: Path, sources: Sequence[Source] = ()) -> Iterator[ZipFile]:
    with (
        written_atomically(path, sources) as stream,
        ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        label = {"format": _FORMAT, "version": FORMAT_VERSION, "written_by": __version__}
        archive.writestr("format.json", json.dumps(label))
        yield archive
        if _unpacked_size(archive) > _MOST_BYTES:
            raise not_saved(path, f"{_TOO_LARGE} Remove a file from the project.")


@contextmanager
def opened(path: Path) -> Iterator[ZipFile]:
    damaged = Problem(
        f"{path.name} is damaged, or is not a Tellapart project. It was left as it is. "
        "Try a backup or an earlier copy."
    )
    try:
        stream = path.open("rb")
    except FileNotFoundError:
        raise Problem(f"{path.name} was not found. It may have been moved or renamed.") from None
    except OSError as error:
        raise Problem(f"{path.name} could not be opened: {error.strerror}.") from error
    try:
        with stream, ZipFile(stream) as archive:
            if _unpacked_size(archive) > _MOST_BYTES:
                raise Problem(f"{path.name} was not opened: {_TOO_LARGE}")
            label = json.loads(archive.read("format.json"))
            if label["format"] != _FORMAT or label["version"] < 1:
                raise damaged
            if label["version"] > FORMAT_VERSION:
                raise Problem(
                    f"{path.name} was saved by a newer version of Tellapart than this one ({__version__}). "
                    "Update Tellapart to open it. The file was left as it is."
                )
            yield archive
    except (*_DAMAGE, OSError) as error:
        raise damaged from error


def write_sources(archive: ZipFile, sources: Sequence[Source], progress: Progress) -> None:
    cells = sum(sheet.height * len(sheet.columns) for sheet in _sheets(sources))
    Encoder(archive, "sources", (), meter(progress, cells)).write(sources)


def write_work(archive: ZipFile, document: Document) -> None:
    Encoder(archive, "work", _sheets(document.sources), lambda _: None).write(replace(document, sources=()))


def read_sources(archive: ZipFile, progress: Progress) -> tuple[Source, ...]:
    decoder = Decoder(archive, (), meter(progress, _unpacked_size(archive)))
    sources: tuple[Source, ...] = decoder.read("sources", tuple[Source, ...])
    if any(len(column.cells) != sheet.height for sheet in _sheets(sources) for column in sheet.columns):
        raise ValueError("A sheet’s columns differ in length.")
    return sources


def read_work(archive: ZipFile, sources: tuple[Source, ...]) -> Document:
    sheets = _sheets(sources)
    document: Document = Decoder(archive, sheets, lambda _: None).read("work", Document)
    sound = (
        [overlay.original for overlay in document.overlays] == sheets
        and all(map(_fits_its_sheet, document.overlays))
        and all(name in PANES for name in document.panes)
        and all(0 <= state.selected < len(state.scenarios) for state in document.panes.values())
    )
    if not sound:
        raise ValueError("The work does not fit the sheets or the panes.")
    return replace(document, sources=sources)


def _fits_its_sheet(overlay: Overlay) -> bool:
    keys, origins = overlay.next_row_key, (None, *range(len(overlay.original.columns)))
    return (
        keys >= overlay.original.height
        and all(0 <= run.start < run.stop <= keys for run in overlay.rows)
        and {column.origin for column in overlay.columns}.issubset(origins)
        and all(0 <= key < keys for column in overlay.columns for key in column.cells)
    )


def _sheets(sources: Sequence[Source]) -> list[Sheet]:
    return [sheet for source in sources for sheet in source.sheets]


def _unpacked_size(archive: ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())
