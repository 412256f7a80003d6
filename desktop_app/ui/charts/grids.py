"""Charts made of equal cells: a hundred dots, and who beats whom."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from desktop_app.report.charts import Dots, Matrix, Tone
from desktop_app.ui.charts.canvas import Canvas, faded, pen
from desktop_app.ui.charts.legend import Key, draw_legend
from desktop_app.ui.charts.spots import Drawn, Spot

DOT_COLUMNS, DOT_ROWS = 20, 5
LARGEST_CELL = 44


def draw_dots(canvas: Canvas, chart: Dots) -> Drawn:
    colors, legend_height = canvas.colors, 2 * canvas.small.height
    across = min(canvas.width() / DOT_COLUMNS, LARGEST_CELL)
    down = min((canvas.height() - legend_height) / DOT_ROWS, across * 1.3)
    rows, columns = np.divmod(np.arange(100), DOT_COLUMNS)
    x, y, size = (columns + 0.5) * across, (rows + 0.5) * down, min(across, down) * 0.68
    main, filled = colors.of(Tone.MAIN), chart.filled
    canvas.dots(x[:filled], y[:filled], size, main, pen(main))
    canvas.dots(x[filled:], y[filled:], size, canvas.paper, pen(colors.disabled))
    area = QRectF(0, 0, across * DOT_COLUMNS, down * DOT_ROWS)
    keys = [Key(chart.filled_label, main, True), Key(chart.empty_label, canvas.paper, True, colors.disabled)]
    draw_legend(canvas, keys, area.bottom() + canvas.small.height * 0.6)

    def spot_at(point: QPointF) -> Spot:
        row, column = min(int(point.y() / down), DOT_ROWS - 1), min(int(point.x() / across), DOT_COLUMNS - 1)
        text = chart.filled_label if row * DOT_COLUMNS + column < filled else chart.empty_label
        return Spot(text, QRectF(column * across, row * down, across, down))

    return Drawn(area, spot_at, DOT_COLUMNS, DOT_ROWS)


def draw_matrix(canvas: Canvas, chart: Matrix) -> Drawn:
    """The columns go by the numbers of the rows where their names do not fit."""
    small, colors, count = canvas.small, canvas.colors, len(chart.names)
    if not count:
        return Drawn()
    meanings = [
        (1, "▲ Row beats column", colors.wash(Tone.GOOD)),
        (-1, "▼ Row loses", colors.wash(Tone.BAD)),
        (0, "Can’t tell", faded(colors.edge, 0.35)),
    ]
    top = draw_legend(canvas, [Key(text, fill) for _, text, fill in meanings], 0) + small.height + 8
    indent = small.width(str(count)) + 6
    names = [small.fitted(name, canvas.width() * 0.3) for name in chart.names]
    left = round(indent + max(map(small.width, names)) + 10)
    across = min((canvas.width() - left - 4) / count, 2 * LARGEST_CELL)
    down = min((canvas.height() - top) / count, LARGEST_CELL)
    stride = next(each for each in (1, 2, 5, 10, count) if each * across >= indent or each == count)
    by_name = max(map(small.width, names)) + 6 <= across
    for index, name in enumerate(names):
        number, y = str(index + 1), top + (index + 0.5) * down - small.height / 2
        canvas.text(number, indent - 6 - small.width(number), y, small, colors.muted)
        canvas.text(name, indent, y, small, colors.text)
        if (index + 1) % stride == 0:
            title = name if by_name else number
            x = left + (index + 0.5) * across - small.width(title) / 2
            canvas.text(title, x, top - small.height - 2, small, colors.muted)

    gap = 1 if across < 20 else 2
    for result, _, fill in meanings:
        rows, columns = np.nonzero((chart.wins == result) & ~np.eye(count, dtype=bool))
        lefts, tops = left + columns * across, top + rows * down
        canvas.boxes(np.round([lefts, tops, lefts + across - gap, tops + down - gap]), fill)
        if result:
            centres = zip(lefts + (across - gap) / 2, tops + (down - gap) / 2, strict=True)
            arrows = [QPointF(*centre) for centre in centres]
            _draw_arrows(
                canvas,
                arrows,
                result * min(across * 0.3, 5),
                colors.of(Tone.GOOD if result > 0 else Tone.BAD),
            )

    def spot_at(point: QPointF) -> Spot | None:
        row = min(int((point.y() - top) / down), count - 1)
        column = min(int((point.x() - left) / across), count - 1)
        box = QRectF(left + column * across, top + row * down, across - gap, down - gap)
        if row == column:
            return Spot(chart.names[row], box)
        action = chart.action(row, column)
        return Spot(action.label, box, action)

    return Drawn(QRectF(left, top, across * count, down * count), spot_at, count, count)


def _draw_arrows(canvas: Canvas, centres: list[QPointF], reach: float, color: QColor) -> None:
    """They point up, or down where `reach` is negative."""
    corners = QPolygonF([QPointF(0, -reach * 0.9), QPointF(reach, reach * 0.8), QPointF(-reach, reach * 0.8)])
    path = QPainterPath()
    for centre in centres:
        path.addPolygon(corners.translated(centre))
    canvas.shape(path, color)
