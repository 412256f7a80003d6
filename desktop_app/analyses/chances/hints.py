"""Help while a formula is typed: completions, and the function that the cursor is in."""

import re
from collections.abc import Iterable

from desktop_app.analyses.chances.functions import FUNCTIONS, TRUTHS, Function
from desktop_app.analyses.chances.syntax import NAME, plain


def _outside_texts(typed: str) -> str:
    return re.sub(r'"[^"]*"?', '"', plain(typed))


def last_word(typed: str) -> str:
    """The name that the text ends with, unless it is inside quotes."""
    found = re.search(rf"(?<![\w.]){NAME}\Z", _outside_texts(typed))
    return found[0] if found else ""


def completions(word: str, names: Iterable[str]) -> list[str]:
    """The user's own names come first. A name that is already whole needs none."""
    known = [*names, *(f"{name}(" for name in FUNCTIONS), *map(str.upper, TRUTHS)]
    fitting = [each for each in known if each.casefold().startswith(word.casefold())]
    return [] if not word or word.casefold() in map(str.casefold, fitting) else fitting


def open_function(typed: str) -> Function | None:
    """The innermost function whose bracket the text leaves open."""
    opened: list[Function | None] = []
    for found in re.finditer(rf"({NAME})\s*(\()?|[()]", _outside_texts(typed)):
        if found[0].endswith("("):
            opened.append(FUNCTIONS.get((found[1] or "").upper()))
        elif found[0] == ")" and opened:
            opened.pop()
    return next(filter(None, reversed(opened)), None)
