"""The folded parts of a verdict. Nothing is built or updated while it is closed."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.report.actions import Action
from desktop_app.report.model import Report, Section
from desktop_app.report.tables import Figure
from desktop_app.ui.verdict.parts import Act, ChartCard, Pool, Pressable, Prose
from desktop_app.ui.verdict.table import TableView
from desktop_app.ui.widgets.basic import button, label, rule
from desktop_app.ui.widgets.focus import scroll_to
from desktop_app.ui.widgets.layouts import row, settle_layouts, stack

Content = Section | Report  # of a Report, its statistics


class Fold(QWidget):
    """`opened` holds the names of the open folds, and outlives any one report."""

    def __init__(self, opened: set[str], act: Act) -> None:
        super().__init__()
        self._opened, self._act, self._name = opened, act, ""
        self._content: Content = Section("")
        self._body: _Body | None = None
        self._arrow, self._title = label(role="muted"), Prose()
        self._arrow.setFixedWidth(12)
        self._arrow.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.header = Pressable("fold")
        self.header.setCheckable(True)
        self.header.setLayout(row(self._arrow, self._title, spacing=4, margins=(2, 10, 2, 10)))
        self.header.clicked.connect(self._toggle)
        self._layout = stack(rule(), self.header, spacing=0)
        self.setLayout(self._layout)

    def show_content(self, content: Content) -> None:
        self._content = content
        title = (
            content.title
            if isinstance(content, Section)
            else ": ".join(filter(None, ["The statistics", content.statistics]))
        )
        self._name = re.sub(r":.*|[\d.,]", "", title)  # the part that a new answer leaves alone
        self._title.say(title)
        self.header.setAccessibleName(title)
        is_open = self._name in self._opened
        self.header.setChecked(is_open)
        self._arrow.setText("▾" if is_open else "▸")
        if is_open:
            if self._body is None:
                self._body = _Body(self._act)
                self._layout.addWidget(self._body)
            self._body.show_content(content)
        if self._body:
            self._body.setVisible(is_open)

    def _toggle(self) -> None:
        self._opened ^= {self._name}
        self.show_content(self._content)
        if self.header.isChecked():
            settle_layouts()
            scroll_to(self)
            scroll_to(self.header)


class _Body(QWidget):
    def __init__(self, act: Act) -> None:
        super().__init__()
        self._method = ""
        self._figures = Pool(stack(spacing=5), _FigureView)
        self._sentences = Pool(stack(spacing=6), lambda: Prose(selectable=True))
        self._chart = Pool(stack(), lambda: ChartCard(act))
        self._table = Pool(stack(), lambda: TableView(act))
        self._copy = button(
            "Copy the method", lambda: act(Action("Copy the method", copy=self._method)), "small"
        )
        parts = self._figures, self._sentences, self._chart, self._table, row(self._copy, None)
        self.setLayout(stack(*parts, spacing=10, margins=(0, 2, 0, 14)))

    def show_content(self, content: Content) -> None:
        figures = (
            [each for each in content.figures if each.value is not None]
            if isinstance(content, Report)
            else []
        )
        self._method = content.method if isinstance(content, Report) else ""
        section = content if isinstance(content, Section) else Section("", (self._method,))
        for view, figure in self._figures.paired(figures):
            view.show_figure(figure)
        for prose, sentence in self._sentences.paired(section.sentences):
            prose.say(sentence)
        for card, chart in self._chart.paired([section.chart] if section.chart else []):
            card.show_chart(chart, under=section.title)
        for table_view, table in self._table.paired([section.table] if section.table else []):
            table_view.show_table(table)
        self._copy.setVisible(bool(self._method))


class _FigureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name, self._value = Prose("muted", selectable=True), Prose(selectable=True)
        self._value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        line = row(self._name, self._value)
        line.setStretch(0, 2)
        line.setStretch(1, 1)
        self.setLayout(line)

    def show_figure(self, figure: Figure) -> None:
        self._name.say(figure.label)
        self._value.say(figure.text)
