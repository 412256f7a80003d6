"""Each calculator and Repeated runs: a frame of a drag, the full answer, and the command."""

import subprocess
import sys

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.panes import PANES
from tests.benchmarks.timing import p95, seconds, slowest, times

_FRAME_SHARE = 0.004  # the rest of a frame is for drawing


def _runs(n):
    sides = {"baseline-mean": 94.3, "baseline-sd": 0.42, "candidate-mean": 94.9, "candidate-sd": 0.36}
    return {**sides, "baseline-runs": n, "candidate-runs": n}


# Each gives the inputs at n cases.
WORK = {
    "margin": lambda n: {"rate": "85%", "cases": n},
    "detectable, separate sets": lambda n: {"rate": "50%", "cases": n, "difference": "1.45%"},
    "detectable, the same cases": lambda n: {"disagreement": "30%", "cases": n, "difference": "1.2%"},
    "paired": lambda n: {"fixed": n // 10 + 1, "broken": n // 10, "cases": n},
    "totals": lambda n: {
        "baseline-rate": "71%",
        "candidate-rate": "73%",
        "baseline-cases": n,
        "candidate-cases": n,
    },
    "bayes": lambda n: {"prevalence": f"1 in {n}", "sensitivity": "99%", "specificity": "99%"},
    "noise": lambda n: {"rate": "85%", "cases": n, "gap": "4%", "metrics": 20},
    "runs": _runs,
    "runs, uniform priors": lambda n: {**_runs(n), "mean-from": 90, "mean-to": 99, "sd-up-to": 2},
}


def _times(work, sizes, *, quick):
    """The inputs change at every step, as they do in a drag."""
    run = PANES[work.split(",")[0]].analysis.run
    steps = iter(
        [Inputs({name: str(value) for name, value in WORK[work](n).items()}, quick=quick) for n in sizes]
    )
    return times(lambda: run(next(steps)), len(sizes))


def _command(work):
    flags = [f"--{name}={value}" for name, value in WORK[work](400).items()]
    command = [sys.executable, "-m", "desktop_app", work.split(",")[0], *flags]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats=3)


def rows():
    dragged, full, commands = {}, {}, {}
    for work in WORK:
        name = work.replace(pane := work.split(",")[0], PANES[pane].title, 1)
        _times(work, [50], quick=False)  # pays for imports
        dragged[name] = max(p95(_times(work, range(n, n + 100), quick=True)) for n in (50, 1_000_000))
        full[name] = max(_times(work, [50, 4_000, 19_900, 1_000_000], quick=False))
        commands[name] = _command(work)
    yield slowest("Answering during a drag, 50 or a million cases", dragged, _FRAME_SHARE)
    yield slowest("The full answer, up to a million cases", full, 0.3)
    yield slowest("As a command, from start to finish", commands, 1)
