"""Choosing, adding, renaming and deleting chance tables."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QInputDialog, QMenu, QSizePolicy, QWidget

from desktop_app.analyses.analysis import Scenario
from desktop_app.analyses.panes import Pane
from desktop_app.document.document import PaneState
from desktop_app.problems import Settings
from desktop_app.ui.session import Session
from desktop_app.ui.widgets.basic import button
from desktop_app.ui.widgets.layouts import row


class Shelf(QWidget):
    started = Signal()  # a blank table

    def __init__(self, session: Session, pane: Pane) -> None:
        super().__init__()
        self._session, self._pane = session, pane
        self.picker = QComboBox(maxVisibleItems=20)
        self.picker.setAccessibleName("Chance table")
        self.picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.picker.activated.connect(
            lambda index: self._put(self._state.scenarios, index, "choice of table")
        )
        self.new = button("New table", self._start, tip="Start a blank chance table")
        self.menu = QMenu(self)
        self.menu.addAction("Rename…", self._rename)
        self.menu.addAction("Duplicate", self._duplicate)
        self.menu.addAction("Delete", self._delete)
        self.menu.addSeparator()
        self.menu.addAction("Bring back the examples", self._restore)
        self._more = button("•••", self._open_menu, "quiet", "Rename, duplicate or delete this table")
        self._more.setAccessibleName("Rename, duplicate or delete this table")
        layout = row(self.picker, self.new, self._more)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    @property
    def _state(self) -> PaneState:
        return self._session.document.state(self._pane)

    def refresh(self) -> None:
        names = [scenario.name for scenario in self._state.scenarios]
        if names != [self.picker.itemText(index) for index in range(self.picker.count())]:
            self.picker.clear()
            self.picker.addItems(names)
        self.picker.setCurrentIndex(self._state.selected)

    def _put(self, scenarios: Sequence[Scenario], selected: int, label: str) -> None:
        if (state := PaneState(tuple(scenarios), selected)) != self._state:
            self._session.apply(self._session.document.with_state(self._pane, state), label)

    def _add(self, name: str, settings: Settings) -> None:
        scenarios = self._state.scenarios
        self._put([*scenarios, Scenario(self._unused(name), settings)], len(scenarios), "new table")

    def _unused(self, name: str) -> str:
        taken = {scenario.name for scenario in self._state.scenarios}
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return next(each for each in names if each not in taken)

    def _start(self) -> None:
        self._add("My table", {})
        self.started.emit()

    def _duplicate(self) -> None:
        self._add(self._state.scenario.name, self._state.scenario.settings)

    def _rename(self) -> None:
        state = self._state
        name, accepted = QInputDialog.getText(self, "Rename this table", "Name", text=state.scenario.name)
        if accepted and name.strip():
            scenarios = list(state.scenarios)
            scenarios[state.selected] = replace(state.scenario, name=name.strip())
            self._put(scenarios, state.selected, "renaming of a table")

    def _delete(self) -> None:
        state = self._state
        rest = [scenario for index, scenario in enumerate(state.scenarios) if index != state.selected]
        self._put(rest or [Scenario("My table", {})], max(state.selected - 1, 0), "deletion of a table")

    def _restore(self) -> None:
        """An example that was edited stays as it is, and a fresh one joins it."""
        state = self._state
        present = [scenario.settings for scenario in state.scenarios]
        missing = [each for each in self._pane.analysis.examples if each.settings not in present]
        fresh = [replace(example, name=self._unused(example.name)) for example in missing]
        self._put([*state.scenarios, *fresh], state.selected, "return of the examples")

    def _open_menu(self) -> None:
        self.menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))
