"""Why a file gives no results."""

from collections.abc import Sequence

from desktop_app.data.sheets import Source
from desktop_app.data.systems.holdings import Holding, is_summary
from desktop_app.data.words import quoted
from desktop_app.numerals import listed
from desktop_app.places import Place, address
from desktop_app.problems import Problem


def uncalculated(source: Source, place: Place) -> Problem:
    return Problem(
        f"{source.name} has formulas that were never calculated, first in "
        f"{address(place.row, place.column)}. Open the file in Excel, save it, and open it here again.",
        place=place,
    )


def no_results(source: Source, own: Sequence[Holding], first_sheet: int) -> Problem:
    for index, sheet in enumerate(source.sheets, first_sheet):
        if sheet.uncalculated:
            return uncalculated(source, Place(index, *sheet.uncalculated[0]))
    if not own:
        return Problem(f"{source.name} is empty.")
    if not any(held.roles.table.height for held in own):
        return Problem(f"{source.name} has column names but no rows of results under them.")
    if any(held.parts and is_summary(held) for held in own):
        return Problem(
            f"{source.name} holds only a summary, with no result for each case. Open the file that "
            "lists the cases, or type the totals into a calculator."
        )
    titles = listed([quoted(series.title, 30) for series in own[0].roles.table.series])
    return Problem(
        f"{source.name} has no column of results, such as Pass and Fail or a score, among {titles}. "
        "Grade the cases first, or name the column to judge by, or the one with the right answers."
    )
