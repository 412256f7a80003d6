import pytest
from PySide6.QtCore import QPoint, Qt

from desktop_app.fields import Count, OneOf, Rate, Slider, Switch
from desktop_app.ui.widgets.forms import FieldEditor, slider_stops

RATE = Rate("rate", "Pass rate", "The share that passed.", slider=Slider(0, 1))


@pytest.fixture
def shown(qtbot):
    def show(field):
        editor = FieldEditor(field)
        editor.edits = []
        editor.edited.connect(editor.edits.append)
        qtbot.addWidget(editor)
        with qtbot.waitActive(editor):
            editor.show()
        editor.setFocus()
        return editor

    return show


@pytest.mark.parametrize(
    ("text", "reading"), [("0,85", "= 85%"), ("85,5", "= 85.5%"), ("85%", ""), ("x", "")]
)
def test_a_field_shows_how_it_read_what_was_typed(shown, qtbot, text, reading):
    editor = shown(RATE)

    qtbot.keyClicks(editor.control, text)

    assert (editor.edits[-1], editor.control.reading) == (text, reading)


def test_the_documents_echo_leaves_the_typing_and_the_cursor_alone(shown, qtbot):
    editor = shown(RATE)
    qtbot.keyClicks(editor.control, "0.85")
    editor.control.setCursorPosition(2)

    editor.set_text("85%")

    assert (editor.control.text(), editor.control.cursorPosition()) == ("0.85", 2)


def test_a_new_value_shows_even_in_the_field_that_has_the_focus_and_is_not_an_edit(shown):
    editor = shown(RATE)

    editor.set_text("40%")

    assert (editor.control.text(), editor.edits) == ("40%", [])


def test_each_press_of_an_arrow_key_moves_the_slider_to_the_next_round_value(shown, qtbot):
    editor = shown(RATE)
    editor.set_text("85%")

    for _ in range(2):
        qtbot.keyClick(editor.slider, Qt.Key.Key_Right)

    assert (editor.edits, editor.control.text()) == (["86%", "87%"], "87%")


def test_a_click_on_the_sliders_track_goes_there(shown, qtbot):
    editor = shown(RATE)
    editor.set_text("5%")

    qtbot.mouseClick(
        editor.slider, Qt.MouseButton.LeftButton, pos=editor.slider.rect().center() + QPoint(1, 0)
    )

    assert 45 <= float(editor.edits[-1].rstrip("%")) <= 55


def test_a_slider_of_cases_stops_only_at_whole_round_numbers():
    stops = slider_stops(Slider(1, 100_000, logarithmic=True), whole=True)

    assert stops[:4] == [1, 2, 3, 4]
    assert stops[-3:] == [90_000, 95_000, 100_000]


def test_a_slider_never_offers_a_value_that_its_field_refuses(shown, qtbot):
    editor = shown(Rate("rate", "Rate", "", strictly=True, slider=Slider(0, 1)))

    qtbot.keyClick(editor.slider, Qt.Key.Key_End)

    assert editor.edits == ["99%"]


def test_a_problem_appears_under_its_field_and_clears(shown):
    editor = shown(Count("cases", "Cases", "How many."))

    editor.show_problem("Cases: must be at least 1.")
    assert (editor.problem.isVisible(), editor.problem.text()) == (True, "Must be at least 1.")

    editor.show_problem(None)
    assert not editor.problem.isVisible()


@pytest.mark.parametrize(("default", "edits"), [("", ["yes", ""]), ("yes", ["no", "yes"])])
def test_a_switch_can_be_turned_both_ways_whatever_its_default(shown, default, edits):
    editor = shown(Switch("again", "Keep checking", "", default=default))

    editor.control.click()
    editor.control.click()

    assert editor.edits == edits


def test_a_drop_down_shows_labels_and_gives_values(shown, qtbot):
    editor = shown(OneOf("how", "How", "", default="a", options=(("a", "At random"), ("c", "Chosen"))))
    assert editor.control.currentText() == "At random"

    qtbot.keyClick(editor.control, Qt.Key.Key_Down)

    assert editor.edits == ["c"]
