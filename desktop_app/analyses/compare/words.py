"""The headline, the sentences and the cautions."""

import math
from collections.abc import Iterator

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.compare.study import Study
from desktop_app.analyses.shared.doubts import (
    as_failures,
    depends_on_errors,
    opening,
    quoted_case,
    repeats_caution,
    the,
)
from desktop_app.analyses.shared.fixed_and_broken import NO_RANGE_YET, evidence_sentence
from desktop_app.analyses.shared.method.comparison import Obstacle
from desktop_app.analyses.shared.method.scores import Mask
from desktop_app.analyses.shared.method.trial import Design, Trial
from desktop_app.analyses.shared.verdict import POINTS, RatioUnit, Unit, Verdict
from desktop_app.report.model import Outcome
from desktop_app.stats.difference import is_significant


def headline(study: Study) -> str:
    plain = study.verdict.headline(study.candidate)
    if study.overturn and study.overturn.regrades == 1 and study.is_settled:
        return f"{plain}, but only just"
    if study.average_in_doubt:
        return f"{plain} in the usual case" if study.most_cases_agree else f"{plain} on these cases"
    if study.is_settled and study.comparison.matchup.as_ratio and not study.most_cases_agree:
        return f"{plain} on balance, but not in most cases"
    if study.is_settled and study.total_disagrees:
        return f"{plain} in the typical case, but not in total"
    return plain


def sentences(study: Study) -> tuple[str, ...]:
    if study.trial.design is Design.NOTHING:
        return (_nothing_to_compare(study),)
    is_partial = (
        study.is_paired and not study.used.all() and (study.comparison.obstacle or study.barely_overlap)
    )
    limits = opening(
        study.results,
        f"on {the(study.trial.cases, 'case')} with both results" if is_partial else "",
        "by the grader’s grades" if study.corrected else "",
    )
    return (limits + size(study, study.trial, study.comparison.found), *_meaning(study))


def cautions(study: Study) -> Iterator[str]:
    comparison = study.comparison
    yield from study.results.cautions
    if study.is_person_against_grader:
        yield "These look like a person’s and a grader’s grades of the same answers, not like two systems."
    if study.has_repeats:
        tries = sum(int(own.graded[study.used].sum()) for own in study.scores)
        yield repeats_caution(tries, study.trial.cases)
    if study.errors_fail and any(comparison.matchup.gaps):
        failed = f"{doubtful_cases(study)} {as_failures(study.results.measure)}"
        yield f"This has {failed}. That is fair only if those cases were run."
    if not study.is_paired:
        yield (
            "The two have no case in common, so they are compared as separate sets. That is fair only if "
            "both sets are equally hard."
        )
    elif study.trial.cases > 1 and study.split == (0, 0):
        yield "The two have the same result on every case. Check that one set was not loaded twice."
    if comparison.obstacle is Obstacle.STILL_ADDING:
        yield (
            "“I’m still adding cases” does not apply here: it needs one pass or fail per case from both "
            "systems, with no groups."
        )
    elif comparison.rules.keep_checking and comparison.rules.margin:
        yield "The gap that matters needs a range, so it is not used while you are still adding cases."


def told(verdict: Verdict) -> str:
    """An outcome inside a sentence."""
    if verdict.outcome is Outcome.EQUIVALENT:
        return "“no difference that matters”"
    return f"“{verdict.outcome.label.lower()}”"


def doubtful_cases(study: Study) -> str:
    """What is worked both ways: the 6 errors, or the 12 missing results."""
    matchup, errors = study.comparison.matchup, sum(int(scores.errors.sum()) for scores in study.scores)
    parts = [the(errors, "error")] if errors else []
    if gaps := sum(matchup.gaps):
        most, name = max(zip(matchup.gaps, study.names, strict=True))
        whose = f"for {name}" if most == gaps else f"({numerals.count(most)} for {name})"
        parts.append(f"{the(gaps, 'missing result')} {whose}")
    return " and ".join(parts)


def case_names(study: Study, cases: Mask, most: int = 5) -> str:
    chosen = np.flatnonzero(cases)
    shown = chosen if len(chosen) <= most else chosen[: most - 1]
    names = [quoted_case(study.results, int(case)) for case in shown]
    rest = [f"{numerals.count(len(chosen) - len(shown))} more"] if len(shown) < len(chosen) else []
    return numerals.listed(names + rest, most=most)


def two_scores(unit: Unit, baseline: float, candidate: float) -> tuple[str, str, str]:
    """Both, and the size of the gap, with as many decimals as it takes to show that gap."""
    gap = abs(candidate - baseline)
    if gap <= 1e-12 * max(abs(baseline), abs(candidate)):
        return unit.score(baseline), unit.score(baseline), unit.size(0)
    decimals = -math.floor(math.log10(gap) + 1e-9)
    if unit is POINTS:
        old, new = (numerals.percent(score, max(decimals - 2, 1)) for score in (baseline, candidate))
        return old, new, unit.size(gap)
    old, new, apart = (numerals.number(value, max(decimals + 1, 0)) for value in (baseline, candidate, gap))
    return old, new, apart


def _nothing_to_compare(study: Study) -> str:
    empty = {name: own for name, own in zip(study.names, study.scores, strict=True) if not own.graded.any()}
    where = f" where {study.results.scope}" if study.results.scope else ""
    if not empty:
        return f"No case{where} has a result from both systems."
    what = "only errors, and no results" if all(own.errors.any() for own in empty.values()) else "no results"
    return f"{numerals.listed(list(empty))} {'has' if len(empty) == 1 else 'have'} {what} to judge{where}."


def size(study: Study, trial: Trial, found: Verdict) -> str:
    """Both scores and the gap, under one way of counting errors."""
    measure, gap, unit = study.results.measure, found.difference.estimate, found.unit
    if isinstance(unit, RatioUnit):
        old, new, _ = two_scores(unit, float(np.median(trial.baseline)), float(np.median(trial.candidate)))
        change = f"{unit.size(gap)} {'more' if gap > 0 else 'less'} than" if gap else "the same as"
        return (
            f"{study.candidate}’s “{measure.name}” is typically {change} {study.baseline}’s "
            f"(medians: {new} against {old})."
        )
    old, new, apart = two_scores(unit, float(trial.baseline.mean()), float(trial.candidate.mean()))
    verb = "wins" if measure.wins else "passes"
    score = f"{verb} {new}" if measure.pass_fail else f"averages {new} on “{measure.name}”"
    if not gap:
        return f"{study.candidate} {score}, and so does {study.baseline}."
    direction = ("more" if gap > 0 else "less") + (" (lower is better)" if measure.lower_is_better else "")
    return f"{study.candidate} {score} against {old} for {study.baseline}: {apart} {direction}."


def _meaning(study: Study) -> list[str]:
    verdict = study.verdict
    if study.comparison.obstacle:
        return [_obstacle(study)]
    if study.corrected:
        change = verdict.unit.change(verdict.difference.estimate)
        corrected = f"Corrected by the cases that a person checked, the difference is {change}."
        if verdict.withheld:
            return [corrected, "That no longer bears out the grader’s verdict."]
        return [corrected, verdict.range_sentence()]
    if study.comparison.rules.keep_checking:
        return [evidence_sentence(*study.split, verdict.confidence), NO_RANGE_YET]
    if verdict.gains is None:
        return [
            _no_range(study),
            *([verdict.luck_sentence("such a clean sweep")] if study.is_settled else []),
        ]
    if study.average_in_doubt:
        return [
            f"On cases like these the gap is {verdict.span_text()}, but rare large changes could "
            "still move the average."
        ]
    if verdict.outcome in (Outcome.EQUIVALENT, Outcome.NO_WORSE):
        return [verdict.range_sentence(), _against_margin(verdict)]
    what = "a split this lopsided" if study.trial.design is Design.PAIRED_PASS_FAIL else "a gap this large"
    return [verdict.range_sentence(), *([verdict.luck_sentence(what)] if study.is_settled else [])]


def _against_margin(verdict: Verdict) -> str:
    gap = verdict.margin_text
    if verdict.outcome is Outcome.EQUIVALENT:
        if is_significant(verdict.difference.p_value, verdict.confidence):
            return f"So the two do differ, but by less than the gap that matters ({gap})."
        return f"All of that is less than the gap that matters ({gap})."
    return f"That rules out a loss as large as the gap that matters ({gap}), but does not show a gain."


def _obstacle(study: Study) -> str:
    comparison = study.comparison
    if rerun := comparison.matchup.rerun:
        first, second = study.names[rerun.first], study.names[1 - rerun.first]
        if rerun.of_failures:
            return (
                f"But {second} was run almost only on cases where {first} did badly. Next to nothing could "
                "break, so luck alone would look like a gain."
            )
        return (
            f"But {second} was run only on cases that {first} passed. Nothing could be fixed, so luck alone "
            "would look like a loss."
        )
    if comparison.obstacle is Obstacle.STILL_ADDING:
        return "A verdict has to wait until you have stopped adding cases."
    assert comparison.other_way
    ways = told(comparison.found), told(comparison.other_way)
    return depends_on_errors(doubtful_cases(study), study.results.measure, *ways)


def _no_range(study: Study) -> str:
    trial = study.trial
    if min(len(trial.baseline), len(trial.candidate)) == 1:
        return "A single case cannot show how much results vary, so no range can be given."
    if trial.group_count == 1:
        return "All the cases are in one group, which counts as a single case, so no range can be given."
    if not study.is_paired:
        return (
            "The results do not vary enough within each set to show how much is luck, so no range can be "
            "given."
        )
    if study.split == (0, 0):
        return "No case changed, so there is nothing to work out a range from."
    if trial.group_count:
        return "Too little varies from group to group for a range to be given."
    return "Every case changed by the same amount, so no range can be given."
