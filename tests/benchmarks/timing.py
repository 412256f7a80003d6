"""What every benchmark shares. Each module has rows(); `python -m tests.benchmarks` prints them all."""

import gc
import statistics
import time
from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class Row:
    work: str
    measured: str  # ours, beside any peer from the same run
    target: str
    met: bool


def print_rows(module):
    gc.set_threshold(0)  # as in a command and in the window
    for row in import_module(f"tests.benchmarks.{module}").rows():
        print(
            f"| {row.work} | {row.measured} | {row.target} | {'yes' if row.met else '**no**'} |", flush=True
        )


def times(work, repeats):
    taken = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return taken


def seconds(work, repeats=5):
    """The median, after one run that pays for imports."""
    return statistics.median(times(work, repeats + 1)[1:])


def p95(taken):
    return sorted(taken)[int(0.95 * (len(taken) - 1))]


def duration(taken):
    return f"{taken:.2f} s" if taken >= 0.1 else f"{taken * 1000:.1f} ms"


def within(work, taken, limit):
    return Row(work, duration(taken), f"under {duration(limit)}", taken <= limit)


def slowest(work, taken, limit):
    """One row for several kinds of the same work. `taken` has the seconds of each, by its name."""
    name = max(taken, key=taken.get)
    return within(f"{work} (slowest of {len(taken)}: {name})", taken[name], limit)


def against(work, taken, peer, peer_taken, factor):
    measured = f"{duration(taken)}; {peer} {duration(peer_taken)} ({peer_taken / taken:.1f}x)"
    return Row(work, measured, f"{factor}x {peer}", peer_taken >= factor * taken)
