import numpy as np
import pytest

from desktop_app.stats.posterior import UniformPriors, reference_posterior, uniform_posterior
from desktop_app.stats.welch import Summary

A = Summary.of(np.array([94.18, 94.39, 94.35, 92.99, 93.81]))
B = Summary.of(np.array([94.98, 94.18, 95.23, 94.6, 94.01]))


def test_the_reference_prior_gives_the_behrens_fisher_answer():
    found = reference_posterior(A, B, 0.95)

    # R asht 1.0.1: bfTest
    assert found.above_zero == pytest.approx(0.927622704098494, abs=1e-6)
    assert (found.low, found.high) == pytest.approx((-0.311826619511326, 1.62382661951134), abs=1e-6)


def test_uniform_priors_agree_with_jags():
    found = uniform_posterior(A, B, UniformPriors(90, 99, 2), 0.95)

    # rjags, 300,000 draws
    assert found.above_zero == pytest.approx(0.90327, abs=0.002)
    assert (found.low, found.high) == pytest.approx((-0.433064743621789, 1.75914029075935), abs=0.0132)


@pytest.mark.parametrize(
    "posterior",
    [reference_posterior, lambda a, b, level: uniform_posterior(a, b, UniformPriors(0, 100, 5), level)],
)
def test_swapping_the_systems_mirrors_the_curve(posterior):
    forward, backward = posterior(A, B, 0.9), posterior(B, A, 0.9)

    assert forward.above_zero + backward.above_zero == pytest.approx(1)
    assert forward.low == pytest.approx(-backward.high)
    assert np.trapezoid(forward.density, forward.differences) == pytest.approx(1, abs=0.03)


def test_priors_that_rule_the_runs_out_give_no_posterior():
    assert uniform_posterior(A, B, UniformPriors(0, 1, 0.1), 0.95) is None
