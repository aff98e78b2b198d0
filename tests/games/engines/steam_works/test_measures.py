from games.engines.core.simulation.survey import aims_of, batch_of, measure
from games.engines.steam_works.measures import facts
from games.engines.steam_works.title import TITLE
from tests.games.engines.steam_works.table import Table


def measured(table, *tiles):
    """How often each was used, and the seats that hold it."""
    found, names = facts(table.engine, table.state, table.events), table.engine.content.name
    holders = [[n for n, held in enumerate(found.held) if names(tile) in held] for tile in tiles]
    return [found.used[names(tile)] for tile in tiles], holders


def test_a_visitor_uses_a_tile_and_its_owner_holds_it():
    table = Table().hold("clockwork monetiser").play("build clockwork, monetiser")
    assert measured(table, "monetiser") == ([0], [[0]])
    assert measured(table.play("use 1"), "monetiser", "clockwork") == ([1, 1], [[0], [0]])


def test_a_component_that_is_powered_and_declined_is_not_used():
    def visited(orders):
        table = Table().hold("clockwork manufacturer").hold("clockwork monetiser", seat=1)
        table.play("build clockwork, manufacturer", orders)
        return measured(table, "manufacturer")[0]

    assert visited("use 1; done") == [0]
    assert visited("use 1; build clockwork, monetiser") == [1]


def test_a_games_facts_add_up():
    batch = batch_of(TITLE, {"personas": "mixed"}, ["steady"] * 3, 1, "facts")
    game = measure(TITLE, batch, 0)
    standings, found = game.played.result.standings, game.facts
    assert found.points.total() == sum(standing.score for standing in standings)
    aims = aims_of(TITLE, batch)
    assert {standing.character for standing in standings} < set(aims.characters)
    listed = {piece.name for piece in aims.pieces}
    built = set().union(*found.held) & listed
    assert built
    assert all(found.offered[name] >= found.taken[name] > 0 for name in built)


def test_dealing_only_one_side_is_pointed_out():
    dealt, mixed = (
        aims_of(TITLE, batch_of(TITLE, {"personas": how}, ["steady"] * 4, 1, "sides"))
        for how in ("deal", "mixed")
    )
    assert len(mixed.characters) == 2 * len(dealt.characters)
    assert "personas=mixed" in dealt.notes[0]
    assert not mixed.notes
    assert mixed.character_wins.band == (0.17, 0.33)
