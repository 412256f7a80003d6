"""What a drawn chart has to say about a place on it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF

from desktop_app.problems import Settings
from desktop_app.report.actions import Action
from desktop_app.report.charts import Marker
from desktop_app.ui.charts.scales import Scale

NUDGE = 6  # pixels


@dataclass(frozen=True)
class Spot:
    text: str  # the read-out
    box: QRectF  # outlined while it is read
    action: Action | None = None


@dataclass(frozen=True)
class Handle:
    """A marker that can be dragged, with the scales that it was drawn on."""

    marker: Marker
    x: Scale
    y: Scale

    @property
    def point(self) -> QPointF:
        return QPointF(self.x.pixel(self.marker.x), self.y.pixel(self.marker.y))

    def settings_at(self, point: QPointF) -> Settings:
        x = min(max(self.x.value(point.x()), self.x.low), self.x.high)
        y = min(max(self.y.value(point.y()), self.y.low), self.y.high)
        return self.marker.dragged_to(x, y) if self.marker.dragged_to else {}

    def nudged(self, right: int, down: int) -> Settings | None:
        """The nearest settings in that direction that differ, since a marker's settings are rounded."""
        here, reach = self.settings_at(self.point), round(abs(self.x.end - self.x.start))
        further = (
            self.settings_at(self.point + QPointF(right, down) * far) for far in range(NUDGE, reach, NUDGE)
        )
        return next((settings for settings in further if settings != here), None)


@dataclass(frozen=True)
class Drawn:
    area: QRectF = field(default_factory=QRectF)
    spot_at: Callable[[QPointF], Spot | None] = lambda _: None  # for a point in the area
    columns: int = 1  # the arrow keys cross the area in this many steps
    rows: int = 1
    handles: tuple[Handle, ...] = ()


def dot_box(x: float, y: float, radius: float = 5) -> QRectF:
    return QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
