"""Steam Works wherever the site chooses, lists or times a title."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from lxml import html

from games.models import Game, Hand
from games.pace import DAY, HOUR, Pace
from games.replies.parsing import new_games, reply_text
from tests.support.pages import RACE, WORKS, page, words
from tests.support.replying import answer, text_of


def test_turn_by_turn_only_peoples_turns_take_time_and_one_at_a_time():
    pace = Pace(12, in_turns=True)
    assert pace.lengths(100, 4) == (100 * 6 * HOUR, 100 * 12 * HOUR)
    assert pace.lengths(100, 2, bots=2) == (50 * 6 * HOUR, 50 * 12 * HOUR)
    assert Pace(48, in_turns=True).lengths(100, 4) == (50 * DAY, 200 * DAY)
    assert Pace(12).lengths(100, 2, bots=2) == Pace(12).lengths(100, 2)
    assert (pace.in_words(), pace.length_in_words(100, 4)) == (
        "12 hours a turn",
        "Likely to take about 4 weeks, or 7 weeks if every turn runs to its deadline. "
        "Queued turns make it shorter.",
    )


def test_a_visitor_is_shown_every_title_and_whom_it_is_by(client, db):
    shown = html.fromstring(client.get("/").text)
    boxes = shown.find_class("boxes")[0]
    assert boxes.xpath(".//a/@href") == ["/rules/steampunk-rally/", "/rules/steam-works/"]
    assert "2 to 5 players · turn by turn" in words(boxes[1])
    for credit in ("unofficial", "Orin Bishop", "Alex Churchill", "Tasty Minstrel Games"):
        assert credit in words(shown.find_class("colophon")[0])


def test_a_newcomer_chooses_a_guided_first_game(ada):
    assert page(ada, "/").xpath("//input[@name='title']/@value") == [RACE.id, WORKS.id]
    assert ada.browser.post("/play-now/", {"title": "chess"}).status_code == 404
    table = ada.browser.post("/play-now/", {"title": WORKS.id}, follow=True).context
    assert (table["table"].title.id, table["guide"].suggesting) == (WORKS.id, True)
    assert [place.by_bot for place in table["table"].seats] == [False, True, True, True]
    assert page(ada, "/").xpath("//select[@name='title']/option/@value") == [RACE.id, WORKS.id]


def test_the_form_offers_the_titles_own_seats_pace_and_length(ada):
    form = page(ada, "/new/", title=WORKS.id, listed="")
    assert form.xpath("//select[@name='pace']/option[@selected]/text()") == ["24 hours a turn"]
    assert form.xpath("//select[@name='bots']/option/@value")[-1] == "4"
    assert f"?listed&title={RACE.id}" in form.xpath("//a/@href")
    assert not form.xpath("//a[starts-with(@href, '/solo/') or starts-with(@href, '/packs/')]")
    for path in ("/solo/", "/packs/"):
        assert ada.browser.get(path, {"title": WORKS.id}).status_code == 404

    def length(**asked):
        return ada.browser.get("/new/length/", {"title": WORKS.id, "bot": "steady"} | asked).text

    waits = WORKS.typical_waits(WORKS.check({}, 4), 4)
    for people, hours in ((4, 12), (2, 12), (4, 4)):
        expected = Pace(hours, in_turns=True).length_in_words(waits, people, 4 - people)
        assert length(open_seats=people - 1, bots=4 - people, pace=hours) == expected
    assert "takes 2 to 5 seats, not 6" in length(open_seats=3, bots=2)

    sent = {"open_seats": 1, "bots": 0, "bot": "steady", "personas": "draft"}
    ada.browser.post(f"/new/?title={WORKS.id}", sent)
    made = Game.objects.get()
    assert (made.title, made.deadline_hours, made.options) == (WORKS.id, 24, {"personas": "draft"})


def test_the_api_takes_the_titles_pace_unless_given_another_or_none(ada, bea):
    asked = ({}, {"deadline_hours": 48}, {"deadline_hours": None})
    assert [ada.host(bea, title=WORKS.id, **a).deadline_hours for a in asked] == [24, 48, None]
    assert ada.host(bea).deadline_hours == 24
    listed = ada.api("GET", "titles").json()[1]
    assert (listed["deadline_hours"], listed["in_turns"], listed["packs"]) == (24, True, False)
    for body, problem in (
        (ada.table_with() | {"title": WORKS.id}, "takes 2 to 5 seats, not 1"),
        (ada.table_with(bea) | {"title": "chess"}, "Choose from: steampunk-rally, steam-works"),
        (ada.table_with(bea) | {"title": WORKS.id, "options": {"preset": "x"}}, "has none"),
    ):
        refused = ada.api("POST", "games", body)
        assert (refused.status_code, problem in refused.json()["detail"]) == (422, True)


def test_the_tables_can_be_narrowed_to_one_title(ada, bea):
    seats = [{"player": ada.email}, {}]
    race, works = (ada.host(title=title.id, seats=seats) for title in (RACE, WORKS))
    names = "//li[@class='sheet listing']//h2/a/text()"
    assert page(bea, "/tables/").xpath(names) == [works.name, race.name]
    narrowed = page(bea, "/tables/", title=WORKS.id)
    assert (narrowed.xpath(names), "24 hours a turn" in words(narrowed)) == ([works.name], True)
    empty = page(bea, "/tables/", title=WORKS.id, show="running")
    assert empty.xpath("//button[@name='title']/@value") == [WORKS.id]


@pytest.mark.parametrize(
    ("asked", "about", "title", "hours", "options"),
    [
        ("steam works", RACE, WORKS, 24, {}),
        ("game of SteamWorks, draft, 8 hours a turn", RACE, WORKS, 8, {"personas": "draft"}),
        ("steam-works with 2 bots, personas mixed", RACE, WORKS, 24, {"personas": "mixed"}),
        ("with bea@example.org", WORKS, WORKS, 24, {}),
        ("with bea@example.org", RACE, RACE, 24, {}),
        ("race", WORKS, RACE, 24, {}),
        ("hoverdrome", WORKS, RACE, 24, {"track": "hoverdrome"}),
        ("solo", WORKS, RACE, 24, {}),
    ],
)
def test_new_takes_the_title_named_or_else_that_of_the_mail(asked, about, title, hours, options):
    wish = new_games.read(asked, about)
    assert (wish.title, wish.pace.hours, wish.options) == (title, hours, options)


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("Use 3a\ntake monetiser\nTake care!\nAda", ["use 3a", "take monetiser"]),
        ("attach b\n\nPass\nKeep well", ["attach b"]),
        ("game brass-otter\npass\ngame iron-wren\nattach b", None),
        ("New deal\nRules are rules\nI will pass on your regards\nBuild 2 is out", []),
        ("rules of steam works\nnew steam works pleese", None),
    ],
)
def test_a_reply_with_no_game_is_read_as_one_titles_orders(text, held):
    assert reply_text.transcript(text)[0] == (text.split("\n") if held is None else held)


def test_requests_by_mail_know_both_titles(ada, bea, tmp_path, capsys):
    ada.host("steady")
    first = ada.mail()
    refused = text_of(ada.reply("new steam works solo\nrules steam works", first))
    assert "Steam Works has no solo game" in refused
    assert WORKS.rules_in_brief().split("\n")[0] in refused
    ada.reply("new steam works with bea@example.org and a bot", first)
    made = Game.objects.get(title=WORKS.id)
    assert (made.seats.count(), made.deadline_hours) == (3, 24)
    assert "24 hours a turn" in text_of(bea.mail("invitation"))

    (path := tmp_path / "reply.eml").write_bytes(answer(first, "Pass").as_bytes())
    for flags, printed in (([], "pass\n"), (["--title", RACE.id], "")):
        call_command("read_reply", path, *flags)
        assert capsys.readouterr().out == printed


def test_a_reply_to_a_digest_of_both_titles_plays_both_and_places_stray_lines(ada):
    # The more urgent game decides whose rules are sent.
    race, works = ada.host("steady"), ada.host("steady", title=WORKS.id, deadline_hours=12)
    digest = ada.reply("games")
    told = text_of(ada.reply("pass\ncard monetiser\ncard curie\nrules", digest))
    assert 'Not applied: "pass". Put "game NAME"' in told
    assert ("In Steam Works: Monetiser" in told, "In Steampunk Rally: " in told) == (True, True)
    assert 'For another game, write "rules steampunk rally"' in told
    before = [ada.sees(game)["phase"] for game in (race, works)]
    ada.reply(f"game {works.name}\npass\ngame {race.name}\ninventor curie", digest)
    assert ada.sees(race)["phase"] > before[0]
    assert ada.sees(works)["phase"] > before[1]


def test_only_the_seat_whose_turn_it_is_is_reminded_and_can_miss_it(calendar, ada, bea):
    game = ada.host(bea, title=WORKS.id)
    bea.api("POST", f"games/{game.pk}/join")
    first, second = (ada, bea) if ada.sees(game)["waiting_on_me"] else (bea, ada)
    calendar.wait(hours=24)
    assert (len(first.mails("reminder")), second.mails("reminder")) == (1, [])
    calendar.wait(hours=1, minutes=5)
    assert dict(game.seats.values_list("player", "misses_in_a_row")) == {
        first.player.pk: 1,
        second.player.pk: 0,
    }
    # The miss takes nothing from the next player's time.
    hand = Hand.objects.get(awaited=True)
    assert hand.seat.player == second.player
    assert hand.deadline - timezone.now() > timedelta(hours=23, minutes=50)
