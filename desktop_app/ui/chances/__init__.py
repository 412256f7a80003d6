"""The editor of chance tables."""

from desktop_app.ui.chances.view import ChancesView

__all__ = ["ChancesView"]
