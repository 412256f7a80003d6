"""“Does it hold up?”: the verdict worked again under each doubt that applies."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.compare.study import Finding, Study
from desktop_app.analyses.compare.words import as_failures, case_names, doubtful_cases, told
from desktop_app.analyses.disagreements import regrade_check
from desktop_app.analyses.method.comparison import compare
from desktop_app.analyses.method.scores import Mask
from desktop_app.analyses.method.trial import Design
from desktop_app.report.cases import LEFT_OUT, CaseSet
from desktop_app.report.model import Outcome

_MANY_LEFT_OUT = 0.1


def findings(study: Study) -> Iterator[Finding]:
    if study.overturn:
        check = regrade_check(study.overturn, study.is_settled)
        yield Finding(
            check.holds, check.text, "changed", CaseSet.of("Changed", study.improved | study.worsened)
        )
    yield from _rare_losses(study)
    yield from _errors(study)
    yield from _left_out(study)
    if study.is_plain:
        yield from _groups(study)
        yield from _extreme_case(study)
        yield from _total(study)


def _rare_losses(study: Study) -> Iterator[Finding]:
    against = study.worsened if study.verdict.outcome is Outcome.BETTER else study.improved
    if study.is_lopsided and against.any():
        sizes = np.zeros(len(against))
        sizes[study.used] = np.abs(study.trial.changes)
        large = against & (sizes >= sizes[against].max() / 2)
        text = (
            f"The average is not settled: large changes point the other way, in {case_names(study, large)}."
        )
        yield Finding(False, text, "against", CaseSet.of("Far the other way", large))
    elif study.average_in_doubt:
        text = (
            "Little went the other way. A kind of case rarer than about 3 in "
            f"{numerals.count(study.trial.cases)} "
            "may be missing here, and one with a large enough change would cancel the result."
        )
        yield Finding(
            False, text, *(("against", CaseSet.of("The other way", against)) if against.any() else ())
        )


def _errors(study: Study) -> Iterator[Finding]:
    comparison = study.comparison
    if comparison.other_way is None or comparison.matchup.rerun_of is not None:
        return
    subject, failed = doubtful_cases(study), as_failures(study)
    holds = comparison.other_way.outcome is comparison.found.outcome
    ways = (failed, "left out") if study.errors_fail else ("left out", failed)
    if holds:
        text = f"With {subject} {ways[0]}, as here, or {ways[1]}, the outcome is the same."
    else:
        text = f"With {subject} {ways[1]}, not {ways[0]}, the outcome would be {told(comparison.other_way)}."
    other = comparison.trials[1].used
    doubtful = study.with_errors | (study.used ^ (other[0] | other[1]))
    if any(comparison.matchup.gaps):
        doubtful |= study.scores[0].blanks != study.scores[1].blanks
    yield Finding(holds, text, "errors", CaseSet.of("Errors and gaps", doubtful))


def _left_out(study: Study) -> Iterator[Finding]:
    results = study.results
    chosen = len(results.set_aside)
    missing = int(np.count_nonzero(~study.used & ~study.with_errors)) - chosen
    if chosen:
        text = (
            f"You left out {numerals.counted(chosen, 'case')}. That is fair only if the results played no "
            "part."
        )
        yield Finding(False, text, LEFT_OUT)
    if missing > 0:
        lacks = "a result is missing" if missing == 1 else "results are missing"
        text = (
            f"{numerals.counted(missing, 'case')} of {numerals.count(results.case_count)} left out, as "
            f"{lacks}."
        )
        harmless = missing <= _MANY_LEFT_OUT * results.case_count and not study.comparison.obstacle
        yield Finding(harmless, text, LEFT_OUT)
    blanks = any(scores.blanks.any() for scores in study.scores) and study.is_paired
    if study.used.all() and not (blanks or study.with_errors.any() or study.has_repeats):
        yield Finding(True, "No errors, blanks or repeated cases.")


def _groups(study: Study) -> Iterator[Finding]:
    comparison, groups = study.comparison, study.results.groups
    if not (groups and study.trial.group_count):
        return
    alone = compare(replace(comparison.matchup, groups=None), comparison.rules).verdict
    grouped = (
        f"Cases with the same “{groups.title}” are related, so the {numerals.count(study.trial.cases)} cases "
        f"count as {numerals.counted(study.trial.group_count, 'group')}."
    )
    if alone.outcome is study.verdict.outcome:
        yield Finding(True, f"{grouped} The outcome is the same either way.")
    else:
        yield Finding(False, f"{grouped} Ignoring that would give {told(alone)}.")


def _extreme_case(study: Study) -> Iterator[Finding]:
    if study.is_binary or study.trial.cases < 3 or study.verdict.gains is None:
        return
    extreme = _most_extreme(study)
    without = compare(study.comparison.matchup.within(~extreme), study.comparison.rules).verdict
    name, cases = case_names(study, extreme), CaseSet.of("Most extreme", extreme)
    if without.outcome is not study.verdict.outcome:
        text = f"It turns on one case: without {name}, the outcome would be {told(without)}."
        yield Finding(False, text, "extreme", cases)
    elif study.is_settled:
        yield Finding(
            True, f"No single case carries it: it stands without {name}, the most extreme.", "extreme", cases
        )


def _most_extreme(study: Study) -> Mask:
    """The case that pulls hardest towards a verdict or, where there is none, hardest either way."""
    trial, pull = study.trial, np.zeros(study.results.case_count)
    if trial.design in (Design.PAIRED_SCORES, Design.PAIRED_GROUPS):
        pull[study.used] = trial.changes - trial.changes.mean()
    else:
        for sign, used, values in zip((-1, 1), trial.used, (trial.baseline, trial.candidate), strict=True):
            pull[used] = sign * (values - values.mean()) / len(values)
    pull = pull * np.sign(study.verdict.difference.estimate) if study.is_settled else np.abs(pull)
    return np.asarray(np.arange(len(pull)) == np.where(study.used, pull, -np.inf).argmax())


def _total(study: Study) -> Iterator[Finding]:
    if not study.comparison.matchup.as_ratio:
        return
    old, new = float(study.trial.baseline.sum()), float(study.trial.candidate.sum())
    if (new - old) * study.verdict.difference.estimate < 0 and abs(new - old) > 1e-9 * old:
        totals = f"{numerals.number(new)} against {numerals.number(old)}"
        text = f"The total moves the other way from the typical case: {totals}, because of the largest cases."
        yield Finding(False, text)
