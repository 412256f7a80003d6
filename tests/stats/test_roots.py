import math

import pytest

from desktop_app.stats.roots import find_root


def test_a_root_is_found_where_plain_false_position_would_crawl():
    assert find_root(lambda x: x**10 - 0.5, 0, 1.5) == pytest.approx(0.5**0.1)


def test_the_ends_may_come_in_either_order():
    assert find_root(math.cos, 3, 0) == pytest.approx(math.pi / 2)


def test_with_both_ends_on_one_side_the_nearer_is_the_root():
    assert find_root(lambda x: x + 1e-17, 0, 1) == 0
