"""The columns that the user chose, or that stand to reason, and the pickers that change them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.classifier import columns
from desktop_app.analyses.classifier.columns import Column
from desktop_app.analyses.classifier.fields import CUTOFF, LABEL, POSITIVE, SCORE, VERSUS, VERSUS_REVERSED
from desktop_app.analyses.classifier.labels import Truth, classes_in, positive_choice, truth_of
from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import NONE
from desktop_app.data.words import has, quoted, words
from desktop_app.problems import Choice, Option, Problem, Settings

_GUESSING = "Guessing"


def chosen_label(inputs: Inputs) -> Column:
    return columns.label_column(inputs.data, inputs.get(LABEL))


def chosen_score(inputs: Inputs, label: Column) -> Column:
    if typed := inputs.get(SCORE):
        if typed.casefold() == label.title.casefold():
            raise SCORE.refusal(
                f"{quoted(label.title)} holds the labels. Choose another column for the scores."
            )
        return _named_score(inputs, label, typed, SCORE.name)
    versus = _named_versus(inputs, label)
    if free := [column for column in columns.score_columns(inputs.data, label) if column is not versus]:
        truth = truth_of(label.table, label.title, inputs.get(POSITIVE))
        if len(free) > 2 and not (inputs.get(LABEL) or versus or _has_telling_names(label, free)):
            message = f"Which column’s scores are meant to pick out {quoted(label.name)}?"
            options = tuple(Option(column.name, {SCORE.name: column.name}) for column in free)
            raise Problem(message, field=SCORE.name, questions=(Choice(message, options),))
        return next((column for column in free if not _is_for_a_negative(column, free, truth)), free[0])
    raise Problem(
        f"No column of numbers was found beside the labels in {quoted(label.name)}. {columns.NEEDS}",
        field=SCORE.name,
    )


def _has_telling_names(label: Column, scores: Sequence[Column]) -> bool:
    """Without them, a yes or no beside some numbers need not come from a classifier at all."""
    named_as_scores = any(has(column.title, vocab.SCORE, vocab.MODELS, vocab.SYSTEM) for column in scores)
    return named_as_scores or has(label.title, vocab.TRUTH, vocab.KEY, vocab.HUMAN)


def _is_for_a_negative(column: Column, others: Sequence[Column], truth: Truth) -> bool:
    """As `prob_0` is, beside `prob_1`."""

    def names(title: str, labels: Sequence[str], general: frozenset[str]) -> bool:
        found = words(re.sub(r"(?<=\D)(?=\d)", " ", title))
        return has(title, general) or any(found[-len(label) :] == label for label in map(words, labels))

    rivals = (names(other.title, [truth.positive], vocab.POSITIVE) for other in others if other is not column)
    return names(column.title, truth.negatives, vocab.NEGATIVE) and any(rivals)


def _named_versus(inputs: Inputs, label: Column) -> Column | None:
    typed = inputs.get(VERSUS)
    if typed is None or typed == NONE:
        return None
    return _named_score(inputs, label, typed, VERSUS.name)


def _named_score(inputs: Inputs, label: Column, typed: str, field: str) -> Column:
    """A part of a name that fits several columns may still fit only one of scores."""
    try:
        return columns.named(typed, columns.other_columns(inputs.data, label), field)
    except Problem:
        with suppress(Problem):
            return columns.named(typed, columns.score_columns(inputs.data, label), field)
        raise


def chosen_versus(inputs: Inputs, label: Column, score: Column) -> Column | None:
    versus = _named_versus(inputs, label)
    if versus is score:
        raise VERSUS.refusal(f"{quoted(score.name)} cannot be compared with itself. Choose another column.")
    return versus


def switch_to(column: Column, score: Column | None, versus: Column | None) -> Settings:
    """A cut-off belongs to one column's scale. Choosing the other side's column swaps the two."""
    swapped = {VERSUS.name: score.name if score else ""} if column is versus else {}
    return {SCORE.name: column.name, **swapped, **({} if column is score else {CUTOFF.name: ""})}


def pickers(inputs: Inputs) -> tuple[Choice, ...]:
    label = score = versus = positive = None
    labels: tuple[Column, ...] = ()
    classes: list[str] = []
    with suppress(Problem):
        labels = columns.label_columns(inputs.data)
        label = chosen_label(inputs)
        classes = list(classes_in(label.table, label.title))
        positive = truth_of(label.table, label.title, inputs.get(POSITIVE)).positive
    scores = columns.score_columns(inputs.data, label) if label else ()
    if label:
        with suppress(Problem):
            score = chosen_score(inputs, label)
            versus = chosen_versus(inputs, label, score)
    afresh = dict.fromkeys((POSITIVE.name, SCORE.name, VERSUS.name, CUTOFF.name), "")
    label_options = tuple(Option(column.name, {**afresh, LABEL.name: column.name}) for column in labels)
    score_options = tuple(Option(column.name, switch_to(column, score, versus)) for column in scores)
    rivals = [
        Option(column.name, {VERSUS.name: column.name, VERSUS_REVERSED.name: ""})
        for column in scores
        if column is not score
    ]
    return (
        Choice(LABEL.label, label_options, label.name if label else None),
        positive_choice(POSITIVE.label, classes, positive),
        Choice(SCORE.label, score_options, score.name if score else None),
        Choice(
            VERSUS.label,
            (Option(_GUESSING, {VERSUS.name: ""}), *rivals),
            versus.name if versus else _GUESSING,
        ),
    )
