"""From the rows of a chance table to its report, within a limit of time."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.chances import words
from desktop_app.analyses.chances.model import Model, read_model, stray_texts
from desktop_app.analyses.chances.rows import SHOW, Fault, Faulty, Kind, Mistake, Row, Where, rows_of
from desktop_app.analyses.chances.shown import Shown, named
from desktop_app.analyses.chances.solving import TooLarge, solve
from desktop_app.analyses.chances.tables import answers_in, rows_table
from desktop_app.problems import Problem
from desktop_app.report.model import Report, Section
from desktop_app.stats.budget import Budget, Limit, OverBudget
from desktop_app.stats.distribution import Distribution, marginal

_SECONDS = 1  # for the answer
_EXTRA_SECONDS = 0.3  # for each thing that the answer can do without
_QUICK_SECONDS = 0.008
_QUICK_OUTCOMES = 1_000
_UNFINISHED = Report("Working it out…", (), unfinished=True)
_METHOD = (
    "The chances were worked out exactly, as fractions, over every possible outcome. Nothing was simulated."
)
_LIMITS = {
    Limit.TIME: f"{_SECONDS} second of work",
    Limit.OUTCOMES: f"{Limit.OUTCOMES.value:,} different outcomes at once",
    Limit.DIGITS: f"{Limit.DIGITS.value:,} digits in one exact chance",
    Limit.MEGABYTES: f"{Limit.MEGABYTES.value} MB of exact chances",
}


class NoQuestion(Problem):
    """There is no Show row yet. The other rows still come to something."""

    def __init__(self, answers: Mapping[int, str]) -> None:
        super().__init__("Add a Show row with what you want to know, such as DIE(6)>4.", field=SHOW.name)
        self.answers = answers


def run(inputs: Inputs) -> Report:
    rows = rows_of(inputs.settings)
    try:
        return _Answering(rows, inputs.quick).report()
    except Faulty as error:
        raise Mistake(error.fault, rows) from None
    except OverBudget as error:
        if inputs.quick:
            return _UNFINISHED
        raise Mistake(_too_large(error, rows), rows) from None


def results_by_row(
    rows: Sequence[Row], result: Report | Problem
) -> tuple[Mapping[int, str], Mapping[int, Fault]]:
    """For the editor: what each row comes to, and every fault, where an answer names only the first."""
    if isinstance(result, Mistake):
        faults = {result.fault.where.row: result.fault}
        with suppress(OverBudget):
            faults |= read_model(rows, Budget(_QUICK_SECONDS)).faults
        return {}, faults
    if isinstance(result, Report):
        return answers_in(result.tables), {}
    return result.answers if isinstance(result, NoQuestion) else {}, {}


def _too_large(error: OverBudget, rows: Sequence[Row]) -> Fault:
    asked = next((index for index, row in enumerate(rows) if row.kind is Kind.SHOW), len(rows) - 1)
    row = error.row if isinstance(error, TooLarge) else asked
    return Fault(
        Where(row, 0, len(rows[row].formula)),
        f"This is too large to work out exactly: it passes the limit of {_LIMITS[error.limit]}. "
        "Use smaller numbers, or ask for a total or a count in place of every combination.",
    )


class _Answering:
    def __init__(self, rows: Sequence[Row], quick: bool) -> None:
        self._quick = quick
        self._budget = Budget(_QUICK_SECONDS if quick else _SECONDS)
        self._model = read_model(rows, self._budget)
        for fault in self._model.faults.values():
            raise Faulty(fault)
        self._shows, self._givens = self._model.of_kind(Kind.SHOW), self._model.of_kind(Kind.GIVEN)

    def report(self) -> Report:
        if not self._shows:
            raise NoQuestion(self._answers_of_named_rows())
        model, budget = self._model, self._budget
        found = solve(model, self._shows, self._givens, budget)
        if self._quick and len(found.joint) > _QUICK_OUTCOMES:
            return _UNFINISHED
        things = [self._shown(row, found.joint, place, budget) for place, row in enumerate(self._shows)]
        report = self._told(things, found.joint)
        if self._givens:
            report = words.under_conditions(report, found.chance_of_conditions, len(self._givens))
        answers = self._answers_of_named_rows()
        answers |= {row: thing.gist() for row, thing in zip(self._shows, things, strict=True)}
        return replace(
            report,
            cautions=_cautions(model),
            sections=(*report.sections, Section("The rows", table=rows_table(model.rows, answers))),
            method=_METHOD,
        )

    def _shown(self, row: int, joint: Distribution, place: int, budget: Budget) -> Shown:
        return Shown.of(self._model.rows[row].title, marginal(joint, place, budget), budget)

    def _told(self, things: Sequence[Shown], joint: Distribution) -> Report:
        if self._givens:
            # Without its conditions a table may be far larger, or divide by zero.
            with suppress(Faulty, *self._overruns()):
                budget = self._extra_budget()
                before = solve(self._model, self._shows, (), budget).joint
                if self._quick and len(before) > _QUICK_OUTCOMES:
                    return _UNFINISHED
                if len(things) > 1:
                    return words.several_things(things, joint, before, budget)
                return words.one_thing(things[0], self._shown(self._shows[0], before, 0, budget))
        if len(things) > 1:
            return words.several_things(things, joint, None, self._extra_budget(_SECONDS))
        return words.one_thing(things[0], None)

    def _answers_of_named_rows(self) -> dict[int, str]:
        """What each row comes to under the conditions. This also finds faults in rows that nothing uses."""
        model, budget = self._model, self._extra_budget()
        answers = {}
        for row in model.of_kind(Kind.LET):
            if row in model.lists:
                answers[row] = "a list"
                continue
            with suppress(*self._overruns()):
                budget.tick()
                joint = solve(model, [row], self._givens, budget).joint
                answers[row] = self._shown(row, joint, 0, budget).gist()
        return answers

    def _extra_budget(self, seconds: float = _EXTRA_SECONDS) -> Budget:
        return self._budget if self._quick else Budget(seconds)

    def _overruns(self) -> tuple[type[Exception], ...]:
        """A full run leaves out an extra that is too large. A quick run leaves the answer to the full one."""
        return () if self._quick else (OverBudget,)


def _cautions(model: Model) -> tuple[str, ...]:
    return tuple(
        f"Row {row + 1} looks for {named(text)}, but no row can give that text. Check its spelling."
        for row, text in stray_texts(model)[:3]
    )
