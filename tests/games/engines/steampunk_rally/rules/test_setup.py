import pytest

from games.engines.core.errors import OptionError
from games.engines.steampunk_rally.content.cards import DECKS
from games.engines.steampunk_rally.rules import layout
from games.engines.steampunk_rally.rules.invention import grid
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally import small_set
from tests.games.engines.steampunk_rally.table import OPEN_ROAD, Table

TILES = {
    "name": "Tiles",
    "start": ". .",
    "middle": [f"{n} ( . . | . ) . coal-mine" for n in range(1, 6)],
    "finish": ". finish .",
    "end": ". .",
}


def set_up(seed, seats=2, **options):
    engine = TITLE.engine(small_set.document(TILES))
    return engine, engine.setup(TITLE.check(options, seats), seats, str(seed))


def test_each_deck_is_shuffled_and_starts_a_discard_pile():
    (engine, state), (_, other) = set_up(1), set_up(2)
    for deck in DECKS:
        assert len(state.discards[deck]) == 1
        assert sorted(state.decks[deck] + state.discards[deck]) == sorted(engine.content.deck(deck))
        assert state.decks[deck] != other.decks[deck]


def test_the_play_direction_token_lands_anywhere_and_either_way_up():
    states = [set_up(seed, seats=3)[1] for seed in range(40)]
    assert {(s.token, s.direction) for s in states} == {(n, d) for n in range(3) for d in (1, -1)}


def test_tracks_take_three_different_middle_tiles_of_five():
    routes = [set_up(seed)[1].route.middle for seed in range(20)]
    assert all(len(set(middle)) == len(middle) == 3 for middle in routes)
    assert {tile for middle in routes for tile in middle} == set(range(5))


@pytest.mark.parametrize("seed", range(10))
def test_challenge_tiles_go_off_the_forks_on_spaces_that_had_none(seed):
    engine, state = set_up(seed, challenges="rails, glaciers, steam pony")
    plain, track = (engine.content.track(s.route) for s in (set_up(seed)[1], state))
    assert {track[n].challenge for n, _ in state.route.challenges} == {
        "rails",
        "glaciers",
        "steam-pony",
    }
    for number, _ in state.route.challenges:
        assert not plain[number].fork
        assert not plain[number].challenge
        assert number > 0
        assert plain[number].to_go > 0


@pytest.mark.parametrize(
    ("seats", "options", "answer"),
    [
        (2, {"challenges": ["rails", "glaciers", "coal-mine", "steam-pony"]}, "at most 3"),
        (2, {"challenges": "rails, glaciers, rails"}, "only 1 of Rails, not 2"),
        (2, {"challenges": "crowd, crowd, crowd, crowd"}, "at most 3"),
        (2, {"challenges": "moat"}, "Choose from: coal-mine"),
        (2, {"track": "venus"}, "Choose from: swiss-alps"),
        (2, {"edition": "classic", "track": "mars"}, "Choose Fusion or Atomic as the edition"),
        (2, {"track": "hoverdrome", "events": "on"}, "Choose Machu Picchu or Mars as the track"),
        (1, {"on-ramp": "on"}, "not for a solo game"),
        (2, {"laps": 2}, "no option 'laps'"),
        (2, {"track": "hoverdrome"}, "has no track 'hoverdrome'"),
        (0, {}, "1 to 8 seats"),
        (9, {}, "1 to 8 seats"),
    ],
)
def test_a_race_that_cannot_be_set_up_says_why(seats, options, answer):
    with pytest.raises(OptionError, match=answer):
        set_up(1, seats, **options)


def test_a_deck_too_small_for_the_table_is_refused_before_it_can_run_dry():
    few = [small_set.boost("Purse", "cog") | small_set.SALE | {"copies": 14}]
    assert Table(seats=2, boost=few).start().label == "R1 pick 1"
    with pytest.raises(OptionError, match="enough for 2 seats"):
        Table(OPEN_ROAD, seats=3, boost=few)


def test_a_racer_starts_with_a_joined_cockpit_and_part_a_lit_bulb_and_a_gauge_at_zero():
    table = Table().start()
    ada = table.players[0]
    assert [part.card for part in ada.parts] == ["ada cabin", "ada motor"]
    assert layout.is_joined(grid(table.engine.content, ada.parts))
    assert (ada.space, ada.gauge, ada.bulb, ada.cogs, ada.pool) == (0, 0, True, 0, [])


def test_an_inventor_wanted_twice_goes_to_the_earlier_seat_and_the_other_chooses_again():
    table = Table()
    first, second = table.players
    second.orders("inventor eve")
    first.orders("inventor doctor eve")
    table.resolve()
    assert (first.inventor, table.state.pending) == ("eve", [1])
    assert "inventor eve" not in second.choices
    assert "Choose another" in second.refused("inventor eve")
    second.orders("inventor hal")
    table.resolve()
    assert table.label == "R1 pick 1"


def test_every_first_wish_for_an_inventor_comes_before_any_second():
    table = Table(seats=3)
    table.players[0].orders("inventor eve")
    table.players[1].orders("inventor eve or gus or hal")
    table.players[2].orders("inventor gus")
    table.resolve()
    assert [player.inventor for player in table.players] == ["eve", "hal", "gus"]


def test_nothing_comes_before_the_choice_of_an_inventor():
    player = Table().players[0]
    for line in ("attach a", "done", "bulb"):
        assert "'inventor curie'" in player.refused(line)
