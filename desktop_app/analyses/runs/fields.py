"""The inputs of Repeated runs."""

from dataclasses import dataclass

from desktop_app import numerals
from desktop_app.analyses.analysis import Inputs
from desktop_app.data.choices import HIGHER_IS_BETTER, LOWER_IS_BETTER
from desktop_app.fields import ON, Count, Number, Shown
from desktop_app.problems import Choice, Option
from desktop_app.stats.posterior import UniformPriors

_LARGEST = 1e15


class Amount(Number):
    """A score or a spread, which may be written as a per cent."""

    def is_per_cent(self, inputs: Inputs) -> bool:
        return numerals.is_per_cent(self.typed(inputs.settings))

    def need(self, inputs: Inputs, per_cent: bool) -> float:
        """Among per cents, a bare 0.4 could be 0.4% or 40%, and the verdict would hang on the guess."""
        value = inputs.need(self)
        if any(_has_decimal_comma(field.typed(inputs.settings)) for field in (*TYPED, *PRIORS)):
            typed = self.typed(inputs.settings)  # beside 0,5, a mean of 1,250 is not in the thousands
            value = value if "." in typed or typed.count(",") > 1 else self.parse(typed.replace(",", "."))
        if per_cent and value and not self.is_per_cent(inputs):
            meanings = [value, value * 100] if abs(value) <= 1 else [value]
            ways = " or ".join(f"{numerals.exact(meaning)}%" for meaning in meanings)
            raise self.refusal(f"the other numbers are per cents. Add the % sign: do you mean {ways}?")
        return value


def _has_decimal_comma(typed: str) -> bool:
    return numerals.read_number(typed, ".") is None and numerals.read_number(typed, ",") is not None


def _amount(name: str, label: str, about: str, least: float = -_LARGEST) -> Amount:
    return Amount(name, label, about, least=least, most=_LARGEST, shown=Shown.FOLDED)


@dataclass(frozen=True)
class SummaryFields:
    mean: Amount
    sd: Amount
    runs: Count

    @classmethod
    def of(cls, side: str) -> "SummaryFields":
        title = side.capitalize()
        spread = f"The standard deviation of the {side}’s runs, as STDEV gives it. Not the standard error."
        mean = f"The average of the {side}’s runs, in place of a file."
        runs = f"How many times the {side} was run."
        return cls(
            _amount(f"{side}-mean", f"{title} mean", mean),
            _amount(f"{side}-sd", f"{title} spread", spread, least=0),
            Count(f"{side}-runs", f"{title} runs", runs, least=1, shown=Shown.FOLDED),
        )


SIDES = (SummaryFields.of("baseline"), SummaryFields.of("candidate"))
TYPED = tuple(field for side in SIDES for field in (side.mean, side.sd, side.runs))


def typed_direction(inputs: Inputs) -> Choice:
    """With a file, its reading offers this choice."""
    higher, lower = (
        Option(field.label, {HIGHER_IS_BETTER.name: "", LOWER_IS_BETTER.name: "", field.name: ON})
        for field in (HIGHER_IS_BETTER, LOWER_IS_BETTER)
    )
    return Choice("Good is", (higher, lower), (lower if inputs.get(LOWER_IS_BETTER) else higher).label)


_SHAPES = "It shapes the chance of being better, never the verdict."
MEAN_FROM = _amount(
    "mean-from", "Plausible means, from", f"The lowest true average that you would believe. {_SHAPES}"
)
MEAN_TO = _amount(
    "mean-to", "Plausible means, to", f"The highest true average that you would believe. {_SHAPES}"
)
SD_UP_TO = _amount(
    "sd-up-to",
    "Plausible spread, up to",
    f"The largest standard deviation between runs that you would believe. {_SHAPES}",
    0,
)
PRIORS = (MEAN_FROM, MEAN_TO, SD_UP_TO)


def priors_of(inputs: Inputs, per_cent: bool) -> UniformPriors | None:
    missing = [field for field in PRIORS if inputs.get(field) is None]
    if len(missing) == len(PRIORS):
        return None
    if missing:
        raise missing[0].refusal("fill in all three plausible limits, or none of them.")
    priors = UniformPriors(*(field.need(inputs, per_cent) for field in PRIORS))
    if priors.mean_to <= priors.mean_from:
        raise MEAN_TO.refusal(f"must be above “{MEAN_FROM.label}”.")
    if priors.sd_up_to == 0:
        raise SD_UP_TO.refusal("must be above 0.")
    return priors
