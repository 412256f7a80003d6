"""Changes to a calculator's scenario rows. Each returns a new state."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from desktop_app.analyses.analysis import Scenario
from desktop_app.document.document import PaneState

NAME = ""  # among the names of fields, stands for the scenario's own


def with_cells(state: PaneState, changes: Mapping[int, Mapping[str, str]]) -> PaneState:
    """Texts by row and field. A row past the end starts as a copy of the last."""
    scenarios = list(state.scenarios)
    while len(scenarios) <= max(changes, default=0):
        scenarios.append(replace(state.scenarios[-1], name=f"Scenario {len(scenarios) + 1}"))
    for row, texts in changes.items():
        settings = {**scenarios[row].settings, **texts}
        kept = {name: text for name, text in settings.items() if text and name != NAME}
        scenarios[row] = Scenario(texts.get(NAME, scenarios[row].name), kept)
    return replace(state, scenarios=tuple(scenarios))


def added(state: PaneState) -> PaneState:
    """A last row that starts from the selected one."""
    taken = {scenario.name for scenario in state.scenarios}
    name = next(
        name for number in count(len(state.scenarios) + 1) if (name := f"Scenario {number}") not in taken
    )
    return PaneState((*state.scenarios, replace(state.scenario, name=name)), len(state.scenarios))


def duplicated(state: PaneState, rows: Collection[int]) -> PaneState:
    at, scenarios = max(rows) + 1, state.scenarios
    copies = (replace(scenarios[row], name=f"{scenarios[row].name} (copy)".strip()) for row in sorted(rows))
    return PaneState((*scenarios[:at], *copies, *scenarios[at:]), at)


def deleted(state: PaneState, rows: Collection[int]) -> PaneState:
    """The fields always need a row, so deleting every one leaves a blank one."""
    kept = tuple(scenario for row, scenario in enumerate(state.scenarios) if row not in rows)
    return PaneState(kept or (Scenario("Scenario 1", {}),), max(min(*rows, len(kept) - 1), 0))
