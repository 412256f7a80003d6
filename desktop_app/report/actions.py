"""What a click on a button, a line or a part of a chart does."""

from dataclasses import dataclass, field

from desktop_app.problems import Settings


@dataclass(frozen=True)
class Action:
    label: str
    pane: str | None = None  # open this pane; None stays
    settings: Settings = field(default_factory=dict)  # in a calculator that is opened, a new scenario row
    cases: str | None = None  # filter the grid to this key of `Cases.sets`
    copy: str | None = None  # put this on the clipboard
