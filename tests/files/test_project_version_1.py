"""A project that version 1 saved. Every later release must open it, so the file is never made again."""

from pathlib import Path

import pytest
from scipy.stats import binomtest

from desktop_app.files.project import open_project

SAVED = Path(__file__).with_name("version-1.tellapart")


def test_it_gives_the_same_verdict_and_remembers_the_one_before_its_edits(tellapart):
    report = tellapart("compare", SAVED, "--json").json

    assert report["outcome"] == "cannot_tell"
    assert (report["baseline"], report["candidate"]) == ("Prompt v1", "Prompt v2")
    figures = report["figures"]
    assert (figures["cases"], figures["fixed"], figures["broken"], figures["left_out"]) == (198, 13, 5, 1)
    assert figures["p_value"] == pytest.approx(binomtest(13, 18).pvalue)
    assert "Prompt v2 is better" in " ".join(report["cautions"])


def test_it_has_its_edits_notes_and_log():
    document = open_project(SAVED)

    (overlay,) = document.overlays
    sheet = overlay.sheet
    assert (document.sources[0].name, overlay.original.height, sheet.height) == ("support-bot.csv", 201, 200)
    assert (overlay.original.cell(2, 4), sheet.cell(2, 5)) == ("Pass", "Fail")
    assert (sheet.cell(0, 2), sheet.cell(1, 2), sheet.cell(4, 0)) == ("Remark", "=see ticket", "T-005")
    assert document.notes == {"T-006": "Ask about the empty box"}
    assert document.choices["leave-out"] == ("T-001=duplicate",)
    assert document.log[0].text == "support-bot: E3 changed from “Pass” to “Fail” (regraded)"


def test_it_has_its_scenarios_and_the_selected_one_answers(tellapart):
    scenarios = open_project(SAVED).panes["margin"].scenarios

    assert [(one.name, one.settings["passes"]) for one in scenarios] == [
        ("Pilot", "43"),
        ("No failures", "20"),
    ]
    low = tellapart("margin", SAVED, "--json").json["figures"]["low"]
    assert low == pytest.approx(binomtest(20, 20).proportion_ci().low)


def test_saved_again_by_a_command_it_says_the_same(tellapart, tmp_path):
    first = tellapart("compare", SAVED, "--margin", "3%", "--json", "--save", tmp_path / "again.tellapart")

    assert tellapart("compare", tmp_path / "again.tellapart", "--json").json == first.json
