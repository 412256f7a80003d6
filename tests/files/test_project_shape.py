"""A project stores dataclasses by their fields, so changing one changes the file format."""

from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints

from desktop_app.document.document import Document
from desktop_app.files.project.archive import FORMAT_VERSION

# Never edit an entry. For a new shape, raise FORMAT_VERSION, add an entry, and keep reading the old files.
SHAPES = {
    1: {
        "Block": "top left bottom right",
        "Choice": "text options chosen place typed",
        "Column": "cells",
        "ColumnEdits": "origin cells",
        "Document": "sources overlays choices panes notes log",
        "LogEntry": "time text",
        "Option": "label settings",
        "Overlay": "original rows columns next_row_key",
        "PaneState": "scenarios selected",
        "Place": "sheet row column",
        "Scenario": "name settings",
        "Sheet": "name columns merged hidden hidden_rows uncalculated hints",
        "Source": "name sheets path sha256 system reading",
    },
}


def stored_within(hint):
    if is_dataclass(hint):
        yield hint
    for inner in get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint):
        yield from stored_within(inner)


def test_what_is_stored_keeps_its_fields_until_the_format_version_is_raised():
    stored = stored_within(Document)

    shapes = {kind.__name__: " ".join(field.name for field in fields(kind)) for kind in stored}

    assert shapes == SHAPES[FORMAT_VERSION]
