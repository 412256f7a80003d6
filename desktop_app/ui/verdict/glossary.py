"""Statistical terms in plain words, for tooltips."""

import re
import tomllib
from functools import cache

from desktop_app.files.bundled import bundled


def explained(text: str) -> str:
    """The meaning of each term in the text."""
    terms, meanings = _glossary()
    found = (meanings[match.lastindex - 1] for match in terms.finditer(text) if match.lastindex)
    return "\n\n".join(dict.fromkeys(found))


@cache
def _glossary() -> tuple[re.Pattern[str], list[str]]:
    meanings = tomllib.loads((bundled("resources") / "glossary.toml").read_text(encoding="utf-8"))
    terms = "|".join(f"({term})" for term in meanings)
    return re.compile(f"(?<![a-z])(?:{terms})(?![a-z])", re.IGNORECASE), list(meanings.values())
