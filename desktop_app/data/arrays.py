"""Joining and choosing from arrays, with no copy where the result would be the same."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T", bound=np.generic)


def joined(arrays: Sequence[NDArray[T]]) -> NDArray[T]:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def kept_of(array: NDArray[T], kept: NDArray[np.bool_]) -> NDArray[T]:
    return array if kept.all() else array[kept]


def at_rows(array: NDArray[T], rising: NDArray[np.intp]) -> NDArray[T]:
    return array if len(rising) == len(array) else array[rising]
