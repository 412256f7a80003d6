"""The line of the reading in which the user says how errors count."""

from desktop_app.analyses.method.comparison import ERRORS, Rules
from desktop_app.problems import Choice, Option

_WAYS = dict((*ERRORS.options, ("", "Work it both ways")))


def errors_choice(subject: str, rules: Rules) -> Choice:
    chosen = _WAYS[rules.errors or ""]
    options = tuple(Option(label, {ERRORS.name: value}) for value, label in _WAYS.items())
    return Choice(f"For {subject}: {chosen.lower()}.", options, chosen)
