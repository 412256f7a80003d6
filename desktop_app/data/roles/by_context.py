"""Giving each column its role: by its header, by the other columns, and by what the user chose."""

from collections.abc import Sequence

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import (
    EXPECTED,
    GROUP,
    ID,
    IGNORE,
    METRIC,
    OUTPUT,
    SYSTEM,
    SYSTEM_COLUMN,
    WINNER,
)
from desktop_app.data.finding.table import Series, Table
from desktop_app.data.kinds import GRADES, Kind, Sense, comparable, counts_rows, is_blank, is_tie, sense_of
from desktop_app.data.labels import filled_down, names_blocks
from desktop_app.data.naming import Standing, is_measure, is_system_like, standing
from desktop_app.data.roles import Role, Roles, chosen_columns, is_off
from desktop_app.data.roles.by_header import role_by_header
from desktop_app.data.roles.predictions import overlap, settle_key
from desktop_app.data.sheets import cell_text
from desktop_app.data.words import has, only, words
from desktop_app.problems import Settings

_CASE = vocab.CASE - {"name"}


def find_roles(table: Table, settings: Settings) -> Roles:
    of = {series: role_by_header(series, table) for series in table.series}
    if table.sections:
        runs = all(only(cell_text(cell), vocab.REPEAT) for cell in table.sections.profile.sample)
        of[table.sections] = Role.REPEAT if runs and table.sections.profile.sample else Role.SLICE
    roles = Roles(table, settings, of)
    _settle_first_column(roles)
    _settle_grade_words(roles)
    _settle_lone_pair(roles)
    if not roles.having(Role.RESULT):  # `Fixed` is worked out from the results only where there are some
        graded = [series for series in roles.having(Role.OTHER) if series.kind is Kind.PASS_FAIL]
        of.update(dict.fromkeys(graded, Role.RESULT))
    _apply_choices(roles)
    settle_key(roles)
    _settle_winner(roles)
    _settle_system(roles)
    return roles


def _settle_first_column(roles: Roles) -> None:
    """A first column that counts the rows is no result, and `Run` may name the cases."""
    first = roles.table.series[0]
    cells = [cell_text(cell) for cell in first.column.cells[:50]]
    start = 1 if cells[:1] == ["1"] else 0
    counting = len(cells) > 2 and cells == [str(start + n) for n in range(len(cells))]
    named = is_measure(first.header) or is_system_like(first.header)
    unnamed = bool(roles.table.header_rows) and (not first.header or first.header.startswith("Unnamed:"))
    if roles.of[first] in (Role.RESULT, Role.ID) and unnamed and all(map(str.isdecimal, cells)):
        roles.of[first] = Role.IGNORED if counting or len(cells) < 3 else Role.ID  # a data frame's index
    elif roles.of[first] is Role.RESULT and not named:
        shuffled = len(set(cells)) == len(cells) >= 10 and counts_rows(first.column)
        roles.of[first] = Role.ID if counting or shuffled else Role.RESULT
    for series in roles.having(Role.REPEAT):
        sample = series.profile.sample
        lone = not roles.having(Role.ID, Role.QUESTION)
        case = has(series.header, _CASE) and (lone or not series.profile.has_values)
        if case or len(set(sample)) == len(sample):
            roles.of[series] = Role.ID


def _settle_grade_words(roles: Roles) -> None:
    """Words that we do not know are grades if the title says so, or another column uses them too."""
    worded = [
        series for series in roles.having(Role.SLICE, Role.SYSTEM, Role.OUTPUT) if series.kind is Kind.WORDS
    ]
    graded = [series for series in roles.having(Role.RESULT) if series.profile.graded]
    for series in worded[:60]:
        if has(series.title, vocab.SLICE, vocab.WINNER) or roles.of[series] is Role.OUTPUT:
            continue
        twin = any(overlap(series, other) > 0.5 for other in worded[:60] if other is not series)
        titled = standing(series.title) <= Standing.CRITERION and not has(series.header, vocab.SYSTEM)
        titled = titled and not graded and 1 < len(set(series.profile.sample)) < 12
        named = is_system_like(series.title) and roles.of[series] is not Role.SYSTEM
        if twin or titled or (named and any(overlap(series, other) for other in graded)):
            roles.of[series] = Role.RESULT
    results = roles.having(Role.RESULT)
    for series in roles.having(Role.SYSTEM):  # `baseline, model` are two systems' results
        unmeasured = all(not is_measure(other.title) for other in results)
        beside = any(is_system_like(other.title) for other in results) or has(series.header, vocab.NEW)
        if series.profile.has_values and (unmeasured or beside):
            roles.of[series] = Role.RESULT
    if len(results) == 1 and is_system_like(results[0].title):  # and so are `original, fixed`
        alike = [series for series in roles.having(Role.OTHER) if series.kind is results[0].kind]
        roles.of.update(dict.fromkeys(alike, Role.RESULT))


def _settle_lone_pair(roles: Roles) -> None:
    """Where only two columns hold grades, a word such as `week` or `test` in a title does not unmake them."""
    valued = [series for series in roles.table.series[1:] if series.profile.has_values]
    pair = [series for series in valued if series.kind is Kind.PASS_FAIL] or valued
    kept = [series for series in pair if roles.of[series] is Role.RESULT]
    if len(pair) != 2 or roles.having(Role.SYSTEM) or any(is_measure(series.title) for series in kept):
        return
    judged = all(sense_of(cell) in (Sense.PASS, Sense.FAIL) for s in pair for cell in s.profile.sample[:5])
    keyed = any(roles.of[s] is Role.KEY and not (judged and has(s.title, vocab.REFERENCE)) for s in pair)
    alike = pair[0].kind is Kind.PASS_FAIL or (
        not kept and set(words(pair[0].title)) & set(words(pair[1].title))
    )
    if alike and not keyed and roles.table.height > 4 and not any(has(s.title, vocab.WINNER) for s in pair):
        roles.of.update(dict.fromkeys(pair, Role.RESULT))


def _apply_choices(roles: Roles) -> None:
    table, settings = roles.table, roles.settings
    for field, role in (
        (SYSTEM, Role.SYSTEM),
        (GROUP, Role.GROUP),
        (EXPECTED, Role.KEY),
        (WINNER, Role.WINNER),
    ):
        chosen = chosen_columns(table, settings, field.name)
        if chosen or is_off(settings, field.name):
            for series in roles.having(role):
                unnamed = Role.RESULT if role is Role.KEY and series.profile.has_values else Role.OTHER
                roles.of[series] = Role.SLICE if series.kind is Kind.WORDS else unnamed
            roles.of.update(dict.fromkeys(chosen, role))
    metric = (METRIC.get(settings) or "").casefold()
    named = [
        series for series in table.series if metric in (series.title.casefold(), series.header.casefold())
    ]
    for series in (named if metric else []) + chosen_columns(table, settings, SYSTEM_COLUMN.name):
        if not (roles.of[series] is Role.OUTPUT and roles.having(Role.KEY)):
            roles.of[series] = Role.RESULT
    for field, role in ((OUTPUT, Role.OUTPUT), (ID, Role.ID), (IGNORE, Role.IGNORED)):
        for series in chosen_columns(table, settings, field.name):
            if role is not Role.ID or roles.of[series] not in (Role.QUESTION, Role.GROUP, Role.SLICE):
                roles.of[series] = role


def _settle_winner(roles: Roles) -> None:
    if roles.having(Role.WINNER) or is_off(roles.settings, WINNER.name):
        return
    results = [series for series in roles.having(Role.RESULT, Role.PREDICTION) if series.profile.has_values]
    if any(standing(series.title) < Standing.COST for series in results):
        return
    for series in roles.having(Role.SLICE, Role.RESULT, Role.OTHER):
        names = {cell for cell in series.profile.sample if sense_of(cell) is not Sense.MISSING}
        sides = [cell_text(name) for name in names if not is_tie(name)]
        yes_or_no = all(sense_of(name) in GRADES for name in names)
        relative = bool(sides) and all(only(side, vocab.BETTER, vocab.WORSE) for side in sides)
        titled = relative or (has(series.header, vocab.WINNER) and len(names) <= 50 and not yes_or_no)
        systems = len(sides) >= 2 and all(map(is_system_like, sides))
        judged = standing(series.title) is Standing.VERDICT and len(sides) == 2
        if titled or (systems and (len(sides) < len(names) or judged)):
            roles.of.update(dict.fromkeys(_contenders(roles), Role.OTHER))
            roles.of[series] = Role.WINNER
            return


def _contenders(roles: Roles) -> list[Series]:
    return [series for series in roles.having(Role.RESULT) if not series.profile.has_values]


def _settle_system(roles: Roles) -> None:
    """Keep the system columns that vary. With none, a column may show by its values that it is one."""
    if chosen_columns(roles.table, roles.settings, SYSTEM.name) or is_off(roles.settings, SYSTEM.name):
        return
    results = roles.having(Role.RESULT, Role.PREDICTION)
    wide = sum(is_system_like(series.title) for series in results) > 1 or bool(roles.having(Role.WINNER))
    wide |= bool(roles.settings.get(SYSTEM_COLUMN.name))
    for series in roles.having(Role.SYSTEM):
        if wide or len({comparable(cell) for cell in series.column.distinct.cells[:100]} - {""}) < 2:
            roles.of[series] = Role.SLICE
    if wide or roles.having(Role.SYSTEM):
        return
    ids = roles.having(Role.ID) if roles.having(Role.QUESTION) else []  # `index_name` may be no id
    ids = [series for series in ids if not has(series.header, _CASE, vocab.QUESTION)]
    for series in roles.having(Role.SLICE, Role.REPEAT, Role.OTHER) + ids:
        few = series.kind is Kind.WORDS or has(series.header, vocab.SETTING) or names_blocks(series.column)
        if few and _names_systems(series, roles):
            roles.of[series] = Role.SYSTEM
            return


def _names_systems(series: Series, roles: Roles) -> bool:
    names = {cell_text(cell) for cell in series.column.distinct.cells[:100] if not is_blank(cell)}
    if (
        len(names) < 2
        or has(series.header, vocab.NOTE)
        or any(name[0] in "[{" and name[-1] in "]}" for name in names)
    ):
        return False
    aged = any(has(name, vocab.OLD) for name in names) and len(names) == 2
    plain = all(is_system_like(name) or only(name, vocab.HUMAN, vocab.JUDGE) for name in names)
    cases = roles.having(Role.ID, Role.QUESTION)
    if (aged or plain) and not has(series.header, vocab.SLICE - {"group"}) and (aged or not cases):
        return True
    described = has(series.header, vocab.SLICE, vocab.HUMAN, vocab.JUDGE, vocab.RATER, vocab.DATE)
    numbered = all(only(name, vocab.REPEAT) or sense_of(name) is Sense.NUMBER for name in names)
    if (numbered and not has(series.header, vocab.SETTING)) or (described and not (plain or aged)):
        return False
    if cases:
        return crosses(series, roles.having(Role.QUESTION)[:1] or cases)
    others = [other for other in roles.having(Role.OTHER, Role.SLICE) if other is not series][:1]
    many = [other for other in others if len(other.column.distinct.cells) > len(names)]
    once = [other for other in many if len(other.column.distinct.cells) * len(names) >= roles.table.height]
    return crosses(series, once)


def crosses(series: Series, cases: Sequence[Series], share: float = 0.5) -> bool:
    """Whether most cases come back under another of this column's values."""
    for case in cases:
        distinct = case.column.distinct
        if case is series or len(distinct.cells) == len(case.column.cells):
            continue
        codes = filled_down(series.column).distinct.codes
        one = np.zeros(len(distinct.cells), np.intp)
        one[distinct.codes] = codes
        if len(np.unique(distinct.codes[one[distinct.codes] != codes])) >= share * len(distinct.cells):
            return True
    return False
