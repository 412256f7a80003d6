"""The reading choices: flags of every command that takes a file, and options in "How I read this…"."""

from typing import Any

from desktop_app.fields import Field, Number, Pairs, Shown, Switch, Text, Texts

METRIC = Text("metric", "Judged by", "The column that says how well each case went.", shown=Shown.NEVER)
ID = Texts("id", "Match rows by", "A column that says which rows are the same case.", shown=Shown.NEVER)
GROUP = Text("group", "Groups", "The column that ties related cases together, or “none”.", shown=Shown.NEVER)
VALUE = Pairs("value", "Words", "What a word means: WORD=pass, fail, skip or a number.", shown=Shown.NEVER)
EXPECTED = Text("expected", "Answer key", "The column with the right answers.", shown=Shown.NEVER)
PASS_AT = Number("pass-at", "Pass mark", "A case passes when it reaches this score.", shown=Shown.FOLDED)
LOWER_IS_BETTER = Switch(
    "lower-is-better", "Lower is better", "Smaller values are the good ones.", shown=Shown.NEVER
)
ENCODING = Text("encoding", "Encoding", "How a text file’s letters are stored.", shown=Shown.NEVER)
ONLY = Texts("only", "Judge only", "Judge only the rows where COLUMN=VALUE.", shown=Shown.NEVER)
LEAVE_OUT = Pairs("leave-out", "Left out", "Leave a case out: CASE=REASON.", shown=Shown.NEVER)

READING_FIELDS: tuple[Field[Any], ...] = (
    METRIC,
    ID,
    GROUP,
    VALUE,
    EXPECTED,
    PASS_AT,
    LOWER_IS_BETTER,
    ENCODING,
    ONLY,
    LEAVE_OUT,
)
