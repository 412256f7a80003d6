"""Repeated runs: is the gain bigger than the noise between whole runs?"""

import math
from dataclasses import replace

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.analysis import CONFIDENCE, Analysis, Inputs
from desktop_app.analyses.errors_choice import errors_choice
from desktop_app.analyses.method.comparison import ERROR_ACTIONS, ERRORS, FAIL, Rules
from desktop_app.analyses.runs.charts import chance_text, difference_curve, runs_chart
from desktop_app.analyses.runs.evidence import ROLES, audits_of, cases_of
from desktop_app.analyses.runs.fields import MEAN_FROM, PRIORS, SD_UP_TO, TYPED, priors_of, typed_direction
from desktop_app.analyses.runs.study import Side, Sides, Study, is_typed, study_of
from desktop_app.analyses.systems import BASELINE, CANDIDATE
from desktop_app.analyses.verdict import Verdict
from desktop_app.numerals import Style, counted, percent
from desktop_app.problems import Choice
from desktop_app.report.actions import Action
from desktop_app.report.model import Check, Outcome, Report, Tile
from desktop_app.report.tables import Figure
from desktop_app.stats.difference import Difference
from desktop_app.stats.posterior import Posterior, UniformPriors, reference_posterior, uniform_posterior
from desktop_app.stats.power import PairedScores
from desktop_app.stats.welch import TTest, welch

_ENOUGH_RUNS = 5
_MANY_RUNS = 100


def run(inputs: Inputs) -> Report:
    study, confidence = study_of(inputs), inputs.need(CONFIDENCE)
    priors = priors_of(inputs, study.measure.per_cent)
    verdict = _judged(study, study.sides, confidence)
    other_way = study.other_way and _judged(study, study.other_way, confidence)
    checks = _error_checks(study, verdict, other_way, inputs.get(ERRORS))
    if other_way and other_way.outcome is not verdict.outcome and not inputs.get(ERRORS):
        verdict = replace(
            verdict, difference=Difference(verdict.difference.estimate, None, None, 1.0), withheld=True
        )
    test = verdict.difference if isinstance(verdict.difference, TTest) else None
    posterior = _posterior(study, priors, confidence) if test else None
    chance = posterior.chance_of(below=study.measure.lower_is_better) if posterior else None
    figures = _figures(study, verdict, test, posterior, chance)
    baseline, candidate = study.sides
    errors_line = errors_choice("runs that gave no result", Rules.of(inputs))
    ignored_file = inputs.dataset is not None and study.results is None
    return Report(
        headline=verdict.headline(candidate.name),
        sentences=_sentences(study, verdict, chance),
        outcome=verdict.outcome,
        baseline=baseline.name,
        candidate=candidate.name,
        cautions=(*([_TYPED_OVER_FILE] if ignored_file else []), *_cautions(study, priors)),
        figures=figures,
        picture=verdict.picture() if test else None,
        charts=(runs_chart(study), *([difference_curve(study, posterior)] if posterior else [])),
        tiles=() if chance is None else (Tile(chance_text(chance), "chance it is better"),),
        checks=(*checks, *_one_run_check(study, verdict)),
        next_steps=_advice(study, verdict, test),
        actions=(*(ERROR_ACTIONS if verdict.withheld else ()), *([_USE_FILE] if ignored_file else [])),
        statistics="Welch’s t test",
        method=_method(study, confidence, priors),
        audits=audits_of(study, test, figures),
        cases=cases_of(study, study.results) if study.results else None,
        reading=(*(study.results.reading if study.results else ()), *([errors_line] if study.errors else [])),
        status=f"{counted(baseline.summary.count + candidate.summary.count, 'run')}, not paired",
    )


_TYPED_OVER_FILE = "This verdict is on the numbers that you typed, not on the open file."
_USE_FILE = Action("Judge the open file instead", settings={field.name: "" for field in TYPED})


def _judged(study: Study, sides: Sides, confidence: float) -> Verdict:
    a, b = (side.summary for side in sides)
    test = welch(a, b, confidence) if a.count and b.count else None
    found = test or Difference(b.mean - a.mean, None, None, 1.0)
    return Verdict(found, confidence, study.unit, lower_is_better=study.measure.lower_is_better)


def _posterior(study: Study, priors: UniformPriors | None, confidence: float) -> Posterior | None:
    a, b = (side.summary for side in study.sides)
    if priors is None:
        return reference_posterior(a, b, confidence)
    if not (a.sd and b.sd):
        return None
    if posterior := uniform_posterior(a, b, priors, confidence):
        return posterior
    seen = f"{study.unit.score(a.mean)} and {study.unit.score(b.mean)}"
    spreads = f"{study.unit.score(a.sd)} and {study.unit.score(b.sd)}"
    field = SD_UP_TO if all(priors.mean_from <= side.mean <= priors.mean_to for side in (a, b)) else MEAN_FROM
    raise field.refusal(
        f"these limits are too far from the runs, which average {seen} with spreads of {spreads}. "
        "Move them closer, or leave all three blank."
    )


def _sentences(study: Study, verdict: Verdict, chance: float | None) -> tuple[str, ...]:
    baseline, candidate = study.sides
    if empty := [side.name for side in study.sides if not side.summary.count]:
        return (
            f"There is no result for any run of {numerals.listed(empty)}, so there is nothing to compare.",
        )
    gap = verdict.difference.estimate
    moved = f"{study.unit.size(gap)} {'higher' if gap > 0 else 'lower'}" if gap else "the same"
    scores = _told_apart(study)
    size = (
        f"{candidate.name} averaged {scores[1]} over {counted(candidate.summary.count, 'run')}, against "
        f"{scores[0]} over {counted(baseline.summary.count, 'run')} for {baseline.name}: {moved}."
    )
    if verdict.withheld:
        return size, f"The verdict depends on how the {counted(study.errors, 'failed run')} should count."
    if verdict.gains is None:
        if min(side.summary.count for side in study.sides) == 1:
            return size, "A single run cannot show how much runs vary, so this gap could be luck."
        return (
            size,
            "Each system gave the same result on every run, so there is no noise to hold the gap against.",
        )
    sentences = [size, verdict.range_sentence(), *([verdict.luck_sentence()] if gap else [])]
    if chance is not None:
        lean = verdict.outcome is Outcome.CANNOT_TELL and abs(chance - 0.5) > 0.25
        sentences.append(
            f"Allowing for the noise, the chance that {candidate.name} is better is {chance_text(chance)}"
            + (": a lean, not a verdict." if lean else ".")
        )
    return tuple(sentences)


def _told_apart(study: Study) -> list[str]:
    """Both means, with as many decimals as it takes to show the gap between them."""
    a, b = (side.summary.mean for side in study.sides)
    gap = abs(b - a) * (100 if study.per_cent else 1)
    if not gap or math.isclose(a, b, rel_tol=1e-12):
        return [study.unit.score(mean) for mean in (a, b)]
    decimals = min(max(2 - math.floor(math.log10(gap * 1.001)), 0), 10)
    if study.per_cent:
        return [percent(mean, max(decimals - 1, 1)) for mean in (a, b)]
    while decimals and all(round(mean, decimals) == round(mean, decimals - 1) for mean in (a, b)):
        decimals -= 1
    return [numerals.number(mean, decimals) for mean in (a, b)]


def _cautions(study: Study, priors: UniformPriors | None) -> list[str]:
    cautions = []
    summaries = [side.summary for side in study.sides]
    fewest = min(own.count for own in summaries)
    if 1 < fewest < _ENOUGH_RUNS and any(own.sd for own in summaries):
        cautions.append(
            f"With only {fewest} runs of a system, the noise itself is poorly known. Five or more is safer."
        )
    if study.results and fewest > _MANY_RUNS:
        cautions.append("Each row counts as a whole run here. If the rows are cases, use Compare two.")
    if study.averaged:
        cautions.append("Some runs have several rows. Those were averaged, so that each run counts once.")
    if priors and not all(own.sd for own in summaries):
        cautions.append("The plausible limits give no chance of being better unless both systems’ runs vary.")
    elif priors and not all(
        priors.mean_from <= own.mean <= priors.mean_to and own.sd <= priors.sd_up_to for own in summaries
    ):
        cautions.append("The runs lie outside your plausible limits, which bends the chance of being better.")
    return cautions


def _error_checks(
    study: Study, verdict: Verdict, other: Verdict | None, chosen: str | None
) -> tuple[Check, ...]:
    if other is None:
        return ()
    skipped, failed = (other, verdict) if chosen == FAIL else (verdict, other)
    runs = f"{counted(study.errors, 'run')} gave no result"
    if skipped.outcome is failed.outcome:
        return (Check(True, f"{runs}. Left out or given the worst result seen, the verdict is the same."),)
    outcomes = [f"“{way.outcome.label.lower()}”" for way in (skipped, failed)]
    return (
        Check(False, f"{runs}. Left out, it is {outcomes[0]}; given the worst result seen, {outcomes[1]}."),
    )


def _one_run_check(study: Study, verdict: Verdict) -> tuple[Check, ...]:
    """Only where a run can be spared: with three, dropping one nearly always loses the verdict."""
    if verdict.outcome is Outcome.CANNOT_TELL or min(len(side.values) for side in study.sides) < 4:
        return ()
    for side in study.sides:
        for word, at in (("highest", np.argmax(side.values)), ("lowest", np.argmin(side.values))):
            fewer = Side.of(side.name, np.delete(side.values, at))
            first, second = (fewer if own is side else own for own in study.sides)
            if _judged(study, (first, second), verdict.confidence).outcome is not verdict.outcome:
                return (Check(False, f"Without the {word} run of {side.name}, it would be “can’t tell”."),)
    return (Check(True, "The verdict stands without the highest or the lowest run of either system."),)


def _advice(study: Study, verdict: Verdict, test: TTest | None) -> tuple[str, ...]:
    if verdict.outcome is not Outcome.CANNOT_TELL:
        return (
            "Check that these are all the runs you made. Keeping only the good ones makes luck look real.",
        )
    if verdict.withheld:
        return ("Choose how the failed runs count, or run them again.",)
    if test is None:
        return ("Run each system at least five times, with a different random seed each time.",)
    a, b = (side.summary for side in study.sides)
    design, size = PairedScores(math.hypot(a.sd, b.sd)), study.unit.size
    found = design.gap_found(min(a.count, b.count), verdict.confidence)
    needed = design.cases_to_find(abs(test.estimate), verdict.confidence)
    advice = [f"This many runs would usually find only a gap of {size(found)} or more."] if found else []
    if needed and needed <= 10_000:
        advice.append(
            f"If the gap seen is real, about {numerals.about(needed)} runs each would usually show it."
        )
    return tuple(advice)


def _figures(
    study: Study, verdict: Verdict, test: TTest | None, posterior: Posterior | None, chance: float | None
) -> tuple[Figure, ...]:
    score, change = study.unit.score_style, study.unit.change_style
    figures = []
    for role, side in zip(ROLES, study.sides, strict=True):
        own = side.summary
        figures += [
            Figure(f"{role}_runs", f"{side.name}, runs", own.count, Style.COUNT),
            Figure(f"{role}_mean", f"{side.name}, mean", own.mean if own.count else None, score),
            Figure(f"{role}_sd", f"{side.name}, spread (sd)", own.sd if own.count > 1 else None, score),
        ]
    difference, low, high, p_value = verdict.figures()
    level = percent(verdict.confidence, 2)
    credible = (posterior.low, posterior.high) if posterior else (None, None)
    return (
        *figures,
        difference if all(side.summary.count for side in study.sides) else replace(difference, value=None),
        low,
        high,
        Figure("standard_error", "Standard error", test.standard_error if test else None, score),
        Figure("t", "t", test.t if test else None),
        Figure("df", "Degrees of freedom", test.df if test else None),
        p_value if test else replace(p_value, value=None),
        Figure("chance_better", "Chance that the candidate is better", chance, Style.PERCENT),
        Figure("credible_low", f"{level} credible range, from", credible[0], change),
        Figure("credible_high", f"{level} credible range, to", credible[1], change),
    )


def _method(study: Study, confidence: float, priors: UniformPriors | None) -> str:
    prior = "the reference prior (flat on each mean and log standard deviation)"
    if priors:
        start, end, spread = map(numerals.exact, (priors.mean_from, priors.mean_to, priors.sd_up_to))
        prior = f"uniform priors (means from {start} to {end}, standard deviations up to {spread})"
    two = ", on one degree of freedom as a system has only two runs"
    return (
        f"Welch’s two-sided t test on one value for each run, with its {percent(confidence, 2)} interval"
        f"{two if min(side.summary.count for side in study.sides) == 2 else ''}. The chance of being better "
        f"is the posterior under {prior}, and does not decide the verdict."
    )


def pickers(inputs: Inputs) -> tuple[Choice, ...]:
    if inputs.dataset is None or is_typed(inputs):
        return (typed_direction(inputs),)
    from desktop_app.analyses.runs.naming import run_pickers

    return run_pickers(inputs)


ANALYSIS = Analysis(
    fields=(BASELINE, CANDIDATE, *TYPED, *PRIORS, CONFIDENCE, ERRORS),
    run=run,
    pickers=pickers,
    needs="It needs one number for each run of two systems, or their means, spreads and numbers of runs.",
    works_without_files=True,
)
