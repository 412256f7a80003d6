"""From a move of the mouse to the repainted window, while each slider and marker is dragged."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from desktop_app.analyses.panes import PANES
from desktop_app.document.document import Document
from desktop_app.ui.app import _SWITCH_SECONDS
from desktop_app.ui.charts import ChartTabs
from desktop_app.ui.theme import THEME
from desktop_app.ui.window import MainWindow
from tests.benchmarks.timing import Row, duration, p95, times

FRAME = 0.016
MOVES = 60
LEFT = Qt.MouseButton.LeftButton


def sized(cases):
    """For each pane, the settings that put it at this many cases."""
    share = lambda part: str(round(cases * part))  # noqa: E731
    return {
        "margin": {"cases": str(cases)},
        "detectable": {"cases": str(cases)},
        "paired": {"cases": str(cases), "fixed": share(0.1), "broken": share(0.098)},
        "totals": {
            "baseline-cases": str(cases),
            "candidate-cases": str(cases),
            "baseline-passes": share(0.7),
            "candidate-passes": share(0.74),
        },
        "noise": {"cases": str(cases)},
    }


def settle(window):
    window.answering.finish()
    for _ in range(3):
        QApplication.processEvents()


def drag(window, widget, start, left, right):
    """The time of each move that changed the document. A move within one step of a slider costs nothing."""
    places = [QPoint(round(left + (right - left) * move / MOVES), start.y()) for move in range(MOVES + 1)]
    taken = []
    QTest.mousePress(widget, LEFT, pos=start)
    for place in places:
        before = window.session.document

        def frame(place=place):
            QTest.mouseMove(widget, place)
            for _ in range(2):  # the layout, then the painting that it asks for
                QApplication.processEvents()

        spent = times(frame, 1)
        taken += spent if window.session.document is not before else []
    QTest.mouseRelease(widget, LEFT, pos=places[-1])
    return taken


def drags(window):
    """Each control's name and frames. Every drag starts from the same document."""
    document = window.session.document

    def afresh():
        window.session.start(document)
        settle(window)

    for slider in filter(QWidget.isVisible, window.view.findChildren(QSlider)):
        afresh()
        yield slider.accessibleName(), drag(window, slider, slider.rect().center(), 8, slider.width() - 8)
    for charts in filter(QWidget.isVisible, window.view.findChildren(ChartTabs)):
        for tab in range(charts.tabs.count()):
            charts.tabs.setCurrentIndex(tab)
            afresh()
            area = charts.view.drawn.area
            for handle in charts.view.drawn.handles[:1]:
                frames = drag(window, charts.view, handle.point.toPoint(), area.left(), area.right())
                yield f"{charts.tabs.tabText(tab)}, marker", frames
        charts.tabs.setCurrentIndex(0)


def measured(window, work):
    slowest, name = max((p95(frames), name) for name, frames in drags(window) if frames)
    return Row(
        f"Dragging in {work}: the slowest control, p95",
        f"{duration(slowest)} ({name})",
        "16 ms",
        slowest <= FRAME,
    )


def rows():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.setswitchinterval(_SWITCH_SECONDS)
    THEME.install(QApplication.instance() or QApplication([]), "light")
    with TemporaryDirectory() as home:
        window = MainWindow(Path(home))
        window.resize(1440, 880)
        window.show()
        window.choose_pane(PANES["bayes"])
        yield measured(window, "Bayes")
        for cases in (50, 1_000_000):
            for name, settings in sized(cases).items():
                window.choose_pane(PANES[name])
                window.session.start(Document())
                window.session.set(window.pane, settings)
                yield measured(window, f"{window.pane.title}, {cases:,} cases")
        window.session.start(Document())
        window.close()
