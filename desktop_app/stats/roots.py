"""The one root finder. Importing scipy.optimize would cost more than any verdict takes."""

from collections.abc import Callable


def find_root(
    function: Callable[[float], float], start: float, end: float, tolerance: float = 1e-11
) -> float:
    """Where `function` crosses zero between two ends, by Illinois false position.

    If rounding has put both ends on one side, the root is the nearer end.
    """
    at_start, at_end = function(start), function(end)
    if at_start * at_end >= 0:
        return start if abs(at_start) < abs(at_end) else end
    for _ in range(200):
        guess = end - at_end * (end - start) / (at_end - at_start)
        at_guess = function(guess)
        if at_guess * at_end < 0:
            start, at_start = end, at_end
        else:
            at_start /= 2
        end, at_end = guess, at_guess
        if abs(at_end) < tolerance or abs(end - start) <= 1e-15 * abs(end):
            break
    return end
