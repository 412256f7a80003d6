"""How tall a chart must be to stay legible."""

from PySide6.QtWidgets import QWidget

from desktop_app.report.charts import Chart, Dots, Matrix, RangeChart

ROOMY_ROW = 2.8  # lines of small text, for a range with its value written over it
TIGHT_ROW = 1.5
FEW_ROWS = 4


def least_and_best_height(chart: Chart, widget: QWidget) -> tuple[int, int]:
    line = widget.fontMetrics().height() * 0.9
    least, best = _in_lines(chart)
    return round(line * least), round(line * best)


def _in_lines(chart: Chart) -> tuple[float, float]:
    match chart:
        case RangeChart():
            frame = 3 + (1.2 if any(rule.label for rule in chart.rules) else 0)
            rows = len(chart.ranges)
            least = frame + rows * (ROOMY_ROW if rows == 1 else TIGHT_ROW)
            return least, frame + rows * (ROOMY_ROW if rows <= FEW_ROWS else TIGHT_ROW * 1.1)
        case Matrix():
            return 4 + len(chart.names) * 1.15, 4 + len(chart.names) * (2 if len(chart.names) <= 12 else 1.15)
        case Dots():
            return 8, 9.5
    return 10, 15
