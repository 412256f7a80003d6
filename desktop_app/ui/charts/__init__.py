"""The charts of a Report."""

from desktop_app.ui.charts.tabs import ChartTabs
from desktop_app.ui.charts.view import ChartView

__all__ = ["ChartTabs", "ChartView"]
