"""From files, folders and pasted text to sheets of cells. What a file holds decides how it is read."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from desktop_app.data.sheets import Source
from desktop_app.files.progress import Progress, stage, unwatched
from desktop_app.files.reading.folders import SUFFIXES, Folder
from desktop_app.files.reading.formats import read_cells, read_file
from desktop_app.files.reading.refusals import NoResults, Unreadable, naming

__all__ = ["SUFFIXES", "read_pasted", "read_sources"]


def read_sources(
    paths: Sequence[Path], encoding: str | None = None, progress: Progress = unwatched
) -> tuple[Source, ...]:
    """A folder gives its result files, and the first of them says what was passed over."""
    sources: list[Source] = []
    for done, path in enumerate(paths):
        watch = stage(progress, done / len(paths), (done + 1) / len(paths))
        with naming(path.name or str(path)):
            sources += (
                _read_folder(path, encoding, watch) if path.is_dir() else [read_file(path, encoding, watch)]
            )
    return tuple(sources)


def read_pasted(text: str, name: str = "Pasted") -> Source:
    """Cells copied from Excel or Google Sheets, or the text of a CSV or JSON file."""
    with naming("The pasted text"):
        return read_cells(text, name)


def _read_folder(path: Path, encoding: str | None, progress: Progress) -> list[Source]:
    folder = Folder(path)
    files = folder.likely_files()
    sources, first_cause = [], ""
    for done, file in enumerate(files):
        with naming(folder.name_of(file)):
            try:
                source = read_file(
                    file, encoding, stage(progress, done / len(files), (done + 1) / len(files))
                )
            except NoResults as cause:
                first_cause = first_cause or f"{folder.name_of(file)} {cause}"
                folder.pass_over(file)
            else:
                sources += [source] if folder.keeps(file, source) else []
    if not sources:
        advice = "It needs a workbook, or a CSV or JSON file, with a row for each case."
        raise Unreadable(f"holds no files of results. {first_cause or advice}")
    return [replace(sources[0], reading=(folder.note(len(sources)), *sources[0].reading)), *sources[1:]]
