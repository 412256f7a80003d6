import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.stats.holm import holm, holm_confidence


def test_p_values_are_adjusted_in_the_order_given():
    # R: p.adjust(c(0.04, 0.01, 0.03, 0.6, 0.7), "holm")
    assert holm([0.04, 0.01, 0.03, 0.6, 0.7]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])


@given(st.lists(st.integers(1, 900), max_size=12))
def test_one_stricter_confidence_gives_the_same_outcomes_as_holm(steps):
    p_values = np.array(steps) / 10_007

    assert list(p_values < 1 - holm_confidence(p_values, 0.95)) == list(holm(p_values) < 0.05)
