"""Errors, missing results, and sets that were not run on the same cases."""

import pytest
from scipy import stats


def test_errors_that_decide_the_outcome_block_it_until_the_user_chooses(judge, sheet, split):
    path = sheet(**split(8, 1, also=[("Pass", "timeout")] * 6))

    report = judge(path)

    assert (report.outcome, report.figure("errors"), report.figure("low")) == ("cannot_tell", 6, None)
    failed, skipped = (judge(path, **action.settings) for action in report.actions)
    assert (failed.outcome, failed.figure("broken")) == ("cannot_tell", 7)
    assert (skipped.outcome, skipped.figure("left_out")) == ("better", 6)


def test_errors_that_change_nothing_are_left_out_with_a_line_that_says_so(judge, sheet, split):
    report = judge(sheet(**split(25, 1, also=[("Pass", "ERROR")] * 2)))

    assert report.outcome == "better"
    assert any(check.holds and "2 errors" in check.text for check in report.checks)


def test_among_scores_an_error_counts_as_the_worst_value_seen(judge, sheet):
    path = sheet(old=[5, 6, 2, 7, 4, 8], new=[6, 8, 3, 9, 5, "ERROR"])

    assert judge(path, errors="fail").figure("candidate_score") == pytest.approx(33 / 6)


def test_blanks_on_one_system_may_be_crashes_but_blanks_on_both_are_left_out(judge, sheet, split):
    one_sided = sheet("one", **split(9, 1, also=[("Pass", "")] * 8))
    even = sheet("both", **split(9, 1, also=[("Pass", ""), ("", "Pass")] * 4))

    assert (judge(one_sided).outcome, judge(even).outcome) == ("cannot_tell", "better")


def test_rows_that_one_file_lacks_count_like_blanks(judge, sheet, split):
    columns = split(9, 1, 40, 0)
    old, new = sheet("old", passed=columns["old"]), sheet("new", passed=columns["new"][:-8])

    assert (judge(old, new).outcome, judge(old, new, errors="skip").outcome) == ("cannot_tell", "better")


@pytest.mark.parametrize("baseline", ["old", "new"])
def test_a_rerun_of_only_the_failures_gives_no_verdict(judge, sheet, baseline):
    old = sheet("old", passed=["Fail"] * 20 + ["Pass"] * 60)
    new = sheet("new", passed=["Pass"] * 12 + ["Fail"] * 8)

    report = judge(old, new, errors="skip", baseline=baseline)

    assert (report.outcome, report.figure("p_value")) == ("cannot_tell", None)
    assert report.next_steps[0].startswith("Run new on all the cases")


def test_a_hard_set_on_which_the_baseline_nearly_always_fails_is_no_rerun(judge, sheet):
    old, new = (
        sheet("old", passed=["Pass"] + ["Fail"] * 42),
        sheet("new", passed=["Pass"] * 20 + ["Fail"] * 20),
    )

    assert judge(old, new).outcome == "better"


def test_sets_with_no_case_in_common_are_compared_as_separate_with_a_caution(judge, sheet):
    old = sheet("old", id=[f"a{n}" for n in range(80)], passed=["Pass"] * 48 + ["Fail"] * 32)
    new = sheet("new", id=[f"b{n}" for n in range(70)], passed=["Pass"] * 56 + ["Fail"] * 14)

    report = judge(old, new)

    tail = stats.fisher_exact([[48, 32], [56, 14]], alternative="less").pvalue
    assert report.figure("p_value") == pytest.approx(2 * tail)
    assert report.figure("broken") is None
    assert "no case in common" in report.cautions[0]


@pytest.mark.parametrize(("broken", "outcome"), [(7, "cannot_tell"), (38, "worse")])
def test_a_rerun_of_only_the_passes_shows_a_loss_only_if_no_fixes_could_undo_it(
    judge, sheet, broken, outcome
):
    old = sheet("old", passed=["Pass"] * 40 + ["Fail"] * 20)
    new = sheet("new", passed=["Fail"] * broken + ["Pass"] * (40 - broken))

    report = judge(old, new, errors="skip")

    assert (report.outcome, report.figure("broken")) == (outcome, broken)


def test_sets_that_barely_overlap_can_be_compared_whole(judge, sheet):
    old = sheet("old", passed=["Pass", "Fail"] * 50)
    new = sheet("new", id=[f"c{n}" for n in range(99, 199)], passed=["Pass"] * 88 + ["Fail"] * 12)

    report = judge(old, new)

    assert (report.outcome, report.figure("cases")) == ("cannot_tell", 1)
    assert judge(old, new, **report.actions[0].settings).outcome == "better"


def test_nothing_but_errors_fails_a_release_gate(tellapart, sheet):
    path = sheet(old=["Pass", "Fail"] * 10, new=["ERROR"] * 20)

    assert tellapart("compare", path, "--fail-on", "broken").status == 1
    assert tellapart("compare", path, "--fail-on", "worse").status == 2
