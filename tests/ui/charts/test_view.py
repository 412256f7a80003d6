import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit

from desktop_app.numerals import Style
from desktop_app.report.actions import Action
from desktop_app.report.charts import (
    Axis,
    Band,
    Bars,
    Boxes,
    Dots,
    Line,
    Marker,
    Matrix,
    Plot,
    Points,
    Range,
    RangeChart,
    Rule,
)
from desktop_app.ui.charts import ChartTabs, ChartView
from desktop_app.ui.theme import DARK, THEME

LEFT = Qt.MouseButton.LeftButton
CASES, RATE = Axis("Cases", Style.COUNT, (0, 100)), Axis("Pass rate", Style.PERCENT, (0, 1))


def plot(*layers, title="A plot"):
    return Plot(title, CASES, RATE, layers)


def draggable(at):
    marker = Marker("here", at, 0.5, dragged_to=lambda x, _: {"cases": str(round(x / 10) * 10)})
    return plot(Line("rate", [0, 100], [0.5, 0.5]), marker)


def ranges(count):
    rows = (
        Range(
            f"<b>system with a long name</b> {at}",
            at / 100,
            at / 100 - 0.05,
            at / 100 + 0.05,
            f"+{at}.0 points",
            action=Action(str(at)),
        )
        for at in range(count)
    )
    rules = Rule("no difference", x=0), Rule("matters", x=-0.001), Rule("matters", x=0.001)
    return RangeChart("Ranges", Axis("Difference", Style.POINTS), tuple(rows), rules)


def matrix(count):
    places = np.arange(count)
    wins = np.sign(places[None, :] - places[:, None]).astype(np.int8)
    return Matrix(
        "Wins", tuple(f"model {at}" for at in places), wins, lambda a, b: Action(f"{a} against {b}")
    )


@pytest.fixture
def shown(qtbot):
    views = []  # a view must outlive its dialog

    def show(chart, width=600):
        view = ChartView()
        views.append(view)
        view.heard = []
        view.action.connect(view.heard.append)
        view.dragged.connect(view.heard.append)
        qtbot.addWidget(view)
        view.show_chart(chart)
        view.resize(width, view.sizeHint().height())
        view.show()
        return view

    yield show


def words(view):
    return [text for text, _ in view.canvas.written if text]


CROWDED = plot(
    *(Line(f"line {at}", [0, 100], [0.9, 0.9 + at / 100]) for at in range(4)),
    Band("band", [0, 50], [0.1, 0.2], [0.3, 0.4]),
    Bars("bars", [10, 20], [0.2, 0.3], 5),
    Points("points", [30], [0.3]),
    Boxes("boxes", [60], [0.1], [70], [0.2]),
    Rule("a rule at the edge", x=100),
    Rule("a rule at the top", y=1),
    Marker("in the corner", 100, 1),
    Marker("in the same corner", 100, 1),
)


@pytest.mark.parametrize("width", [330, 800])
@pytest.mark.parametrize(
    "chart",
    [CROWDED, ranges(1), ranges(3), ranges(50), matrix(3), matrix(50), Dots("Dots", 9, "9 real", "91 false")],
)
def test_labels_neither_collide_nor_leave_the_chart(shown, chart, width):
    view = shown(chart, width)

    boxes = [box.adjusted(1, 1, -1, -1) for text, box in view.canvas.written if text]
    assert all(QRectF(view.rect()).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_every_line_marker_and_axis_is_named(shown):
    expected = {
        "line 0",
        "line 3",
        "band",
        "bars",
        "in the corner",
        "in the same corner",
        "Cases",
        "Pass rate",
    }

    assert expected <= set(words(shown(CROWDED)))


def test_a_long_name_on_an_axis_leaves_the_plot_its_room(shown):
    names = Axis("", span=(0, 1), ticks=((0.5, "a very long system name " * 20),))

    assert shown(Plot("Runs", names, names, ()), 600).drawn.area.width() > 350


def test_a_name_from_a_file_is_drawn_as_it_is(shown):
    assert "<b>system with a long name</b> 0" in words(shown(ranges(1), 800))


@pytest.mark.parametrize(
    "chart",
    [
        plot(),
        plot(Line("none", [], []), Bars("", [], [], 1), Points("", [], []), Band("", [], [], [])),
        Plot("", Axis("", logarithmic=True), Axis(""), (Line("a", [0, 1, 2], [np.nan, np.inf, 1]),)),
        RangeChart("", Axis(""), (Range("", 0, None, None, "0"), Range("", 0, -np.inf, None, ""))),
        ranges(0),
        matrix(1),
    ],
)
def test_empty_and_endless_values_still_draw(shown, qtbot, chart):
    view = shown(chart)

    qtbot.mouseMove(view, view.rect().center())

    assert not view.grab().isNull()


def test_a_new_answer_reuses_the_items_of_the_last(shown):
    view = shown(draggable(20))
    before = set(view.canvas.scene().items())

    view.show_chart(draggable(70))

    assert set(view.canvas.scene().items()) == before


def test_hovering_reads_out_the_values_in_the_users_units(shown, qtbot):
    view = shown(plot(Line("ours", [0, 50, 100], [0, 0.725, 1]), Line("theirs", [0, 50, 100], [0, 0.4, 1])))

    qtbot.mouseMove(view, view.drawn.area.center().toPoint())

    assert view.readout.text() == "Cases: 50\nours: 72.5%\ntheirs: 40%"


def test_dragging_the_marker_gives_settings_and_stops_at_the_end_of_the_axis(shown, qtbot):
    view = shown(draggable(20))

    qtbot.mousePress(view, LEFT, pos=view.drawn.handles[0].point.toPoint())
    qtbot.mouseMove(view, view.drawn.area.center().toPoint())
    qtbot.mouseMove(view, QPoint(view.width() - 1, 50))
    qtbot.mouseRelease(view, LEFT)

    assert view.heard == [{"cases": "50"}, {"cases": "100"}]


def test_an_arrow_key_moves_the_marker_to_the_next_different_setting(shown, qtbot):
    view = shown(draggable(20))

    qtbot.keyClick(view, Qt.Key.Key_Right)
    qtbot.keyClick(view, Qt.Key.Key_Left)

    assert view.heard == [{"cases": "30"}, {"cases": "10"}]


def test_a_range_opens_by_a_click_or_from_the_keyboard(shown, qtbot):
    view = shown(ranges(5))

    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(view, key)
    qtbot.mouseClick(view, LEFT, pos=view.drawn.area.center().toPoint())

    assert view.heard == [Action("1"), Action("2")]


def test_a_click_in_the_matrix_names_its_row_and_column(shown, qtbot):
    view = shown(matrix(50))

    qtbot.mouseClick(view, LEFT, pos=view.drawn.area.topRight().toPoint() + QPoint(-3, 3))

    assert view.heard == [Action("0 against 49")]


def test_it_follows_the_theme_but_its_image_is_on_white(shown, qtbot):
    view = shown(draggable(20))

    THEME.use("dark")
    corner = view.grab().toImage().pixelColor(1, view.height() - 1).name()
    qtbot.keyClick(view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    THEME.use("light")

    assert corner == DARK.surface
    assert QGuiApplication.clipboard().image().pixelColor(40, 200).lightness() > 200


def test_it_saves_a_sharp_image(shown, tmp_path):
    view = shown(CROWDED)

    view.save_image()
    dialog = view.findChild(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "chart"))
    dialog.accept()

    assert QImage(str(tmp_path / "chart.png")).width() > 1200


def test_the_selected_tab_stays_when_the_charts_change(qtbot):
    tabs = ChartTabs()
    qtbot.addWidget(tabs)
    tabs.show_charts([plot(title="First"), plot(title="Gap of 2")])
    tabs.tabs.setCurrentIndex(1)

    tabs.show_charts([plot(title="First"), plot(title="Gap of 3")])
    assert tabs.view.chart.title == "Gap of 3"

    tabs.show_charts([plot(title="Alone")])
    assert (tabs.tabs.isHidden(), tabs.title.text(), tabs.view.chart.title) == (True, "Alone", "Alone")


def test_the_views_load_without_pyqtgraph():
    code = (
        "import sys, desktop_app.ui.verdict, desktop_app.ui.calculator; sys.exit('pyqtgraph' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
