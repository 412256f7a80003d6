"""Cases that come in groups: CR2 standard errors with Bell and McCaffrey's (2002) degrees of freedom."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from desktop_app.stats.difference import Floats
from desktop_app.stats.paired_scores import VetoedT, vetoed_t
from desktop_app.stats.welch import TTest, t_test

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class GroupedMean:
    """The mean over cases. With one group, or no spread between groups, the standard error is 0."""

    mean: float
    standard_error: float
    df: float
    totals: Floats  # of each group that has cases
    cases: int


def renumbered(groups: NDArray[np.intp]) -> NDArray[np.intp]:
    """Codes from 0 with no gaps, at a cost that follows the cases even if they are few of a large set."""
    if len(groups) * 8 < groups.max(initial=0):
        return np.unique(groups, return_inverse=True)[1]
    return np.asarray((np.cumsum(np.bincount(groups) > 0) - 1)[groups])


def grouped_mean(values: Floats, groups: NDArray[np.intp]) -> GroupedMean:
    codes, cases, mean = renumbered(groups), len(values), float(values.mean())
    sizes, totals = np.bincount(codes), np.bincount(codes, values).astype(float)
    largest = float(np.abs(values).max())
    rounding = _ROUNDING * sizes * largest
    totals[np.abs(totals) <= rounding] = 0
    residuals, share = totals - sizes * mean, sizes / cases
    if len(sizes) == 1 or (np.abs(residuals) <= rounding).all():
        return GroupedMean(mean, 0.0, len(sizes) - 1, totals, cases)
    leverage = share**2 / (1 - share)
    df = 1 / float((share**2 + leverage * (leverage.sum() - leverage)).sum())
    error = largest * math.sqrt(((residuals / largest) ** 2 / (1 - share)).sum()) / cases
    return GroupedMean(mean, error, df, totals, cases)


def grouped_changes(changes: Floats, groups: NDArray[np.intp], confidence: float) -> VetoedT:
    found = grouped_mean(changes, groups)
    return vetoed_t(found.totals, found.cases, found.standard_error, found.df, confidence)


def separate_groups(a: GroupedMean, b: GroupedMean, confidence: float) -> TTest | None:
    """B minus A. None with one group on a side, or no spread on both."""
    standard_error = math.hypot(a.standard_error, b.standard_error)
    if min(a.df, b.df) == 0 or standard_error == 0:
        return None
    df = (1 / a.cases + 1 / b.cases) ** 2 / (1 / (a.cases**2 * a.df) + 1 / (b.cases**2 * b.df))
    return t_test(b.mean - a.mean, standard_error, df, confidence)
