"""The rules page and the card browser, as a visitor with no account finds them."""

import pytest
from lxml import html

from games.engines import registry
from games.engines.steampunk_rally.content.box import built_in
from games.presenters.steampunk_rally.icons import MEANINGS
from games.presenters.steampunk_rally.presenter import RallyPresenter

pytestmark = pytest.mark.django_db

ENGINE = registry.DEFAULT.engine(built_in("atomic"))


def read(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200
    return html.fromstring(response.text)


def found(client, **query):
    names = read(client, "/cards/", **query).xpath("//*[@id='found']//h3/text()[1]")
    return [name.strip() for name in names]


@pytest.mark.parametrize("title", registry.TITLES)
@pytest.mark.parametrize("path", ["rules", "cards"])
def test_every_title_has_its_pages_and_no_link_or_icon_on_them_leads_nowhere(client, path, title):
    page = read(client, f"/{path}/{title}/")
    assert registry.TITLES[title].name in page.xpath("//h1")[0].text_content()
    targets = {href[1:] for href in page.xpath("//@href") if href.startswith("#")}
    assert targets <= set(page.xpath("//@id"))


@pytest.mark.parametrize("path", ["/rules/chess/", "/cards/chess/"])
def test_an_unknown_title_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_the_rules_have_the_sections_that_other_pages_link_to_and_explain_every_icon(client):
    page = read(client, "/rules/")
    assert {"draft", "vent", "race", "damage", "icons", "track"} <= set(page.xpath("//@id"))
    assert not [text for _, text in MEANINGS.values() if text not in page.text_content()]


def test_the_worked_turn_comes_out_as_its_words_say():
    lessons = RallyPresenter(ENGINE).rules_examples()
    frames = [lessons.start, *lessons.steps, lessons.end]
    assert [(f.racer.space, f.racer.gauge, f.racer.cogs) for f in frames] == [
        (0, 0, 2),
        (4, -2, 2),
        (4, -1, 2),
        (4, -1, 1),
        (5, -2, 1),
        (5, -1, 1),
        (5, 0, 1),
    ]
    assert [step.part.parts[0].face.needs for step in lessons.steps[:2]] == ["3", "2"]
    assert lessons.end.told == ["You lost Rocket Booster to damage."]
    assert [face.needs for face in lessons.triggers] == ["5", "star", "bulb"]
    assert [face.deck for face in lessons.hand] == ["gold", "silver", "copper", "boost"]


def test_fusions_examples_show_what_their_words_say():
    fusion = RallyPresenter(ENGINE).rules_examples().fusion
    assert [(trip.space, trip.damage) for trip in fusion.traps] == [(3, 0), (3, 2)]
    assert [(trip.space, trip.damage) for trip in fusion.canals] == [(1, 0), (2, 0), (3, 0)]
    cards = {shows: ENGINE.content.cards[face.id] for shows, face in fusion.cards.items()}
    assert len(set(cards["mixed"].slots)) > 1
    assert fusion.cards["by_parts"].needs == "?"
    assert all((cards["overcharge"].overcharge, cards["gear"].gears, cards["bonus"].discard_bonus))
    assert "hit" in [effect.kind for effect in cards["inflict"].effects]
    assert all(cards[deck].deck == deck for deck in ("artifact", "tripod", "project"))


def test_fusion_is_taught_after_the_whole_classic_game(client):
    page = read(client, "/rules/")
    classic = page.xpath("//*[@id='icons']/preceding-sibling::section")
    assert len(classic) > 5
    assert not [one.get("id") for one in classic if "fusion" in one.text_content().lower()]
    assert page.xpath("//*[@id='icons']/following-sibling::*[@id='fusion']")


@pytest.mark.parametrize("box", ["classic", "fusion", ""])
def test_the_browser_shows_each_whole_box_and_both_together(client, box):
    content = registry.DEFAULT.engine(built_in(box or "atomic")).content
    assert sorted(found(client, box=box)) == sorted(
        [card.name for card in content.cards.values()]
        + [inventor.full_name for inventor in content.inventors.values()]
        + [track.name for track in content.tracks.values()]
        + ["On-ramp"] * bool(content.on_ramp)
    )


def test_a_card_shows_its_copies_and_what_it_sells_for(client):
    [card] = read(client, "/cards/", q="ion thrusters").xpath("//article")
    assert "2 electricity dice or 2 cogs" in card.text_content()
    assert "3 copies" in card.text_content()


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"q": "  THRUST, íon "}, ["Ion Thrusters"]),
        ({"q": "pony"}, ["Swiss Alps"]),
        ({"q": "marconi"}, ["Guglielmo Marconi", "Wireless Cabin", "Induction Motor"]),
        ({"box": "classic", "deck": "copper", "effect": "store"}, ["Flywheel"]),
        ({"q": "iron", "deck": "gold", "colour": "steam", "effect": "protect"}, ["Iron Treads"]),
        ({"q": "canal", "deck": "track"}, ["Mars"]),
        ({"box": "classic", "effect": "overcharge"}, []),
        ({"q": "flywheel", "deck": "plaid", "effect": "\0"}, ["Flywheel"]),
        ({"q": "flywheel", "deck": "gold"}, []),
    ],
)
def test_words_and_filters_narrow_the_cards_together(client, query, names):
    assert found(client, **query) == names


def test_every_filter_finds_something():
    catalogue = RallyPresenter(ENGINE).catalogue()
    for facet in catalogue.facets:
        assert [v for v in facet.values if not catalogue.search("", {facet.name: v})] == []


def test_a_search_that_finds_nothing_says_so_and_stays_text(client):
    page = read(client, "/cards/", q='"><img src=x>', deck="gold")
    assert "Nothing in the box fits" in page.text_content()
    assert page.xpath("//input[@name='q']/@value") == ['"><img src=x>']
    assert page.xpath("//option[@selected]/@value") == ["gold"]


def test_htmx_gets_only_the_cards_unless_it_is_going_back(client):
    asking = {"HX-Request": "true"}
    part = client.get("/cards/?q=kettle", headers=asking)
    whole = client.get("/cards/?q=kettle", headers=asking | {"HX-History-Restore-Request": "true"})
    assert ("Kettle" in part.text, "<h1" in part.text, "<h1" in whole.text) == (True, False, True)
    assert "HX-Request" in part["Vary"]
