"""Choosing the columns that say which rows are the same case."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from desktop_app.data import vocabulary as vocab
from desktop_app.data.arrays import at_rows, joined, kept_of
from desktop_app.data.cases.keys import UNNAMED, Codes, Keys, is_numbered, keys_of, together, within
from desktop_app.data.cases.row_order import Side, by_order, without_names
from desktop_app.data.choices import ID, PAIR_BY
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import Kind, counts_rows, spread
from desktop_app.data.labels import names_blocks, names_in
from desktop_app.data.roles import Role, Roles
from desktop_app.data.sheets import remembered
from desktop_app.data.systems.parts import Part
from desktop_app.data.words import has, only, quoted, words
from desktop_app.fields import find_name
from desktop_app.problems import Problem, Settings

Across = tuple[Series, ...]  # the same column in each table


@dataclass(frozen=True, eq=False)
class Match:
    keys: Keys
    by: tuple[Across, ...] = ()  # nothing where rows are matched by their order, or not at all
    family: Across | None = None  # a column that turned out to name groups of cases
    why: str = ""
    loose: bool = False  # names match only without letter case, inner space and leading zeros
    questions_differ: bool = False  # the ids match, but no question does

    @property
    def titles(self) -> list[str]:
        return [across[0].title for across in self.by]


@dataclass(frozen=True, eq=False)
class Matcher:
    parts: Sequence[Part]
    repeated_sheets: bool | None = None  # whether parts of one set hold the same cases, if that is known
    hinted: bool = False  # any id is an eval tool's and not the user's, so it may be only a position

    @cached_property
    def tables(self) -> list[Roles]:
        return list(dict.fromkeys(part.roles for part in self.parts))

    @cached_property
    def sides(self) -> list[Side]:
        """For each system, its tables and rows. Systems in columns of the same rows are one side."""
        rows: dict[str, dict[int, tuple[int, Codes]]] = {}
        for part in self.parts:
            rows.setdefault(part.system, {})[id(part.positions)] = (
                self.tables.index(part.roles),
                part.positions,
            )
        return list({tuple(own): list(own.values()) for own in rows.values()}.values())

    def across(self, *roles: Role) -> list[Across]:
        """The columns that all tables have, by title, or else the one that each has in this role."""
        found = [table.having(*roles) for table in self.tables]
        titled = [{words(series.title): series for series in table.of} for table in self.tables]
        shared = [
            tuple(own[words(series.title)] for own in titled)
            for series in found[0]
            if all(words(series.title) in own for own in titled)
        ]
        lone = roles in ((Role.ID,), (Role.QUESTION,)) and all(found)
        return shared or ([tuple(own[0] for own in found)] if lone else [])

    def keys(self, *by: Across, loosely: bool = False) -> Keys:
        return reduce(together, [keys_of([names_in(s) for s in across], loosely=loosely) for across in by])

    @remembered
    def side_codes(self, keys: Keys) -> list[Codes]:
        codes = [joined([at_rows(keys.codes[table], rows) for table, rows in side]) for side in self.sides]
        return [kept_of(own, own != UNNAMED) for own in codes]

    @remembered
    def _sides_having(self, keys: Keys) -> NDArray[np.int32]:
        having = np.zeros(keys.count, np.int32)
        for codes in self.side_codes(keys):
            having[codes] += 1
        return having

    def shared(self, keys: Keys) -> int:
        """The cases that two sides have; for one side, all its cases."""
        return int(np.count_nonzero(self._sides_having(keys) >= min(2, len(self.sides))))

    def distinct(self, keys: Keys) -> int:
        return int(np.count_nonzero(self._sides_having(keys)))

    def repeats(self, keys: Keys) -> int:
        """The rows whose case has come before, on their own side."""
        return sum(map(len, self.side_codes(keys))) - int(self._sides_having(keys).sum())

    def on(self, *by: Across) -> Match:
        keys = self.keys(*by)
        if len(self.sides) > 1 and (shared := self.shared(keys)) < self.distinct(keys):
            loose = self.keys(*by, loosely=True)
            if self.shared(loose) > shared:
                return Match(loose, by, loose=True)
        return Match(keys, by)

    def match(self) -> Match:
        settings = self.tables[0].settings
        pairing, repeated = PAIR_BY.get(settings), bool(self.repeated_sheets)
        if pairing and (len(self.sides) > 1 or pairing == "row"):
            return Match(by_order(self.sides, self.tables, paired=pairing == "row", repeated=repeated))
        chosen = [self._named(typed) for typed in ID.get(settings)]
        found = self.on(*chosen) if chosen else self._found()
        if found and len(chosen) == 1 and self.hinted and (text := self.questions) and text[0] != chosen[0]:
            found = found if self._agree(found, text[0]) else self._against_text(found, text)
        return (
            self._scoped(found) if found else Match(without_names(self.sides, self.tables, repeated=repeated))
        )

    def _named(self, typed: str) -> Across:
        found = []
        for roles in self.tables:
            series = {series.title: series for series in roles.of}
            try:
                found.append(series[find_name(typed, list(series), "column", ID.name)])
            except Problem as problem:
                raise Problem(f"{quoted(roles.table.name)}: {problem.message}", field=ID.name) from None
        return tuple(found)

    def _found(self) -> Match | None:
        text, match = self.questions, self._by_id()
        if match and text:
            match = self._against_text(match, text)
        elif text:
            match = self._by_text(text)
        match = match or self._by_any_text()
        return self._completed(match) if match else None

    def _by_id(self) -> Match | None:
        """Of several ids, one of the case (`sample_id`) overrules one of the row or the event."""
        ids = sorted(self.across(Role.ID), key=lambda across: -round(across[0].profile.filled, 1))[:4]
        best = self._best(self.on(across) for across in ids)
        if best is None or has(best.by[0][0].header, vocab.CASE, vocab.QUESTION):
            return best
        for match in (self.on(a) for a in ids if has(a[0].header, vocab.CASE, vocab.QUESTION)):
            agreed = self.shared(together(best.keys, match.keys)) == self.shared(best.keys)
            if self.shared(match.keys) and not (agreed and only(best.by[0][0].header, vocab.ID)):
                return match
        return best

    def _best(self, matches: Iterable[Match]) -> Match | None:
        """The first that names every row once, or else the one that matches the most cases."""
        best, most = None, -1
        for match in matches:
            shared = self.shared(match.keys)
            if shared > most:
                best, most = match, shared
            if shared == self.distinct(match.keys) and not self.repeats(match.keys):
                break
        return best

    @cached_property
    def questions(self) -> list[Across]:
        """The question, and the other inputs, which tell apart cases that ask the same."""
        asked = sorted(self.across(Role.QUESTION), key=lambda a: not only(a[0].header, vocab.QUESTION))
        return [
            across for across in asked if across[0].profile.filled > 0.5 or names_blocks(across[0].column)
        ]

    def _by_text(self, text: list[Across]) -> Match | None:
        match = self.on(text[0])
        if not self.shared(match.keys) and len(text) > 1:
            return self._by_text(text[1:])
        context = [
            across for across in self.across(Role.OTHER, Role.SLICE) if only(across[0].header, vocab.CONTEXT)
        ]
        for other in text[1:] + context:
            rows = sum(map(len, self.side_codes(match.keys)))
            if self.repeats(match.keys) > (rows / 10 if other in context else 0):
                finer = self.on(*match.by, other)
                match = finer if self.shared(finer.keys) > self.shared(match.keys) else match
        if len(self.sides) == 1 and self.distinct(match.keys) < min(5, self.tables[0].table.height / 10):
            return None  # an instruction that many cases share
        return match

    def _against_text(self, by_id: Match, text: list[Across]) -> Match:
        """Ids stand, unless they are row numbers and the questions tell another story."""
        numbered = all(counts_rows(series.column) for series in by_id.by[0])
        if self.shared(by_id.keys) and not numbered and self._agree(by_id, text[0]):
            return by_id
        by_text = self._by_text(text)
        if by_text is None or not self.shared(by_text.keys):
            if by_text and self.shared(by_id.keys):
                by_id = replace(by_id, why=", though their questions differ", questions_differ=True)
            return self._split(by_id, text[0]) if self.repeats(by_id.keys) else by_id
        pairs = self.distinct(together(by_id.keys, by_text.keys))
        texts, ids = self.distinct(by_text.keys), self.distinct(by_id.keys)
        if ids == 1 < texts:
            return by_text
        recur = pairs > texts and (texts >= 5 or texts >= ids / 2)
        turns = self.across(Role.TURN, Role.GROUP) and pairs == ids and self.shared(by_id.keys)
        if recur and not turns and (numbered or pairs > ids or not self.shared(by_id.keys)):
            return replace(
                by_text, why=f", as the same questions recur under other values of {quoted(by_id.titles[0])}"
            )
        return self._split(by_id, text[0]) if pairs > ids else by_id

    def _agree(self, match: Match, text: Across) -> bool:
        """Whether, in a sample, rows with one id ask one question."""
        codes = joined(match.keys.codes)
        if len(codes) == match.keys.count:
            return True
        starts = np.cumsum([0, *map(len, match.keys.codes)]).tolist()

        def question(row: int) -> str:
            table = bisect_right(starts, row) - 1
            return str(text[table].column.cells[row - starts[table]]).strip()

        last = np.zeros(match.keys.count + 1, np.intp)
        last[codes] = np.arange(len(codes))
        rows = list(spread(len(codes), 300))
        return all(question(a) == question(b) for a, b in zip(rows, last[codes[rows]].tolist(), strict=True))

    def _split(self, by_id: Match, text: Across) -> Match:
        """One id for several questions names a group, or starts again in each block."""
        finer = self.on(*by_id.by, text)
        if self.repeats(finer.keys) >= self.repeats(by_id.keys) or self.shared(finer.keys) < self.shared(
            by_id.keys
        ):
            return by_id
        return by_id if self.across(Role.REPEAT, Role.TURN) else replace(finer, family=self._family(by_id))

    def _family(self, match: Match) -> Across | None:
        codes = match.keys.codes[0][:3]
        restarts = counts_rows(match.by[0][0].column) and len(set(codes.tolist())) == len(codes)
        return None if restarts else match.by[0]

    def _by_any_text(self) -> Match | None:
        """With no id or question, a group and its turns, or any text that the systems share."""
        groups, turns = self.across(Role.GROUP), self.across(Role.TURN)
        if groups and turns:
            return self.on(groups[0], turns[0])
        runs = (self.on(across) for across in self.across(Role.REPEAT) if not groups)
        if (seeded := next((match for match in runs if not self.repeats(match.keys)), None)) is not None:
            return seeded
        others = [a for a in self.across(Role.OTHER, Role.SLICE) if not a[0].profile.has_values]
        others = [a for a in others if a[0].profile.filled > 0.9 and not _describes(a[0])]
        if len(self.sides) > 1:
            found = (self.on(a) for a in (groups + others)[:6])
            return self._best(match for match in found if self._names_cases(match, groups))
        first = [a for a in others if a[0] is self.tables[0].table.series[0]]
        repeated = bool(self.across(Role.REPEAT))
        for across in groups + first:
            match = self.on(across)
            if repeated or not self.repeats(match.keys) or (across in first and across[0].kind is Kind.TEXT):
                return match
        return None

    def _names_cases(self, match: Match, groups: list[Across]) -> bool:
        shared, first = self.shared(match.keys), match.by[0][0] is self.tables[0].table.series[0]
        fine = (
            self.repeats(match.keys) <= shared / 2 or bool(self.across(Role.REPEAT)) or match.by[0] in groups
        )
        fine = fine and (shared > 1 or not self.repeats(match.keys))
        return fine and (shared >= self.distinct(match.keys) / 4 or (first and not self.repeats(match.keys)))

    def _completed(self, match: Match) -> Match:
        """An id that repeats may need a second column: the turn, the conversation or the language."""
        if not (repeats := self.repeats(match.keys)) or self.parts[0].series.profile.filled < 0.6:
            return match
        spare = self.across(Role.TURN) + self.across(Role.GROUP)
        spare += [a for a in self.across(Role.SLICE) if not has(a[0].title, vocab.HUMAN, vocab.JUDGE)][:6]
        attempts = self.across(Role.REPEAT)[:1]
        if attempts and not (repeats := self.repeats(self.keys(*match.by, *attempts))):
            return match
        for other in (across for across in spare if across not in match.by):
            left = self.repeats(self.keys(*match.by, other, *attempts))
            role = self.tables[0].of[other[0]]
            if left <= repeats / 20 or (left < repeats and role is Role.TURN):
                finer = self.on(*match.by, other)
                if self.shared(finer.keys) >= self.shared(match.keys):
                    family = match.by[0] if role is Role.TURN else self._family(match)
                    return replace(finer, family=None if role is Role.GROUP else family)
        return match

    @cached_property
    def scopes(self) -> list[str]:
        """Each table's name as a part of the set."""
        scope_of = {part.roles: part.scope for part in self.parts}
        return [scope_of[roles] for roles in self.tables]

    def _scoped(self, match: Match) -> Match:
        """Numbers that start again in each part of a set name different cases."""
        if len(set(self.scopes)) < 2 or self.repeated_sheets:
            return match
        scoped = within(self.scopes, match.keys)
        if self.distinct(scoped) == self.distinct(match.keys):
            return match
        restarts = self.repeated_sheets is False or (
            all(map(is_numbered, match.by[0])) and not _one_holds_the_others(match.keys)
        )
        return replace(match, keys=scoped, why=" within each sheet") if restarts else match


def _one_holds_the_others(keys: Keys) -> bool:
    """As a sheet of all cases does, beside sheets that share them out."""
    *others, largest = sorted((np.unique(codes[codes != UNNAMED]) for codes in keys.codes), key=len)
    copied = np.concatenate(others)
    return len(others) > 1 and len(np.unique(copied)) == len(copied) and bool(np.isin(copied, largest).all())


def _describes(series: Series) -> bool:
    return has(series.title, vocab.NOTE) or (has(series.title, vocab.SLICE) and series.kind is Kind.WORDS)


def matched_on(title: str) -> Settings:
    return {ID.name: (title,), PAIR_BY.name: ""}
