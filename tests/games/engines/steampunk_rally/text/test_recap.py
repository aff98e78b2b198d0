"""The news in a mail: a line a racer, whatever the number of events."""

import re

import pytest

from games.engines.core.events import Event, seen_by
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.playthrough import play, tables_to_play

NAMES = ["Ada", "Bea", "Cy"]
ENGINE = TITLE.engine(TITLE.content(TITLE.check({}, 3)))
PICK = [Event("sold-for-cogs", seat, ("Kettle", 2)) for seat in range(3)]


def race(*moves):
    """Each racer's spaces gained and spaces to go."""
    return [Event("advanced", seat, move) for seat, move in enumerate(moves)]


def test_a_race_tells_who_led_who_gained_and_who_blew_up():
    blast = [Event("exploded", 2, ("Kettle", "Forge")), Event("towed", 2, (19,))]
    assert ENGINE.recap([race((2, 18), (9, 12), (1, 14)) + blast], NAMES, 0) == [
        "Bea took the lead, by 6 spaces.",
        "You gained 2 spaces.",
        "Bea gained 9 spaces.",
        "Cy exploded and fell back 4 spaces.",
    ]


def test_lost_parts_are_counted_and_only_a_few_of_my_own_are_named():
    lost = [Event("tore-off", 1, (f"Part {n}",)) for n in range(27)]
    lost += [Event("scrapped", 0, ("Kettle",)), Event("stranded", 0, ("Forge",))]
    assert ENGINE.recap([lost], NAMES, 0) == ["You lost Kettle and Forge.", "Bea lost 27 parts."]


def test_racers_who_did_the_same_share_a_line():
    assert ENGINE.recap([PICK], NAMES, 1) == ["You, Ada and Cy sold a card for cogs."]


def test_i_am_told_whose_card_hit_me():
    hits = [Event("hit", 0, (1, "Ray", 2, -2)), Event("hit", 0, (2, "Mine", 1, -3))]
    assert ENGINE.recap([hits], NAMES, 0) == ["You took 3 damage from Bea's Ray and Cy's Mine."]


def test_a_glance_tells_my_harm_and_then_who_moved():
    harm = [Event("hit", 0, (1, "Ray", 2, -2)), Event("scrapped", 0, ("Kettle",))]
    blast = [Event("exploded", 2, ("Forge",)), Event("towed", 2, (19,))]
    assert ENGINE.recap_briefly(
        [PICK, race((2, 18), (9, 12), (1, 14)) + harm + blast], NAMES, 0
    ) == [
        "You lost Kettle and took 2 damage from Bea's Ray.",
        "You gained 2 spaces and Bea 9.",
        "Cy fell back 4 spaces.",
        "Cy exploded.",
    ]


def test_a_glance_at_a_pick_tells_only_what_rivals_chose():
    assert ENGINE.recap_briefly([PICK], NAMES, 1) == [
        "Ada sold a card for cogs.",
        "Cy sold a card for cogs.",
    ]


def test_the_races_story_counts_a_last_chance_with_its_round():
    rounds = [race((5, 15), (1, 19), (0, 20)), race((1, 14), (9, 10), (2, 18))]
    last_chance = [Event("exploded", 2, ()), Event("towed", 2, (19,))]
    phases = [PICK, rounds[0], PICK, rounds[1], last_chance, PICK, race((1, 13), (4, 6), (0, 19))]
    assert ENGINE.recap_game(phases, NAMES, 0) == [
        "Bea got ahead of you in round 2, and led from there.",
        "Bea had the best round: 9 spaces in round 2.",
        "Explosions: Cy once.",
    ]


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize("table", [t for t in tables_to_play() if t[0] == TITLE.id], ids=str)
def test_the_gains_told_of_a_whole_game_agree_with_its_result(table):
    game = play(*table)
    names = game.record.seats
    phases = [seen_by(phase.events, None) for phase in game.record.phases]
    for end in range(len(phases)):
        assert game.engine.recap(phases[end : end + 1], names, None) or not phases[end]
    told = game.engine.recap(phases, names, None)
    for standing in game.record.result.standings if len(names) > 1 else ():
        line = next(x for x in told if names[standing.seat] in x and "took the wheel" in x)
        gained = re.search(r"gained (\d+) space", line)
        assert (int(gained[1]) if gained else 0) == standing.score
    story = game.engine.recap_game(phases, names, None)
    assert len(story) <= 3
    assert len(names) == 1 or names[game.record.result.standings[0].seat] in story[0]


def test_news_of_several_rounds_says_so():
    rounds = [race((4, 16), (1, 19), (0, 20)), race((-2, 18), (9, 10), (2, 18))]
    assert ENGINE.recap(rounds, NAMES, 0)[0] == "This sums up 2 rounds."


def test_racers_on_one_space_share_no_lead_since_parts_break_the_tie():
    told = ENGINE.recap([race((1, 3), (9, -5), (8, -5))], NAMES, 0)
    assert told[0] == "Bea and Cy are level in front, 6 past the line."
