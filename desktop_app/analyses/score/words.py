"""The headline, the sentences and the advice."""

from collections.abc import Iterator

from desktop_app import numerals
from desktop_app.analyses.level import Basis, Level
from desktop_app.analyses.score.standing import Standing
from desktop_app.report.model import Outcome


def headline(standing: Standing) -> str:
    level = standing.level
    if level.score is None:
        return "No results to judge"
    if standing.target is None:
        return _score_headline(standing, standing.shown(level.score))
    name, target = "It" if standing.is_alone else standing.name, f"the target of {standing.target_text}"
    if not standing.is_settled:
        return f"Can’t tell yet whether {'it' if standing.is_alone else name} beats {target}"
    plain = f"{name} {'beats' if standing.outcome is Outcome.BETTER else 'misses'} {target}"
    if standing.average_in_doubt:
        return f"{plain} on these cases"
    return plain + (", but only just" if standing.regrades == 1 else " on average" * standing.has_long_tail)


def _score_headline(standing: Standing, score: str) -> str:
    level, name = standing.level, "It" if standing.is_alone else standing.name
    if standing.has_long_tail:
        _, median, high = map(numerals.number, standing.quantiles)
        return f"{name} is typically at {median}, but 1 case in 20 is over {high}"
    if level.measure.pass_fail:
        answered = standing.errors and not standing.errors_fail
        return f"{name} passes {score} of the {'cases that it answers' if answered else 'time'}"
    return f"{name} averages {score} on “{level.measure.name}”"


def sentences(standing: Standing) -> Iterator[str]:
    level = standing.level
    if level.results.scope:
        yield f"Judged only where {level.results.scope}."
    if level.score is None:
        yield f"{standing.name} has no case with a result."
        return
    yield from _size(standing, standing.shown(level.score))
    low, high = level.range
    if standing.hangs_on_errors:
        one, other = (told(standing.outcome_of(way)) for way in standing.levels)
        errors = numerals.counted(standing.errors, "error")
        yield f"The answer depends on the {errors}."
        yield f"Left out, it is {one}; {as_failures(level)}, it is {other}."
    elif low is None or high is None:
        yield f"{_why_no_range(level)}, so no range can be given."
    else:
        what = "rate" if level.measure.pass_fail else "average"
        yield f"A true {what} of {standing.shown(low)} to {standing.shown(high)} fits these results."
        yield from _against_target(standing, what)


def _size(standing: Standing, score: str) -> Iterator[str]:
    level, cases = standing.level, numerals.counted(standing.level.cases, "case")
    better = " (lower is better)" if level.measure.lower_is_better else ""
    if standing.has_long_tail:
        _, median, high = map(numerals.number, standing.quantiles)
        yield f"“{level.measure.name}” is {median} or less in half of the {cases}, and {high} or less in 95%."
        yield f"The largest few pull the average up to {score}{better}."
    elif level.measure.pass_fail and level.is_binary:
        yield f"It passes {numerals.count(level.values.sum())} of {cases}: {score}."
    elif level.measure.pass_fail:
        yield f"It passes {score} of the time, over {cases}."
    else:
        yield f"“{level.measure.name}” averages {score} over {cases}{better}."


def _against_target(standing: Standing, what: str) -> Iterator[str]:
    if standing.target is None:
        return
    if standing.average_in_doubt:
        yield "A few far-off cases point the other way, and more like them could still move the average."
    elif standing.is_settled:
        how_often = numerals.frequency(standing.level.against(standing.target).p_value)
        target = standing.target_text
        yield f"If the true {what} were {target}, a score this far off would turn up {how_often}."
    else:
        yield f"That includes {standing.target_text}, so it may truly be on either side of the target."


def _why_no_range(level: Level) -> str:
    if level.cases == 1:
        return "A single case cannot show how much results vary"
    if level.grouped and level.df == 0:
        return "All the cases are in one group, which counts as a single case"
    return "Every group has the same average" if level.summary.sd else "Every case has the same result"


def told(outcome: Outcome) -> str:
    return {Outcome.BETTER: "“beats it”", Outcome.WORSE: "“misses it”"}.get(outcome, "“can’t tell”")


def as_failures(level: Level) -> str:
    return "counted as failures" if level.measure.pass_fail else "given the worst result seen"


def cautions(standing: Standing) -> Iterator[str]:
    level = standing.level
    if standing.scores.has_repeats:
        yield (
            f"Repeats of a case were averaged first, so these {numerals.count(standing.scores.graded.sum())} "
            f"results count as {numerals.counted(level.cases, 'case')}."
        )
    if standing.errors and not standing.rules.errors and (other := standing.levels[1].score) is not None:
        errors = "1 error is" if standing.errors == 1 else f"{numerals.count(standing.errors)} errors are"
        yield f"{errors} left out. With errors {as_failures(level)}, the score is {standing.shown(other)}."


def next_steps(standing: Standing) -> Iterator[str]:
    level = standing.level
    if standing.hangs_on_errors:
        yield "Run the cases with errors again, or say how they should count."
    elif level.basis is Basis.NOTHING:
        yield "Add more cases, of different kinds."
    elif standing.target is None:
        yield "Type a target to see whether it is beaten. Four times the cases would about halve the range."
    elif not standing.is_settled:
        if standing.is_plain_count and level.measure.pass_fail:
            passes, cases = standing.count_to_show(above=True), numerals.counted(level.cases, "case")
            yield (
                f"With {cases}, it takes {numerals.counted(passes, 'pass', 'passes')} to beat the target."
                if passes
                else f"With {cases}, not even a pass on every one would be enough."
            )
        yield _cases_needed(standing)
    elif standing.outcome is Outcome.WORSE:
        yield "Read the cases that went worst: more cases are unlikely to change the verdict."


def _cases_needed(standing: Standing) -> str:
    needed = standing.cases_to_settle
    if needed is None or needed > 1e7:
        return "The score is so close to the target that no practical number of cases would settle it."
    needed = max(needed, standing.level.cases * 1.2, 10)
    return f"If the score holds, about {numerals.about(needed)} cases in all would settle it."


def method(standing: Standing) -> str:
    level = standing.level
    if level.basis is Basis.NOTHING:
        return "There is too little data for a test or an interval."
    counts = "exact binomial test", "Clopper-Pearson interval"
    spread = "t test", "t interval"
    if level.grouped and level.results.groups:
        errors = f" with CR2 standard errors, clustered by “{level.results.groups.title}”"
        spread = "t test", f"t interval{errors}"
        counts = counts[0], counts[1] + " on the groups" * (level.basis is Basis.COUNTS)
    test, interval = counts if level.basis is Basis.COUNTS else spread
    if level.basis is Basis.BOTH:
        test, interval = (
            f"{test} and {counts[0]}, taking the larger p",
            f"{interval}, widened to the {counts[1]}",
        )
    mean = f"Mean of “{level.measure.name}” over {numerals.counted(level.cases, 'case')}"
    tested = f"; two-sided {test}, against {standing.target_text}" if standing.target is not None else ""
    return f"{mean}, with a {numerals.percent(level.confidence, 2)} {interval}{tested}."
