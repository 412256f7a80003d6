"""What Rank all says."""

from collections.abc import Iterator

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.rank.ranking import Entry, Ranking
from desktop_app.analyses.shared import doubts
from desktop_app.analyses.shared.doubts import ERROR_CASES
from desktop_app.analyses.shared.method.comparison import FAIL
from desktop_app.report.model import Check

_FAR_FEWER = 0.8


def ranks(entry: Entry) -> str:
    best, worst = entry.best_rank, entry.worst_rank
    return str(best) if best == worst else f"{best} to {worst}"


def score(entry: Entry) -> str:
    return numerals.show(entry.value, entry.own.style)


def headline(ranking: Ranking) -> str:
    contenders = [entry.name for entry in ranking.contenders]
    if ranking.winner:
        return f"{ranking.winner.name} is the best"
    if not ranking.told_apart:
        return "Can’t tell them apart yet"
    if not contenders:
        return "No clear winner"
    if len(contenders) == 1:
        return f"{contenders[0]} is unbeaten, but not clear of all the rest"
    if len(contenders) == 2:
        return f"The best could be {numerals.listed(contenders, 'or')}"
    return f"Any of {len(contenders)} systems could be the best"


def sentences(ranking: Ranking) -> Iterator[str]:
    measure, scored = ranking.results.measure, [entry for entry in ranking.entries if entry.value is not None]
    limits = doubts.opening(ranking.results)
    if len(scored) < 2:
        yield "Fewer than two of the systems have any results."
        return
    first, second = scored[:2]
    mean = "typical" if ranking.by_typical else "average"
    what = "pass rate" if measure.pass_fail else f"{mean} “{measure.name}”"
    end = "lowest" if measure.lower_is_better else "highest"
    if first.value == second.value:
        tied = numerals.listed([entry.name for entry in scored if entry.value == first.value], most=4)
        yield f"{limits}{tied} share the {end} {what}, {score(first)}."
    else:
        lead = f"{score(first)}, against {score(second)} for {second.name}"
        if first.own.cases < _FAR_FEWER * second.own.cases:
            lead += f", but on {numerals.counted(first.own.cases, 'case')} against {second.own.cases:,}"
        yield f"{limits}{first.name} has the {end} {what}: {lead}."
    rivals = [entry.name for entry, win in zip(ranking.entries, ranking.wins[0], strict=True) if win == 0][1:]
    if not ranking.told_apart:
        yield "No gap between any two is shown to be more than luck, which does not make them the same."
        if ranking.too_few_cases:
            yield f"With fewer than {ranking.too_few_cases} cases, not even winning them all is enough."
        return
    if ranking.winner is first:
        yield "Its lead over every other system is more than luck would explain."
    elif ranking.winner:
        yield f"But {ranking.winner.name} beats every other system on the cases that they share."
    elif rivals:
        yield f"{first.name} can’t yet be told from {numerals.listed(rivals, 'or', most=5)}."
    if ranking.pair_count > 1:
        some = "all" if ranking.told_apart == ranking.pair_count else numerals.count(ranking.told_apart)
        yield f"Of the {ranking.pair_count:,} pairs, {some} can be told apart."


def cautions(ranking: Ranking) -> Iterator[str]:
    entries, pairs = ranking.entries, ranking.pairs
    yield from ranking.results.cautions
    if any(entry.scores.has_repeats for entry in entries):
        cases = numerals.counted(max(entry.own.cases for entry in entries), "case")
        yield f"Repeats of a case were averaged first, so each system is judged on at most {cases}."
    if pairs.separate:
        yield (
            f"In {numerals.counted(pairs.separate, 'pair')} the systems have no case in common. "
            "Comparing them is fair only if their sets are equally hard."
        )
    elif not _same_cases(ranking):
        yield (
            "The systems don’t all have results for the same cases. Each score covers the system’s own "
            "cases, but each pair is judged only on those that both have."
        )
    if pairs.reruns:
        yield (
            f"In {numerals.counted(pairs.reruns, 'pair')} one system was run only where the other did "
            "badly, or only where it did well, which allows no verdict."
        )
    if empty := [entry.name for entry in entries if entry.value is None]:
        yield f"{numerals.listed(empty)} {'has' if len(empty) == 1 else 'have'} no results."


def _same_cases(ranking: Ranking) -> bool:
    first, *rest = [entry.own.used for entry in ranking.entries]
    return all(np.array_equal(first, used) for used in rest)


def checks(ranking: Ranking) -> Iterator[Check]:
    results, hanging = ranking.results, ranking.pairs.hang_on_errors
    errors = doubts.the(ranking.errors, "error") if ranking.errors else "missing results"
    if hanging:
        text = f"The outcome of {numerals.counted(hanging, 'pair')} depends on what is done with {errors}."
        yield Check(False, text, ERROR_CASES)
    elif ranking.errors and not ranking.rules.errors:
        text = f"The ranks hold with {errors} left out, as in the scores, or as failures."
        yield Check(True, text, ERROR_CASES)
    elif ranking.errors:
        way = "counted as failures" if ranking.rules.errors == FAIL else "left out"
        yield Check(True, f"You chose to have {errors} {way}.", ERROR_CASES)
    yield from doubts.left_out_checks(results)
    grouped = filter(None, (entry.own.grouped for entry in ranking.entries))
    groups = max((len(each.totals) for each in grouped), default=0)
    if groups and results.groups:
        cases = max(entry.own.cases for entry in ranking.entries)
        yield doubts.groups_check(results.groups.title, cases, groups)
    if ranking.pair_count > 1:
        text = f"Among {ranking.pair_count:,} pairs some would differ by luck"
        yield Check(True, f"{text}, so each is held to a stricter bar.")


def next_steps(ranking: Ranking) -> Iterator[str]:
    if ranking.pairs.hang_on_errors:
        yield doubts.ERRORS_STEP
    if ranking.entries[1].value is None:
        yield "Check that the right column is judged, and that its results are filled in."
    elif ranking.too_few_cases:
        yield "Add more cases. If each row is a whole run and not a case, use Repeated runs."
    elif not ranking.winner:
        yield "Run just the leaders on fresh cases: one planned comparison needs fewer than a ranking."
        yield "Open a pair to see which cases differ, and about how many more would settle it."


def method(ranking: Ranking) -> str:
    confidence = numerals.percent(ranking.rules.confidence, 2)
    typical = " Systems are ordered by their geometric means." if ranking.by_typical else ""
    return (
        f"Each of the {numerals.counted(ranking.pair_count, 'pair')} had the two-sided test that suits its "
        f"data, with Holm’s correction over all pairs at {confidence} confidence. A system’s best rank is 1 "
        "plus the number shown to be better, and its worst is the number of systems less those shown to be "
        f"worse. The range beside a score is its own {confidence} interval, uncorrected.{typical}"
    )
