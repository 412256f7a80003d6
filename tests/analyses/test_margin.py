import pytest
from scipy import stats

from desktop_app.analyses import margin
from desktop_app.analyses.analysis import Inputs
from desktop_app.problems import Problem


def test_the_exact_range_leads_and_the_rough_margin_stands_beside_it(tellapart):
    found = tellapart("margin", "--passes", 17, "--cases", 20, "--json").json

    exact = stats.binomtest(17, 20).proportion_ci()
    assert (found["figures"]["low"], found["figures"]["high"]) == pytest.approx(exact)
    assert found["headline"] == "The true rate could be 62.1% to 96.8%"
    assert "±15.6 points" in found["sentences"][1]


def test_a_perfect_score_is_not_given_a_margin_of_zero(tellapart):
    found = tellapart("margin", "--rate", "100%", "--cases", 30, "--json").json

    needed = found["figures"]["cases_needed"]
    assert "go by the range" in found["sentences"][1]
    assert stats.binomtest(needed, needed).proportion_ci().low >= 0.98
    assert stats.binomtest(needed - 1, needed - 1).proportion_ci().low < 0.98


def test_a_narrow_range_is_shown_with_enough_decimals(tellapart):
    assert "84.98% to 85.02%" in tellapart("margin", "--rate", "85", "--cases", "10,000,000").out


def test_more_passes_than_cases_is_explained_at_the_passes(tellapart):
    assert tellapart("margin", "--passes", 21, "--cases", 20).err.startswith("Passes: 21 is more than")


def test_with_both_a_rate_and_passes_it_asks_which_counts():
    settings = {"rate": "50%", "passes": "17", "cases": "20"}
    with pytest.raises(Problem) as asked:
        margin.run(Inputs(settings))

    options = asked.value.questions[0].options
    assert [margin.run(Inputs(settings | one.settings)).figure("rate") for one in options] == [0.5, 0.85]


@pytest.mark.parametrize("rate", ["17/20", "17 of 20", "850 in 1,000"])
def test_a_rate_may_be_typed_as_a_fraction(tellapart, rate):
    assert tellapart("margin", "--rate", rate, "--cases", 20, "--json").json["figures"]["rate"] == 0.85
