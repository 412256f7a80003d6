"""Every verdict in a project."""

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import Answer, answer
from desktop_app.document.document import Document


def project_answers(document: Document) -> list[Answer]:
    """The panes that the user has used and that give a report, in the order of the window's list."""
    answers = (answer(document, pane) for pane in PANES.values() if pane.name in document.panes)
    return [found for found in answers if found.report]
