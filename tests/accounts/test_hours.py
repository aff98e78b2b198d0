from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import hours
from accounts.hours import Hours
from accounts.models import Player
from accounts.preferences import MAX_QUIET_HOURS

HOUR = timedelta(hours=1)
# In 2026 London's clocks go forward at 01:00 UTC on 29 March, and back on 25 October.
LONDON = hours.zone("Europe/London")
NIGHTS = Hours(LONDON, time(22), time(7))


def utc(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "offset"), [("", 0), ("UTC+05:30", 5.5), ("UTC-03:30", -3.5), ("Asia/Tokyo", 9)]
)
def test_a_stored_zone_gives_its_offset(name, offset):
    assert utc("01-01 00:00").astimezone(hours.zone(name)).utcoffset() == offset * HOUR


def test_a_new_player_sleeps_from_ten_to_seven_utc():
    assert Hours.of(Player()) == Hours(UTC, time(22), time(7))


@pytest.mark.parametrize(("day", "length"), [(date(2026, 3, 28), 23), (date(2026, 10, 24), 25)])
def test_six_in_the_evening_stays_so_across_a_clock_change(day, length):
    first = hours.at(day, time(18), LONDON)
    assert hours.next_time(time(18), LONDON, first) - first == length * HOUR


def test_a_time_that_the_clocks_skip_comes_an_hour_later():
    assert hours.next_time(time(1, 30), LONDON, utc("03-29 00:00")) == utc("03-29 01:30")


def test_a_time_that_the_clocks_repeat_comes_once():
    first = hours.next_time(time(1, 30), LONDON, utc("10-24 23:00"))
    assert first == utc("10-25 00:30")
    assert hours.next_time(time(1, 30), LONDON, first) == utc("10-26 01:30")


@pytest.mark.parametrize(
    ("when", "start", "end"),
    [
        ("01-05 12:00", "01-05 22:00", "01-06 07:00"),
        ("01-06 06:59", "01-05 22:00", "01-06 07:00"),
        ("01-06 07:00", "01-06 22:00", "01-07 07:00"),
        ("03-28 23:00", "03-28 22:00", "03-29 06:00"),
        ("10-24 23:00", "10-24 21:00", "10-25 07:00"),
    ],
)
def test_a_quiet_period_is_the_present_one_or_the_next(when, start, end):
    assert NIGHTS.quiet_period(utc(when)) == (utc(start), utc(end))


def test_quiet_hours_may_lie_within_one_day():
    siesta = Hours(UTC, time(13), time(15))
    assert siesta.awake_from(utc("01-05 13:00")) == utc("01-05 15:00")
    assert siesta.awake_from(utc("01-05 23:00")) == utc("01-05 23:00")


@pytest.mark.parametrize("quiet", [(None, None), (time(7), time(7))])
def test_without_quiet_hours_every_hour_is_a_waking_one(quiet):
    assert Hours(LONDON, *quiet).after_waking(30 * HOUR, utc("01-05 00:00")) == utc("01-06 06:00")


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("01-05 20:00", "01-05 22:00"),
        ("01-05 21:00", "01-06 08:00"),
        ("01-06 03:00", "01-06 09:00"),
        ("03-28 21:00", "03-29 07:00"),
        ("10-24 20:00", "10-25 08:00"),
    ],
)
def test_two_waking_hours_leave_out_the_night(start, end):
    assert NIGHTS.after_waking(2 * HOUR, utc(start)) == utc(end)


STEP = timedelta(minutes=30)
# Santiago changes at midnight, Nuuk an hour before it, and Lord Howe by half an hour.
CHANGES = [
    ("Europe/London", "03-27"),
    ("Europe/London", "10-23"),
    ("America/Santiago", "04-03"),
    ("America/Santiago", "09-04"),
    ("America/Nuuk", "03-27"),
    ("Australia/Lord_Howe", "10-02"),
]


@given(
    change=st.sampled_from(CHANGES),
    bedtime=st.integers(0, 47),
    sleep=st.integers(1, 2 * MAX_QUIET_HOURS),
    wait=st.integers(0, 144),
    steps=st.integers(1, 12),
)
def test_waking_time_adds_up_around_any_clock_change(change, bedtime, sleep, wait, steps):
    quiet = [(utc("01-01 00:00") + n * STEP).time() for n in (bedtime, bedtime + sleep)]
    mine = Hours(hours.zone(change[0]), *quiet)
    start = utc(f"{change[1]} 00:00") + wait * STEP
    end = mine.after_waking(steps * STEP, start)
    moments = [start + n * STEP for n in range((end - start) // STEP)]
    awake = [moment for moment in moments if mine.awake_from(moment) == moment]
    assert len(awake) == steps
    assert awake[-1] + STEP == end


def test_quiet_hours_hold_when_their_end_is_skipped_into_the_next_day():
    # Nuuk's clocks go from 23:00 on 28 March straight to midnight.
    evenings = Hours(hours.zone("America/Nuuk"), time(20), time(23, 30))
    assert evenings.quiet_period(utc("03-28 23:00")) == (utc("03-28 22:00"), utc("03-29 01:30"))


def test_a_time_in_words_is_local_and_gains_its_date_when_far_off():
    when = utc("07-07 17:00")
    assert NIGHTS.in_words(when, when - 24 * HOUR) == "Tue 18:00 BST"
    assert NIGHTS.in_words(when, when - 7 * 24 * HOUR) == "Tue 7 Jul 18:00 BST"
