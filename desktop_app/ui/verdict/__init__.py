"""The right of the window: a Report, or what stands in its place."""

from desktop_app.ui.verdict.panel import VerdictPanel

__all__ = ["VerdictPanel"]
