import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A built wheel, unpacked as pip would."""
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.mark.parametrize("folder", ["resources", "docs"])
def test_the_wheel_holds_the_examples_and_the_manual(installed, folder):
    def files(root):
        return {path.relative_to(root) for path in root.rglob("[!.]*.*")}

    assert files(installed / "desktop_app" / folder) == files(ROOT / folder) != set()


def test_the_wheel_gives_a_verdict_on_its_example_outside_the_checkout(installed):
    script = "import desktop_app.__main__ as app; print(app.__file__); raise SystemExit(app.main())"

    done = subprocess.run(
        [sys.executable, "-c", script, "compare", "--example"],
        cwd=installed.parent,
        env={**os.environ, "PYTHONPATH": str(installed), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )

    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(str(installed))
