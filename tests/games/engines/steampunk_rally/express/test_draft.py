from random import Random

import pytest

from games.engines.core.errors import Unreadable
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally import probe, small_set
from tests.games.engines.steampunk_rally.express.table import (
    ExpressTable,
    building,
    rolled,
    sells_all,
)
from tests.games.engines.steampunk_rally.table import fusion

HANDS = (
    ["wheel", "boiler", "frame", "purse"],
    ["rocket", "fan", "tank", "sprint"],
    ["skates", "brush", "lamp", "patch"],
    ["sail", "cannon", "plate", "bomb"],
)


def dealt(seats):
    table, *players = building(seats=seats)
    table.deal_next(*HANDS)
    return table, *players


def test_a_seat_sees_the_three_hands_that_will_reach_it_and_takes_its_highest_wish_left():
    table, ada, _, cy, dee = dealt(4)
    assert table.seen_by(0) == [HANDS[0], HANDS[3], HANDS[2]]
    ada.orders("rank purse, bomb, plate, patch, lamp, brush")
    dee.orders("rank bomb, lamp, patch")
    cy.orders("rank patch")
    table.resolve()
    assert ada.hand == ["purse", "plate", "brush", "sprint"]
    assert ada.sees.own.missed == ["bomb", "patch", "lamp"]
    assert "You wanted Bomb, Patch and Lamp, which had gone." in table.story(0)
    assert not any("Plate" in line for line in table.story(1) if "drafted" in line)


def test_the_direction_at_the_deal_holds_for_that_draft_and_then_turns():
    table, ada, *_ = dealt(4)
    table.resolve()
    assert ada.hand == ["wheel", "cannon", "lamp", "sprint"]
    assert [hand.dealt_to for hand in ada.sees.own.coming] == [0, 1, 2]


def test_with_two_seats_the_first_hand_comes_round_again():
    table, ada, bob = dealt(2)
    assert [(hand.picks, hand.wishes_needed) for hand in ada.sees.own.coming] == [
        ((1, 3), 3),
        ((2,), 2),
    ]
    ada.orders("rank purse, frame, boiler, sprint, tank")
    bob.orders("rank fan, frame, wheel")
    table.resolve()
    assert (ada.hand, ada.sees.own.missed) == (["purse", "sprint", "boiler", "tank"], ["frame"])
    assert bob.hand == ["fan", "frame", "rocket", "wheel"]


def test_with_three_seats_the_last_card_comes_from_the_seats_own_hand():
    table, ada, *_ = dealt(3)
    table.resolve()
    assert ada.hand == ["wheel", "brush", "tank", "purse"]


@pytest.mark.parametrize("seats", range(2, 9))
def test_any_rankings_share_out_every_card_once(seats):
    rng = Random(seats)
    table, *players = building(seats=seats)
    cards = sorted(card for hand in table.state.next_hands for card in hand)
    for player in players:
        player.orders("rank " + " ".join(rng.sample("efghijkl", rng.randint(1, 8))))
    table.resolve()
    assert {len(player.hand) for player in players} == {4}
    assert sorted(card for player in players for card in player.hand) == cards


def test_done_fills_a_ranking_by_the_steady_bot_only_after_the_seat_was_asked():
    table, ada, *_ = building(seats=4)
    table.deal_next(["fuse", "left cap", "sail", "top cap"])
    rolled(ada).orders("rank l", "done")
    assert (ada.sees.wait, ada.sees.own.ranking) == ("rank", (7,))
    filled, _ = ada.orders("done").made
    assert filled.line.startswith("rank g l ")
    assert ada.turn.submitted


def test_without_aids_a_ranking_is_filled_as_dealt():
    table, ada, *_ = building(seats=4)
    table.deal_next(["fuse", "left cap", "sail", "top cap"])
    ada.turn.aided = False
    rolled(ada).orders("done")
    assert [made.line for made in ada.orders("done").made] == ["done"]
    table.resolve()
    assert ada.hand[0] == "fuse"


def test_a_later_ranking_goes_ahead_of_an_earlier_one_even_once_the_turn_is_in():
    _, ada, *_ = dealt(4)
    rolled(ada).orders("done", "rank e i j m n o")
    ada.orders("rank p h")
    assert (ada.turn.submitted, ada.sees.own.ranking) == (True, (3, 4, 5, 11, 8, 9))
    ada.orders("undo")
    assert (ada.turn.submitted, ada.sees.own.ranking) == (True, (0, 4, 5, 8, 9, 10))


@pytest.mark.parametrize(
    "line",
    [
        "rank f i k p n m",
        "Rank: F, I K, P N M.",
        "rank f / i k / p n m",
        "rank fikpnm",
        "rank f ik pnm",
        "rank 1: f 2: i, k 3: p, n, m",
        "rank f, i or k, p, n and m",
        "rank p i n f m k",
        "rank boiler, sail, plate, patch, brush, skates",
        "rank f, sail, k, patch, n and skates",
    ],
)
def test_a_ranking_is_read_as_people_write_it(line):
    _, ada, *_ = dealt(4)
    assert [made.line for made in ada.orders(line).made] == ["rank f i k p n m"]


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        ("wheel, fan, tank, lamp, fan, sail", "e i j o m n"),
        ("wheel, fan, tank, lamp, sail", "e i j o n"),
        ("wheel, sail, fan", "e n m"),
        ("sail, wheel, boiler", "e n"),
    ],
)
def test_a_name_that_two_hands_hold_is_for_the_hand_that_the_list_has_reached(names, letters):
    table, ada, *_ = building(seats=4)
    twins = ["fan", "sail", "lamp", "patch"], ["fan", "tank", "plate", "bomb"]
    table.deal_next(*HANDS[:2], *twins)
    assert ada.orders(f"rank {names}").made[0].line == f"rank {letters}"


def test_a_wrong_letter_or_name_is_refused_with_the_right_ones():
    table, ada, *_ = dealt(4)
    assert "lettered e to p, as in 'rank e i j m n o'" in ada.refused("rank a b c")
    assert "rocket" in ada.refused("rank rocket")
    with pytest.raises(Unreadable, match="rank f i k p n m"):
        table.engine.parse("rank 1 2 3")


@pytest.mark.parametrize("line", ["rank and file", "rank captain", "roll on friday", "rank me"])
def test_talk_of_ranks_and_rolls_is_no_order(line):
    assert not isinstance(ExpressTable().engine.parse(line), steps.Rank | steps.Roll)


def test_the_on_ramp_ranks_two_hands_and_the_round_after_it_adds_a_boost():
    table, ada, *_ = building(small_set.FIVE_TILES, 4, options=fusion("on-ramp"))
    assert [len(hand) for hand in table.seen_by(0)] == [3, 3]
    ada.has(stash=["sprint", "sprint"], gauge=3).orders("play sprint", "play sprint")
    table.resolve()
    decks = [table.engine.content.cards[card].deck for card in ada.hand]
    assert (len(decks), decks[-1]) == (4, "boost")
    assert [len(hand) for hand in table.seen_by(0)] == [4, 4, 4]


def run_out(table, *decks):
    for deck in decks:
        table.state.decks[deck], table.state.discards[deck] = [], []


def test_a_short_deck_is_made_up_from_another_and_cards_go_back_within_the_turn():
    table, ada, bob = building()
    ada.has(*["frame"] * 5, hand=HANDS[0][:2])
    bob.has(hand=HANDS[1][:2])
    run_out(table, "copper")
    table.resolve()
    assert [len(hand) for hand in table.state.next_hands] == [4, 4]
    assert (table.label, ada.sees.wait, bob.sees.wait) == ("R3 turn", "short-deck", "pick")
    assert "Discard 1 more copper card" in ada.refused("sell a cogs")
    ada.orders("discard 6")
    assert sells_all(ada).sees.wait == "pick"


def test_when_every_deck_is_short_the_hands_are_smaller_and_the_race_goes_on():
    table, ada, bob = building()
    ada.has(hand=["wheel"]), bob.has(hand=["boiler"])
    run_out(table, "gold", "silver", "copper", "boost")
    held = probe.cards_in_play(table.engine, table.state)
    table.resolve()
    assert ([len(hand) for hand in table.state.next_hands], ada.sees.own.coming) == ([1, 1], [])
    for _ in range(3):
        table.resolve()
    assert table.label == "R6 turn"
    assert probe.cards_in_play(table.engine, table.state) == held


def test_a_short_race_has_a_shorter_track():
    def spaces(length):
        options = TITLE.check({"length": length}, 4)
        engine = TITLE.engine(TITLE.content(options))
        return engine.progress(engine.setup(options, 4, "a test")).goal[1]

    assert spaces("short") < 0.6 * spaces("full")
