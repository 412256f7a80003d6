import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QGuiApplication, QImage

from desktop_app.report.model import Report
from desktop_app.ui.clipboard import copy_cells, copy_verdict, pasted_cells


def clipboard():
    return QGuiApplication.clipboard()


def test_text_that_excel_would_run_as_a_formula_stays_text_and_numbers_stay_numbers():
    copy_cells([["=1+1", "+ok", "- item", "@home", " =A1", "-3.5", "−2%", "+4"]])

    assert clipboard().text() == "'=1+1\t'+ok\t'- item\t'@home\t' =A1\t-3.5\t-2%\t+4"


@given(
    st.lists(st.lists(st.text("a=-'\" \t\n−1", max_size=5), min_size=1, max_size=3), min_size=1, max_size=3)
)
def test_our_own_cells_come_back_unchanged(rows):
    copy_cells(rows)

    assert pasted_cells() == rows


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("a\tb\r\n1\t\r\n", [["a", "b"], ["1", ""]]),
        ('"two\nlines, ""quoted"""\tx\r\n', [['two\nlines, "quoted"', "x"]]),
        (
            '"Hello" she said\t"open\r\n5" nail\t"Hi"\r\n',
            [['"Hello" she said', '"open'], ['5" nail', '"Hi"']],
        ),
        ("", []),
    ],
)
def test_a_block_from_excel_is_split_into_its_cells(text, cells):
    clipboard().setText(text)

    assert pasted_cells() == cells


def test_a_copied_verdict_has_the_same_words_as_text_and_as_rich_text_with_the_chart():
    picture = QImage(20, 10, QImage.Format.Format_RGB32)
    picture.fill(0)

    copy_verdict(Report("<b>v2</b> is better", ("It passes 72%.",), next_steps=("Read them.",)), picture)

    rich = clipboard().mimeData().html()
    assert clipboard().text().startswith("<b>v2</b> is better\n\nIt passes 72%.")
    assert "&lt;b&gt;v2&lt;/b&gt; is better" in rich
    assert "Read them." in rich
    assert "data:image/png;base64,iVBOR" in rich
