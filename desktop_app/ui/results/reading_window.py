"""The window behind “How I read this…”: every choice in words, each with the means to change it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from desktop_app.data.choices import READING_FIELDS
from desktop_app.document.answer import Answer
from desktop_app.problems import Choice
from desktop_app.ui.results.pickers import ChoiceBox
from desktop_app.ui.widgets.basic import button, label, rule
from desktop_app.ui.widgets.layouts import clear, row, scrolling, stack


class ReadingWindow(QDialog):
    picked = Signal(object)  # settings
    place_wanted = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("How I read this")
        self.resize(720, 520)
        self._lines = stack(spacing=6)
        self._forget = button("Forget my changes", self._forget_changes, tip="Read the file afresh")
        self._changed: list[str] = []
        page = QWidget()
        page.setLayout(stack(self._lines, None, margins=(0, 0, 10, 0)))
        about = label(
            "Change anything that is wrong. The verdict follows, and your file stays as it is.",
            "muted",
            wrap=True,
        )
        bottom = row(self._forget, None, button("Done", self.accept, "primary"))
        self.setLayout(
            stack(label("How I read this", "title"), about, scrolling(page), bottom, margins=(20, 18, 16, 16))
        )

    def show_answer(self, answer: Answer) -> None:
        clear(self._lines)
        for line in answer.reading:
            parts = row(label(line.text, wrap=True), *self._controls(line))
            parts.setStretch(0, 1)
            parts.addStrut(self._forget.sizeHint().height())
            self._lines.addWidget(rule())
            self._lines.addLayout(parts)
        self._changed = [field.name for field in READING_FIELDS if field.name in answer.document.choices]
        self._forget.setEnabled(bool(self._changed))

    def _controls(self, line: Choice) -> list[QWidget]:
        controls: list[QWidget] = []
        if line.place:
            controls.append(
                button("Show", partial(self.place_wanted.emit, line.place), "link", "Show it in the grid")
            )
        if line.typed:
            flag, prefix = line.typed
            number = QLineEdit(placeholderText="A score")
            number.setAccessibleName(f"A number for: {line.text}")
            number.setFixedWidth(88)
            number.returnPressed.connect(lambda: self.picked.emit({flag: prefix + number.text()}))
            controls.append(number)
        if line.options:
            box = ChoiceBox()
            box.show_choice(line)
            box.setPlaceholderText(line.chosen or "Change…")
            box.setFixedWidth(190)
            box.picked.connect(self.picked)
            controls.append(box)
        return controls

    def _forget_changes(self) -> None:
        self.picked.emit(dict.fromkeys(self._changed, ""))
