"""Which way is good: as the user says, as the titles say, or by a guess that is made plain."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from desktop_app.data import choices as flags
from desktop_app.data import vocabulary as vocab
from desktop_app.data.arrays import joined, kept_of
from desktop_app.data.kinds import Kind
from desktop_app.data.naming import is_gain, is_lower_better, is_system_like, says_lower_is_better
from desktop_app.data.systems.in_columns import AGAINST_KEY
from desktop_app.data.systems.parts import WINS, Part
from desktop_app.data.values.cells import Values
from desktop_app.data.words import has, only, quoted
from desktop_app.fields import ON
from desktop_app.problems import Choice, Option, Problem, Settings

_SCORES = (
    vocab.VERDICT,
    vocab.CRITERION,
    vocab.OVERALL,
    vocab.JUDGE,
    vocab.HUMAN,
    vocab.NEGATION,
    vocab.GOOD,
)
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
    if _cause_of_doubt(title, parts):
        return Direction.DOUBTFUL
    if has(title, *_SCORES):
        return Direction.HIGHER
    if _is_named(title, parts):
        return Direction.GUESSED if _are_like_ratings(values) else Direction.DOUBTFUL
    return Direction.GUESSED if any(np.any(own.numbers > 100) for own in values) else Direction.HIGHER


def _cause_of_doubt(title: str, parts: Sequence[Part]) -> str:
    """The title, heading or sheet's name which suggests that lower may be better."""
    series, table = parts[0].series, parts[0].table
    good = has(title, vocab.CRITERION, vocab.PASS, vocab.NEGATION)
    if has(title, vocab.TWO_EDGED, vocab.CODE) and _is_named(title, parts) and not good:
        return title
    timed = only(table.name, vocab.TIME_OR_COST) and series.kind is Kind.NUMBER
    heading = table.name if timed else table.caption
    return heading if is_lower_better(heading) and not has(title, vocab.VERDICT, vocab.CRITERION) else ""


def _is_named(title: str, parts: Sequence[Part]) -> bool:
    """What `old severity` and `new severity` share is a measure; not so in `low effort` and `high effort`."""
    if not title or only(
        title, vocab.FILLER, vocab.SUMMARY - vocab.TWO_EDGED - vocab.SIZE, vocab.PROMPT, vocab.REPEAT
    ):
        return False
    aged = any(is_system_like(part.series.title) for part in parts)
    return bool(parts[0].measure) or (
        aged and not (is_system_like(title) and not has(title, vocab.TWO_EDGED))
    )


def _are_like_ratings(values: Sequence[Values]) -> bool:
    """From 0 to 1, 1 to 5, or in steps to 10, or high marks out of 100. Counts of mishaps are mostly 0."""
    numbers = joined([own.numbers for own in values])
    numbers = kept_of(numbers, ~np.isnan(numbers))
    least, most = numbers.min(initial=1), numbers.max(initial=0)
    if most <= 1 or least < 0:
        return bool(least >= -1 and most <= 1)
    stepped = not np.any(numbers % 0.5) and numbers.mean() >= most / 3
    return bool((least >= 1 and most <= 5) or (stepped and most <= 10) or 50 <= numbers.mean() <= most <= 100)


def direction_question(title: str, parts: Sequence[Part], *, yes_or_no: bool) -> Problem:
    cause = _cause_of_doubt(title, parts) or title
    labels = ("No, or 0", "Yes, or 1") if yes_or_no else ("Lower is better", "Higher is better")
    doubt = "Yes may be good or bad" if yes_or_no else "higher may be better or worse"
    question = "Which answer is the good one?" if yes_or_no else "Which way is good?"
    where = "are called" if cause == title else "stand under"
    return Problem(
        f"The results {where} {quoted(cause)}, so {doubt}. {question}",
        questions=(Choice(question, (Option(labels[0], LOWER), Option(labels[1], HIGHER))),),
    )
