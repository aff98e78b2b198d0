"""The Fusion box: what it holds, and that bots find a use for all that is new in it."""

from collections import Counter
from itertools import permutations

import pytest

from games.engines.core.simulation.simulate import Tally
from games.engines.steampunk_rally.content.cards import BY_PARTS, DECKS, PART_DECKS, TOP_LEVEL
from games.engines.steampunk_rally.content.track import TRAPS, Route
from games.engines.steampunk_rally.measures import EXPLOSION, HAPPENINGS, facts
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.title import TITLE
from tests.support.bot_games import simulate

WHOLE = {"events": "on", "projects": "on", "placing": "on"}
ATOMIC = TITLE.engine(TITLE.content({"edition": "atomic"}))
CONTENT = TITLE.engine(TITLE.content({"edition": "fusion"})).content
PARTS = [card for card in CONTENT.cards.values() if card.deck in PART_DECKS]


def layouts(track):
    orders = permutations(range(5), 3)
    return [CONTENT.track(Route(track, middle, events=True)) for middle in orders]


def test_the_box_holds_its_counts():
    sizes = {deck: len(CONTENT.deck(deck)) for deck in (*DECKS, "artifact", "tripod", "project")}
    assert sizes == dict.fromkeys(DECKS, 40) | {"artifact": 10, "tripod": 10, "project": 18}
    assert len(PARTS) >= 40
    assert len(set(CONTENT.deck("boost"))) >= 16
    assert {card.valves for card in PARTS if card.deck == "copper"} == {0b1111}
    assert {CONTENT.cards[card].tiers[-1].level for card in CONTENT.deck("project")} == {TOP_LEVEL}


def test_the_twelve_inventors_all_differ():
    inventors = CONTENT.inventors.values()
    assert ", ".join(inventor.name for inventor in inventors) == (
        "Chatterjee, Earhart, Easley, Ellis, Lamarr, MacGill, Marvingt, Pachacuti, Piccard, "
        "Sakharov, Sikorsky, Turing"
    )
    cockpits = [CONTENT.cards[inventor.cockpit] for inventor in inventors]
    assert len({(card.groups, card.discard_bonus, card.gears) for card in cockpits}) == 12


def test_atomic_is_both_boxes():
    content = ATOMIC.content
    assert [len(content.deck(deck)) for deck in DECKS] == [80] * 4
    assert len(content.inventors) == 28
    assert set(content.tracks) == {"swiss-alps", "hoverdrome", "machu-picchu", "mars"}


def test_any_word_of_a_name_finds_its_card_in_either_box():
    cards = ATOMIC.content.cards
    words = Counter(word for name in cards for word in name.split())
    assert [word for word, times in words.items() if times > 1] == []
    assert max(len(card.name) for card in cards.values()) <= 20
    assert all(ATOMIC.parse(f"attach {name}") == steps.Attach(name) for name in cards)


@pytest.mark.parametrize(
    "has",
    [
        lambda card: card.overcharge,
        lambda card: card.gears,
        lambda card: card.discard_bonus,
        lambda card: card.number == BY_PARTS,
        lambda card: len(set(card.slots)) > 1,
        lambda card: any(effect.colour == "f" for effect in card.effects),
        lambda card: any(effect.kind == "hit" for effect in card.effects),
    ],
)
def test_each_new_kind_of_part_is_a_tenth_of_the_box_or_more(has):
    assert sum(card.copies for card in PARTS if has(card)) >= 12


def test_each_track_has_its_own_features_however_it_is_laid():
    for laid in layouts("machu-picchu"):
        zones = Counter(
            laid.zone(n) for n, s in enumerate(laid.spaces) if s.challenge == "artifact"
        )
        assert set(zones.values()) == {2}
        assert {space.challenge for space in laid.spaces} <= {"", "artifact", *TRAPS}
    for laid in layouts("mars"):
        assert {s.challenge for s in laid.spaces} == {"", "canal", "fusion-factory", "tripod"}
    assert min(len(t.free_spaces()) for name in CONTENT.tracks for t in layouts(name)) >= 3


@pytest.mark.slow(reason="whole games")
def test_bots_use_every_mechanism_in_at_most_five_and_a_half_waits_a_round():
    used, tally = Counter(), Tally()
    for edition, track in (("fusion", "mars"), ("atomic", "mars"), ("atomic", "machu-picchu")):
        options = WHOLE | {"edition": edition, "track": track}
        engine = TITLE.engine(TITLE.content(options))
        for seating, played in simulate(TITLE, options, ["steady"] * 5, 2, track):
            used += facts(engine, played.state, played.events).happenings
            tally.add(seating, played)
    assert [name for name in HAPPENINGS if name != EXPLOSION and not used[name]] == []
    assert tally.finished == tally.games
    assert tally.waits_per_round <= 5.5
