"""The role that a column’s header suggests, among those that its values allow."""

from desktop_app.data import vocabulary as vocab
from desktop_app.data.finding.table import Series, Table
from desktop_app.data.kinds import Kind, counts_rows
from desktop_app.data.labels import names_blocks
from desktop_app.data.naming import Standing, is_measure, is_system_like, names_a_key, standing
from desktop_app.data.roles import Role
from desktop_app.data.sheets import cell_text
from desktop_app.data.words import has, only, words

_NAME = frozenset({"name", "nom", "nombre", "nome", "название", "名称", "名"})


def role_by_header(series: Series, table: Table) -> Role:
    name, kind = series.header, series.kind
    if kind is Kind.BLANK:
        ungraded = is_system_like(name) and words(name)[-1] not in vocab.SYSTEM
        return Role.RESULT if ungraded or standing(name) is Standing.VERDICT else Role.OTHER
    titled = is_system_like(name) or is_measure(name) or names_a_key(name) or only(name, vocab.CASE)
    if kind is Kind.DATE and not titled:
        return Role.DATE
    worded = series.profile.graded > 0.5 and table.height > 1
    if not worded and (role := _naming_role(series)):
        return role
    if names_a_key(name):
        return Role.KEY
    if series.profile.has_values:
        return _value_role(series)
    return _text_role(series)


def _naming_role(series: Series) -> Role | None:
    """The roles of columns that say which case, group, system or attempt a row is."""
    name = series.header.rpartition(".")[2] if len(series.header.rpartition(".")[2]) > 1 else series.header
    if any(map(str.isdigit, name)) or (series.above and series.kind is Kind.PASS_FAIL):
        return None
    whole = not series.profile.has_values or all(
        "." not in cell_text(cell).removesuffix(".0") for cell in series.profile.sample[:20]
    )
    qualified = len(words(name)) == 2 and words(name)[-1] in vocab.GROUP  # source_document
    if qualified and whole and not (is_system_like(name) or is_measure(name)):
        return Role.GROUP
    for role, nouns in (
        (Role.SYSTEM, vocab.SYSTEM),
        (Role.GROUP, vocab.GROUP | vocab.PERSON),
        (Role.TURN, vocab.TURN),
        (Role.REPEAT, vocab.REPEAT if series.profile.has_values else vocab.REPEAT | vocab.RATER),
    ):
        also = vocab.PROMPT if role is Role.SYSTEM else vocab.GROUP if role is Role.TURN else _NAME
        if has(name, nouns) and only(name, nouns, vocab.ID, _NAME, also) and (whole or role is Role.SYSTEM):
            return role
    if has(name, vocab.PROMPT) and only(name, vocab.PROMPT, vocab.ID, _NAME) and _few(series):
        return Role.SYSTEM if len(set(series.profile.sample)) * 8 <= len(series.profile.sample) else None
    named = only(name, vocab.ID, vocab.CASE, vocab.QUESTION) and not only(name, vocab.QUESTION)
    if named or words(name)[-1:] in (("id",), ("uuid",)):
        return Role.SLICE if has(name, vocab.SLICE) else Role.ID
    return Role.ID if only(name, vocab.QUESTION) and counts_rows(series.column) else None


def _few(series: Series) -> bool:
    return series.kind is Kind.WORDS and len(set(series.profile.sample)) <= 6


def _value_role(series: Series) -> Role:
    name = series.header
    old, new = has(name, vocab.OLD), has(name, vocab.NEW)
    changes = vocab.DERIVED - {"fixed"} if is_measure(name) else vocab.DERIVED  # `fixed_reward` is a system's
    derived = old == new and has(name, changes) and not has(name, vocab.SYSTEM, vocab.PROMPT)
    derived |= name.endswith("?") and only(name, vocab.BETTER)
    stamp = only(name, vocab.DATE, frozenset({"at"})) and has(name, vocab.DATE) and not is_measure(name)
    if stamp or derived or (old and new and " - " in name) or only(name, vocab.WINNER):
        return Role.OTHER
    described = has(name, vocab.SLICE, vocab.SETTING) and not is_measure(name) and not is_system_like(name)
    if described and not any(map(str.isdigit, name)) and not series.above:
        return Role.SLICE
    return Role.RESULT


def _text_role(series: Series) -> Role:
    name = series.header
    if has(name, vocab.NOTE):
        return Role.QUESTION if has(name, vocab.CASE) and only(name, vocab.CASE, vocab.NOTE) else Role.OTHER
    if has(name, vocab.OUTPUT) and not has(name, vocab.SLICE, vocab.VERDICT):
        return Role.OUTPUT
    if (
        has(name, vocab.QUESTION)
        and not has(name, vocab.SLICE, vocab.OLD, vocab.NEW)
        and not is_system_like(name)
    ):
        asked = only(name, vocab.QUESTION, vocab.PERSON, vocab.CASE) or words(name)[0] in vocab.QUESTION
        if asked or (series.kind is Kind.TEXT and words(name)[-1] in vocab.QUESTION):
            return Role.QUESTION
    stray = not name and series.profile.filled < 0.1
    if (stray or series.kind is not Kind.WORDS) and not names_blocks(series.column):
        return Role.OUTPUT if is_system_like(name) else Role.OTHER
    return Role.METRIC if only(name, vocab.METRIC, _NAME) and has(name, vocab.METRIC) else Role.SLICE
