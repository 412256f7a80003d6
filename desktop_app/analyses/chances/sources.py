"""The draws that a formula can make."""

from desktop_app.analyses.chances import values
from desktop_app.analyses.chances.values import Value, Wrong
from desktop_app.stats import convolution
from desktop_app.stats.budget import Budget
from desktop_app.stats.distribution import Distribution, uniform, weighted


def chance(budget: Budget, p: Value) -> Distribution:
    yes = values.probability(p)
    return weighted([(True, yes), (False, 1 - yes)], budget)


def die(budget: Budget, n: Value) -> Distribution:
    sides = values.whole(n, "The number of sides", 1)
    budget.take(sides, 1)
    return uniform(range(1, sides + 1), budget)


def binomial(budget: Budget, n: Value, p: Value) -> Distribution:
    return convolution.binomial(values.whole(n, "The number of tries", 0), values.probability(p), budget)


def pick(budget: Budget, items: tuple[Value, ...]) -> Distribution:
    if not items:
        raise Wrong("The list can be empty, and then there is nothing to pick.")
    return uniform(items, budget)


def place(budget: Budget, *weights: Value) -> Distribution:
    """Which of the weights is drawn, counting from 0."""
    if not any(weights):
        raise Wrong("The weights can all be zero. At least one must be above zero.")
    return weighted(list(enumerate(weights)), budget)
