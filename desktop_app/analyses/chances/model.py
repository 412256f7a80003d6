"""The rows, parsed and checked for all that can be told without working anything out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from desktop_app import numerals
from desktop_app.analyses.chances.functions import FUNCTIONS, TRUTHS
from desktop_app.analyses.chances.rows import Fault, Kind, Row, Where, shortened
from desktop_app.analyses.chances.syntax import LIST, NAME, Call, Literal, Name, Term, parse, parts
from desktop_app.stats.budget import Budget

_OTHER_WORDS = {"DICE": "DIE", "ROLL": "DIE", "MEAN": "AVERAGE", "AVG": "AVERAGE", "CHOOSE": "PICK"}
_OTHER_WORDS |= {"RAND": "CHANCE", "COIN": "CHANCE", "RANDBETWEEN": "DIE", "YES": "TRUE", "NO": "FALSE"}


@dataclass(frozen=True, eq=False)
class Model:
    rows: Sequence[Row]
    terms: Mapping[int, Term]  # by row, for those that parse
    named: Mapping[str, int]  # the row of each name
    uses: Mapping[int, frozenset[int]]  # the rows that each row names
    order: Sequence[int]  # each row after those that it names
    faults: Mapping[int, Fault]  # the first of each row

    def of_kind(self, kind: Kind) -> list[int]:
        return [row for row in self.terms if self.rows[row].kind is kind]

    def whole(self, row: int) -> Where:
        return Where(row, 0, len(self.rows[row].formula))

    @cached_property
    def lists(self) -> set[int]:
        """The rows whose value is a list."""
        found: set[int] = set()
        for row in self.order:
            if _is_list(self.terms[row], self.named, found):
                found.add(row)
        return found

    def is_list(self, term: Term) -> bool:
        return _is_list(term, self.named, self.lists)


def _is_list(term: Term, named: Mapping[str, int], lists: set[int]) -> bool:
    if isinstance(term, Call):
        makes_one = term.function in (LIST, "REPEAT", "WITHOUT")
        return makes_one or any(_is_list(option, named, lists) for option in options_of(term))
    return isinstance(term, Name) and named[term.key] in lists


def options_of(call: Call) -> Sequence[Term]:
    """The values that a call hands on as they are."""
    if call.function == "IF":
        return call.arguments[1:]
    return call.arguments[::2] if call.function == "WEIGHTED" else ()


def read_model(rows: Sequence[Row], budget: Budget) -> Model:
    filled = {index: row for index, row in enumerate(rows) if not row.is_blank}
    named: dict[str, int] = {}
    faults: dict[int, Fault] = {}
    for index, row in filled.items():
        if row.kind is Kind.LET:
            if fault := _name_fault(row.name, index, named):
                faults[index] = fault
            else:
                named[row.name.casefold()] = index
    terms, uses = {}, {}
    for index, row in budget.paced(filled.items()):
        term = parse(row.formula, index)
        if isinstance(term, Term):
            terms[index] = term
            keys = (part.key for part in parts(term) if isinstance(part, Name))
            uses[index] = frozenset(named[key] for key in keys if key in named)
        fault = term if isinstance(term, Fault) else next(_term_faults(term, index, named, rows), None)
        if fault:
            faults.setdefault(index, fault)
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        order, fault = [], _cycle_fault(error.args[1][:0:-1], rows, terms)
        faults.setdefault(fault.where.row, fault)
    return Model(rows, terms, named, uses, order, dict(sorted(faults.items())))


def _name_fault(name: str, row: int, named: Mapping[str, int]) -> Fault | None:
    where = Where(row, 0, len(name), in_name=True)
    if not name:
        return Fault(where, "Give this row a name, or make it a Given or Show row.")
    if name.casefold() in TRUTHS:
        return Fault(where, f"{name.upper()} already has a meaning. Choose another name.")
    if (earlier := named.get(name.casefold())) is not None:
        return Fault(where, f"Row {earlier + 1} is already called “{name}”. Choose another name.")
    if not re.fullmatch(NAME, name):
        fix = re.sub(r"^(?=\d)", "n", re.sub(r"\W+", "_", name).strip("_")) or "x"
        return Fault(where, f"A name is one word that starts with a letter, such as “{shortened(fix)}”.", fix)
    return None


def _term_faults(term: Term, row: int, named: Mapping[str, int], rows: Sequence[Row]) -> Iterator[Fault]:
    for part in parts(term):
        where = Where(row, part.start, part.end)
        if isinstance(part, Name) and part.key not in named:
            yield _unknown_name(part.text, where, named, rows)
        elif isinstance(part, Call) and part.function in FUNCTIONS:
            if reason := _wrong_count(part):
                yield Fault(where, reason)
        elif isinstance(part, Call) and _is_function_name(part.function):
            typed = re.compile(NAME).match(rows[row].formula, part.start)
            yield _unknown_function(part.function, Where(row, part.start, typed.end() if typed else part.end))


def _is_function_name(word: str) -> bool:
    return word == word.upper() and bool(re.match(NAME, word))


def _closest(word: str, known: Iterable[str]) -> str | None:
    spellings = {each.upper(): each for each in known}
    word = _OTHER_WORDS[word.upper()] if _OTHER_WORDS.get(word.upper()) in spellings else word.upper()
    return next((spellings[match] for match in get_close_matches(word[:60], spellings, 1)), None)


def _unknown_name(name: str, where: Where, named: Mapping[str, int], rows: Sequence[Row]) -> Fault:
    cause = f"No row is called “{shortened(name)}”."
    if any(row.kind is not Kind.LET and row.name.casefold() == name.casefold() for row in rows):
        return Fault(where, f"“{name}” only labels a Given or Show row. Make that a Let row to use it here.")
    if name.upper() in FUNCTIONS:
        return Fault(where, f"{cause} The function needs brackets: {FUNCTIONS[name.upper()].usage}.")
    others = [rows[row].name for row in named.values() if row != where.row]
    if match := _closest(name, [*others, "TRUE", "FALSE"]):
        return Fault(where, f"{cause} Did you mean “{match}”?", match)
    return Fault(where, f'{cause} Add one, or put text in quotes: "{shortened(name)}".', f'"{name}"')


def _unknown_function(name: str, where: Where) -> Fault:
    cause = f"There is no function called {shortened(name)}."
    if match := _closest(name, FUNCTIONS):
        return Fault(where, f"{cause} Did you mean {match}?", match)
    return Fault(where, f"{cause} Choose {numerals.listed(list(FUNCTIONS), 'or', most=len(FUNCTIONS))}.")


def _wrong_count(call: Call) -> str | None:
    function, count = FUNCTIONS[call.function], len(call.arguments)
    if function.name == "WEIGHTED" and count % 2:
        return f"Every value needs a weight after it: {function.usage}."
    if function.least <= count <= function.most:
        return None
    size = "many" if count > function.most else "few"
    hint = " Write numbers like 0.5 and 1000, with no comma." if count > function.most else ""
    return f"{function.name} has too {size} values. It is written {function.usage}.{hint}"


def _cycle_fault(circle: list[int], rows: Sequence[Row], terms: Mapping[int, Term]) -> Fault:
    """Each row of the circle names the next."""
    at = circle.index(min(circle))
    first, *rest = circle[at:] + circle[:at]
    key = rows[rest[0] if rest else first].name.casefold()
    use = next(part for part in parts(terms[first]) if isinstance(part, Name) and part.key == key)
    through = f", through {numerals.listed([f'“{rows[row].name}”' for row in rest])}" if rest else ""
    reason = f"“{rows[first].name}” depends on itself{through}. Rows can’t go round in a circle."
    return Fault(Where(first, use.start, use.end), reason)


def stray_texts(model: Model) -> list[tuple[int, str]]:
    """Texts that are tested for but that no row can give, with their rows: most likely misspelt."""
    calls = [
        (row, part) for row, term in model.terms.items() for part in parts(term) if isinstance(part, Call)
    ]
    if any(call.function == "&" for _, call in calls):
        return []
    tested, made = [], set()
    for row, call in calls:
        for place, argument in enumerate(call.arguments):
            if isinstance(argument, Literal) and isinstance(argument.value, str):
                if call.function in ("=", "<>") or (place and call.function in ("WITHOUT", "COUNTIF")):
                    tested.append((row, argument.value))
                else:
                    made.add(argument.value.casefold())
    whole = (term.value for term in model.terms.values() if isinstance(term, Literal))
    made |= {value.casefold() for value in whole if isinstance(value, str)}
    return [(row, text) for row, text in tested if text[:1].isalpha() and text.casefold() not in made]
