import pytest

from desktop_app import numerals
from desktop_app.fields import Count, Gap, Pairs, Rate, find_name
from desktop_app.problems import Problem


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1,000", 1000),
        ("0,85", 0.85),
        ("0,850", 0.85),
        ("69.1%", 0.691),
        ("85,5 %", 0.855),
        ("3,077,007", 3077007),
        ("1.234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("−2e3", -2000),
        (".5", 0.5),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert numerals.read_number(typed) == value


@pytest.mark.parametrize("typed", ["", "%", "-", "nan", "inf", "1e999", "1_000", "1.2.3", "12 apples"])
def test_other_text_is_not_a_number(typed):
    assert numerals.read_number(typed) is None


def test_rounding_never_turns_nearly_into_exactly():
    assert numerals.percent(0.99996) == "99.996%"
    assert numerals.percent(0.00003) == "0.003%"
    assert numerals.points(0.00004) == "0.004 points"
    assert numerals.percent(1) == "100%"


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0.031, "about 3 times in 100"), (0.0012, "about once in 1,000"), (1e-9, "less than once in 10,000")],
)
def test_a_chance_is_told_as_a_frequency(chance, words):
    assert numerals.frequency(chance) == words


@pytest.mark.parametrize("typed", ["85%", "85", "0.85", "0,85", "85,0 %"])
def test_a_rate_can_be_typed_in_many_ways(typed):
    assert Rate("rate", "Rate", "").parse(typed) == 0.85


@pytest.mark.parametrize("typed", ["1,000", "1.000", "1 000", "1e3"])
def test_a_count_takes_any_thousands_mark(typed):
    assert Count("cases", "Cases", "").parse(typed) == 1000


def test_a_gap_of_one_is_one_point_and_a_bare_half_is_asked_about():
    gap = Gap("margin", "Gap", "")

    assert gap.parse("1") == gap.parse("1 point") == gap.parse("0.01") == 0.01
    with pytest.raises(Problem, match=r"0\.5% or 50%"):
        gap.parse("0.5")


def test_a_new_pair_replaces_the_one_with_its_key():
    words = Pairs("value", "Words", "")

    assert words.merged(("a=pass", "b=fail"), ("a=0.5", "b=")) == ("a=0.5",)


def test_a_name_is_found_by_a_part_that_fits_only_one():
    assert find_name("V2", ["Prompt v1", "Prompt v2"], "system", "baseline") == "Prompt v2"
    with pytest.raises(Problem, match="More than one system fits"):
        find_name("prompt", ["Prompt v1", "Prompt v2"], "system", "baseline")
