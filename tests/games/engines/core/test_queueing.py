"""The language of a queue, and planning one, tried on Steam Works."""

import pytest

from games.engines.core import lines
from games.engines.core.queueing import Check, Planner, written
from games.engines.steam_works.title import TITLE
from tests.games.engines.steam_works.table import Table

ENGINE = TITLE.fullest_engine()


def read(text):
    return lines.read(text, ENGINE.parse)


@pytest.mark.parametrize(
    ("text", "now", "queue"),
    [
        ("queue use 3a", [], [[["use 3a"]]]),
        ("Queue:\nUse 3a\nTake steam\nOtherwise\nPass", [], [[["use 3a", "take steam"], ["pass"]]]),
        ("queue use 3a else use 2a, or else pass", [], [[["use 3a"], ["use 2a"], ["pass"]]]),
        ("queue use 3a else ask me", [], [[["use 3a"]]]),
        ("queue use 3a then take steam else pass", [], [[["use 3a", "take steam"], ["pass"]]]),
        (
            "queue my next turn\nuse 3a else pass\nqueue auto",
            [],
            [[["use 3a"], ["pass"]], [["auto"]]],
        ),
        ("use p2\ntake steam\nqueue pass", ["use p2", "take steam"], [[["pass"]]]),
        ("pass and queue use 1a", ["pass"], [[["use 1a"]]]),
        ("queue pass\nstatus\n\nBack on Monday!\nElse", ["status"], [[["pass"]]]),
        ("unqueue\npass", ["pass"], []),
        ("queue pass\nCancel my queue, please", [], []),
        ("queue clear\nqueue pass", [], [[["pass"]]]),
    ],
)
def test_orders_after_queue_are_for_later_turns(text, now, queue):
    reading = read(text)
    assert ([line.text for line in reading.lines], reading.queue) == (now, queue)
    assert not reading.misses
    assert read("\n".join(written(queue) or ["unqueue"])).queue == queue


@pytest.mark.parametrize(
    "text",
    [
        *("Queue at the post office was long", "else where", "Else", "Otherwise all is well."),
        *("The queue is long", "Queues are a bore", "Que sera sera", "Nothing else, pass it on"),
    ],
)
def test_prose_about_queues_stays_prose(text):
    assert read(text) == lines.Reading()
    assert read(f"queue pass\n{text}").queue == [[["pass"]]]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("queue", "Write a turn's orders after it"),
        ("queue 3a", "'use 3a'"),
        ("queue use 3a else whatever", "'whatever' is not an order"),
        ("queue usee 3a", "write 'use 3a'"),
        ("queu\nuse 3a", "write 'queue'"),
        ("que use 3a else pass", "write 'queue use 3a else pass'"),
        ("I'll queue pass", "write 'queue pass'"),
        ("queue use 3a?", "question mark"),
        ("use 3a\nelse pass", "part of a queued turn"),
        ("queue pass else ask me else use 3a", "Nothing can follow 'ask me'"),
        ("queue use 3a\nundo", "cannot be queued"),
        ("try\nqueue pass", "'try' is for this turn"),
        ("queue pass\n" * 6, "up to 5 turns"),
        ("queue pass" + " else pass" * 4, "up to 3 fallbacks"),
        ("queue" + "\npass" * 21, "up to 20 lines"),
    ],
)
def test_a_near_miss_of_a_queue_says_what_to_write(text, advice):
    assert advice in read(text).misses[0].problem


def planning(table, seat=1, *, aided=True):
    return Planner(TITLE, ENGINE, seat, aided), ENGINE.observe(table.state, seat)


def test_turns_beyond_those_left_in_this_round_are_for_the_next():
    table = Table()
    planner, seen = planning(table)
    assert planner.rounds(seen, 3) == [1, 1, 2]
    planner, seen = planning(table, seat=0)  # whose turn it is
    assert planner.rounds(seen, 3) == [1, 2, 2]
    planner, seen = planning(table.play(*["pass"] * 4), seat=0)
    assert planner.rounds(seen, 2) == [2, 2]


def test_a_later_turn_is_checked_as_the_earlier_ones_leave_things():
    planner, seen = planning(Table())
    steam = ["use p2", "take steam"]
    first, second, third = planner.check(seen, [[steam, ["use p2"]], [steam, ["pass"]], [steam]])
    assert first == [Check(), Check(unfinished=True)]
    assert "space p2 this round" in second[0].problem
    assert third == [Check()]


def test_the_choice_of_an_option_owes_nothing_to_what_it_would_draw():
    table = Table().device("electrical turbine", owner=1)
    planner, _ = planning(table, seat=0)
    options = [["use 1a", "draw 1", "take chrome"], ["pass"]]
    assert planner.choose(table.state, options) == (0, [])
    assert planner.choose(table.state, [["use 1a", "take chrome", "draw 1"], ["pass"]])[0] == 1


def test_without_aids_the_offer_is_a_pass_and_auto_does_not_stand():
    table = Table().device("clockwork monetiser", owner=2)
    planner, seen = planning(table, aided=False)
    assert [option.lines for option in planner.offer(seen, [])] == [["pass"]]
    assert "allows neither" in planner.check(seen, [[["auto"]]])[0][0].problem


def test_an_offer_tells_nothing_of_a_blind_draw():
    table = Table().device("electrical turbine", owner=2).belt("a", "-").belt("b", "-")
    planner, seen = planning(table.hold("electrical " * 5, seat=1))
    draws = planner.offer(seen, [])[0]
    assert draws.lines in (["use 1a", "draw 1"], ["use 1a", "peek 1"])
    assert [event.kind for event in draws.events] == ["sent", "clock"]
