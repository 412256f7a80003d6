import pytest

from desktop_app.stats.agreement import Confusion, kappa, rogan_gladen


def test_kappa_and_its_range_match_the_textbook_on_a_large_sample():
    found = kappa(Confusion(678, 137, 89, 582), 0.95)

    # statsmodels: cohens_kappa([[678, 137], [89, 582]])
    assert found.kappa == pytest.approx(0.6949, abs=5e-5)
    assert (found.low, found.high) == pytest.approx((0.6583, 0.7314), abs=0.002)


def test_twenty_agreements_do_not_prove_a_perfect_grader():
    found = kappa(Confusion(10, 0, 0, 10), 0.95)

    assert found.low < 0.7 < found.kappa == found.high == 1


def test_one_grade_for_every_case_has_no_kappa_and_no_specificity():
    counts = Confusion(20, 0, 0, 0)

    assert (kappa(counts, 0.95), counts.specificity(0.95)) == (None, None)


def test_known_examples_correct_the_graders_rate():
    found = rogan_gladen(350, 500, Confusion(90, 10, 20, 80), 0.95)

    # R asht 1.0.1 prevSeSp
    assert (found.rate, found.low, found.high) == pytest.approx((0.714285714, 0.627773318, 0.811235235))
    assert not found.clipped


def test_a_rate_that_the_examples_cannot_explain_is_clipped():
    found = rogan_gladen(100, 100, Confusion(48, 2, 10, 40), 0.95)

    assert (found.rate, found.low, found.clipped) == (1, pytest.approx(0.965070342863355), True)


@pytest.mark.parametrize("known", [Confusion(5, 5, 5, 5), Confusion(2, 8, 9, 1), Confusion(9, 1, 0, 0)])
def test_a_grader_not_seen_to_beat_chance_gets_no_correction(known):
    assert rogan_gladen(50, 100, known, 0.95) is None
