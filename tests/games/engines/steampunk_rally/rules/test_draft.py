import pytest

from games.engines.steampunk_rally.content.cards import DECKS
from tests.games.engines.steampunk_rally.table import Table, drafting, racing, venting

HAND = ["wheel", "boiler", "frame", "purse"]


def test_a_hand_is_one_card_of_each_deck():
    table = Table(seats=8).start()
    for player in table.players:
        assert tuple(table.engine.content.cards[card].deck for card in player.hand) == DECKS


def test_a_round_has_five_waits():
    table, labels = Table().start(), []
    for _ in range(11):
        labels.append(table.label)
        table.resolve()
    waits = ["pick 1", "pick 2", "pick 3", "pick 4", "race"]
    assert labels == [f"R{n} {wait}" for n in (1, 2) for wait in waits] + ["R3 pick 1"]


def test_hands_pass_with_the_token_which_turns_over_each_round():
    table, ada, bob, cy = drafting(seats=3)
    passed = ada.hand[1:]
    table.resolve()
    assert bob.hand == passed
    table.play_to("R3 pick 1")
    passed = ada.hand[1:]
    table.resolve()
    assert cy.hand == passed


def test_play_order_starts_beside_the_token_and_follows_its_arrow():
    table, *_ = drafting(seats=4)
    table.state.token = 2
    assert table.state.play_order() == [2, 3, 0, 1]
    table.state.direction = -1
    assert table.state.play_order() == [1, 0, 3, 2]


def test_a_card_is_attached_sold_for_dice_or_cogs_or_stashed():
    table, ada, bob, cy, dee = drafting(seats=4)
    for player in table.players:
        player.has(hand=HAND)
    ada.orders("attach wheel")
    bob.orders("sell b dice")
    cy.orders("sell 3 cogs")
    dee.orders("stash purse")
    table.resolve()
    assert ada.machine == ["ada motor", "wheel"]
    assert (bob.pool, bob.cogs, table.state.discards["silver"][-1]) == (["h", "h"], 0, "boiler")
    assert (cy.pool, cy.cogs, table.state.discards["copper"][-1]) == ([], 2, "frame")
    assert dee.stash == ["purse"]


def test_a_boost_is_not_attached_nor_a_part_stashed():
    _, ada, _ = drafting()
    ada.has(hand=HAND)
    assert "Stash it or sell it" in ada.refused("attach purse")
    assert "Attach it or sell it" in ada.refused("stash wheel")
    assert "Pick a card first" in ada.refused("done")


def test_a_part_with_no_valve_to_join_by_is_refused():
    _, ada, _ = drafting(cockpit="left")
    ada.has("left cap", hand=["pipe", "top cap", "wheel", "purse"])
    assert "discard a part first" in ada.refused("attach top cap")
    assert "attach top cap" not in ada.choices


def test_rearranging_is_free_so_a_part_goes_in_between_others():
    _, ada, _ = drafting(cockpit="left")
    ada.has("left cap", hand=["pipe", "top cap", "wheel", "purse"])
    ada.orders("attach pipe")
    assert [part.card for part in sorted(ada.parts, key=lambda part: part.x)] == [
        "left cap",
        "pipe",
        "ada cabin",
    ]


def test_everything_is_sealed_until_the_wait_resolves():
    table, ada, bob = drafting()
    ada.has(hand=HAND, stash=["sprint"])
    before = bob.sees
    ada.orders("play sprint", "attach wheel")
    assert bob.sees == before
    table.resolve()
    assert bob.sees.racers[0].space == 2


def test_rivals_learn_that_a_boost_was_stashed_but_not_which():
    table, ada, bob = drafting()
    ada.has(hand=HAND).orders("stash purse")
    table.resolve()
    assert "You stashed Purse." in table.story(0)
    assert "Ada stashed a boost." in table.story(1)
    assert not any("Purse" in line for line in table.story(1) + table.story())
    assert bob.sees.racers[0].boosts == 1


def test_a_boost_is_played_from_the_wait_after_it_is_stashed():
    table, ada, _ = drafting()
    [refusal] = ada.has(hand=HAND).sends("stash purse", "play purse").refused
    assert "from the next pick on" in refusal.message
    table.resolve()
    ada.orders("play purse")
    assert (ada.cogs, ada.stash) == (4, [])


def test_an_older_copy_of_a_boost_just_stashed_can_be_played():
    _, ada, _ = drafting()
    report = ada.has(hand=HAND, stash=["purse"]).sends("stash d", "play purse", "play purse")
    assert (len(report.refused), ada.cogs, ada.stash) == (1, 4, ["purse"])


def test_a_boost_stashed_as_the_last_pick_is_played_at_once():
    _, ada, _ = venting()
    ada.has(hand=["purse"]).orders("stash purse", "play purse")
    assert ada.cogs == 4


def test_dice_gained_outside_the_race_are_unrolled_until_it_starts():
    table, ada, _ = venting()
    ada.has(hand=["wheel"], stash=["head of steam"]).orders("play head of steam", "sell a dice")
    assert sorted(ada.pool) == ["h", "h", "s", "s"]
    ada.will_roll(6, 1, 2, 3)
    table.resolve()
    assert ada.pool == ["h6", "h1", "s2", "s3"]


@pytest.mark.parametrize("line", ["use heat on wheel", "raise heat", "reroll heat", "bulb"])
def test_racing_waits_for_the_race(line):
    _, ada, _ = drafting()
    assert "only in the Race Phase" in ada.has("wheel", pool="h", cogs=1).refused(line)


def test_there_is_no_pick_in_the_race():
    _, ada, _ = racing()
    assert "no card to pick" in ada.refused("attach a")


def test_a_plain_pick_submits_without_done():
    _, ada, _ = drafting()
    ada.has(hand=HAND, stash=["purse"]).orders("attach wheel")
    assert ada.turn.submitted
