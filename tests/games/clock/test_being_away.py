"""What the pages tell a player who is away, and those who play with them."""

import pytest
from django.test import Client
from lxml import html

from tests.games.clock.test_absences import press
from tests.games.clock.test_booked_vacations import book
from tests.games.clock.test_cover import page
from tests.support.people import sit
from tests.support.replying import text_of

pytestmark = pytest.mark.usefixtures("calendar")


def chat(game):
    return [remark.in_words() for remark in game.remarks.order_by("pk")]


def test_my_games_says_that_i_am_away_and_brings_me_back(ada, bea, game):
    book(ada, days=5)
    home = ada.browser.get("/").text
    assert "You are on vacation</b> until Sat 12:00 UTC" in home
    assert "is waiting on you" not in home
    assert "You are on vacation until Sat 12:00" in page(ada, game)
    press(ada, game, "cover", last="2027-03-02")
    home = book(ada, action="back-everywhere")
    assert "<h1>My games</h1>" in home
    assert ("I am back" in home, "A bot covers" in home) == (False, False)
    assert chat(game)[-1] == "Ada is back."


def test_a_vacations_end_shows_before_the_start_and_on_a_rivals_turn(ada, bea):
    book(bea, days=5)
    ada.player.time_zone = "Europe/Paris"
    ada.player.save()
    lobby = bea.host(ada)
    assert "Bea is on vacation until Sat 6 Mar 13:00 CET." in page(ada, lobby)
    assert "until Sat 6 Mar 12:00 UTC." in Client().get(f"/join/{lobby.key}/").text
    shown = html.fromstring(ada.browser.get(f"/g/{sit(ada, bea)}/?sheet=chat").text)
    chip = shown.get_element_by_id("chip-1")
    assert "Bea (away)" in chip.text_content()
    assert chip.get("title") == "Bea is on vacation until Sat 13:00 CET."
    assert "until Sat 6 Mar 13:00 CET." in shown.get_element_by_id("remarks").text_content()


def test_taking_a_seat_back_during_a_vacation_is_one_announcement(ada, bea, game):
    book(ada, days=5)
    press(ada, game, "cover", last="2027-03-02")
    assert "Your vacation still runs, until Sat 12:00" in press(ada, game, "back")
    assert chat(game)[2:] == [
        "The bot no longer plays for Ada, who is on vacation until Sat 6 Mar 12:00 UTC."
    ]


def test_a_bots_turn_is_not_passed_off_as_the_players(ada, bea, game):
    press(ada, game, "cover", last="2027-03-02")
    assert "A bot played 1 turn for you" in press(ada, game, "back")
    assert "A bot played this turn for you" in page(ada, game)
    bea.order(game, "auto")
    ada.order(game, "auto")
    assert "Your turn is in" in page(ada, game)
    bea.order(game, "auto")
    ada.reply("vacation 3 days with a bot")
    assert "It played 1 turn for you" in text_of(ada.reply("back"))


@pytest.mark.parametrize(("last", "answer"), [("12", "is booked"), ("09", "before the first")])
def test_a_booking_is_answered_beside_its_form(ada, last, answer):
    form = {"first": "2027-03-10", "last": f"2027-03-{last}", "how": "wait"}
    url = ada.browser.post("/vacation/", form).url
    shown = ada.browser.get(url).text
    section = html.fromstring(shown).get_element_by_id(url.partition("#")[2])
    assert (shown.count(answer), answer in section.text_content()) == (1, True)
    assert dict(section.forms[0].form_values()).items() >= form.items()


def test_a_day_begun_is_warned_of_and_accounted_for(calendar, ada):
    assert "A day that has begun counts" in ada.browser.get("/profile/").text
    assert "If you come back now, it counts as 1 day." in book(ada, days=5)
    calendar.wait(days=1, minutes=1)
    assert "It counts as 2 days. You have 28 days left" in book(ada, action="back")


def test_a_placeholder_address_is_promised_no_mail(settings, ada, bea, game):
    settings.RALLY_LOCAL_MAILBOX = False
    ada.order(game, "auto")
    assert "we mail you" in page(ada, game)
    ada.player.email = "owner@rally.invalid"
    ada.player.save()
    assert "we mail you" not in page(ada, game)
    assert "Gets your mail" not in ada.browser.get("/profile/").text
