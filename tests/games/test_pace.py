from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.pace import Pace

LONDON = ZoneInfo("Europe/London")


def london(month, day, hour, minute=0):
    return datetime(2027, month, day, hour, minute, tzinfo=LONDON)


@pytest.mark.parametrize(
    ("opened", "due"),
    [
        (london(3, 1, 5), london(3, 1, 18)),
        (london(3, 1, 6), london(3, 1, 18)),
        (london(3, 1, 6, 1), london(3, 2, 18)),
        (london(3, 27, 17), london(3, 28, 18)),  # the clocks go forward
        (london(10, 30, 17), london(10, 31, 18)),  # and back
    ],
)
def test_a_daily_deadline_is_the_first_that_leaves_twelve_hours(opened, due):
    assert Pace(daily_at=time(18), time_zone="Europe/London").deadline(opened) == due


def test_hours_are_real_hours_across_a_clock_change():
    assert Pace(24, time_zone="Europe/London").deadline(london(3, 27, 12)) == london(3, 28, 13)


@pytest.mark.parametrize(
    ("pace", "opened", "due"),
    [
        ({"hours": 24}, london(3, 4, 20), london(3, 5, 20)),
        ({"hours": 24}, london(3, 5, 20), london(3, 8, 20)),
        ({"hours": 4}, london(3, 6, 10), london(3, 8, 4)),
        ({"daily_at": time(18)}, london(3, 5, 10), london(3, 8, 18)),
        ({"daily_at": time(8)}, london(3, 7, 10), london(3, 9, 8)),
    ],
)
def test_a_skipped_weekend_does_not_count(pace, opened, due):
    assert Pace(**pace, time_zone="Europe/London", skip_weekends=True).deadline(opened) == due


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    minutes=st.integers(0, 365 * 24 * 60),
    zone=st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe"]),
    hour=st.integers(4, 23),
    weekdays=st.booleans(),
)
def test_a_daily_deadline_keeps_its_local_time_all_year(minutes, zone, hour, weekdays):
    opened = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)
    due = Pace(None, time(hour), zone, weekdays).deadline(opened)
    local = due.astimezone(ZoneInfo(zone))
    assert local.time() == time(hour)
    assert timedelta(hours=12) <= due - opened <= timedelta(hours=37 + 49 * weekdays)
    assert not (weekdays and local.weekday() >= 5)


def test_a_games_likely_length_grows_with_its_pace_and_its_people():
    assert Pace(24).length_in_words(36, 3) == (
        "Likely to take about 4 weeks, or 5 weeks if every turn runs to its deadline."
    )
    assert "about 4 days" in Pace(4).length_in_words(36, 2)
    assert "as fast as you do" in Pace(24).length_in_words(36, 1)
