"""Every stage of an express turn, drawn as the game's page draws it."""

from random import Random

import pytest

from games.engines.core import lines
from games.engines.core.turn import Turn
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally.express.table import building, rolled, sells_all
from tests.games.presenters.steampunk_rally.drawing import board_of, lines_in, table_of
from tests.support.pages import words


def page_of(player, **how):
    return table_of(player.turn, **how)


def main_button(page):
    return page.get_element_by_id("main-button")


def plain_step(legal):
    """Quicker than a bot. It sells for dice and cogs by turns, so that it has dice to vent."""
    wanted = (steps.Choose, steps.Use, steps.Bulb, steps.Roll)
    sales = [step for step in legal if isinstance(step, steps.Sell)]
    found = [step for step in legal if isinstance(step, wanted)]
    return next(iter(found), sales[len(sales) // 2 % 2] if sales else legal[0])


@pytest.mark.parametrize("seats", [2, 4, 8])
@pytest.mark.parametrize("preset", TITLE.presets, ids=lambda preset: preset.id)
def test_every_stage_is_drawn_with_a_way_on(preset, seats):
    options = TITLE.check({**preset.options, "express": "on"}, seats)
    engine = TITLE.engine(TITLE.content(options))
    state, met = engine.setup(options, seats, "a test"), set()
    state.final_round = 2
    while state.pending:
        turns = {seat: Turn.open(TITLE, engine, state, seat) for seat in state.pending}
        for seat, turn in turns.items():
            while legal := engine.choices(state, turn.turn_state):
                kind = (state.round, type(legal[0]), turn.turn_state.stage)
                if seat == seats - 1 and kind not in met:
                    met |= {kind, check_stage(engine, turn)}
                turn.apply(plain_step(legal), Random(0))
        assert bool(table_of(turn).xpath("//*[@id='wishes']")) == (state.round < 2)
        assert not lines_in(table_of(turn, "rivals", watching=True))
        engine.resolve(state, {seat: turn.turn_state for seat, turn in turns.items()})
    assert {"inventor", "pick", "roll", "race", "rank"} <= met
    assert ("prepare" in met) == state.projects
    assert state.wait == "over"
    assert table_of(turn, "track", watching=True).find_class("machine")


def check_stage(engine, turn):
    page, position = table_of(turn), board_of(turn).position
    assert words(page.get_element_by_id("turn").find(".//h2"))
    offered = set(lines_in(page))
    assert offered
    for line in offered:
        moves = lines.read(line, engine.parse).moves
        assert moves
        assert not turn.copy().apply_lines(moves, Random(0), keep_open=True).refused
    if position.seen.picking:
        assert "done" not in offered
    return position.stage


def test_the_turn_opens_with_what_was_drafted_and_what_had_gone():
    table, ada, bob = building()
    table.deal_next(["wheel", "boiler", "frame", "purse"], ["rocket", "fan", "tank", "patch"])
    ada.orders("rank wheel, frame, purse, rocket, fan")
    bob.orders("rank rocket, tank, patch, boiler, purse")
    table.resolve()
    page = page_of(ada)
    hand = [words(card.find("b")) for card in page.find_class("small-card")]
    assert hand == ["Wheel", "Fan", "Frame", "Patch"]
    assert words(page.find_class("drafted")[0]) == "Rocket had gone before your pick."


def test_a_short_deck_is_part_of_the_build():
    table, ada, _ = building()
    table.state.short_decks = ("copper",)
    page = page_of(ada.has(*["frame"] * 5))
    assert words(page.get_element_by_id("prompt")) == "Give back 1 copper card"
    assert "disabled" in main_button(page).attrib
    ada.orders(next(line for line in lines_in(page) if line.startswith("discard")))
    assert f"sell {ada.hand[0]} cogs" in lines_in(page_of(ada))


def test_venting_can_be_skipped_by_rolling_which_says_that_it_is_final():
    _, ada, _ = building()
    page = page_of(sells_all(ada.has("wheel: h2", pool="h")))
    assert any(line.startswith("vent h2") for line in lines_in(page))
    asked = page.get_element_by_id(main_button(page).get("popovertarget"))
    assert lines_in(asked) == ["roll"]
    assert "cannot be undone" in words(asked)


def test_ending_the_race_says_that_ranking_follows_unless_it_does_not():
    _, ada, _ = building()
    assert "rank" in words(main_button(page_of(rolled(ada))))
    ada.turn.turn_state.ranking = (0, 1, 2, 4, 5)
    assert "rank" not in words(main_button(page_of(ada)))


def test_if_hit_is_offered_beside_the_end_of_the_race():
    _, ada, _ = building()
    page = page_of(rolled(ada.has(stash=["patch"], bulb=False)))
    [tray] = page.xpath("//*[@id='turn']//@popovertarget")
    assert "play patch if hit" in lines_in(page.get_element_by_id(tray))
    ada.orders("play patch if hit")
    assert "ready for an attack" in words(page_of(ada).get_element_by_id(tray))


def test_the_ranking_still_warns_of_the_damage_to_come():
    _, ada, _ = building()
    rolled(ada.has("wheel", gauge=-1)).orders("done")
    assert ada.sees.wait == "rank"
    assert "Damage will cost you Wheel" in words(page_of(ada))


def test_a_submitted_turn_is_told_by_its_ground_its_damage_and_its_wishes():
    table, ada, _ = building()
    table.deal_next(["wheel", "boiler", "frame", "purse"], ["rocket", "fan", "tank", "patch"])
    rolled(ada.has("wheel", gauge=-1))
    ada.turn.turn_state.racer.pool = ["h6"]
    ada.orders("use h6 on wheel", "rank boiler, frame, purse, rocket, fan", "done")
    moved, damage, wishes = RallyPresenter(table.engine).board(ada.sees, [], ["A", "B"]).outline
    assert moved == f"You moved 2 spaces: {ada.sees.racers[0].to_go} to go."
    assert damage.startswith("Damage will cost you Wheel.")
    assert wishes == "Your first wishes for the next draft are Boiler and Rocket."


def test_without_aids_no_bot_suggests_anything():
    _, ada, _ = building()
    rolled(ada).orders("done")
    page = page_of(ada, aids=False)
    places = [place.text for place in page.find_class("place")]
    assert places == ["1", "2", "3", None, "1", "2", None, None]
    assert "bot" not in words(page.get_element_by_id("turn"))
