"""Vacations that are booked ahead, and where a vacation shows."""

from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from games.models import Vacation
from games.pace import DAY
from tests.games.clock.test_absences import missed
from tests.support.calendar import MONDAY
from tests.support.people import seat_up, sit
from tests.support.replying import text_of

pytestmark = pytest.mark.usefixtures("calendar")


def book(one, **form):
    answer = one.browser.post("/vacation/", form, follow=True)
    one.worker.run()
    return " ".join(answer.text.split())


def test_a_booked_vacation_moves_nothing_and_tells_nobody_until_it_starts(calendar, ada, bea, game):
    ada.reply("timezone Paris")
    assert "booked from Tue 2 Mar 00:00 until Thu 4 Mar 23:59 CET" in text_of(
        ada.reply("Holiday 2-4 March")
    )
    assert (ada.sees(game)["deadline"], bea.mails("notice")) == ("2027-03-02T12:00:00Z", [])
    bea.order(game, "auto")
    calendar.wait(hours=11)
    assert ada.sees(game)["deadline"] == "2027-03-05T22:59:00Z"
    assert "Ada is on vacation until Thu 4 Mar 22:59 UTC" in text_of(bea.mail("notice"))
    calendar.wait(days=3, hours=1)
    assert (missed(), bea.sees(game)["seats"][0]["vacation_until"]) == (0, None)


def test_a_booking_is_changed_and_cancelled_by_mail(ada, game):
    assert "22 days of" in text_of(ada.reply("vacation from 10 March to 17 March"))
    assert "It replaces the one from Wed 10 Mar" in text_of(ada.reply("vacation 1-2 April"))
    assert "from Thu 1 Apr 00:00 until Mon 5 Apr" in text_of(
        ada.reply("Extend my vacation to 5 Apr")
    )
    assert "no vacation to end" in text_of(ada.reply("back"))
    assert "from 1 to 14 days" in text_of(ada.reply("vacation 1-15 April"))
    assert Vacation.objects.get().ends_at == datetime(2027, 4, 5, 23, 59, tzinfo=UTC)
    assert "is cancelled" in text_of(ada.reply("Please cancel my holiday."))
    assert not Vacation.objects.exists()


def test_a_vacation_from_now_starts_in_mid_minute(calendar, ada, game):
    calendar.wait(seconds=20)
    assert "You are on vacation until" in text_of(ada.reply("vacation 14 days"))
    assert ada.sees(game)["deadline"] == "2027-03-16T12:00:00Z"


def test_a_running_vacation_is_changed_within_its_limit(calendar, ada, bea, game):
    ada.reply("vacation 10 days")
    calendar.wait(days=8)
    assert "from 1 to 14 days" in text_of(ada.reply("vacation until 16 March"))
    assert "away already on that first day" in text_of(ada.reply("vacation 10-12 March"))
    assert "16 days of" in text_of(ada.reply("vacation until 15 March"))
    assert ada.sees(game)["deadline"] == "2027-03-16T12:00:00Z"
    assert "vacation now ends on Mon 15 Mar 12:00" in bea.browser.get(f"/g/{game}/?sheet=chat").text


def test_the_profile_books_changes_and_cancels_either_kind(ada):
    dates = {"first": "2027-03-10", "last": "2027-03-12"}
    assert "Your games wait for you <b>from Wed 10 Mar" in book(ada, how="wait", **dates)
    shown = book(ada, how="bot", **dates)
    assert ("A bot covers for you in all" in shown, "games wait for you" in shown) == (True, False)
    assert "14 Mar 23:59" in book(ada, how="bot", action="change", **dates | {"last": "2027-03-14"})
    assert "is cancelled" in book(ada, how="bot", action="cancel")
    for last, why in [
        ("soon", "like 2027-01-03"),
        ("2027-02-28", "has passed"),
        ("2027-03-09", "before the first"),
        ("9999-12-31", "over a year ahead"),
    ]:
        assert why in book(ada, **dates | {"last": last})
    assert (ada.player.vacations.count(), ada.player.covers.count()) == (0, 0)


def test_bookings_share_the_years_allowance_and_a_clock_change_costs_no_day(ada):
    ada.player.time_zone = "Europe/Paris"
    ada.player.save()
    assert "16 days of" in book(ada, first="2027-10-25", last="2027-11-07")
    assert "2 days of" in book(ada, days=14)


def test_a_clock_that_jumps_over_a_booking_does_not_use_it_up(calendar, ada, bea):
    game = seat_up(ada, bea, deadline_hours=720)
    ada.reply("vacation 3-4 March")
    calendar.tick()
    for days in (20, -20):
        calendar.skip(days=days)
        calendar.tick()
    calendar.wait(days=2)
    assert bea.sees(game)["seats"][0]["vacation_until"] == "2027-03-04T23:59:00Z"


def test_a_vacation_shows_with_its_end_wherever_its_player_is_awaited(calendar, ada, bea):
    book(ada, days=5)
    game = bea.host(ada)
    ada.api("POST", f"games/{game}/join")
    sentence, note = (
        "Ada is on vacation until Sat 12:00 UTC",
        "Ada (on vacation until Sat 12:00 UTC)",
    )
    assert sentence in text_of(bea.mail("turn"))
    assert sentence in text_of(bea.reply("games"))
    assert sentence in text_of(bea.reply("auto", to=bea.mail("turn")))
    assert sentence in text_of(bea.reply("status"))
    assert note in text_of(bea.reply("games"))
    for url in ("/", f"/g/{game}/", f"/g/{game}/log/"):
        assert note in bea.browser.get(url).text
    assert bea.sees(game)["seats"][1]["vacation_until"] == "2027-03-06T12:00:00Z"
    assert "Nudge Ada" not in bea.browser.get(f"/g/{game}/?sheet=clock").text
    ada.reply("back")
    assert note not in bea.browser.get("/").text


def test_an_upgrade_shows_a_running_vacation_without_announcing_it_again(calendar, ada, bea, game):
    Vacation.objects.create(player=ada.player, starts_at=MONDAY, ends_at=MONDAY + 5 * DAY)
    migration = import_module("games.migrations.0017_running_vacations")
    migration.copy_to_seats(apps, connection.schema_editor())
    calendar.tick()
    assert bea.sees(game)["seats"][0]["vacation_until"] == "2027-03-06T12:00:00Z"
    assert not game.remarks.exists()


def test_a_game_that_starts_during_a_vacation_tells_those_who_get_no_turn_mail(ada, bea):
    book(ada, days=5)
    game = sit(ada, bea)
    assert bea.mail()["Subject"] == f"{game}: a vacation"
