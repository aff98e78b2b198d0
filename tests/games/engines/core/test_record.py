from copy import deepcopy

import pytest
from msgspec.structs import replace

from games.engines.core.record import Difference, check_rolls, replay
from tests.games.engines.playthrough import play, tables


@pytest.fixture
def game():
    return play(*next(table for table in tables() if table[-1] == 2))


@pytest.fixture
def record(game):
    return deepcopy(game.record)


def first_roll(record):
    return next((p.events, i) for p in record.phases for i, e in enumerate(p.events) if e.rolls)


def test_every_die_of_an_honest_record_is_checked(record):
    assert check_rolls(record) == sum(len(e.rolls) for p in record.phases for e in p.events) > 0


def test_a_summary_may_be_worded_another_way_but_a_score_may_not_differ(game, record):
    standings = record.result.standings
    standings[0] = replace(standings[0], summary="in an earlier release's words")
    replay(game.title, record)
    standings[0] = replace(standings[0], score=standings[0].score + 1)
    with pytest.raises(Difference, match="different result"):
        replay(game.title, record)


def test_another_seed_does_not_match_the_hash(record):
    with pytest.raises(Difference, match="seed does not match"):
        check_rolls(replace(record, seed="another"))


def test_other_content_does_not_match_the_hash(record):
    with pytest.raises(Difference, match="do not match their hash"):
        check_rolls(replace(record, content={}))


def test_a_changed_die_shows(record):
    events, index = first_roll(record)
    die, *others = events[index].rolls
    events[index] = replace(events[index], rolls=(replace(die, face=die.face % 6 + 1), *others))
    with pytest.raises(Difference, match="not from the seed"):
        check_rolls(record)


def test_a_skipped_roll_shows(record):
    events, index = first_roll(record)
    del events[index]
    with pytest.raises(Difference, match="not from the seed"):
        check_rolls(record)


@pytest.mark.parametrize(
    ("tamper", "answer"),
    [
        (lambda record: record.phases[1].orders[0].clear(), "did not finish"),
        (lambda record: record.phases[1].orders[0].insert(0, "hello"), "not an order"),
        (lambda record: record.phases[1].orders.pop(0), "other seats were due"),
        (lambda record: record.phases[1].events.pop(), "different events"),
        (lambda record: record.phases.pop(), "different result"),
        (lambda record: record.result.standings.reverse(), "different result"),
        (lambda record: record.content.clear(), "cannot be set up"),
        (lambda record: record.content["track"].clear(), "cannot be set up"),
    ],
)
def test_a_record_that_was_tampered_with_does_not_replay(game, record, tamper, answer):
    tamper(record)
    with pytest.raises(Difference, match=answer):
        replay(game.title, record)
