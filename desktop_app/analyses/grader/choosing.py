"""Which grades are the grader's and which a person's, and the pickers that change that."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.checked.gradings import Grading, graded_systems, human_grading, is_human, subject
from desktop_app.analyses.checked.system import CHECKED, checked_system, picked_choice
from desktop_app.analyses.method.scores import scores_of
from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import EXPECTED, GROUP, ID, IGNORE, NONE, PASS_AT, SYSTEM_COLUMN
from desktop_app.data.dataset import Dataset
from desktop_app.data.kinds import Kind
from desktop_app.data.roles import Role
from desktop_app.data.sheets import remembered
from desktop_app.data.words import has, quoted
from desktop_app.fields import Shown, Text, find_name
from desktop_app.problems import Choice, Option, Problem

JUDGE = Text("judge", "Grader", "The column or file with the automatic grades.", shown=Shown.NEVER)
HUMAN = Text("human", "Person", "The column or file with a person’s grades, or “none”.", shown=Shown.NEVER)
_NO_ONE = "No one yet"


@dataclass(frozen=True, eq=False)
class Sides:
    dataset: Dataset  # perhaps read afresh, with two columns as its systems
    judge: str
    human: str | None  # None where the person's grades, if any, belong to the judged system
    by_itself: bool = False  # the user said that no column holds a person's grades

    @property
    def systems(self) -> tuple[str, ...]:
        """Two systems are checked together, so that Compare two can use the grades."""
        if self.human:
            return self.human, self.judge
        graded = graded_systems(self.dataset)
        return graded if len(graded) == 2 and self.judge in graded else (self.judge,)

    def gradings(self, system: str | None = None) -> tuple[Grading, Grading | None]:
        results = self.dataset.results(self.systems)
        if not results.measure.pass_fail:
            raise Problem(
                f"{quoted(results.measure.name)} holds scores, and a grader is checked on passes and "
                "failures. Set a pass mark: the score at which a case passes.",
                field=PASS_AT.name,
                questions=(Choice("The score at which a case passes:", typed=(PASS_AT.name, "")),),
            )
        grading = Grading.of(results, system or self.judge)
        if self.human:
            return grading, Grading.of(results, self.human)
        return grading, None if self.by_itself else human_grading(self.dataset, grading.system)


def chosen_sides(inputs: Inputs, dataset: Dataset) -> Sides:
    return _answer_by_answer(_sides(dataset, inputs.get(JUDGE), inputs.get(HUMAN)))


@remembered
def _answer_by_answer(sides: Sides) -> Sides:
    """Several answers to one question are graded one by one, so each is a case, and the question its group."""
    dataset = sides.dataset
    if not sides.human or ID.get(dataset.choices):
        return sides
    with suppress(Problem):
        grader, person = sides.gradings()
        sheets = {place.sheet for side in (grader, person) if side for place in side.grades.placements}
        tables = [table.roles for table in dataset.tables if table.sheet in sheets]

        def in_all(role: Role) -> list[str]:
            first, *rest = ([series.title for series in roles.having(role)] for roles in tables)
            return [title for title in first if all(title in titles for titles in rest)]

        question, answer = (
            in_all(Role.ID) or in_all(Role.QUESTION),
            in_all(Role.REPEAT) or in_all(Role.OUTPUT),
        )
        if question and answer and scores_of(grader.grades, grader.results.case_count).has_repeats:
            grouped = {} if grader.results.groups else {GROUP.name: question[0]}
            choices = {**grouped, **dataset.choices, ID.name: (*question, answer[0])}
            finer = replace(sides, dataset=replace(dataset, choices=choices))
            if _graded_by_both(finer) >= _graded_by_both(sides):
                return finer
    return sides


def _graded_by_both(sides: Sides) -> int:
    return int(np.count_nonzero(~np.isnan(sum(side.passes for side in sides.gradings() if side))))


@remembered
def _sides(dataset: Dataset, judge: str | None, human: str | None) -> Sides:
    """Among the systems if they can fill both sides, and else among the columns."""
    systems, columns = dataset.systems, _grade_columns(dataset)
    if judge and not _fits(judge, (*systems, *columns)) and _fits(judge, _measure_name(dataset)):
        judge = None  # each system has a column of that name
    if not _fits(judge, systems):
        return _among_columns(dataset, judge, human)
    alone = Sides(dataset, _judge(judge, systems if judge else graded_systems(dataset)), None, human == NONE)
    try:
        found = human_grading(dataset, alone.judge)
    except Problem:  # such as which criterion to judge by, which choosing two columns settles
        if not (columns and (human or _human(None, columns, judge))):
            raise
        return _among_columns(dataset, judge, human)
    if human == NONE or (found and _fits(human, [name_of(found)])):
        return alone
    if _fits(human, systems) and (person := _human(human, systems, judge)):
        return Sides(dataset, _judge(judge, [name for name in systems if name != person]), person)
    return _among_columns(dataset, judge, human) if human or _human(None, columns, judge) else alone


def _among_columns(dataset: Dataset, judge: str | None, human: str | None) -> Sides:
    columns = _grade_columns(dataset)
    names = columns or dataset.systems
    person = None if human == NONE else _human(human, names, judge)
    others = [name for name in names if name != person]
    twins = [name for name in others if person and not judge and subject(name) == subject(person)]
    grader = _judge(judge, twins or others)
    titles = (person, grader) if person else (grader,)
    if not set(titles) <= set(columns):
        raise Problem("The grader’s grades and the person’s must be two different columns, sheets or files.")
    ignored = tuple(title for title in columns if title not in titles)
    choices = {SYSTEM_COLUMN.name: titles, EXPECTED.name: NONE, IGNORE.name: ignored}
    fresh = replace(dataset, choices={**dataset.choices, **choices})
    grades = fresh.results(fresh.systems).grades
    system_in = {int(place.columns[0]): name for name in grades for place in grades[name].placements}
    found = [system_in[dataset.tables[0].column(title)] for title in titles]
    return Sides(fresh, found[-1], found[0] if person else None, by_itself=True)


def _measure_name(dataset: Dataset) -> list[str]:
    return [dataset.results(dataset.systems[:1]).measure.name]


def name_of(person: Grading) -> str:
    return person.measure.name if is_human(person.measure.name) else person.system


def _fits(typed: str | None, names: Sequence[str]) -> bool:
    return typed is None or any(typed.casefold() in name.casefold() for name in names)


@remembered
def _grade_columns(dataset: Dataset) -> tuple[str, ...]:
    """Where one table holds all the results, a row to a case: its columns of grades, if it has several."""
    found = [
        [title for title in table.titles if table.kind(title) is Kind.PASS_FAIL] for table in dataset.tables
    ]
    table = dataset.tables[0].roles
    plain = not (any(found[1:]) or table.table.turned or table.having(Role.SYSTEM))
    return tuple(found[0]) if plain and len(found[0]) > 1 else ()


def _human(typed: str | None, names: Sequence[str], judge: str | None) -> str | None:
    if typed:
        return find_name(typed, names, "column or file", HUMAN.name)
    free = [name for name in names if judge is None or name.casefold() != judge.casefold()]
    graders = [name for name in names if has(name, vocab.JUDGE) and not subject(name)]
    likely = [name for name in free if is_human(name)]
    likely = likely or [
        name
        for name in free
        if has(name, vocab.KEY) and not has(name, vocab.JUDGE, vocab.SYSTEM, vocab.MODELS)
    ]
    likely = likely or [name for name in free if len(names) == 2 and graders and name not in graders]
    return likely[0] if likely and len(names) > 1 else None


def _judge(typed: str | None, names: Sequence[str]) -> str:
    if typed:
        return find_name(typed, names, "other column or file", JUDGE.name)
    if not names:
        raise Problem("Only a person’s grades were found. Add the grader’s, as a column or a second file.")
    return min(names, key=lambda name: (is_human(name), not has(name, vocab.JUDGE)))


def pickers(inputs: Inputs) -> tuple[Choice, ...]:
    try:
        systems, columns = inputs.data.systems, _grade_columns(inputs.data)
    except Problem:
        return ()
    sides, judge, person, beside, asked = None, None, None, None, False
    with suppress(Problem):
        sides = chosen_sides(inputs, inputs.data)
        judge, person = sides.judge, sides.human or _NO_ONE
        if not sides.human and (found := sides.gradings()[1]):
            person = beside = name_of(found)
        asked = checked_system(inputs, lambda dataset: chosen_sides(inputs, dataset).gradings()).asked
    names = systems if not sides or (sides.judge in systems and sides.human in (None, *systems)) else columns
    graders = {name: {HUMAN.name: judge or ""} if name == person else {} for name in names}
    others = [name for name in (names if beside else dict.fromkeys((*names, *columns))) if name != judge]
    people = {_NO_ONE: NONE} | {name: name for name in others} | ({beside: ""} if beside else {})
    return (
        Choice(JUDGE.label, tuple(Option(n, {JUDGE.name: n, **also}) for n, also in graders.items()), judge),
        Choice(HUMAN.label, tuple(Option(label, {HUMAN.name: n}) for label, n in people.items()), person),
        *([picked_choice("Checks picked", inputs.get(CHECKED))] if asked else []),
        *(sides.dataset.pickers(sides.systems) if sides else inputs.data.pickers(())),
    )
