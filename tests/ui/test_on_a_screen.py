"""The installed command on a real X server, worked by keys."""

import os
import subprocess
import sys
import time

import openpyxl
import pytest
from PySide6.QtGui import QImage

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs an X server")
TELLAPART = [sys.executable, "-m", "desktop_app"]


@pytest.fixture
def screen(program, tmp_path):
    """The environment of a user at a fresh 1280×720 display."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        yield {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "XDG_DATA_HOME": str(tmp_path)}
        server.terminate()


def test_a_file_is_opened_and_exported_by_keyboard(program, screen, results_file):
    def xdotool(*words):
        done = subprocess.run(
            [program("xdotool"), *words], env=screen, capture_output=True, text=True, timeout=60
        )
        return done.stdout.strip()

    def focus(title):
        xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")

    exported = results_file.with_name("results - verdict.xlsx")
    with subprocess.Popen([*TELLAPART, results_file], env=screen) as app:
        try:
            deadline = time.monotonic() + 90
            focus("results.csv")
            while not xdotool("search", "--onlyvisible", "--name", "Export to Excel"):
                assert time.monotonic() < deadline
                xdotool("key", "ctrl+e", "sleep", "0.5")
            focus("Export to Excel")
            while not exported.exists():
                assert time.monotonic() < deadline
                xdotool("key", "Return", "sleep", "0.5")
        finally:
            app.kill()

    verdict = openpyxl.load_workbook(exported)["Verdict"]
    assert "New is better, but only just" in [cell for row in verdict.values for cell in row]


def test_a_screenshot_shows_the_window_in_the_theme_asked_for(screen, results_file, tmp_path):
    flags = ["--theme", "dark", "--size", "1280x720", "--screenshot", tmp_path / "window.png"]

    subprocess.run([*TELLAPART, results_file, *flags], env=screen, check=True, timeout=90)

    picture = QImage(str(tmp_path / "window.png"))
    assert (picture.width(), picture.height()) == (1280, 720)
    assert picture.pixelColor(640, 5).lightness() < 60
