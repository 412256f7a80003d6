import pytest
from scipy import stats

from desktop_app.analyses import totals
from desktop_app.analyses.analysis import Inputs
from desktop_app.report.model import Outcome


def judged(baseline, candidate, cases, **more):
    settings = {"baseline-cases": str(cases), "candidate-cases": str(cases), **more}
    for side, score in (("baseline", baseline), ("candidate", candidate)):
        settings[f"{side}-{'rate' if isinstance(score, str) else 'passes'}"] = str(score)
    return totals.run(Inputs(settings))


def test_two_points_on_400_cases_each_cannot_be_told_and_the_same_cases_would_tell_more():
    report = judged(284, 292, 400)

    assert report.outcome is Outcome.CANNOT_TELL
    assert report.figure("p_value") == pytest.approx(stats.fisher_exact([[284, 116], [292, 108]]).pvalue)
    assert "same cases would tell more" in report.next_steps[1]
    assert report.actions[0].settings.items() >= {"rate": "71%", "cases": "400", "difference": "2%"}.items()


def test_rates_give_the_same_answer_as_their_passes():
    assert judged("71%", "73%", 400).figures == judged(284, 292, 400).figures


def test_a_rate_that_fits_no_whole_count_says_how_it_was_rounded():
    assert "passed 36" in judged("71%", "80%", 50).cautions[0]


def test_swapping_the_systems_turns_better_into_worse():
    forward, backward = judged(24, 34, 40), judged(34, 24, 40)

    assert (forward.outcome, backward.outcome) == (Outcome.BETTER, Outcome.WORSE)
    assert forward.figure("low") == pytest.approx(-backward.figure("high"))


def test_a_gap_that_matters_can_show_that_the_candidate_is_no_worse():
    assert judged(284, 292, 400, margin="5%").outcome is Outcome.NO_WORSE
