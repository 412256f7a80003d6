"""Systems whose scores look to be on different scales."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import choices as flags
from desktop_app.data import vocabulary as vocab
from desktop_app.data.arrays import joined, kept_of
from desktop_app.data.asking import ask
from desktop_app.data.kinds import Kind, number_of
from desktop_app.data.naming import Standing, is_lower_better, is_time_or_cost, standing
from desktop_app.data.roles import Role
from desktop_app.data.systems.parts import Part
from desktop_app.data.values.cells import Values
from desktop_app.data.words import has, only, quoted
from desktop_app.fields import find_name
from desktop_app.numerals import exact, number, read_number
from desktop_app.problems import Option, Problem, Settings


def on_one_scale(parts: Sequence[Part], values: list[Values], title: str, choices: Settings) -> list[Values]:
    systems = list(dict.fromkeys(part.system for part in parts))
    divisors = {}
    for typed, text in flags.SCALE.get(choices).items():
        if not (divisor := read_number(text)) or not 1e-12 < divisor < 1e12:
            raise flags.SCALE.refusal(f"{quoted(text)} is not a number above zero.")
        if any(typed.casefold() in system.casefold() for system in systems):
            divisors[find_name(typed, systems, "system", flags.SCALE.name)] = divisor
    values = [
        replace(own, numbers=own.numbers / divisors[part.system]) if part.system in divisors else own
        for part, own in zip(parts, values, strict=True)
    ]
    sizes = {}
    for system in systems if len(systems) > 1 else ():
        numbers = joined(
            [own.numbers for part, own in zip(parts, values, strict=True) if part.system == system]
        )
        if len(numbers := kept_of(numbers, ~np.isnan(numbers))):
            sizes[system] = _Size(float(numbers.min()), float(numbers.mean()), float(numbers.max()), numbers)
    tops = {part.system: top for part in parts if part.system in sizes and (top := _full_marks(part))}
    if len(set(tops.values())) > 1 and not divisors:
        small, large = min(tops, key=tops.__getitem__), max(tops, key=tops.__getitem__)
        raise _scale_question(small, large, sizes, tops[large] / tops[small])
    if sizes:
        small = min(sizes, key=lambda system: sizes[system].most)
        for large in (system for system in sizes if system not in divisors and system != small):
            if divisors.get(small) != 1 and (divisor := _other_scale(sizes[small], sizes[large], title)):
                raise _scale_question(small, large, sizes, divisor)
    return values


def _full_marks(part: Part) -> float | None:
    """The number that a column such as `max_score` or `total` has on all of a system's rows."""
    for series in part.roles.settled(Role.RESULT) if standing(part.measure) is Standing.VERDICT else ():
        named = has(series.title, vocab.FULL_MARKS) and only(series.title, vocab.FULL_MARKS, vocab.VERDICT)
        if named and series is not part.series and part.series.kind is Kind.NUMBER:
            tops = {series.column.cells[row] for row in part.positions[:200].tolist()}
            return number_of(*tops) if len(tops) == 1 else None
    return None


@dataclass(frozen=True, eq=False)
class _Size:
    least: float
    mean: float
    most: float
    numbers: NDArray[np.float64]


def _other_scale(small: _Size, large: _Size, title: str) -> float | None:
    """What the larger values may be out of, where they look to be in other units than the smaller."""
    if small.least < 0 or large.least < 0 or not small.most:
        return None
    if is_time_or_cost(title):
        return 1000 if large.mean > 150 * small.mean else None
    if large.most > 100 or len(small.numbers) < 3:
        return None
    counts = is_lower_better(title) and not np.any(small.numbers % 1)
    if (
        small.least < small.most <= 1
        and not counts
        and large.mean > (1.5 if np.any(small.numbers % 1) else 2.5)
    ):
        return 100 if large.most > 10 else 10 if large.most > 5 else 5
    if (
        4 <= small.most <= 5 < large.mean + 0.5
        and 9 <= large.most <= 10
        and len(small.numbers) >= 10
        and not counts
    ):
        return 2
    if small.most <= 10 and large.mean > 30 and not counts:
        return 20 if small.most <= 5 else 10
    return None


def _scale_question(small: str, large: str, sizes: dict[str, _Size], divisor: float) -> Problem:
    spans = [
        f"{quoted(name)} from {number(sizes[name].least)} to {number(sizes[name].most)}"
        for name in (small, large)
    ]
    return ask(
        f"The values run very differently: {spans[0]}, and {spans[1]}.",
        "Are they on the same scale?",
        Option(f"Divide {quoted(large)} by {exact(divisor)}", {flags.SCALE.name: (f"{large}={divisor}",)}),
        Option("They are on the same scale", {flags.SCALE.name: (f"{large}=1",)}),
        typed=(flags.SCALE.name, f"{large}="),
    )
