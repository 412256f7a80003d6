"""The centre of the window for any calculator, built from its declared inputs."""

from desktop_app.ui.calculator.view import CalculatorView

__all__ = ["CalculatorView"]
