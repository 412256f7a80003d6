"""Which way is good."""

from collections.abc import Sequence

from desktop_app.data import choices as flags
from desktop_app.data import vocabulary as vocab
from desktop_app.data.kinds import Kind
from desktop_app.data.naming import is_gain, is_lower_better, says_lower_is_better
from desktop_app.data.systems.in_columns import AGAINST_KEY
from desktop_app.data.systems.parts import WINS, Part
from desktop_app.data.values.cells import Values
from desktop_app.data.words import has, only, quoted
from desktop_app.fields import ON
from desktop_app.problems import Choice, Option, Problem, Settings

HIGHER = {flags.HIGHER_IS_BETTER.name: ON, flags.LOWER_IS_BETTER.name: ""}
LOWER = {flags.LOWER_IS_BETTER.name: ON, flags.HIGHER_IS_BETTER.name: ""}


def is_lower(title: str, parts: Sequence[Part], values: Sequence[Values], choices: Settings) -> bool:
    if flags.LOWER_IS_BETTER.get(choices):
        return True
    if flags.HIGHER_IS_BETTER.get(choices) or title in (WINS, AGAINST_KEY):
        return False
    if any(map(says_lower_is_better, (parts[0].series.title, parts[0].table.caption))):
        return True
    if is_lower_better(title):
        titles = {part.series.title for part in parts}
        return len(titles) == 1 or not all(map(is_gain, titles))
    table = parts[0].table
    unnamed = not has(title, vocab.VERDICT, vocab.CRITERION) and not all(own.judged.any() for own in values)
    timed = only(table.name, vocab.TIME_OR_COST) and parts[0].series.kind is Kind.NUMBER
    heading = table.name if timed else table.caption
    if unnamed and is_lower_better(heading):
        question = "Which values are the good ones?"
        options = (Option("Lower, or No", LOWER), Option("Higher, or Yes", HIGHER))
        raise Problem(
            f"The results stand under {quoted(heading)}, so lower may be better. {question}",
            questions=(Choice(question, options),),
        )
    return False
