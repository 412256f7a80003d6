import numpy as np
import pytest
from scipy import stats

from desktop_app.analyses.panes import PANES
from desktop_app.document.answer import answer
from desktop_app.files.opening import open_document


@pytest.fixture
def results(csv_file):
    def write(measure="result", **systems):
        rows = [(f"c{at}", name, value) for name in systems for at, value in enumerate(systems[name])]
        return csv_file(f"id,model,{measure}", rows)

    return write


def passing(count, cases=60, rest="Fail"):
    return ["Pass"] * count + [rest] * (cases - count)


def ranks(found):
    return [(row["system"], row["best_rank"], row["worst_rank"]) for row in found["tables"]["systems"]]


def test_neighbours_that_cannot_be_told_apart_share_their_ranks(tellapart, results):
    path = results(ash=passing(10), birch=passing(55), cedar=passing(32), elm=passing(30))

    found = tellapart("rank", path, "--json").json

    assert ranks(found) == [("birch", 1, 1), ("cedar", 2, 3), ("elm", 2, 3), ("ash", 4, 4)]
    assert found["headline"] == "birch is the best"


def test_a_pair_that_would_pass_alone_keeps_its_corrected_outcome_when_opened(results):
    document = open_document([results(ash=passing(36), birch=passing(33), cedar=passing(30))], None)
    assert 0.05 / 3 < stats.binomtest(6, 6).pvalue < 0.05

    report = answer(document, PANES["rank"]).report
    action = report.charts[1].action(0, 2)
    opened = answer(document.with_settings(PANES[action.pane], action.settings), PANES[action.pane]).report

    assert report.outcome == "cannot_tell"
    assert (opened.candidate, opened.baseline, opened.outcome) == ("ash", "cedar", "cannot_tell")


def test_times_are_ranked_by_their_typical_value_with_the_lowest_first(tellapart, results):
    random = np.random.default_rng(0)
    usual = random.lognormal(6, 0.3, 80)
    quick, slow = (usual * factor * random.lognormal(0, 0.05, 80) for factor in (0.6, 1.5))
    quick[0] *= 300

    found = tellapart("rank", results("latency_ms", slow=slow, usual=usual, quick=quick), "--json").json

    assert ranks(found) == [("quick", 1, 1), ("usual", 2, 2), ("slow", 3, 3)]
    assert found["tables"]["systems"][0]["typical"] == pytest.approx(stats.gmean(quick))


def test_timeouts_do_not_put_a_system_on_top(tellapart, results):
    path = results(ash=passing(25, rest="Timeout"), birch=passing(50), cedar=passing(48))

    undecided, failed = (
        tellapart("rank", path, "--json", *flags).json for flags in ([], ["--errors", "fail"])
    )

    assert undecided["outcome"] == "cannot_tell"
    assert not undecided["checks"][0]["holds"]
    assert ranks(failed)[-1] == ("ash", 3, 3)


def test_it_says_when_no_result_could_have_been_enough(tellapart, results):
    path = results(ash=passing(6, 6), birch=passing(0, 6), cedar=passing(3, 6))
    found = tellapart("rank", path, "--json").json

    assert stats.binomtest(7, 7).pvalue < 0.05 / 3 < stats.binomtest(6, 6).pvalue
    assert "fewer than 7 cases" in found["sentences"][-1]


def test_one_system_is_sent_to_one_score(tellapart, results):
    assert "One score" in tellapart("rank", results(ash=passing(30))).err


def test_the_example_has_two_contenders(tellapart):
    assert tellapart("rank", "--example", "--json").json["headline"].startswith("The best could be")
