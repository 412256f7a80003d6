"""What every comparison comes down to."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Difference:
    """Candidate minus baseline. The interval, if there is one, excludes zero just when p is significant."""

    estimate: float
    low: float | None
    high: float | None
    p_value: float


def significance_level(confidence: float) -> float:
    """A p-value below this is significant. One that equals 1 − confidence but for rounding is not."""
    return 1 - confidence - _ROUNDING


def is_significant(p_value: float, confidence: float) -> bool:
    return p_value < significance_level(confidence)
