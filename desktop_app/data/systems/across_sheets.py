"""From the tables of all sheets to systems: whether they are versions, parts of one set, or repeats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from operator import eq

from desktop_app.data import vocabulary as vocab
from desktop_app.data.asking import ask
from desktop_app.data.choices import LAYOUT, SHEETS_ARE
from desktop_app.data.naming import is_lower_better, is_measure, is_system_like
from desktop_app.data.systems.holdings import Holding
from desktop_app.data.systems.order import in_order
from desktop_app.data.systems.parts import Part, parts_of
from desktop_app.data.systems.sheet_names import file_stem, share_cases, table_names
from desktop_app.data.words import all_quoted, has, only
from desktop_app.problems import Option, Settings

SHEET_OPTIONS = tuple(Option(label, {SHEETS_ARE.name: value}) for value, label in SHEETS_ARE.options)


@dataclass(frozen=True, eq=False)
class Arrangement:
    parts: tuple[Part, ...]
    systems: tuple[str, ...]
    repeated_sheets: bool | None
    sheets_are: str | None  # None where there is nothing to choose


def arrange(holdings: Sequence[Holding], choices: Settings) -> Arrangement:
    said = SHEETS_ARE.get(choices)
    holdings = _with_shared_columns_as_measures(holdings, said)
    holdings = _with_sheets_as_measures(holdings)
    lone = [held for held in holdings if not held.systems]
    several = [held for held in holdings if held.systems]
    names, scopes = table_names(lone) if lone else ([], [])
    sheets_are = said or _lone_tables_are(lone, names)
    if len(lone) > 1 and sheets_are != "versions":
        whole = file_stem(lone[0].source) if len({held.source for held in lone}) == 1 else "All"
        names, scopes = [whole] * len(lone), table_names(lone, apart=True)[0]
    parts = [
        replace(part, system=name, scope=scope)
        for held, name, scope in zip(lone, names, scopes, strict=True)
        for part in held.parts
    ]
    labels = table_names(several, apart=True)[0] if len(several) > 1 else [""] * len(several)
    if len(several) > 1:
        sheets_are = said or _tables_of_systems_are(several, labels)
    spelling: dict[str, str] = {}
    for held, label in zip(several, labels, strict=True):
        for part in held.parts:
            system = spelling.setdefault(part.system.casefold(), part.system)
            apart = sheets_are == "versions" and label
            parts.append(
                replace(part, system=f"{label} · {system}")
                if apart
                else replace(part, system=system, scope=label)
            )
    order = {held.roles: at for at, held in enumerate(holdings)}
    parts.sort(key=lambda part: order[part.roles])
    tasks = any(held.source.system for held in holdings)
    runs = not said and bool(scopes) and all(only(scope, vocab.REPEAT) for scope in scopes)
    repeated = True if sheets_are == "repeats" or runs else False if said == "parts" or tasks else None
    systems = in_order(list(dict.fromkeys(part.system for part in parts)))
    return Arrangement(tuple(parts), systems, repeated, sheets_are if len(holdings) > 1 else None)


def _with_shared_columns_as_measures(holdings: Sequence[Holding], said: str | None) -> Sequence[Holding]:
    """Two runs with the same columns and cases are the systems, unless the columns plainly are."""
    doubtful = [held for held in holdings if held.systems and not held.roles.settings.get(LAYOUT.name)]
    checked = all(any(has(name, vocab.HUMAN) for name in held.systems) for held in doubtful)
    aged = len(holdings) > 1 and all(
        has(name, vocab.OLD, vocab.NEW) for name in table_names(holdings, apart=True)[0]
    )
    doubtful = [
        held
        for held in doubtful
        if not held.plain or checked or (aged and not all(map(is_system_like, held.systems)))
    ]
    if len(holdings) < 2 or not doubtful or said in ("parts", "repeats"):
        return holdings
    named = any(map(is_system_like, table_names(holdings, apart=True)[0]))
    files = len({held.source for held in holdings}) == len(holdings)
    if not (said or named or checked or (files and share_cases(holdings))):
        return holdings
    return [replace(held, parts=parts_of(held.roles, [])) if held in doubtful else held for held in holdings]


def _with_sheets_as_measures(holdings: Sequence[Holding]) -> Sequence[Holding]:
    """Sheets such as `Accuracy` and `Latency` name the measure that their columns leave unnamed."""
    unnamed = [held for held in holdings if not any(part.measure for part in held.parts)]
    sheets = [held.roles.table.name for held in unnamed if held.roles.table.name != file_stem(held.source)]
    faults = len(sheets) > 1 and any(map(is_lower_better, sheets)) and all(map(is_measure, sheets))
    if not (
        faults or any(only(name, vocab.TIME_OR_COST, vocab.FILLER) and is_measure(name) for name in sheets)
    ):
        return holdings
    return [
        replace(held, parts=[replace(part, measure=held.roles.table.name) for part in held.parts])
        if held in unnamed
        else held
        for held in holdings
    ]


def _lone_tables_are(lone: Sequence[Holding], names: Sequence[str]) -> str:
    one_file = len({held.source for held in lone}) == 1
    tasks = all(held.roles.settings.get(LAYOUT.name) and not held.source.system for held in lone)
    tasks = tasks and len({held.roles.table.name for held in lone}) > 1
    if len(lone) < 2 or not (one_file or tasks) or any(map(is_system_like, names)) or share_cases(lone):
        return "versions"
    where = f" in {lone[0].source.name}" if one_file else ""
    found = f"{all_quoted(names)}{where} have no case in common."
    raise ask(found, "Are they versions to compare, or parts of one set?", *SHEET_OPTIONS[:2])


def _tables_of_systems_are(several: Sequence[Holding], labels: Sequence[str]) -> str:
    if all(
        has(label, vocab.REPEAT, vocab.HUMAN) and not has(label, vocab.OLD, vocab.NEW) for label in labels
    ):
        return "repeats"
    counts = Counter(system for held in several for system in held.systems)
    same = [held for held in several if any(counts[system] > 1 for system in held.systems)]
    files = len({held.source for held in same}) > 1
    measures = {frozenset(part.measure for part in held.parts) for held in same}
    alike = len(measures) == 1 and (files or all(map(is_system_like, labels)) or _agree(*same[:2]))
    if alike and share_cases(same):
        found = f"{all_quoted(labels)} hold the same systems and the same cases."
        raise ask(found, "Are they versions to compare, parts of one set, or repeats?", *SHEET_OPTIONS)
    return "parts"


def _agree(one: Holding, other: Holding) -> bool:
    """Whether two tables' grades agree row by row far beyond chance, as two raters' do."""
    if one.roles.table.height != other.roles.table.height or len(one.parts) != len(other.parts):
        return False
    agreed, expected, count = 0, 0.0, 0
    for own, theirs in zip(one.parts[:4], other.parts[:4], strict=True):
        a, b = (part.series.column.cells[:500] for part in (own, theirs))
        agreed, count, counts = agreed + sum(map(eq, a, b)), count + len(a), Counter(a)
        expected += sum(counts[cell] for cell in b) / len(a)
    return agreed - expected > max(0.5 * (count - expected), 3 * sqrt(expected * (1 - expected / count)))
