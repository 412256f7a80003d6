"""Ids that look right, but may not say which rows are the same case."""

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.asking import ask
from desktop_app.data.cases.keys import Codes, is_numbered
from desktop_app.data.cases.matching import Across, Match, Matcher, matched_on
from desktop_app.data.cases.row_order import PAIRINGS
from desktop_app.data.kinds import Kind, spread
from desktop_app.data.roles import Role
from desktop_app.data.sheets import cell_text
from desktop_app.data.words import only, quoted, shape
from desktop_app.numerals import counted
from desktop_app.problems import Option

SAMPLED = 60


def ask_about_ids(matcher: Matcher, match: Match) -> None:
    if len(match.by) != 1:
        return
    (ids,), title = match.by, match.titles[0]
    if match.questions_differ and all(map(is_numbered, ids)) and _are_unrelated(matcher, match):
        raise ask(
            f"The rows have the same numbers in {quoted(title)}, but different questions.",
            "Are they the same cases?",
            Option(f"Yes: match them on {quoted(title)}", matched_on(title)),
            PAIRINGS[1],
        )
    if only(ids[0].header, vocab.TRAINING) and matcher.parts[0].series.kind is Kind.NUMBER:
        raise ask(
            f"The rows are numbered by {quoted(title)}, like the stages of one training run. One run cannot "
            "show how the next would end: that takes the final scores of several.",
            "Or is each row a separate test?",
            Option("Each row is a case", matched_on(title)),
        )
    if len(matcher.sides) == 1 and _may_name_topics(matcher, match):
        raise ask(
            f"{quoted(title)} has only {counted(match.keys.count, 'value')}, each in many rows. "
            "They could be topics, or cases that were run many times.",
            "Is each row a case of its own?",
            Option("Each row is a case", PAIRINGS[0].settings),
            Option("They are repeats", matched_on(title)),
        )


def _may_name_topics(matcher: Matcher, match: Match) -> bool:
    """`math`, `code` and `law` under `Task`, with nothing that numbers the attempts."""
    series = match.by[0][0]
    few = series.kind is Kind.WORDS and matcher.repeats(match.keys) >= 4 * match.keys.count
    numbered = any("0" in shape(cell_text(cell)) for cell in series.profile.sample)
    plain = only(series.header, vocab.CASE) and not matcher.across(Role.REPEAT, Role.DATE, Role.QUESTION)
    return few and plain and not numbered


def _are_unrelated(matcher: Matcher, match: Match) -> bool:
    """A reworded question is more like its own original than like any other; another question is not."""
    questions = matcher.questions[0]
    own, theirs = (
        _question_of_case(match, questions, side[0]) for side in (matcher.sides[0], matcher.sides[-1])
    )
    pairs = [(own[case], theirs[case]) for case in own if case in theirs]
    if len(pairs) < 3 or any(len(set(texts)) < len(pairs) / 2 for texts in zip(*pairs, strict=True)):
        return False  # an instruction that many cases share tells nothing
    others = pairs[len(pairs) // 2 :] + pairs[: len(pairs) // 2]
    closer = [_likeness(a, b) > _likeness(a, c) for (a, b), (_, c) in zip(pairs, others, strict=True)]
    return sum(closer) < 0.75 * len(closer)


def _question_of_case(match: Match, questions: Across, rows: tuple[int, Codes]) -> dict[int, str]:
    table, positions = rows
    codes, cells = match.keys.codes[table], questions[table].column.cells
    sampled = positions[np.isin(codes[positions], spread(match.keys.count, SAMPLED))]
    return {int(codes[row]): cell_text(cells[row]).casefold() for row in sampled.tolist()}


def _likeness(one: str, other: str) -> float:
    a, b = ({text[at : at + 3] for at in range(len(text))} for text in (one, other))
    return len(a & b) / max(len(a | b), 1)
