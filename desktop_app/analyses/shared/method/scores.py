"""One system's value for each case, with its repeats averaged."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.results import Grades, Measure
from desktop_app.data.sheets import remembered
from desktop_app.stats.difference import Floats

Counts = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Scores:
    """Each array has an entry for every case of the results, whether this system has the case or not."""

    totals: Floats
    graded: Counts  # tries with a result
    errors: Counts  # tries with no answer
    blanks: Counts  # tries with neither
    least: float  # of the single results; infinite when there is none
    most: float

    @cached_property
    def values(self) -> Floats:
        """With errors left out. NaN for a case without a result."""
        return _means(self.totals, self.graded)

    @cached_property
    def tried(self) -> Mask:
        """The cases with a result or an error."""
        return (self.graded > 0) | (self.errors > 0)

    @cached_property
    def has_repeats(self) -> bool:
        return bool(self.graded.max(initial=0) > 1)

    def with_failures(self, failures: Counts, worst: float) -> Floats:
        """The values if each case had that many more tries, all with the worst result."""
        return _means(self.totals + failures * worst, self.graded + failures)


@remembered
def scores_of(grades: Grades, case_count: int) -> Scores:
    known = ~np.isnan(grades.values)
    cases, values = grades.cases[known], grades.values[known]
    return Scores(
        totals=np.bincount(cases, values, case_count).astype(float),
        graded=np.bincount(cases, minlength=case_count),
        errors=np.bincount(grades.cases[grades.errors], minlength=case_count),
        blanks=np.bincount(grades.cases[~known & ~grades.errors], minlength=case_count),
        least=float(values.min(initial=np.inf)),
        most=float(values.max(initial=-np.inf)),
    )


def worst_value(measure: Measure, *systems: Scores) -> float:
    """What an error counts as: a failure or, for scores, the worst value seen."""
    if measure.pass_fail or not any(np.isfinite(scores.least) for scores in systems):
        return 0.0
    if measure.lower_is_better:
        return max(scores.most for scores in systems)
    return min(scores.least for scores in systems)


def is_pass_fail(values: Floats) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def _means(totals: Floats, counts: Counts) -> Floats:
    with np.errstate(invalid="ignore"):
        return totals / counts
