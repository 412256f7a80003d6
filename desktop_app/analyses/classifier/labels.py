"""Which cases are positive, from a column of labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.classifier.fields import LABEL, POSITIVE
from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import BLANK, VALUE
from desktop_app.data.kinds import Sense, sense_of
from desktop_app.data.sheets import remembered
from desktop_app.data.tables import FoundTable
from desktop_app.data.words import has, quoted, words
from desktop_app.fields import find_name
from desktop_app.problems import Choice, Option, Problem
from desktop_app.stats.difference import Floats

MOST_LABELS = 20
_ANSWERS = {"pass": "Positive", "fail": "Negative", "skip": "Leave out"}


@dataclass(frozen=True, eq=False)
class Truth:
    title: str
    positive: str
    negatives: tuple[str, ...]
    values: Floats  # for each of the table's rows: 1, 0, or NaN with no label


@remembered
def classes_in(table: FoundTable, title: str) -> Mapping[str, tuple[int, ...]]:
    """Each class with the codes of its spellings: Yes, y and 1 are one class. Blanks are in none."""
    names = table.labels(title).names
    meanings = _meanings(table)
    kept = [name for name in names if name != BLANK and meanings.get(name.casefold()) != "skip"]
    said = [name for name in kept if sense_of(name) is not Sense.MISSING or name.casefold() in meanings]
    if len(said) == 1:  # beside one other label, “none” or “blocked” is a class
        said += [name for name in kept if name not in said and name.isalpha() and len(name) > 3][:1]
    if len(said) > MOST_LABELS:
        raise Problem(
            f"{quoted(title)} holds {numerals.count(len(said))} different values, so it does not say which "
            "cases are positive. Choose a label column with two, such as Yes and No.",
            field=LABEL.name,
        )
    first: dict[bool | str, str] = {}
    classes: dict[str, tuple[int, ...]] = {}
    for name in sorted(said, key=lambda name: name.casefold() in meanings):
        side = _side(name, said, meanings)
        leader = first.setdefault(name if side is None else side, name)
        classes[leader] = (*classes.get(leader, ()), names.index(name))
    return dict(sorted(classes.items()))


def _side(name: str, others: Sequence[str], meanings: Mapping[str, str]) -> bool | None:
    """True for a word that says yes, False for one that says no."""
    if (meaning := meanings.get(name.casefold())) in ("pass", "fail", "1", "0"):
        return meaning in ("pass", "1")
    number = numerals.read_number(name)
    if number in (0, 1) or (number == -1 and 0 not in map(numerals.read_number, others)):
        return number == 1
    if sense_of(name) in (Sense.PASS, Sense.YES) or vocab.fold(name) in vocab.POSITIVE:
        return True
    return False if sense_of(name) in (Sense.FAIL, Sense.NO) or vocab.fold(name) in vocab.NEGATIVE else None


def _meanings(table: FoundTable) -> dict[str, str]:
    return {word.casefold(): meaning.casefold() for word, meaning in VALUE.get(table.choices).items()}


@remembered
def truth_of(table: FoundTable, title: str, typed: str | None) -> Truth:
    classes, labels = classes_in(table, title), table.labels(title)
    if len(classes) < 2:
        found = f"says {quoted(next(iter(classes)))} for every case" if classes else "has no labels"
        raise Problem(
            f"{quoted(title)} {found}. A classifier can only be judged on both positive and negative cases: "
            "add some of each, or choose another label column.",
            field=LABEL.name,
        )
    if typed:
        spellings = {labels.names[code]: name for name, codes in classes.items() for code in codes}
        positive = spellings[find_name(typed, list(spellings), "label", POSITIVE.name)]
    else:
        positive = _evident_positive(table, title, list(classes))
    worth = np.full(len(labels.names), np.nan)
    for name, codes in classes.items():
        worth[list(codes)] = name == positive
    return Truth(title, positive, tuple(name for name in classes if name != positive), worth[labels.codes])


def _evident_positive(table: FoundTable, title: str, classes: list[str]) -> str:
    sides = [_side(name, classes, _meanings(table)) for name in classes]
    if len(classes) == 2:
        if None not in sides:
            return classes[sides.index(True)]
        for name, other in (classes, classes[::-1]):  # Spam beside Not spam, or under “Spam?”
            denies = has(other, vocab.NEGATION) and not has(name, vocab.NEGATION)
            is_denied = denies and set(words(name)) < set(words(other))
            if words(name) and (words(name) == words(title) or is_denied):
                return name
    elif True in sides and False in sides:
        strays = [name for name, side in zip(classes, sides, strict=True) if side is None]
        if not any(sense_of(name) is Sense.NUMBER for name in strays):
            raise _stray_labels(table, title, strays)
    message = f"Which label in {quoted(title)} marks the cases that the scores should pick out?"
    if len(classes) > 2:
        message = f"There are {len(classes)} labels, not two. {message}"
        message += " All the others will count as negative."
    raise Problem(message, field=POSITIVE.name, questions=(positive_choice(message, classes, None),))


def _stray_labels(table: FoundTable, title: str, strays: list[str]) -> Problem:
    labels, questions = table.labels(title), []
    for name in strays:
        found = np.flatnonzero(labels.codes == labels.names.index(name))
        options = tuple(Option(label, {VALUE.name: (f"{name}={key}",)}) for key, label in _ANSWERS.items())
        text = f"{quoted(name)} is the label of {numerals.counted(len(found), 'case')}."
        questions.append(Choice(text, options, place=table.place(int(found[0]), title)))
    listed = numerals.listed([quoted(name) for name in strays])
    message = f"{quoted(title)} has more than two labels. How should {listed} count?"
    return Problem(message, place=questions[0].place, questions=tuple(questions))


def positive_choice(text: str, classes: Sequence[str], chosen: str | None) -> Choice:
    return Choice(text, tuple(Option(name, {POSITIVE.name: name}) for name in classes), chosen)
