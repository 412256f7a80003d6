from dataclasses import replace

import pytest
from openpyxl import load_workbook

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import answer
from desktop_app.document.document import Document
from desktop_app.files.workbook import write_workbook
from desktop_app.report.model import Report


@pytest.fixture
def exported(tmp_path):
    """Writes answers, or one made-up report, and reads the workbook back."""

    def export(*answers):
        if isinstance(answers[0], Report):
            answers = [replace(answer(Document(), PANES["margin"]), result=answers[0])]
        write_workbook(tmp_path / "out.xlsx", answers)
        return load_workbook(tmp_path / "out.xlsx")

    return export
