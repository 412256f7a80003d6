"""Which rows of the open results are one run."""

from dataclasses import replace

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.systems import pair_pickers
from desktop_app.data.choices import ID, NONE, PAIR_BY
from desktop_app.data.dataset import Dataset
from desktop_app.data.roles import Role
from desktop_app.data.sheets import remembered
from desktop_app.problems import Choice, Problem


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


def run_pickers(inputs: Inputs) -> tuple[Choice, ...]:
    pair = pair_pickers(inputs, inputs.data.systems)
    systems = tuple(picker.chosen for picker in pair if picker.chosen)
    if len(systems) < 2:
        return pair
    others = by_run(inputs.data, systems).pickers(systems)
    return (*pair, *(replace(own, text="Runs named by") if own.text == ID.label else own for own in others))
