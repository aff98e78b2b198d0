"""A host's line is read loosely, and ordinary talk is not taken for one."""

import pytest

from games.replies.parsing import reply_text


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("Call it off", "call off"),
        ("I’d like to cancel the game, thanks", "call off"),
        ("call off brass-otter", "call off"),
        ("Start anyway!", "start now"),
        ("start with master bots", "start now with master bots"),
        ("New pace: 3 days", "pace 3 days"),
        ("pace weekends off", "pace weekends off"),
        ("I agree.", "agree"),
        ("I disagree.", "refuse"),
        ("Make it 3 players", "seats 3"),
        ("Agree. Thanks!", "agree"),
        ("Start the game now", "start now"),
        ("Please remove me from the game", "decline"),
    ],
)
def test_a_request_is_read(text, request_):
    assert reply_text.transcript(text)[0] == [request_]


@pytest.mark.parametrize(
    "text",
    [
        "Pace yourself!",
        "Slow down",
        "Let's start",
        "Don't call it off",
        "I had to call off my trip",
        "cancel it",
        "I agree with Bea about the dice",
        "Shall we start now?",
        "Cy says she'll join tonight. Let's start the race!",
        "Can we start the game",
        "Let’s start now",
        "Begin the game.",
        "Let's start without Bea",
        "Nice move. I agree.",
        "I disagree. Boilers are better.",
        "Can we slow down to 3 days",
        "Slow down 2 spaces",
        "slow down 2 dice",
        "say call off",
        "pace 72 hours - as host, change the deadlines",
    ],
)
def test_talk_asks_for_nothing(text):
    assert not reply_text.verbs(text)
