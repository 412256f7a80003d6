import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

import pytest

from desktop_app.analyses.panes import PANES, Pane

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    words = [shlex.split(line, comments=True) for line in lines]
    return [each[1:] for each in words if each[:1] == ["tellapart"] and set(each[1:2]) & set(PANES)]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.stem)
def test_the_commands_that_a_page_shows_give_an_answer(tellapart, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    for command in commands(page):
        finished = tellapart(*command)
        assert (finished.status, finished.err) == (0, ""), command


def test_every_link_and_picture_leads_somewhere():
    links = [(page, to) for page in PAGES for to in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]

    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_a_new_calculator_takes_one_module_and_one_line(tellapart, monkeypatch, tmp_path):
    module = ModuleType("desktop_app.analyses.overlap")
    exec(blocks(ROOT / "docs" / "architecture.md", "python")[0], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(
        PANES, "overlap", Pane("overlap", "Twice in a row", "How often do two tries both pass?")
    )

    finished = tellapart("overlap", "--rate", "50%", "--xlsx", tmp_path / "twice.xlsx")

    assert finished.out.startswith("25% pass twice")
    assert (tmp_path / "twice.xlsx").exists()
