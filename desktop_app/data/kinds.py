"""What a cell says, and what kind of cells a column holds, judged from a sample."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import lru_cache
from itertools import compress, repeat
from operator import ne

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import vocabulary as vocab
from desktop_app.data.sheets import Cell, Column, paced, remembered
from desktop_app.data.words import has
from desktop_app.numerals import Mark, read_number

SAMPLE = 120
LONGEST_GRADE = 40


class Sense(IntEnum):
    PASS = auto()
    FAIL = auto()
    YES = auto()
    NO = auto()
    NUMBER = auto()
    MISSING = auto()
    ERROR = auto()
    DATE = auto()
    OTHER = auto()


class Kind(Enum):
    BLANK = auto()
    PASS_FAIL = auto()  # pass or fail, yes or no, 1 or 0
    NUMBER = auto()
    DATE = auto()
    WORDS = auto()  # a few short texts that recur
    TEXT = auto()


GRADES = {Sense.PASS: 1.0, Sense.FAIL: 0.0, Sense.YES: 1.0, Sense.NO: 0.0}  # and what each is worth
_LISTS = (
    (Sense.PASS, vocab.PASS),
    (Sense.FAIL, vocab.FAIL),
    (Sense.YES, vocab.YES),
    (Sense.NO, vocab.NO),
    (Sense.MISSING, vocab.MISSING),
    (Sense.ERROR, vocab.ERROR),
)
_SENSES = {word: sense for sense, entries in _LISTS for word in entries}
_EXCEL_ERROR = re.compile(r"#(n/?[avd]|[^\W\d]+(/0)?[!?]|¡[\w/]+!|н/д|getting_data)")
_FAULT = re.compile(r"\[?(\w*(error|exception)|timeout|timed out)(\]|$|\s*[:(\d-])|(api|http) error")
_DATE = re.compile(r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?([-/.])\d\d?\2(\d\d){1,2})([ t,]+\d\d?:\d\d.*)?")
_FRACTION = re.compile(r"(\d[\d.,]*) ?(?:/|of|out of) ?(\d+)")
_WITH_WORKING = re.compile(r"([^()]+?) ?\([\d\s+]+\)|(\d+) ?[-–:(] ?[^\W\d][^\d]*")  # 9 (8 + 1), 4 - Good
_MONEY = re.compile(r"[$€£¥₽] ?(.+)|(.+?) ?[$€£¥₽]")
_TIME = re.compile(r"(.+?) ?(ms|s|sec|secs|seconds|min)")
_CLOCK = re.compile(r"(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)")
_SECONDS = {"ms": 0.001, "min": 60}


def number_in(text: str, mark: Mark | None = None) -> float | None:
    """The number in `0,691`, `69.1%`, `2/3`, `$0.02`, `9 (8 + 1)` or, in seconds, `850 ms`."""
    text = text.strip()
    text = text[1:-1] if text.startswith("[") and text.endswith("]") and "," not in text else text
    if len(text) > LONGEST_GRADE:
        return None
    if (number := _plain(text, mark)) is not None:
        return number
    if found := _FRACTION.fullmatch(text):
        top, bottom = _plain(found[1], mark), int(found[2])
        return top / bottom if top is not None and bottom and top <= bottom else None
    if found := _WITH_WORKING.fullmatch(text) or _MONEY.fullmatch(text):
        return _plain(found[1] or found[2], mark)
    if found := _CLOCK.fullmatch(text):
        return int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3])
    if (found := _TIME.fullmatch(text)) and (number := _plain(found[1], mark)) is not None:
        return number * _SECONDS.get(found[2], 1)
    return None


def has_unit(text: str) -> bool:
    """Whether a number is written as a time or a sum of money."""
    return any(form.fullmatch(text.strip()) for form in (_MONEY, _TIME, _CLOCK))


def number_of(cell: Cell) -> float | None:
    return number_in(cell) if isinstance(cell, str) else cell


def _plain(text: str, mark: Mark | None) -> float | None:
    number = read_number(text, mark)
    return read_number(text) if number is None and mark else number


def sense_of(cell: Cell) -> Sense:
    if not isinstance(cell, str):
        return Sense.NUMBER
    if len(cell) > LONGEST_GRADE and len(cell := cell.strip()) > LONGEST_GRADE:
        return Sense.ERROR if _FAULT.match(cell[:LONGEST_GRADE].lower()) else Sense.OTHER
    return _sense_of(cell)


@lru_cache(maxsize=8192)
def _sense_of(text: str) -> Sense:
    word = vocab.fold(text)
    if word in _SENSES:
        return _SENSES[word]
    if _DATE.fullmatch(word):
        return Sense.DATE
    if number_in(text) is not None:
        return Sense.NUMBER
    if _EXCEL_ERROR.fullmatch(word):
        return Sense.MISSING
    if _FAULT.match(word):
        return Sense.ERROR
    # "✅ Pass", "[FAIL]" and "not_run" say what their words say; "Pass?" does not.
    bare = " ".join(re.sub(r"[_.!\[\]]|[^\x00-\x7f\w]", " ", word).split())
    return _SENSES.get(bare, Sense.OTHER) if len(bare) > 1 else Sense.OTHER


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and (not cell or cell.isspace())


@lru_cache(maxsize=64)
def spread(count: int, most: int = SAMPLE) -> Sequence[int]:
    """Rising positions all over a column, at uneven steps so that no pattern in the rows hides from them."""
    if count <= most:
        return range(count)
    return sorted({int(count * (step * 0.6180339887 % 1)) for step in range(most)})


@dataclass(frozen=True)
class Profile:
    kind: Kind
    filled: float  # the share of cells that are not blank
    sample: tuple[Cell, ...]  # of those
    graded: float = 0  # the share of the sample that is a pass or a fail in words

    @property
    def has_values(self) -> bool:
        return self.kind in (Kind.PASS_FAIL, Kind.NUMBER)


@remembered
def profile(column: Column) -> Profile:
    cells = column.cells
    sample = _sample(cells)
    share = len(sample) / max(len(spread(len(cells))), 1)
    if len(sample) < SAMPLE / 10 < len(cells) / 10:
        sample = _sample(list(compress(cells, filled(column).tobytes())))
    return profile_of(sample, share)


def _sample(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for at in spread(len(cells)) if (cell := cells[at]) != "" and not str(cell).isspace()]


def profile_of(sample: Sequence[Cell], filled: float = 1) -> Profile:
    counts = Counter(sample)
    judged = counts if len(counts) <= 40 else Counter(sample[:: len(sample) // 30])
    senses: Counter[Sense] = Counter()
    for cell, count in judged.items():
        senses[sense_of(cell)] += count
    said = judged.total() - senses[Sense.MISSING] - senses[Sense.ERROR]
    graded = sum(senses[sense] for sense in GRADES)
    if not said:
        kind = Kind.PASS_FAIL if senses[Sense.ERROR] else Kind.BLANK
    elif senses[Sense.DATE] > said / 2:
        kind = Kind.DATE
    elif graded + senses[Sense.NUMBER] > 0.6 * said:
        numbers = (cell for cell in counts if sense_of(cell) is Sense.NUMBER)
        plain = all(number_of(cell) in (0, 1) for cell in numbers)
        kind = Kind.PASS_FAIL if plain or graded > said / 2 else Kind.NUMBER
    else:
        short = all(len(str(cell)) <= 2 * LONGEST_GRADE for cell in counts)
        kind = Kind.WORDS if short and len(counts) <= min(max(len(sample) / 2, 2), 50) else Kind.TEXT
    return Profile(kind, filled, tuple(sample), graded / max(said, 1))


@remembered
def filled(column: Column) -> NDArray[np.bool_]:
    if all(paced(column.cells)):  # the usual case, and several times faster to tell
        return np.ones(len(column.cells), bool)
    return np.frombuffer(bytes(map(ne, paced(column.cells), repeat(""))), bool)


def comparable(cell: Cell) -> str | float:
    """A cell without what does not matter when it is held against an answer key."""
    if not isinstance(cell, str):
        return cell
    text = " ".join(cell.split()).casefold()
    plain = len(text) < 16 and text.lstrip("-").replace(".", "", 1).replace(",", "").isdecimal()
    return number if plain and (number := number_in(text)) is not None else text


@remembered
def counts_rows(column: Column) -> bool:
    """Whether the cells are whole numbers that run, in some order, from about 1 to about their count."""
    cells = profile(column).sample
    sample = [number_of(cell) for cell in cells] if profile(column).has_values else []
    numbers = [number for number in sample if number is not None and number % 1 == 0]
    if not numbers or len(numbers) < len(sample):
        return False
    return 0 <= min(numbers) <= 2 + len(column.cells) / 20 and max(numbers) <= 2 * len(column.cells) + 2


def is_tie(cell: Cell) -> bool:
    return isinstance(cell, str) and (vocab.fold(cell) in vocab.TIE or has(cell, vocab.TIE - {"even"}))
