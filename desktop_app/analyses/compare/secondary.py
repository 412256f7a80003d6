"""Slices and other measures. Both are secondary, and are corrected for their number."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.compare.study import Finding, Part, Study
from desktop_app.analyses.shared.checked.gradings import is_human
from desktop_app.analyses.shared.method.comparison import Comparison, Obstacle, Rules
from desktop_app.analyses.shared.method.family import corrected
from desktop_app.analyses.shared.method.matchup import Matchup, matchup_of
from desktop_app.analyses.shared.verdict import Verdict
from desktop_app.data.choices import METRIC
from desktop_app.data.results import Labels
from desktop_app.numerals import Style
from desktop_app.report.actions import Action
from desktop_app.report.cases import CaseSet
from desktop_app.report.charts import Axis, RangeChart, Rule
from desktop_app.report.model import Outcome, Section
from desktop_app.report.tables import Table, TableColumn, Value

_MOST_DRAWN = 24
_STRICTER = "can stand out by luck, so each is held to a stricter bar. Confirm a surprise on fresh cases."


def judged_slices(matchup: Matchup, labels: Labels, rules: Rules) -> dict[int, Comparison]:
    """By code, for the slices that have a case to judge."""
    parts = {code: matchup.within(cases) for code, cases in enumerate(labels.members())}
    parts = {code: part for code, part in parts.items() if not np.isnan(part.skipped).all(axis=1).any()}
    return dict(zip(parts, corrected(list(parts.values()), rules), strict=True))


def slices(study: Study, labels: Labels | None, rules: Rules) -> Part:
    if labels is None or study.comparison.obstacle in (Obstacle.RERUN, Obstacle.STILL_ADDING):
        return Part()
    judged = judged_slices(study.comparison.matchup, labels, rules)
    if not judged:
        return Part()
    comparisons, keys = list(judged.values()), [f"slice {code}" for code in judged]
    names = [labels.names[code] or "(blank)" for code in judged]
    actions = [Action(f"Show {name}", cases=key) for name, key in zip(names, keys, strict=True)]
    sizes = np.bincount(labels.codes)
    sets = {
        key: CaseSet(name, int(sizes[code]), partial(np.equal, labels.codes, code))
        for key, name, code in zip(keys, names, judged, strict=True)
    }
    unit = study.verdict.unit
    columns = _columns(study, comparisons, unit.score_style)
    table = Table(
        "slices", f"By {labels.title}", (TableColumn("slice", labels.title, names), *columns), actions
    )
    sentences = [f"One of {numerals.count(len(names))} parts {_STRICTER}"] if len(names) > 1 else []
    if study.corrected:
        sentences.append("These use the grader’s grades, with no correction.")
    section = Section(table.title, tuple(sentences), _chart(table.title, comparisons, names, actions), table)
    findings = (_slice_finding(study, labels, judged),) if len(names) > 1 else ()
    return Part(findings, (section,), sets)


def _chart(
    title: str, comparisons: Sequence[Comparison], names: Sequence[str], actions: Sequence[Action]
) -> RangeChart:
    """Of many slices, those with the strongest evidence."""
    strongest = np.argsort([comparison.p_value for comparison in comparisons], kind="stable")
    drawn = sorted(strongest[:_MOST_DRAWN])
    ranges = tuple(replace(comparisons[row].verdict.range(names[row]), action=actions[row]) for row in drawn)
    unit = comparisons[0].verdict.unit
    if len(drawn) < len(names):
        title = f"{title}: the {len(drawn)} clearest of {numerals.count(len(names))}"
    return RangeChart(title, Axis(unit.axis_title, unit.change_style), ranges, (Rule("no difference", x=0),))


def _slice_finding(study: Study, labels: Labels, judged: dict[int, Comparison]) -> Finding:
    outcomes = {code: comparison.verdict.outcome for code, comparison in judged.items()}
    for outcome in (Outcome.WORSE, Outcome.BETTER):
        codes = [code for code, own in outcomes.items() if own is outcome]
        if codes and outcome is not study.verdict.outcome:
            names = numerals.listed([f"“{labels.names[code] or '(blank)'}”" for code in codes], most=4)
            text = (
                f"{study.candidate} is {outcome} where “{labels.title}” is {names}. Confirm that on fresh "
                "cases."
            )
            return Finding(False, text, "odd slices", CaseSet.of(names, np.isin(labels.codes, codes)))
    shown = "move the other way" if study.is_settled else "be better or worse on its own"
    return Finding(True, f"Broken down by “{labels.title}”, no part is shown to {shown}.")


def other_measures(study: Study, rules: Rules) -> Part:
    others = study.results.others()
    if study.checked:
        others = {measure: grades for measure, grades in others.items() if not is_human(measure.name)}
    if not others or study.comparison.obstacle is Obstacle.RERUN:
        return Part()
    matchups = [
        matchup_of(replace(study.results, measure=measure, grades=grades), *study.names)
        for measure, grades in others.items()
    ]
    comparisons = corrected(matchups, replace(rules, keep_checking=False))
    names = [measure.name for measure in others]
    actions = [Action(f"Judge by {name}", settings={METRIC.name: name}) for name in names]
    columns = (TableColumn("measure", "Judged by", names), *_columns(study, comparisons, None))
    sentences = [f"The verdict is judged by “{study.results.measure.name}” alone."]
    if len(names) > 1:
        sentences.append(f"One of these {numerals.count(len(names))} {_STRICTER}")
    if rules.keep_checking:
        sentences.append("What is shown here does not allow for looking again and again.")
    table = Table("measures", "Also compared", columns, actions)
    return Part(
        _measures_findings(study, comparisons),
        (Section(f"Also compared: {numerals.listed(names, most=3)}", tuple(sentences), table=table),),
    )


def _measures_findings(study: Study, comparisons: Sequence[Comparison]) -> tuple[Finding, ...]:
    """Only about those for which it is known which way is good."""
    verdicts = {
        f"“{each.matchup.measure.name}”": each.verdict
        for each in comparisons
        if not each.matchup.measure.direction_guessed
    }
    worse = [f"{name} ({_change(own)})" for name, own in verdicts.items() if own.outcome is Outcome.WORSE]
    if worse:
        return (Finding(False, f"{study.candidate} is worse on {numerals.listed(worse, most=4)}."),)
    every = numerals.listed(list(verdicts), "or", most=3)
    return (Finding(True, f"{study.candidate} is not shown to be worse on {every}."),) if every else ()


def _outcome_label(comparison: Comparison) -> str:
    verdict = comparison.verdict
    if comparison.matchup.measure.direction_guessed and verdict.outcome is not Outcome.CANNOT_TELL:
        return "Higher" if verdict.difference.estimate > 0 else "Lower"
    return verdict.outcome.label


def _change(verdict: Verdict) -> str:
    return verdict.unit.change(verdict.difference.estimate)


def _columns(study: Study, comparisons: Sequence[Comparison], style: Style | None) -> list[TableColumn]:
    """Without one `style` for all rows, each is shown in its own unit, and only the JSON has the numbers."""
    verdicts = [comparison.verdict for comparison in comparisons]
    columns = [
        TableColumn("cases", "Cases", [comparison.trial.cases for comparison in comparisons], Style.COUNT)
    ]
    sides = [(comparison.trial.baseline, comparison.trial.candidate) for comparison in comparisons]
    for side, role in enumerate(("baseline", "candidate")):
        means = [float(pair[side].mean()) if len(pair[side]) else None for pair in sides]
        columns.append(
            TableColumn(f"{role}_score", study.names[side] if style else "", means, style or Style.NUMBER)
        )
        if style is None:
            shown = [numerals.show(mean, v.unit.score_style) for mean, v in zip(means, verdicts, strict=True)]
            columns.append(TableColumn(role, study.names[side], shown))
    figures = [{figure.name: figure.value for figure in verdict.figures()} for verdict in verdicts]
    columns += [
        TableColumn(name, "", [row.get(name) for row in figures])
        for name in ("difference", "ratio", "low", "high")
    ]
    changes: list[Value] = [v.unit.drawn(v.difference.estimate) if style else _change(v) for v in verdicts]
    p_values = [comparison.found.difference.p_value for comparison in comparisons]
    return [
        *columns,
        TableColumn("change", "Change", changes, verdicts[0].unit.change_style if style else Style.TEXT),
        TableColumn("p_value", "", p_values, Style.P_VALUE),
        TableColumn("outcome", "", [verdict.outcome.value for verdict in verdicts]),
        TableColumn("verdict", "Outcome", list(map(_outcome_label, comparisons))),
    ]
