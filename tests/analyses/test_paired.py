import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from desktop_app.analyses import paired
from desktop_app.analyses.analysis import Inputs
from desktop_app.report.model import Outcome


def judged(fixed, broken, **more):
    settings = {name.replace("_", "-"): str(value) for name, value in more.items()}
    return paired.run(Inputs({"fixed": str(fixed), "broken": str(broken), **settings}))


def test_five_disagreements_can_never_settle_it():
    report = judged(5, 0, cases=50)

    assert report.outcome is Outcome.CANNOT_TELL
    assert "at least 6" in report.next_steps[0]
    assert judged(6, 0, cases=50).outcome is Outcome.BETTER


def test_it_names_the_split_that_would_have_been_enough():
    assert "10 to 2" in judged(8, 4).next_steps[0]


def test_without_the_cases_there_is_a_verdict_but_no_size():
    report = judged(10, 2)

    assert report.figure("p_value") == pytest.approx(stats.binomtest(10, 12).pvalue)
    assert (report.outcome, report.figure("difference"), report.picture) == (Outcome.BETTER, None, None)


@given(st.integers(0, 40), st.integers(0, 40), st.sampled_from(["yes", ""]))
def test_the_marked_split_is_shaded_just_when_there_is_a_verdict(fixed, broken, keep_checking):
    report = judged(fixed, broken, keep_checking=keep_checking)

    luck, *_, marker = report.charts[-1].layers
    assert (report.outcome is Outcome.CANNOT_TELL) == (marker.x in luck.x)


def test_while_cases_keep_coming_it_takes_nine_in_a_row_and_shows_no_range():
    eight, nine = (judged(fixed, 0, cases=100, keep_checking="yes") for fixed in (8, 9))

    assert (eight.outcome, nine.outcome) == (Outcome.CANNOT_TELL, Outcome.BETTER)
    assert nine.figure("p_value") == pytest.approx(0.04296875)  # R 4.5.3, from lbeta
    assert (nine.figure("low"), nine.picture) == (None, None)
    assert nine.charts[0].title == "The evidence as cases arrive"


def test_a_gap_that_matters_can_show_that_there_is_no_difference_worth_having():
    assert judged(10, 10, cases=2000, margin="2%").outcome is Outcome.EQUIVALENT
    assert judged(10, 10, cases=2000, margin="2%", keep_checking="yes").cautions


@pytest.mark.parametrize("more", [("--cases", 4), ("--margin", "2%")])
def test_too_few_cases_or_none_for_a_margin_is_explained_at_the_cases(tellapart, more):
    assert tellapart("paired", "--fixed", 3, "--broken", 2, *more).err.startswith("Cases in all:")
