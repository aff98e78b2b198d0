"""The classic box: what it holds, and that it makes a race of the right length."""

import re
from collections import Counter
from itertools import permutations
from statistics import median

import pytest

from games.engines.steampunk_rally.content.cards import DECKS, PART_DECKS
from games.engines.steampunk_rally.content.track import Route
from games.engines.steampunk_rally.effects import tags_of
from games.engines.steampunk_rally.effects.parser import read_groups
from games.engines.steampunk_rally.orders.grammar import PROSE
from games.engines.steampunk_rally.rules import layout, steps
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally.table import Table
from tests.support.bot_games import simulate

ENGINE = TITLE.engine(TITLE.content({"edition": "classic"}))
CONTENT = ENGINE.content
CARDS = CONTENT.cards
TRACKS = ("swiss-alps", "hoverdrome")


def deck(name):
    return [card for card in CARDS.values() if card.deck == name]


def effects(card):
    return [effect for group in card.groups for effect in group]


def kinds(card):
    return {effect.kind for effect in effects(card)}


def layouts(track):
    return [CONTENT.track(Route(track, middle)) for middle in permutations(range(5), 3)]


def test_each_deck_has_forty_cards_and_enough_different_ones():
    assert [len(CONTENT.deck(name)) for name in DECKS] == [40] * 4
    assert sum(len(deck(name)) for name in PART_DECKS) >= 40
    assert len(deck("boost")) >= 16


def test_gold_moves_silver_makes_dice_and_copper_has_four_valves():
    assert all(kinds(card) & {"motion", "smooth"} for card in deck("gold"))
    assert all("gain" in kinds(card) for card in deck("silver"))
    assert {card.valves.bit_count() for card in deck("copper")} == {4}


def test_each_colour_has_a_like_share_of_the_parts_and_of_the_dice_for_sale():
    cards = [CARDS[name] for pile in DECKS for name in CONTENT.deck(pile)]
    fed = Counter(colour for card in cards for colour in set(card.slots))
    sold = Counter(colour for card in cards for colour in "".join(card.lots))
    for counts in (fed, sold):
        assert len(counts) == 3
        assert min(counts.values()) >= 0.28 * counts.total()


def test_the_sixteen_inventors_all_differ():
    inventors = CONTENT.inventors.values()
    assert ", ".join(inventor.name for inventor in inventors) == (
        "Ayrton, Bell, Carver, Curie, Edison, Einstein, Knight, Lovelace, Marconi, McCoy, Meitner, "
        "Santos-Dumont, Tesla, Toyoda, Wright Brothers, Zeppelin"
    )
    assert len({CARDS[inventor.cockpit].groups for inventor in inventors}) == 16
    assert len({inventor.style for inventor in inventors}) == 16


@pytest.mark.parametrize(
    ("name", "effect", "fields"),
    [
        ("ion thrusters", "2 motion, discard heat", {"number": 5, "lots": ("ee",), "cogs": 2}),
        ("thermocouple", "cog, electricity", {"slots": "h", "number": 0}),
        ("induction motor", "motion", {"number": 3}),
        ("wireless cabin", "reinforce / 5 cogs / electricity", {"bulb": True}),
        ("weather machine", "electricity, weather", {"timing": "vent", "lots": ("e",)}),
        ("optimization", "motion per 3 cogs", {"timing": "vent"}),
        ("difference engine", "4 cogs", {"timing": "any"}),
        ("faraday cage", "shield", {"timing": "vent"}),
        ("inspiration", "relight", {}),
    ],
)
def test_a_card_that_the_rulebook_shows_behaves_as_shown(name, effect, fields):
    assert CARDS[name].groups == read_groups(effect)
    assert {field: getattr(CARDS[name], field) for field in fields} == fields


def test_the_cards_that_the_rulebook_shows_in_part_fit_what_it_shows():
    assert re.fullmatch("ee+", CARDS["ion thrusters"].slots)
    assert re.fullmatch("e+", CARDS["induction motor"].slots)
    assert CARDS["steam vent"].lots == ("hh",)
    assert CARDS["blast pipe"].deck in PART_DECKS
    assert CARDS["flywheel"].storage > 0
    assert CARDS[CONTENT.inventors["curie"].cockpit].storage > 0


def test_only_inspiration_lights_the_bulb_again():
    cards = TITLE.engine(TITLE.content({"edition": "atomic"})).content.cards.values()
    assert [c.name for c in cards if "relights" in tags_of(c.effects)] == ["Inspiration"]


@pytest.mark.parametrize("edition", ["classic", "fusion"])
def test_a_fair_share_of_the_cards_sell_for_a_choice_of_dice(edition):
    content = TITLE.engine(TITLE.content({"edition": edition})).content
    cards = [content.cards[name] for pile in DECKS for name in content.deck(pile)]
    assert 0.3 < sum(len(card.lots) > 1 for card in cards) / len(cards) < 0.7


@pytest.mark.parametrize(
    ("line", "pool"), [("sell ornithopter heat", "hh"), ("sell weather machine dice", "e")]
)
def test_a_sale_pays_the_one_lot_that_the_card_shows(line, pool):
    table = Table(content=TITLE.content({"edition": "classic"})).start(["marconi", "curie"])
    ada = table.players[0].has(hand=["ornithopter", "kettle", "forge", "weather machine"])
    ada.orders(line)
    assert ada.pool == list(pool)


def test_marconi_can_build_the_example_machine_and_lose_its_thermocouple():
    marconi = CONTENT.inventors["marconi"]
    machine = [marconi.cockpit, marconi.part, "ion thrusters", "thermocouple"]
    assert machine[:2] == ["wireless cabin", "induction motor"]
    assert layout.can_join([CARDS[name].valves for name in machine])
    assert layout.can_join([CARDS[name].valves for name in machine[:-1]])


def test_names_are_short_and_cannot_be_taken_for_prose_or_orders():
    for card in CARDS.values():
        words = card.id.split()
        assert len(card.name) <= 20
        assert re.fullmatch("[a-z]{2,}( [a-z]+)*", card.id)
        assert not set(words) & {*PROSE, "and", "or", "on", "to", "then", "first", "dice"}
        assert ENGINE.parse(f"attach {card.id}") == steps.Attach(card.id)


def test_no_two_cards_share_a_word():
    words = Counter(word for name in CARDS for word in name.split())
    assert [word for word, cards in words.items() if cards > 1] == []


def test_no_combination_of_parts_can_run_without_end():
    """Electricity slots are never freed by dice, steam only by electricity, heat by either."""
    may_clear = {"e": {"s", "h"}, "s": {"h"}, "h": set()}
    for card in CARDS.values():
        assert card.is_boost or "relight" not in kinds(card), card.name
        for colour in card.slots:
            cleared = {effect.colour for effect in effects(card) if effect.kind == "discard"}
            assert cleared <= may_clear[colour], card.name
            assert "cool" not in kinds(card), card.name


@pytest.mark.parametrize("track", TRACKS)
def test_every_layout_has_room_for_three_challenges(track):
    assert len(CONTENT.tracks[track].middle) == 5
    assert min(len(laid.free_spaces()) for laid in layouts(track)) >= 3


@pytest.mark.parametrize("track", TRACKS)
def test_every_layout_has_a_fork_and_no_short_branch_is_also_the_gentle_one(track):
    for laid in layouts(track):
        forks = {space.fork for space in laid.spaces} - {0}
        assert forks
        for fork in forks:
            sides = [
                [space for space in laid.spaces if (space.fork, space.branch) == (fork, branch)]
                for branch in ("left", "right")
            ]
            short, long = sorted(sides, key=len)
            assert 1 <= len(long) - len(short) <= 2
            rougher = sum(s.terrain for s in short) > sum(s.terrain for s in long)
            assert rougher or any(space.challenge == "jump" for space in short)


def test_the_alps_have_printed_challenges_and_only_the_hoverdrome_jumps_and_crowds():
    alps, drome = (
        [{space.challenge for space in laid.spaces} - {""} for laid in layouts(track)]
        for track in TRACKS
    )
    assert all(printed and not printed & {"jump", "crowd"} for printed in alps)
    assert all(printed >= {"jump", "crowd"} for printed in drome)


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize("track", TRACKS)
def test_four_steady_bots_finish_in_six_to_eight_rounds(track):
    games = simulate(TITLE, {"track": track}, ["steady"] * 4, 7, "length")
    results = [played.result for _, played in games]
    assert all(result.by_the_rules for result in results)
    assert 6 <= median(result.rounds for result in results) <= 8
