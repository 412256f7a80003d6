"""“Does it hold up?” for one score, and the sets of cases that its lines show."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.level import Basis
from desktop_app.analyses.method.scores import Mask
from desktop_app.analyses.score.standing import Standing
from desktop_app.analyses.score.words import as_failures, told
from desktop_app.report.cases import LEFT_OUT, CaseSet
from desktop_app.report.charts import Tone
from desktop_app.report.model import Check

PASSED, FAILED, FLAKY, WORST, ERRORS, EXTREME = "passed", "failed", "flaky", "worst", "errors", "extreme"
_MANY_LEFT_OUT = 0.1


def case_sets(standing: Standing) -> dict[str, CaseSet]:
    level, sets = standing.level, {}
    values, lower = level.all_values, level.measure.lower_is_better
    if level.measure.pass_fail:
        sets[FAILED] = CaseSet.of("Fail", values == 0, chip=True, tone=Tone.BAD)
        if not level.is_binary:
            sets[FLAKY] = CaseSet.of("Flaky", (values > 0) & (values < 1), chip=True, tone=Tone.WARNING)
        sets[PASSED] = CaseSet.of("Pass", values == 1, chip=True)
    elif level.cases and level.summary.sd:
        low, _, high = standing.quantiles
        sets[WORST] = CaseSet.of(
            "Worst", values >= high if lower else values <= low, chip=True, tone=Tone.BAD
        )
        sets[EXTREME] = CaseSet.of("Most extreme", _most_extreme(standing))
    if standing.errors:
        sets[ERRORS] = CaseSet.of("Errors", standing.scores.errors > 0, chip=True)
    return sets | {LEFT_OUT: CaseSet.of("Left out", ~level.used, chip=True, tone=Tone.QUIET)}


def checks(standing: Standing) -> tuple[Check, ...]:
    found = [*_regrades(standing), *_errors(standing), *_left_out(standing)]
    if standing.level.cases:
        found += [*_repeats(standing), *_groups(standing), *_extreme_case(standing)]
    return tuple(sorted(found, key=lambda check: check.holds))


def _regrades(standing: Standing) -> Iterator[Check]:
    if standing.regrades == 1:
        yield Check(False, "One regraded case would overturn it.")
    elif standing.regrades:
        yield Check(True, f"It would take {numerals.count(standing.regrades)} regraded cases to overturn it.")


def _errors(standing: Standing) -> Iterator[Check]:
    if not standing.errors or standing.target is None:
        return
    ways = ["left out", as_failures(standing.level)][:: -1 if standing.errors_fail else 1]
    one, other = map(standing.outcome_of, standing.levels)
    subject = f"With the {numerals.counted(standing.errors, 'error')} {ways[1]}, not {ways[0]}"
    yield Check(
        one is other,
        f"{subject}, the outcome {'is the same' if one is other else f'would be {told(other)}'}.",
        ERRORS,
    )


def _left_out(standing: Standing) -> Iterator[Check]:
    results = standing.level.results
    chosen = len(results.set_aside)
    missing = int(np.count_nonzero(~standing.scores.tried)) - chosen
    if chosen:
        cases = numerals.counted(chosen, "case")
        yield Check(
            False, f"You left out {cases}. That is fair only if the results played no part.", LEFT_OUT
        )
    if missing > 0:
        text = f"{numerals.counted(missing, 'case')} of {results.case_count:,} left out, with no result."
        yield Check(missing <= _MANY_LEFT_OUT * results.case_count, text, LEFT_OUT)
    if not (
        chosen or standing.errors or standing.scores.has_repeats or standing.scores.blanks.any() or missing
    ):
        yield Check(True, "No errors, blanks or repeated cases.")


def _repeats(standing: Standing) -> Iterator[Check]:
    level = standing.level
    if not (standing.scores.has_repeats and level.measure.pass_fail):
        return
    if level.is_binary:
        yield Check(True, "No flaky cases: the repeats of each case all agree.")
        return
    flaky = numerals.counted(int(np.count_nonzero((level.values > 0) & (level.values < 1))), "flaky case")
    always = numerals.percent(float(np.mean(level.values == 1)))
    yield Check(
        False, f"It has {flaky}, with both passes and failures. {always} of cases pass every time.", FLAKY
    )


def _groups(standing: Standing) -> Iterator[Check]:
    level = standing.level
    if not (level.grouped and level.results.groups):
        return
    text = (
        f"Cases with the same “{level.results.groups.title}” are related, so the {level.cases:,} "
        f"cases count as {numerals.counted(len(level.grouped.totals), 'group')}."
    )
    alone = standing.outcome_of(replace(level, results=replace(level.results, groups=None)))
    holds = alone is standing.outcome_of(level)
    yield Check(holds, text if holds else f"{text} Ignoring that would give {told(alone)}.")


def _most_extreme(standing: Standing) -> Mask:
    distances = np.abs(standing.level.all_values - standing.quantiles[1])
    return np.asarray(np.arange(len(distances)) == np.nanargmax(distances))


def _extreme_case(standing: Standing) -> Iterator[Check]:
    level = standing.level
    if (
        level.measure.pass_fail
        or level.basis is not Basis.SPREAD
        or level.cases < 3
        or standing.target is None
    ):
        return
    extreme = _most_extreme(standing)
    name = f"“{level.results.case_name(int(extreme.argmax()))[:40]}”"
    without = standing.outcome_of(replace(level, all_values=np.where(extreme, np.nan, level.all_values)))
    if without is not standing.outcome_of(level):
        yield Check(
            False, f"It turns on one case: without {name}, the outcome would be {told(without)}.", EXTREME
        )
    elif standing.average_in_doubt:
        yield Check(False, f"The average is not settled: cases like {name} point far the other way.", EXTREME)
    elif standing.is_settled:
        yield Check(True, f"No single case carries it: it stands without {name}, the most extreme.", EXTREME)
