from dataclasses import replace

import pytest

from desktop_app.analyses.panes import PANES
from desktop_app.data.sheets import Sheet, Source
from desktop_app.document import edits
from desktop_app.document.answer import answer
from desktop_app.document.document import Document
from desktop_app.report.model import Outcome
from tests.columns import columns_of

COMPARE = PANES["compare"]
# Rows 1 to 4 are broken and 5 to 17 fixed. binomtest gives 0.049 for 13 of 17, and 0.077 for 12 of 16.
RESULTS = [("Pass", "Fail")] * 4 + [("Fail", "Pass")] * 13 + [("Pass", "Pass")] * 40
ROWS = [["Case id", "v1", "v2"], *([f"T-{n}", *pair] for n, pair in enumerate(RESULTS, 1))]
BROKEN_ROW, FIXED_ROW = 1, 5


@pytest.fixture
def document():
    return Document().with_sources([Source("run.csv", (Sheet("run", columns_of(ROWS)),))])


def said(document):
    report = answer(document, COMPARE).report
    return " ".join([*report.cautions, *(check.text for check in report.checks), *report.next_steps])


def test_an_edit_that_changes_the_outcome_is_a_caution_with_the_earlier_verdict(document):
    report = answer(edits.with_cells(document, 0, {(FIXED_ROW, 2): "Fail"}), COMPARE).report

    assert report.outcome is Outcome.CANNOT_TELL
    before = "“v2 is better, but only just”"
    assert report.cautions[0] == f"1 cell was edited by hand. Before that, the verdict was {before}."


def test_edits_that_leave_the_outcome_alone_are_still_told(document):
    edited = edits.with_cells(document, 0, {(20, 1): "Fail", (20, 2): "Fail"})

    assert "2 cells were edited by hand. The outcome was the same before." in said(edited)
    assert not answer(edited, COMPARE).report.cautions


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda d: edits.with_cells(d, 0, {(BROKEN_ROW, 2): "Pass"}), "1 cell was edited"),
        (lambda d: edits.without_rows(d, 0, [BROKEN_ROW]), "1 row was deleted"),
        (lambda d: d.with_settings(COMPARE, {"leave-out": ("T-1=unfair",)}), "1 case was left out"),
    ],
)
def test_doing_away_with_only_broken_cases_suggests_checking_the_fixed_ones(document, change, told):
    report = answer(change(document), COMPARE).report

    assert told in said(change(document))
    assert report.next_steps[0] == (
        "Check the 13 fixed cases too. Correcting only the broken ones tilts the result towards v2."
    )
    assert (report.actions[0].label, report.actions[0].cases) == ("Show fixed cases", "fixed")


def test_regrading_only_fixed_cases_suggests_checking_the_broken_ones(document):
    assert "Check the 4 broken cases too" in said(edits.with_cells(document, 0, {(FIXED_ROW, 1): "Pass"}))


def test_regrading_on_both_sides_suggests_nothing(document):
    edited = edits.with_cells(document, 0, {(BROKEN_ROW, 2): "Pass", (FIXED_ROW, 1): "Pass"})

    assert "tilts" not in said(edited)


def test_a_regrade_is_known_for_what_it_was_after_rows_and_columns_move(document):
    moved = edits.with_columns_inserted(edits.without_rows(document, 0, [30]), 0, 1, 1)

    assert "Check the 13 fixed" in said(edits.with_cells(moved, 0, {(BROKEN_ROW, 3): "Pass"}))


def test_added_cases_count_as_edits(document):
    row = len(ROWS)
    edited = edits.with_cells(document, 0, {(row, 0): "T-99", (row, 1): "Pass", (row, 2): "Fail"})

    assert "1 row was added by hand. Before that, the verdict was “v2 is better" in said(edited)


def test_renaming_a_system_is_no_regrade_and_does_not_hide_one(document):
    renamed = edits.with_header_renamed(document.with_settings(COMPARE, {"candidate": "v2"}), 0, 0, 2, "v3")

    assert "by hand" not in said(renamed)
    assert "the verdict was “v3 is better" in said(edits.with_cells(renamed, 0, {(FIXED_ROW, 2): "Fail"}))


def test_results_typed_into_a_blank_sheet_have_no_before():
    cells = {(row, column): text for row, texts in enumerate(ROWS) for column, text in enumerate(texts)}

    assert "by hand" not in said(edits.with_cells(edits.with_blank_sheet(Document()), 0, cells))


def test_an_edit_that_first_makes_a_verdict_possible_is_told_without_a_before(document):
    (source,) = document.sources
    sheet = Sheet("run", columns_of([*ROWS, ["T-99", "Pass", "Blorp"]]))
    unreadable = Document().with_sources([replace(source, sheets=(sheet,))])
    assert answer(unreadable, COMPARE).report is None

    words = said(edits.with_cells(unreadable, 0, {(len(ROWS), 2): "Pass"}))

    assert "1 cell was edited by hand." in words and "before" not in words.lower()
