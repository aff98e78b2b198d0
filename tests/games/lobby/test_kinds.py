"""Choosing between express and by the book, and telling the other players which it is."""

import random

import pytest
from lxml import html

from games.engines import registry
from games.models import Game
from games.pace import DAY, Pace
from tests.benchmarks import days_by_mail
from tests.benchmarks.mail_length import NAMES
from tests.support.people import play_until
from tests.support.replying import html_of, text_of

FORM = {"open_seats": 3, "bots": 0, "bot": "steady", "preset": "classic"}
SAID = {"on": "The race is express: each round is one turn", "off": "The race is by the book"}


def ticked(response):
    return {
        box.name: box.get("value")
        for box in html.fromstring(response.text).xpath("//input[@checked]")
    }


def lengths(response):
    shown = html.fromstring(f"<div>{response.text}</div>").xpath("//*[starts-with(@id,'length-')]")
    return [length.text for length in shown]


@pytest.mark.parametrize(
    ("link", "express", "suggested"),
    [
        ("", "on", True),
        ("listed", "on", True),
        ("preset=red-planet&length=short", "on", True),
        ("express=maybe", "on", True),
        ("express=off", "off", False),
        ("express=yes", "on", False),
        ("express=off&edition=classic&track=mars", "off", False),
    ],
)
def test_express_is_preselected_unless_the_link_chooses(ada, link, express, suggested):
    shown = ticked(ada.browser.get(f"/new/?{link}"))
    assert (shown["express"], "kind_suggested" in shown) == (express, suggested)


def test_the_kind_and_length_go_with_any_preset(ada):
    shown = ticked(ada.browser.get("/new/?preset=red-planet&length=short&express=on"))
    assert (shown["preset"], shown["length"]) == ("red-planet", "short")
    ada.browser.post("/new/", FORM | shown)
    made = Game.objects.get().options
    assert (made["track"], made["express"], made["length"]) == ("mars", "on", "short")


def test_a_refused_form_remembers_whether_the_kind_was_chosen(ada):
    alone = FORM | {"open_seats": 0, "express": "off"}
    shown = ticked(ada.browser.post("/new/", alone))
    assert (shown["express"], "kind_suggested" in shown) == ("off", False)
    assert "kind_suggested" in ticked(ada.browser.post("/new/", alone | {"kind_suggested": "on"}))


def test_each_kind_shows_its_length_for_these_people_at_this_pace(ada):
    def asked(**changes):
        return lengths(ada.browser.get("/new/length/", FORM | changes))

    assert lengths(page := ada.browser.get("/new/")) == ["About 6 days", "About 4 weeks"]
    assert "With three people: likely to take about 6 days" in page.text
    assert asked() == ["About 6 days", "About 4 weeks"]
    assert asked(pace=12) == ["About 3 days", "About 2 weeks"]
    assert asked(length="short") == ["About 5 days", "About 3 weeks"]
    assert asked(open_seats=0, bots=3) == ["About 8 turns", "About 36 turns"]
    assert asked(bots=7) == [None, None]


def test_solo_and_a_title_of_one_kind_offer_no_choice(ada):
    for path in ("/solo/?express=on&length=short", "/new/?title=steam-works"):
        page = html.fromstring(ada.browser.get(path).text)
        assert not page.xpath("//input[@name='express' or @name='length']")
    ada.browser.post("/solo/", {"preset": "classic", "express": "on"})
    assert Game.objects.get().options["express"] == "off"


@pytest.mark.parametrize(("express", "name"), [("on", "Express"), ("off", "By the book")])
def test_an_invitation_the_lobby_and_the_listing_say_which_kind(ada, bea, worker, express, name):
    form = FORM | {"friends": bea.email, "express": express, "listing": "listed"}
    lobby = ada.browser.post("/new/", form, follow=True).text
    worker.run()
    mail = bea.mail("invitation")
    (link,) = html.fromstring(html_of(mail)).xpath("//a[.='join on the site']/@href")
    for text in (lobby, text_of(mail), html_of(mail), bea.browser.get(link, follow=True).text):
        assert SAID[express] in text
    assert bea.browser.get("/tables/").text.count(f"· {name}") == 1


def test_a_rematch_keeps_its_kind(ada, bea, short_races):
    short_races(1)
    game = ada.host(bea, options={"express": "on", "length": "short"})
    bea.api("POST", f"games/{game.pk}/join")
    play_until(game, [ada, bea], "finished")
    bea.browser.post(f"/g/{game}/rematch/")
    assert game.rematches.get().options == game.options


def test_new_by_mail_mentions_express_only_to_people_who_named_no_kind(ada):
    ada.host("steady")

    def answer(words):
        return " ".join(text_of(ada.reply(words, to=ada.mails("turn")[0])).split())

    plain = answer("new with bea@example.org")
    assert SAID["off"] in plain
    assert "start with 'new express' for a game of about 5 days" in plain
    assert SAID["on"] in answer("new short express with cy@example.org")
    for words in ("new by the book with dot@example.org", "new with 2 bots"):
        assert "Next time" not in answer(words)
    made = Game.objects.order_by("pk").values_list("options__express", flat=True)
    assert list(made) == ["off", "off", "on", "off", "off"]


def test_the_api_describes_the_kinds(ada):
    options = {option["name"]: option for option in ada.api("GET", "titles").json()[0]["options"]}
    assert list(options["length"]["values"]) == ["full", "short"]
    assert options["express"]["kinds"]["off"]["name"] == "By the book"


@pytest.mark.slow(reason="whole games")
def test_people_who_look_in_twice_a_day_finish_express_within_the_estimate(calendar, person):
    people, options = [person(name) for name in NAMES], {"express": "on", "length": "short"}
    race = days_by_mail.race(people, calendar, random.Random(1), options=options, a_day=2)
    waits = registry.DEFAULT.typical_waits(registry.DEFAULT.check(options, 4), 4)
    assert 1 < race.days <= Pace(24).lengths(waits, 4)[0] / DAY
    assert (race.missed, race.mails["turn"]) == (0, 4 * race.waits)
