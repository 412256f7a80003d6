import numpy as np
import pytest

from desktop_app.stats.ppi import powered_mean, reach_after_checking

HUMAN = np.repeat([1.0, 0, 1, 0], [29, 18, 2, 1])
GRADER = np.repeat([1.0, 0, 0, 1], [29, 18, 2, 1])
UNCHECKED = np.repeat([1.0, 0], [111, 39])


def test_the_corrected_rate_matches_ppi_python_and_its_range_is_no_narrower():
    found = powered_mean(HUMAN, GRADER, UNCHECKED, 0.95)

    # ppi-python 0.2.3 ppi_mean_pointestimate and ppi_mean_ci
    assert found.estimate == pytest.approx(0.7244875586007934)
    assert found.low < 0.6392654347733255 < 0.8097096824282612 < found.high


def test_a_corrected_difference_may_reach_below_zero():
    human, grader = np.repeat([[0.0, 1, 0], [0, 1, -1]], [22, 6, 2], axis=1)

    found = powered_mean(human, grader, np.repeat([0.0, 1, -1], [78, 12, 10]), 0.95, least=-1)

    assert found.estimate == pytest.approx(0.1344168391994479)  # ppi-python 0.2.3
    assert found.low < 0 and found.p_value > 0.05


def test_a_grader_that_passes_everything_is_ignored():
    found = powered_mean(HUMAN, np.ones(50), np.ones(150), 0.95)

    assert (found.weight, found.estimate) == (0, pytest.approx(31 / 50))


def test_more_checking_narrows_the_range():
    found = powered_mean(HUMAN, GRADER, UNCHECKED, 0.95)

    now, later, at_last = (reach_after_checking(HUMAN, GRADER, UNCHECKED, n, 0.95) for n in (0, 50, 150))

    assert now == pytest.approx(found.high - found.estimate)
    assert now > later > at_last


def test_in_groups_a_high_rate_gets_more_room_below_than_above():
    grades = (np.arange(1000) % 40 > 0).astype(float)

    found = powered_mean(grades[:200], grades[:200], grades[200:], 0.95, groups=np.arange(1000) % 40)

    assert found.low < 0.87  # R: binom.test(39, 40) starts at 0.868, for 39 good groups of 40
