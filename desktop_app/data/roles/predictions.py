"""Finding an answer key, and the columns of answers that are held against it."""

from collections import Counter

from desktop_app.data import vocabulary as vocab
from desktop_app.data.choices import EXPECTED
from desktop_app.data.finding.table import Series
from desktop_app.data.kinds import GRADES, Kind, comparable, is_blank, sense_of
from desktop_app.data.naming import Standing, is_measure, is_system_like, standing
from desktop_app.data.roles import Role, Roles, chosen_columns, is_off
from desktop_app.data.words import has, only, words


def settle_key(roles: Roles) -> None:
    """With an answer key and no verdict, the columns that hold the same kind of answers are predictions."""
    given = bool(chosen_columns(roles.table, roles.settings, EXPECTED.name))
    if shared := roles.table.shared_key:
        roles.of.update(dict.fromkeys(roles.having(Role.KEY), Role.OUTPUT) | {shared: Role.KEY})
    keys = roles.having(Role.KEY)
    if not keys and not is_off(roles.settings, EXPECTED.name):
        keys = _unmarked_keys(roles)
    results = [series for series in roles.having(Role.RESULT) if series.profile.has_values]
    keys = [key for key in keys if given or len(set(key.profile.sample)) > 1 or not key.profile.has_values]
    twins = [series for series in results if keys and _is_twin(series, keys[0])]
    judged = [s for s in results if standing(s.title) <= Standing.CRITERION and s not in twins]
    if keys and (given or not judged):
        key = keys[0]
        others = roles.having(Role.RESULT, Role.OUTPUT, Role.SLICE, Role.OTHER, Role.DATE)
        predictions = twins or [s for s in others if s is not key and _predicts(s, key, roles.of[s], given)]
        graded = any(series.profile.graded and series not in (key, *predictions) for series in results)
        if predictions and (given or not graded):
            roles.of.update({key: Role.KEY} | dict.fromkeys(predictions, Role.PREDICTION))

    for series in roles.having(Role.KEY) if not roles.having(Role.RESULT, Role.PREDICTION) else ():
        if series.profile.has_values:  # a lone `label` of 1 and 0 is the grade
            roles.of[series] = Role.RESULT


def _unmarked_keys(roles: Roles) -> list[Series]:
    """`answer`, or, beside columns that are called predictions, `class` or a person's label."""
    answers = [s for s in roles.having(Role.OUTPUT, Role.RESULT) if words(s.title) == ("answer",)]
    if answers or not any(has(series.title, vocab.PREDICTED) for series in roles.of):
        return answers
    others = [s for s in roles.having(Role.RESULT, Role.SLICE) if not has(s.title, vocab.PREDICTED)]
    return [s for s in others if only(s.title, vocab.TRUTH - {"outcome"}, vocab.HUMAN)]


def _is_twin(series: Series, key: Series) -> bool:
    """`Actual result` beside `Expected result`, where some cases are meant to fail."""
    own, theirs = ({w for w in words(s.title) if w not in vocab.EXPECTED | {"actual"}} for s in (series, key))
    varies = len({comparable(cell) for cell in key.profile.sample if sense_of(cell) in GRADES}) > 1
    return has(key.title, vocab.EXPECTED) and own == theirs and varies and overlap(series, key) > 0.5


def _predicts(series: Series, key: Series, role: Role, given: bool) -> bool:
    named = role is Role.OUTPUT or has(series.title, vocab.OUTPUT) or is_system_like(series.title)
    if series.kind is Kind.BLANK or (is_measure(series.title) and not has(series.header, vocab.OUTPUT)):
        return is_measure(series.title) and not series.profile.has_values and agreement(series, key) >= 0.2
    if key.profile.has_values != series.profile.has_values and not agreement(series, key):
        return False
    if key.kind is Kind.PASS_FAIL and series.kind is Kind.NUMBER:
        return False
    if (
        key.kind is Kind.NUMBER
        and series.kind is Kind.PASS_FAIL
        and not given
        and agreement(series, key) < 0.5
    ):
        return False  # grades of 0 and 1, beside sums whose answers are small numbers
    if has(series.title, vocab.SLICE, vocab.HUMAN) and not named:
        return False
    if named and (given or (overlap(series, key) > 0.5 and key.kind is not Kind.TEXT)):
        return role is not Role.SLICE or overlap(series, key) > 0
    return agreement(series, key) >= 0.2 and (overlap(series, key) > 0.5 or key.kind is not Kind.WORDS)


def agreement(one: Series, key: Series) -> float:
    pairs = list(zip(one.column.cells[:300], key.column.cells[:300], strict=True))
    return sum(not is_blank(a) and comparable(a) == comparable(b) for a, b in pairs) / max(len(pairs), 1)


def overlap(one: Series, other: Series) -> float:
    """The share of one column's cells that occur in the other."""
    theirs, own = set(map(comparable, set(other.profile.sample))), Counter(one.profile.sample)
    return sum(count for cell, count in own.items() if comparable(cell) in theirs) / max(own.total(), 1)
