"""Which grades are the grader's and which a person's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.shared.checked.gradings import (
    Grading,
    graded_systems,
    human_grading,
    is_human,
    subject,
)
from desktop_app.analyses.shared.method.scores import scores_of
from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import EXPECTED, GROUP, ID, IGNORE, NONE, PASS_AT, SYSTEM_COLUMN
from desktop_app.data.dataset import Dataset
from desktop_app.data.kinds import Kind
from desktop_app.data.naming import is_lower_better, is_system_like
from desktop_app.data.roles import Role
from desktop_app.data.sheets import remembered
from desktop_app.data.words import has, quoted
from desktop_app.fields import Shown, Text, find_name
from desktop_app.problems import Choice, Option, Problem

JUDGE = Text("judge", "Grader", "The column or file with the automatic grades.", shown=Shown.NEVER)
HUMAN = Text("human", "Person", "The column or file with a person’s grades, or “none”.", shown=Shown.NEVER)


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

    @remembered
    def gradings(self, system: str | None = None) -> tuple[Grading, Grading | None]:
        apart = self._scores_beside_passes() or self._faults_beside_passes()
        results = self.dataset.results((self.judge,) if apart else self.systems)
        if not results.measure.pass_fail:
            raise Problem(
                f"{quoted(results.measure.name)} holds scores, and a grader is checked on passes and "
                "failures. Set a pass mark: the score at which a case passes.",
                field=PASS_AT.name,
                questions=(Choice("The score at which a case passes:", typed=(PASS_AT.name, "")),),
            )
        grading = Grading.of(results, system or self.judge)
        if self.human:
            return self._with_answers(grading), self._with_answers(apart or Grading.of(results, self.human))
        return grading, None if self.by_itself else human_grading(self.dataset, grading.system)

    def _scores_beside_passes(self) -> Grading | None:
        """The person's grades, where they are passes and the grader's are scores that need a pass mark."""
        tables = self.dataset.tables
        kinds = {table.kind(series.title) for table in tables for series in table.roles.having(Role.RESULT)}
        matchable = len(tables) == 1 or all(table.roles.having(Role.ID) for table in tables)
        if not (self.human and matchable and {Kind.NUMBER, Kind.PASS_FAIL} <= kinds):
            return None
        plain = replace(self.dataset, choices={**self.dataset.choices, PASS_AT.name: ""})
        with suppress(Problem):
            person = Grading.of(plain.results((self.human,)), self.human)
            if person.measure.pass_fail and not plain.results((self.judge,)).measure.pass_fail:
                return person
        return None

    def _faults_beside_passes(self) -> Grading | None:
        """The person's grades, where Yes is good on one side (“correct”) and bad on the other (“toxic”)."""
        if not self.human:
            return None
        names = self.human, self.judge
        faults = [name for name in names if is_lower_better(name)]
        opposed = len(faults) == 1 and any(has(name, vocab.PASS) for name in names if name not in faults)
        if not opposed:
            return None
        person = Grading.of(self.dataset.results((self.human,)), self.human)
        return person if person.measure.pass_fail else None

    def _with_answers(self, grading: Grading) -> Grading:
        """The grader and the person grade the same answers, so one column of them serves both."""
        found = ((table.sheet, table.roles.first(Role.OUTPUT)) for table in self.dataset.tables)
        answers = {sheet: series.index for sheet, series in found if series}
        placements = tuple(
            replace(place, output_column=answers.get(place.sheet)) if place.output_column is None else place
            for place in grading.grades.placements
        )
        return replace(grading, grades=replace(grading.grades, placements=placements))


def chosen_sides(inputs: Inputs, dataset: Dataset) -> Sides:
    return _answer_by_answer(_sides(dataset, inputs.get(JUDGE), inputs.get(HUMAN)))


@remembered
def _answer_by_answer(sides: Sides) -> Sides:
    """Answers to one question are graded one by one, so each is a case, and the question its group."""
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

        question = in_all(Role.ID) or in_all(Role.QUESTION)
        answer = in_all(Role.REPEAT) or in_all(Role.OUTPUT)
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
    systems, columns = dataset.systems, grade_columns(dataset)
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
    if human or _human(None, columns, judge):
        return _among_columns(dataset, judge, human)
    if len(systems) == 2 and not all(map(is_system_like, systems)):
        raise _who_is_the_person(systems)
    return alone


def _who_is_the_person(systems: tuple[str, ...]) -> Problem:
    message = f"Does {quoted(systems[0])} or {quoted(systems[1])} hold a person’s grades of the same answers?"
    pairs = (systems, systems[::-1])
    options = [Option(person, {HUMAN.name: person, JUDGE.name: grader}) for person, grader in pairs]
    neither = Option("Neither: they are two systems", {HUMAN.name: NONE})
    return Problem(message, field=HUMAN.name, questions=(Choice(message, (*options, neither)),))


def _among_columns(dataset: Dataset, judge: str | None, human: str | None) -> Sides:
    columns = grade_columns(dataset)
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
def grade_columns(dataset: Dataset) -> tuple[str, ...]:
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
