"""Crowds and the players' tiles, the on-ramp, and the Atomic Edition."""

import pytest

from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally.small_set import FIVE_TILES
from tests.games.engines.steampunk_rally.table import FUSION, Table, fusion, racing, venting

PLACING = fusion("placing")
RAMP = fusion("on-ramp")


@pytest.mark.parametrize(
    ("switches", "seats", "tiles"),
    [(["projects"], 2, 4), (["on-ramp"], 2, 2), (["on-ramp", "projects"], 2, 3), ([], 1, 5)],
)
def test_projects_add_a_middle_tile_the_ramp_drops_one_and_solo_uses_all(switches, seats, tiles):
    assert len(Table(FIVE_TILES, seats, options=fusion(*switches)).state.route.middle) == tiles


@pytest.mark.parametrize(("parts", "cogs"), [([""], 1), (["left cap"], 2), (["frame"], 0)])
def test_a_crowd_pays_five_cogs_less_one_for_each_open_valve(parts, cogs):
    _, ada, _ = racing(". crowd . . finish .", options=FUSION)
    ada.has(*parts, stash=["sprint"]).orders("play sprint")
    assert ada.cogs == cogs


def test_the_first_round_has_no_vent_phase():
    _, ada, _ = venting(round=1, options=FUSION)
    assert "from round 2" in ada.has("wheel: h1", cogs=1).refused("vent h1")


def test_the_last_three_seats_may_each_place_a_tile():
    table = Table(seats=4, options=PLACING).start()
    _, bob, cy, dee = table.players
    assert table.state.pending == [1, 2, 3]
    bob.orders("place crowd on 4")
    bob.orders("place crowd on 5")
    cy.orders("place none")
    dee.orders("place crowd on 9")
    table.resolve()
    assert (table.label, table.state.route.challenges) == (
        "R1 pick 1",
        ((5, "crowd"), (9, "crowd")),
    )


def test_a_space_that_two_want_goes_to_the_later_seat_and_the_other_is_asked_again():
    table = Table(options=fusion("placing", "projects")).start()
    ada, bob = table.players
    for player in (ada, bob):
        player.orders("project a", "place crowd on 4")
    table.resolve()
    assert table.state.pending == [0]
    assert "already has Crowd" in ada.refused("place crowd on 4")
    ada.orders("place crowd on 6")
    table.resolve()
    assert (table.label, len(table.state.route.challenges)) == ("R1 pick 1", 2)
    assert ada.project


def test_a_tile_needs_a_space_with_no_feature_and_must_be_in_the_box():
    ada, _ = Table(". 2 canal . finish .", options=PLACING).start().players
    assert "already has Canal" in ada.refused("place crowd on 2")
    assert "from 0 to 4" in ada.refused("place crowd on 112")
    assert "Place Crowd" in ada.refused("place rails on 1")
    ada.orders("place crowd on 1")


def test_classic_players_place_the_classic_boxs_tiles():
    table = Table(options={"edition": "classic", "placing": "on"}).start()
    ada, bob = table.players
    assert "no Crowd tile left" in ada.refused("place crowd on 3")
    ada.orders("place rails on 3")
    bob.orders("place glaciers on 5")
    table.resolve()
    assert (table.label, table.state.route.challenges) == (
        "R1 pick 1",
        ((3, "rails"), (5, "glaciers")),
    )


def test_three_crowds_are_three_and_leave_two_of_the_five_for_the_players():
    table = Table(seats=3, options=fusion("placing", challenges="crowd,crowd,crowd")).start()
    taken = [space for space, tile in table.state.route.challenges if tile == "crowd"]
    assert len(taken) == 3
    free = (space for space in range(1, 20) if space not in taken)
    for player in table.players:
        player.orders(f"place crowd on {next(free)}")
    table.resolve()
    assert (len(table.state.route.challenges), table.state.pending) == (5, [0])


def test_the_atomic_edition_has_one_of_each_classic_tile_to_place():
    table = Table(options=fusion("placing", edition="atomic")).start()
    for player, space in zip(table.players, (3, 4), strict=True):
        player.orders(f"place steam pony on {space}")
    table.resolve()
    assert "no Steam Pony tile left" in table.players[0].refused("place steam pony on 3")


def test_the_atomic_edition_mixes_both_boxes_and_plays_by_fusions_rules():
    classic, new, both = (
        TITLE.engine(TITLE.content({"edition": edition})).content
        for edition in ("classic", "fusion", "atomic")
    )
    for field in ("cards", "inventors", "tracks"):
        assert getattr(both, field) == getattr(classic, field) | getattr(new, field)
    _, ada, _ = racing(options=fusion(edition="atomic"))
    ada.has("wheel", pool="h3", cogs=1).orders("lower h3", "use h2 on wheel")


def test_the_on_ramp_has_three_picks_no_boosts_and_no_vent_phase():
    table = Table(options=RAMP).start()
    ada, _ = table.players
    table.play_to("R2 pick 1")
    assert [table.engine.content.cards[c].deck for c in ada.hand] == ["gold", "silver", "copper"]
    table.play_to("R2 pick 3")
    assert "on-ramp" in ada.has("wheel: h1", cogs=1, project="dusk", level=2).refused("vent h1")
    assert "on-ramp" in ada.refused("reveal")
    table.resolve()
    assert (table.label, table.state.pending) == ("R2 race", [0, 1])


@pytest.mark.parametrize(("die", "cards"), [("h6", 3), ("f9", 4)])
def test_the_full_rules_start_the_round_after_anyone_leaves_the_on_ramp(die, cards):
    table = Table(options=RAMP).start()
    ada, bob = table.players
    table.play_to("R1 race")
    ada.has("wheel", pool=die, gauge=-2).orders(f"use {die} on wheel")
    table.resolve()
    assert (ada.space, len(bob.hand)) == (0, cards)


def test_leaving_the_on_ramp_in_the_draft_changes_nothing_until_the_next_round():
    table = Table(options=RAMP).start()
    ada, _ = table.players
    ada.has(project="moon gun", level=12).orders("reveal")
    for _ in range(3):
        table.resolve()
    assert table.label == "R1 race"
    table.resolve()
    assert len(ada.hand) == 4
