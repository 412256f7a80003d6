"""A row of swatches with their meanings."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from desktop_app.ui.charts.canvas import Canvas, pen

SWATCH = 10
INDENT = SWATCH + 6


@dataclass(frozen=True)
class Key:
    text: str
    fill: QColor
    round: bool = False
    outline: str = ""


def draw_legend(canvas: Canvas, keys: Sequence[Key], top: float) -> float:
    """Returns the height that it took."""
    lettering, x, y = canvas.small, 1.0, top
    for key in keys:
        text = lettering.fitted(key.text, canvas.width() - INDENT - 2)
        width = INDENT + lettering.width(text)
        if x > 1 and x + width > canvas.width():
            x, y = 1, y + lettering.height + 2
        swatch = QRectF(x, y + (lettering.height - SWATCH) / 2, SWATCH, SWATCH)
        if key.round:
            canvas.dots(
                swatch.center().x(), swatch.center().y(), SWATCH, key.fill, pen(key.outline or key.fill)
            )
        else:
            rim = QColor(key.fill.rgb())  # solid, since a faint fill alone hardly shows
            canvas.plate(swatch, rim, 2)
            for fill in (canvas.paper, key.fill):
                canvas.plate(swatch.adjusted(1, 1, -1, -1), fill, 1)
        canvas.text(text, x + INDENT, y, lettering, canvas.colors.text)
        x += width + 16
    return y - top + lettering.height + 2 if keys else 0
