"""From a formula's text to its tree. Operators bind as they do in Excel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from desktop_app.analyses.chances.functions import TRUTHS
from desktop_app.analyses.chances.rows import Fault, Faulty, Where, shortened

MOST_LEVELS = 64  # as in Excel
MOST_CHARACTERS = 8_192
NAME = r"[^\W\d][\w.\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e]*"  # \w leaves out accents and vowel signs
QUOTED = r'"(?:[^"]|"")*"'
LIST, NEGATE, INVERT, PER_CENT = "{}", "negate", "invert", "%"

_GRAMMAR = rf"""
    ?start: test
    ?test: joined (COMPARE joined)*
    ?joined: sum (JOIN sum)*
    ?sum: product ((PLUS | MINUS) product)*
    ?product: power ((TIMES | OVER) power)*
    ?power: share | power POWER share
    ?share: signed | share PER_CENT
    ?signed: atom | (PLUS | MINUS) signed
    ?atom: NUMBER -> number
        | TEXT -> text
        | NAME -> name
        | NAME OPEN _values? CLOSE -> call
        | OPEN_LIST _values? CLOSE_LIST -> items
        | OPEN test CLOSE -> bracketed
    _values: test (("," | ";") test)*
    COMPARE: /<>|<=|>=|[=<>≠≤≥]/
    JOIN: "&"
    PLUS: "+"
    MINUS: "-"
    TIMES: "*"
    OVER: "/"
    POWER: "^"
    PER_CENT: "%"
    OPEN: "("
    CLOSE: ")"
    OPEN_LIST: "{{"
    CLOSE_LIST: "}}"
    NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?/
    TEXT: /{QUOTED}/
    NAME: /{NAME}/
    %ignore /\s+/
"""
_PLAIN_SIGNS = str.maketrans("−–×÷“”„％（），", '--*/"""%(),')
_SIGNS = {"≠": "<>", "≤": "<=", "≥": ">="}
_FROM_OTHER_LANGUAGES = {"==": "=", "!=": "<>", "=>": ">=", "=<": "<=", "**": "^", "><": "<>"}


@dataclass(frozen=True, eq=False)
class Term:
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Literal(Term):
    value: int | Fraction | str


@dataclass(frozen=True, eq=False)
class Name(Term):
    text: str

    @property
    def key(self) -> str:
        return self.text.casefold()


@dataclass(frozen=True, eq=False)
class Call(Term):
    """A function or an operator. A run of + or * is one call, however long it is."""

    function: str
    arguments: tuple[Term, ...]
    levels: int


def parts(term: Term) -> Iterator[Term]:
    waiting = [term]
    while waiting:
        yield (term := waiting.pop())
        if isinstance(term, Call):
            waiting += reversed(term.arguments)


def plain(formula: str) -> str:
    """With the signs that word processors put in made plain. Every character keeps its place."""
    return formula.translate(_PLAIN_SIGNS)


@lru_cache(maxsize=2_048)
def parse(formula: str, row: int) -> Term | Fault:
    text = re.sub(r"^(\s*)=", r"\1 ", plain(formula))
    whole = Where(row, 0, len(formula))
    if len(text) > MOST_CHARACTERS:
        return Fault(whole, f"The formula is longer than the limit of {MOST_CHARACTERS:,} characters.")
    if not text.strip():
        return Fault(whole, "This row needs a formula, such as DIE(6) or CHANCE(30%).")
    try:
        term: Any = _parser().parse(text)
    except Faulty as error:
        where = error.fault.where
        return Fault(Where(row, where.start, where.end), error.fault.reason)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        return _explained(error, text, row)
    assert isinstance(term, Term)
    return term


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


def _span(first: Term | Token, last: Term | Token) -> tuple[int, int]:
    start = first.start if isinstance(first, Term) else first.start_pos
    end = last.end if isinstance(last, Term) else last.end_pos
    return start or 0, end or 0


def _call(function: str, arguments: Sequence[Term], first: Term | Token, last: Term | Token) -> Call:
    levels = 1 + max((term.levels for term in arguments if isinstance(term, Call)), default=0)
    if levels > MOST_LEVELS:
        reason = (
            f"The formula is nested deeper than the limit of {MOST_LEVELS} levels. Name some parts of it."
        )
        raise Faulty(Fault(Where(0, *_span(first, last)), reason))
    return Call(*_span(first, last), function, tuple(arguments), levels)


def _run(function: str, pieces: Sequence[Any], opposite: str = "") -> Call:
    """a − b is a + (−b), and a ÷ b is a × (1 ÷ b)."""
    rest = [
        term if sign == function else _call(opposite, [term], term, term)
        for sign, term in zip(pieces[1::2], pieces[2::2], strict=True)
    ]
    return _call(function, [pieces[0], *rest], pieces[0], pieces[-1])


@v_args(inline=True)
class _Builder(Transformer[Token, Term]):
    def number(self, token: Token) -> Term:
        digits, _, exponent = token.lower().partition("e")
        if len(token) > 150 or abs(int(exponent or 0)) + len(digits) > 150:
            raise Faulty(Fault(Where(0, *_span(token, token)), "This number passes the limit of 150 digits."))
        value = Fraction(str(token))
        return Literal(*_span(token, token), value.numerator if value.denominator == 1 else value)

    def text(self, token: Token) -> Term:
        return Literal(*_span(token, token), token[1:-1].replace('""', '"'))

    def name(self, token: Token) -> Term:
        if token.casefold() in TRUTHS:
            return Literal(*_span(token, token), TRUTHS[token.casefold()])
        return Name(*_span(token, token), str(token))

    def call(self, name: Token, _: Token, *rest: Any) -> Term:
        if name.casefold() in TRUTHS and len(rest) == 1:
            return self.name(name)
        return _call(name.upper(), rest[:-1], name, rest[-1])

    def items(self, opening: Token, *rest: Any) -> Term:
        return _call(LIST, rest[:-1], opening, rest[-1])

    def bracketed(self, _: Token, term: Term, __: Token) -> Term:
        return term

    def signed(self, sign: Token, term: Term) -> Term:
        return _call(NEGATE, [term], sign, term) if sign == "-" else term

    def share(self, term: Term, sign: Token) -> Term:
        return _call(PER_CENT, [term], term, sign)

    def power(self, base: Term, _: Token, exponent: Term) -> Term:
        return _call("^", [base, exponent], base, exponent)

    def product(self, *pieces: Any) -> Term:
        return _run("*", pieces, INVERT)

    def sum(self, *pieces: Any) -> Term:
        return _run("+", pieces, NEGATE)

    def joined(self, *pieces: Any) -> Term:
        return _run("&", pieces)

    def test(self, left: Term, sign: Token, right: Term, *more: Any) -> Term:
        if more:
            reason = "Compare two things at a time, and join the tests: AND(1<x, x<5)."
            raise Faulty(Fault(Where(0, *_span(left, more[-1])), reason))
        return _call(_SIGNS.get(sign, str(sign)), [left, right], left, right)


def _explained(error: UnexpectedCharacters | UnexpectedToken, text: str, row: int) -> Fault:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return _unfinished(text, row)
    start = error.pos_in_stream or 0
    found = str(error.token) if isinstance(error, UnexpectedToken) else text[start]
    for at in (max(start - 1, 0), start):
        if ours := _FROM_OTHER_LANGUAGES.get(text[at : at + 2]):
            return Fault(Where(row, at, at + 2), f"Write {ours} in place of {text[at : at + 2]}.", ours)
    if quoted := re.match(r"['‘]([^'’]*)['’]", text[start:]):
        return Fault(Where(row, start, start + quoted.end()), "Text goes in double quotes.", f'"{quoted[1]}"')
    return Fault(Where(row, start, start + len(found)), _misplaced(found, text[:start]))


def _misplaced(found: str, before: str) -> str:
    if found == '"':
        return "This text needs a closing quote."
    if found.upper() in ("AND", "OR"):
        return f"{found.upper()} goes before its tests: {found.upper()}(a, b)."
    if found in ",;" and not _left_open(before):
        return "A comma only separates values in brackets. Write numbers like 0.5 and 1000."
    if found in ")}" and _left_open(before)[-1:] != found:
        return f"This “{found}” has no opening bracket to match it."
    if found in ")},;*/^&%=<>" or found in ("<=", ">="):
        return f"A value is missing before “{found}”."
    if re.match(r'[\w("{.]', found):
        return f"A comma, or a sign such as + or *, is missing before “{shortened(found)}”."
    return f"“{found}” has no meaning in a formula."


def _left_open(text: str) -> str:
    """The closing brackets that the text still owes, the innermost last."""
    owed = []
    for bracket in re.findall(r"[(){}]", re.sub(QUOTED, "", text)):
        if bracket in "({":
            owed.append(")" if bracket == "(" else "}")
        elif owed:
            owed.pop()
    return "".join(owed)


def _unfinished(text: str, row: int) -> Fault:
    end = len(text.rstrip())
    last, owed = Where(row, end - 1, end), _left_open(text)[::-1]
    if owed and re.match(r'[\w)}"%]', text[end - 1]):
        return Fault(Where(row, end, end), f"The formula needs a closing “{shortened(owed)}”.", owed)
    return Fault(last, f"The formula stops too soon: a value must follow “{text[end - 1]}”.")
