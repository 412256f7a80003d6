"""How closely a set of cases pins down a pass rate."""

import math

from desktop_app.stats import special
from desktop_app.stats.pass_rate import pass_rate
from desktop_app.stats.roots import find_root


def normal_point(confidence: float) -> float:
    """z: 1.96 at 95%."""
    return float(special.ndtri((1 + confidence) / 2))


def standard_error(rate: float, cases: float) -> float:
    return math.sqrt(rate * (1 - rate) / cases)


def cases_for_margin(rate: float, margin: float, confidence: float) -> int:
    """The fewest cases at which both ends of the exact interval lie within `margin` of the rate."""

    def excess(log_cases: float) -> float:
        cases = math.exp(log_cases)
        found = pass_rate(rate * cases, cases, confidence)
        return math.log(max(rate - found.low, found.high - rate) / margin)

    plenty = (normal_point(confidence) / margin) ** 2 + 20 / margin
    return math.ceil(math.exp(find_root(excess, 0, math.log(plenty), 1e-9)))
