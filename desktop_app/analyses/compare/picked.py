"""A pair or slice that was picked from many keeps the outcome that it had among them."""

from dataclasses import dataclass

from desktop_app import numerals
from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.method.comparison import Rules
from desktop_app.analyses.method.family import all_pairs
from desktop_app.analyses.systems import FROM_RANK, PICKED_FROM


@dataclass(frozen=True)
class Picked:
    confidence: float  # the stricter one, at which the plain test gives the corrected outcome
    among: str  # 15 pairs


def picked(inputs: Inputs, pair: tuple[str, str], rules: Rules) -> Picked | None:
    systems = inputs.data.systems
    if inputs.get(PICKED_FROM) == FROM_RANK and len(systems) > 2:
        confidence = all_pairs(inputs.data.results(systems), Rules.of(inputs)).confidence
        return Picked(confidence, f"{numerals.count(len(systems) * (len(systems) - 1) / 2)} pairs")
    return None
