import logging
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from icalendar import Calendar

from accounts import players
from accounts.auth import guests, private_links
from accounts.models import GUEST_DOMAIN, Player
from games.models import Game, Hand
from notifications.calendar import feeds
from notifications.models import CalendarFeed
from rally import logs
from tests.support.people import seat_up
from tests.support.tournaments import TournamentDriver
from tournaments import entries
from tournaments.models import Tournament


def subscribe(player):
    return feeds.address(feeds.renew(player))


def fetch(address):
    """As a calendar app would, with no cookie."""
    parts = urlsplit(address)
    return Client().get(f"{parts.path}?{parts.query}")


def read(address):
    answer = fetch(address)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    parsed = Calendar.from_ical(answer.content)
    assert parsed.subcomponents
    return {str(event["summary"]): event for event in parsed.events}


def to_the_second(when):
    return when.replace(microsecond=0)


def press(one, action):
    return one.browser.post("/notifications/", {"action": action}, follow=True)


def test_a_deadline_is_listed_moves_with_a_vacation_and_goes_once_played(ada, bea, game):
    address = subscribe(ada.player)
    hand = Hand.objects.get(awaited=True, seat__player=ada.player)
    (first,) = read(address).values()
    assert first["summary"] == f"Your move is due in {game.name}"
    assert first.start == to_the_second(hand.deadline)
    assert first["url"].endswith(f"/g/{game.name}/")

    ada.browser.post("/vacation/", {"days": "3"})
    (moved,) = read(address).values()
    assert moved["uid"] == first["uid"]
    assert moved.start > first.start + timedelta(days=2)

    ada.order(game, "sell a cogs")
    assert read(address) == {}
    bea.order(game, "sell a cogs")
    (following,) = read(address).values()
    assert following["uid"] != first["uid"]


def test_the_feed_holds_no_secret_and_its_key_opens_nothing_else(calendar, ada, game):
    address = subscribe(ada.player)
    key = CalendarFeed.objects.get().key
    answer = fetch(address)
    assert "X-PUBLISHED-TTL:PT1H\r\n" in answer.text
    assert not answer.cookies
    assert "no-store" in answer["Cache-Control"]
    unfolded = answer.text.replace("\r\n ", "")
    for secret in (key, ada.email, game.key, game.seed, "key=", "/join/"):
        assert secret not in unfolded
    Hand.objects.update(cards=[])
    Game.objects.update(seed="0" * 64)
    assert fetch(address).content == answer.content
    assert (
        Client().get("/api/v1/games", headers={"Authorization": f"Bearer {key}"}).status_code == 401
    )
    assert private_links.holder(f"{ada.player.pk}-{key[:32]}") is None


def test_an_event_gives_its_check_in_start_and_rounds(ada, bea):
    start = to_the_second(timezone.now()) + timedelta(days=9)
    cup = TournamentDriver(ada, 3, table_size=2, needs_check_in=True)
    Tournament.objects.update(starts_at=start)
    address, organisers = subscribe(bea.player), subscribe(ada.player)
    assert read(address) == {}
    entries.enter(cup.row, bea.player, timezone.now())
    planned = read(address)
    assert {title: event.start for title, event in planned.items()} == {
        "Spring Cup: check-in opens": start - timedelta(days=2),
        "Spring Cup starts": start,
    }

    Tournament.objects.update(check_in_open=True)
    (urged,) = read(address).values()
    assert urged["summary"] == "Spring Cup starts: check in first"
    assert urged["uid"] == planned["Spring Cup starts"]["uid"]
    assert list(read(organisers)) == ["Spring Cup starts"]

    cup.row.entrants.update(checked_in=True)
    cup.post("act/", action="start")
    (due,) = read(address).values()
    cup.publish()
    first, running = cup.row.rounds.get(number=1), read(address)
    assert running["Spring Cup: Round 1 starts"]["uid"] == due["uid"]
    assert running["Spring Cup: Round 1 starts"].start == to_the_second(first.started_at)
    assert running["Spring Cup: Round 1 ends"].start == first.hard_end

    entries.withdraw(cup.row, cup.row.entrants.get(player=bea.player), timezone.now())
    assert read(address) == {}


def test_an_events_name_stays_one_line_of_text(ada):
    TournamentDriver(ada)
    Tournament.objects.update(name="<b>{x}</b>; é,\r\nEND:VEVENT\rBEGIN:VALARM\x01")
    ((title, event),) = read(subscribe(ada.player)).items()
    assert title == "<b>{x}</b>; é, END:VEVENT BEGIN:VALARM starts"
    assert not event.subcomponents
    assert "<b>" not in event["description"]


def test_more_games_and_events_take_no_more_queries(ada):
    address, counts = subscribe(ada.player), []
    for _ in range(2):
        ada.host("steady")
        TournamentDriver(ada)
        with CaptureQueriesContext(connection) as queries:
            fetch(address)
        counts.append(len(queries))
    assert counts == [5, 5]


def test_an_address_is_made_on_request_renewed_and_revoked(ada, bea):
    assert "webcal:" not in ada.browser.get("/notifications/").text
    page = press(ada, "make_calendar")
    old = feeds.address(CalendarFeed.objects.get())
    assert f'href="webcal:{old.partition(":")[2]}"' in page.text
    assert old not in bea.browser.get("/notifications/").text
    press(ada, "make_calendar")
    new = feeds.address(CalendarFeed.objects.get())
    assert (fetch(old).status_code, fetch(new).status_code) == (404, 200)
    press(ada, "revoke_calendar")
    assert fetch(new).status_code == 404


@pytest.mark.parametrize("key", ["", "%00", "é" * 48, "0" * 48])
def test_a_wrong_key_finds_nothing(ada, key):
    subscribe(ada.player)
    assert ada.browser.get(f"/calendar.ics?key={key}").status_code == 404


def test_the_key_stays_out_of_the_log(ada, caplog):
    address = subscribe(ada.player)
    key = CalendarFeed.objects.get().key
    feeds.revoke(ada.player)
    with caplog.at_level(logging.DEBUG):
        fetch(address)
    assert key not in caplog.text
    assert key not in logs.scrub(f"GET {address} failed for {key}")


def test_a_barred_players_feed_ends(ada):
    address = subscribe(ada.player)
    Player.objects.update(is_active=False)
    assert fetch(address).status_code == 404


def test_the_export_tells_of_the_feed_without_its_key_and_deletion_removes_it(ada):
    address = subscribe(ada.player)
    feed = CalendarFeed.objects.get()
    export = ada.browser.get("/profile/export.json").text
    assert "calendar" in export
    assert feed.key not in export
    ada.browser.post("/profile/delete/", {"word": "delete"})
    assert fetch(address).status_code == 404
    assert not CalendarFeed.objects.exists()


def test_a_guests_feed_follows_them_into_an_account_that_has_one(ada, bea):
    seat_up(ada, bea)
    guest = players.get_or_create_verified(f"g@{GUEST_DOMAIN}", "Gus")
    addresses = subscribe(guest), subscribe(ada.player)
    guests.merge(guest, ada.player)
    assert [len(read(address)) for address in addresses] == [1, 1]
    page = ada.browser.get("/notifications/").text
    assert all(address in page for address in addresses)
    press(ada, "revoke_calendar")
    assert [fetch(address).status_code for address in addresses] == [404, 404]
