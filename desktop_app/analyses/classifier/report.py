"""Putting a classifier's report together."""

from contextlib import suppress
from dataclasses import replace

from desktop_app.analyses.analysis import CONFIDENCE, Inputs
from desktop_app.analyses.bayes import carry_into_bayes
from desktop_app.analyses.classifier import charts, fields, ties
from desktop_app.analyses.classifier.cases import audits, cases_of
from desktop_app.analyses.classifier.choices import chosen_label, chosen_score, chosen_versus, switch_to
from desktop_app.analyses.classifier.columns import Column, score_columns
from desktop_app.analyses.classifier.labels import classes_in, positive_choice
from desktop_app.analyses.classifier.scored import Scored, auc_text
from desktop_app.analyses.classifier.study import Study, study_of
from desktop_app.analyses.classifier.verdicts import against_another, against_guessing
from desktop_app.analyses.classifier.workload import Workload
from desktop_app.data.choices import LEAVE_OUT
from desktop_app.data.dataset import Dataset
from desktop_app.data.sheets import remembered
from desktop_app.data.words import quoted
from desktop_app.fields import ON
from desktop_app.numerals import Style, count, counted, listed
from desktop_app.problems import Choice, Option, Problem, Settings
from desktop_app.report.actions import Action
from desktop_app.report.cases import LEFT_OUT
from desktop_app.report.charts import Chart
from desktop_app.report.model import Check, Report, Section
from desktop_app.report.tables import Figure, Table, TableColumn

_MOST_LISTED = 50


def run(inputs: Inputs) -> Report:
    confidence, levels = inputs.need(CONFIDENCE), int(inputs.get(fields.LEVELS) or 0)
    label = chosen_label(inputs)
    study = study_of(label, inputs.get(fields.POSITIVE))
    column = chosen_score(inputs, label)
    partner = chosen_versus(inputs, label, column)
    sign = -1 if inputs.get(fields.LOWER_IS_POSITIVE) else 1
    scored = study.scored(column, partner, sign).rounded_to(levels)
    versus_sign = -sign if inputs.get(fields.VERSUS_REVERSED) else sign
    versus = study.scored(partner, column, versus_sign) if partner else None
    sides = (scored, versus) if versus else (scored,)
    work = Workload.at(scored, inputs.get(fields.CUTOFF), inputs.get(fields.PREVALENCE))
    seed = int(inputs.need(fields.SHUFFLE))

    verdict = against_another(scored, versus, confidence) if versus else against_guessing(scored, confidence)
    figures = (*_counts(study, scored), *verdict.figures, *ties.tie_figures(scored), *work.figures())
    left_out = study.count - len(scored.written)
    return replace(
        verdict,
        sentences=(*verdict.sentences, work.sentence()),
        cautions=(*_cautions(study, column, sides), *_unread(inputs.data, label)),
        figures=figures,
        charts=_charts(work, versus, seed),
        tiles=work.tiles(),
        checks=(
            *map(ties.tie_check, sides),
            *verdict.checks,
            _left_out_check(study, left_out - len(study.set_aside)),
        ),
        next_steps=verdict.next_steps or _next_steps(work),
        actions=_actions(work, sides, seed),
        sections=(
            *(ties.tie_section(side, confidence) for side in sides if side.ties.tied_pairs),
            work.section(confidence),
            *_listing(study, score_columns(inputs.data, label), column, partner, sign),
        ),
        audits=audits(figures, work, versus),
        cases=cases_of(study, column, partner, work, versus),
        reading=_reading(study, sides, left_out),
        status=f"{counted(len(scored.written), 'case')} · {count(left_out)} left out · "
        f"positive when {_positive(study)}",
    )


def _positive(study: Study) -> str:
    return f"{quoted(study.truth.title)} is {quoted(study.truth.positive)}"


def _counts(study: Study, scored: Scored) -> tuple[Figure, ...]:
    truth, ranking = study.truth, scored.ranking
    return (
        Figure("cases", "Cases", len(scored.written), Style.COUNT),
        Figure("positives", f"Positives ({truth.title} is {truth.positive})", ranking.positives, Style.COUNT),
        Figure("negatives", "Negatives", ranking.negatives, Style.COUNT),
        Figure("left_out", "Left out", study.count - len(scored.written), Style.COUNT),
    )


def _cautions(study: Study, column: Column, sides: tuple[Scored, ...]) -> tuple[str, ...]:
    cautions = []
    for side in sides:
        if side.ranking.auc < 0.5:
            way = "lower" if side.sign > 0 else "higher"
            cautions.append(
                f"Here, {way} values of {quoted(side.name)} go with {quoted(study.truth.title)} being "
                f"{quoted(study.truth.positive)}. If that is how it is meant to work, flip the direction: "
                f"its AUC is then {auc_text(1 - side.ranking.auc)}."
            )
        cautions += ties.rounding_cautions(side)
    if column.predicted:
        cautions.append(
            f"{quoted(column.title)} never falls below a half, so it is read as the confidence in "
            f"{quoted(column.predicted)}, and turned into the chance of a positive."
        )
    if study.has_repeats(column):
        cautions.append("Some cases have several rows. Each counts once, with the average of its scores.")
    if study.group_title:
        cautions.append(
            f"Cases with the same {quoted(study.group_title)} are related. The verdict allows for that, "
            "but the true range may be wider than the one shown."
        )
    if study.table.scope:
        cautions.append(f"This judges only the rows where {study.table.scope}.")
    return tuple(cautions)


def _unread(dataset: Dataset, label: Column) -> list[str]:
    """Other tables with such labels, whose cases cannot be matched to these."""
    read = {label.table, *(column.table for column in score_columns(dataset, label))}
    unread = [
        quoted(table.name) for table in dataset.tables if table not in read and label.title in table.titles
    ]
    return [f"This judges only {quoted(label.table.name)}, and not {listed(unread, 'or')}."] if unread else []


def _left_out_check(study: Study, left_out: int) -> Check:
    if not left_out:
        return Check(True, "Every case has a label and a score.")
    text = f"{counted(left_out, 'case is', 'cases are')} left out for want of a label or a score."
    few = left_out <= 0.05 * study.count
    return Check(few, text if few else f"{text} If they differ from the rest, so may the AUC.", LEFT_OUT)


def _charts(work: Workload, versus: Scored | None, seed: int) -> tuple[Chart, ...]:
    scored = work.scored
    shown = [charts.roc_chart(work, versus, seed), charts.precision_chart(work, versus)]
    if scored.ties.tied_pairs:
        shown.append(charts.tie_chart(scored))
    if len((scored.unrounded or scored).ranking.scores) > 2:
        shown.append(charts.rounding_chart(scored))
    return tuple(shown)


def _next_steps(work: Workload) -> tuple[str, ...]:
    if work.scored.ranking.auc <= 0.5:
        return ()
    steps = ["Choose the cut-off by weighing missed cases against false alarms."]
    if not work.base_rate:
        steps.append(
            "If positives are rarer in real use than here, a larger share of the flags will be false."
        )
    return (" ".join(steps),)


def _flipped(sides: tuple[Scored, ...]) -> Settings:
    """Turns round just the columns that rank the wrong way."""
    signs = [-side.sign if side.ranking.auc < 0.5 else side.sign for side in sides]
    return {
        fields.LOWER_IS_POSITIVE.name: ON if signs[0] < 0 else "",
        fields.VERSUS_REVERSED.name: ON if signs[0] != signs[-1] else "",
        **({fields.CUTOFF.name: ""} if signs[0] != sides[0].sign else {}),
    }


def _actions(work: Workload, sides: tuple[Scored, ...], seed: int) -> tuple[Action, ...]:
    scored, actions = work.scored, []
    if any(side.ranking.auc < 0.5 for side in sides):
        actions.append(Action("Flip the direction", settings=_flipped(sides)))
    if len(sides) == 1 and charts.has_ties_to_draw(scored):
        actions.append(Action("Shuffle ties", settings={fields.SHUFFLE.name: str(seed + 1)}))
    if scored.levels:
        actions.append(Action("Stop rounding", settings={fields.LEVELS.name: ""}))
    if work.precision is not None:
        actions.append(carry_into_bayes(work.prevalence, work.sensitivity, work.specificity))
    return tuple(actions)


@remembered
def _listing(
    study: Study, columns: tuple[Column, ...], score: Column, versus: Column | None, sign: int
) -> tuple[Section, ...]:
    found: dict[Column, Scored] = {}
    for column in columns[:_MOST_LISTED]:
        with suppress(Problem):  # a column that raises a question is asked about once it is chosen
            found[column] = study.scored(column, None, sign)
    if len(found) < 2:
        return ()
    order = sorted(found, key=lambda column: -found[column].ranking.auc)
    rows = [found[column] for column in order]
    table = Table(
        "scores",
        "Score columns",
        (
            TableColumn("score", "Score", [row.name for row in rows]),
            TableColumn("auc", "AUC", [row.ranking.auc for row in rows], Style.NUMBER),
            TableColumn("tie_low", "Unluckiest", [row.ties.low for row in rows], Style.NUMBER),
            TableColumn("tie_high", "Luckiest", [row.ties.high for row in rows], Style.NUMBER),
            TableColumn("distinct_scores", "", [len(row.ranking.scores) for row in rows], Style.COUNT),
            TableColumn("cases", "Cases", [len(row.written) for row in rows], Style.COUNT),
        ),
        [Action(f"Judge {column.name}", settings=switch_to(column, score, versus)) for column in order],
    )
    about = (
        "Each with the range that the order of its ties allows. Being higher here does not prove it better."
    )
    return (Section(f"{count(len(rows))} score columns, by AUC", (about,), table=table),)


def _reading(study: Study, sides: tuple[Scored, ...], left_out: int) -> tuple[Choice, ...]:
    truth, scored = study.truth, sides[0]
    others = listed([quoted(name) for name in truth.negatives], "or")
    classes = f"A case is positive when {_positive(study)}, and negative when it is {others}."
    ways = (
        Option("Higher", {fields.LOWER_IS_POSITIVE.name: "", fields.CUTOFF.name: ""}),
        Option("Lower", {fields.LOWER_IS_POSITIVE.name: ON, fields.CUTOFF.name: ""}),
    )
    way = ways[scored.sign < 0].label
    lines = [
        *study.table.reading,
        positive_choice(classes, list(classes_in(study.table, truth.title)), truth.positive),
        Choice(f"{way} values of {quoted(scored.name)} mean more likely positive.", ways, way),
    ]
    if sides[-1].sign != scored.sign:
        same = Option("The same way", {fields.VERSUS_REVERSED.name: ""})
        lines.append(Choice(f"{quoted(sides[-1].name)} runs the other way.", (same,)))
    if lacking := left_out - len(study.set_aside):
        lines.append(Choice(f"Left out: {counted(lacking, 'case')} with no label or no score."))
    for case, reason in study.set_aside.items():
        back = Option("Put it back", {LEAVE_OUT.name: (f"{study.name(case)}=",)})
        lines.append(Choice(f"You left out {quoted(study.name(case))}: {reason}", (back,)))
    return tuple(lines)
