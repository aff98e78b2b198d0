"""The page's own templates, drawn from positions with no database behind them."""

from random import Random
from types import SimpleNamespace

import pytest
from django.template import engines
from django.template.loader import render_to_string
from lxml import html
from msgspec.structs import replace

from games.engines.core import lines
from games.engines.core.contract import Done
from games.engines.steam_works.content.layout import Part
from games.engines.steam_works.rules.steps import ASK, Add, Build
from games.engines.steam_works.title import TITLE
from games.presenters.steam_works.presenter import WorksPresenter
from games.presenters.steam_works.web.drawing import draw_device, draw_tile
from tests.games.engines.steam_works.table import Table
from tests.support.templates import BARE_PAGE, bare_table

ENGINE = TITLE.fullest_engine()
NAMES = ["Ada", "<img id=planted>", "Cal", "Dee", "Eve"]


def drawn(state, turn_state=None, seat=0, earlier=None, queueing=None):
    choices = ENGINE.choices(state, turn_state) if turn_state else []
    seen = ENGINE.observe(state, turn_state.seat if turn_state else seat, turn_state)
    context = {
        "board": WorksPresenter(ENGINE).board(
            seen, choices, NAMES[: len(state.works.players)], earlier
        ),
        "table": bare_table(queueing=queueing),
        "guided": True,
    }
    parts = (
        render_to_string(f"steam_works/{part}.html", BARE_PAGE | context)
        for part in ("main", "side")
    )
    return html.fromstring(f"<div>{''.join(parts)}</div>")


def page_of(table, **how):
    turn_state = table.turn.turn_state if table.turn else ENGINE.turn_state(table.state, 0)
    return drawn(table.state, turn_state, **how)


def values(page, within=""):
    return page.xpath(f"{within}//button[@form='orders']/@value | {within}//option/@value")


def text(page, path):
    return " ".join(" ".join(found.text_content() for found in page.xpath(path)).split())


def check_controls(state, turn_state):
    page, reached = drawn(state, turn_state), set()
    ending = set(page.xpath("//button[contains(@class, ' ends')]/@value"))
    going_on = set(page.xpath("//button[contains(@class, 'w-offer')]/@value")) - ending
    for value in set(values(page)):
        made = [Done() if line == "done" else ENGINE.parse(line) for line in value.split("; ")]
        trial = turn_state.copy()
        for step in made:
            ENGINE.apply(state, trial, step)
        if not trial.drawn and value in ending | going_on:
            assert ENGINE.settled(state, trial) == (value in ending), value
        if len(made) == 1:
            asks = isinstance(made[0], Build | Add) and made[0].layout == ASK
            reached.add(replace(made[0], layout=0) if asks else made[0])
    if turn_state.works.round:
        assert page.xpath("//*[@id='guide']/p")
    assert set(ENGINE.choices(state, turn_state)) <= reached
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert "planted" not in ids
    targets = {*page.xpath("//@popovertarget"), *(href[1:] for href in page.xpath("//a/@href"))}
    assert targets <= set(ids)


@pytest.mark.parametrize(("seats", "personas", "age"), [(2, "draft", 3), (3, "mixed", 1)])
def test_every_choice_has_a_control_and_every_control_is_legal(seats, personas, age):
    state, rng = ENGINE.setup({"personas": personas}, seats, "a page"), Random(seats)
    state.works.age = age
    kinds = sorted(key for key, tile in ENGINE.content.tiles.items() if tile.age)
    for player in state.works.players:
        player.tiles = sorted(rng.sample(kinds, 5))
    while not state.works.ended and state.works.round <= 4:
        turn_state = ENGINE.turn_state(state, state.works.turn)
        while not ENGINE.settled(state, turn_state) and not ENGINE.submitted(turn_state):
            check_controls(state, turn_state)
            ENGINE.apply(state, turn_state, rng.choice(ENGINE.choices(state, turn_state)))
        ENGINE.resolve(state, {turn_state.seat: turn_state})
    assert state.works.devices
    assert not values(drawn(state, seat=None))


def test_each_component_asks_its_question_through_controls():
    for key, tile in ENGINE.content.tiles.items():
        if tile.effect:
            table = Table(age=3).hold("steam steam electrical clockwork rack haiku converter")
            table.device(f"universal {key} iterator", owner=1).play("use 1a")
            if table.turn:
                check_controls(table.state, table.turn.turn_state)


@pytest.mark.parametrize(
    ("component", "orders"),
    [
        ("manufacturer", "build steam, converter, haiku, rack show layouts"),
        ("expander", "add converter to 1 show layouts"),
        ("turbine", "peek 1"),
    ],
)
def test_layouts_and_turned_up_tiles_are_chosen_by_tapping(component, orders):
    table = Table().hold("steam rack haiku converter").device(f"universal {component}")
    table.state.stacks[0][:2] = ["rack", "alarm"]
    table.play("use 1a", orders)
    check_controls(table.state, table.turn.turn_state)
    assert all(line.startswith(("layout", "keep")) for line in values(page_of(table)))


def test_a_space_says_what_it_gives_costs_and_earns_its_owner():
    table = Table().device("universal inflator manufacturer", owner=2).device("universal chrome")
    table.me.sent = 1
    page = page_of(table)
    said = text(page, "//*[@id='turn']/ul/li[.//a[@href='#device-1']]")
    assert "Take 1 prestige" in said
    assert "tiles (you cannot now)" in said
    assert "Cal's device 1 · Wage £1 · owner earns a clock and a bonus of 1 prestige" in said
    assert "use 1a without inflator" in values(page, "//*[@id='ways-1a']")
    assert "use 2a" in values(page, "//*[@id='useless-spaces']")
    assert text(page, "//button[@value='pass']").startswith("Pass and collect £1")


def test_activating_a_source_that_would_do_nothing_is_not_one_tap_away():
    table = Table().device("universal manufacturer")
    assert "use p4" in values(page_of(table), "//*[@id='useless-spaces']")
    table.device("universal monetiser")
    assert [line for line in values(page_of(table)) if "activate" in line] == [
        "use p4; activate 2a"
    ]
    said = text(page_of(table.play("use p4")), "//*[@id='turn']//button[@value='activate 1a']")
    assert "You cannot use the Manufacturer now" in said


def test_a_belt_tile_offers_the_spaces_that_reach_it_at_their_price():
    table = Table().belt("a", "- alarm sourcer").device("universal rack")
    page, price = page_of(table), ENGINE.content.tiles["rack"].effect.prices[2]
    assert "use p1; take alarm at a2" in values(page, "//*[@id='ways-a2']")
    assert values(page, "//*[@id='ways-a3']") == ["use 1a; take sourcer at a3 with rack"]
    assert f"Take for £{price}" in text(page, "//*[@id='ways-a3']")


def test_what_is_new_since_the_last_look_is_marked():
    table = Table().device("universal rack", owner=1)
    earlier = ENGINE.observe(table.state, 0)
    page = page_of(table.device("universal chrome", owner=1), earlier=earlier)
    assert page.xpath("//figure[.//*[contains(@class, 'fresh')]]/@id") == ["device-2"]
    assert text(page, "//*[@id='player-1']//*[@title='Since you last looked']") == "+3"


def test_a_waiting_player_queues_a_turn_and_then_a_fallback():
    table = Table().hold("steam universal rack condenser").device("universal turbine", owner=1)
    table.works.turn = 1
    queueing = SimpleNamespace(idle=True, turns=[], text="")
    offered = values(drawn(table.state, queueing=queueing))
    assert "queue use p2; take steam" in offered
    assert all(line.startswith("queue ") for line in offered)
    assert not any(lines.read(line, ENGINE.parse).misses for line in offered)
    queueing.turns, queueing.text = [SimpleNamespace(options=["use 1a"])], "queue use 1a"
    assert "queue use 1a\nelse pass" in values(drawn(table.state, queueing=queueing))


def test_those_who_wait_in_the_draft_can_study_both_sides_of_each_persona():
    page = drawn(ENGINE.setup({"personas": "draft"}, 3, "a page"))
    assert len(page.find_class("w-persona")) == 8
    assert not values(page)


def test_every_tile_and_persona_has_its_own_picture():
    icons = html.fromstring(render_to_string("steam_works/icons.html"))
    art = {s.get("id"): b"".join(map(html.tostring, s)) for s in icons.iter("symbol")}
    keys = [*ENGINE.content.tiles, *(f"persona-{key}" for key in ENGINE.content.personas)]
    assert len({art[f"w-{key}"] for key in keys}) == len(keys)
    assert all(any(draw_tile(ENGINE.content, key).face.brief[0]) for key in ENGINE.content.tiles)


def test_only_a_connector_that_carries_power_is_drawn_live():
    layout = Part("steam", 0, 0), Part("converter", 1, 0, "w")
    draw = engines["jinja2"].env.get_template("steam_works/face.html").module.face
    converter = html.fromstring(draw(draw_device(ENGINE.content, layout).cells[1, 0].face))
    kinds = converter.xpath("//use/@class")
    assert [kind for kind in kinds if "live" in kind] == ["steam live"]
    assert kinds.count("dead") == 2


def test_a_finished_game_tells_of_no_next_wage():
    table = Table()
    assert "Next wage" in text(drawn(table.state), "//summary")
    table.works.ended = "clocks"
    assert "Next wage" not in text(drawn(table.state), "//summary")


def test_one_supply_of_the_gears_can_be_left_off_by_tapping():
    table = Table().device("gears amplicondenser", owner=1)
    check_controls(table.state, ENGINE.turn_state(table.state, 0))
    said = text(page_of(table), "//button[@value='use 1a without amplicondenser once']")
    assert said.startswith("Use it powering the Amplicondenser only once")


def test_the_conveyors_second_tile_is_asked_first_and_any_source_has_a_button():
    table = Table().device("universal ubiquity distiller").hold("steamwork").play("use 1; take a1")
    check_controls(table.state, table.turn.turn_state)
    page = page_of(table)
    assert "before you use anything else" in text(page, "(//*[@class='w-question'])[1]/h3")
    assert "for SteamWork" in text(page, "//button[@value='discard steamwork with distiller']")
