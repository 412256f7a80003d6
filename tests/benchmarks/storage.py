"""Saving, opening, autosaving, refreshing and exporting."""

import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas

from desktop_app.analyses.panes import PANES
from desktop_app.data.sheets import Column, Sheet, Source
from desktop_app.document import edits
from desktop_app.document.answer import answer
from desktop_app.document.document import Document
from desktop_app.document.refresh import refreshed
from desktop_app.files.project import open_project, save_project
from desktop_app.files.recovery import Autosave
from desktop_app.files.workbook import write_workbook
from tests.benchmarks.timing import against, seconds, times, within

COMPARE = PANES["compare"]


def results(count):
    random = np.random.default_rng(1)
    columns = {
        "Case id": [f"T-{n}" for n in range(count)],
        "Topic": random.choice(["Billing", "Returns", "Shipping"], count).tolist(),
        "Question": [f"Why was I charged twice for order {n}?" for n in range(count)],
        "v1": random.choice(["Pass", "Fail"], count, p=[0.7, 0.3]).tolist(),
        "v2": random.choice(["Pass", "Fail"], count, p=[0.72, 0.28]).tolist(),
    }
    sheet = Sheet("run", tuple(Column((title, *cells)) for title, cells in columns.items()))
    return Document().with_sources([Source("run.csv", (sheet,))])


def in_background(work):
    """How long the work takes on a thread, and the longest that it keeps this one waiting."""
    thread, pause = threading.Thread(target=work), 0.0
    start = last = time.perf_counter()
    thread.start()
    while thread.is_alive():
        time.sleep(0.001)
        now = time.perf_counter()
        pause, last = max(pause, now - last), now
    return last - start, pause


def regraded(document, row):
    flipped = "Fail" if document.overlays[0].sheet.cell(row, 4) == "Pass" else "Pass"
    return edits.with_cells(document, 0, {(row, 4): flipped})


def rows():
    with tempfile.TemporaryDirectory() as name:
        yield from _export(Path(name))
        yield from _regrades()
        yield from _million(Path(name))


def _export(folder):
    found = answer(results(20_000), COMPARE)
    frame = pandas.DataFrame(
        {column.label: column.values for column in found.report.cases.table().shown_columns}
    )
    ours = seconds(lambda: write_workbook(folder / "ours.xlsx", [found]), 3)
    theirs = seconds(lambda: frame.to_excel(folder / "theirs.xlsx", index=False), 1)
    yield against("Export 20,000 cases", ours, "pandas to_excel", theirs, 1)


def _regrades():
    for count, limit in ((2_000, 0.05), (200_000, 0.3)):
        document, row = results(count), iter(range(1, 100))
        taken = seconds(lambda document=document, row=row: answer(regraded(document, next(row)), COMPARE))
        yield within(f"From a regrade to the verdict, with what it was before, {count:,} rows", taken, limit)
    edited = regraded(document, 5)
    later = results(201_000).sources[0]
    yield within("Refresh 200,000 rows with a regrade", times(lambda: refreshed(edited, 0, later), 1)[0], 5)


def _million(folder):
    document, project = regraded(results(1_000_000), 5), folder / "work.tellapart"
    found, autosave = answer(document, COMPARE), Autosave(folder)
    for name, work, limit in (
        ("Save", lambda: save_project(project, document), 5),
        ("Open", lambda: open_project(project), 5),
        ("Export", lambda: write_workbook(folder / "million.xlsx", [found]), 60),
    ):
        taken, pause = in_background(work)
        yield within(f"{name} a million rows", taken, limit)
        yield within(f"{name} a million rows: longest wait for the window", pause, 0.1)
    autosave.write(document)
    taken = seconds(lambda: autosave.write(replace(document, notes={"T-1": "Ask Sam"})))
    autosave.discard()
    yield within("Autosave a million rows again", taken, 0.05)
