import math
from dataclasses import replace

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from desktop_app.files.workbook import tables
from desktop_app.numerals import Style
from desktop_app.report.cases import Cases
from desktop_app.report.model import Audit, Check, Report, Section
from desktop_app.report.tables import Figure, Table, TableColumn

AWKWARD = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    "#N/A",
    "<b>bold</b> & co",
    "007",
    " padded ",
    "two\nlines",
    "😀 日本語",
]


def with_tables(*given):
    return Report("Headline", (), sections=tuple(Section(table.title, table=table) for table in given))


def table(values, style=Style.TEXT, title="Slices"):
    return Table("slices", title, (TableColumn("value", "Value", values, style),))


def with_cases(values):
    cases = Cases(len(values), str, {}, (), {}, lambda: table(values, Style.NUMBER))
    return Report("Headline", (), cases=cases)


def test_users_text_stays_text_in_a_table(exported):
    cells = exported(with_tables(table(AWKWARD)))["Slices"]["A"][1:]

    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in AWKWARD]
    assert [bool(cell.quotePrefix) for cell in cells[:6]] == [True] * 4 + [False] * 2


def test_users_text_stays_text_on_the_verdict(exported):
    report = Report("=A1 is better\x07", (), checks=tuple(Check(True, text) for text in AWKWARD))

    cells = [cell for row in exported(report)["Verdict"].rows for cell in row if isinstance(cell.value, str)]

    assert {cell.data_type for cell in cells} == {"s"}
    assert {cell.value for cell in cells} >= {"=A1 is better␇", *AWKWARD}


def test_what_a_cell_cannot_hold_is_shown_or_cut_short(exported, tmp_path):
    exported(with_tables(table(["a\x00b\x1b", "\ud800\uffff", "_x0041_", "x" * 40_000, "😀" * 20_000])))

    rows = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx")
        .get_sheet_by_name("Slices", load_merged_cells=False)
        .to_python()
    )

    assert [row[0] for row in rows[1:]] == [
        "a␀b␛",
        "\ufffd\ufffd",
        "_x0041_",
        "x" * 32_766 + "…",
        "😀" * 16_383 + "…",
    ]


@pytest.mark.parametrize("kind", [list, np.array])
def test_numbers_keep_every_digit_and_one_that_does_not_exist_is_blank(exported, kind):
    numbers = table(kind([0.1 + 0.2, math.nan, math.inf, 3]), Style.NUMBER)

    cells = exported(with_tables(numbers))["Slices"]["A"]

    assert [cell.value for cell in cells[1:]] == [0.30000000000000004, None, None, 3]


@pytest.mark.parametrize(
    ("value", "style", "shown_as"),
    [
        (0.725, Style.PERCENT, "0.0%"),
        (0.0003, Style.PERCENT, "0.00%"),
        (0.99997, Style.PERCENT, "0.000%"),
        (1200, Style.COUNT, "#,##0"),
        (0.00123, Style.NUMBER, "#,##0.00000"),
    ],
)
def test_a_key_figure_is_a_number_that_is_never_rounded_to_none_or_all(exported, value, style, shown_as):
    sheet = exported(Report("Headline", (), figures=(Figure("x", "Figure", value, style),)))["Verdict"]

    assert [cell.number_format for row in sheet.rows for cell in row if cell.value == value] == [shown_as]


def test_sheet_names_are_made_fit_for_excel(exported):
    titles = ["By a/b [x]: *?\\", "'Quoted'", "check", "History", "", "long " * 20, "LONG " * 20, "😀" * 20]

    names = exported(with_tables(*(table(["x"], title=title) for title in titles))).sheetnames[1:9]

    assert names[:5] == ["By a b x", "’Quoted’", "check 2", "History 2", "Table"]
    assert len({name.casefold() for name in names}) == 8
    assert all(len(name.encode("utf-16-le")) <= 62 for name in names)


def test_a_table_with_no_rows_keeps_its_header(exported):
    assert list(exported(with_tables(table([])))["Slices"].values) == [("Value",)]


def test_cases_run_on_to_another_sheet_and_are_then_not_checked_in_part(exported, monkeypatch):
    monkeypatch.setattr(tables, "ROWS_PER_SHEET", 1500)
    report = with_cases(list(range(2600)))
    audit = Audit(Figure("cases", "Cases", 2600), "COUNT([value])")

    book = exported(replace(report, audits=(audit,)))

    written = [row[0] for name in ("Cases", "Cases 2") for row in list(book[name].values)[1:]]
    assert written == list(range(2600))
    assert not any(cell.data_type == "f" and "Cases" in cell.value for cell in book["Check"]["C"])
