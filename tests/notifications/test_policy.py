"""Who is told what and when, and what the clock makes of it."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from accounts import preferences
from accounts.models import GUEST_DOMAIN, Player
from games.clock import misses
from games.models import Order, Seat
from mailroom.notes import verbatim
from mailroom.outbound import outage, retries, transport
from notifications import destinations
from notifications.categories import Category
from notifications.failures import Gone, TryLater
from notifications.models import Notification
from notifications.outbound import results
from tests.support.people import seat_up
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tournaments import entries, notices

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture(autouse=True)
def long_waits(monkeypatch):
    """A day passes in a few steps."""
    for name in ("FIRST_RETRY", "LONGEST_RETRY"):
        monkeypatch.setattr(results, name, timedelta(hours=2))
    monkeypatch.setattr(misses, "_RECHECK_AFTER", timedelta(hours=1))


def mute_mail(person, *muted):
    destinations.choose_mail(person.player, set(Category) - set(muted))


def next_turn(game, *people):
    for one in people:
        one.order(game, "auto")


def stood_in_and_misses(game, person):
    seat = game.seats.get(player=person.player)
    return Order.objects.filter(hand__seat=seat, channel="deadline").count(), seat.misses_in_a_row


def test_a_turn_goes_by_mail_and_to_the_phone_and_mail_alone_adds_no_row(ada, bea, game, pager):
    phone, before = pager(ada.player), len(ada.mails("turn"))
    next_turn(game, ada, bea)
    (message,) = phone.messages
    assert (str(message.title), message.path) == (f"Your move in {game}", f"/g/{game}/")
    assert (message.body, message.waiting) == ("R1 pick 2 is due by Tue 12:00 UTC.", 1)
    assert len(ada.mails("turn")) == before + 1
    assert Notification.objects.get().player == ada.player


def test_a_digest_taker_still_gets_each_turn_on_the_phone(ada, bea, game, pager):
    preferences.set_digest(ada.player, "18:00")
    phone, before = pager(ada.player), len(ada.mails("turn"))
    next_turn(game, ada, bea)
    assert (phone.kinds, len(ada.mails("turn"))) == (["turn"], before)


def test_with_turn_mail_off_a_reply_is_still_answered_with_the_new_turn(ada, bea, game):
    mute_mail(ada, Category.TURN)
    before = len(ada.mails())
    next_turn(game, ada, bea)
    assert len(ada.mails()) == before
    next_turn(game, bea)
    ada.reply("status")
    answer = ada.reply("sell a cogs")
    assert (answer["X-Rally-Kind"], "R1 pick 3" in answer["Subject"]) == ("receipt", True)


def test_someone_at_the_table_is_told_only_if_they_leave_without_playing(
    calendar, ada, bea, game, pager
):
    hers, his = pager(ada.player), pager(bea.player)
    game.seats.update(seen_at=timezone.now())
    next_turn(game, ada, bea, ada)
    assert not hers.messages + his.messages
    calendar.wait(minutes=3)
    assert (hers.kinds, his.kinds) == ([], ["turn"])


def test_a_phone_is_left_in_peace_in_quiet_hours_and_on_vacation(calendar, ada, bea, game, pager):
    Player.objects.filter(pk=ada.player.pk).update(quiet_from=time(11), quiet_until=time(13))
    bea.reply("vacation 2 days")
    hers, his = pager(ada.player), pager(bea.player)
    next_turn(game, ada, bea)
    calendar.wait(minutes=59)
    assert (hers.kinds, his.kinds) == ([], [])
    calendar.wait(minutes=1)
    assert (hers.kinds, his.kinds) == (["turn"], [])
    bea.reply("back")
    calendar.wait(hours=1)
    assert his.kinds == ["turn"]


def test_chat_is_gathered_and_never_repeated_or_sent_to_its_speaker(
    calendar, ada, bea, game, pager
):
    hers, his = pager(ada.player), pager(bea.player)
    for n in range(5):
        bea.order(game, f"say line {n}")
    calendar.wait(minutes=4)
    bea.order(game, "say {game}")
    calendar.wait(minutes=4)
    first = "After 2 earlier lines:\nBea: line 2\nBea: line 3\nBea: line 4"
    assert ([m.body for m in hers.messages], his.messages) == ([first, "Bea: {game}"], [])
    bea.order(game, "say read on the page")
    Seat.objects.update(chat_read_to=game.remarks.latest("pk").pk)
    calendar.wait(minutes=4)
    assert len(hers.messages) == 2


def test_a_nights_chat_comes_as_one_message(calendar, ada, bea, game, pager):
    Player.objects.filter(pk=ada.player.pk).update(quiet_from=time(11), quiet_until=time(13))
    phone = pager(ada.player)
    for word in ("one", "two"):
        bea.order(game, f"say {word}")
        calendar.wait(minutes=30)
    assert [message.body for message in phone.messages] == ["Bea: one\nBea: two"]


def test_muted_chat_stays_out_of_mail(ada, bea, game):
    mute_mail(ada, Category.CHAT)
    bea.order(game, "say Zebras")
    next_turn(game, ada, bea)
    assert "R1 pick 2" in ada.mail()["Subject"]
    assert "Zebras" not in text_of(ada.mail())


def test_an_invitation_and_a_notice_hold_no_key_and_no_address(ada, bea, person, pager):
    hers, his = pager(ada.player), pager(bea.player)
    mute_mail(bea, Category.INVITATION)
    stranger = person("Cy", account=False)
    game = ada.host(bea, stranger)
    (invitation,) = his.messages
    assert str(invitation.title) == "Ada invites you to play Steampunk Rally"
    assert (invitation.path, bea.mails()) == (f"/g/{game}/", [])
    assert bea.browser.get(invitation.path).status_code == 200
    stranger.reply("decline")
    assert stranger.email in text_of(ada.mail())
    assert hers.messages[0].body.startswith("An invitation was declined.")
    assert stranger.email not in str(list(Notification.objects.values()))


def test_a_guest_with_a_phone_is_nudged_and_reminded(calendar, ada, bea, game, pager):
    phone = pager(ada.player)
    Player.objects.filter(pk=ada.player.pk).update(email=f"1@{GUEST_DOMAIN}")
    next_turn(game, bea)
    bea.reply("nudge")
    calendar.wait(hours=26)
    assert phone.kinds == ["nudge", "reminder", "turn"]
    assert "Bea nudges you" in phone.messages[0].body
    assert stood_in_and_misses(game, ada) == (1, 1)


def test_with_reminders_off_everywhere_the_game_goes_on(calendar, ada, bea, game):
    mute_mail(ada, Category.REMINDER)
    next_turn(game, bea)
    calendar.wait(hours=25, minutes=1)
    assert (ada.mails("reminder"), stood_in_and_misses(game, ada)) == ([], (1, 1))


@pytest.mark.parametrize("failure", [TryLater("timeout"), Gone("gone")])
@pytest.mark.parametrize("by_mail", [False, True])
def test_a_dead_channel_stalls_no_game_and_is_no_miss_if_it_was_the_only_one(
    calendar, ada, bea, game, pager, failure, by_mail
):
    mute_mail(ada, *[] if by_mail else [Category.REMINDER])
    pager(ada.player).always = failure
    next_turn(game, bea)
    calendar.wait(hours=25, minutes=1)
    assert stood_in_and_misses(game, ada) == (1, by_mail)


def test_a_reminder_that_arrives_late_still_leaves_time_to_act(calendar, ada, bea, game, pager):
    mute_mail(ada, Category.REMINDER)
    phone = pager(ada.player)
    phone.script.append(TryLater("busy", after=timedelta(hours=4, minutes=30)))
    next_turn(game, bea)
    calendar.wait(hours=26)
    assert (phone.kinds, stood_in_and_misses(game, ada)) == (["reminder"], (0, 0))
    calendar.wait(hours=1)
    assert stood_in_and_misses(game, ada) == (1, 1)


def test_a_phone_warns_its_player_while_mail_is_blocked(calendar, ada, bea, pager, monkeypatch):
    def refuse(message):
        raise transport.ServerRefusing(verbatim("550 5.4.6 Unusual sending activity"))

    game = seat_up(ada, bea)
    pager(ada.player)
    monkeypatch.setattr(transport, "deliver", refuse)
    monkeypatch.setattr(outage, "is_pausing", lambda: False)
    for name in ("FIRST_RETRY", "LONGEST_RETRY"):
        monkeypatch.setattr(retries, name, timedelta(hours=6))
    calendar.wait(hours=26)
    assert [stood_in_and_misses(game, one) for one in (ada, bea)] == [(1, 1), (0, 0)]


def test_an_events_invitation_and_news_go_by_the_players_choices(ada, bea, pager):
    event, phone = TournamentDriver(ada), pager(bea.player)
    mute_mail(bea, Category.EVENT)
    notices.invite([event.row.entrants.create(invited=bea.email, status="invited")], ada.player)
    ada.worker.run()
    entries.enter(event.row, bea.player, timezone.now())
    entries.open_check_in(event.row)
    ada.worker.run()
    titles = [str(message.title) for message in phone.messages]
    assert titles == ["Ada invites you to Spring Cup", "Spring Cup: please check in"]
    assert "Reply" not in phone.messages[1].body
    assert [mail["X-Rally-Kind"] for mail in bea.mails()] == ["invitation"]
