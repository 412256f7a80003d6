"""From a difference to an outcome, and the words and picture that every verdict shares."""

from dataclasses import dataclass

from desktop_app import numerals
from desktop_app.numerals import Style
from desktop_app.report.charts import Axis, Range, RangeChart, Rule, Tone
from desktop_app.report.model import Outcome
from desktop_app.report.tables import Figure
from desktop_app.stats.difference import Difference, is_significant


@dataclass(frozen=True)
class Unit:
    """How scores, and differences between them, are told."""

    score_style: Style
    change_style: Style
    axis_title: str

    def score(self, value: float) -> str:
        return numerals.show(value, self.score_style)

    def change(self, value: float) -> str:
        return numerals.show(value, self.change_style)

    def size(self, value: float) -> str:
        return numerals.points(value) if self.change_style is Style.POINTS else numerals.number(abs(value))


POINTS = Unit(Style.PERCENT, Style.POINTS, "Difference, in percentage points")


def plain_unit(measure: str) -> Unit:
    return Unit(Style.NUMBER, Style.CHANGE, f"Difference in {measure}")


@dataclass(frozen=True)
class Verdict:
    """A difference, judged. The headline, the range and the picture all come from here, so they agree."""

    difference: Difference
    confidence: float
    unit: Unit = POINTS
    margin: float | None = None
    lower_is_better: bool = False

    @property
    def gains(self) -> tuple[float, float] | None:
        """The range with the good direction upward."""
        low, high = self.difference.low, self.difference.high
        if low is None or high is None:
            return None
        return (-high, -low) if self.lower_is_better else (low, high)

    @property
    def outcome(self) -> Outcome:
        margin, gains = self.margin, self.gains
        if margin and gains and -margin < gains[0] and gains[1] < margin:
            return Outcome.EQUIVALENT
        if is_significant(self.difference.p_value, self.confidence):
            return Outcome.BETTER if (self.difference.estimate > 0) != self.lower_is_better else Outcome.WORSE
        if margin and gains and -margin < gains[0]:
            return Outcome.NO_WORSE
        return Outcome.CANNOT_TELL

    def headline(self, candidate: str) -> str:
        return {
            Outcome.BETTER: f"{candidate} is better",
            Outcome.WORSE: f"{candidate} is worse",
            Outcome.CANNOT_TELL: "Can’t tell them apart yet",
            Outcome.EQUIVALENT: "No difference that matters",
            Outcome.NO_WORSE: f"{candidate} is no worse than {self.unit.size(self.margin or 0)} behind",
        }[self.outcome]

    def range_sentence(self) -> str:
        if self.gains is None:
            return "No range can be given for the true difference."
        (worst, best), size = self.gains, self.unit.size
        if worst < 0 < best:
            return f"Anything from {size(worst)} worse to {size(best)} better fits these results."
        near, far = sorted((worst, best), key=abs)
        kind = "gain" if best > 0 else "loss"
        return f"A true {kind} of {size(near).split()[0]} to {size(far)} fits these results."

    def luck_sentence(self, what: str = "a gap this large") -> str:
        how_often = numerals.frequency(self.difference.p_value)
        return f"If the two were equally good, {what} would turn up {how_often}."

    def range(self, name: str = "") -> Range:
        found = self.difference
        label = self.unit.change(found.estimate)
        return Range(name, found.estimate, found.low, found.high, label, self.outcome.tone)

    def picture(self) -> RangeChart:
        rules = [Rule("no difference", x=0)]
        if self.margin:
            rules += [Rule("matters", x=side * self.margin, tone=Tone.WARNING) for side in (-1, 1)]
        axis = Axis(self.unit.axis_title, self.unit.change_style)
        return RangeChart("The difference and its range", axis, (self.range(),), tuple(rules))

    def figures(self) -> tuple[Figure, ...]:
        found, style, level = self.difference, self.unit.change_style, numerals.percent(self.confidence, 2)
        return (
            Figure("difference", "Difference", found.estimate, style),
            Figure("low", f"{level} range, from", found.low, style),
            Figure("high", f"{level} range, to", found.high, style),
            Figure("p_value", "p-value", found.p_value, Style.P_VALUE),
        )
