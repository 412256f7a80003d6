"""One result from several criteria."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.results import Grades


def combined_grades(criteria: Sequence[Grades], way: str, count: int) -> Grades:
    """One result from several criteria. A criterion that is blank for a case does not apply to it."""
    cases = criteria[0].cases
    if all(np.array_equal(own.cases, cases) for own in criteria):
        values, errors = (
            np.array([own.values for own in criteria]),
            np.array([own.errors for own in criteria]),
        )
    else:
        cases = np.unique(np.concatenate([own.cases for own in criteria]))
        values = np.array([_case_means(own, count)[cases] for own in criteria])
        errors = np.array([np.isin(cases, own.cases[own.errors]) for own in criteria])
    known = (~np.isnan(values)).sum(axis=0)
    means = np.nansum(values, axis=0) / np.maximum(known, 1)
    failed = errors.any(axis=0) & ~((way == "all") & (values < 1).any(axis=0))
    result = np.where((known == 0) | failed, np.nan, means == 1 if way == "all" else means)
    placements = tuple(replace(p, pass_word=None, fail_word=None) for own in criteria for p in own.placements)
    return Grades(cases, result, np.asarray(failed), placements)


def _case_means(grades: Grades, count: int) -> NDArray[np.float64]:
    known = ~np.isnan(grades.values)
    sums, counts = (
        np.bincount(grades.cases[known], weights, count) for weights in (grades.values[known], None)
    )
    return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)
