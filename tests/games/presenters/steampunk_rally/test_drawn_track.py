"""The drawn track, and what the replay is told that a seat held."""

import math
from itertools import combinations, permutations

import pytest
from django.template import engines
from lxml import html

from games.engines.core.contract import Done
from games.engines.core.turn import parse_stored
from games.engines.steampunk_rally.content.box import built_in
from games.engines.steampunk_rally.content.track import Route, lay
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally import road
from games.presenters.steampunk_rally.presenter import RallyPresenter
from games.presenters.steampunk_rally.web import track_drawing
from games.presenters.steampunk_rally.web.track_map import TrackMap

ENGINE = TITLE.engine(built_in("atomic"))


def drawn(tile, ramp=0):
    drawing = track_drawing.drawing(lay([tile, "finish ."], {}).spaces, weather=False, ramp=ramp)
    macros = engines["jinja2"].env.get_template("steampunk_rally/track.html").module
    return html.fromstring(macros.track(TrackMap("mars", drawing)))


@pytest.mark.parametrize("track", ENGINE.content.tracks)
def test_the_longest_tracks_keep_their_spaces_apart_and_in_the_picture(track):
    for middle in list(permutations(range(5)))[::17]:
        spaces = ENGINE.content.track(Route(track, middle, events=True)).spaces
        drawing = track_drawing.drawing(spaces, weather=False)
        points = [(mark.x, mark.y) for mark in drawing.spaces]
        assert all(13 <= x <= drawing.width - 13 and y <= drawing.height - 13 for x, y in points)
        assert min(math.dist(*pair) for pair in combinations(points, 2)) >= 24


def test_a_space_shows_its_terrain_and_a_traps_toll():
    spaces = drawn(". 3 canal heat-trap").xpath("g[@data-space]")
    assert [space.xpath("text/text()") for space in spaces] == [[], ["3"], [], ["h", "2"], []]


def test_the_on_ramp_is_drawn_only_when_there_is_one():
    assert "On-ramp" in drawn(". . . 1", ramp=3).text_content()
    assert "On-ramp" not in drawn(". . . 1").text_content()


def test_the_road_ahead_in_words_names_fusions_spaces_briefly():
    track = lay([". artifact artifact+1 ( canal | steam-trap+3 ) fusion-factory finish ."], {})
    assert road.ahead_in_words(road.ahead(track, 0, weather=False)).startswith(
        "[Artifact] [Artifact 1] (left: [Canal] | right: [Steam Trap 3]) [Factory] FINISH ."
    )


def test_hindsight_shows_the_choice_of_project_and_marks_no_card_of_a_solo_hand():
    state = ENGINE.setup(TITLE.check({"edition": "atomic", "projects": "on"}, 1), 1, "seed")
    held = []
    for lines in (["inventor curie"], ["project b"], [f"sell {card} cogs" for card in "abcd"]):
        turn_state = ENGINE.turn_state(state, 0)
        for line in lines:
            ENGINE.apply(state, turn_state, parse_stored(ENGINE, line))
        ENGINE.apply(state, turn_state, Done())
        held.append(RallyPresenter(ENGINE).secrets(state, turn_state))
        ENGINE.resolve(state, {0: turn_state})
    _, choice, hand = held
    assert (choice.choosing, [kept for _, kept in choice.hand]) == (True, [False, True])
    assert (hand.project, hand.level) == (choice.hand[1][0], 0)
    assert [kept for _, kept in hand.hand] == [False] * 4
