"""Fusion, Atomic and solo positions: what the page and the mails offer in each."""

from copy import deepcopy
from itertools import combinations
from random import Random

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from games.engines.core import lines
from games.engines.core.turn import Turn, parse_stored
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.state import Activation
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.faces import face
from games.presenters.steampunk_rally.offers.projects import ProjectProgress
from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally import small_set
from tests.games.presenters.steampunk_rally.drawing import lines_in, table_of
from tests.support.pages import words
from tests.support.templates import BARE_MAIL, BARE_PAGE, bare_table

ROAD = ". heat-trap . canal canal tripod ( 1 | . . ) fusion-factory tripod . 1 . finish . ."
SHEETS = ("track", "rivals")
EVENTS = ("2 cogs / discard any", "reinforce / heat")


def opened(seats=2, track=ROAD, **options):
    engine = TITLE.engine(small_set.fusion_document(track, events=EVENTS))
    options = TITLE.check({"edition": "atomic", "track": "mars", "events": "on"} | options, seats)
    return engine, engine.setup(options, seats, "a test")


def position(wait, *parts, seats=2, **fields):
    """Seat 0's turn, with these parts added and its racer's fields set."""
    engine, state = opened(seats, projects="on")
    while state.wait != wait:
        turns = {seat: Turn.open(TITLE, engine, state, seat) for seat in state.pending}
        for turn in turns.values():
            while not turn.submitted:
                legal = engine.choices(state, turn.turn_state)
                engine.apply(state, turn.turn_state, next(filter(is_plain, legal)))
        engine.resolve(state, {seat: turn.turn_state for seat, turn in turns.items()})
    for name in parts:
        card = engine.content.cards[name]
        state.decks[card.deck].remove(name)
        invention.attach(engine.content, state.racers[0], card)
    state.racers[0] = replace(state.racers[0], **fields)
    return Turn.open(TITLE, engine, state, 0)


def is_plain(step):
    return not isinstance(step, steps.Attach | steps.Stash)


def board(turn):
    engine, state = turn.engine, turn.state
    seen, choices = (
        engine.observe(state, turn.seat, turn.turn_state),
        engine.choices(state, turn.turn_state),
    )
    return RallyPresenter(engine).board(seen, choices, ["Ada", "Bob"][: len(state.racers)])


def drawn(turn, name):
    shown = board(turn)
    context = {
        "board": shown,
        "table": bare_table(observation=turn.engine.observe(turn.state, turn.seat, None)),
    }
    return render_to_string(f"steampunk_rally/{name}", BARE_MAIL | BARE_PAGE | context)


def pressable(turn):
    return set(lines_in(table_of(turn, "machine")))


def follow(turn, text):
    report = turn.apply_lines(lines.read(text, turn.engine.parse).moves, Random(0))
    assert not report.refused
    return turn


def essence(turn, step):
    """A step less its answers given ahead, and with a card of the hand by name."""
    if isinstance(step, (*steps.PICKS, steps.ChooseProject)) and len(step.card) == 1:
        return replace(step, card=turn.state.hands[turn.seat]["abcd".index(step.card)])
    if isinstance(step, steps.Use | steps.Bulb | steps.Play | steps.Reveal):
        return replace(step, answers=tuple(a for a in step.answers if a.word == "slot"))
    return step


@pytest.mark.parametrize(("seats", "options"), [(2, {"on-ramp": "on"}), (1, {})])
def test_every_choice_of_a_random_game_can_be_pressed_and_each_mail_renders(seats, options):
    track = small_set.FIVE_TILES | {"middle": ["tripod canal heat-trap"] * 5}
    engine, state = opened(seats, track, projects="on", placing="on", **options)
    rng, kinds = Random(1), set()
    while state.pending and state.round < 6:
        turns = {seat: Turn.open(TITLE, engine, state, seat) for seat in state.pending}
        for turn in turns.values():
            while legal := engine.choices(state, turn.turn_state):
                if (kind := (state.wait, *sorted({type(s).__name__ for s in legal}))) not in kinds:
                    kinds.add(kind)
                    check(turn, legal)
                building = [step for step in legal if not isinstance(step, steps.HOUSEKEEPING)]
                engine.apply(state, turn.turn_state, rng.choice(building))
        engine.resolve(state, {seat: turn.turn_state for seat, turn in turns.items()})
    assert {"PlaceTile", "ChooseProject", "Run"} <= {name for kind in kinds for name in kind}


def check(turn, legal):
    offered = {essence(turn, parse_stored(turn.engine, line)) for line in pressable(turn)}
    # A challenge tile is chosen by one tap, and its space by another.
    placings = [step for step in offered if isinstance(step, steps.PlaceTile)]
    offered |= {steps.PlaceTile(one.challenge, two.space) for one in placings for two in placings}
    # "Place no tile" stands for `done`, and the page ranks parts by whole lists.
    spared = {"done"} if turn.state.wait == "prepare" else set()
    wanted = [s for s in legal if not isinstance(s, steps.Scrap)]
    if any(isinstance(step, steps.ChooseProject) for step in legal):
        wanted = [s for s in wanted if not isinstance(s, steps.PlaceTile)]  # The tile comes next.
    missing = {turn.engine.format(s) for s in wanted if essence(turn, s) not in offered}
    assert missing <= spared
    assert all(words(table_of(turn, sheet).get_element_by_id("sheet")) for sheet in SHEETS)
    for name in ("board.html", "board.txt", "brief.html", "brief.txt"):
        assert drawn(turn, f"mail/{name}")
    assert (guide := board(turn).guide).explain(guide.suggest()).lines


def test_a_fusion_die_is_offered_each_slot_and_is_then_shown_in_its_own():
    turn = position("race", "rover", pool=["f7"], cogs=1)
    line = "use f7 on rover, steam slot"
    assert {line, "use f7 on rover, heat slot", "lower f7"} <= pressable(turn)
    tile = board(follow(turn, f"{line}, no pay")).position.me.machine.parts[-1]
    assert [(slot.colour, slot.die) for slot in tile.slots] == [("s", "f7"), ("h", ""), ("h", "")]


def test_an_offer_counts_the_gear_and_warns_of_the_burn_out_and_the_canal():
    turn = position("race", "crank", "burner", pool=["h3"], cogs=3, space=2)
    follow(turn, "gear up crank")
    offers = {o.line: o for group in board(turn).position.controls.groups for o in group.offers}
    assert offers["use h3 on crank"].label == "2 motion"
    assert "lost at the canal" in offers["use h3 on burner, no overcharge"].warning
    assert "Burner burns out" in offers["use h3 on burner, overcharge"].warning


def test_too_few_pips_and_a_trap_are_each_spelt_out():
    turn = follow(position("race", "crank", pool=["h1", "h6", "h2"]), "use h1 on crank")
    assert "fired nothing" in board(turn).position.controls.misfire
    question = board(follow(turn, "use h6 on crank")).position.controls.question
    assert question.heading == "Heat Trap: pay 1 heat die, or take 2 damage?"


def test_any_run_of_a_large_pool_can_be_pressed():
    pool = ["h1", "s1", "e1", "h2", "s2", "e2", "h3", "s3", "f4"]
    runs = {
        f"run {' '.join(dice)}"
        for size in range(1, 5)
        for dice in combinations(pool, size)
        if [int(die[1]) - int(dice[0][1]) for die in dice] == list(range(size))
    }
    turn = position("race", pool=pool)
    assert {line for line in pressable(turn) if line.startswith("run")} == runs


@pytest.mark.parametrize("seats", [1, 2])
def test_a_picks_link_is_a_whole_turn_though_an_event_and_a_discard_bonus_ask(seats):
    turn = position("pick", "sieve", "rover", seats=seats, due=(Activation("omen 0", 1),))
    turn.turn_state.racer.parts[-1].dice += ["h5", "h2", "s3"]
    assert any(line.startswith("choose") for line in pressable(turn))
    links = [pick for _, picks in board(turn).email.picks for pick in picks]
    assert len(links) >= 8
    for link in links:
        fresh = Turn(TITLE, turn.engine, turn.state, 0, deepcopy(turn.turn_state))
        assert follow(fresh, link.body).submitted


def test_a_solo_hand_keeps_its_letters():
    turn = follow(position("pick", seats=1), "sell b cogs")
    assert [card.letter for card in board(turn).position.controls.hand] == ["a", "c", "d"]


def test_a_crowded_races_mail_stays_small():
    parts = ("rover", "rover", "burner", "burner", "winch", "crank", "abacus", "hybrid", "flare")
    pool = ["f4", "f7", "f9", *(colour + pips for colour in "hse" for pips in "256")]
    turn = position("race", *parts, pool=pool, cogs=6, level=6)
    # Encoding adds a tenth or so, and the news and the plans come on top.
    assert len(drawn(turn, "mail/board.html").encode()) < 70_000


def test_a_projects_reward_reads_well_when_it_is_an_instruction():
    options = TITLE.check({"edition": "fusion", "projects": "on"}, 2)
    cards = TITLE.engine(TITLE.content(options)).content.cards.values()
    tiers = [(face(card), tier) for card in cards for tier in face(card).tiers]
    card, tier = next(pair for pair in tiers if pair[1].effect.startswith("discard"))
    assert f"if revealed now: {tier.effect}." in ProjectProgress(card, tier.level).standing
    assert f"next reward ({tier.effect})" in ProjectProgress(card, tier.level - 1).standing
