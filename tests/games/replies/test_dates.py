"""Dates and lengths, as people write them for a vacation or cover."""

import pytest

from accounts.models import Player
from games.errors import RequestError
from games.replies.parsing import absence_words, durations, reply_text
from games.replies.parsing.request_lines import read_request
from tests.support.calendar import MONDAY


def period(line):
    when = absence_words.read(read_request(line, leading=True).words).when
    found = durations.read_period(when, Player(), MONDAY)
    return f"{found.starts_at:%d %b %R} - {found.ends_at:%d %b %R}"


@pytest.mark.parametrize(
    "line",
    [
        "vacation 5 March to 8 March",
        "Vacation from the 5th to the 8th of March.",
        "holiday 5-8 Mar",
        "vacation March 5 – 8",
        "Vacation from Friday until Monday, thanks",
        "vacation Fri-Mon",
        "vacation Fri 5 March till Mon 8 March",
        "vacation 2027-03-05 to 2027-03-08",
        "vacation March 5, 2027 through March 8, 2027",
        "vacation from Friday for 4 days",
        "vacation four days from 5 March",
        "Book a vacation from 5 Mar to 8 Mar with a bot",
        "move my vacation to 5-8 March",
        "Let a bot cover for me in all my games from Friday to Monday",
    ],
)
def test_a_first_and_a_last_day(line):
    assert period(line) == "05 Mar 00:00 - 08 Mar 23:59"


@pytest.mark.parametrize(
    ("line", "runs"),
    [
        ("cover until Friday", "01 Mar 12:00 - 05 Mar 12:00"),
        ("cover for a week everywhere", "01 Mar 12:00 - 08 Mar 12:00"),
        ("vacation from today to tomorrow", "01 Mar 12:00 - 02 Mar 23:59"),
        ("vacation 27 Feb to 3 Mar", "01 Mar 12:00 - 03 Mar 23:59"),
        ("vacation 28 Dec to 3 Jan", "28 Dec 00:00 - 03 Jan 23:59"),
        ("vacation Monday to Monday", "08 Mar 00:00 - 15 Mar 23:59"),
    ],
)
def test_other_periods(line, runs):
    assert period(line) == runs


@pytest.mark.parametrize(
    "line", ["vacation 3/4 to 5/4", "vacation 30 Feb to 3 Mar", "vacation from 5 March"]
)
def test_dates_that_could_be_misread_are_refused_with_an_example(line):
    with pytest.raises(RequestError, match="3 Jan to 10 Jan"):
        period(line)


@pytest.mark.parametrize(
    "prose",
    ["Cover 2 spaces", "cover the boiler", "Cancel my vacation?", "Take cover!", "Take a holiday"],
)
def test_prose_and_moves_are_no_request(prose):
    assert reply_text.verbs(prose) == set()
