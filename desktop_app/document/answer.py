"""Running a pane on a document."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.panes import Pane
from desktop_app.analyses.systems import BASELINE, CANDIDATE
from desktop_app.data.choices import LEAVE_OUT, READING_FIELDS
from desktop_app.data.sheets import Sheet, Source
from desktop_app.document.document import Document
from desktop_app.document.overlay import Overlay
from desktop_app.problems import Choice, Problem, Setting, Settings
from desktop_app.report.cases import Cases
from desktop_app.report.model import Report

if TYPE_CHECKING:
    from desktop_app.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Answer:
    """A report, or the problem that stands in its place."""

    pane: Pane
    document: Document
    inputs: Inputs
    result: Report | Problem

    @property
    def report(self) -> Report | None:
        return self.result if isinstance(self.result, Report) else None

    @property
    def cases(self) -> Cases | None:
        return self.report.cases if self.report else None

    @cached_property
    def pickers(self) -> tuple[Choice, ...]:
        try:
            return self.pane.analysis.pickers(self.inputs) if self.inputs.dataset else ()
        except Problem:
            return ()

    @cached_property
    def reading(self) -> tuple[Choice, ...]:
        """After a refusal too, since a wrong guess may be its cause."""
        if self.report:
            return self.report.reading
        return self.inputs.dataset.reading(()) if self.inputs.dataset else ()


def answer(document: Document, pane: Pane, *, quick: bool = False) -> Answer:
    settings = document.settings(pane)
    dataset = dataset_of(document, settings) if pane.takes_files and document.sources else None
    inputs = Inputs(settings, dataset, quick, partial(_unedited_dataset, document, settings))
    found = Answer(pane, document, inputs, attempt(pane, inputs))
    if LEAVE_OUT.name in document.choices or any(overlay.is_edited for overlay in document.overlays):
        from desktop_app.document.regrades import with_edits_told

        return with_edits_told(found)
    return found


def attempt(pane: Pane, inputs: Inputs) -> Report | Problem:
    try:
        return pane.analysis.run(inputs)
    except Problem as problem:
        return problem.with_traceback(None)


def dataset_of(document: Document, settings: Settings | None = None) -> "Dataset":
    """The two systems that a pane’s `settings` name may say how the file is laid out."""
    sheets = tuple(overlay.sheet for overlay in document.overlays)
    dataset = _dataset(document.sources, sheets, _reading_choices(document.choices))
    named = settings or document.choices
    return dataset.naming(tuple(field.get(named) or "" for field in (BASELINE, CANDIDATE)))


def _unedited_dataset(document: Document, settings: Settings) -> "Dataset | None":
    """A sheet that began blank has no earlier state."""
    overlays = tuple(
        Overlay.of(each.original) if each.original.height else each for each in document.overlays
    )
    edited = any(each.is_edited and each.original.height for each in document.overlays)
    return dataset_of(replace(document, overlays=overlays), settings) if edited else None


def _reading_choices(choices: Settings) -> tuple[tuple[str, Setting], ...]:
    return tuple((field.name, choices[field.name]) for field in READING_FIELDS if field.name in choices)


@lru_cache(maxsize=3)  # the sheets as they are, before the edits, and before cases were left out too
def _dataset(
    sources: tuple[Source, ...], sheets: tuple[Sheet, ...], choices: tuple[tuple[str, Setting], ...]
) -> "Dataset":
    from desktop_app.data.dataset import Dataset

    rest = iter(sheets)
    edited = [replace(source, sheets=tuple(next(rest) for _ in source.sheets)) for source in sources]
    return Dataset(tuple(edited), dict(choices))
