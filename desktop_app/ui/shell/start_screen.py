"""What a results pane shows while nothing is open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from desktop_app.analyses.panes import PANES, Pane
from desktop_app.ui.file_actions.opening import Opening
from desktop_app.ui.file_actions.recent import RecentFiles
from desktop_app.ui.pane_view import PaneView
from desktop_app.ui.session import Session
from desktop_app.ui.widgets.basic import button, frame, label
from desktop_app.ui.widgets.layouts import FlowLayout, clear, row, stack


class StartScreen(PaneView):
    def __init__(self, session: Session, pane: Pane, opening: Opening, recent: RecentFiles) -> None:
        super().__init__(session, pane)
        self._opening, self._recent_files = opening, recent
        self._question, self._needs = _centred(label(role="hero")), _centred(label(role="muted", wrap=True))
        self._recent_heading, self._recent = label("RECENT", "heading"), FlowLayout(4)
        examples = QGridLayout()
        examples.setSpacing(10)
        for at, each in enumerate(each for each in PANES.values() if each.takes_files):
            examples.addWidget(self._example_card(each), *divmod(at, 3))
            examples.setColumnStretch(at % 3, 1)
        column = QWidget()
        column.setMaximumWidth(820)
        tried = label("OR TRY A MADE-UP EXAMPLE", "heading")
        parts = (
            self._question,
            self._drop_area(),
            stack(tried, examples),
            stack(self._recent_heading, self._recent, spacing=2),
        )
        column.setLayout(stack(None, *parts, None, None, spacing=22))
        centred = row(None, column, None, margins=(24, 16, 24, 16))
        centred.setStretch(1, 100)
        self.setLayout(centred)

    def refresh(self) -> None:
        pane, recent = self.pane, self._recent_files.paths()
        self._question.setText(pane.question)
        self._needs.setText(pane.analysis.needs)
        clear(self._recent)
        for path in recent:
            self._recent.addWidget(button(path.name, partial(self._opening.open, [path]), "link", str(path)))
        self._recent_heading.setVisible(bool(recent))

    def _drop_area(self) -> QWidget:
        browse = button("Open a file…", self._opening.browse, "primary")
        paste = button("Paste cells", self._opening.paste, tip="Cells copied from Excel or Google Sheets")
        blank = button("Blank sheet", self._opening.blank_sheet, tip="Type the results yourself")
        kinds = "Excel, CSV, JSON, or an eval tool’s export. Nothing leaves this computer."
        area = frame("drop")
        area.setLayout(
            stack(
                _centred(label("Drop your results here, as they are", "title")),
                self._needs,
                row(None, browse, paste, blank, None),
                _centred(label(kinds, "caption", wrap=True)),
                spacing=14,
                margins=(30, 32, 30, 26),
            )
        )
        return area

    def _example_card(self, pane: Pane) -> QPushButton:
        card = button("", partial(self._opening.example, pane), "example")
        card.setAccessibleName(f"Made-up example: {pane.title}")
        words = label(pane.title, "strong"), label(pane.question, "muted", wrap=True)
        card.setLayout(stack(*words, None, spacing=3, margins=(14, 11, 14, 6)))
        card.setMinimumHeight(self.fontMetrics().height() * 3 + 28)
        return card


def _centred(words: QLabel) -> QLabel:
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return words
