"""Grading predictions against an answer key."""

import numpy as np
from numpy.typing import NDArray

from desktop_app.data.kinds import Sense, comparable, sense_of
from desktop_app.data.roles import Role
from desktop_app.data.sheets import Column, remembered
from desktop_app.data.systems.parts import Part
from desktop_app.data.values.cells import Values

STRAY_BLANKS = 5


def against_key(part: Part) -> Values:
    key = part.roles.first(Role.KEY)
    assert key is not None
    numbers, errors, blanks = _matches(part.series.column, key.column)
    numbers, errors, blanks = numbers[part.positions], errors[part.positions], blanks[part.positions]
    if blanks.sum() > max(STRAY_BLANKS, len(blanks) / 10):  # leaving so many out would flatter the system
        errors |= blanks
    return Values(numbers, errors, np.ones(len(part.positions), bool), ())


@remembered
def _matches(
    predictions: Column, key: Column
) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
    """Each row's grade, whether it is an error, and whether only the answer is blank."""
    code_of: dict[str | float, int] = {"": 0}
    own, right = (
        np.array(
            [code_of.setdefault(comparable(cell), len(code_of)) for cell in column.distinct.cells], np.intp
        )[column.distinct.codes]
        for column in (predictions, key)
    )
    senses = [sense_of(cell) for cell in predictions.distinct.cells]
    in_key = np.isin(own, right)
    failed = np.array([sense is Sense.ERROR for sense in senses], bool)[predictions.distinct.codes]
    absent = np.array([sense is Sense.MISSING for sense in senses], bool)[predictions.distinct.codes]
    errors, blanks = failed & ~in_key & (right != 0), (own == 0) & (right != 0)
    return np.where(blanks | (right == 0) | errors | (absent & ~in_key), np.nan, own == right), errors, blanks
