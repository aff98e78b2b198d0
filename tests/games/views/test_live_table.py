"""What changes on an open table: polls, who is here, the news and the unread marks."""

import gzip
from importlib import import_module
from types import SimpleNamespace

import lxml.html
import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from games.models import Seat
from tests.support.pages import page, words
from tests.support.people import play_until, seat_up, sit

HTMX = {"HX-Request": "true"}


def look(person, game, **query):
    return page(person, game.get_absolute_url(), **query)


def poll(person, shown, **extra):
    """The answer's elements, or None if nothing has changed."""
    url = shown.get_element_by_id("poller").get("hx-get")
    url += "".join(f"&{name}={value}" for name, value in extra.items())
    answer = person.browser.get(url, headers=HTMX)
    assert answer.status_code in (200, 204)
    return lxml.html.document_fromstring(answer.text) if answer.status_code == 200 else None


def has(shown, element_id):
    return shown.get_element_by_id(element_id, None) is not None


def marks(shown, element_id):
    return shown.xpath(f"//*[@id='{element_id}']//*[@role='img']/@aria-label")


def pace(shown):
    return shown.get_element_by_id("poller").get("data-pace")


def opened_sheet(shown):
    is_open = "open" in shown.get_element_by_id("sheet").classes
    return shown.get_element_by_id("sheet-body").get("data-name") if is_open else None


def glance(shown):
    return words(shown.get_element_by_id("glance"))


class TestPolls:
    def test_one_brings_nothing_then_a_submission_then_a_phase(self, ada, bea, person):
        game = seat_up(ada, bea, cleo := person("Cleo"))
        shown = look(ada, game)
        assert poll(ada, shown) is None
        bea.order(game, "auto")
        shown = poll(ada, shown)
        assert (marks(shown, "chip-1"), has(shown, "table")) == (["turn is in"], False)
        for one in (ada, cleo):
            one.order(game, "auto")
        assert "pick 2 of 4" in words(poll(ada, shown).get_element_by_id("table"))

    def test_a_busy_page_is_told_of_a_move_and_gets_the_table_when_it_asks(self, ada, bea):
        works = sit(ada, bea)
        shown = look(bea, works)
        ada.order(works, "pass")
        shown = poll(bea, shown, busy=1)
        assert not has(shown, "table")
        assert glance(shown).startswith("Ada passed")
        assert words(shown.get_element_by_id("awaited")).startswith("Your move")
        assert poll(bea, shown, busy=1) is None
        assert has(poll(bea, shown, turn=""), "turn")

    def test_they_are_quick_only_while_everyone_awaited_is_here(self, calendar, ada, bea, game):
        assert pace(look(ada, game)) == "calm"
        ada.order(game, "auto")
        assert pace(shown := look(ada, game)) == "calm"
        assert pace(look(bea, game)) == "calm"  # Nothing can happen before her own order.
        assert pace(shown := poll(ada, shown)) == "brisk"
        calendar.skip(minutes=2)
        assert pace(shown := poll(ada, shown)) == "calm"
        bea.order(game, "auto", run=False)
        assert pace(poll(ada, shown)) == "imminent"

    def test_only_answers_to_htmx_are_compressed(self, ada, game):
        url, accepts = game.get_absolute_url(), {"Accept-Encoding": "gzip"}
        for path in (url, f"{url}poll/"):
            assert "Content-Encoding" not in ada.browser.get(path, headers=accepts)
        order = {"phase": game.phase_number, "text": "sell a cogs"}
        answer = ada.browser.post(f"{url}orders/", order, headers=accepts | HTMX)
        assert b'id="table"' in gzip.decompress(answer.content)


class TestWhoIsHere:
    def test_players_see_each_other_come_and_go(self, calendar, ada, bea, game):
        shown = look(ada, game)
        assert marks(shown, "chip-1") == ["awaited"]
        hers = look(bea, game)
        shown = poll(ada, shown)
        assert marks(shown, "chip-0") + marks(shown, "chip-1") == ["awaited", "here now", "awaited"]
        for _ in range(40):  # Her polls keep her here, though few of them write.
            calendar.skip(seconds=3)
            hers = hers if (answer := poll(bea, hers)) is None else answer
            assert poll(ada, shown) is None
        calendar.skip(seconds=61)
        poll(bea, hers, idle=1)
        assert marks(poll(ada, shown), "chip-1") == ["awaited"]

    def test_a_spectator_is_not_told(self, ada, bea, person):
        game, eve = seat_up(ada, bea, public=True), person("Eve")
        shown = look(eve, game)
        look(bea, game)
        assert poll(eve, shown) is None
        assert "here now" not in marks(look(eve, game), "standings")
        assert "You are watching" in words(shown.get_element_by_id("company"))


@pytest.fixture
def absence(calendar, ada, bea, race):
    """Ada last looked two days ago, and has missed a Race and a pick."""
    look(ada, race)
    for _ in range(2):
        bea.order(race, "say mind the gap\nauto")
        calendar.wait(hours=25, minutes=1)
    race.refresh_from_db()
    return race


class TestNews:
    def test_it_opens_after_an_absence_and_stays_until_it_is_put_away(self, absence, ada):
        for _ in range(2):
            shown = look(ada, absence)
            assert (opened_sheet(shown), marks(shown, "tab-news")) == ("news", ["unread"])
            told = words(shown.get_element_by_id("sheet-news"))
            assert all(each in told for each in ("2 days", "R1 race", "R2 pick 1", "mind the gap"))
        [back] = shown.xpath("//a[normalize-space()='Back to my turn']/@href")
        for shown in (page(ada, back), look(ada, absence)):
            assert (opened_sheet(shown), marks(shown, "tab-news")) == (None, [])
        assert "R1 race" in words(look(ada, absence, sheet="news").get_element_by_id("sheet-news"))

    def test_a_step_puts_it_away_and_a_line_of_chat_does_not(self, absence, ada):
        ada.click(absence, "back soon", field="say")
        assert opened_sheet(look(ada, absence)) == "news"
        ada.click(absence, "sell a cogs", keep_open=1)
        assert opened_sheet(look(ada, absence)) is None

    def test_it_cannot_be_read_ahead(self, absence, ada):
        look(ada, absence, read=99999)
        assert Seat.objects.get(player=ada.player).news_read_to == absence.phase_number

    def test_a_page_left_open_has_it_ready_for_the_first_touch(self, calendar, ada, bea, game):
        shown = lxml.html.fromstring(ada.click(game, "sell a cogs").text)
        calendar.skip(minutes=5)
        bea.order(game, "sell a dice")
        shown = poll(ada, shown, idle=1, sheet="news")
        calendar.skip(hours=5)
        assert poll(ada, shown, idle=1) is None
        shown = poll(ada, shown)
        assert shown.xpath("//*[@id='tab-news']/@data-due") == [""]
        assert marks(poll(ada, shown, read=game.phase_number + 1), "tab-news") == []

    def test_whoever_stays_gets_a_glance_when_the_phase_turns(self, ada, bea, game):
        shown = lxml.html.fromstring(ada.click(game, "sell a cogs").text)
        assert (glance(shown), marks(shown, "tab-news")) == ("", [])
        bea.order(game, "sell a dice")
        for shown in (poll(ada, shown), look(ada, game)):  # noqa: B020
            assert glance(shown) == "Bea sold a card for dice."
            assert marks(shown, "tab-news") == ["unread"]
        assert opened_sheet(shown) is None
        look(ada, game, sheet="news")
        assert marks(poll(ada, shown), "tab-news") == []
        assert not glance(lxml.html.fromstring(ada.click(game, "hello", field="say").text))

    def test_my_own_turn_is_no_news_where_turns_are_taken(self, ada, bea):
        works = sit(ada, bea)
        ada.click(works, "pass")
        assert marks(look(ada, works), "tab-news") == []
        assert marks(look(bea, works), "tab-news") == ["unread"]

    def test_the_log_has_the_latest_phases_first(self, ada, bea, game):
        play_until(game, [ada, bea], "R3 pick 2")
        log = look(ada, game, sheet="log").get_element_by_id("sheet-log")
        headings = log.xpath(".//h3/text()")
        assert (headings[0], len(headings)) == ("R3 pick 1", 10)
        assert log.xpath(".//a/@href") == [f"/g/{game.name}/log/"]


class TestChat:
    def test_the_mark_counts_others_lines_on_every_device_until_they_are_read(self, ada, bea, game):
        ada.order(game, "say mine")
        bea.order(game, "say one\nsay two")
        laptop = look(ada, game)
        assert marks(laptop, "tab-chat") == marks(look(ada, game), "tab-chat") == ["2 unread"]
        (phone := Client()).force_login(ada.player)
        assert "two" in phone.get(game.get_absolute_url(), {"sheet": "chat"}, headers=HTMX).text
        assert marks(poll(ada, laptop), "tab-chat") == []

    def test_a_line_comes_to_an_open_sheet_without_its_box(self, ada, bea, game):
        shown = look(ada, game, sheet="chat")
        for idle, unread in (({"idle": 1}, ["1 unread"]), ({}, [])):
            bea.order(game, "say your go")
            shown = poll(ada, shown, chat=1, **idle)
            assert "your go" in words(shown.get_element_by_id("remarks"))
            assert (has(shown, "say"), marks(shown, "tab-chat")) == (False, unread)
        assert poll(ada, shown, chat=1) is None

    def test_an_orders_answer_holds_no_chat_unless_its_sheet_is_open(self, ada, bea, game):
        bea.order(game, "say your go")
        answers = [ada.click(game, "sell a cogs", **more).text for more in ({}, {"chat": 1})]
        assert ["your go" in answer for answer in answers] == [False, True]

    def test_an_upgrade_counts_as_read_what_the_old_page_had_shown(self, calendar, ada, bea, game):
        bea.order(game, "say before her look")
        calendar.skip(minutes=1)
        look(ada, game)
        calendar.skip(minutes=1)
        bea.order(game, "say after it")
        migration = import_module("games.migrations.0018_read_marks")
        migration.mark_chat_read(apps, SimpleNamespace(connection=connection))
        assert marks(look(ada, game), "tab-chat") == ["1 unread"]
