"""Choosing the measure under test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from desktop_app.data import choices as flags
from desktop_app.data import vocabulary as vocab
from desktop_app.data.asking import ask
from desktop_app.data.kinds import Kind, Sense, sense_of
from desktop_app.data.naming import Standing, is_plain_verdict, standing
from desktop_app.data.systems.in_columns import AGAINST_KEY
from desktop_app.data.systems.parts import WINS, Part
from desktop_app.data.words import all_quoted, has, words
from desktop_app.fields import find_name
from desktop_app.problems import Option, Settings

# What was said about one measure does not hold for the next.
AFRESH: Settings = {
    flags.METRIC.name: "",
    flags.CRITERIA.name: "",
    flags.PASS_AT.name: "",
    flags.LOWER_IS_BETTER.name: "",
    flags.HIGHER_IS_BETTER.name: "",
    flags.SCALE.name: (),
}
COMBINED = {
    "all": "All criteria pass",
    "share": "Share of criteria passed",
    "mean": "Average of the criteria",
}


@dataclass(frozen=True, eq=False)
class Candidate:
    """A measure that all the systems have."""

    title: str  # blank where the columns are named only by their systems
    parts: tuple[Part, ...]

    @property
    def pass_fail(self) -> bool:
        return self.title == AGAINST_KEY or all(part.series.kind is not Kind.NUMBER for part in self.parts)

    @property
    def name(self) -> str:
        return self.title or ("Result" if self.pass_fail else "Score")

    @property
    def standing(self) -> Standing:
        if self.title in ("", AGAINST_KEY, WINS):
            return Standing.VERDICT
        found = standing(self.title)
        if has(self.title, vocab.STATUS) and not self.varies:
            return Standing.UNKNOWN
        criterion = found is Standing.UNKNOWN and self.pass_fail and self.varies
        return Standing.CRITERION if criterion else found

    @property
    def varies(self) -> bool:
        cells = {cell for part in self.parts for cell in part.series.profile.sample}
        return any(sense_of(cell) in (Sense.FAIL, Sense.NO) for cell in cells) or (
            sum(sense_of(cell) not in (Sense.ERROR, Sense.MISSING) for cell in cells) > 1
        )

    @property
    def has_messages(self) -> bool:
        """As `result` does, with `failed: AssertionError`, beside a plain `passed`."""
        cells = {cell for part in self.parts for cell in part.series.profile.sample}
        return any(sense_of(cell) is Sense.OTHER and ":" in str(cell) for cell in cells)

    @property
    def is_blank(self) -> bool:
        return all(part.series.kind is Kind.BLANK for part in self.parts)


def candidates(parts: Sequence[Part], systems: Sequence[str]) -> list[Candidate]:
    by_name: dict[tuple[str, ...], list[Part]] = {}
    for part in parts:
        by_name.setdefault(words(part.measure) or (part.measure,), []).append(part)
    found = [Candidate(own[0].measure, tuple(own)) for own in by_name.values()]
    shared = [one for one in found if {part.system for part in one.parts} >= set(systems)]
    if any(one.standing <= Standing.UNKNOWN for one in shared):
        return shared
    # One file's `Result` is another's `Correct`.
    own = [
        [one for one in found if one not in shared and one.parts[0].system == system] for system in systems
    ]
    best = [_leading(choices) for choices in own if choices]
    if len(best) < len(systems) or any(len(one) > 1 or one[0].standing > Standing.UNKNOWN for one in best):
        return shared
    if any(standing(one.title) is Standing.CRITERION for (one,) in best):
        return shared
    title = best[0][0].title if all(standing(one.title) is Standing.VERDICT for (one,) in best) else ""
    return [
        Candidate(title, tuple(replace(part, measure=title) for (one,) in best for part in one.parts)),
        *shared,
    ]


def _leading(found: Sequence[Candidate]) -> list[Candidate]:
    """The measures that read best as the verdict."""

    def rank(one: Candidate) -> tuple[int, ...]:
        if one.standing is not Standing.VERDICT:
            return one.is_blank, one.standing
        plain = not one.title or is_plain_verdict(one.title)
        sure = not has(one.title, vocab.STATUS)
        keyed = one.title == AGAINST_KEY
        return (
            one.is_blank,
            0,
            not keyed,
            not (plain or one.varies),
            not one.pass_fail,
            not (has(one.title, vocab.OVERALL) and (plain or has(one.title, vocab.VERDICT))),
            not plain,
            not sure,
            one.has_messages,
        )

    best = min(map(rank, found))
    return [one for one in found if rank(one) == best]


def criteria(found: Sequence[Candidate]) -> list[Candidate]:
    """The measures that could make up a rubric."""
    graded = [one for one in found if one.standing <= Standing.CRITERION and not one.is_blank]
    graded = [one for one in graded if not has(one.title, vocab.OVERALL)]
    passes = [one for one in graded if one.pass_fail]
    return passes if len(passes) > 1 else [one for one in graded if not one.pass_fail]


def measure_options(found: Sequence[Candidate], rubric: Sequence[Candidate]) -> tuple[Option, ...]:
    ways = () if len(rubric) < 2 else ("all", "share") if rubric[0].pass_fail else ("mean",)
    combined = [Option(COMBINED[way], {**AFRESH, flags.CRITERIA.name: way}) for way in ways]
    return (*(Option(one.name, {**AFRESH, flags.METRIC.name: one.name}) for one in found), *combined)


def under_test(found: Sequence[Candidate], settings: Settings, choices: Settings) -> list[Candidate]:
    """One measure, or the criteria that the user chose to combine."""
    if flags.CRITERIA.get(choices) and not flags.METRIC.get(choices):
        if len(rubric := criteria(found)) < 2:
            raise flags.CRITERIA.refusal("these results do not have several criteria to combine.")
        return rubric
    if typed := flags.METRIC.get(choices):
        return [_named(typed, found)]
    hinted = [one for one in found if one.title == flags.METRIC.get(settings)]
    leading = hinted or _leading(found)
    if len(leading) == 1:
        return leading
    raise ask(
        f"There are several criteria and no overall result: {all_quoted(one.name for one in leading)}.",
        "What should the verdict be judged by?",
        *measure_options(leading, criteria(found) if leading[0] in criteria(found) else ()),
    )


def _named(typed: str, found: Sequence[Candidate]) -> Candidate:
    by_name = {one.name: one for one in found}
    by_column = {part.series.title.casefold(): one for one in found for part in one.parts}
    if typed not in by_name and typed.casefold() in by_column:
        return by_column[typed.casefold()]
    return by_name[find_name(typed, list(by_name), "measure", flags.METRIC.name)]
