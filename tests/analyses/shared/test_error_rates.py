"""A quick, seeded run of the simulation whose full table is in the manual."""

import pytest

from tests.benchmarks import simulation

SAMPLES = 500
SLACK = 0.03  # three standard errors of a 5% rate
LEAST_COVERAGE = {"Scores, 80% ties": 0.918}  # a shortfall that the manual states


@pytest.mark.parametrize(
    "design",
    [design for design in simulation.DESIGNS if "worst" not in design.name],
    ids=lambda design: design.name,
)
def test_equal_systems_rarely_get_a_verdict_and_ranges_hold_the_truth(design):
    rates = simulation.measure(design.draws[len(design.draws) // 2], SAMPLES)

    assert rates.false <= 0.05 + SLACK
    assert rates.coverage is None or rates.coverage >= LEAST_COVERAGE.get(design.name, 0.95) - SLACK


@pytest.mark.parametrize(
    "chances", [simulation.any_slice, simulation.any_pair, lambda samples: simulation.any_look(samples, 300)]
)
def test_many_chances_fool_the_naive_test_and_not_ours(chances):
    rates = chances(SAMPLES)

    assert rates.false <= 0.05 + SLACK < 0.15 < rates.naive_false


def test_rare_large_losses_give_verdicts_that_do_not_claim_the_average():
    verdicts, claims = simulation.rare_losses(20, 0.05, SAMPLES)

    assert claims < 0.02 < 0.25 < verdicts
