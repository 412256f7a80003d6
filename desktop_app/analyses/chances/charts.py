"""Bar charts of chances, before and after the conditions."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from desktop_app.analyses.chances.rows import shortened
from desktop_app.analyses.chances.shown import Shown
from desktop_app.analyses.chances.values import Value, sort_key, written
from desktop_app.numerals import Style
from desktop_app.report.charts import Axis, Bars, Dots, Plot, Tone
from desktop_app.stats.distribution import Distribution

BEFORE, AFTER = "Before the conditions", "After the conditions"
_MOST_BARS = 200
_MOST_LABELS = 12
_TOO_LOW_TO_SEE = 10_000  # times lower than the tallest bar

Series = Mapping[str, Distribution]


def hundred_dots(chance: Fraction) -> Dots | None:
    """None where rounding would show a possible outcome as impossible."""
    filled = round(chance * 100)
    if filled in (0, 100) and chance not in (0, 1):
        return None
    return Dots("Of every 100 times", filled, f"{filled} yes", f"{100 - filled} no")


def bar_chart(shown: Shown, before: Distribution | None) -> Plot:
    series = {BEFORE: before, AFTER: shown.chances} if before else {"": shown.chances}
    outcomes = sorted({*shown.outcomes, *(before.weights if before else ())}, key=sort_key)
    is_scale = not shown.is_yes_no and all(isinstance(outcome, int | Fraction) for outcome in outcomes)
    if is_scale and len(outcomes) > _MOST_LABELS and (plot := _on_a_scale(shown.title, series)):
        return plot
    return labelled_bars(shown.title, outcomes, [written(outcome) for outcome in outcomes], series)


def labelled_bars(title: str, outcomes: Sequence[Value], labels: Sequence[str], series: Series) -> Plot:
    *_, last = series.values()
    likeliest = sorted(range(len(outcomes)), key=lambda place: -last.weights.get(outcomes[place], 0))
    places = sorted(likeliest[:_MOST_LABELS])
    heights = {
        name: [chances.weights.get(outcomes[place], 0) / chances.total for place in places]
        for name, chances in series.items()
    }
    ticks = tuple((float(x), shortened(labels[place], 20)) for x, place in enumerate(places))
    note = f" (the {_MOST_LABELS} most likely)" if len(outcomes) > _MOST_LABELS else ""
    axis = Axis(title, span=(-0.6, len(places) - 0.4), ticks=ticks)
    return _plot(f"Chances of {title}{note}", axis, range(len(places)), 1, heights)


def _on_a_scale(title: str, series: Series) -> Plot | None:
    """Values that are too many for a bar each share bars. None if floats can't tell them apart."""
    visible = set()
    for chances in series.values():
        least = max(chances.weights.values()) // _TOO_LOW_TO_SEE
        visible |= {float(outcome) for outcome, weight in chances.weights.items() if weight > least}
    x = np.array(sorted(visible))
    if len(x) < 2 or (span := x[-1] - x[0]) < 1e-9 * max(abs(x[0]), abs(x[-1]), 1e-90):
        return None
    gap = max(float(np.diff(x).min()), span / 1e6)
    shared = math.ceil(span / gap / _MOST_BARS)
    step, start = gap * shared, x[0] - gap / 2
    edges = start + step * np.arange(math.ceil((span + gap) / step - 1e-9) + 1)
    heights = {}
    for name, chances in series.items():
        shares = [weight / chances.total for weight in chances.weights.values()]
        heights[name] = list(np.histogram(list(map(float, chances.weights)), edges, weights=shares)[0])
    note = ", with close values sharing a bar" if shared > 1 else ""
    return _plot(f"Chances of {title}{note}", Axis(title), list(edges[:-1] + step / 2), step, heights)


def _plot(title: str, axis: Axis, x: Sequence[float], step: float, heights: dict[str, list[float]]) -> Plot:
    width = 0.8 * step / len(heights)
    layers = tuple(
        Bars(
            name,
            np.asarray(x, float) + (place - (len(heights) - 1) / 2) * width,
            values,
            width,
            Tone.QUIET if name == BEFORE else Tone.MAIN,
        )
        for place, (name, values) in enumerate(heights.items())
    )
    return Plot(title, axis, Axis("Chance", Style.PERCENT), layers)
