"""Choices and notes that name a row by its number, which must follow that row through a refresh."""

from collections.abc import Mapping
from dataclasses import replace

from desktop_app.data.choices import HEADER_ROW, KEEP_ROW, LEAVE_OUT, SKIP_ROW
from desktop_app.document.document import Document
from desktop_app.document.refresh.carrying import Carrier
from desktop_app.report.cases import Cases

Carriers = Mapping[int, Carrier]  # by the number that their sheet had
Followed = tuple[Document, list[str]]  # with what could not be followed, in words

_ROW_CHOICES = ((HEADER_ROW, "chosen as the header"), (KEEP_ROW, "kept as a case"), (SKIP_ROW, "skipped"))


def with_rows_followed(earlier: Document, later: Document, carriers: Carriers) -> Followed:
    lost = []
    for field, done in _ROW_CHOICES:
        followed = []
        for entry in field.get(later.choices):
            name, _, number = entry.rpartition("=")
            rows = _row_numbers(earlier, carriers, name, int(number)) if number.strip().isdecimal() else []
            if all(row == int(number) for _, row in rows):
                followed.append(entry)
                continue
            followed += [f"{sheet}={row}" for sheet, row in rows if row is not None]
            if any(row is None for _, row in rows):
                lost.append(f"Row {number} was {done}, but it could not be found again.")
        later = _with_choice(later, field.name, followed)
    return later, lost


def _row_numbers(
    earlier: Document, carriers: Carriers, name: str, number: int
) -> list[tuple[str, int | None]]:
    """On each sheet that the choice was for: the one with that name, or all. Row 0 means "none"."""
    rows: list[tuple[str, int | None]] = []
    for index, overlay in enumerate(earlier.overlays):
        if name.strip().casefold() not in ("", overlay.original.name.casefold()):
            continue
        if index in carriers and number:
            row = carriers[index].moved([number - 1]).get(number - 1)
            rows.append((carriers[index].match.new.name, None if row is None else row + 1))
        else:
            rows.append((overlay.original.name, number))
    return rows


def with_names_followed(later: Document, carriers: Carriers, before: Cases, after: Cases) -> Followed:
    """A case with no id is named by its row."""
    reasons = LEAVE_OUT.get(later.choices)
    names = _new_names(later, carriers, before, after, {*later.notes, *reasons})
    notes = {
        names.get(name, name) or f"{name}, before the refresh": note for name, note in later.notes.items()
    }
    left_out, lost = [], []
    for name, reason in reasons.items():
        if now := names.get(name, name):
            left_out.append(f"{now}={reason}")
        else:
            lost.append(f"{name} was left out ({reason}), but that case could not be found again.")
    return _with_choice(replace(later, notes=notes), LEAVE_OUT.name, left_out), lost


def _new_names(
    later: Document, carriers: Carriers, before: Cases, after: Cases, marked: set[str]
) -> dict[str, str | None]:
    """A case is known by the first sheet that it is on. None if it cannot be found."""
    names: dict[str, str | None] = {}
    turned = any(
        placement.rows.min() == placement.rows.max()
        for placement in before.placements
        if len(placement.rows) > 1
    )
    # Where cases run across the sheet, a row is a system and says nothing about them.
    for placement in before.placements if marked and not turned else ():
        carrier = carriers.get(placement.sheet)
        pairs = zip(map(before.name, placement.cases.tolist()), placement.rows.tolist(), strict=True)
        rows = {name: row for name, row in pairs if name in marked and name not in names}
        if carrier is None or carrier.ids:
            names |= {name: name for name in rows}
        elif rows:
            moves = carrier.moved(rows.values())
            cases = _cases_by_row(after, later.overlays.index(carrier.overlay))
            found = {name: cases.get(moves.get(row, -1)) for name, row in rows.items()}
            names |= {name: None if case is None else after.name(case) for name, case in found.items()}
    return names


def _cases_by_row(cases: Cases, sheet: int) -> dict[int, int]:
    return {
        row: case
        for placement in cases.placements
        if placement.sheet == sheet
        for row, case in zip(placement.rows.tolist(), placement.cases.tolist(), strict=True)
    }


def _with_choice(document: Document, name: str, entries: list[str]) -> Document:
    choices = {**document.choices, name: tuple(entries)}
    return replace(document, choices={key: setting for key, setting in choices.items() if setting})
