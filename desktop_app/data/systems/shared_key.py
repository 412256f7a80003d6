"""An answer key that stands in another sheet or file than the answers."""

from dataclasses import replace

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.cases.keys import UNNAMED, keys_of
from desktop_app.data.choices import EXPECTED
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Kind
from desktop_app.data.naming import Standing, names_a_key, standing
from desktop_app.data.roles import Role, Roles, is_off
from desktop_app.data.roles.by_context import find_roles
from desktop_app.data.roles.predictions import agreement
from desktop_app.data.sheets import Column, remembered
from desktop_app.data.systems.holdings import Holding, holding
from desktop_app.data.systems.sheet_names import file_stem
from desktop_app.data.words import has, only, quoted
from desktop_app.problems import Choice


def with_shared_key(holdings: list[Holding]) -> list[Holding]:
    """Ungraded tables get the key as one more column, and the key's own table is then no system."""
    keys = [(held, key) for held in holdings if len(holdings) > 1 and (key := _key_column(held))]
    named = [(held, key) for held, key in keys if _is_named_as_key(held)] or keys
    if len(named) != 1:
        return holdings
    ((owner, key),) = named
    keyed = [held if held is owner else _keyed(held, owner, key) for held in holdings]
    if keyed == holdings:
        return holdings
    return [replace(held, parts=[], is_key=True) if held is owner else held for held in keyed]


def _name(held: Holding) -> str:
    return held.roles.table.name if len(held.source.sheets) > 1 else file_stem(held.source)


def _is_named_as_key(held: Holding) -> bool:
    """Not `reference` beside grades, which is the baseline."""
    name, titles = _name(held), (vocab.KEY, vocab.KEY_SHEET)
    graded = any(series.kind is Kind.PASS_FAIL for series in held.roles.of)
    plain = has(name, *titles) and only(name, *titles, vocab.FILLER, vocab.QUESTION)
    return plain and not (graded and has(name, vocab.REFERENCE))


def _is_graded(roles: Roles) -> bool:
    results = [s for s in roles.having(Role.RESULT) if s.profile.has_values and not names_a_key(s.header)]
    return bool(roles.having(Role.PREDICTION)) or any(
        standing(s.title) <= Standing.CRITERION for s in results
    )


def _key_column(held: Holding) -> Series | None:
    roles = held.roles
    if _is_graded(roles) or is_off(roles.settings, EXPECTED.name):
        return None
    answers = roles.having(Role.KEY, Role.OUTPUT, Role.RESULT)
    titled = [series for series in answers if roles.of[series] is Role.KEY or names_a_key(series.header)]
    found = titled or (answers or roles.having(Role.SLICE) if _is_named_as_key(held) else [])
    return found[0] if len(found) == 1 and len(answers) <= 1 else None


def _keyed(held: Holding, owner: Holding, key: Series) -> Holding:
    """The table with the key, if it has answers that are like the key's."""
    table = held.roles.table
    if _is_graded(held.roles) and not EXPECTED.get(held.roles.settings):
        return held
    for role in (Role.QUESTION, Role.ID):
        own, theirs = held.roles.first(role), owner.roles.first(role)
        if own and theirs and (column := _looked_up(own.column, theirs.column, key.column)):
            title = (
                f"{key.title} ({_name(owner)})"
                if any(s.title == key.title for s in table.series)
                else key.title
            )
            line = Choice(
                f"The right answers are looked up in {quoted(_name(owner))}, by {quoted(own.title)}."
            )
            shared = Series(title, own.index, column, key.header)
            roles = find_roles(
                replace(table, shared_key=shared, skipped=(*table.skipped, line)), held.roles.settings
            )
            if any(agreement(series, shared) >= 0.1 for series in roles.having(Role.PREDICTION)):
                return holding(held.source, roles, held.hidden)
    return held


@remembered
def _looked_up(cases: Column, key_cases: Column, key: Column) -> Column | None:
    """None unless the key has most of the cases, and one answer for each."""
    keys = keys_of([cases, key_cases], loosely=True)
    own, theirs = keys.codes
    given = np.fromiter(key.cells, object)
    answers = np.full(keys.count + 1, "", object)
    answers[theirs] = given
    answers[UNNAMED] = ""
    known = np.count_nonzero(answers[own] != "") > len(own) / 2
    return (
        Column(answers[own].tolist())
        if known and np.all((answers[theirs] == given) | (theirs == UNNAMED))
        else None
    )
