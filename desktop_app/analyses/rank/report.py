"""From the inputs to the report of Rank all."""

from functools import partial
from itertools import combinations

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.rank import words
from desktop_app.analyses.rank.ranking import Entry, Ranking, ranking_of
from desktop_app.analyses.shared.doubts import ERROR_CASES, errors_choice
from desktop_app.analyses.shared.method.comparison import ERROR_ACTIONS, Rules
from desktop_app.analyses.shared.own_cases import cases_of, result_column, status_of
from desktop_app.analyses.shared.systems import BASELINE, CANDIDATE, FROM_RANK, PICKED_FROM
from desktop_app.numerals import Style
from desktop_app.problems import Problem
from desktop_app.report.actions import Action
from desktop_app.report.cases import LEFT_OUT, CaseSet
from desktop_app.report.charts import Axis, Matrix, Range, RangeChart, Tone
from desktop_app.report.model import Audit, Outcome, Report, Section, Tile
from desktop_app.report.tables import Figure, Table, TableColumn

MOST_SYSTEMS = 300  # the pairs grow with its square
_OUTCOMES = {1: Outcome.BETTER, -1: Outcome.WORSE, 0: Outcome.CANNOT_TELL}


def run(inputs: Inputs) -> Report:
    results = inputs.data.results(_systems(inputs))
    ranking = ranking_of(results, Rules.of(inputs))
    sets, rules = _case_sets(ranking), ranking.rules
    judged = results.case_count - sets[LEFT_OUT].count
    in_doubt = ranking.errors or ranking.pairs.hang_on_errors or rules.errors
    leaders = _pair_action(ranking, 0, 1)
    return Report(
        words.headline(ranking),
        tuple(words.sentences(ranking)),
        None if ranking.told_apart else Outcome.CANNOT_TELL,
        cautions=tuple(words.cautions(ranking)),
        figures=(
            Figure("systems", "Systems", len(ranking.entries), Style.COUNT),
            Figure("cases", "Cases", judged, Style.COUNT),
            Figure("pairs", "Pairs", ranking.pair_count, Style.COUNT),
            Figure("pairs_told_apart", "Pairs told apart", ranking.told_apart, Style.COUNT),
            Figure("errors", "Errors", ranking.errors, Style.COUNT),
        ),
        charts=(_scores_chart(ranking), _matrix(ranking)),
        tiles=(
            Tile(numerals.count(len(ranking.entries)), "systems"),
            Tile(numerals.count(len(ranking.contenders)), "could be the best", Tone.MAIN),
        ),
        checks=tuple(words.checks(ranking)),
        next_steps=tuple(words.next_steps(ranking)),
        actions=(
            *(ERROR_ACTIONS if ranking.pairs.hang_on_errors else ()),
            Action("Compare the top two", leaders.pane, leaders.settings),
        ),
        sections=(
            Section("Scores and possible ranks", table=_systems_table(ranking)),
            Section("Every pair", table=_pairs_table(ranking)),
        ),
        statistics="all pairs, with Holm’s correction",
        method=words.method(ranking),
        audits=_audits(ranking),
        cases=cases_of(results, {entry.name: entry.own for entry in ranking.entries}, sets),
        reading=(
            *results.reading,
            *([errors_choice("errors and missing results", rules)] if in_doubt else []),
        ),
        status=status_of(results, judged),
    )


def _systems(inputs: Inputs) -> tuple[str, ...]:
    systems = tuple(inputs.data.systems)
    if len(systems) < 2:
        raise Problem(
            "Only one system was found. Add the other systems’ files to rank them, or judge this one alone "
            "in One score."
        )
    if len(systems) > MOST_SYSTEMS:
        raise Problem(
            f"There are {numerals.count(len(systems))} systems here, and the limit is {MOST_SYSTEMS}. "
            "Check which column was read as the system."
        )
    return systems


def _case_sets(ranking: Ranking) -> dict[str, CaseSet]:
    systems, measure = [entry.own for entry in ranking.entries], ranking.results.measure
    values = np.array([own.all_values for own in systems])
    least, most = np.fmin.reduce(values), np.fmax.reduce(values)
    sets = {"differ": CaseSet.of("Systems differ", least < most, chip=True)}
    if measure.pass_fail:
        sets["all_fail"] = CaseSet.of("All fail", most == 0, chip=True, tone=Tone.BAD)
        sets["all_pass"] = CaseSet.of("All pass", least == 1, chip=True)
    unanswered = [(entry.scores.errors > 0) | ~entry.scores.tried for entry in ranking.entries]
    sets[ERROR_CASES] = CaseSet.of("Errors and gaps", np.logical_or.reduce(unanswered))
    return sets | {LEFT_OUT: CaseSet.of("Left out", np.isnan(least), chip=True, tone=Tone.QUIET)}


def _score_action(entry: Entry) -> Action:
    return Action(f"Open {entry.name} in One score", "score", {CANDIDATE.name: entry.name})


def _pair_action(ranking: Ranking, row: int, column: int) -> Action:
    candidate, baseline = ranking.entries[row].name, ranking.entries[column].name
    verb = {1: "beats", -1: "loses to", 0: "can’t be told from"}[int(ranking.wins[row, column])]
    settings = {BASELINE.name: baseline, CANDIDATE.name: candidate, PICKED_FROM.name: FROM_RANK}
    return Action(f"{candidate} {verb} {baseline}", "compare", settings)


def _scores_chart(ranking: Ranking) -> RangeChart:
    measure = ranking.results.measure
    title = f"{'Typical' if ranking.by_typical else 'Average'} {measure.name}"
    if measure.lower_is_better:
        title += " (lower is better)"
    elif measure.pass_fail:
        title = "Pass rate"
    ranges = tuple(
        Range(
            entry.name,
            entry.value,
            entry.low,
            entry.high,
            f"{words.score(entry)} · rank {words.ranks(entry)}",
            Tone.MAIN if entry.best_rank == 1 else Tone.QUIET,
            _score_action(entry),
        )
        for entry in ranking.entries
        if entry.value is not None
    )
    return RangeChart("Scores and possible ranks", Axis(title, ranking.entries[0].own.style), ranges)


def _matrix(ranking: Ranking) -> Matrix:
    names = tuple(entry.name for entry in ranking.entries)
    return Matrix("Who beats whom", names, ranking.wins, partial(_pair_action, ranking))


def _systems_table(ranking: Ranking) -> Table:
    entries, style = ranking.entries, ranking.entries[0].own.style
    mean = [entry.own.score for entry in entries]
    values = [TableColumn("score", "Average" if ranking.by_typical else "Score", mean, style)]
    if ranking.by_typical:
        values.append(TableColumn("typical", "Typical", [entry.value for entry in entries], style))
    columns = (
        TableColumn("system", "System", [entry.name for entry in entries]),
        *values,
        TableColumn("low", "From", [entry.low for entry in entries], style),
        TableColumn("high", "To", [entry.high for entry in entries], style),
        TableColumn("best_rank", "Best rank", [entry.best_rank for entry in entries], Style.COUNT),
        TableColumn("worst_rank", "Worst rank", [entry.worst_rank for entry in entries], Style.COUNT),
        TableColumn("cases", "Cases", [entry.own.cases for entry in entries], Style.COUNT),
    )
    return Table("systems", "Ranking", columns, [_score_action(entry) for entry in entries])


def _pairs_table(ranking: Ranking) -> Table:
    names = [entry.name for entry in ranking.entries]
    pairs = list(combinations(range(len(names)), 2))
    outcomes = [_OUTCOMES[int(ranking.wins[pair])] for pair in pairs]
    adjusted = [float(ranking.pairs.adjusted[pair]) for pair in pairs]
    columns = (
        TableColumn("candidate", "System", [names[row] for row, _ in pairs]),
        TableColumn("baseline", "Against", [names[column] for _, column in pairs]),
        TableColumn("outcome", "", outcomes),
        TableColumn("verdict", "Outcome", [outcome.label for outcome in outcomes]),
        TableColumn("adjusted_p_value", "Corrected p-value", adjusted, Style.P_VALUE),
    )
    return Table("pairs", "Pairs", columns, [_pair_action(ranking, *pair) for pair in pairs])


def _audits(ranking: Ranking) -> tuple[Audit, ...]:
    audits = []
    for place, entry in enumerate(ranking.entries):
        own, cells = entry.own, f"[{result_column(place)}]"
        cases = Figure(f"cases_{place + 1}", f"Cases of {entry.name}", own.cases, Style.COUNT)
        score = Figure(f"score_{place + 1}", f"Score of {entry.name}", own.score, own.style)
        if own.cases:
            audits += [Audit(cases, f"COUNT({cells})"), Audit(score, f"AVERAGE({cells})")]
    return tuple(audits)
