import numpy as np
import pytest

from desktop_app.problems import Problem


@pytest.fixture
def checked(sheet):
    """A person grades 150 of 600 cases. The grader lets through a share of the candidate's failures."""

    def write(true_gain, lenient):
        rng = np.random.default_rng(3)
        old = rng.random(600) < 0.5
        new = old | (rng.random(600) < 2 * true_gain)
        graded = new | (rng.random(600) < lenient)
        old, new, graded = (np.where(side, "Pass", "Fail").tolist() for side in (old, new, graded))
        unseen = [""] * 450
        return sheet(
            old_judge=old, new_judge=graded, old_human=old[:150] + unseen, new_human=new[:150] + unseen
        )

    return write


def test_how_the_checked_cases_were_picked_is_asked(judge, checked):
    problem = judge(checked(0, 0.4))

    assert isinstance(problem, Problem)
    assert "random" in problem.message


def test_a_gain_that_is_only_the_graders_leniency_is_no_verdict(judge, checked):
    report = judge(checked(0, 0.4), checked="random")

    assert report.outcome == "cannot_tell"
    assert report.figure("low") < 0 < report.figure("high") < 0.15 < report.figure("graded_difference")
    assert any("The grader favours new" in check.text for check in report.checks)
    assert [line.name for line in report.picture.ranges] == ["Corrected", "As graded"]


def test_a_real_gain_stands_and_the_corrected_difference_is_given_beside_it(judge, checked):
    report = judge(checked(0.2, 0), checked="random")

    assert report.outcome == "better"
    assert report.figure("corrected_low") < 0.2 < report.figure("corrected_high")
    assert all(check.holds for check in report.checks)


def test_while_cases_keep_coming_the_correction_still_takes_a_false_verdict_away(judge, checked):
    report = judge(checked(0, 0.4), checked="random", keep_checking="yes")

    assert (report.outcome, report.figure("low")) == ("cannot_tell", None)


def test_cases_picked_on_suspicion_correct_nothing(judge, checked):
    report = judge(checked(0, 0.4), checked="other")

    assert report.figure("corrected_difference") is None
    assert not report.checks[0].holds
