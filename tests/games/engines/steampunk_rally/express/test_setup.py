import pytest

from games.engines.core.errors import OptionError
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally import small_set
from tests.games.engines.steampunk_rally.express.table import ExpressTable
from tests.games.engines.steampunk_rally.table import fusion


@pytest.mark.parametrize(("seats", "each"), [(2, 3), (3, 2), (8, 1)])
def test_each_seat_is_dealt_three_inventors_of_its_own_or_as_many_as_go_round(seats, each):
    dealt = ExpressTable(seats=seats).state.inventors
    assert {len(own) for own in dealt} == {each}
    assert len({inventor for own in dealt for inventor in own}) == seats * each


def test_a_wish_made_on_joining_is_dealt_first():
    engine = ExpressTable().engine
    sent = ["inventor zed", "inventor hal or gus", "inventor doctor hal or cy", "inventor gus"]
    early = {seat: [engine.parse(line)] for seat, line in enumerate(sent)}
    state = engine.setup(TITLE.check({"express": "on"}, 4), 4, "a test", early)
    assert [own[0] for own in state.inventors[1:]] == ["hal", "cy", "gus"]


def test_another_seats_inventor_is_refused_with_the_seats_own():
    table = ExpressTable()
    own, others = table.state.inventors
    refusal = table.players[0].refused(f"inventor {others[0]}")
    assert all(name.title() in refusal for name in own)
    table.players[0].orders(f"inventor {others[0]} or {own[2]}")
    assert table.players[0].inventor == own[2]


def test_inventor_project_tile_and_ranking_go_in_together():
    table = ExpressTable(small_set.FIVE_TILES, options=fusion("projects", "placing"))
    stages = []
    for line in ("inventor b", "project a", "place crowd on 3", "rank e f g i j"):
        stages.append(table.players[0].sees.wait)
        table.players[0].orders(line)
    assert stages == ["inventor", "prepare", "prepare", "rank"]
    assert (table.label, table.players[0].turn.submitted) == ("setup", True)
    table.resolve()
    assert (table.label, len(table.players[0].hand)) == ("R1 turn", 4)


def test_a_tile_whose_space_has_gone_takes_the_nearest_and_one_that_has_gone_is_not_placed():
    options = fusion("placing", edition="atomic")
    table = ExpressTable(small_set.FIVE_TILES, 3, options=options)
    for player, tile in zip(table.players, ("rails", "crowd", "rails"), strict=True):
        player.orders("inventor a", f"place {tile} on 3")
    table.resolve()
    assert table.state.route.challenges == ((2, "crowd"), (3, "rails"))
    assert "You placed no tile, since an earlier placer took the last Rails." in table.story(0)
    assert table.label == "R1 turn"


@pytest.mark.parametrize("options", [{"express": "on"}, {"length": "short"}])
def test_a_solo_game_is_neither_express_nor_short(options):
    with pytest.raises(OptionError, match="not for a solo game"):
        TITLE.check(options, 1)


@pytest.mark.parametrize("track", ["swiss-alps", "hoverdrome", "machu-picchu", "mars"])
def test_every_short_track_has_room_for_three_challenges(track):
    chosen = {"edition": "atomic", "track": track, "challenges": "rails, crowd, glaciers"}
    options = TITLE.check(chosen | {"length": "short", "events": track == "mars"}, 2)
    engine = TITLE.engine(TITLE.content(options))
    route = engine.setup(options, 2, "a test").route
    assert [engine.content.track(route)[n].to_go > 0 for n, _ in route.challenges] == [True] * 3
