"""Which way is good: as the user says, as the titles say, or by a guess that is made plain."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from desktop_app.data import choices as flags
from desktop_app.data import vocabulary as vocab
from desktop_app.data.kinds import Kind
from desktop_app.data.naming import is_gain, is_lower_better, is_system_like, says_lower_is_better
from desktop_app.data.systems.in_columns import AGAINST_KEY
from desktop_app.data.systems.parts import WINS, Part
from desktop_app.data.values.cells import Values
from desktop_app.data.words import has, only, quoted
from desktop_app.fields import ON
from desktop_app.problems import Choice, Option, Problem, Settings

HIGHER = {flags.HIGHER_IS_BETTER.name: ON, flags.LOWER_IS_BETTER.name: ""}
LOWER = {flags.LOWER_IS_BETTER.name: ON, flags.HIGHER_IS_BETTER.name: ""}


class Direction(Enum):
    HIGHER = auto()
    LOWER = auto()
    GUESSED = auto()  # higher, for want of any sign
    DOUBTFUL = auto()  # the same, though the name suggests that lower may be better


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
    return Direction.HIGHER if _reads_as_score(title, parts, values) else Direction.GUESSED


def _cause_of_doubt(title: str, parts: Sequence[Part]) -> str:
    """The title, heading or sheet's name which suggests that lower may be better."""
    series, table = parts[0].series, parts[0].table
    # What `old severity` and `new severity` share is the measure; not so in `low effort` and `high effort`.
    measured = parts[0].measure or any(is_system_like(part.series.title) for part in parts)
    good = has(title, vocab.CRITERION, vocab.PASS, vocab.NEGATION)
    if has(title, vocab.TWO_EDGED, vocab.CODE) and measured and not good:
        return title
    timed = only(table.name, vocab.TIME_OR_COST) and series.kind is Kind.NUMBER
    heading = table.name if timed else table.caption
    return heading if is_lower_better(heading) and not has(title, vocab.VERDICT, vocab.CRITERION) else ""


def _reads_as_score(title: str, parts: Sequence[Part], values: Sequence[Values]) -> bool:
    """It has a score's name, or it has no name and stays within a score's range."""
    if has(title, vocab.VERDICT, vocab.CRITERION, vocab.OVERALL, vocab.JUDGE, vocab.HUMAN, vocab.NEGATION):
        return True
    named = parts[0].measure or (title and not is_system_like(title) and parts[0].series.kind is Kind.NUMBER)
    return not named and not any(np.any(own.numbers > 100) for own in values)


def direction_question(title: str, parts: Sequence[Part], *, yes_or_no: bool) -> Problem:
    cause = _cause_of_doubt(title, parts)
    labels = ("No, or 0", "Yes, or 1") if yes_or_no else ("Lower is better", "Higher is better")
    doubt = "Yes may be the bad answer" if yes_or_no else "lower may be better"
    question = "Which answer is the good one?" if yes_or_no else "Which way is good?"
    where = "are called" if cause == title else "stand under"
    return Problem(
        f"The results {where} {quoted(cause)}, so {doubt}. {question}",
        questions=(Choice(question, (Option(labels[0], LOWER), Option(labels[1], HIGHER))),),
    )
