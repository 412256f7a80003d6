"""Eval tools' exports, recognised by their content and turned into ordinary sheets.

An adapter is a module with any of the four functions below, each giving None for what is not its own. To add
a tool, write that module and name it in ADAPTERS.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop_app.data.sheets import Sheet, Source
from desktop_app.files.progress import Progress
from desktop_app.files.reading.adapters import inspect_ai, lm_eval, promptfoo_csv, promptfoo_json
from desktop_app.files.reading.refusals import Unreadable

if TYPE_CHECKING:
    from desktop_app.files.reading.archives import Archive

ADAPTERS = (promptfoo_json, promptfoo_csv, lm_eval, inspect_ai)


def from_document(document: Any, progress: Progress) -> Source | None:
    """A file that is one JSON object."""
    return _offer("from_document", document, progress) if isinstance(document, dict) else None


def from_lines(first: Any, records: Iterator[Any], path: Path) -> Source | None:
    """A list of JSON objects, recognised by the first. `records` gives that one too."""
    return _offer("from_lines", first, records, path) if isinstance(first, dict) else None


def from_sheet(sheet: Sheet) -> Source | None:
    return _offer("from_sheet", sheet)


def from_archive(archive: "Archive", progress: Progress) -> Source | None:
    return _offer("from_archive", archive, progress)


def _offer(function: str, *content: Any) -> Source | None:
    for adapter in ADAPTERS:
        try:
            source: Source | None = (
                getattr(adapter, function)(*content) if hasattr(adapter, function) else None
            )
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            # Adapters assume their tool's shape. JSON can hold anything, so this is their one check.
            raise Unreadable(
                f"looks like results from {adapter.TOOL}, but a part is missing or changed. Export it again."
            ) from error
        if source:
            return source
    return None
