"""python -m tests.benchmarks [NAME…] prints the table of timings, in Markdown."""

import sys
from importlib import import_module
from pathlib import Path


def main(names):
    here = Path(__file__).parent
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for name in names or sorted(path.stem for path in here.glob("[a-z]*.py")):
        for row in getattr(import_module(f"tests.benchmarks.{name}"), "rows", list)():
            print(
                f"| {row.work} | {row.measured} | {row.target} | {'yes' if row.met else '**no**'} |",
                flush=True,
            )


main(sys.argv[1:])
