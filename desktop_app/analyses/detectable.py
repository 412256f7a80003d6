"""Detectable difference: the gap that a set of cases can find, and the cases that a gap takes."""

import math
from dataclasses import dataclass, replace

import numpy as np

from desktop_app import numerals
from desktop_app.analyses.analysis import CONFIDENCE, Analysis, Inputs, Scenario
from desktop_app.analyses.calculating import (
    CASES_SLIDER,
    GAP_SLIDER,
    RATE_SLIDER,
    cases_axis,
    clamped,
    refuse_both,
    typed_cases,
    typed_rate,
    typical_same_cases,
)
from desktop_app.analyses.verdict import POINTS, Unit, plain_unit
from desktop_app.fields import Count, Gap, Number, Rate, Shown, Slider
from desktop_app.numerals import Style, about, count, counted, percent, points
from desktop_app.problems import Settings
from desktop_app.report.actions import Action
from desktop_app.report.charts import Axis, Layer, Line, Marker, Plot, Rule, Tone
from desktop_app.report.model import Audit, Report, Section, Tile
from desktop_app.report.tables import Figure, Table, TableColumn
from desktop_app.stats.power import MOST_CASES, RELIABLY, Design, PairedScores, SameCases, SeparateSets
from desktop_app.stats.precision import standard_error

_LEAST_GAP, _LEAST_SCORE = 1e-6, 1e-12
_FOR_RATES, _FOR_SCORES = ("rate", "disagreement", "difference"), ("spread", "score-gap")

RATE = Rate(
    "rate",
    "Pass rate",
    "The baseline’s pass rate. Alone, it means that each system gets its own cases.",
    slider=RATE_SLIDER,
    replaces=_FOR_SCORES,
)
DISAGREEMENT = Rate(
    "disagreement",
    "Disagreement, if on the same cases",
    "When both systems run the same cases: the share that one passes and the other fails, often about 10%. "
    "Leave it blank for separate sets.",
    slider=Slider(0.01, 0.5),
    replaces=_FOR_SCORES,
)
CASES = Count("cases", "Cases", "How many cases each system is graded on.", least=1, slider=CASES_SLIDER)
DIFFERENCE = Gap(
    "difference",
    "Gap to find",
    "The gain that you want to see, in percentage points.",
    least=_LEAST_GAP,
    slider=GAP_SLIDER,
    replaces=_FOR_SCORES,
)
SPREAD = Number(
    "spread",
    "Spread, for scores",
    "For ratings or other numbers on the same cases: the standard deviation of the per-case differences.",
    least=_LEAST_SCORE,
    most=1e12,
    shown=Shown.FOLDED,
    replaces=_FOR_RATES,
)
SCORE_GAP = Number(
    "score-gap",
    "Gap to find, for scores",
    "The gain that you want to see, in the scores’ own units.",
    least=_LEAST_SCORE,
    most=1e12,
    shown=Shown.FOLDED,
    replaces=_FOR_RATES,
)
_SIZES = (100, 400, 1_000, 4_000)
_OFTEN = f"{percent(RELIABLY)} of the time"
_TESTS = {
    SeparateSets: "Fisher’s exact test",
    SameCases: "the exact McNemar test",
    PairedScores: "the paired t test",
}
_VARIANCES = {SeparateSets: "2*{rate}*(1-{rate})", SameCases: "{disagreement}", PairedScores: "{spread}^2"}


@dataclass(frozen=True)
class _Plan:
    design: Design
    other: Design | None  # the other way to run a pass or fail eval
    rate: float | None
    cases: int | None
    gap: float | None
    confidence: float
    quick: bool

    @property
    def unit(self) -> Unit:
        return plain_unit("score") if isinstance(self.design, PairedScores) else POINTS

    def claimable(self, cases: int) -> float | None:
        """Twice the standard error, or more where the test itself would not accept so little."""
        least = self.design.smallest_verdict(cases, self.confidence)
        return least and max(least, self.design.worth_claiming(cases))

    def found(self, cases: int, *, rough: bool) -> float | None:
        if not rough:
            return self.design.gap_found(cases, self.confidence)
        gap = float(self.design.rough_gap(cases, self.confidence))
        return gap if self.design.allows(gap) else None

    def needed(self, gap: float) -> int | None:
        guess = math.ceil(self.design.rough_cases(gap, self.confidence))
        if self.too_slow(guess) and guess <= MOST_CASES:
            return guess
        return self.design.cases_to_find(gap, self.confidence)

    def too_slow(self, cases: int) -> bool:
        """Whether a frame is too short for an exact search at this size."""
        return self.quick and cases > (200 if isinstance(self.design, SeparateSets) else 2_000)


def run(inputs: Inputs) -> Report:
    plan, cautions = _read(inputs)
    design, cases, gap, unit = plan.design, plan.cases, plan.gap, plan.unit
    found = plan.found(cases, rough=plan.too_slow(cases)) if cases else None
    needed = plan.needed(gap) if gap else None
    claim = plan.claimable(cases) if cases else None
    figures = _figures(plan, claim, found, needed)
    headline, sentences = _about_cases(plan, cases, claim, found) if cases else ("", [])
    advice = _about_gap(plan, gap, needed) if gap else []
    if gap and not cases:
        headline, sentences, advice = _cases_headline(plan, gap, needed), advice, []
    dashboard = _dashboard(plan, cases, claim, found) if cases and claim else ""
    sizes = ((claim, "worth claiming"), (found, "usually found")) if cases else ()
    tiles = [Tile(unit.size(size) if size else "none", label, Tone.MAIN) for size, label in sizes]
    if gap and needed:
        tiles.append(Tile(count(needed), f"cases for {unit.size(gap)}", Tone.MAIN))
    return Report(
        headline=headline,
        sentences=tuple(sentences),
        cautions=cautions,
        figures=figures,
        charts=(
            _against_cases(plan, cases or needed or 400),
            _chance_of_finding(plan, cases or needed or 400),
        ),
        tiles=tuple(tiles),
        next_steps=(
            *advice,
            *_other_design(plan),
            *([f"For your dashboard: “{dashboard}”"] if dashboard else []),
        ),
        actions=(
            *([Action("Copy the dashboard sentence", copy=dashboard)] if dashboard else []),
            *_switch(plan),
        ),
        sections=(_sizes(plan),),
        statistics="standard errors and power",
        method="The gap worth claiming is twice the standard error of the difference. The gap found "
        f"{_OFTEN} comes from the power of {_TESTS[type(design)]} at {percent(plan.confidence, 2)} "
        "confidence, counting only verdicts in the right direction.",
        audits=_audits(plan, figures),
        unfinished=plan.quick,
    )


def _read(inputs: Inputs) -> tuple[_Plan, tuple[str, ...]]:
    for share in (RATE, DISAGREEMENT, DIFFERENCE):
        for score in (SPREAD, SCORE_GAP):
            refuse_both(inputs, share, score)
    design, other = _designs(inputs)
    gap_field = SCORE_GAP if isinstance(design, PairedScores) else DIFFERENCE
    cases, gap, cautions = inputs.get(CASES), inputs.get(gap_field), []
    if cases is None and gap is None:
        raise CASES.refusal(f"fill in this, “{gap_field.label}” or both to get an answer.")
    if gap and not design.allows(gap):
        reason = f"a gain of {points(gap)} is not possible {_limit(design)}."
        if cases is None:
            raise gap_field.refusal(reason)
        gap, cautions = None, [reason.capitalize()]
    rate, confidence = inputs.get(RATE), inputs.need(CONFIDENCE)
    return _Plan(design, other, rate, int(cases) if cases else None, gap, confidence, inputs.quick), tuple(
        cautions
    )


def _designs(inputs: Inputs) -> tuple[Design, Design | None]:
    """The design asked about and, for passes and failures, the other one."""
    if inputs.get(SPREAD) or inputs.get(SCORE_GAP):
        return PairedScores(inputs.need(SPREAD)), None
    rate, disagreement = inputs.get(RATE), inputs.get(DISAGREEMENT)
    if disagreement == 0:
        raise DISAGREEMENT.refusal(
            "systems that never differ have no gap to find. Leave it blank for separate sets."
        )
    if disagreement:
        return SameCases(disagreement), SeparateSets(0.7 if rate is None else rate)
    if rate is None:
        raise RATE.refusal("fill in this for separate sets, or the disagreement for the same cases.")
    return SeparateSets(rate), typical_same_cases(rate)


def _limit(design: Design) -> str:
    if isinstance(design, SeparateSets):
        return f"from a pass rate of {percent(design.rate, 4)}"
    return f"when the two differ on only {percent(design.largest_gap, 4)} of cases"


def _setting(design: Design, cases: int | None = None) -> str:
    amount = counted(cases, "case") if cases else "cases"
    if isinstance(design, SeparateSets):
        return f"separate sets{f' of {amount}' if cases else ''} at a pass rate of {percent(design.rate, 4)}"
    if isinstance(design, SameCases):
        return f"the same {amount} with {percent(design.disagreement, 4)} disagreement"
    return f"the same {amount} with a spread of {numerals.number(math.sqrt(design.variance))}"


def _about_cases(plan: _Plan, cases: int, claim: float | None, found: float | None) -> tuple[str, list[str]]:
    size, setting = plan.unit.size, _setting(plan.design, cases)
    if claim is None or (claim > 1 and plan.unit is POINTS):
        return "Too few cases to find any gap", [f"On {setting}, even a clean sweep could be luck."]
    sentences = [f"On {setting}, a gap of {size(claim)} or more is worth claiming."]
    if plan.gap and size(plan.gap) != size(claim):
        standing = "could well be noise" if plan.gap < claim else "is large enough"
        sentences.append(f"Your gap of {size(plan.gap)} {standing}.")
    if claim > 1.1 * plan.design.worth_claiming(cases):
        sentences.append("The usual rule, twice the standard error, asks too little here.")
    if found:
        sentences.append(
            f"A real gap of {size(claim)} is often missed: it takes {size(found)} to be found {_OFTEN}."
        )
    else:
        sentences.append(f"There is no room for a gain large enough to be found {_OFTEN}.")
    return f"Gaps under {size(claim)} could be noise", sentences


def _cases_headline(plan: _Plan, gap: float, needed: int | None) -> str:
    amount = f"about {about(needed)}" if needed else "over a trillion"
    return f"A gap of {plan.unit.size(gap)} takes {amount} cases"


def _about_gap(plan: _Plan, gap: float, needed: int | None) -> list[str]:
    if needed is None:
        return [f"A gap of {plan.unit.size(gap)} is too small for any set of cases to find."]
    where = "" if plan.cases else f", on {_setting(plan.design)}"
    goal = f"To find a real gap of {plan.unit.size(gap)} {_OFTEN}"
    each = " for each system" if isinstance(plan.design, SeparateSets) else ""
    sentence = f"{goal}, you need {counted(needed, 'case')}{each}{where}."
    half = plan.design.cases_to_claim(gap)
    if half < needed and (claim := plan.claimable(half)) and claim <= 1.01 * gap:
        return [f"{sentence} From {count(half)} cases, it is worth claiming if you see it."]
    return [sentence]


def _dashboard(plan: _Plan, cases: int, claim: float, found: float | None) -> str:
    missed = f", and a real change under {plan.unit.size(found)} is easily missed" if found else ""
    return f"With {counted(cases, 'case')}, a change under {plan.unit.size(claim)} may be noise{missed}."


def _other_design(plan: _Plan) -> tuple[str, ...]:
    other = plan.other
    if other is None or not other.variance:
        return ()
    instead = replace(plan, design=other)
    if plan.gap and other.allows(plan.gap) and (needed := instead.needed(plan.gap)):
        return (f"On {_setting(other)}, it would take about {about(needed)} cases.",)
    claim = instead.claimable(plan.cases) if plan.cases else None
    return (f"On {_setting(other)}, gaps from {points(claim)} would be worth claiming.",) if claim else ()


def _switch(plan: _Plan) -> tuple[Action, ...]:
    if isinstance(plan.other, SeparateSets):
        return (
            Action(
                "Use separate sets", settings={RATE.name: RATE.show(plan.other.rate), DISAGREEMENT.name: ""}
            ),
        )
    if plan.other and plan.other.variance:
        return (Action("Use the same cases", settings={DISAGREEMENT.name: RATE.show(plan.other.variance)}),)
    return ()


def _figures(plan: _Plan, claim: float | None, found: float | None, needed: int | None) -> tuple[Figure, ...]:
    design, cases, gap = plan.design, plan.cases, plan.gap
    style = plan.unit.change_style
    score_error = standard_error(plan.rate, cases) if cases and plan.rate is not None else None
    # At 0% and 100% the standard error is zero, and the rules built on it say nothing.
    twice = design.worth_claiming(cases) or None if cases else None
    return (
        Figure("score_error", "Standard error of a score", score_error, Style.PERCENT),
        Figure(
            "difference_error",
            "Standard error of a gap",
            design.difference_error(cases) if cases else None,
            plan.unit.score_style,
        ),
        Figure("worth_claiming", "Twice that error", twice, style),
        Figure("smallest_claim", "Worth claiming", claim, style),
        Figure("reliably_found", f"Found {_OFTEN}", found, style),
        Figure(
            "cases_to_claim",
            "Cases to claim the gap",
            design.cases_to_claim(gap) or None if gap and needed else None,
            Style.COUNT,
        ),
        Figure("cases_to_find", "Cases to find the gap", needed, Style.COUNT),
    )


def _audits(plan: _Plan, figures: tuple[Figure, ...]) -> tuple[Audit, ...]:
    variance = _VARIANCES[type(plan.design)]
    gap = "{difference}" if plan.unit is POINTS else "{score-gap}"
    formulas = {
        "score_error": "SQRT({rate}*(1-{rate})/{cases})",
        "difference_error": f"SQRT({variance}/{{cases}})",
        "worth_claiming": "2*{difference_error}",
        "cases_to_claim": f"ROUNDUP(4*{variance}/{gap}^2-0.000000001,0)",
    }
    return tuple(
        Audit(one, formulas[one.name]) for one in figures if one.name in formulas and one.value is not None
    )


def _sizes(plan: _Plan) -> Section:
    style = plan.unit.change_style
    columns = (
        TableColumn("cases", "Cases", _SIZES, Style.COUNT),
        TableColumn("worth_claiming", "Worth claiming", [plan.claimable(size) for size in _SIZES], style),
        TableColumn(
            "reliably_found",
            f"Found {_OFTEN}",
            [plan.found(size, rough=plan.quick) for size in _SIZES],
            style,
        ),
    )
    title = "From 100 to 4,000 cases"
    return Section(title, (f"On {_setting(plan.design)}.",), table=Table("sizes", title, columns))


def _against_cases(plan: _Plan, cases: int) -> Plot:
    axis, sizes = cases_axis("Cases for each system", cases, least=100)
    design, unit = plan.design, plan.unit
    found = design.rough_gap(sizes, plan.confidence)
    possible = found <= design.largest_gap
    layers: list[Layer] = []
    for shown, tone in ((plan.other, Tone.SECOND), (design, Tone.MAIN)):
        if shown and (shown is design or shown.variance):
            own = replace(plan, design=shown)
            claims = {size: claim for size in map(round, sizes.tolist()) if (claim := own.claimable(size))}
            name = "worth claiming" if shown is design else f"worth claiming on {_setting(shown)}"
            layers.append(Line(name, list(claims), list(claims.values()), tone, thin=shown is not design))
    if possible.any():
        layers.append(Line(f"found {_OFTEN}", sizes[possible], found[possible], thin=True, dashed=True))
    if plan.gap:
        layers.append(Rule(f"your gap: {unit.size(plan.gap)}", y=plan.gap))
    if claim := plan.claimable(cases):
        layers.append(
            Marker(unit.size(claim), cases, claim, dragged_to=lambda x, _: {CASES.name: typed_cases(x, axis)})
        )
    top = 1.05 * max(max(layer.y) for layer in layers if isinstance(layer, Line))
    return Plot("Gap against cases", axis, Axis(unit.axis_title, unit.change_style, (0, top)), tuple(layers))


def _chance_of_finding(plan: _Plan, cases: int) -> Plot:
    design, confidence = plan.design, plan.confidence
    widest = min(1.6 * float(design.rough_gap(cases, confidence)), design.largest_gap)
    gaps = np.linspace(0, widest, 25)
    at = min(plan.gap or widest / 2, widest)
    shown = np.append(gaps, at)
    looks_the_same = cases * design.variance > 1_000
    if looks_the_same or plan.too_slow(cases * 10):  # a curve costs several searches
        chances = design.rough_power(shown, cases, confidence)
    else:
        chances = np.array([design.power(gap, cases, confidence) for gap in shown.tolist()])

    def dragged_to(x: float, _: float) -> Settings:
        gap = clamped(x, (widest / 50, 0.95 * widest))
        if plan.unit is POINTS:
            return {DIFFERENCE.name: typed_rate(max(gap, _LEAST_GAP))}
        return {SCORE_GAP.name: f"{max(gap, _LEAST_SCORE):.2g}"}

    label = f"{plan.unit.size(at)}: {percent(chances[-1], 0)}"
    return Plot(
        f"Chance of finding a gap with {counted(cases, 'case')}",
        Axis(f"True {plan.unit.axis_title.lower()}", plan.unit.change_style, (0, widest or 1)),
        Axis("Chance of a verdict", Style.PERCENT, (0, 1)),
        (
            Rule(_OFTEN, y=RELIABLY),
            Line("", gaps, chances[:-1]),
            Marker(label, at, float(chances[-1]), dragged_to=dragged_to if widest else None),
        ),
    )


ANALYSIS = Analysis(
    fields=(RATE, DISAGREEMENT, CASES, DIFFERENCE, SPREAD, SCORE_GAP, CONFIDENCE),
    run=run,
    examples=(
        Scenario("Separate sets", {"rate": "70%", "cases": "400", "difference": "2%"}),
        Scenario(
            "The same cases", {"rate": "70%", "disagreement": "10%", "cases": "400", "difference": "2%"}
        ),
        Scenario(
            "Large benchmark", {"rate": "85%", "disagreement": "6%", "cases": "4,000", "difference": "1%"}
        ),
    ),
    scenario_figures=("smallest_claim", "reliably_found", "cases_to_find"),
)
