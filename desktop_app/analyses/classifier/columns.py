"""Finding the column of labels and the columns of scores."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from desktop_app.analyses.classifier.fields import LABEL
from desktop_app.analyses.classifier.labels import MOST_LABELS, classes_in
from desktop_app.data import vocabulary as vocab
from desktop_app.data.dataset import Dataset
from desktop_app.data.kinds import Kind, Sense, sense_of
from desktop_app.data.sheets import cell_text, remembered
from desktop_app.data.tables import FoundTable
from desktop_app.data.words import has, words
from desktop_app.fields import find_name
from desktop_app.problems import Choice, Option, Problem

NEEDS = (
    "It needs a column that says what each case really is, such as Yes or No, "
    "and a column with the classifier’s scores."
)
_NO_SCORES = ("id", "date", "repeat", "group", "system")


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in all the open files
    table: FoundTable
    title: str
    entries: NDArray[np.intp] | None = None  # one system's rows, where the table holds several
    predicted: str | None = None  # the column of predicted labels, where the score is the confidence in those

    @property
    def is_numeric(self) -> bool:
        return self.table.kind(self.title) in (Kind.NUMBER, Kind.PASS_FAIL)


def titles_with_role(table: FoundTable, role: str) -> list[str]:
    return [title for title in table.titles if table.role(title) == role]


@remembered
def _all_columns(dataset: Dataset) -> tuple[Column, ...]:
    """A title that several sheets share is told apart by the sheet's name."""
    times = Counter(title for table in dataset.tables for title in table.titles)
    columns: dict[str, Column] = {}
    for table in dataset.tables:
        for title in table.titles:
            name = title if times[title] == 1 else f"{title} ({table.name})"
            name += f" {table.sheet + 1}" if name in columns else ""
            columns[name] = Column(name, table, title)
    return tuple(columns.values())


def _kinds_of_label(column: Column) -> int:
    """How many different labels a sample of the column holds."""
    sample = column.table.roles.table.series[column.table.titles.index(column.title)].profile.sample
    return len({cell_text(cell).strip().casefold() for cell in sample if sense_of(cell) is not Sense.MISSING})


@remembered
def label_columns(dataset: Dataset) -> tuple[Column, ...]:
    return tuple(
        column
        for column in _all_columns(dataset)
        if 0 < _kinds_of_label(column) <= MOST_LABELS and column.table.role(column.title) != "id"
    )


@remembered
def label_column(dataset: Dataset, typed: str | None) -> Column:
    if typed:
        every = _all_columns(dataset)
        exact = (column for column in every if column.title.casefold() == typed.casefold())
        return next(exact, None) or named(typed, every, LABEL.name)
    possible = label_columns(dataset)
    if not possible:
        raise Problem(f"No column of labels was found. {NEEDS}")
    observed = [column for column in possible if not has(column.title, vocab.SCORE)]
    so_named = [column for column in observed if has(column.title, vocab.TRUTH, vocab.KEY, vocab.HUMAN)]
    yes_or_no = [column for column in observed if column.table.kind(column.title) is Kind.PASS_FAIL]
    two_valued = [column for column in observed if _kinds_of_label(column) == 2]
    likely = [column for column in so_named if column in yes_or_no or column in two_valued]
    likely = likely or yes_or_no or so_named or two_valued
    stems = {word[:5] for c in _all_columns(dataset) if has(c.title, vocab.SCORE) for word in words(c.title)}
    echoed = [column for column in likely if any(len(w) > 3 and w[:5] in stems for w in words(column.title))]
    likely = echoed or likely  # Churned, beside Churn probability
    if len({column.title for column in likely}) == 1:
        return likely[0]
    message = "Which column says what each case really is?"
    options = tuple(Option(column.name, {LABEL.name: column.name}) for column in likely or possible)
    raise Problem(message, field=LABEL.name, questions=(Choice(message, options),))


def named(typed: str, columns: tuple[Column, ...], field: str) -> Column:
    by_name = {column.name: column for column in columns}
    return by_name[find_name(typed, list(by_name), "column", field)]


@remembered
def other_columns(dataset: Dataset, label: Column) -> tuple[Column, ...]:
    """Those that can be set against the labels: in their table, or in one with the same ids."""
    ids = titles_with_role(label.table, "id")
    reachable = [
        column
        for column in _all_columns(dataset)
        if column.title != label.title
        and (column.table is label.table or (ids and titles_with_role(column.table, "id") == ids))
    ]
    whole = [form for column in reachable for form in (*_as_chance_of_positive(column, label), column)]
    return tuple(part for column in whole for part in _by_system(column))


def _as_chance_of_positive(column: Column, label: Column) -> list[Column]:
    """A confidence that never falls below a half is in the predicted label, whichever that is."""
    table = column.table
    if table.kind(column.title) is not Kind.NUMBER or not has(column.title, vocab.SCORE):
        return []
    for title in (title for title in table.titles if title != column.title and has(title, vocab.OUTPUT)):
        with suppress(Problem):
            classes = classes_in(table, title)
            if len(classes) != 2 or classes.keys() != classes_in(label.table, label.title).keys():
                continue
            scores, codes = table.values(column.title), table.labels(title).codes
            sides = [scores[np.isin(codes, own) & ~np.isnan(scores)] for own in classes.values()]
            within = all(len(side) and side.min() >= 0.5 and side.max() <= 1 for side in sides)
            if within and sides[0].max() > sides[1].min() and sides[1].max() > sides[0].min():
                return [replace(column, name=f"{title} with {column.name}", predicted=title)]
    return []


def _by_system(column: Column) -> list[Column]:
    titles = titles_with_role(column.table, "system")
    if not (titles and column.is_numeric) or column.table.role(column.title) in _NO_SCORES:
        return [column]
    systems = column.table.labels(titles[0])
    return [
        replace(column, name=f"{column.name} ({name})", entries=np.flatnonzero(systems.codes == code))
        for code, name in enumerate(systems.names)
    ]


@remembered
def score_columns(dataset: Dataset, label: Column) -> tuple[Column, ...]:
    """The likeliest first: those named as scores, then real numbers before yes-or-no answers."""

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        is_binary = column.table.kind(column.title) is Kind.PASS_FAIL
        return (
            not column.is_numeric,
            is_binary,
            not has(column.title, vocab.SCORE),
            has(column.name, vocab.OLD),
        )

    def is_usable(column: Column) -> bool:
        if has(column.title, vocab.SCORE):  # words such as Low and High can be given numbers
            return column.is_numeric or column.table.kind(column.title) is Kind.WORDS
        return column.is_numeric and column.table.role(column.title) not in _NO_SCORES

    return tuple(sorted(filter(is_usable, other_columns(dataset, label)), key=unlikeliness))
