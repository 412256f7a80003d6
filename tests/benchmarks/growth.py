"""How the time and the memory grow with the data, from a CSV file to the answer."""

import csv
import gc
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import answer
from desktop_app.files.opening import open_document
from tests.benchmarks import intake
from tests.benchmarks.timing import Row

SMALL, LARGE = 20_000, 200_000
RANDOM = Random(1)


def grade(rate=0.7):
    return "Pass" if RANDOM.random() < rate else "Fail"


def in_groups(row, _):
    return {"id": f"c{row}", "conversation": f"talk {row // 4}", "old": grade(), "new": grade()}


def in_slices(row, rows):
    return {"id": f"c{row}", "topic": f"topic {row % (rows // 400)}", "old": grade(), "new": grade()}


def repeated(row, _):
    return {"id": f"c{row % 200}", "run": row // 200, "old": grade(), "new": grade()}


def one_system(row, _):
    return {"id": f"c{row}", "score": round(RANDOM.lognormvariate(0, 1), 3)}


def ten_systems(row, _):
    return {"id": f"c{row // 10}", "model": f"m{row % 10}", "passed": grade(0.6 + row % 10 / 50)}


def classified(row, _):
    real = RANDOM.random() < 0.2
    return {"id": f"c{row}", "label": int(real), "score": RANDOM.gauss(real, 1)}


def partly_checked(row, _):
    judge = grade()
    human = judge if RANDOM.random() < 0.9 else grade()
    return {"id": f"c{row}", "judge": judge, "human": "" if row % 10 else human}


def table(record, folder, rows):
    path = folder / "results.csv"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, record(0, rows))
        writer.writeheader()
        writer.writerows(record(row, rows) for row in range(rows))
    return [path]


# For each row of the table: the pane, what writes its files, and its settings.
WORK = {
    f"The rows, {SMALL:,} to {LARGE:,}, in three layouts": [
        ("compare", partial(intake.write, layout), {}) for layout in intake.LAYOUTS
    ],
    "The groups, 5,000 to 50,000": [("compare", partial(table, in_groups), {"group": "conversation"})],
    "The slices, 50 to 500": [("compare", partial(table, in_slices), {"slice": "topic"})],
    "The repeats, 100 to 1,000": [("compare", partial(table, repeated), {})],
    "The rows in One score, Rank all, Classifier and Check the grader": [
        ("score", partial(table, one_system), {}),
        ("rank", partial(table, ten_systems), {}),
        ("classifier", partial(table, classified), {}),
        ("grader", partial(table, partly_checked), {"checked": "random"}),
    ],
}


def answered(pane, paths, settings):
    """The processor's seconds."""
    gc.collect()
    start = time.process_time()
    found = answer(open_document(paths).with_settings(PANES[pane], settings), PANES[pane])
    assert found.report, found.result
    return time.process_time() - start


def cost(pane, write, settings, rows):
    """The best time, and the peak memory. Neither counts starting the program, which would flatter both."""
    with tempfile.TemporaryDirectory() as folder:
        work = partial(answered, pane, write(Path(folder), rows), settings)
        taken = min(work() for _ in range(3))
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return taken, peak


def growth(*work):
    return [large / small for small, large in zip(cost(*work, SMALL), cost(*work, LARGE), strict=True)]


def rows():
    for name, works in WORK.items():
        slower, larger = map(max, zip(*(growth(*work) for work in works), strict=True))
        measured = f"{'at most ' * (len(works) > 1)}{slower:.1f}x the time, {larger:.1f}x the memory"
        yield Row(name, measured, "at most 12x", max(slower, larger) <= 12)
