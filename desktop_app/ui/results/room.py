"""Where a pane has a large chart, the user says whether it or the rows get the room."""

from enum import StrEnum
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.ui.widgets.basic import button
from desktop_app.ui.widgets.layouts import row


class Room(StrEnum):
    CHART = "Chart"
    BOTH = "Both"
    ROWS = "Rows"


_TIPS = {
    Room.CHART: "Show only the chart",
    Room.BOTH: "Show the chart above the rows",
    Room.ROWS: "Show only the rows",
}


class RoomSwitch(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(visible=False)
        self._buttons = {room: button(room, partial(self.give, room), "quiet", _TIPS[room]) for room in Room}
        for each in self._buttons.values():
            each.setCheckable(True)
        self.setLayout(row(*self._buttons.values(), spacing=0))
        self.give(Room.BOTH)

    def give(self, room: Room) -> None:
        self.room = room
        for name, each in self._buttons.items():
            each.setChecked(name is room)
        self.changed.emit()

    def make_room_for_rows(self) -> None:
        if self.room is Room.CHART:
            self.give(Room.BOTH)
