"""The shape of every question about a file: what was found, what is asked, and the answers."""

from desktop_app.places import Place
from desktop_app.problems import Choice, Option, Problem


def ask(
    found: str,
    question: str,
    *options: Option,
    place: Place | None = None,
    typed: tuple[str, str] | None = None,
) -> Problem:
    choice = Choice(question, options, place=place, typed=typed)
    return Problem(f"{found} {question}", place=place, questions=(choice,))
