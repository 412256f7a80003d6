"""From a move of the mouse to the repainted window, while each slider and marker is dragged."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from desktop_app.analyses.panes import PANES
from desktop_app.data.sheets import Column, Sheet, Source
from desktop_app.document.document import Document
from desktop_app.ui.charts import ChartTabs
from desktop_app.ui.interpreter import share_the_interpreter
from desktop_app.ui.shell.window import MainWindow
from desktop_app.ui.theme import THEME
from desktop_app.ui.verdict.folds import Fold
from tests.benchmarks.timing import p95, slowest, times

FRAME = 0.016
MOVES = 60
LEFT = Qt.MouseButton.LeftButton


def calculators(cases):
    size = str(cases)
    for name, settings in {
        "margin": {"cases": size},
        "detectable": {"cases": size},
        "paired": {"cases": size, "fixed": str(cases // 10), "broken": str(cases * 98 // 1000)},
        "totals": {"baseline-cases": size, "candidate-cases": size},
        "noise": {"cases": size},
    }.items():
        yield PANES[name], Document().with_settings(PANES[name], settings)


def scores(cases):
    random = np.random.default_rng(1)
    real = (random.random(cases) < 0.3).astype(float)
    columns = (
        Column(["label", *real.tolist()]),
        Column(["score", *(random.normal(size=cases) + real).tolist()]),
    )
    return Document().with_sources([Source("scores.csv", (Sheet("scores", columns),))])


def move(window, widget, place):
    QTest.mouseMove(widget, place)
    if window.pane.takes_files:  # its answer comes from the worker, and the frame is not over without it
        window.answering.worker.wait()
    for _ in range(2):  # the layout, then the painting that it asks for
        QApplication.processEvents()


def drag(window, widget, start, left, right):
    """Only moves that bring a new answer count. A refusal, or a move within a step, costs little."""
    taken = []
    QTest.mousePress(widget, LEFT, pos=start)
    for x in np.linspace(left, right, MOVES):
        before = window.session.document
        spent = times(partial(move, window, widget, QPoint(round(x), start.y())), 1)
        taken += spent if window.session.document is not before and window.report else []
    QTest.mouseRelease(widget, LEFT, pos=start)
    return taken


def start_from(window, pane, document):
    with window.switching_to(pane):
        window.session.start(document)
    window.answering.finish()
    for _ in range(3):
        QApplication.processEvents()


def drags(window, pane, document):
    """Each control's name, with its frames."""
    start_from(window, pane, document)
    for slider in filter(QWidget.isVisible, window.view.findChildren(QSlider)):
        yield slider.accessibleName(), drag(window, slider, slider.rect().center(), 8, slider.width() - 8)
        start_from(window, pane, document)
    for charts in filter(QWidget.isVisible, window.view.findChildren(ChartTabs)):
        for tab in reversed(range(charts.tabs.count())):
            charts.tabs.setCurrentIndex(tab)
            QApplication.processEvents()
            area = charts.view.drawn.area
            for handle in charts.view.drawn.handles:
                frames = drag(window, charts.view, handle.point.toPoint(), area.left(), area.right())
                yield f"{charts.tabs.tabText(tab)}, marker", frames
                start_from(window, pane, document)


def frames_of(window, pane, document):
    return {name: p95(frames) for name, frames in drags(window, pane, document) if frames}


def dragging(window):
    def row(what, taken):
        return slowest(f"A frame of a drag, 95th percentile: {what}", taken, FRAME)

    for cases in (50, 1_000_000):
        taken = {
            f"{pane.title}, {name}": frame
            for pane, document in calculators(cases)
            for name, frame in frames_of(window, pane, document).items()
        }
        yield row(f"calculators at {cases:,} cases", taken)
    for cases in (50, 1_000_000):
        yield row(f"Classifier at {cases:,} cases", frames_of(window, PANES["classifier"], scores(cases)))
    start_from(window, PANES["bayes"], Document())
    for fold in filter(QWidget.isVisible, window.verdict.findChildren(Fold)):
        fold.header.click()
    yield row("Bayes with every fold open", frames_of(window, PANES["bayes"], Document()))


def rows():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    THEME.install(QApplication.instance() or QApplication([]), "light")
    share_the_interpreter(QApplication.instance())
    with TemporaryDirectory() as home:
        window = MainWindow(Path(home))
        window.resize(1440, 880)
        window.show()
        yield from dragging(window)
        window.close()
