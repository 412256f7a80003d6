"""scipy.special, imported when one of its functions is first used. The import takes longer than a verdict."""

from types import ModuleType
from typing import Any, cast


def load() -> ModuleType:
    import scipy.special

    return cast(ModuleType, scipy.special)


def __getattr__(name: str) -> Any:
    return globals().setdefault(name, getattr(load(), name))  # so that it is found directly from now on
