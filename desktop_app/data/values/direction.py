"""Which way is good: as the user says, as the titles say, or by a guess that is made plain."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from desktop_app.data import choices as flags
from desktop_app.data import vocabulary as vocab
from desktop_app.data.arrays import joined, kept_of
from desktop_app.data.asking import ask
from desktop_app.data.kinds import Kind
from desktop_app.data.naming import is_gain, is_lower_better, is_system_like, says_lower_is_better
from desktop_app.data.systems.in_columns import AGAINST_KEY
from desktop_app.data.systems.parts import WINS, Part
from desktop_app.data.values.cells import Values
from desktop_app.data.words import has, only, quoted
from desktop_app.fields import ON
from desktop_app.problems import Option, Problem, Settings

_SCORES = vocab.VERDICT | vocab.CRITERION | vocab.OVERALL | vocab.JUDGE | vocab.HUMAN | vocab.GOOD
_NO_NAMES = (vocab.FILLER, vocab.PROMPT, vocab.REPEAT, vocab.SUMMARY - vocab.SIZE)
HIGHER = {flags.HIGHER_IS_BETTER.name: ON, flags.LOWER_IS_BETTER.name: ""}
LOWER = {flags.LOWER_IS_BETTER.name: ON, flags.HIGHER_IS_BETTER.name: ""}


class Direction(Enum):
    HIGHER = auto()
    LOWER = auto()
    GUESSED = auto()  # higher, as the values look like ratings or the measure has no name
    DOUBTFUL = auto()  # higher, until the user is asked


def direction_of(title: str, parts: Sequence[Part], values: Sequence[Values], choices: Settings) -> Direction:
    """`title` is the measure's, or else the words that the systems' columns share."""
    if flags.LOWER_IS_BETTER.get(choices):
        return Direction.LOWER
    if flags.HIGHER_IS_BETTER.get(choices) or title in (WINS, AGAINST_KEY):
        return Direction.HIGHER
    titles = {part.series.title for part in parts}
    if any(map(says_lower_is_better, (*titles, parts[0].table.caption))):
        return Direction.LOWER
    if is_gain(title) or (len(titles) > 1 and all(map(is_gain, titles))):
        return Direction.HIGHER
    if is_lower_better(title):
        return Direction.LOWER
    if all(own.judged.any() for own in values) or any(word.chosen for own in values for word in own.words):
        return Direction.HIGHER
    if _cause_of_doubt(title, parts) or all(map(_is_coded_one_or_two, values)):
        return Direction.DOUBTFUL
    if has(title, _SCORES, vocab.NEGATION):
        return Direction.HIGHER
    if parts[0].measure or (title and not is_system_like(title) and parts[0].series.kind is Kind.NUMBER):
        named = _is_measure(parts) and not only(title, *_NO_NAMES)
        return Direction.DOUBTFUL if named and not _are_like_ratings(values) else Direction.GUESSED
    return Direction.GUESSED if any(np.any(own.numbers > 100) for own in values) else Direction.HIGHER


def _cause_of_doubt(title: str, parts: Sequence[Part]) -> str:
    """The title, heading or sheet's name which suggests that lower may be better."""
    series, table = parts[0].series, parts[0].table
    good = has(title, vocab.CRITERION, vocab.PASS, vocab.NEGATION)
    if has(title, vocab.TWO_EDGED, vocab.CODE) and _is_measure(parts) and not good:
        return title
    timed = only(table.name, vocab.TIME_OR_COST) and series.kind is Kind.NUMBER
    heading = table.name if timed else table.caption
    return heading if is_lower_better(heading) and not has(title, vocab.VERDICT, vocab.CRITERION) else ""


def _is_measure(parts: Sequence[Part]) -> bool:
    """What `old severity` and `new severity` share is a measure; not so in `low effort` and `high effort`."""
    return bool(parts[0].measure) or any(is_system_like(part.series.title) for part in parts)


def _is_coded_one_or_two(values: Values) -> bool:
    """Nobody rates from 1 to 2, and forms code Yes as 1 and No as 2."""
    numbers = values.numbers
    ones, twos = np.count_nonzero(numbers == 1), np.count_nonzero(numbers == 2)
    return bool(ones and twos and 10 <= ones + twos == np.count_nonzero(~np.isnan(numbers)))


def _are_like_ratings(values: Sequence[Values]) -> bool:
    """Up to 1, from 1 to 5, or fair marks out of 10 or 100. Counts of mishaps are mostly low."""
    numbers = joined([own.numbers for own in values])
    numbers = kept_of(numbers, ~np.isnan(numbers))
    least, most = numbers.min(initial=1), numbers.max(initial=0)
    if most <= 1 or least < 0:
        return bool(least >= -1 and most <= 1)
    mean = numbers.mean()
    out_of_ten = most <= 10 and mean >= (5 if np.any(numbers % 0.5) else most / 3)
    return bool((least >= 1 and most <= 5) or out_of_ten or 50 <= mean <= most <= 100)


def direction_question(title: str, parts: Sequence[Part], *, yes_or_no: bool) -> Problem:
    cause = _cause_of_doubt(title, parts) or title
    found = f"The results {'are called' if cause == title else 'stand under'} {quoted(cause)}"
    if not cause:
        found = "The results look like codes"
    if yes_or_no:
        options = Option("No, or 0", LOWER), Option("Yes, or 1", HIGHER)
        return ask(f"{found}, so Yes may be the bad answer.", "Which answer is the good one?", *options)
    options = Option("Lower is better", LOWER), Option("Higher is better", HIGHER)
    return ask(f"{found}, which could be better high or low.", "Which way is good?", *options)
