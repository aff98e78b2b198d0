"""The table's own templates, drawn from positions with no database behind them."""

import re
from random import Random

import pytest
from django.template import engines
from django.template.loader import render_to_string
from lxml import html

from games.engines.core import lines
from games.engines.core.turn import Turn
from games.engines.steam_works.content.layout import Part
from games.engines.steam_works.rules.steps import Add, Build, Lay, Use
from games.engines.steam_works.title import TITLE
from games.presenters.steam_works.presenter import WorksPresenter
from games.presenters.steam_works.web.drawing import draw_device, draw_tile
from tests.games.engines.steam_works.table import Table
from tests.support.templates import BARE_PAGE, bare_table

ENGINE = TITLE.fullest_engine()
NAMES = ["Ada", "<img id=planted>", "Cal", "Dee", "Eve"]
PLACE_NAME = re.compile(r"\b(?:[a-dp]\d|\d+[a-z])\b")  # as orders write them: p4, b2, 3a


def drawn(state, turn_state=None, seat=0, earlier=None, sketch="closed"):
    choices = ENGINE.choices(state, turn_state) if turn_state else []
    seen = ENGINE.observe(state, turn_state.seat if turn_state else seat, turn_state)
    board = WorksPresenter(ENGINE).board(seen, choices, NAMES[: len(state.works.players)], earlier)
    context = BARE_PAGE | {"board": board, "table": bare_table(), "sketch": sketch}
    parts = (
        f"<div id='{part}'>{render_to_string(f'steam_works/table/{part}.html', context)}</div>"
        for part in (("board", "prompt", "actions") if choices else ("board",))
    )
    return html.fromstring(f"<div>{''.join(parts)}</div>")


def page_of(table, **how):
    turn_state = table.turn.turn_state if table.turn else ENGINE.turn_state(table.state, 0)
    return drawn(table.state, turn_state, **how)


def values(page, within=""):
    return page.xpath(f"{within}//button[@form='orders']/@value")


def text(page, path):
    return " ".join(" ".join(page.xpath(f"{path}//text()")).split())


def lit(page, within=""):
    """The trays that the lit pieces open."""
    return page.xpath(f"{within}//button[contains(@class, ' lit')]/@popovertarget")


def played(state, turn_state, line):
    """As the page's form sends it."""
    turn = Turn(TITLE, ENGINE, state, turn_state.seat, turn_state.copy())
    report = turn.apply_lines(lines.read(line, ENGINE.parse).moves, Random(0), keep_open=True)
    assert report.made, line
    assert not report.refused, line
    return turn, [event for made in report.made for event in made.events]


def check_controls(state, turn_state):
    page, choices = drawn(state, turn_state), ENGINE.choices(state, turn_state)
    main, said = values(page, "//*[@id='actions']"), [text(page, "."), *page.xpath("//@aria-label")]
    for line in set(values(page)):
        turn, events = played(state, turn_state, line)
        assert turn.submitted == (line in main), line
        said += (ENGINE.tell(event, NAMES, turn_state.seat).text for event in events)
    assert not PLACE_NAME.findall(" ".join(said))

    offered = {line.removesuffix("; done") for line in values(page)}
    benches = {value.split("_")[0] for value in page.xpath("//button[@form='sketches']/@value")}
    for step in choices:
        if isinstance(step, Build | Add):
            assert step.by in benches
        elif not isinstance(step, Lay):  # test_bench.py taps every layout.
            assert ENGINE.format(step) in offered
    if main:
        is_spent = len(choices) == 1 and ENGINE.settled(state, turn_state)
        assert bool(page.xpath("//*[@id='main-button']/@popovertarget")) != is_spent

    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert "planted" not in ids
    pieces = set(page.xpath("//button[not(ancestor::*[@popover])]/@popovertarget"))
    assert set(page.xpath("//*[@popover][.//button[@form]]/@id")) <= pieces <= set(ids)
    assert not values(page, "//*[@id='floor' or @id='belts' or @id='hand']")


@pytest.mark.parametrize(("seats", "personas", "age"), [(2, "draft", 3), (3, "mixed", 1)])
def test_every_choice_has_a_button_and_only_the_main_one_ends_a_turn(seats, personas, age):
    state, rng = ENGINE.setup({"personas": personas}, seats, "a page"), Random(seats)
    state.works.age = age
    kinds = sorted(key for key, tile in ENGINE.content.tiles.items() if tile.age)
    for player in state.works.players:
        player.tiles = sorted(rng.sample(kinds, 5))
    while not state.works.ended and state.works.round <= 4:
        turn_state = ENGINE.turn_state(state, state.works.turn)
        while not ENGINE.submitted(turn_state):
            check_controls(state, turn_state)
            ENGINE.apply(state, turn_state, rng.choice(ENGINE.choices(state, turn_state)))
        ENGINE.resolve(state, {turn_state.seat: turn_state})
    assert state.works.devices
    for seat in (0, None):
        watching = drawn(state, seat=seat)
        assert not values(watching)
        assert not lit(watching)
        assert set(watching.xpath("//@popovertarget")) <= set(watching.xpath("//@id"))


def test_each_component_asks_its_question_where_it_lies():
    for key, tile in ENGINE.content.tiles.items():
        if tile.effect:
            table = Table(age=3).hold("steam steam electrical clockwork rack haiku converter")
            table.device("universal chrome").device(f"universal {key} iterator", owner=1)
            if table.play("use 2a").turn:
                check_controls(table.state, table.turn.turn_state)
                assert lit(page_of(table), "//*[@id='device-2']") == ["ask-1"], key


@pytest.mark.parametrize("persona", ENGINE.content.personas)
def test_every_space_of_a_b_side_can_be_tapped_and_decided(persona):
    for number in range(1, len(ENGINE.content.sides[persona, "b"].spaces) + 1):
        table = Table(persona=f"{persona} b").hold("steam electrical rack").powered("condenser")
        if number == 1:
            check_controls(table.state, ENGINE.turn_state(table.state, 0))
        if table.play(f"use p{number}").turn:
            check_controls(table.state, table.turn.turn_state)


def test_of_two_like_components_only_the_one_in_use_is_lit():
    table = Table().hold("steam").powered("distiller").powered("distiller").play("use 2a")
    assert lit(page_of(table), "//*[@id='device-1']") == []
    assert lit(page_of(table), "//*[@id='device-2']") == ["ask-1"]


def test_two_like_sources_in_a_price_are_counted():
    table = Table().powered("statue").hold("steam steam").play("use 1a")
    assert "for 2 × steam" in text(page_of(table), "//*[@id='ask-1']")


def test_the_guide_names_a_device_by_a_component_only_if_it_has_no_other():
    table = Table().device("clockwork monetiser").device("clockwork monetiser librarifier", owner=1)
    turn_state = ENGINE.turn_state(table.state, 0)
    seen, choices = (
        ENGINE.observe(table.state, 0, turn_state),
        ENGINE.choices(table.state, turn_state),
    )
    guide = WorksPresenter(ENGINE).board(seen, choices, ["Ada", "Bea", "Cal"]).guide
    assert guide.explain(Use("1a")).label == "Send a mechanic to your Monetiser"
    assert guide.explain(Use("2a")).label == "Send a mechanic to Bea's device 2"


def test_turned_up_tiles_are_chosen_by_tapping():
    table = Table().powered("turbine").stack(1, "rack alarm").play("use 1a")
    assert not values(page_of(table), "//*[@id='prompt']"), "A draw cannot be undone."
    check_controls(table.state, table.play("peek 1").turn.turn_state)
    assert values(page_of(table)) == ["keep rack", "keep alarm"]


def test_a_space_says_what_it_gives_costs_and_earns_its_owner():
    table = Table().device("universal inflator manufacturer", owner=2).device("universal chrome")
    table.me.sent = 1
    page = page_of(table)
    said = text(page, "//*[@id='space-1a']")
    assert said.startswith("Cal's device 1")
    assert "Take 1 prestige. Cal gets 1 prestige." in said
    assert "tiles. You cannot now." in said
    assert "Wage £1. Cal earns a clock (1★)." in said
    assert values(page, "//*[@id='space-1a']") == ["use 1a", "use 1a without inflator"]
    assert "It would give you nothing now." in text(page, "//*[@id='space-2a']")
    assert lit(page, "//*[@class='w-plot']") == ["space-1a"]
    assert text(page, "//*[@id='main-button']") == "Pass and collect £1"


def test_with_two_players_a_visit_earns_a_coin():
    page = page_of(Table(seats=2).powered("monetiser", owner=1))
    assert "earns £1." in text(page, "//*[@id='space-1a']")


def test_a_source_that_would_do_nothing_is_not_lit():
    table = Table().device("universal manufacturer")
    assert "space-p4" not in lit(page_of(table))
    assert "space-p4" in lit(page_of(table.device("universal monetiser")))
    page = page_of(table.play("use p4"))
    assert lit(page) == ["space-2a"]
    assert values(page, "//*[@id='space-1a']") == ["activate 1a"]
    assert "It would give you nothing now." in text(page, "//*[@id='space-1a']")


def test_a_belt_tile_offers_the_spaces_that_reach_it_at_their_price():
    table = Table().belt("a", "- alarm sourcer").device("universal rack")
    page, price = page_of(table), ENGINE.content.tiles["rack"].effect.prices[2]
    assert "use p1; take alarm at a2" in values(page, "//*[@id='slot-a2']")
    assert values(page, "//*[@id='slot-a3']") == ["use 1a; take sourcer at a3 with rack"]
    said = text(page, "//*[@id='slot-a3']//button[@form]")
    assert said == f"Take for £{price} with your Scroll Rack Places a mechanic. No wage."


def test_the_board_shows_the_pane_that_the_decision_needs():
    def shown(table):
        return page_of(table).xpath("//input[@checked]/@id")

    assert shown(Table()) == ["w-show-floor"]
    assert shown(Table().play("use p1")) == ["w-show-belts"]


def test_the_main_button_names_what_ending_the_turn_would_waste():
    def asked(table):
        return text(page_of(table), "//*[@id='are-you-sure']/h2")

    table = Table().hold("steam").device("steam distiller rack").play("use 1a")
    assert asked(table) == "End your turn without using the Scroll Rack and the Distiller?"
    assert "has done nothing" in asked(Table().device("universal chrome").play("use 1a"))


def test_a_tile_says_truly_what_it_scores():
    page = page_of(Table().device("electrical chrome").device("universal rack"))
    assert "scores nothing" in text(page, "//*[@id='tile-electrical']")
    assert "scores 2 prestige" in text(page, "//*[@id='tile-chrome']")
    assert "scores 1★ for the device's owner" in text(page, "//*[@id='tile-universal']")


def test_what_is_new_since_the_last_look_is_marked():
    table = Table().device("universal rack", owner=1)
    earlier = ENGINE.observe(table.state, 0)
    page = page_of(table.device("universal chrome", owner=1), earlier=earlier)
    assert page.xpath("//*[@class='w-plot'][.//*[contains(@class, 'fresh')]]/@id") == ["device-2"]
    assert text(page, "//*[@id='device-2']/b") == "2 new"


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
    assert converter.xpath("//use[contains(@class, 'live')]/@href") == ["#w-link-s"]
    assert converter.xpath("//use[contains(@class, 'dead')]/@href") == ["#w-end-ce"]
    icons = html.fromstring(render_to_string("steam_works/icons.html"))
    assert {href[1:] for href in converter.xpath("//@href")} <= set(icons.xpath("//@id"))


def test_a_finished_game_tells_of_no_next_wage():
    table = Table()
    assert "next wage" in text(drawn(table.state), ".")
    table.works.ended = "clocks"
    assert "next wage" not in text(drawn(table.state), ".")


def test_one_supply_of_the_gears_can_be_left_off_by_tapping():
    table = Table().device("gears amplicondenser", owner=1)
    check_controls(table.state, ENGINE.turn_state(table.state, 0))
    said = text(page_of(table), "//button[@value='use 1a without amplicondenser once']")
    assert said.startswith("Use it powering the Amplicondenser only once")


def test_the_conveyors_second_tile_is_asked_first_and_any_source_has_a_button():
    table = Table().device("universal ubiquity distiller").hold("steamwork").play("use 1; take a1")
    check_controls(table.state, table.turn.turn_state)
    page = page_of(table)
    assert "before you use anything else" in text(page, "//*[@id='ask-1']")
    assert "for SteamWork" in text(page, "//button[@value='discard steamwork with distiller']")
