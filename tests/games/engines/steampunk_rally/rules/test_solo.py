import pytest

from games.engines.core.errors import OptionError
from tests.games.engines.steampunk_rally.table import EVENTS, FUSION, PROJECTS, Table, fusion

SHORT = ". . . . finish . . . . . . . . ."
HAND = ["wheel", "boiler", "till", "purse"]


def alone(label="R1 draft", track=SHORT, options=FUSION, **changes):
    table = Table(track, 1, options=options, **changes).start()
    table.play_to(label)
    return table, *table.players


def points(table):
    sheet = dict(event.facts for event in table.events if event.kind == "scored")
    assert table.result.standings[0].score == sum(sheet.values())
    return sheet


def test_all_four_cards_are_picked_in_one_turn_by_the_letters_they_were_dealt_with():
    table, ada = alone()
    ada.has(hand=HAND).orders("attach c", "sell a dice", "stash d")
    assert "still hold boiler" in ada.refused("done")
    assert "'undo'" in ada.refused("attach a")
    ada.orders("play purse", "sell b dice")
    table.resolve()
    assert (table.label, ada.cogs, len(ada.pool)) == ("R1 race", 6, 4)


def test_undo_changes_a_solo_pick():
    _, ada = alone()
    ada.has(hand=HAND).orders("sell a cogs", "undo", "attach a")
    assert (ada.cogs, ada.machine[-1]) == (0, "wheel")


def test_venting_comes_after_all_four_cards():
    _, ada = alone("R2 draft")
    ada.has("wheel: h2", hand=HAND).orders("sell a cogs")
    assert "after your last pick" in ada.refused("vent h2")
    ada.orders("sell b dice", "sell c dice", "sell d dice", "vent h2")


def test_a_solo_game_has_no_on_ramp():
    with pytest.raises(OptionError, match="not for a solo game"):
        Table(seats=1, options=fusion("on-ramp"))


def test_the_sixth_round_is_the_last_and_scores_the_distance():
    table, ada = alone("R6 race")
    ada.has(stash=["sprint"]).orders("play sprint")
    table.resolve()
    assert points(table) == {"Distance Moved": 2}
    assert "short of the line" in table.winners_summary


@pytest.mark.parametrize("branch", ["left", "right"])
@pytest.mark.parametrize("spaces", [2, 5])
def test_distance_is_the_spaces_moved_by_either_branch(branch, spaces):
    table, ada = alone("R6 race", ". ( . | . . . ) . . . . finish .", trick=f"{spaces} motion")
    ada.has(stash=["trick"]).orders(f"play trick, {branch}")
    table.resolve()
    assert points(table) == {"Distance Moved": spaces}


@pytest.mark.parametrize(("number", "decks"), [(2, {"Extra Turns": 120}), (6, {})])
def test_crossing_the_line_ends_the_game_with_that_round(number, decks):
    table, ada = alone(f"R{number} race")
    ada.has(space=3, stash=["sprint"]).orders("play sprint")
    table.resolve()
    assert points(table) == {"Distance Moved": 3, "Extra Mile": 10, **decks}
    assert f"won in round {number}" in table.winners_summary


def test_crossing_in_the_draft_still_leaves_that_rounds_race():
    table, ada = alone()
    ada.has(space=2, stash=["sprint"]).orders("play sprint")
    table.resolve()
    assert table.label == "R1 race"
    table.resolve()
    assert points(table)["Extra Turns"] == 150


def test_an_event_that_crosses_the_line_ends_the_game_before_another_deal():
    table, ada = alone("R2 race", ". . . tripod finish . .", EVENTS, events=["motion"])
    ada.has(space=3)
    table.resolve()
    assert points(table) == {"Distance Moved": 3, "Extra Mile": 5, "Extra Turns": 120}


def test_a_crosser_who_explodes_has_won_but_scores_from_where_it_lands():
    table, ada = alone("R5 race")
    ada.has(space=2, stash=["sprint"], gauge=-2).orders("play sprint")
    table.resolve()
    assert points(table) == {"Distance Moved": 3, "Extra Turns": 30}


@pytest.mark.parametrize(
    ("parts", "fields", "earned"),
    [
        (7, {}, {"Rube Goldberg Prodigy": 10}),
        (7, {"gauge": -1}, {}),
        (1, {"cogs": 8}, {"King Cog": 5}),
        (1, {"gauge": 3}, {"Chicken": 5}),
        (6, {"cogs": 7, "gauge": 2}, {}),
    ],
)
def test_achievements_go_by_the_invention_after_the_last_damage_phase(parts, fields, earned):
    table, ada = alone("R6 race")
    ada.has(*["frame"] * parts, **fields)
    table.resolve()
    assert points(table) == earned


@pytest.mark.parametrize(
    ("level", "line", "mad"), [(12, "reveal", 10), (11, "reveal", 0), (12, "done", 0)]
)
def test_a_mad_scientist_reveals_a_project_at_level_twelve(level, line, mad):
    table, ada = alone("R6 race", options=PROJECTS)
    ada.has(project="dawn", level=level).orders(line)
    table.resolve()
    assert points(table).get("Mad Scientist", 0) == mad
