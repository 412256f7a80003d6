"""Which rows of the open results are one run."""

from dataclasses import replace

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.shared.systems import pair_pickers
from desktop_app.data.choices import ID, NONE, ONLY, PAIR_BY
from desktop_app.data.dataset import Dataset
from desktop_app.data.kinds import Kind
from desktop_app.data.roles import Role
from desktop_app.data.sheets import remembered
from desktop_app.data.words import only, quoted
from desktop_app.numerals import listed
from desktop_app.problems import Choice, Option, Problem

_SPLITS = frozenset({"train", "training", "val", "valid", "validation", "dev", "test", "eval", "holdout"})


@remembered
def by_run(data: Dataset, systems: tuple[str, ...]) -> Dataset:
    """The data with runs in the place of cases, unless the user has said how its rows match."""
    if ID.get(data.choices) or PAIR_BY.get(data.choices):
        return data
    if column := _run_column(data):
        return replace(data, choices={**data.choices, ID.name: (column,)})
    try:
        data.results(systems)
    except Problem as problem:
        # Runs are never paired, so a question about pairing answers itself.
        if any(PAIR_BY.name in option.settings for asked in problem.questions for option in asked.options):
            return replace(data, choices={**data.choices, PAIR_BY.name: NONE})
    return data


def _run_column(data: Dataset) -> str | None:
    """Elsewhere it counts the repeats of a case. A seed comes first, and an epoch, a part of a run, last."""
    tables = [table for table in data.tables if table.roles.having(Role.RESULT)]
    titles = [series.title for table in tables[:1] for series in table.roles.having(Role.REPEAT)]
    shared = [title for title in titles if all(title in table.titles for table in tables)]
    return min(
        shared, key=lambda title: ("epoch" in title.lower(), "seed" not in title.lower()), default=None
    )


@remembered
def split_question(data: Dataset) -> Choice | None:
    """Averaging training and test scores would reward a system for learning its training set by heart."""
    for table in data.tables:
        for series in table.roles.table.series:
            if series.kind is not Kind.WORDS or table.role(series.title) in (Role.SYSTEM, Role.METRIC):
                continue
            splits = [name for name in table.labels(series.title).names if only(name, _SPLITS)]
            if len(splits) > 1 and series.title not in table.scope:
                scope = ONLY.get(data.choices)
                options = (Option(name, {ONLY.name: (*scope, f"{series.title}={name}")}) for name in splits)
                kinds = listed([quoted(name) for name in splits])
                return Choice(f"{quoted(series.title)} has {kinds} rows. Which should count?", tuple(options))
    return None


def run_pickers(inputs: Inputs) -> tuple[Choice, ...]:
    pair = pair_pickers(inputs, inputs.data.systems)
    systems = tuple(picker.chosen for picker in pair if picker.chosen)
    if len(systems) < 2:
        return pair
    others = by_run(inputs.data, systems).pickers(systems)
    return (*pair, *(replace(own, text="Runs named by") if own.text == ID.label else own for own in others))
