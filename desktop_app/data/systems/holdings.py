"""Which tables hold results, and which only sum up or describe the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import LAYOUT, METRIC, SHEET, SYSTEM_COLUMN
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Kind, number_of
from desktop_app.data.naming import (
    Standing,
    is_measure,
    is_summary_label,
    is_system_like,
    standing,
)
from desktop_app.data.roles import Role, Roles
from desktop_app.data.sheets import Source, cell_text
from desktop_app.data.systems.in_columns import plainly_systems, systems_in_columns
from desktop_app.data.systems.parts import Part, parts_of
from desktop_app.data.words import has, only, words
from desktop_app.fields import find_name
from desktop_app.problems import Settings

_TALLY = frozenset({"count", "freq", "frequency"})


@dataclass(frozen=True, eq=False)
class Holding:
    """A table with results, and the file that it is in."""

    source: Source
    roles: Roles
    parts: list[Part]
    hidden: bool
    plain: bool  # its columns' names are clearly those of systems
    is_key: bool = False  # it holds only the right answers to other tables' cases

    @property
    def systems(self) -> set[str]:
        return {part.system for part in self.parts} - {""}

    @property
    def best(self) -> Standing:
        return min(standing(part.measure) if part.measure else Standing.VERDICT for part in self.parts)


def holding(source: Source, roles: Roles, hidden: bool) -> Holding:
    slots = systems_in_columns(roles)
    parts = parts_of(roles, slots) if roles.table.height else []
    if all(part.series.kind is Kind.BLANK for part in parts) or (source.path and _is_scrap(roles)):
        parts = []
    return Holding(source, roles, parts, hidden, plainly_systems(slots) or not slots)


def _is_scrap(roles: Roles) -> bool:
    """A few numbers, and nothing to say that they are results."""
    table, results = roles.table, roles.having(Role.RESULT)
    tiny = table.height == 1 or (table.height < 5 and not table.header_rows)
    told = any(
        s.profile.graded or is_measure(s.title) or has(s.title, vocab.OLD, vocab.NEW, vocab.SYSTEM)
        for s in results
    )
    chosen = any(roles.settings.get(field.name) for field in (LAYOUT, METRIC, SYSTEM_COLUMN))
    return tiny and not (told or chosen or roles.having(Role.ID, Role.QUESTION, Role.SYSTEM))


def _counts_cases(series: Series) -> bool:
    """`n` or `total`, at 100 on each line."""
    sizes = {number_of(cell) or 0 for cell in series.profile.sample}
    many = bool(sizes) and all(size >= 10 and size % 1 == 0 for size in sizes)
    return many and (
        only(series.header, vocab.CASE_COUNT) or (only(series.header, vocab.TOTAL) and len(sizes) == 1)
    )


def is_summary(held: Holding) -> bool:
    """Whether the table has one line for each system or each measure, and no cases."""
    roles, table = held.roles, held.roles.table
    if roles.having(Role.ID, Role.QUESTION) or table.turned:
        return False
    if roles.having(Role.SYSTEM) and all(len(part.positions) == 1 for part in held.parts):
        return True
    *grades, last = table.series
    if table.height <= 4 and only(last.header, vocab.CASE_COUNT, _TALLY) and last.kind is Kind.NUMBER:
        return all(series.kind is Kind.PASS_FAIL for series in grades) or _counts_cases(last)
    labels = [cell_text(cell) for cell in table.series[0].column.cells[:30]]
    if len(set(labels)) < table.height:
        return False
    if not (held.systems or table.series[0].profile.has_values) and any(map(_counts_cases, table.series)):
        return True
    named = sum(is_summary_label(label) or (is_measure(label) and len(words(label)) < 4) for label in labels)
    return named > len(labels) / 2


def counted_tables(holdings: Sequence[Holding], choices: Settings) -> list[Holding]:
    """Leave out what only sums up, or describes, the results of another sheet."""
    holdings = [held for held in holdings if held.parts]
    if wanted := SHEET.get(choices):
        names = list(dict.fromkeys(held.roles.table.name for held in holdings))
        chosen = {find_name(typed, names, "sheet with results", SHEET.name) for typed in wanted}
        return [held for held in holdings if held.roles.table.name in chosen]
    kept = []
    for source in dict.fromkeys(held.source for held in holdings):
        own = [held for held in holdings if held.source is source and not is_summary(held)]
        own = [held for held in own if not held.hidden] or own
        own = [held for held in own if not _is_named_summary(held)] or own
        kept += _largest_family(own) if own else []
    return kept


def _is_named_summary(held: Holding) -> bool:
    return only(held.roles.table.name, vocab.TOTAL, vocab.VERDICT) and has(held.roles.table.name, vocab.TOTAL)


def _largest_family(own: list[Holding]) -> list[Holding]:
    """Of a workbook's tables, those that are laid out alike and hold the best results."""
    families: list[list[Holding]] = []
    for held in own:
        family = next((family for family in families if any(_alike(held, other) for other in family)), None)
        if family is None:
            families.append(family := [])
        family.append(held)

    def worth(family: list[Holding]) -> tuple[bool, bool, int]:
        graded = any(held.best <= Standing.CRITERION or _has_grades(held) for held in family)
        compares = len(family) > 1 or bool(family[0].systems)
        return graded, compares, sum(held.roles.table.height for held in family)

    return max(families, key=worth)


def _has_grades(held: Holding) -> bool:
    return any(part.series.profile.graded for part in held.parts)


def _sums_up(one: Holding, other: Holding) -> bool:
    """Whether a table has a line for each of the other's topics, or rates where the other has passes."""
    if one.roles.having(Role.ID, Role.QUESTION) or one.roles.table.height >= other.roles.table.height:
        return False
    topics = {words(series.title) for series in other.roles.having(Role.SLICE, Role.GROUP)}
    kinds = [{part.series.kind for part in held.parts} for held in (one, other)]
    return words(one.roles.table.series[0].title) in topics or (Kind.PASS_FAIL in kinds[1] - kinds[0])


def _alike(one: Holding, other: Holding) -> bool:
    if _sums_up(one, other) or _sums_up(other, one):
        return False
    if one.systems or other.systems:
        return bool({name.casefold() for name in one.systems} & {name.casefold() for name in other.systems})
    shared = {words(part.measure) for part in one.parts} & {words(part.measure) for part in other.parts}
    lone = all(
        held.best is Standing.VERDICT or is_system_like(held.parts[0].measure) for held in (one, other)
    )
    return bool(shared) or lone
