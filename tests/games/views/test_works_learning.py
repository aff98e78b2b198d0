"""Steam Works' rules page and tile browser."""

import msgspec
import pytest
from lxml import html

from games.engines.core import lines
from games.engines.steam_works.content.reader import built_in
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.title import TITLE
from games.presenters.steam_works.presenter import WorksPresenter

ENGINE = TITLE.fullest_engine()
CATALOGUE = WorksPresenter(ENGINE).catalogue()


def found(words="", **chosen):
    return [entry.name for shelf in CATALOGUE.search(words, chosen) for entry in shelf.entries]


def test_the_browser_holds_every_tile_and_persona():
    assert [len(shelf.entries) for shelf in CATALOGUE.shelves] == [3, 11, 12, 9, 8]
    personas = CATALOGUE.shelves[-1].entries
    assert all([side.side for side in one.shown.sides] == ["a", "b"] for one in personas)


def test_filters_and_words_narrow_the_tiles():
    assert found(effect="build") == ["Manufacturer", "Insta-Factor"]
    assert found(effect="money") == ["Distiller", "Miscellanerie", "Monetiser"]
    assert found(effect="modifier") == ["Iterator", "Power Converter"]
    assert found(effect="owner") == ["Miscellanerie", "Sourcer", "Amplicondenser", "Inflator"]
    assert found(age="3", effect="source", power="steam") == ["Universal Source"]
    assert found("instafactor") == ["Insta-Factor"]
    assert found("automaton") == ["Automaton", "Augustus"]
    assert all(found(**{f.name: value}) for f in CATALOGUE.facets for value in f.values)


@pytest.mark.django_db
def test_a_tile_shows_each_power_s_effect_its_word_and_its_house_values(client):
    page = html.fromstring(client.get("/cards/steam-works/", {"q": "instafactor"}).text)
    [tile] = page.xpath("//article")
    for words in ("device of 2 tiles and", "device of 4 tiles and", "instafactor", "Scores 1", "†"):
        assert words in tile.text_content()
    assert "† House values" in page.text_content()


@pytest.mark.django_db
def test_every_order_and_filter_on_the_rules_page_is_a_real_one(client):
    page = html.fromstring(client.get("/rules/steam-works/").text)
    orders = page.xpath("//*[@id='post']//*[self::code or self::pre]/text()")
    for order in set(orders) - {"use", "queue", "try"}:
        reading = lines.read(order, ENGINE.parse)
        assert reading.lines or reading.queue is not None, order
        assert not reading.misses, order
    [queue] = page.xpath("//*[@id='post']//pre/text()")
    assert lines.read(queue, ENGINE.parse).queue == [[["use 3a"], ["take steam"]], [["pass"]]]
    asked = [href.split("=")[1] for href in page.xpath("//@href") if "?effect=" in href]
    assert [bool(found(effect=effect)) for effect in asked] == [True] * 3
    assert page.xpath("//*[@id='icons']")


def test_the_pictured_devices_do_what_their_captions_say():
    lessons, workshop = WorksPresenter(ENGINE).rules_examples(), ENGINE.content.workshop
    gives = {
        name: sorted(sorted(gifts) for _, gifts in example.gives)
        for name, example in lessons.devices.items()
    }
    assert gives["chain"] == [["take 2 clockwork sources", "take £3"], ["take 2 steam sources"]]
    assert gives["mixed"] == [["take 3 clockwork or electrical sources", "take £3"]]
    assert gives["iterator"] == [["take £3, twice"]]
    assert gives["converter"] == gives["first"] == [["take £3"]]
    assert [workshop.links(fault.layout) for fault in lessons.illegal_devices] == [[]] * 4


def test_the_worked_turn_comes_out_as_its_words_say():
    lessons = WorksPresenter(ENGINE).rules_examples()
    start, placed, built, visited = lessons.start, *lessons.steps
    assert [frame.prestige for frame in (start, placed, built, visited)] == [0, 0, 2, 3]
    assert placed.money == start.money - 1
    assert "Basil earned a clock for the visit." in placed.told
    assert "Basil took 1 steam source as the Amplicondenser's owner." in placed.told
    assert [(tile.key, tile.copies) for tile in built.supply] == [("steam", 2)]
    assert "Cora took the Iterator from a belt." in visited.told


def test_the_lessons_follow_other_house_values():
    box = msgspec.json.decode(built_in())
    box["board"] |= {"clocks_a_player": [2, 4, 5], "wages": [0, 1, 2, 4]}
    box["board"]["belts"][2]["length"] = 2
    box["tiles"]["condenser"]["sides"] = "new"
    box["tiles"]["librarifier"]["sides"] = "nsw"
    lessons = WorksPresenter(WorksEngine(msgspec.json.encode(box))).rules_examples()
    assert lessons.clocks[1] == (3, [6, 12, 15])
    assert lessons.wages[-1] == (4, "Age III")
    assert lessons.belts[2] == ("Age II", ["c2", "c1"])
    assert lessons.steps[-1].prestige == 3
