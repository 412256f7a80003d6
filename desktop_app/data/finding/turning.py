"""Tables with a row for each system and a column for each case."""

from collections import Counter
from dataclasses import replace

import numpy as np

from desktop_app.data import vocabulary as vocab
from desktop_app.data.finding.table import Series, Table
from desktop_app.data.kinds import Kind
from desktop_app.data.naming import is_measure, is_summary_label, is_system_like
from desktop_app.data.sheets import Column, cell_text, remembered
from desktop_app.data.words import has, only, quoted, shape
from desktop_app.numerals import listed
from desktop_app.problems import Choice

MOST_SYSTEMS = 200


def has_systems_in_rows(table: Table) -> bool:
    if not (2 <= table.height <= MOST_SYSTEMS and len(table.series) > 3):
        return False
    first, *rest = table.series
    titles = [series.title for series in rest if series.kind is not Kind.BLANK and not _is_summary(series)]
    names = [cell_text(cell) for cell in first.column.cells]
    if len(titles) < 3 or first.profile.has_values or not table.header_rows:
        return False
    numbered = Counter(shape(title) for title in titles if "0" in shape(title)).most_common(1)
    alike = bool(numbered) and numbered[0][1] >= 0.7 * len(titles)
    if not alike and any(only(title, vocab.ID, vocab.CASE, vocab.QUESTION, vocab.SLICE) for title in titles):
        return False
    if sum(is_system_like(t) or (is_measure(t) and len(t) < 25) for t in titles) >= len(titles) / 2:
        return False
    if only(first.header, vocab.SYSTEM, vocab.CASE) and has(first.header, vocab.SYSTEM):
        return alike or len(set(names)) == len(names)
    if sum(map(is_system_like, names)) >= len(names) / 2:
        return len(titles) > len(names)
    if not first.header and len(titles) > 10 * len(names):
        return True
    unnumbered = sum("0" not in shape(name) for name in names) >= len(names) / 2
    return alike and unnumbered and len(titles) >= 5 and (not first.header or len(titles) > 2 * len(names))


def _is_summary(series: Series) -> bool:
    return is_summary_label(series.header) or only(series.header, vocab.NOTE)


@remembered
def turned(table: Table) -> Table:
    """The table as if it had a column for each system. Headings over its blocks become upper headers."""
    first, *rest = table.series
    cases = [series for series in rest if not _is_summary(series) and series.kind is not Kind.BLANK]
    headings = table.sections.column.cells if table.sections else [""] * table.height
    top = table.header_rows[-1] if table.header_rows else 0
    series = [Series("Case", top, Column([case.header or case.title for case in cases]), "Case")]
    seen: Counter[str] = Counter(["Case"])
    for position, (row, heading) in enumerate(zip(table.rows.tolist(), headings, strict=True)):
        name = cell_text(first.column.cells[position]).strip() or f"Row {row + 1}"
        if heading or not table.sections:  # what stands above the first heading describes the cases
            title = f"{heading} {name}".strip()
            seen[title] += 1
            cells = Column([case.column.cells[position] for case in cases])
            unique = title if seen[title] == 1 else f"{title} ({row + 1})"
            series.append(Series(unique, row, cells, name, str(heading)))
    lines = list(table.skipped)
    if summaries := [quoted(other.header) for other in rest if _is_summary(other)]:
        lines.append(
            Choice(f"{listed(summaries)} {'is' if len(summaries) == 1 else 'are'} skipped: not a case.")
        )
    return replace(
        table,
        rows=np.array([case.index for case in cases], np.intp),
        series=tuple(series),
        caption=table.caption or (cases[0].above if cases else ""),
        sections=None,
        turned=True,
        skipped=tuple(lines),
    )
