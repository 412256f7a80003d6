"""The tables that the pane opens with."""

from desktop_app.analyses.analysis import Scenario
from desktop_app.analyses.chances.rows import Kind, Row, settings_of

_TEST = "IF(ill, CHANCE(99%), CHANCE(5%))"

_NAME = 'WEIGHTED("Ann", 4, "Eve", 4, "Florida", 2)'


def _let(name: str, formula: str) -> Row:
    return Row(Kind.LET, name, formula)


def _given(formula: str) -> Row:
    return Row(Kind.GIVEN, "", formula)


def _show(formula: str, label: str = "") -> Row:
    return Row(Kind.SHOW, label, formula)


_COINS = (_let("first", "CHANCE(50%)"), _let("second", "CHANCE(50%)"))
_TABLES = {
    "A positive medical test": (
        _let("ill", "CHANCE(0.1%)"),
        _let("positive", _TEST),
        _given("positive"),
        _show("ill", "being ill"),
    ),
    "Repeated medical tests": (
        _let("ill", "CHANCE(0.1%)"),
        _let("test1", _TEST),
        _let("test2", _TEST),
        _let("test3", _TEST),
        _given("AND(test1, test2, NOT(test3))"),
        _show("ill", "being ill"),
    ),
    "A grader’s 0, 1 or 2 points": (_show("WEIGHTED(0, 20%, 1, 50%, 2, 30%)", "The grade"),),
    "Two coins: at least one is heads": (
        *_COINS,
        _given("OR(first, second)"),
        _show("AND(first, second)", "two heads"),
    ),
    "Two coins: the first is heads": (*_COINS, _given("first"), _show("AND(first, second)", "two heads")),
    "Uncorrelated yet dependent": (_let("x", "PICK(-1, 0, 1)"), _show("x"), _show("x^2")),
    "Two dice": (_show("DIE(6) + DIE(6)", "The total"),),
    "As many dice as a first die shows": (_let("n", "DIE(6)"), _show("SUM(REPEAT(n, DIE(6)))", "The total")),
    "The three doors": (
        _let("prize", "DIE(3)"),
        _let("guess", "DIE(3)"),
        _let("opened", "PICK(WITHOUT({1,2,3}, guess, prize))"),
        _let("switched", "PICK(WITHOUT({1,2,3}, guess, opened))"),
        _show("switched = prize", "winning by switching"),
    ),
    "Two children, one named Florida": (
        _let("girl1", "CHANCE(50%)"),
        _let("name1", f'IF(girl1, {_NAME}, "boy")'),
        _let("girl2", "CHANCE(50%)"),
        _let("name2", f'IF(girl2, {_NAME}, "boy")'),
        _given('OR(name1 = "Florida", name2 = "Florida")'),
        _show("AND(girl1, girl2)", "two girls"),
    ),
    "Two identical systems on 50 cases": (
        _let("a", "BINOMIAL(50, 85%)"),
        _let("b", "BINOMIAL(50, 85%)"),
        _show("ABS(a - b) / 50 >= 4%", "a gap of 4 points or more"),
    ),
}
EXAMPLES = tuple(Scenario(name, settings_of(rows)) for name, rows in _TABLES.items())
