"""The functions of the formula language, as the editor and the checks know them."""

from dataclasses import dataclass

ANY = 10_000


@dataclass(frozen=True)
class Function:
    name: str
    takes: str
    help: str
    least: int = 1
    most: int = ANY
    draws: bool = False

    @property
    def usage(self) -> str:
        return f"{self.name}({self.takes})"


FUNCTIONS = {
    function.name: function
    for function in (
        Function("CHANCE", "p", "Yes with this chance, otherwise no: CHANCE(30%).", 1, 1, draws=True),
        Function("DIE", "n", "A whole number from 1 to n, all equally likely: DIE(6).", 1, 1, draws=True),
        Function("PICK", "values…", "One of the values, or of a list, all equally likely.", draws=True),
        Function(
            "WEIGHTED",
            "value, weight, …",
            'One of the values, in proportion to its weight: WEIGHTED("red", 1, "green", 3).',
            least=2,
            draws=True,
        ),
        Function("BINOMIAL", "n, p", "How many of n tries succeed, each with chance p.", 2, 2, draws=True),
        Function("REPEAT", "n, formula", "A list of n fresh draws: REPEAT(3, DIE(6)).", 2, 2, draws=True),
        Function("WITHOUT", "list, values…", "The list with every copy of these values taken out.", 2),
        Function("SUM", "values…", "The total of values or lists. A yes counts as 1."),
        Function("MIN", "values…", "The smallest of values or lists."),
        Function("MAX", "values…", "The largest of values or lists."),
        Function("AVERAGE", "values…", "The mean of values or lists."),
        Function(
            "COUNTIF", "list, test", 'How many in the list equal a value, or pass a test like ">4".', 2, 2
        ),
        Function("IF", "test, then, otherwise", "One value if the test is true, another if not.", 2, 3),
        Function("AND", "tests…", "Yes if all the tests are true."),
        Function("OR", "tests…", "Yes if at least one test is true."),
        Function("NOT", "test", "Yes if the test is false.", 1, 1),
        Function("ABS", "number", "The number without its sign.", 1, 1),
        Function("INT", "number", "The number rounded down to a whole one.", 1, 1),
        Function(
            "ROUND", "number, decimals", "The nearest number with so many decimals: ROUND(2.5, 0) is 3.", 2, 2
        ),
        Function("MOD", "number, divisor", "What is left after dividing: MOD(7, 2) is 1.", 2, 2),
    )
}
TRUTHS = {"true": True, "false": False}
