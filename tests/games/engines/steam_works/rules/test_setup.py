"""The box, the board at the start, and the deal and draft of personas."""

from collections import Counter

import pytest

from games.engines.steam_works.content.box import POWERS
from tests.games.engines.steam_works.table import Table

CONTENT = Table().engine.content
GLOSSARY = {
    0: "clockwork steam electrical",
    1: "alarm condenser distiller turbine librarifier manufacturer miscellanerie monetiser rack"
    " sourcer upgrader",
    2: "amplicondenser anthem automaton electroclock electrosteam instafactor iterator haiku"
    " converter resonator statue steamwork",
    3: "chrome crescendo expander inflator gears grinder sonnet ubiquity universal",
}


def new(personas, seats, seed="a test"):
    table = Table()
    table.state = table.engine.setup({"personas": personas}, seats, seed)
    return table


def test_each_tile_is_of_the_glossarys_age():
    ages = {tile: age for age, tiles in GLOSSARY.items() for tile in tiles.split()}
    assert {key: tile.age for key, tile in CONTENT.tiles.items()} == ages


def test_the_box_holds_the_rulebooks_totals():
    assert [len(stack) for stack in new("deal", 4).state.stacks] == [28, 23, 16]
    assert all(tile.copies for tile in CONTENT.tiles.values() if tile.age)
    assert len(CONTENT.board.start_tiles) == 8
    assert len(CONTENT.personas) == 8
    assert sum(len(persona.tiles) for persona in CONTENT.personas.values()) == 15


def test_each_side_starts_only_with_its_personas_own_tiles():
    for (persona, _), side in CONTENT.sides.items():
        tiles = Counter(goods for goods in side.goods if goods not in POWERS)
        assert tiles <= Counter(CONTENT.personas[persona].tiles)


def test_components_take_the_powers_that_the_rulebook_shows():
    powers = {key: set(tile.powers) for key, tile in CONTENT.tiles.items()}
    slashed = "amplicondenser condenser instafactor librarifier manufacturer resonator upgrader"
    assert all(powers[tile] == set(POWERS) for tile in slashed.split())
    assert powers["inflator"] & {"steam", "clockwork"} == {"steam"}
    assert "clockwork" in powers["monetiser"]
    assert "electrical" in powers["haiku"] & powers["chrome"]
    assert powers["distiller"] & powers["statue"]


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_game_opens_with_the_start_tiles_two_mechanics_and_the_clocks(seats):
    works = new("deal", seats).works
    assert sorted(works.belts[0] + works.belts[1]) == sorted(CONTENT.board.start_tiles)
    assert works.belts[2:] == [[""] * 5, [""] * 6]
    assert (works.turn, works.marker, works.turns_left(0)) == (0, 0, 2)
    assert works.clocks == [seats, 3 * seats, 3 * seats]


def test_the_deal_gives_different_personas_on_side_a_with_their_goods():
    table = new("deal", 5)
    assert len({player.persona for player in table.works.players}) == 5
    for seat, player in enumerate(table.works.players):
        side = CONTENT.personas[player.persona].a
        assert (player.side, table.goods(seat)) == (
            "a",
            {"money": side.money, **Counter(side.goods)},
        )


def test_the_seed_alone_decides_the_deal():
    assert new("mixed", 4).state == new("mixed", 4).state != new("mixed", 4, "another").state


def test_the_draft_runs_from_the_last_seat_back_to_the_first_who_chooses_from_two():
    table, turns = new("draft", 4), []
    while not table.works.round:
        turns.append((table.works.turn, len(table.works.offered)))
        table.play(f"persona {table.works.offered[0]} b")
    assert turns == [(3, 5), (2, 4), (1, 3), (0, 2)]
    side = CONTENT.personas[table.me.persona].b
    assert table.goods() == +Counter({"money": side.money, **Counter(side.goods)})
    assert table.works.turn == 0


def test_a_draft_pick_needs_a_side_and_a_persona_that_is_still_on_offer():
    table = new("draft", 2)
    first, second, _ = table.works.offered
    assert "First choose a persona" in table.refusal("pass")
    assert "which side" in table.refusal(f"persona {first}")
    assert "'undo'" in table.refusal(f"persona {second} a; persona {first} a")
    assert "not on offer" in table.play("undo", f"persona {first} a").refusal(f"persona {first} b")
