"""Every run as a dot, and the curve of the difference."""

from dataclasses import replace

import numpy as np

from desktop_app.analyses.runs.study import Study
from desktop_app.analyses.runs.words import chance_text
from desktop_app.report.charts import (
    Axis,
    Band,
    Chart,
    Layer,
    Line,
    Plot,
    Points,
    Range,
    RangeChart,
    Rule,
    Tone,
)
from desktop_app.stats.posterior import Posterior

_MOST_DOTS = 150
_TONES = (Tone.SECOND, Tone.MAIN)


def runs_chart(study: Study) -> Chart:
    axis = Axis(study.measure.name, study.unit.score_style)
    if study.results is None:
        ranges = tuple(
            Range(side.name, own.mean, own.mean - own.sd, own.mean + own.sd, study.unit.score(own.mean), tone)
            for side, tone in zip(study.sides, _TONES, strict=True)
            for own in [side.summary]
        )
        return RangeChart("Each mean, give or take its spread", axis, ranges)
    known = np.concatenate([side.values for side in study.sides])
    if len(known) and (room := float(np.ptp(known)) / 12):
        axis = replace(axis, span=(known.min() - room, known.max() + room))
    layers: list[Layer] = []
    for row, side, tone in zip((1, 0), study.sides, _TONES, strict=True):
        values = np.sort(side.values)
        if len(values) > _MOST_DOTS:
            values = np.quantile(values, np.linspace(0, 1, _MOST_DOTS), method="nearest")
        if len(values):
            nudges = np.resize([0, 0.1, -0.1, 0.05, -0.05], len(values))  # so that equal runs stay visible
            layers.append(Points("", values, row + nudges, tone))
            layers.append(Line("", [side.summary.mean] * 2, (row - 0.25, row + 0.25), tone))
    names = ((1, study.sides[0].name), (0, study.sides[1].name))
    every = max(side.summary.count for side in study.sides) <= _MOST_DOTS
    title = f"{'Every run' if every else 'A spread of the runs'}, with a line at the average"
    return Plot(title, axis, Axis("", span=(-0.6, 1.6), ticks=names), tuple(layers))


def difference_curve(study: Study, posterior: Posterior) -> Plot:
    x, height = posterior.differences, posterior.density / posterior.density.max()
    layers: list[Layer] = []
    for above in (False, True):
        side, better = x >= 0 if above else x <= 0, above != study.measure.lower_is_better
        if side.sum() > 1:
            name = f"{'better' if better else 'worse'}: {chance_text(posterior.chance_of(below=not above))}"
            layers.append(Band(name, x[side], 0 * x[side], height[side], Tone.MAIN if better else Tone.QUIET))
    layers.append(Line("", x, height))
    if x[0] < 0 < x[-1]:
        layers.append(Rule("no difference", x=0))
    return Plot(
        "How likely each true difference is",
        Axis(study.unit.axis_title, study.unit.change_style),
        Axis("How likely", span=(0, 1.1), ticks=((0, "least"), (1, "most"))),
        tuple(layers),
    )
