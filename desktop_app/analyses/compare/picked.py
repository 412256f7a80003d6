"""A pair or slice that was picked from many keeps the outcome that it had among them."""

from dataclasses import dataclass, replace

from desktop_app import numerals
from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.compare.secondary import judged_slices
from desktop_app.analyses.compare.study import Study
from desktop_app.analyses.compare.words import told
from desktop_app.analyses.shared.method.comparison import Rules
from desktop_app.analyses.shared.method.family import all_pairs
from desktop_app.analyses.shared.method.matchup import matchup_of
from desktop_app.analyses.shared.systems import FROM_RANK, PICKED_FROM, PLANNED
from desktop_app.problems import Problem
from desktop_app.report.actions import Action
from desktop_app.report.model import Report


@dataclass(frozen=True)
class Picked:
    confidence: float  # the stricter one, at which the plain test gives the corrected outcome
    among: str  # 15 pairs


def picked(inputs: Inputs, pair: tuple[str, str], scope: str, rules: Rules) -> Picked | None:
    systems, origin = inputs.data.systems, inputs.get(PICKED_FROM)
    if origin == FROM_RANK and len(systems) > 2:
        confidence = all_pairs(inputs.data.results(systems), Rules.of(inputs)).confidence
        return Picked(confidence, f"{numerals.count(len(systems) * (len(systems) - 1) / 2)} pairs")
    return _picked_slice(inputs, pair, scope, rules) if scope and origin != PLANNED else None


def _picked_slice(inputs: Inputs, pair: tuple[str, str], scope: str, rules: Rules) -> Picked | None:
    try:
        whole = inputs.data.unscoped.results(pair)
    except Problem:  # the whole gets no verdict, so it had no slices to pick from
        return None
    for labels in whole.slices():
        if any(scope == f"{labels.title} is {name or 'blank'}" for name in labels.names):
            judged = list(judged_slices(matchup_of(whole, *pair), labels, rules).values())
            if len(judged) > 1:
                return Picked(
                    judged[0].rules.confidence, f"{numerals.count(len(judged))} parts by “{labels.title}”"
                )
    return None


def explained(report: Report, pick: Picked, study: Study, rules: Rules) -> Report:
    """`study` is at the stricter confidence, and `rules` are the user's own."""
    why = f"One of {pick.among} can stand out by luck, so this is held to a stricter bar."
    alone = replace(study.comparison, rules=rules).verdict
    steps = report.next_steps
    if not study.checked and alone.outcome is not study.verdict.outcome:
        why += f" Had you chosen it before seeing any results, it would be {told(alone)}."
        steps = ("Confirm it on fresh cases, comparing just this.",)
    return replace(
        report,
        cautions=(why, *report.cautions),
        next_steps=steps,
        actions=(*report.actions, Action("I chose this in advance", settings={PICKED_FROM.name: PLANNED})),
        method=report.method and f"{report.method} The level is that of Holm’s correction for {pick.among}.",
    )
