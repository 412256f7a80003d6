"""Which system is the baseline."""

import re
from collections.abc import Sequence

from desktop_app.data import vocabulary as vocab
from desktop_app.data.words import has, only, words


def in_order(names: Sequence[str]) -> tuple[str, ...]:
    """The baseline first: as they come, unless the names say which is older."""
    shared = set.intersection(*(set(words(name)) for name in names)) if names else set()

    def age(name: str) -> int:
        own = " ".join(word for word in words(name) if word not in shared)
        old, new = has(own, vocab.OLD) or only(name, vocab.OLD), has(own, vocab.NEW)
        if old != new:
            return 3 if new else 0
        return 1 if has(own, vocab.CURRENT) and any(has(other, vocab.NEW) for other in names) else 2

    stamps = [_stamp(name) for name in names]
    sizes = {tuple(re.findall(r"\d+[bk]\b", name.lower())) for name in names}  # 8B and 70B are no versions
    if len({rest for rest, _ in stamps}) == len(sizes) == 1:
        numbers = _day_first([found for _, found in stamps])
        return tuple(name for _, name in sorted(zip(numbers, names, strict=True), key=lambda pair: pair[0]))
    return tuple(sorted(names, key=age))


def _stamp(name: str) -> tuple[str, tuple[int, ...]]:
    """A name without its date or version, and that as numbers."""
    text = vocab.fold(name)
    month = next(((n, w) for w in words(name) for n, names in enumerate(vocab.MONTHS) if w in names), None)
    numbers = [int(digits[:18]) for digits in re.findall(r"\d+", text)]
    if month:
        years = [number for number in numbers if number > 31]
        numbers = [*years, month[0], *(number for number in numbers if number <= 31)]
        text = text.replace(month[1], "0")
    return re.sub(r"\d+([-._/ :t]\d+)*", "0", text), tuple(numbers)


def _day_first(stamps: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Dates that end with the year, turned round so that they sort."""
    if not all(len(stamp) == 3 and stamp[2] > 1900 and stamp[0] <= 31 for stamp in stamps):
        return stamps
    month_first = any(stamp[1] > 12 for stamp in stamps)
    return [(year, a, b) if month_first else (year, b, a) for a, b, year in stamps]
