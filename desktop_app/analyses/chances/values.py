"""What the operators and functions do to single values: exact numbers, yes and no, text and lists."""

import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from desktop_app.analyses.chances.functions import TRUTHS
from desktop_app.analyses.chances.rows import shortened
from desktop_app.numerals import MINUS
from desktop_app.stats.distribution import Exact

Value = Any  # a bool, an int, a Fraction, a str, or a tuple of these
MOST_ITEMS = 500
MOST_LETTERS = 500
_MOST_SIZE_BITS = 500  # its square still fits a float
_MOST_FRACTION_BITS = 33_220
_TOO_LARGE = "A number here passes the limit of 150 digits."
_TOO_FINE = "An exact fraction here passes the limit of 10,000 digits."
_BY_ZERO = "This divides by zero in a possible outcome. Rule that outcome out with IF or a Given row."


class Wrong(Exception):
    """An operation can't be done on these values. The message says why."""


def written(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return "{" + ", ".join(map(written, value)) + "}"
    if value.denominator == 1:
        return f"{value.numerator:,}".replace("-", MINUS)
    if 10**12 % value.denominator and value.denominator < 10**6:
        return str(value).replace("-", MINUS)
    return f"{Decimal(value.numerator) / value.denominator:,.13g}".replace("-", MINUS)


def described(value: Value) -> str:
    return f"the text “{shortened(value)}”" if isinstance(value, str) else shortened(written(value))


def sort_key(value: Value) -> tuple[int, Any]:
    if isinstance(value, tuple):
        return 2, tuple(map(sort_key, value))
    return (1, (value.casefold(), value)) if isinstance(value, str) else (0, value)


def number(value: Value) -> Exact:
    """As in Excel's arithmetic, yes is 1 and no is 0."""
    if type(value) is int or type(value) is Fraction:
        return value
    if isinstance(value, bool):
        return int(value)
    raise Wrong(f"This needs a number, but it can be {described(value)}.")


def truth(value: Value) -> bool:
    if value in (0, 1):
        return bool(value)
    example = f'="{shortened(value)}"' if isinstance(value, str) else ">0"
    raise Wrong(
        f"This needs a yes or no, but it can be {described(value)}. Make it a test, as in x{example}."
    )


def whole(value: Value, what: str, least: int) -> int:
    count = number(value)
    if count.denominator != 1 or count < least:
        raise Wrong(f"{what} must be a whole number, {least} or more, but it can be {described(count)}.")
    return count.numerator


def probability(value: Value) -> Exact:
    chance = number(value)
    if not 0 <= chance <= 1:
        hint = f" For a per cent, write {written(chance)}%." if 1 < chance <= 100 else ""
        raise Wrong(f"A chance must be from 0% to 100%, but this can be {described(chance)}.{hint}")
    return chance


def weight(value: Value) -> Exact:
    if number(value) < 0:
        raise Wrong(f"A weight can’t be negative, but this can be {described(value)}.")
    return number(value)


def bounded(result: Exact) -> Exact:
    above, below = result.numerator.bit_length(), result.denominator.bit_length()
    if above - below > _MOST_SIZE_BITS or below > _MOST_FRACTION_BITS:
        raise Wrong(_TOO_FINE if below > _MOST_FRACTION_BITS else _TOO_LARGE)
    return result.numerator if below == 1 else result


def add(a: Value, b: Value) -> Exact:
    return a + b if type(a) is int and type(b) is int else bounded(number(a) + number(b))


def multiply(a: Value, b: Value) -> Exact:
    return bounded(number(a) * number(b))


def divide(a: Value, b: Value) -> Exact:
    if number(b) == 0:
        raise Wrong(_BY_ZERO)
    return bounded(Fraction(number(a), number(b)))


def remainder(a: Value, b: Value) -> Exact:
    if number(b) == 0:
        raise Wrong(_BY_ZERO)
    return bounded(number(a) % number(b))


def rounded(a: Value, decimals: Value) -> Exact:
    """A half goes away from zero, as in Excel."""
    scale = Fraction(power(10, int(number(decimals))))
    size = math.floor(abs(number(a) * scale) + Fraction(1, 2)) / scale
    return bounded(-size if number(a) < 0 else size)


def power(a: Value, b: Value) -> Exact:
    base, exponent = Fraction(number(a)), number(b)
    if base == 0 and exponent <= 0:
        raise Wrong(_BY_ZERO if exponent else "This can be 0^0, which has no value.")
    if exponent.denominator > 1:
        above, below = (_root(part, exponent.denominator) for part in base.as_integer_ratio())
        if above is None or below is None:
            raise Wrong(f"{described(base)} to the power of {described(exponent)} has no exact value.")
        base = Fraction(above, below)
    size = max(abs(base.numerator), base.denominator)
    if math.log2(size) * min(abs(exponent.numerator), 10**9) > _MOST_FRACTION_BITS:
        raise Wrong(_TOO_LARGE if (abs(base) > 1) == (exponent > 0) else _TOO_FINE)
    return bounded(base**exponent.numerator)


def _root(value: int, degree: int) -> int | None:
    if value in (0, 1):
        return value
    if value < 0 or degree > value.bit_length():
        return None
    root = 1 << -(-value.bit_length() // degree)
    if value.bit_length() < 40 * degree:  # Newton's steps are tiny at a high degree, so start close
        root = int(2 ** (math.log2(value) / degree)) + 2
    while (closer := ((degree - 1) * root + value // root ** (degree - 1)) // degree) < root:
        root = closer
    return root if root**degree == value else None


def join(a: Value, b: Value) -> str:
    text = "".join(map(_as_text, (a, b)))
    if len(text) > MOST_LETTERS:
        raise Wrong(f"A text here passes the limit of {MOST_LETTERS} characters.")
    return text


def _as_text(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return value if isinstance(value, str) else written(value).replace(",", "").replace(MINUS, "-")


def equal(a: Value, b: Value) -> bool:
    """As in Excel, letter case does not matter."""
    if isinstance(a, str) and isinstance(b, str):
        return a.casefold() == b.casefold()
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(equal, a, b))
    return bool(a == b)


def _ordered(holds: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def compare(a: Value, b: Value) -> bool:
        if isinstance(a, str) and isinstance(b, str):
            return holds(a.casefold(), b.casefold())
        return holds(number(a), number(b))

    return compare


COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "<>": lambda a, b: not equal(a, b),
    "<=": _ordered(operator.le),
    ">=": _ordered(operator.ge),
    "=": equal,
    "<": _ordered(operator.lt),
    ">": _ordered(operator.gt),
}


def passes(value: Value, test: Value) -> int:
    """COUNTIF's test of one value."""
    if not isinstance(test, str):
        return int(value == test)
    if isinstance(value, str) and equal(value, test):
        return 1
    sign, target = _test(test)
    if isinstance(value, str) and not isinstance(target, str):
        return int(sign == "<>")
    if isinstance(target, str) and not isinstance(value, str) and sign not in ("=", "<>"):
        raise Wrong(f'“{shortened(target)}” is not a number. To test against a name, write "{sign}"&name.')
    return int(COMPARISONS[sign](value, target))


@lru_cache(maxsize=256)
def _test(test: str) -> tuple[str, Value]:
    sign = next((sign for sign in COMPARISONS if test.lstrip().startswith(sign)), "")
    target = test.strip().removeprefix(sign).strip()
    found = re.fullmatch(
        r"([+-]?(?:\d{1,99}/[1-9]\d{0,99}|(?:\d{0,99}\.)?\d{1,99}(?:[eE][+-]?\d\d?)?)) ?(%?)", target
    )
    if found:
        return sign or "=", Fraction(found[1]) / (100 if found[2] else 1)
    return sign or "=", TRUTHS.get(target.casefold(), target)


def chained(a: tuple[Value, ...], b: tuple[Value, ...]) -> tuple[Value, ...]:
    if len(a) + len(b) > MOST_ITEMS:
        raise Wrong(f"A list here passes the limit of {MOST_ITEMS} items. Use its SUM, MIN, MAX or COUNTIF.")
    return a + b


def without(items: tuple[Value, ...], unwanted: tuple[Value, ...]) -> tuple[Value, ...]:
    gone = {item.casefold() if isinstance(item, str) else item for item in unwanted}
    return tuple(item for item in items if (item.casefold() if isinstance(item, str) else item) not in gone)
