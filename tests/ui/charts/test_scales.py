import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.numerals import Style
from desktop_app.report.charts import Axis
from desktop_app.ui.charts.scales import Scale


def tick_texts(axis, values, pixels=400):
    return [text for _, text in Scale.fitting(axis, [values]).between(0, pixels).ticks(lambda _: 60)]


@pytest.mark.parametrize(
    ("axis", "values", "texts"),
    [
        (Axis("", Style.PERCENT), [0, 1], ["0%", "25%", "50%", "75%", "100%"]),
        (Axis("", Style.POINTS), [-0.06, 0.11], ["−5", "0", "+5", "+10"]),
        (Axis("", Style.COUNT), [0, 2], ["0", "1", "2"]),
        (Axis("", Style.COUNT, logarithmic=True), [10, 1e5], ["10", "100", "1,000", "10,000", "100,000"]),
        (Axis("", Style.PERCENT), [0.8498, 0.8502], ["84.98%", "84.99%", "85%", "85.01%", "85.02%"]),
    ],
)
def test_ticks_are_round_numbers_in_the_users_units(axis, values, texts):
    assert tick_texts(axis, values) == texts


def test_room_to_spare_never_suggests_a_rate_past_all_or_none():
    scale = Scale.fitting(Axis("", Style.PERCENT), [[0.01, 0.99]], padding=0.1)

    assert (scale.low, scale.high) == (0, 1)


@given(
    st.lists(st.floats(-1e15, 1e15, allow_subnormal=False) | st.just(float("nan")), max_size=4),
    st.sampled_from(Style),
    st.booleans(),
)
def test_any_values_give_an_axis_whose_ticks_differ(values, style, logarithmic):
    texts = tick_texts(Axis("", style, logarithmic=logarithmic), values)

    assert len(set(texts)) == len(texts)
