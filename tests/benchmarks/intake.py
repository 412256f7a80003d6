"""Understanding a sheet, beside reading it, and the answer to one edit."""

import csv
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from desktop_app.data.dataset import Dataset
from desktop_app.data.sheets import Column
from desktop_app.files.reading import read_sources
from tests.benchmarks.timing import Row, duration, slowest

ABOUT = ["Case id", "Topic", "Question"]
LAYOUTS = ("a column per system", "a row per case and system", "a file per system")


def write(layout, folder, count):
    """Files of nine columns and `count` rows in all."""
    rng = random.Random(1)

    def about(n):
        return [f"T-{n:06}", f"Topic {n % 7}", f"What should a customer do about order {n}, which came late?"]

    def result(n):
        answer = f"Ask for a refund of order {n}, quoting {rng.random()}, and keep the parcel until then."
        return [answer, "Pass" if rng.random() < 0.7 else "Fail", rng.randrange(200, 3000)]

    own, half = ["Answer", "Result", "Latency"], range(count // 2)
    notes = ["Notes", "Language"]
    if layout == "a column per system":
        header = ABOUT + [f"{system} {title}" for system in ("Old", "New") for title in own]
        tables = {"wide": [header, *(about(n) + result(n) + result(n) for n in range(count))]}
    elif layout == "a row per case and system":
        rows = ([*about(n), system, *result(n), "", "en"] for system in ("old", "new") for n in half)
        tables = {"long": [[*ABOUT, "Model", *own, *notes], *rows]}
    else:
        tables = {
            name: [[*ABOUT, "Model", *own, *notes], *([*about(n), "m", *result(n), "", "en"] for n in order)]
            for name, order in (("old", half), ("new", half[::-1]))
        }
    for name, table in tables.items():
        with open(folder / f"{name}.csv", "w", newline="") as file:
            csv.writer(file).writerows(table)
    return [folder / f"{name}.csv" for name in tables]


def understand(sources):
    data = Dataset(tuple(sources), {})
    return data.results(data.systems)


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def edited(sources):
    """As after a regrade: one new column, and all the others shared."""
    (sheet,) = sources[0].sheets
    at = next(at for at, column in enumerate(sheet.columns) if column.cells[0].endswith("Result"))
    cells = list(sheet.columns[at].cells)
    cells[5] = "Fail"
    columns = (*sheet.columns[:at], Column(cells), *sheet.columns[at + 1 :])
    return [replace(sources[0], sheets=(replace(sheet, columns=columns),)), *sources[1:]]


def measure(layout, count):
    """The best times to read, to understand and to answer an edit."""
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        paths = write(layout, Path(folder), count)
        for _ in range(3):
            reading, sources = timed(read_sources, paths)
            runs.append((reading, timed(understand, sources)[0], timed(understand, edited(sources))[0]))
    return tuple(map(min, zip(*runs, strict=True)))


def rows():
    found = {count: {each: measure(each, count) for each in LAYOUTS} for count in (2_000, 20_000, 200_000)}
    for count in (20_000, 200_000):
        share, taken, layout = max((own[1] / own[0], own[1], name) for name, own in found[count].items())
        work = f"Working out the layout, {count:,} rows (slowest of {len(LAYOUTS)}: {layout})"
        yield Row(work, f"{duration(taken)}; {share:.0%} of the time to read the CSV", "25%", share <= 0.25)
    for count, limit in ((2_000, 0.02), (200_000, 0.15)):
        taken = {layout: own[2] for layout, own in found[count].items()}
        yield slowest(f"The same after an edit, {count:,} rows", taken, limit)
