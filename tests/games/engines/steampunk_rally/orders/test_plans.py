"""What a plan promises, and that taking it does so."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games.engines.core import lines
from games.engines.core.contract import Plan
from games.engines.core.turn import Turn
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally import probe
from tests.games.engines.steampunk_rally.table import Table, drafting, racing, venting

ENGINE = TITLE.engine(TITLE.content({"edition": "classic"}))
ROAD = ". " * 20 + "finish . . ."


def board(turn):
    engine, state = turn.engine, turn.state
    seen, choices = (
        engine.observe(state, turn.seat, turn.turn_state),
        engine.choices(state, turn.turn_state),
    )
    return RallyPresenter(engine).board(seen, choices, ["Ada", "Bob"])


def offered(player):
    return {plan.name: plan for plan in board(player.turn).email.plans}


def after(turn, text):
    turn = replace(turn, turn_state=turn.turn_state.copy(), steps=turn.steps[:])
    report = turn.apply_lines(lines.read(text, turn.engine.parse).moves, Random())
    assert (report.refused, turn.submitted) == ([], True)
    return turn


@cache
def real_turns():
    """Five rounds of Vent Phases and Races on each track: fresh, and after a random step or two."""
    turns, rng = [], Random(1)
    for track in ("swiss-alps", "hoverdrome"):
        state = ENGINE.setup(TITLE.check({"track": track}, 2), 2, track)
        while (seats := ENGINE.pending(state)) and state.round <= 5:
            if state.racing or state.venting:
                turns += [Turn.open(TITLE, ENGINE, deepcopy(state), seat) for seat in seats]
                for _ in range(rng.randint(1, 2)):
                    legal = ENGINE.choices(state, turns[-1].turn_state)[:3]
                    if ENGINE.format(step := rng.choice(legal)) != "done":
                        ENGINE.apply(state, turns[-1].turn_state, step)
            played = {seat: Turn.open(TITLE, ENGINE, state, seat) for seat in seats}
            for turn in played.values():
                turn.play_out(TITLE.bot("steady"), rng)
            ENGINE.resolve(state, {seat: turn.turn_state for seat, turn in played.items()})
    return [(turn, board(turn)) for turn in turns]


def resolved(turn):
    """The racer once the wait is over, with a rival who does nothing."""
    state = deepcopy(turn.state)
    rival = Turn.open(TITLE, ENGINE, state, 1 - turn.seat)
    rival = after(rival, "done" if state.racing else "sell a cogs\ndone")
    ENGINE.resolve(state, {turn.seat: turn.turn_state.copy(), rival.seat: rival.turn_state})
    return ENGINE.observe(state, None).racers[turn.seat]


def test_a_plans_lines_do_just_what_its_number_does():
    plans = [(turn, plan) for turn, shown in real_turns() for plan in shown.email.plans]
    assert len(plans) > 50
    for turn, plan in plans:
        by_lines, by_number = after(turn, plan.body), after(turn, plan.line)
        assert by_lines.turn_state.racer == by_number.turn_state.racer
        assert not any(step.startswith("plan") for step in by_number.steps)


def test_a_plan_with_no_roll_ends_as_promised_and_one_with_rolls_nearly_always_in_its_range():
    seen = Counter()
    for turn, shown in real_turns():
        for plan in shown.email.plans:
            made = after(turn, plan.line)
            racer = resolved(made)
            assert plan.rolls == (made.turn_state.racer.rolls > turn.turn_state.racer.rolls)
            if plan.rolls:
                far, near = plan.reach
                seen["in range" if far <= racer.to_go <= near else "outside"] += 1
            elif not plan.outcomes[0].explodes:
                [end] = plan.outcomes
                held = (Counter(p.card for p in r.parts) for r in (turn.turn_state.racer, racer))
                lost = sorted((next(held) - next(held)).elements())
                assert (racer.to_go, racer.cogs, racer.gauge) == (end.to_go, end.cogs, end.gauge)
                assert lost == sorted(map(lines.tidy, end.lost))
                seen["exact"] += 1
    assert seen["exact"] > 20
    assert seen["in range"] > 9 * seen["outside"]


def test_plans_owe_nothing_to_the_seed_or_to_hidden_cards():
    for turn, shown in real_turns()[:12]:
        other = deepcopy(turn.state)
        probe.redeal(ENGINE, other, turn.seat, Random(0))
        assert board(replace(turn, state=other)).email.plans == shown.email.plans


def test_every_pick_is_a_whole_turn_at_the_last_pick_too():
    picks = [
        (t, pick) for t, shown in real_turns() for _, each in shown.email.picks for pick in each
    ]
    assert any(pick.vents for _, pick in picks)
    for turn, pick in picks:
        vents = [step for step in after(turn, pick.body).steps if step.startswith("vent")]
        assert bool(vents) == bool(pick.vents)


def test_safe_keeps_every_part_where_fast_pays_one_for_ground():
    _, ada, _ = racing(". . 1 " + ROAD)
    plans = offered(ada.has("wheel", "frame", pool="h6", bulb=False))
    safe, fast = plans["Safe"], plans["Fast"]
    assert (safe.lands, safe.costs) == ("Stays at 23 to go.", "Loses no part.")
    assert (fast.lands, fast.costs) == ("Gains 2 spaces: 21 to go.", "Loses Frame.")
    assert fast.lines == ["use h6 on wheel", "scrap frame", "done"]


def test_build_up_keeps_a_boost_that_the_others_spend():
    _, ada, _ = racing()
    plans = offered(ada.has(stash=["sprint"], bulb=False))
    assert plans["Safe"].costs == "Loses no part. Spends Sprint."
    assert (plans["Build up"].number, plans["Build up"].lines) == (3, ["done"])


def test_safe_spends_the_gauge_that_build_up_keeps():
    _, ada, _ = racing(". 2 " + ROAD)
    plans = offered(ada.has(pool="e3", gauge=2, bulb=False))
    assert (plans["Safe"].lands, plans["Safe"].costs) == (
        "Gains 1 space: 21 to go.",
        "Loses no part.",
    )
    assert plans["Build up"].lines == ["done"]


def test_plans_that_come_to_the_same_are_shown_once_and_every_number_still_works():
    _, ada, _ = racing()
    [plan] = offered(ada.has(pool="e6", bulb=False)).values()
    assert (plan.number, plan.also) == (1, [2, 3])
    assert after(ada.turn, "plan 3").steps == plan.lines == ["use e6 on ada motor", "done"]


def test_a_roll_gives_a_range_and_the_lines_stop_there():
    _, ada, _ = racing()
    plan = offered(ada.has("boiler", "skates", pool="h1", bulb=False))["Safe"]
    assert plan.lines == ["use h1 on boiler", "plan 1"]
    assert plan.lands == "Gains about 0–3 spaces: 17–20 to go."


def test_answers_and_raises_are_written_on_one_line():
    _, ada, _ = racing(". ( 3 3 | . . . ) " + ROAD)
    plan = offered(ada.has(pool="e4", cogs=9, bulb=False))["Safe"]
    assert plan.lines == ["raise e4 by 2", "use e6 on ada motor, right", "done"]


def test_a_plan_goes_on_from_the_players_own_steps_and_counts_the_fall_from_a_jump():
    _, ada, _ = racing(". . jump jump " + ROAD)
    ada.has(pool="e6").orders("use e6 on motor")
    assert offered(ada)["Safe"].lands == "Falls back 1 space: 23 to go."
    ada.orders("plan safe")
    assert ada.turn.steps[:2] == ["use e6 on ada motor", "bulb"]


def test_at_the_last_pick_a_plan_picks_and_vents_and_says_what_goes_into_the_race():
    _, ada, _ = venting()
    ada.has("rocket: h2 h2", hand=["pipe"], cogs=2)
    plan = offered(ada)["Safe"]
    assert plan.lines == ["sell pipe dice", "vent h2 on rocket", "vent h2 on rocket", "done"]
    assert plan.lands == "Starts the Race with 2 heat dice, and free slots for all."
    ada.orders("sell pipe cogs")
    assert offered(ada)["Safe"].lands == "Starts the Race with no dice."


def test_a_plan_can_be_tried_and_undone():
    _, ada, _ = racing()
    assert ada.has(pool="e6", bulb=False).orders("try plan 2").tried
    assert ada.turn.steps == []
    ada.orders("plan 2", "undo all")
    assert (ada.pool, ada.turn.submitted) == (["e6"], False)


def test_a_plan_is_refused_where_there_is_none():
    _, ada, _ = racing()
    assert "from 1 to 3" in ada.refused("plan 4")
    assert "from 1 to 3" in ada.refused("plan 0")
    ada.turn.title = replace(TITLE, plans=())
    assert "no plans" in ada.refused("plan 1")
    ada.orders("done")
    assert "already in" in ada.refused("plan 1")
    for player in (drafting()[1], venting(round=1)[1], Table().players[0]):
        assert offered(player) == {}
        assert "Vent Phase and the Race" in player.refused("plan 1")


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *(("Plan 2.", 2), ("plan2", 2), ("plan #3", 3), ("plan one", 1), ("Plan fast", 2)),
        *(("plan build-up", 3), ("Take plan 1, please", 1), ("the safe plan", 1)),
        ("plan 2 (fast)", 2),
    ],
)
def test_a_plan_is_named_as_people_name_it(typed, number):
    assert [line.order for line in lines.read(typed, ENGINE.parse).lines] == [Plan(number)]


def test_a_board_thinks_of_no_plan_until_one_is_asked_for(monkeypatch):
    _, ada, _ = racing()
    thoughts, decide = [], steady.decide
    monkeypatch.setattr(steady, "decide", lambda *given: thoughts.append(1) or decide(*given))
    shown = board(ada.has(pool="e6").turn)
    assert not thoughts
    assert shown.email.plans
    assert thoughts
