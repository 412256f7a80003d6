"""The headline, the sentences and the cautions."""

import math

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.compare.study import Study
from desktop_app.analyses.disagreements import NO_RANGE_YET, evidence_sentence
from desktop_app.analyses.method.comparison import Obstacle
from desktop_app.analyses.method.scores import Mask
from desktop_app.analyses.method.trial import Design
from desktop_app.analyses.verdict import POINTS, RatioUnit, Unit, Verdict
from desktop_app.report.model import Outcome
from desktop_app.stats.difference import is_significant


def headline(study: Study) -> str:
    plain = study.verdict.headline(study.candidate)
    if study.overturn and study.overturn.regrades == 1 and study.is_settled:
        return f"{plain}, but only just"
    if study.average_in_doubt:
        return f"{plain} in the usual case" if _most_agree(study) else f"{plain} on these cases"
    return plain


def sentences(study: Study) -> tuple[str, ...]:
    scope = [f"Judged only where {study.results.scope}."] if study.results.scope else []
    if study.trial.design is Design.NOTHING:
        return (*scope, _nothing_to_compare(study))
    size = _size(study)
    if study.comparison.obstacle and study.is_paired and not study.used.all():
        size = f"On {the(study.trial.cases, 'case')} with both results, {size}"
    elif study.corrected:
        size = f"By the grader’s grades, {size}"
    return (*scope, size, *_meaning(study))


def cautions(study: Study) -> tuple[str, ...]:
    found = []
    if study.has_repeats:
        results = sum(int(scores.graded[study.used].sum()) for scores in study.scores)
        found.append(
            f"Repeats of a case were averaged first, so these {numerals.count(results)} results count as "
            f"{numerals.counted(study.trial.cases, 'case')}."
        )
    if study.errors_fail and any(study.comparison.matchup.gaps):
        found.append(
            f"This has {doubtful_cases(study)} {as_failures(study)}. That is fair only if those cases were "
            "run."
        )
    if not study.is_paired:
        found.append(
            "The two have no case in common, so they are compared as separate sets. That is fair only if "
            "both sets are equally hard."
        )
    elif study.trial.cases > 1 and study.split == (0, 0):
        found.append("The two have the same result on every case. Check that one set was not loaded twice.")
    if study.comparison.obstacle is Obstacle.STILL_ADDING:
        found.append("“I’m still adding cases” does not apply to these results.")
    elif study.comparison.rules.keep_checking and study.comparison.rules.margin:
        found.append(
            "The gap that matters needs a range, so it is not used while you are still adding cases."
        )
    return tuple(found)


def the(count: int, noun: str) -> str:
    return f"the one {noun}" if count == 1 else f"the {numerals.counted(count, noun)}"


def told(verdict: Verdict) -> str:
    """An outcome inside a sentence."""
    return (
        "“no difference that matters”"
        if verdict.outcome is Outcome.EQUIVALENT
        else f"“{verdict.outcome.label.lower()}”"
    )


def doubtful_cases(study: Study) -> str:
    """What is worked both ways: the 6 errors, or the 12 missing results."""
    matchup, errors = study.comparison.matchup, sum(int(scores.errors.sum()) for scores in study.scores)
    parts = [the(errors, "error")] if errors else []
    if gaps := sum(matchup.gaps):
        most, name = max(zip(matchup.gaps, study.names, strict=True))
        whose = f"for {name}" if most == gaps else f"({numerals.count(most)} for {name})"
        parts.append(f"{the(gaps, 'missing result')} {whose}")
    return " and ".join(parts)


def as_failures(study: Study) -> str:
    return "counted as failures" if study.results.measure.pass_fail else "given the worst result seen"


def case_names(study: Study, cases: Mask, most: int = 5) -> str:
    chosen = np.flatnonzero(cases)
    shown = chosen if len(chosen) <= most else chosen[: most - 1]
    names = [f"“{_shortened(study.results.case_name(int(case)))}”" for case in shown]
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
    old, new, size = (numerals.number(value, max(decimals + 1, 0)) for value in (baseline, candidate, gap))
    return old, new, size


def _shortened(name: str) -> str:
    line = " ".join(name.split())
    return line if len(line) <= 40 else line[:39] + "…"


def _most_agree(study: Study) -> bool:
    improved, worsened = study.split
    return improved > worsened if study.verdict.outcome is Outcome.BETTER else worsened > improved


def _nothing_to_compare(study: Study) -> str:
    empty = [name for name, scores in zip(study.names, study.scores, strict=True) if not scores.graded.any()]
    if empty:
        return f"{numerals.listed(empty)} {'has' if len(empty) == 1 else 'have'} no results to judge."
    return "No case has a result from both systems."


def _size(study: Study) -> str:
    assert study.means
    found, measure = study.comparison.found, study.results.measure
    gap, unit = found.difference.estimate, found.unit
    if isinstance(unit, RatioUnit):
        old, new, _ = two_scores(
            unit, float(np.median(study.trial.baseline)), float(np.median(study.trial.candidate))
        )
        change = f"{unit.more_or_less(gap)} than" if gap else "the same as"
        return (
            f"{study.candidate}’s “{measure.name}” is {change} {study.baseline}’s in the typical case. "
            f"The medians are {new} against {old}."
        )
    old, new, size = two_scores(unit, *study.means)
    score = (
        f"{'wins' if measure.wins else 'passes'} {new}"
        if measure.pass_fail
        else f"averages {new} on “{measure.name}”"
    )
    if not gap:
        return f"{study.candidate} {score}, and so does {study.baseline}."
    direction = ("more" if gap > 0 else "less") + (" (lower is better)" if measure.lower_is_better else "")
    return f"{study.candidate} {score} against {old} for {study.baseline}: {size} {direction}."


def _meaning(study: Study) -> list[str]:
    verdict = study.verdict
    if study.comparison.obstacle:
        return [_obstacle(study)]
    if study.corrected:
        change = verdict.unit.change(verdict.difference.estimate)
        return [
            f"Corrected by the cases that a person checked, the difference is {change}.",
            "That no longer bears out the grader’s verdict."
            if verdict.withheld
            else verdict.range_sentence(),
        ]
    if study.comparison.rules.keep_checking:
        return [evidence_sentence(*study.split, verdict.confidence), NO_RANGE_YET]
    if verdict.gains is None:
        return [
            _no_range(study),
            *([verdict.luck_sentence("such a clean sweep")] if study.is_settled else []),
        ]
    if study.average_in_doubt:
        improved, worsened = (numerals.count(count) if count else "none" for count in study.split)
        near, far = (verdict.unit.size(end) for end in sorted(verdict.gains, key=abs))
        return [
            f"Of {numerals.count(study.trial.cases)} cases, {improved} improved and {worsened} got worse.",
            f"On cases like these the gap is {near} to {far}, but rare large changes could still move the "
            "average.",
        ]
    if verdict.outcome in (Outcome.EQUIVALENT, Outcome.NO_WORSE):
        return [verdict.range_sentence(), _against_margin(verdict)]
    what = "a split this lopsided" if study.trial.design is Design.PAIRED_PASS_FAIL else "a gap this large"
    return [verdict.range_sentence(), *([verdict.luck_sentence(what)] if study.is_settled else [])]


def _against_margin(verdict: Verdict) -> str:
    gap = verdict.unit.size(verdict.margin or 0)
    if verdict.outcome is Outcome.EQUIVALENT:
        if is_significant(verdict.difference.p_value, verdict.confidence):
            return f"So the two do differ, but by less than the gap that matters ({gap})."
        return f"All of that is less than the gap that matters ({gap})."
    return f"That rules out a loss as large as the gap that matters ({gap}), but does not show a gain."


def _obstacle(study: Study) -> str:
    comparison = study.comparison
    if (first := comparison.matchup.rerun_of) is not None:
        return (
            f"But {study.names[1 - first]} was run almost only on cases where {study.names[first]} did "
            "badly. "
            "Next to nothing could break, and luck alone would look like a gain."
        )
    if comparison.obstacle is Obstacle.STILL_ADDING:
        return (
            "The test that allows repeated looks needs one pass or fail per case from both systems, with no "
            "groups. For results like these, a verdict has to wait until you have stopped adding cases."
        )
    assert comparison.other_way
    return (
        f"The answer depends on {doubtful_cases(study)}. Left out, it is {told(comparison.found)}; "
        f"{as_failures(study)}, it is {told(comparison.other_way)}."
    )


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
        return "No case changed, so no range can be given."
    if trial.group_count:
        return "Too little varies from group to group for a range to be given."
    return "Every case changed by the same amount, so no range can be given."
