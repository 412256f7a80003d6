"""Random small models, worked out a second time by listing every outcome of every draw."""

import itertools
import operator
import random
from collections import Counter
from fractions import Fraction

import pytest

from desktop_app.analyses.chances.model import read_model
from desktop_app.analyses.chances.rows import Faulty, Kind, Row
from desktop_app.analyses.chances.solving import solve
from desktop_app.stats.budget import Budget

# A formula is its text, and a function from the names' values to a list of (value, chance).


def constant(text, value):
    return text, lambda names: [(value, Fraction(1))]


def every(formulas, names):
    for draws in itertools.product(*(outcomes(names) for _, outcomes in formulas)):
        chance = Fraction(1)
        for _, part in draws:
            chance *= part
        yield [value for value, _ in draws], chance


def drawn(pattern, draw, *parts):
    def outcomes(names):
        found = Counter()
        for values, chance in every(parts, names):
            for value, share in draw(*values):
                found[value] += chance * share
        return list(found.items())

    return pattern.format(*(text for text, _ in parts)), outcomes


def applied(pattern, function, *parts):
    return drawn(pattern, lambda *values: [(function(*values), 1)], *parts)


def evenly(values):
    return [(value, Fraction(1, len(values))) for value in values]


def repeated(times, body):
    def outcomes(names):
        return [
            (tuple(values), chance * share)
            for count, chance in times[1](names)
            for values, share in every([body] * count, names)
        ]

    return f"REPEAT({times[0]},{body[0]})", outcomes


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = {"number": [], "test": [], "items": []}

    def make(self, kind, depth):
        if self.names[kind] and self.random.random() < (0.75 if depth <= 0 else 0.3):
            name = self.random.choice(self.names[kind])
            return name.upper(), lambda names: [(names[name], Fraction(1))]
        simple, compound = getattr(self, kind)(lambda kind="number": self.make(kind, depth - 1))
        return self.random.choice(simple if depth <= 0 else compound)()

    def die(self):
        sides = self.random.randint(2, 3)
        return drawn(f"DIE({sides})", lambda: evenly(range(1, sides + 1)))

    def number(self, part):
        third = Fraction(1, 3)
        simple = [
            self.die,
            self.die,
            lambda: constant("2", 2),
            lambda: drawn("PICK(-1,0.5,0.5)", lambda: evenly([-1, Fraction(1, 2), Fraction(1, 2)])),
            lambda: drawn("BINOMIAL(2,1/3)", lambda: [(0, 4 * third**2), (1, 4 * third**2), (2, third**2)]),
        ]
        return simple, [
            lambda: applied("({}+{}-{})", lambda a, b, c: a + b - c, part(), part(), part()),
            lambda: applied("({}*{}/4)", lambda a, b: Fraction(a * b) / 4, part(), part()),
            lambda: applied("MOD(ABS({}),2)", lambda a: abs(a) % 2, part()),
            lambda: applied("IF({},{},{})", lambda c, a, b: a if c else b, part("test"), part(), part()),
            lambda: drawn("WEIGHTED({},1,{},2)", lambda a, b: [(a, third), (b, 2 * third)], part(), part()),
            lambda: drawn("PICK({},{})", lambda a, b: evenly([a, b]), part(), part()),
            lambda: drawn("PICK({},{})", lambda a, b: evenly([*a, b]), part("items"), part()),
            lambda: applied("SUM({},{})", lambda a, b: sum(a) + b, part("items"), part("test")),
            lambda: applied("MAX({},{})", lambda a, b: max([*a, b]), part("items"), part()),
            lambda: applied("MIN({},9)", lambda a: min([*a, 9]), part("items")),
            lambda: applied("AVERAGE(1,{})", lambda a: Fraction(1 + sum(a), 1 + len(a)), part("items")),
            lambda: applied("COUNTIF({},{})", lambda a, b: a.count(b), part("items"), part()),
            lambda: applied('COUNTIF({},">"&{})', lambda a, b: sum(x > b for x in a), part("items"), part()),
        ]

    def test(self, part):
        simple = [lambda: drawn("CHANCE(30%)", lambda: [(True, Fraction(3, 10)), (False, Fraction(7, 10))])]
        return simple, [
            lambda: applied("({}<={})", operator.le, part(), part()),
            lambda: applied("({}<>{})", operator.ne, part(), part()),
            lambda: applied("({}={})", operator.eq, part("items"), part("items")),
            lambda: applied("AND({},{})", operator.and_, part("test"), part("test")),
            lambda: applied("OR({},NOT({}))", lambda a, b: a or not b, part("test"), part("test")),
        ]

    def items(self, part):
        simple = [lambda: repeated(constant("2", 2), self.die()), lambda: constant("{1,2,2}", (1, 2, 2))]
        return simple, [
            lambda: repeated(applied("{}-1", lambda n: n - 1, self.die()), self.make("number", 0)),
            lambda: repeated(constant("2", 2), part()),
            lambda: applied("{{{},{}}}", lambda a, b: (a, *b), part(), part("items")),
            lambda: applied(
                "WITHOUT({},{})", lambda a, b: tuple(x for x in a if x != b), part("items"), part()
            ),
            lambda: applied(
                "IF({},{},{})", lambda c, a, b: a if c else b, *map(part, ["test", *["items"] * 2])
            ),
        ]


def check(seed):
    maker = Maker(seed)
    rows, worlds = [], [({}, Fraction(1))]
    for name in "abcd":
        kind = maker.random.choice(["number", "number", "test", "items"])
        text, outcomes = maker.make(kind, maker.random.randint(0, 1))
        if len(worlds) * len(outcomes(worlds[0][0])) < 100:
            rows.append(Row(Kind.LET, name, text))
            maker.names[kind].append(name)
            worlds = [({**names, name: value}, p * q) for names, p in worlds for value, q in outcomes(names)]
    for _ in range(maker.random.randint(0, 2)):
        text, outcomes = maker.make("test", maker.random.randint(0, 2))
        rows.append(Row(Kind.GIVEN, "", text))
        worlds = [(names, p * q) for names, p in worlds for holds, q in outcomes(names) if holds]
    kinds = maker.random.choices(["number", "number", "test", "items"], k=maker.random.randint(1, 2))
    shows = [maker.make(kind, 3 - len(kinds)) for kind in kinds]
    expected, left = Counter(), sum(p for _, p in worlds)
    for names, p in worlds:
        for values, q in every(shows, names):
            expected[tuple(values)] += p * q / left
    maker.random.shuffle(rows)
    model = read_model(rows + [Row(Kind.SHOW, "", text) for text, _ in shows], Budget(60))
    assert not model.faults
    asked = (model, model.of_kind(Kind.SHOW), model.of_kind(Kind.GIVEN), Budget(60))

    if not left:
        with pytest.raises(Faulty, match="impossible"):
            solve(*asked)
        return
    found = solve(*asked)
    assert {outcome: found.joint.chance(outcome) for outcome in found.joint.weights} == expected, model.rows
    assert found.chance_of_conditions == left


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_random_small_models_agree_with_listing_every_outcome(first_seed):
    for seed in range(first_seed, first_seed + 50):
        check(seed)
