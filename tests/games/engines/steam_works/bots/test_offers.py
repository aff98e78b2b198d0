"""The turns that are offered for a queue, and what becomes of them once rivals have moved."""

from collections import Counter
from random import Random

import pytest

from games.engines.core import lines
from games.engines.core.queueing import Check, Planner
from games.engines.core.turn import Turn
from games.engines.steam_works.title import TITLE
from tests.games.engines.steam_works.table import Table

ENGINE = TITLE.fullest_engine()
BUILD = [["build clockwork, monetiser"]]


def planner(seat=1):
    return Planner(TITLE, ENGINE, seat, aided=True)


def offered(table, *after):
    return [option.lines for option in planner().offer(ENGINE.observe(table.state, 1), after)]


def checked(table, *turns):
    return planner().check(ENGINE.observe(table.state, 1), turns)[-1]


def bare(**terms):
    """With nothing on the belts."""
    return Table(**terms).belt("a", "-").belt("b", "-")


def test_the_fallback_for_a_tile_is_the_next_best_tile():
    first, second, *_ = offered(Table().hold("clockwork steam electrical " * 2, seat=1))
    assert (first[0], second[0]) == ("use p1", "use p1")
    assert first[1] != second[1]


def test_nothing_is_offered_after_a_choice_that_no_rival_can_spoil():
    table = bare().hold("clockwork monetiser", seat=1)
    assert offered(table) == [["use p3", "build clockwork, monetiser"]]


def test_activating_my_source_is_the_fallback_for_when_a_rival_is_on_it():
    table = bare().device("clockwork monetiser", owner=1).hold("clockwork steam electrical " * 3, 1)
    table.works.players[1].money = 0
    options = offered(table)
    assert options == [["use 1a"], ["use p4", "activate 1a"]]
    assert planner().choose(table.play("use 1a").state, options)[0] == 1


def test_an_offer_uses_the_device_that_an_earlier_turn_builds_though_a_rival_builds_first():
    table = bare().hold("clockwork monetiser " + "clockwork steam electrical " * 3, seat=1)
    table.hold("steam condenser").works.players[1].money = 1
    options = offered(table, BUILD)
    assert options[0] == ["use p4", "activate new monetiser"]
    table.play("build steam, condenser", BUILD[0][0], "pass", "pass")
    assert planner().choose(table.state, options) == (0, [])
    assert table.send("; ".join(options[0])).made[1].line == "activate 2a"


def test_an_offer_does_not_rest_on_a_tile_that_an_earlier_turn_draws_blind():
    table = bare().device("electrical turbine", owner=2).hold("clockwork steam electrical", seat=1)
    options = offered(table, [["use 1a", "draw 1"]])
    assert options
    assert "build" not in str(options)


def test_new_is_my_last_device_or_my_last_with_that_tile():
    table = Table().powered("monetiser").powered("condenser").device("clockwork monetiser", owner=1)
    for line, meant in (("use new", "use 2a"), ("use new monetiser", "use 1a")):
        turn = Turn.open(TITLE, ENGINE, table.state, 0)
        assert turn.apply(ENGINE.parse(line), Random(0))[0].line == meant
    assert "No device of yours has the Scroll Rack" in table.refusal("use new rack")
    assert "no device yet" in Table().powered("monetiser", owner=1).refusal("use new")


def test_a_tile_is_added_to_the_device_that_the_same_turn_builds():
    table = Table().device("clockwork manufacturer upgrader", owner=2)
    table.hold("clockwork monetiser condenser")
    table.play("use 1a; build clockwork, monetiser layout 1; add condenser to new layout 1")
    assert table.tiles_of(2) == "clockwork condenser monetiser"


def test_a_number_that_a_rival_could_take_is_warned_of():
    table = Table().powered("condenser").hold("clockwork monetiser", seat=1)
    unbuilt, named, passing = checked(table, BUILD, [["use 2"], ["use new"], ["pass"]])
    assert 'Write "use new monetiser".' in unbuilt.caution
    assert (named, passing) == (Check(), Check())


@pytest.mark.parametrize(
    "option", [["use p4", "done"], ["use p2", "done"], ["use p4", "activate 1a"], ["use 1a"]]
)
def test_a_choice_that_would_gain_nothing_does_not_stand(option):
    table = bare().powered("librarifier", owner=1)
    assert "gain you nothing" in checked(table, [option])[0].problem
    assert planner().choose(table.play("pass").state, [option, ["pass"]])[0] == 1


def test_a_choice_gives_way_if_a_rival_has_left_it_nothing_to_do():
    table = bare().belt("a", "rack").device("clockwork librarifier", owner=1)
    options = [["use p4", "activate 1a"], ["pass"]]
    assert not checked(table, options)[0].problem
    assert planner().choose(table.play("take rack").state, options)[0] == 1


def test_a_space_can_still_be_blocked_on_purpose():
    table = bare().powered("librarifier").play("pass")
    assert "write 'use 1a; done'" in planner().choose(table.state, [["use 1a"]])[1][0]
    assert planner().choose(table.state, [["use 1a", "done"]]) == (0, [])


def played(state, seat, option):
    turn = Turn.open(TITLE, ENGINE, state, seat)
    assert not turn.dry_run(lines.read("\n".join(option), ENGINE.parse).moves).refused
    return turn


def holdings(turn):
    works = turn.turn_state.works
    me = works.players[turn.seat]
    built = sum(len(device.parts) for device in works.devices)
    counted = {"money": me.money, "chips": me.chips, "built": built, f"marker {works.marker}": 1}
    counted |= {"automaton": me.automaton == "ready", "seen": len(turn.turn_state.drawn)}
    return Counter(counted | me.sources) + Counter(me.tiles)


def passed(state, seat, option):
    """The same worker's pass."""
    use = ENGINE.parse(played(state, seat, option).steps[0])
    return played(state, seat, ["pass with automaton" if use.automaton else "pass"])


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize(("seats", "personas"), [(2, "mixed"), (3, "draft"), (5, "deal")])
def test_no_offer_is_worse_than_passing_and_none_is_played_for_nothing(seats, personas):
    state = ENGINE.setup(TITLE.check({"personas": personas}, seats), seats, f"offers/{seats}")
    rng, queue, met, mine = Random(seats), [], Counter(), planner(0)
    while not state.works.ended:
        turn = Turn.open(TITLE, ENGINE, state, state.works.turn)
        if turn.seat == 0 and queue:
            options = queue.pop(0)
            if (index := mine.choose(state, options)[0]) is not None:
                turn = played(state, 0, options[index])
                if turn.submitted and not turn.steps[0].startswith("pass"):
                    met["played"] += 1
                    assert holdings(turn) - holdings(Turn.open(TITLE, ENGINE, state, 0)) or any(
                        event.kind == "gained" for event in turn.turn_state.events
                    ), turn.steps
        turn.play_out(TITLE.bot("steady"), rng)
        ENGINE.resolve(state, {turn.seat: turn.turn_state})
        seen = ENGINE.observe(state, 0)
        while turn.seat == 0 and len(queue) < 3 and (offer := mine.offer(seen, queue)):
            *_, (foreseen, *_) = mine._samples(seen, queue)
            queue.append([option.lines for option in offer])
            for option in queue[-1]:
                if not option[0].startswith("pass"):
                    met["offered"] += 1
                    gain = holdings(played(foreseen, 0, option))
                    assert gain - holdings(passed(foreseen, 0, option)), option
    assert met["played"] > 5
    assert met["offered"] > 20
