import pytest

from tests.games.engines.steampunk_rally.table import drafting, racing, venting


def test_a_boost_acts_on_its_owner_at_once_and_on_others_when_the_wait_resolves():
    table, ada, bob = drafting(trick="2 cogs, hit 1 all")
    ada.has(stash=["trick"]).orders("play trick")
    assert (ada.cogs, bob.gauge) == (2, 0)
    table.resolve()
    assert (ada.gauge, bob.gauge) == (0, -1)
    assert "trick" in table.state.discards["boost"]


def test_a_boost_with_a_phase_is_played_only_then():
    _, ada, _ = drafting()
    ada.has(stash=["storm", "second wind"])
    assert "Vent Phase" in ada.refused("play storm")
    assert "Race Phase" in ada.refused("play second wind")
    _, ada, _ = racing()
    assert "Vent Phase" in ada.has(stash=["storm"]).refused("play storm")


@pytest.mark.parametrize(("plays", "space"), [(("thrift", "purse"), 0), (("purse", "thrift"), 2)])
def test_a_boost_reads_its_owners_state_at_its_place_in_the_orders(plays, space):
    _, ada, _ = venting()
    ada.has(stash=plays).orders("sell a cogs", *(f"play {boost}" for boost in plays))
    assert (ada.space, ada.cogs) == (space, 6)


@pytest.mark.parametrize(("direction", "firers"), [(1, [0, 1]), (-1, [1, 0])])
def test_what_boosts_do_to_others_resolves_in_play_order(direction, firers):
    table, ada, bob, _ = venting(seats=3)
    table.state.direction = direction
    for player in (ada, bob):
        player.has(stash=["bomb"]).orders("play bomb")
    table.resolve()
    assert [e.facts[0] for e in table.events if (e.kind, e.seat) == ("hit", 2)] == firers


def test_targets_are_fixed_on_firing_against_opening_spaces_and_nobody_can_dodge():
    table, ada, bob, cy = racing(seats=3, trick="hit 1 behind")
    bob.has(space=1, gauge=3, stash=["sprint", "sprint"]).orders("play sprint", "play sprint")
    cy.has(space=3, gauge=3)
    ada.has(stash=["sprint", "trick", "sprint"])
    ada.orders("play sprint", "play trick", "play sprint")
    table.resolve()
    assert (bob.gauge, cy.gauge) == (2, 3)


def test_weather_roughens_plain_spaces_for_everyone_for_one_round():
    table, ada, bob = venting(". . 2 . . . . finish .")
    ada.has("wheel", stash=["storm"], gauge=3).orders("sell a cogs", "play storm")
    table.resolve()
    for player in (ada, bob):
        player.has(stash=["sprint"], gauge=3).orders("play sprint")
        assert player.gauge == 0
    table.resolve()
    bob.has(stash=["sprint"]).orders("play sprint")
    assert (bob.space, bob.gauge) == (4, 0)


def test_a_shield_applies_before_any_rivals_boost_and_lasts_the_round():
    table, ada, bob = venting()
    ada.has(stash=["storm", "bomb", "hook", "bomb"])
    ada.orders("sell a cogs", "play storm", "play bomb")
    bob.has(space=4, gauge=3, stash=["cage"]).orders("sell a cogs", "play cage")
    table.resolve()
    ada.orders("play hook")
    table.resolve()
    assert (bob.space, bob.gauge, bob.weather) == (4, 3, False)
    ada.orders("play bomb")
    table.resolve()
    assert bob.gauge == 1


def test_a_shield_stops_neither_a_rivals_part_nor_its_owners_weather():
    table, ada, bob = venting()
    bob.has(gauge=3, stash=["cage", "storm"]).orders("sell a cogs", "play cage", "play storm")
    table.resolve()
    assert bob.weather
    ada.has("cannon", pool="h1").orders("use h1 on cannon")
    table.resolve()
    assert bob.gauge == 2


@pytest.mark.parametrize(
    ("firer", "boost", "spent"),
    [(0, "bomb", True), (0, "storm", True), (0, "purse", False), (2, "bomb", False)],
)
def test_a_shield_ordered_if_needed_is_spent_only_on_an_earlier_rivals_harm(firer, boost, spent):
    table, _, bob, _ = venting(seats=3)
    table.players[firer].has(stash=[boost]).orders("sell a cogs", f"play {boost}")
    bob.has(stash=["cage"]).orders("sell a cogs", "play cage if needed")
    table.resolve()
    assert (bob.shielded, bob.stash) == (spent, [] if spent else ["cage"])
    assert any("Cage" in line for line in table.story(firer)) == spent


def test_a_shield_ordered_if_needed_is_not_spent_on_a_push_at_the_start():
    table, ada, bob = venting(trick="push 2 all")
    ada.has(stash=["trick"]).orders("play trick")
    bob.has(stash=["cage"]).orders("sell a cogs", "play cage if needed")
    table.resolve()
    assert bob.stash == ["cage"]


def test_only_a_shield_waits_for_if_needed():
    _, ada, _ = venting()
    assert "Write 'play bomb'" in ada.has(stash=["bomb"]).refused("play bomb if needed")


def bombed(position=racing, *parts, **victim):
    table, ada, bob, _ = position(seats=3)
    table.players[2].has(space=2, gauge=3)
    bob.has(*parts, space=6, **victim)
    ada.has(space=3, gauge=3, stash=["bomb"]).orders("play bomb")
    table.resolve()
    return table, bob


def test_a_seat_that_others_would_explode_has_a_last_chance_if_it_can_play_a_boost():
    table, bob = bombed(stash=["patch"])
    assert (table.label, table.state.pending) == ("R2 last chance", [1])
    assert "only for 'play'" in bob.refused("bulb reinforce")
    bob.orders("play patch")
    table.resolve()
    assert (table.label, bob.space, bob.machine) == ("R3 pick 1", 6, ["bob motor"])


def test_a_last_chance_passed_up_ends_in_the_explosion():
    table, bob = bombed(stash=["patch"])
    table.resolve()
    assert (table.label, bob.space, bob.machine, bob.stash) == ("R3 pick 1", 1, [], ["patch"])


@pytest.mark.parametrize(
    "victim",
    [
        {},
        {"stash": ["cage", "second wind"]},
        {"stash": ["patch"], "gauge": 1},
        {"stash": ["patch"], "gauge": -2},
    ],
    ids=["no boost", "none playable", "survives", "doomed by itself"],
)
def test_nobody_else_has_a_last_chance(victim):
    table, _ = bombed(**victim)
    assert table.label == "R3 pick 1"


def test_a_last_chance_is_given_once_a_wait():
    table, ada, bob = racing()
    bob.has(stash=["bomb"])
    ada.has(stash=["bomb", "patch"]).orders("play bomb")
    table.resolve()
    bob.orders("play bomb")
    table.resolve()
    assert (table.label, ada.machine, bob.machine) == ("R3 pick 1", [], [])


def test_a_last_chance_in_the_draft_mends_what_fell_below_the_gauge_and_the_draft_goes_on():
    table, bob = bombed(drafting, gauge=-7, stash=["patch"])
    assert table.label == "R2 last chance"
    bob.orders("play patch")
    table.resolve()
    assert (table.label, len(bob.hand)) == ("R2 pick 2", 3)
    assert (bob.gauge, bob.machine) == (-7, ["bob motor"])


def test_a_last_chance_in_the_draft_waits_for_done_when_the_scrap_order_matters():
    table, ada, bob = drafting(trick="hit 3 all")
    bob.has("wheel", "fan", gauge=-7, stash=["patch"])
    ada.has(stash=["trick"]).orders("play trick")
    table.resolve()
    bob.orders("play patch")
    bob.orders("scrap wheel", "done")
    table.resolve()
    assert bob.machine == ["fan"]


def test_discarding_a_part_is_allowed_in_a_last_chance():
    _, bob = bombed(stash=["patch"])
    bob.orders("discard motor")
    assert bob.machine == []
