from tests.games.engines.steampunk_rally.table import racing

SIX_GOLD = ("wheel", "rocket", "skates", "paddle", "buffer", "sail")
SIX_BOOSTS = ("purse", "sprint", "patch", "bomb", "hook", "cage")


def leave(table, deck, *, cards, discards=0):
    state = table.state
    pile = state.decks[deck]
    state.decks[deck], state.discards[deck] = pile[:cards], pile[cards : cards + discards]


def test_a_deck_with_a_card_for_each_seat_is_not_reshuffled():
    table, *_ = racing()
    leave(table, "gold", cards=2, discards=5)
    table.resolve()
    assert (len(table.state.decks["gold"]), len(table.state.discards["gold"])) == (0, 5)


def test_a_deck_that_runs_short_is_reshuffled_and_turns_up_a_discard():
    table, ada, _ = racing()
    ada.has(*SIX_GOLD)
    leave(table, "gold", cards=1, discards=5)
    table.resolve()
    assert (len(table.state.decks["gold"]), len(table.state.discards["gold"])) == (3, 1)
    assert (table.label, len(ada.machine)) == ("R3 pick 1", 6)


def test_a_short_deck_turns_up_no_discard_if_that_leaves_too_few():
    table, ada, bob = racing()
    leave(table, "gold", cards=1, discards=1)
    table.resolve()
    assert (len(ada.hand), len(bob.hand), table.state.discards["gold"]) == (4, 4, [])


def test_a_deck_still_short_makes_each_seat_discard_down_to_four_of_it():
    table, ada, bob = racing()
    ada.has(*SIX_GOLD, "fan")
    bob.has(*SIX_GOLD[:4])
    leave(table, "gold", cards=0, discards=1)
    table.resolve()
    assert (table.label, table.state.pending) == ("R3 short deck", [0])
    assert ada.sees.own.give_back == {"gold": 2}
    assert "only for 'discard'" in ada.refused("attach a")
    ada.orders("discard wheel")
    assert "Discard 1 more gold card" in ada.refused("done")
    ada.orders("discard sail")
    assert ada.turn.submitted
    table.resolve()
    assert (table.label, len(ada.hand), len(bob.hand)) == ("R3 pick 1", 4, 4)


def short_of_boosts(*parts, stash=SIX_BOOSTS, **changes):
    table, ada, bob = racing(**changes)
    ada.has(*parts, stash=stash)
    leave(table, "boost", cards=0)
    table.resolve()
    return table, ada, bob


def test_a_short_boost_deck_takes_from_the_stash():
    table, ada, _ = short_of_boosts()
    ada.orders("discard purse", "discard cage")
    table.resolve()
    assert (table.label, ada.stash) == ("R3 pick 1", ["sprint", "patch", "bomb", "hook"])


def test_an_any_time_boost_can_be_played_rather_than_lost_to_a_short_deck():
    table, ada, bob = short_of_boosts()
    bob.has(stash=["patch"], gauge=-7)
    ada.orders("play purse", "play bomb")
    table.resolve()
    assert (table.label, ada.cogs) == ("R3 last chance", 4)
    bob.orders("play patch")
    table.resolve()
    assert (table.label, bob.machine) == ("R3 pick 1", ["bob motor"])


def test_a_shield_held_ready_and_then_given_back_is_not_played():
    table, ada, bob = racing(trick="shield")
    ada.has(stash=SIX_BOOSTS[:5])
    bob.has(stash=["trick", *SIX_BOOSTS[:4]])
    leave(table, "boost", cards=0)
    table.resolve()
    ada.orders("play bomb")
    bob.orders("play trick if needed", "discard trick")
    table.resolve()
    assert bob.gauge == -2


def test_a_boost_is_given_back_although_a_parts_name_holds_its_own():
    rack = {"name": "Rack", "effect": "cog", "copies": 40, "dice": "heat", "cogs": 1}
    _, ada, _ = short_of_boosts("rack and pinion", stash=["rack"] * 5, boost=[rack])
    ada.orders("discard rack")
    assert (len(ada.stash), ada.machine) == (4, ["rack and pinion"])
