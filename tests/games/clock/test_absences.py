"""Vacations, pauses, and seats that pass to bots and substitutes."""

import pytest

from games.models import Game, Order
from mailroom.inbound import inbox
from tests.support.people import seat_up
from tests.support.replying import text_of

pytestmark = pytest.mark.usefixtures("calendar")


def press(one, game, action, **fields):
    page = one.browser.post(f"/g/{game}/table/", {"action": action, **fields}, follow=True)
    one.worker.run()
    return page.text


def missed():
    return Order.objects.filter(channel="deadline").count()


@pytest.fixture
def left(calendar, ada, bea, game):
    """Ada has missed three turns, and a bot has her seat."""
    for _ in range(3):
        bea.order(game, "auto")
        calendar.wait(hours=25, minutes=1)
    return game


def test_a_vacation_stops_one_players_clock_and_is_announced(calendar, ada, bea, game):
    assert "until Sat 12:00" in text_of(ada.reply("Vacation until Saturday."))
    assert ada.sees(game)["deadline"] == "2027-03-07T12:00:00Z"
    assert bea.sees(game)["deadline"] == "2027-03-02T12:00:00Z"
    assert "Ada is on vacation until Sat 6 Mar 12:00" in text_of(bea.mail("notice"))
    assert "left in peace" in text_of(bea.reply("auto\nnudge", to=bea.mail("turn")))
    assert (
        "Ada is on vacation until Sat 6 Mar 12:00" in bea.browser.get(f"/g/{game}/?sheet=chat").text
    )
    calendar.wait(days=5)
    assert (missed(), ada.mails("reminder")) == (0, [])
    calendar.wait(hours=26)
    assert (missed(), len(ada.mails("reminder"))) == (1, 1)


def test_coming_back_early_restarts_the_clock_and_saves_the_days(calendar, ada, game):
    ada.reply("vacation 2 weeks")
    calendar.wait(hours=12)
    assert "29 days left" in text_of(ada.reply("Back!"))
    assert ada.sees(game)["deadline"] == "2027-03-03T00:00:00Z"


def test_vacations_are_capped_at_a_time_and_by_the_year(calendar, ada):
    def go(days):
        return ada.browser.post("/vacation/", {"days": days}, follow=True).text

    assert "from 1 to 14 days" in go(15)
    for _ in range(2):
        assert "You are on vacation until" in go(14)
        assert "on vacation already" in go(1)
        calendar.wait(days=15)
    assert "from 1 to 2 days" in go(3)
    assert "You are on vacation until" in go(2)


def test_a_pause_needs_everyone_and_one_voice_ends_it(calendar, ada, bea, game):
    assert "once Bea agrees" in text_of(ada.reply("pause 10 days"))
    assert ada.sees(game)["paused_until"] is None
    assert "is paused until" in text_of(bea.reply("pause", to=bea.mail("notice")))
    assert ada.mail()["Subject"] == f"{game}: paused"
    calendar.wait(days=9)
    assert (missed(), ada.mails("reminder")) == (0, [])
    assert "running again" in press(ada, game, "resume")
    assert bea.mail()["Subject"] == f"{game}: play resumes"
    assert bea.sees(game)["deadline"] == "2027-03-11T12:00:00Z"


def test_a_pause_ends_by_itself_and_a_call_for_one_lapses(calendar, ada, bea):
    game = seat_up(ada, bea, deadline_hours=168)
    press(ada, game, "pause", days=30)
    calendar.wait(days=4)
    assert "once Ada agrees" in press(bea, game, "pause", days=2)
    assert "from 1 to 30 days" in press(ada, game, "pause", days=31)
    assert "is paused until Sun 12:00" in press(ada, game, "pause")
    calendar.wait(days=9, hours=2)
    assert missed() == 2


def test_a_turn_played_forgives_earlier_misses(calendar, ada, bea, game):
    for turn in range(5):
        bea.order(game, "auto")
        ada.order(game, "auto") if turn == 2 else calendar.wait(hours=25, minutes=1)
    assert (missed(), game.seats.get(number=0).bot) == (4, "")


def test_after_three_misses_a_bot_has_the_seat_until_its_owner_is_back(ada, bea, left):
    told = ada.mail()
    assert "a bot has your seat" in told["Subject"]
    assert ada.order(left, "auto").json()["verdict"] == "away"
    bea.order(left, "auto")
    assert ada.mail()["Message-ID"] == told["Message-ID"]
    assert f"You have your seat in {left} again" in text_of(ada.reply("back"))
    bea.order(left, "auto")
    assert ada.sees(left)["waiting_on_me"]


def test_a_substitute_takes_the_seat_and_its_secrets_until_the_owner_is_back(
    person, ada, bea, left
):
    cleo, old, lost = person("Cleo", account=False), ada.mail("turn"), ada.mail()
    assert "invited to take over from Ada" in text_of(bea.reply("invite cleo@example.org"))
    assert "take over from Ada" in text_of(cleo.mail("invitation"))
    cleo.reply("join")
    bea.order(left, "auto")
    hers = cleo.mail("turn")
    assert (ada.sees(left)["seat"], ada.sees(left)["observation"]["own"]) == (None, None)
    with pytest.raises(inbox.UnknownRecipient):
        ada.reply("status", to=old)
    assert "substitute" in ada.mail("notice")["Subject"]
    ada.reply("I'm back!", to=lost)
    assert (ada.sees(left)["seat"], cleo.mail()["X-Rally-Kind"]) == (0, "notice")
    with pytest.raises(inbox.UnknownRecipient):
        cleo.reply("auto", to=hers)


def test_a_substitute_can_come_by_link_but_a_rival_cannot(person, ada, bea, left):
    cleo, link = person("Cleo"), f"/join/{left.seats.get(number=0).key}/"
    assert link in bea.browser.get(f"/g/{left}/?sheet=clock").text
    bea.browser.post(link)
    assert bea.sees(left)["seat"] == 1
    cleo.browser.post(link)
    assert cleo.sees(left)["seat"] == 0
    press(cleo, left, "resign")
    assert "again" in press(ada, left, "back")


def test_resigning_needs_a_second_reply_and_is_for_good(ada, bea, game):
    turn = ada.mail()
    question = ada.reply("resign")
    ada.reply("resign", to=turn)
    assert "nothing to confirm" in text_of(ada.reply("confirm", to=turn))
    assert ada.sees(game)["waiting_on_me"]
    assert "you have resigned" in ada.reply("Yes", to=question)["Subject"]
    assert "no seat to take back" in text_of(ada.reply("back"))
    assert ada.order(game, "auto").json()["verdict"] == "resigned"
    bea.order(game, "auto")
    assert bea.sees(game)["label"] == "R1 pick 2"


@pytest.mark.slow(reason="whole games")
def test_a_table_with_no_person_left_ends_quietly(calendar, ada, bea, game):
    calendar.wait(days=30)
    assert (Game.objects.get().status, missed()) == ("finished", 6)
    for one in (ada, bea):
        assert (one.mails("result"), len(one.mails("reminder"))) == ([], 3)
        assert "the game is over" in one.mail()["Subject"]
