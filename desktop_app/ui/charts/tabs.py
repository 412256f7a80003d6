"""The large charts of a pane, one at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar, QWidget

from desktop_app.report.charts import Chart
from desktop_app.ui.charts.view import ChartView
from desktop_app.ui.widgets.basic import button, label, literal, tooltip
from desktop_app.ui.widgets.layouts import row, scrolling, stack


class ChartTabs(QWidget):
    action = Signal(object)  # an Action
    dragged = Signal(object)  # Settings

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._charts: Sequence[Chart] = ()
        self.title = label(role="strong")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tabs = QTabBar(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setAccessibleName("Charts")
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.view = ChartView()
        self._menu = QMenu(self)
        self.view.offer_images(self._menu)
        self._more = button("•••", self._open_menu, "quiet", "Copy this chart, or save it as an image")
        self._more.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._more.setAccessibleName("Copy or save the chart")
        self._scroll = scrolling(self.view)
        self.setLayout(stack(row(self.title, self.tabs, self._more), self._scroll, spacing=6))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.tabs.currentChanged.connect(self._show_selected)
        self.view.action.connect(self.action)
        self.view.dragged.connect(self.dragged)
        self.show_charts(())

    def show_charts(self, charts: Sequence[Chart]) -> None:
        titles, before = [chart.title for chart in charts], [chart.title for chart in self._charts]
        self._charts = charts
        if titles and titles != before:
            self._name_tabs(titles)
        self.title.setVisible(len(charts) == 1)
        self.tabs.setVisible(len(charts) > 1)
        self._more.setVisible(bool(charts))
        self._scroll.setVisible(bool(charts))
        self._show_selected()

    def sizeHint(self) -> QSize:
        return QSize(600, 340)

    def _name_tabs(self, titles: list[str]) -> None:
        """The selected tab is found again by its title or, where that holds a changing number, its place."""
        texts, selected = list(map(literal, titles)), self.tabs.tabText(self.tabs.currentIndex())
        self.tabs.blockSignals(True)
        while self.tabs.count() > len(texts):
            self.tabs.removeTab(len(texts))
        while self.tabs.count() < len(texts):
            self.tabs.addTab("")
        for index, title in enumerate(titles):
            self.tabs.setTabText(index, texts[index])
            self.tabs.setTabToolTip(index, tooltip(title))
        if selected in texts:
            self.tabs.setCurrentIndex(texts.index(selected))
        self.tabs.blockSignals(False)
        self.title.setText(titles[0])

    def _show_selected(self) -> None:
        if self._charts:
            self.view.show_chart(self._charts[self.tabs.currentIndex()])

    def _open_menu(self) -> None:
        self._menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))
