"""A control for a declared input."""

import math
from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QSlider, QStyle, QWidget

from desktop_app.fields import ON, Count, Field, OneOf, Slider, Switch
from desktop_app.problems import Problem
from desktop_app.report.charts import Tone
from desktop_app.ui.theme import THEME
from desktop_app.ui.widgets.basic import ElidedLabel, label, literal, set_tone, tooltip
from desktop_app.ui.widgets.layouts import stack

HANDLE = 16  # pixels across
MOST_STOPS = 200
LEADING_DIGITS = (*range(10, 20), *range(20, 50, 2), *range(50, 100, 5))  # of a logarithmic slider's stops


def value_of(field: Field[Any], text: str) -> Any:
    """None where the text is blank with no default, or is refused."""
    try:
        return field.get({field.name: text})
    except Problem:
        return None


def as_read(field: Field[Any], text: str) -> str:
    """The value in the field's own words; blank where there is none."""
    value = None if field.repeatable else value_of(field, text)
    if value is None:
        return ""
    return dict(field.options)[value] if isinstance(field, OneOf) else field.show(value)


def slider_stops(span: Slider, *, whole: bool) -> list[float]:
    """Round values from one end to the other."""
    if span.logarithmic:
        powers = range(math.floor(math.log10(span.start)) - 1, math.ceil(math.log10(span.end)))
        stops = [float(f"{digits}e{power}") for power in powers for digits in LEADING_DIGITS]
    else:
        least = max((span.end - span.start) / (MOST_STOPS - 1), whole)
        step = next(
            size
            for digit in (1, 2, 5, 10)
            if (size := digit * 10.0 ** math.floor(math.log10(least))) >= least
        )
        stops = [
            round(at * step, 12)
            for at in range(math.ceil(span.start / step), math.floor(span.end / step) + 1)
        ]
    inside = (stop for stop in stops if span.start < stop < span.end and not (whole and stop % 1))
    return [span.start, *inside, span.end]


class FieldEditor(QWidget):
    edited = Signal(str)  # by the user, never by `set_text`

    def __init__(self, field: Field[Any], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.field = field
        self._text = ""
        self.control = self._make_control()
        self.control.setAccessibleName(field.label)
        self.control.setAccessibleDescription(field.help)
        self.caption = ElidedLabel("" if isinstance(field, Switch) else field.label, "caption")
        self.slider = _Slider(field, field.slider) if field.slider else None
        self.problem = label(role="caption", wrap=True)
        self.problem.setMinimumWidth(1)
        set_tone(self.problem, Tone.BAD)
        parts = filter(None, (self.caption, self.control, self.slider, self.problem))
        self.setLayout(stack(*parts, None, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.caption.setHidden(isinstance(field, Switch))
        self.setFocusProxy(self.control)
        self.setToolTip(tooltip(f"{field.label}: {field.help}"))
        if slider := self.slider:
            slider.valueChanged.connect(lambda at: self._enter(field.show(slider.stops[at])))
        self.show_problem(None)
        self._show()

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        """What is being typed stays as it is for as long as it means the same."""
        reading = as_read(self.field, text)
        means_the_same = text.strip() == self._text.strip() or (
            bool(reading and text) and self.control.hasFocus() and reading == as_read(self.field, self._text)
        )
        if not means_the_same:
            self._text = text
            self._show()

    def set_hint(self, hint: str) -> None:
        """Shown while it is blank and has no default."""
        if isinstance(self.control, QLineEdit) and not self.field.default:
            self.control.setPlaceholderText(hint)

    def show_problem(self, message: str | None) -> None:
        reason = (message or "").removeprefix(f"{self.field.label}: ")
        self.problem.setText(reason[:1].upper() + reason[1:])
        self.problem.setVisible(bool(reason))
        self.control.setAccessibleDescription(message or self.field.help)
        set_tone(self.control, Tone.BAD if reason else None)

    def _make_control(self) -> QWidget:
        field = self.field
        if isinstance(field, Switch):
            box = QCheckBox(literal(field.label))
            box.setMinimumHeight(self.fontMetrics().height() + 14)
            box.clicked.connect(lambda on: self._enter(ON if on else "no" if field.default else ""))
            return box
        if isinstance(field, OneOf):
            choices = QComboBox()
            for value, name in (*([] if field.default else [("", "Not set")]), *field.options):
                choices.addItem(name, value)
            choices.setMinimumWidth(80)
            choices.activated.connect(lambda index: self._enter(choices.itemData(index)))
            return choices
        edit = _ReadingEdit(placeholderText=as_read(field, ""))
        edit.textEdited.connect(self._enter)
        return edit

    def _enter(self, text: str) -> None:
        self._text = text
        self._show()
        self.edited.emit(text)

    def _show(self) -> None:
        control, text, value = self.control, self._text, value_of(self.field, self._text)
        if isinstance(control, QCheckBox):
            control.setChecked(bool(value))
        elif isinstance(control, QComboBox):
            control.setCurrentIndex(control.findData(value or text))
        elif isinstance(control, _ReadingEdit):
            control.show_text(text, as_read(self.field, text))
        if self.slider:
            self.slider.show_value(value)


class _ReadingEdit(QLineEdit):
    """Shows at its right how the text was read, where that is not plain to see."""

    reading = ""

    def show_text(self, text: str, reading: str) -> None:
        if text != self.text():
            self.setText(text)
        self.reading = f"= {reading}" if reading and text.strip() not in ("", reading) else ""
        self.setToolTip(tooltip(f"Read as {reading}") if self.reading else "")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(110, super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.reading:
            metrics = self.fontMetrics()
            box = self.rect().adjusted(metrics.horizontalAdvance(self.text()) + 18, 0, -9, 0)
            with QPainter(self) as painter:
                painter.setPen(THEME.colors.of(Tone.QUIET))
                text = metrics.elidedText(self.reading, Qt.TextElideMode.ElideRight, box.width())
                painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)


class _Slider(QSlider):
    def __init__(self, field: Field[Any], span: Slider) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(f"{field.label}, slider")
        stops = slider_stops(span, whole=isinstance(field, Count))
        self.stops = [stop for stop in stops if as_read(field, field.show(stop))]
        self.setRange(0, len(self.stops) - 1)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: float | None) -> None:
        set_tone(self, Tone.QUIET if value is None else None)
        with QSignalBlocker(self):
            self.setValue(0 if value is None else bisect_left(self.stops, value))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press on the track brings the handle there, and takes hold of it."""
        place, length = round(event.position().x()) - HANDLE // 2, self.width() - HANDLE
        if abs(QStyle.sliderPositionFromValue(0, self.maximum(), self.value(), length) - place) > HANDLE // 2:
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), place, length))
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change the answer."""
        event.ignore()
