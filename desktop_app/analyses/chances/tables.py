"""The tables of a chance table's answer."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from desktop_app.analyses.chances.charts import AFTER, BEFORE
from desktop_app.analyses.chances.rows import Kind, Row
from desktop_app.analyses.chances.shown import LONGEST_FRACTION
from desktop_app.analyses.chances.values import Value, written
from desktop_app.numerals import Style
from desktop_app.report import tables
from desktop_app.report.tables import Table, TableColumn
from desktop_app.stats.distribution import Distribution

DISTRIBUTION, _ROWS = "distribution", "rows"


def plain(value: Value) -> tables.Value:
    """As the JSON and a workbook can hold it."""
    if isinstance(value, Fraction):
        return float(value)
    return written(value) if isinstance(value, tuple) else value


def distribution_table(
    titles: Sequence[str], outcomes: Sequence[Value], after: Distribution, before: Distribution | None
) -> Table:
    """With several titles, each outcome is a tuple with a value for each."""
    if len(titles) == 1:
        columns = _value_columns("value", titles[0], outcomes)
    else:
        columns = [TableColumn("value", "", [", ".join(map(written, outcome)) for outcome in outcomes])]
        for place, title in enumerate(titles):
            columns += _value_columns(f"value_{place + 1}", title, [outcome[place] for outcome in outcomes])
    if before:
        columns.append(_chance_column("before", BEFORE, outcomes, before))
    columns.append(_chance_column("probability", AFTER if before else "Chance", outcomes, after))
    if after.total < LONGEST_FRACTION:
        columns.append(
            TableColumn("fraction", "Exactly", [str(after.chance(outcome)) for outcome in outcomes])
        )
    return Table(DISTRIBUTION, "Chances", tuple(columns))


def _value_columns(name: str, title: str, outcomes: Sequence[Value]) -> list[TableColumn]:
    if all(type(outcome) is int and abs(outcome) < 10**15 for outcome in outcomes):
        return [TableColumn(name, title, outcomes, Style.COUNT)]
    exactly = TableColumn(f"{name}_text", title, list(map(written, outcomes)))
    return [TableColumn(name, "", list(map(plain, outcomes))), exactly]


def _chance_column(name: str, label: str, outcomes: Sequence[Value], chances: Distribution) -> TableColumn:
    shares = [chances.weights.get(outcome, 0) / chances.total for outcome in outcomes]
    return TableColumn(name, label, shares, Style.PERCENT)


def answer_title(rows: Sequence[Row]) -> str:
    return AFTER if any(row.kind is Kind.GIVEN and not row.is_blank for row in rows) else "Comes to"


def rows_table(rows: Sequence[Row], answers: Mapping[int, str]) -> Table:
    filled = {index: row for index, row in enumerate(rows) if not row.is_blank}
    columns = (
        TableColumn("row", "Row", [index + 1 for index in filled], Style.COUNT),
        TableColumn("kind", "Kind", [row.kind.label for row in filled.values()]),
        TableColumn("name", "Name", [row.name for row in filled.values()]),
        TableColumn("formula", "Formula", [row.formula.strip() for row in filled.values()]),
        TableColumn("answer", answer_title(rows), [answers.get(index, "") for index in filled]),
    )
    return Table(_ROWS, "Rows", columns)


def answers_in(report_tables: Sequence[Table]) -> dict[int, str]:
    """The answers that `rows_table` was given."""
    return {
        int(number or 0) - 1: str(answer)
        for table in report_tables
        if table.name == _ROWS
        for number, answer in zip(table.columns[0].values, table.columns[-1].values, strict=True)
    }
