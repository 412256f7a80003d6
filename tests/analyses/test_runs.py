import numpy as np
import pytest
from scipy import stats

from desktop_app.analyses.analysis import Inputs
from desktop_app.analyses.runs.fields import Amount
from desktop_app.problems import Problem

OLD = [94.18, 94.39, 94.35, 92.99, 93.81]
NEW = [95.98, 95.18, 96.23, 95.6, 95.01, 95.4]
SUMMARIES = {
    "baseline-mean": 94.3,
    "baseline-sd": 0.42,
    "baseline-runs": 9,
    "candidate-mean": 94.9,
    "candidate-sd": 0.36,
    "candidate-runs": 9,
}


@pytest.fixture
def typed(tellapart):
    def run(*flags, **changes):
        given = SUMMARIES | {name.replace("_", "-"): value for name, value in changes.items()}
        return tellapart("runs", *(f"--{name}={value}" for name, value in given.items()), *flags, "--json")

    return run


@pytest.fixture
def judged(tellapart, csv_file):
    return lambda header, rows, *flags: tellapart("runs", csv_file(header, rows), *flags, "--json")


def in_columns(old, new):
    return [(seed + 1, *pair) for seed, pair in enumerate(zip(old, new, strict=True))]


def in_rows(with_seeds):
    sides = (("old", OLD), ("new", NEW))
    return [(name, *[seed] * with_seeds, value) for name, runs in sides for seed, value in enumerate(runs)]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("seed,old,new", in_columns([*OLD, ""], NEW)),
        ("model,seed,accuracy", in_rows(with_seeds=True)),
        ("model,accuracy", in_rows(with_seeds=False)),
    ],
)
def test_every_run_counts_in_either_layout_though_the_numbers_of_runs_differ(judged, header, rows):
    found = judged(header, rows).json

    welch = stats.ttest_ind(NEW, OLD, equal_var=False)
    assert found["outcome"] == "better"
    assert found["figures"]["p_value"] == pytest.approx(welch.pvalue)
    assert found["figures"]["low"] == pytest.approx(welch.confidence_interval().low)


def test_several_rows_of_one_run_count_once(judged):
    found = judged("model,seed,accuracy", in_rows(with_seeds=True) * 2).json

    assert found["figures"]["baseline_runs"] == len(OLD)
    assert "averaged" in found["cautions"][0]


def test_training_and_test_scores_are_never_averaged_together(judged):
    rows = [
        (model, seed, split, score + seed / 1000)
        for model, train, test in (("old", 0.80, 0.80), ("new", 0.95, 0.75))
        for seed in range(5)
        for split, score in (("train", train), ("test", test))
    ]

    asked = judged("model,seed,split,acc", rows)
    found = judged("model,seed,split,acc", rows, "--only", "split=test").json

    assert asked.status == 2
    assert "split=test" in asked.err
    assert (found["outcome"], found["figures"]["difference"]) == ("worse", pytest.approx(-0.05))
    assert found["sentences"][0].startswith("Judged only where split is test")


def test_failed_runs_that_could_change_the_verdict_hold_it_back_until_the_user_chooses(judged):
    rows = in_columns([*OLD, 94.0], [*NEW[:4], "ERROR", "ERROR"])

    ways = [(), ("--errors", "skip"), ("--errors", "fail")]
    outcomes = [judged("seed,old,new", rows, *way).json["outcome"] for way in ways]

    assert outcomes == ["cannot_tell", "better", "cannot_tell"]


def test_a_system_with_no_results_cannot_be_told(judged):
    found = judged("seed,old,new", in_columns(OLD, [""] * 5)).json

    assert (found["outcome"], found["figures"]["difference"]) == ("cannot_tell", None)


def test_graded_cases_are_averaged_into_one_number_for_each_seed(judged):
    rows = [
        (model, seed, f"q{case}", int(case < skill + seed))
        for model, skill in (("old", 5), ("new", 12))
        for seed in range(4)
        for case in range(20)
    ]

    figures = judged("model,seed,case,passed", rows).json["figures"]

    assert (figures["baseline_runs"], figures["difference"]) == (4, pytest.approx(0.35))


def test_passes_and_failures_are_sent_to_compare_two(judged):
    assert "Compare two" in judged("case,old,new", in_columns(["pass", "fail"] * 3, ["pass"] * 6)).err


def test_the_example_has_a_verdict_and_a_chance(tellapart):
    found = tellapart("runs", "--example", "--json").json

    assert found["headline"] == "New recipe is better"
    assert 0.975 < found["figures"]["chance_better"] < 1


def test_typed_summaries_need_no_file(typed):
    welch = stats.ttest_ind_from_stats(94.9, 0.36, 9, 94.3, 0.42, 9, equal_var=False)

    figures = typed().json["figures"]

    assert (figures["t"], figures["p_value"]) == pytest.approx(welch)


@pytest.mark.parametrize(("spread", "mean"), [("0,5", 1.25), ("0.5", 1250)])
def test_the_other_numbers_show_what_the_comma_in_1_250_is(typed, spread, mean):
    assert typed(baseline_mean="1,250", baseline_sd=spread).json["figures"]["baseline_mean"] == mean


def test_when_lower_is_better_the_words_and_the_chance_turn_but_not_the_sign(typed):
    higher, lower = typed().json, typed("--lower-is-better").json

    assert (lower["outcome"], lower["figures"]["difference"]) == ("worse", higher["figures"]["difference"])
    assert lower["figures"]["chance_better"] == pytest.approx(1 - higher["figures"]["chance_better"])


def test_plausible_limits_move_the_chance_and_never_the_verdict(typed):
    plain, limited = typed().json["figures"], typed(mean_from=90, mean_to=99, sd_up_to=2).json["figures"]

    assert limited["chance_better"] == pytest.approx(0.9922, abs=0.0005)  # rjags, 300,000 draws
    assert np.array_equal(*([own[name] for name in ("low", "high", "p_value")] for own in (plain, limited)))


@pytest.mark.parametrize("changes", [{"baseline_runs": 1}, {"baseline_sd": 0, "candidate_sd": 0}])
def test_one_run_or_no_spread_cannot_be_told(typed, changes):
    found = typed(**changes).json

    assert (found["outcome"], found["figures"]["chance_better"]) == ("cannot_tell", None)


@pytest.mark.parametrize(
    ("changes", "flag"),
    [
        ({"baseline_mean": "94.3%", "candidate_mean": "94.9%"}, "--baseline-sd"),
        ({"mean_from": 90}, "--mean-to"),
        ({"mean_from": 99, "mean_to": 90, "sd_up_to": 2}, "--mean-to"),
        ({"mean_from": 0, "mean_to": 1, "sd_up_to": 0.1}, "--mean-from"),
    ],
)
def test_numbers_that_do_not_fit_together_are_explained_at_their_field(typed, changes, flag):
    assert flag in typed(**changes).err


def test_a_bare_fraction_among_per_cents_is_offered_both_ways():
    mean = Amount("baseline-mean", "Baseline mean", "")

    with pytest.raises(Problem, match=r"0\.85% or 85%"):
        mean.need(Inputs({mean.name: "0.85"}), per_cent=True)
