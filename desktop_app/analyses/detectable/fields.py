"""The inputs of Detectable difference."""

from desktop_app.analyses.shared.calculators import (
    CASES_SLIDER,
    GAP_SLIDER,
    RATE_SLIDER,
)
from desktop_app.fields import Count, Gap, Number, Rate, Shown, Slider

LEAST_GAP, LEAST_SCORE = 1e-6, 1e-12
_FOR_RATES, _FOR_SCORES = ("rate", "disagreement", "difference"), ("spread", "score-gap")

RATE = Rate(
    "rate",
    "Pass rate",
    "The baseline’s pass rate. Alone, it means that each system gets its own cases.",
    slider=RATE_SLIDER,
    replaces=_FOR_SCORES,
)
DISAGREEMENT = Rate(
    "disagreement",
    "Disagreement, if on the same cases",
    "When both systems run the same cases: the share that one passes and the other fails, often about 10%. "
    "Leave it blank for separate sets.",
    slider=Slider(0.01, 0.5),
    replaces=_FOR_SCORES,
)
CASES = Count("cases", "Cases", "How many cases each system is graded on.", least=1, slider=CASES_SLIDER)
DIFFERENCE = Gap(
    "difference",
    "Gap to find",
    "The gain that you want to see, in percentage points.",
    least=LEAST_GAP,
    slider=GAP_SLIDER,
    replaces=_FOR_SCORES,
)
SPREAD = Number(
    "spread",
    "Spread, for scores",
    "For ratings or other numbers on the same cases: the standard deviation of the per-case differences.",
    least=LEAST_SCORE,
    most=1e12,
    shown=Shown.FOLDED,
    replaces=_FOR_RATES,
)
SCORE_GAP = Number(
    "score-gap",
    "Gap to find, for scores",
    "The gain that you want to see, in the scores’ own units.",
    least=LEAST_SCORE,
    most=1e12,
    shown=Shown.FOLDED,
    replaces=_FOR_RATES,
)
