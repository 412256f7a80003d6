import subprocess
import sys

import pytest

from desktop_app.analyses.panes import PANES


@pytest.fixture
def results(tmp_path):
    def write(*, fixed, broken, errors=0):
        rows = ["fail,pass"] * fixed + ["pass,fail"] * broken + ["pass,ERROR"] * errors + ["pass,pass"] * 30
        path = tmp_path / "results.csv"
        path.write_text("id,old,new\n" + "\n".join(f"c{n},{row}" for n, row in enumerate(rows)))
        return path

    return write


@pytest.mark.parametrize("name", PANES)
def test_every_pane_is_a_command_that_prints_the_same_words_as_text_and_json(tellapart, name):
    report = tellapart(name, "--example", "--json").json

    assert report["analysis"] == name
    assert tellapart(name, "--example").out.startswith(report["headline"])


@pytest.mark.parametrize(
    ("counts", "gate", "status"),
    [
        ({"fixed": 0, "broken": 9}, "worse", 1),
        ({"fixed": 0, "broken": 2}, "worse", 0),
        ({"fixed": 12, "broken": 1}, "broken", 1),
        ({"fixed": 12, "broken": 0, "errors": 1}, "broken", 1),
        ({"fixed": 12, "broken": 0}, "broken", 0),
    ],
)
def test_a_release_gate_sets_the_exit_status(tellapart, results, counts, gate, status):
    assert tellapart("compare", results(**counts), "--fail-on", gate).status == status


def test_a_gate_that_cannot_apply_is_refused_rather_than_passed(tellapart):
    finished = tellapart("bayes", "--example", "--fail-on", "worse")

    assert (finished.status, finished.out) == (2, "")


def test_a_question_names_the_cell_and_the_flags_that_answer_it(tellapart, results):
    path = results(fixed=9, broken=1)
    path.write_text(path.read_text().replace("c3,fail", "c3,not sure"))

    asked = tellapart("compare", path)

    assert asked.status == 2
    assert "B5" in asked.err
    assert "--value 'not sure=fail'" in asked.err
    assert tellapart("compare", path, "--value", "not sure=fail", "--json").json["figures"]["fixed"] == 9


def test_a_saved_project_keeps_its_choices(tellapart, results, tmp_path):
    project = tmp_path / "work.tellapart"
    tellapart("compare", results(fixed=9, broken=1), "--baseline", "new", "--save", project)

    assert tellapart("compare", project, "--json").json["outcome"] == "worse"


def test_a_negative_value_is_not_taken_for_a_flag(tellapart):
    assert "must be at least 0%" in tellapart("margin", "--rate", "-5%", "--cases", "10").err


def test_a_command_imports_neither_qt_nor_the_slow_parts_of_scipy():
    command = [sys.executable, "-X", "importtime", "-m", "desktop_app", "compare", "--example"]

    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "desktop_app.analyses.compare" in imported
    assert not any(name in imported for name in ("PySide6", "scipy.stats", "scipy.optimize", "openpyxl"))


def test_a_project_named_at_launch_opens_in_the_window(tellapart, tmp_path):
    tellapart("compare", "--example", "--save", tmp_path / "work.tellapart")
    arguments = [tmp_path / "work.tellapart", "--screenshot", tmp_path / "window.png"]

    subprocess.run([sys.executable, "-m", "desktop_app", *arguments], check=True)

    assert (tmp_path / "window.png").exists()
