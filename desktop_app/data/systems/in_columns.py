"""Whether a table's result columns are several systems, or several measures of one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import LAYOUT, METRIC, SYSTEM_COLUMN
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Kind, number_of
from desktop_app.data.naming import (
    Standing,
    cut_system,
    is_measure,
    is_plain_verdict,
    is_summary_label,
    is_system_like,
    split_title,
    standing,
    trimmed,
    without_repeat,
)
from desktop_app.data.roles import Role, Roles, chosen_columns
from desktop_app.data.words import has, only, split_words, words

AGAINST_KEY = "Matches the answer key"


@dataclass(frozen=True, eq=False)
class Slot:
    """A column as one system's values of one measure. A blank name is one that the title does not give."""

    series: Series
    system: str
    measure: str


def measures_of_one(roles: Roles) -> list[Slot]:
    """Columns such as `run 1` and `run 2`, or two with one header, are repeats of a measure."""
    columns = roles.having(Role.RESULT, Role.PREDICTION)
    keyed = len(roles.having(Role.PREDICTION)) == 1
    metric = (METRIC.get(roles.settings) or "").casefold()
    plain = {series: without_repeat(series.title) for series in columns if series.title.casefold() != metric}
    counts = Counter(plain.values())
    names = {
        series: name or series.title.rstrip("0123456789 _")
        for series, name in plain.items()
        if counts[name] > 1
    }
    names |= {series: AGAINST_KEY for series in roles.having(Role.PREDICTION) if keyed}
    return [Slot(series, "", names.get(series, series.title)) for series in columns]


def systems_in_columns(roles: Roles) -> list[Slot]:
    """Nothing, if the columns are all about one system."""
    layout = LAYOUT.get(roles.settings)
    if chosen := chosen_columns(roles.table, roles.settings, SYSTEM_COLUMN.name):
        return [Slot(series, series.title, _keyed(roles, series, "")) for series in chosen]
    columns = roles.having(Role.RESULT, Role.PREDICTION)
    if layout == "sheets" or len(columns) < 2 or roles.having(Role.SYSTEM):
        return []
    slots = (
        _by_two_headers(columns, roles.table.turned)
        or _by_neighbours(roles, columns)
        or _by_titles(roles, columns)
    )
    slots = _shared([replace(slot, measure=_keyed(roles, slot.series, slot.measure)) for slot in slots])
    if layout == "columns" or roles.table.turned:
        return slots or [Slot(series, series.title, _keyed(roles, series, "")) for series in columns]
    if _names_one_column(roles, slots) or _are_measures(columns, slots):
        return _judge_and_human(columns) or _named_pair(roles, columns)
    return slots


def plainly_systems(slots: Sequence[Slot]) -> bool:
    named = sum(is_system_like(slot.system) or slot.series.above != "" for slot in slots)
    return bool(slots) and named >= len(slots) / 3


def _keyed(roles: Roles, series: Series, measure: str) -> str:
    return AGAINST_KEY if roles.of[series] is Role.PREDICTION else measure


def _names_one_column(roles: Roles, slots: Sequence[Slot]) -> bool:
    """Whether the user judges by a column that is not one of the systems' measures."""
    typed = METRIC.get(roles.settings) or ""
    named = roles.table.named(typed) if typed else None
    if named is None or any(typed.casefold() in slot.measure.casefold() for slot in slots):
        return False
    return not any(slot.series is named and slot.measure for slot in slots)


def _are_measures(columns: Sequence[Series], slots: Sequence[Slot]) -> bool:
    if not slots:
        return True
    taken, measures = {slot.series for slot in slots}, {slot.measure for slot in slots}
    if any(series.title in measures and "." in slots[0].series.title for series in columns):
        return True  # `outcome` beside `setup.outcome`
    if plainly_systems(slots):
        return False
    others = [series for series in columns if series not in taken and not is_summary_label(series.title)]
    if any(standing(series.title) <= Standing.CRITERION for series in others):
        return True
    if len(slots) == len({slot.system for slot in slots}) and len({slot.measure for slot in slots}) > 1:
        return True
    graded = any(slot.series.kind is Kind.PASS_FAIL for slot in slots)
    if not graded and any(s.kind is Kind.PASS_FAIL and standing(s.title) is Standing.UNKNOWN for s in others):
        return True
    asked = sum(
        slot.system.endswith("?") or (slot.series.title.endswith("?") and not slot.measure) for slot in slots
    )
    return asked >= len(slots) / 2 or all(standing(slot.measure) > Standing.COST for slot in slots)


def _judge_and_human(columns: Sequence[Series]) -> list[Slot]:
    """A grader's column and a person's are compared like two systems."""
    humans = [series for series in columns if has(series.title, vocab.HUMAN)]
    judges = [series for series in columns if series not in humans and standing(series.title) < Standing.COST]
    if len(humans) != 1 or len(judges) != 1:
        return []
    title = judges[0].title
    if is_measure(title) and not has(title, vocab.JUDGE, vocab.MODELS, vocab.SYSTEM):
        return []
    return [Slot(series, series.title, "") for series in columns if series in (*humans, *judges)]


def _named_pair(roles: Roles, columns: Sequence[Series]) -> list[Slot]:
    """`baseline` beside `with_error_feedback` is a pair of systems, whatever else the second title says."""
    pair = [series for series in columns if series.kind is columns[0].kind]
    aged = any(has(s.title, vocab.OLD, vocab.NEW) for s in pair) or all(
        has(s.title, vocab.PROMPT) for s in pair
    )
    measured = all(split_title(s.title)[1] for s in pair) and not any(is_plain_verdict(s.title) for s in pair)
    if len(pair) != 2 or not aged or measured or METRIC.get(roles.settings):
        return []
    return [Slot(series, series.title, _keyed(roles, series, "")) for series in pair]


def _shared(slots: Sequence[Slot]) -> list[Slot]:
    """The slots of measures that two systems or more have, under one spelling of each name."""
    systems: dict[str, str] = {}
    measures: dict[tuple[str, ...], str] = {}
    spelt = [
        Slot(
            slot.series,
            systems.setdefault(slot.system.casefold(), slot.system),
            measures.setdefault(words(slot.measure), slot.measure),
        )
        for slot in slots
        if slot.system
    ]
    counts = Counter(measure for _, measure in {(slot.system, slot.measure) for slot in spelt})
    compared = {slot.system for slot in spelt if counts[slot.measure] > 1}
    checks = [slot for slot in spelt if slot.system in compared and has(slot.measure, vocab.HUMAN)]
    shared = [slot for slot in spelt if counts[slot.measure] > 1 or slot in checks]
    if any(is_system_like(slot.system) for slot in shared):  # then `input tokens` names no system
        best = min(standing(slot.measure) for slot in shared if is_system_like(slot.system))
        kept = {s.system for s in shared if is_system_like(s.system) or standing(s.measure) <= best}
        shared = [slot for slot in shared if slot.system in kept]
    return shared


def _lean_to_measure(names: set[str]) -> float:
    return sum(is_measure(name) - is_system_like(name) for name in names) / len(names)


def _by_two_headers(columns: Sequence[Series], turned: bool) -> list[Slot]:
    under = [series for series in columns if series.above]
    if len(under) < 2:
        return []
    uppers, lowers = {series.above for series in under}, {series.header for series in under}
    if len(uppers) == 1 and not is_measure(under[0].above):
        return []
    lean = _lean_to_measure(uppers) - _lean_to_measure(lowers)
    turn = len(uppers) == 1 or lean > 0 or (turned and lean == 0)
    pairs = [(s.header, s.above) if turn else (s.above, s.header) for s in under]
    slots = [
        Slot(series, without_repeat(system) or system, "" if measure.isdigit() else without_repeat(measure))
        for series, (system, measure) in zip(under, pairs, strict=True)
    ]
    return _shared(slots)


def _by_neighbours(roles: Roles, columns: Sequence[Series]) -> list[Slot]:
    """In `Old answer, Correct?, New answer, Correct?` a grade is named by the column before it."""
    counts = Counter(series.header for series in roles.table.series)
    slots, name = [], ""
    for series in roles.table.series:
        if counts[series.header] == 1:
            name = split_title(series.title, vocab.OUTPUT)[0] or series.title
        elif series in columns and series.header:
            slots.append(Slot(series, name, series.header))
    repeated = [slot for slot in slots if is_measure(slot.measure)]
    if repeated and not _shared(repeated) and len({slot.measure for slot in repeated}) == 1:
        return [Slot(slot.series, slot.series.title, slot.measure) for slot in repeated]
    return _shared(repeated)


def _by_titles(roles: Roles, columns: Sequence[Series]) -> list[Slot]:
    headers = Counter(series.header for series in columns)
    slots = []
    for series in columns:
        title = (
            series.header if series.header and (series.above or headers[series.header] > 1) else series.title
        )
        extra = vocab.OUTPUT if roles.of[series] is Role.PREDICTION else frozenset()
        system, measure = split_title(without_repeat(title) or title, extra)
        if not is_summary_label(title):
            slots.append(Slot(series, system, measure))
    named = _shared([slot for slot in slots if slot.measure])
    systems = list(dict.fromkeys(slot.system for slot in named))
    bare = []
    taken = {slot.series for slot in named}
    for slot in (slot for slot in slots if slot.system and slot.series not in taken):
        if cut := cut_system(slot.series.title, systems):
            named.append(Slot(slot.series, cut[0], without_repeat(cut[1])))
        elif standing(slot.measure) is Standing.HUMAN:
            named.append(slot)
        elif not slot.measure or (
            is_system_like(slot.system) and standing(slot.measure) <= Standing.CRITERION
        ):
            bare.append(slot)
    if any(standing(slot.measure) is Standing.VERDICT for slot in named):  # the rest describe the cases
        bare = [slot for slot in bare if is_system_like(slot.system)]
    if len({slot.measure for slot in bare}) > 1:  # `Old result` beside `New score`
        bare = [replace(slot, measure="") for slot in bare]
    return named + (_as_grid(bare) or _alike(bare))


def _as_grid(slots: Sequence[Slot]) -> list[Slot]:
    """Titles such as `old_x, new_x, old_y, new_y`, of which only one part names a system."""
    if len(slots) < 4 or any(len(split_words(slot.system)) < 2 for slot in slots):
        return []
    for at in (1, -1):
        cuts = [split_words(slot.system)[at].start for slot in slots]
        pairs = [
            (trimmed(s.system[:cut]), trimmed(s.system[cut:])) for s, cut in zip(slots, cuts, strict=True)
        ]
        for pairing in (pairs, [(b, a) for a, b in pairs]):
            systems, measures = {a for a, _ in pairing}, {b for _, b in pairing}
            full = len(systems) * len(measures) == len(slots) and len(measures) > 1 < len(systems)
            if full and all(map(is_system_like, systems)) and not any(map(is_system_like, measures)):
                return [
                    Slot(slot.series, system, "" if measure.isdigit() else measure)
                    for slot, (system, measure) in zip(slots, pairing, strict=True)
                ]
    return []


def _alike(slots: Sequence[Slot]) -> list[Slot]:
    """Of columns whose titles name no measure, those that hold the same kind of value."""
    named = dict.fromkeys(slot for slot in slots if is_system_like(slot.system))
    slots = [slot for slot in slots if slot in named or not _is_flag(slot.system, bool(named))]
    if len(named) > 1:
        return [s for s in slots if s in named or any(resembles(s.series, other.series) for other in named)]
    if (
        len(slots) == 2
        and len({slot.series.kind for slot in slots}) == 2
        and any(s.series.profile.graded for s in slots)
    ):
        return [slot for slot in slots if slot.series.kind is not Kind.NUMBER]  # a label and a score
    if len(slots) == 2:
        return list(slots)
    graded = [slot for slot in slots if slot.series.kind is not Kind.NUMBER]
    scored = [slot for slot in slots if slot.series.kind is Kind.NUMBER]
    halves = all(0 <= (number_of(cell) or 0) <= 2 for slot in scored for cell in slot.series.profile.sample)
    return list(slots) if halves else graded if len(graded) >= max(len(scored), 2) else scored


def resembles(one: Series, other: Series) -> bool:
    if (one.kind, one.profile.graded > 0.5) != (other.kind, other.profile.graded > 0.5):
        return False
    own, theirs = (sorted(number_of(cell) or 0 for cell in series.profile.sample) for series in (one, other))
    reach = theirs[-1] - theirs[0] if theirs else 0
    return one.kind is not Kind.NUMBER or theirs[0] - reach <= own[len(own) // 2] <= theirs[-1] + reach


def _is_flag(title: str, beside_systems: bool) -> bool:
    asks = title.endswith("?") or bool(re.match(r"(is|has|was|needs)[ _]", title.lower()))
    return (asks and beside_systems) or only(title, vocab.HUMAN, vocab.KEY, vocab.FILLER)
