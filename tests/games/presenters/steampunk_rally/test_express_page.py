"""Every stage of an express turn, drawn as the game's page draws it."""

from random import Random

import lxml.html
import pytest
from django.template.loader import render_to_string

from games.engines.core.turn import Turn, parse_stored
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally.express.table import building, rolled, sells_all
from tests.support.pages import words
from tests.support.templates import BARE_PAGE, bare_table


def drawn(engine, state, turn=None, *, aids=True, guided=False):
    """The position and its page, for a spectator if there is no turn."""
    seen = engine.observe(state, turn and turn.seat, turn and turn.turn_state)
    choices = engine.choices(state, turn.turn_state) if turn else []
    names = [f"Racer {seat}" for seat in range(len(state.racers))]
    board = RallyPresenter(engine).board(seen, choices, names, aids=aids)
    table = bare_table(observation=seen, aids=aids, submitted=bool(turn and turn.submitted))
    context = BARE_PAGE | {"board": board, "table": table, "newcomer": True, "unfolded": False}
    pages = (f"steampunk_rally/{name}.html" for name in ("main", "side"))
    html = "".join(render_to_string(page, context | {"guided": guided}) for page in pages)
    assert board.heading
    return board.position, lxml.html.fromstring(html)


def page_of(player, **how):
    return drawn(player.table.engine, player.table.state, player.turn, **how)[1]


def buttons(page):
    return {button.get("value"): words(button) for button in page.xpath("//button[@name='text']")}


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
                    met |= {kind, check_stage(engine, state, turn)}
                turn.apply(plain_step(legal), Random(0))
        last = drawn(engine, state, turn)[1]
        assert bool(last.xpath("//*[@id='my-ranking']")) == (state.round < 2)
        assert not buttons(drawn(engine, state)[1])
        engine.resolve(state, {seat: turn.turn_state for seat, turn in turns.items()})
    assert {"inventor", "pick", "roll", "race", "rank"} <= met
    assert ("prepare" in met) == state.projects
    assert drawn(engine, state)[0].seen.wait == "over"


def check_stage(engine, state, turn):
    position, page = drawn(engine, state, turn, guided=True)
    assert words(page.get_element_by_id("prompt"))
    assert len(page.xpath("//ol[@class='stages']/li[@aria-current]")) == 1
    lines = buttons(page).keys() - {"auto"}
    assert lines
    for line in lines:
        turn.copy().apply(parse_stored(engine, line), Random(0))
    if position.seen.picking:
        assert "done" not in lines
    return position.stage


def test_the_turn_opens_with_what_was_drafted_and_what_had_gone():
    table, ada, bob = building()
    table.deal_next(["wheel", "boiler", "frame", "purse"], ["rocket", "fan", "tank", "patch"])
    ada.orders("rank wheel, frame, purse, rocket, fan")
    bob.orders("rank rocket, tank, patch, boiler, purse")
    table.resolve()
    assert words(page_of(ada).find_class("drafted")[0]) == (
        "You drafted Wheel, Fan, Frame and Patch. Rocket had gone before your pick."
    )


def test_a_short_deck_is_part_of_the_build():
    table, ada, _ = building()
    table.state.short_decks = ("copper",)
    page = page_of(ada.has(*["frame"] * 5), guided=True)
    assert words(page.get_element_by_id("prompt")) == "Give back 1 copper card"
    assert page.xpath("//li[@aria-current]/text()") == ["Build"]
    ada.orders(next(line for line in buttons(page) if line.startswith("discard")))
    assert "sell a dice" in buttons(page_of(ada))


def test_venting_can_be_skipped_by_rolling_which_says_that_it_is_final():
    _, ada, _ = building()
    found = buttons(page_of(sells_all(ada.has("wheel: h2", pool="h")), guided=True))
    assert any(line.startswith("vent h2") for line in found)
    assert found["roll"] == "Roll my dice no undo after this"


def test_ending_the_race_says_that_ranking_follows_unless_it_does_not():
    _, ada, _ = building()
    assert "ranking is next" in buttons(page_of(rolled(ada)))["done"]
    ada.turn.turn_state.ranking = (0, 1, 2, 4, 5)
    assert buttons(page_of(ada))["done"].startswith("Done")


def test_if_hit_is_offered_beside_the_end_of_the_race():
    _, ada, _ = building()
    rolled(ada.has(stash=["patch"], bulb=False))
    [ending] = page_of(ada).find_class("ending")
    assert ending.xpath(".//button/@value")[:2] == ["play patch if hit", "done"]
    ada.orders("play patch if hit")
    assert "Patch is ready" in words(page_of(ada))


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
    page = page_of(ada, aids=False, guided=True)
    assert page.xpath("//button[@aria-pressed='true']/@id") == [
        f"place-{wish}" for wish in ("e1", "f2", "g3", "i1", "j2")
    ]
    assert "bot" not in words(page.get_element_by_id("turn"))
    assert not page.find_class("guide")
