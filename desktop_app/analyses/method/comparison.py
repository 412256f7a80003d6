"""From a matchup to a verdict, with errors worked both ways."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from desktop_app.analyses.analysis import CONFIDENCE, Inputs
from desktop_app.analyses.method.matchup import Matchup
from desktop_app.analyses.method.trial import Design, Trial
from desktop_app.analyses.verdict import Verdict
from desktop_app.fields import OneOf, Shown
from desktop_app.report.actions import Action
from desktop_app.stats.difference import Difference

FAIL, SKIP = "fail", "skip"
ERRORS = OneOf(
    "errors",
    "Errors and timeouts",
    "What to do with a case on which a system gave no answer. Until you choose, it is worked both ways.",
    options=((FAIL, "Count them as failures"), (SKIP, "Leave them out")),
    shown=Shown.NEVER,
    shared=True,
)
ERROR_ACTIONS = tuple(Action(label, settings={ERRORS.name: value}) for value, label in ERRORS.options)


@dataclass(frozen=True)
class Rules:
    confidence: float = 0.95
    errors: str | None = None  # FAIL, SKIP, or both ways
    margin: float | None = None  # for a ratio, a logarithm
    keep_checking: bool = False

    @classmethod
    def of(cls, inputs: Inputs) -> "Rules":
        return cls(inputs.need(CONFIDENCE), inputs.get(ERRORS))


class Obstacle(Enum):
    """Why the outcome is "can't tell" whatever the test found."""

    RERUN = auto()  # only the failures were run again
    STILL_ADDING = auto()  # no test for this shape of data survives repeated looks
    ERRORS = auto()  # the outcome depends on how they count


@dataclass(frozen=True, eq=False)
class Comparison:
    rules: Rules
    trial: Trial  # with errors as the user chose, or else left out
    found: Verdict  # of that trial alone
    other_way: Verdict | None  # with errors counted the other way, if there are any
    obstacle: Obstacle | None

    @property
    def matchup(self) -> Matchup:
        return self.trial.matchup

    @property
    def verdict(self) -> Verdict:
        if self.obstacle is None:
            return self.found
        unsettled = Difference(self.found.difference.estimate, None, None, 1.0)
        return replace(self.found, difference=unsettled, withheld=True)

    @property
    def p_value(self) -> float:
        """Below α only if the systems differ in the same direction however unsettled errors count."""
        if self.obstacle in (Obstacle.RERUN, Obstacle.STILL_ADDING):
            return 1.0
        one = self.found.difference
        if self.other_way is None or self.rules.errors:
            return one.p_value
        other = self.other_way.difference
        return max(one.p_value, other.p_value) if one.estimate * other.estimate > 0 else 1.0


def compare(matchup: Matchup, rules: Rules, *, ranges: bool = True) -> Comparison:
    """Without `ranges` it is several times faster, and a margin has no effect."""
    ways = [matchup.skipped, *([matchup.failed] if matchup.failed else [])]
    trials = [Trial(matchup, sides) for sides in (reversed(ways) if rules.errors == FAIL else ways)]
    verdicts = [
        Verdict(
            trial.difference(rules.confidence, ranges=ranges, anytime=rules.keep_checking),
            rules.confidence,
            matchup.unit,
            rules.margin if ranges else None,
            matchup.measure.lower_is_better,
        )
        for trial in trials
    ]
    obstacle = None
    if matchup.rerun_of is not None:
        obstacle = Obstacle.RERUN
    elif rules.keep_checking and trials[0].design not in (Design.PAIRED_PASS_FAIL, Design.NOTHING):
        obstacle = Obstacle.STILL_ADDING
    elif not rules.errors and verdicts[0].outcome is not verdicts[-1].outcome:
        obstacle = Obstacle.ERRORS
    return Comparison(rules, trials[0], verdicts[0], verdicts[1] if matchup.failed else None, obstacle)
