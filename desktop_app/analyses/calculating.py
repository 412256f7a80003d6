"""What the calculators share: alternative inputs, an axis of set sizes, and the values that a drag types."""

import math
from typing import Any

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.analysis import Inputs
from desktop_app.fields import Field, Slider
from desktop_app.numerals import Style
from desktop_app.problems import Choice, Option, Problem
from desktop_app.report.charts import Axis
from desktop_app.stats.difference import Floats

CASES_SLIDER = Slider(10, 100_000, logarithmic=True)
RATE_SLIDER = Slider(0, 1)


def refuse_both(inputs: Inputs, first: Field[Any], second: Field[Any]) -> None:
    """Of two inputs that stand in for each other, neither is quietly ignored."""
    if inputs.get(first) is None or inputs.get(second) is None:
        return
    message = f"“{first.label}” and “{second.label}” are both filled in. Which one should count?"
    options = tuple(
        Option(
            f"{kept.label}: {kept.show(inputs.need(kept))}",
            {kept.name: inputs.settings[kept.name], other.name: ""},
        )
        for kept, other in ((first, second), (second, first))
    )
    raise Problem(message, field=second.name, questions=(Choice(message, options),))


def cases_axis(title: str, *shown: float, least: float = 10) -> tuple[Axis, Floats]:
    """Whole powers of ten around the sizes shown, so that it holds still in a drag, and sizes to plot."""
    start = 10 ** math.floor(math.log10(min(least, *shown)))
    end = 10 ** math.ceil(math.log10(max(10_000, *shown)))
    return Axis(title, Style.COUNT, (start, end), logarithmic=True), np.geomspace(start, end, 49)


def clamped(value: float, span: tuple[float, float] | None) -> float:
    return min(max(value, span[0]), span[1]) if span else value


def typed_cases(position: float, axis: Axis) -> str:
    return numerals.about(max(clamped(position, axis.span), 1))


def typed_rate(rate: float, digits: int = 2) -> str:
    return numerals.exact(float(f"{rate * 100:.{digits}g}")) + "%"
