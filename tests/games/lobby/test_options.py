"""Presets and options, as the forms, mail and the API take them."""

import pytest
from lxml import html

from games.engines import registry
from games.engines.core.errors import OptionError
from games.errors import RequestError
from games.models import Game
from games.presenters.steampunk_rally.presenter import RallyPresenter
from games.replies.parsing import new_games, reply_text
from tournaments.forms import TournamentForm

FORM = {"open_seats": 1, "bots": 0, "bot": "steady"}
TITLE = registry.DEFAULT


def checked(response):
    ticked = html.fromstring(response.text).xpath("//*[@data-needs]//input[@checked]")
    return {(box.name, box.get("value")) for box in ticked}


def test_the_form_has_a_box_for_each_of_three_crowds_and_remembers_how_many_were_ticked(ada):
    form = FORM | {"edition": "fusion", "track": "mars"}
    refused = ada.browser.post("/new/", form | {"challenges": ["crowd", "crowd", "rails"]})
    boxes = html.fromstring(refused.text).xpath("//input[@value='crowd']")
    assert [box.checked for box in boxes] == [True, True, False]
    assert len({box.get("id") for box in boxes}) == 3
    ada.browser.post("/new/", form | {"challenges": ["crowd"] * 3})
    assert Game.objects.get().options["challenges"] == ["crowd"] * 3


def test_a_preset_stands_alone_and_switches_that_are_off_say_nothing(ada):
    assert ("preset", "classic") in checked(ada.browser.get("/new/"))
    form = FORM | {"preset": "red-planet", "edition": "classic", "track": "swiss-alps"}
    lobby = ada.browser.post("/new/", form, follow=True).text
    assert "Edition: Fusion · Track: Mars · Events · Secret projects · 24 hours" in lobby


def test_a_clash_is_explained_and_nothing_typed_is_lost(ada):
    mix = {"preset": "own", "edition": "classic", "track": "mars", "projects": "on"}
    page = ada.browser.post("/new/", FORM | mix | {"friends": "bea@example.org"})
    assert "Mars cannot go with Classic" in page.text
    assert checked(page) == set(mix.items())
    assert "bea@example.org" in page.text
    assert not Game.objects.exists()


def test_the_api_lists_options_and_takes_a_preset(ada):
    title = ada.api("GET", "titles").json()[0]
    track = next(option for option in title["options"] if option["name"] == "track")
    assert track["needs"]["mars"] == {"option": "edition", "values": ["fusion", "atomic"]}
    options = {"preset": title["presets"][3]["name"], "events": False}
    made = ada.host("random", options=options).options
    assert (made["track"], made["events"], made["projects"]) == ("mars", "off", "on")
    refused = ada.api("POST", "games", ada.table_with("random") | {"options": {"preset": "x"}})
    assert "red-planet" in refused.json()["detail"]


def test_an_event_takes_options_shows_them_and_is_never_solo(ada):
    body = {"name": "Cup", "options": {"track": "mars", "projects": "on"}}
    slug = ada.api("POST", "tournaments", body).json()["slug"]
    assert "Track: Mars · Secret projects." in ada.browser.get(f"/events/{slug}/").text
    assert {("preset", "own"), ("projects", "on")} < checked(
        ada.browser.get("/events/new/", {"like": slug})
    )
    assert ada.api("POST", "tournaments", body | {"table_size": 1}).status_code == 422
    data = TournamentForm(TITLE, ada.player, None, None).defaults() | {"name": "A"}
    form = TournamentForm(TITLE, ada.player, data | {"preset": "expedition"}, None)
    assert form.is_valid()
    assert form.tournament.options["track"] == "machu-picchu"


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("fusion mars projects", {"edition": "fusion", "track": "mars", "projects": "on"}),
        ("on Mars with secret projects", {"edition": "fusion", "projects": "on", "events": "off"}),
        ("Red Planet, no events", {"track": "mars", "events": "off", "projects": "on"}),
        ("first fusion game with 2 bots", {"track": "machu-picchu", "on-ramp": "on"}),
        ("fusion on-ramp, events off", {"on-ramp": "on", "events": "off"}),
        ("express with bea@example.org", {"express": "on", "length": "full"}),
        ("short express race, red planet", {"express": "on", "length": "short", "track": "mars"}),
        ("race by the book with 2 bots", {"express": "off"}),
        ("with bea@example.org", {"express": "off"}),
        ("atomic edition, rails, crowd", {"edition": "atomic", "challenges": ["rails", "crowd"]}),
        ("fusion crowd,crowd,crowd", {"challenges": ["crowd"] * 3}),
        ("fusion challenges crowd, crowd", {"challenges": ["crowd"] * 2}),
        ("fusion with three crowds and 2 bots", {"challenges": ["crowd"] * 3}),
        ("classic with players' tiles", {"edition": "classic", "placing": "on"}),
    ],
)
def test_new_by_mail_reads_presets_and_switches(words, wanted):
    options = TITLE.check(new_games.read(words).options, 2)
    assert options | wanted == options


def test_new_by_mail_refuses_a_tile_twice_if_the_box_has_one():
    with pytest.raises(OptionError, match="only 1 of Rails"):
        TITLE.check(new_games.read("rails, rails").options, 2)


def test_a_slip_after_new_is_answered_but_prose_is_not():
    with pytest.raises(RequestError, match="'marz' is not known"):
        new_games.read("fusion marz")
    slips = ["fusion marz", "solo marz", "short express wiht bea@example.org", "by the book marz"]
    assert all(map(new_games.asks_for_a_game, slips))
    prose = ["York", "events are coming", "on the list", "short story out", "full-time job"]
    assert not any(map(new_games.asks_for_a_game, prose))


def test_a_reply_with_no_game_is_read_with_the_words_of_every_edition():
    for edition in ("classic", "fusion"):
        engine = TITLE.engine(TITLE.content(TITLE.check({"edition": edition}, 2)))
        for shelf in RallyPresenter(engine).catalogue().shelves:
            names = {entry.name for entry in shelf.entries}
            everything = RallyPresenter(reply_text.default_engine()).catalogue().shelves
            assert names <= {entry.name for other in everything for entry in other.entries}
