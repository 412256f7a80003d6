"""Any chart onto a canvas. Importing this imports pyqtgraph, which is slow."""

from desktop_app.report.charts import Chart, Dots, Matrix, Plot, RangeChart
from desktop_app.ui.charts.canvas import Canvas
from desktop_app.ui.charts.grids import draw_dots, draw_matrix
from desktop_app.ui.charts.plot import draw_plot
from desktop_app.ui.charts.ranges import draw_ranges
from desktop_app.ui.charts.scales import Scale
from desktop_app.ui.charts.spots import Drawn
from desktop_app.ui.theme import Colors


def draw(canvas: Canvas, chart: Chart, colors: Colors, paper: str, held_x: Scale | None = None) -> Drawn:
    with canvas.drawing(colors, paper):
        match chart:
            case Plot():
                return draw_plot(canvas, chart, held_x)
            case RangeChart():
                return draw_ranges(canvas, chart)
            case Dots():
                return draw_dots(canvas, chart)
            case Matrix():
                return draw_matrix(canvas, chart)
