"""A row for each value, with the range that fits the results."""

import math

from PySide6.QtCore import QPointF, QRectF

from desktop_app.report.charts import Range, RangeChart, Rule
from desktop_app.ui.charts.canvas import Canvas, pen
from desktop_app.ui.charts.labels import Space
from desktop_app.ui.charts.scales import Scale
from desktop_app.ui.charts.sizes import ROOMY_ROW
from desktop_app.ui.charts.spots import Drawn, Spot

TALLEST_ROW = 5  # in lines of text
GUTTER = 12


def draw_ranges(canvas: Canvas, chart: RangeChart) -> Drawn:
    """With room, a value is written over its dot. Otherwise the values form a column at the right."""
    ranges, small, width = chart.ranges, canvas.small, canvas.width()
    if not ranges:
        return Drawn()
    top = small.height + 2 if any(rule.label for rule in chart.rules) else 0
    step = min((canvas.height() - top - canvas.axis_height) / len(ranges), TALLEST_ROW * small.height)
    roomy = step >= ROOMY_ROW * small.height - 1
    names = [canvas.plain.fitted(each.name, width * (0.4 if roomy else 0.33)) for each in ranges]
    labels = [canvas.bold.fitted(each.label, width * (0.55 if roomy else 0.3)) for each in ranges]
    left = max(map(canvas.plain.width, names)) + GUTTER
    right = width - GUTTER - (0 if roomy else max(map(canvas.bold.width, labels)))
    area = QRectF(round(left), top, round(right - left), round(step * len(ranges)))

    values = [value for each in ranges for value in (each.value, each.low, each.high) if value is not None]
    values += [rule.x for rule in chart.rules if rule.x is not None]
    x = Scale.fitting(chart.x, [values], 0.12).between(area.left(), area.right())
    ticks = [
        (value, text)
        for value, text in x.ticks(lambda text: small.width(text) + 20)
        if small.width(text) / 2 <= min(x.pixel(value), width - x.pixel(value))
    ]
    canvas.axis("bottom", area, x, ticks, grid=len(ranges) > 3)
    canvas.axis_title(chart.x.title, area)
    _draw_rules(canvas, chart.rules, x, area)

    for index, (each, name, label) in enumerate(zip(ranges, names, labels, strict=True)):
        y = round(top + step * (index + 0.5) + (small.height / 2 - 2 if roomy else 0))
        _draw_range(canvas, each, x, y, 5 if roomy else 3.5)
        canvas.text(name, 0, y - canvas.plain.height / 2, canvas.plain, canvas.colors.text)
        box = QRectF(QPointF(), canvas.bold.size(label))
        if roomy:
            start = min(max(x.pixel(each.value) - box.width() / 2, area.left()), width - box.width())
            box.moveBottomLeft(QPointF(start, y - 9))
        else:
            box.moveCenter(QPointF(width - box.width() / 2 - 1, y))
        canvas.label(label, box if label else None, canvas.bold, each.tone)

    def spot_at(point: QPointF) -> Spot:
        index = min(int((point.y() - top) / step), len(ranges) - 1)
        return Spot(
            _readout(ranges[index], x), QRectF(0, top + index * step, width, step), ranges[index].action
        )

    return Drawn(QRectF(0, top, width, area.height()), spot_at, rows=len(ranges))


def _draw_range(canvas: Canvas, each: Range, x: Scale, y: float, thickness: float) -> None:
    color = canvas.colors.of(each.tone)
    if each.low is not None or each.high is not None:
        low, high = -math.inf if each.low is None else each.low, math.inf if each.high is None else each.high
        # It ends exactly at its limits, so that it never seems to touch a rule that it clears.
        canvas.plate(
            QRectF(x.pixel(low), y - thickness / 2, x.pixel(high) - x.pixel(low), thickness), color, 2
        )
        for limit, way in ((low, -1), (high, 1)):
            if not x.holds(limit):
                tip = x.pixel(limit) + 2 * way
                canvas.line([tip - 6 * way, tip, tip - 6 * way], [y - 6, y, y + 6], pen(color, 2))
    if math.isfinite(each.value):
        canvas.dots(x.pixel(each.value), y, thickness * 3, color, pen(canvas.paper, 1.5))


def _draw_rules(canvas: Canvas, rules: tuple[Rule, ...], x: Scale, area: QRectF) -> None:
    small, space = canvas.small, Space(QRectF(0, 0, canvas.width(), area.top()))
    placed = [(rule, x.pixel(rule.x)) for rule in rules if rule.x is not None and x.holds(rule.x)]
    for rule, at in placed:
        canvas.line(
            [round(at) + 0.5] * 2, [area.top(), area.bottom()], pen(canvas.colors.of(rule.tone), dashed=True)
        )
        text = small.fitted(rule.label, canvas.width())
        size, way = small.size(text), math.copysign(1, at - placed[0][1])
        # A label that is crowded out of its place moves away from the first rule.
        corners = [(at - size.width() / 2 + way * shift, 0) for shift in range(0, 90, 6)]
        canvas.label(text, space.place(size, corners) if text else None, small, rule.tone)


def _readout(each: Range, x: Scale) -> str:
    lines = [each.name, x.text(each.value)]
    if each.low is not None and each.high is not None:
        lines.append(f"Could be from {x.text(each.low)} to {x.text(each.high)}")
    return "\n".join(filter(None, lines))
