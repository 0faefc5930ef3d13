import pytest
from google.protobuf.duration_pb2 import Duration
from hypothesis import given
from hypothesis import strategies as st

from regulars.periods import period_text, read_period

DAY = 86_400


@given(
    st.integers(1, 200),
    st.sampled_from([1, 60, 3_600, DAY, 7 * DAY, 30 * DAY, 365 * DAY, 365 * DAY - 1]),
    st.just(0) | st.integers(0, 999_999_999),
)
def test_any_period_that_a_policy_can_hold_reads_back_from_its_text(count, unit, nanos):
    period = Duration(seconds=count * unit, nanos=nanos)
    assert read_period(period_text(period)) == period


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("90d", "90 days"),
        (" 12  Weeks ", "84 days"),
        ("6mo", "180 days"),
        ("30 mins", "30 minutes"),
        ("24h", "1 day"),
        ("730 days", "2 years"),
        ("7776000s", "90 days"),
        ("For ever", ""),
        ("never", ""),
    ],
)
def test_periods_are_read_as_people_write_them(typed, printed):
    assert period_text(read_period(typed)) == printed


@pytest.mark.parametrize(
    "typed", ["", "90", "d", "0d", "-1d", "6m", "5ms", "1.5 days", "1,000d", "1d 2h", "٩٠d"]
)
def test_an_unclear_period_is_refused(typed):
    with pytest.raises(ValueError, match="write it like"):
        read_period(typed)
