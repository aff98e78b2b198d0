"""Announcements are worded when shown, and chat is told apart by its message, not its words."""

import re

import pytest
from lxml import html

from accounts import players
from games.announcements import Announcement, Kind
from games.play import chat
from mailroom.inbound import inbox
from tests.support.people import seat_up
from tests.support.replying import answer


def stored(game):
    return str(list(game.remarks.values()))


def said(game):
    return list(game.remarks.exclude(seat=None).order_by("pk").values_list("text", flat=True))


def text_of(mail):
    return mail.get_body("plain").get_content()


def test_an_announcement_and_its_unsent_mail_follow_a_new_name(ada, bea, game, worker):
    bea.browser.post(f"/g/{game}/table/", {"action": "pause", "days": 1})
    players.rename(bea.player, "{other} & Co")
    worker.run()
    assert "Bea" not in stored(game)
    shown = ada.browser.get(f"/g/{game}/?sheet=chat").text
    assert "{other} &amp; Co asks to pause for 1 day." in shown
    assert "<span>{other} &amp; Co asks to pause for 1 day.</span>" in shown
    assert "{other} & Co asks to pause for 1 day. Reply" in text_of(ada.mail("notice"))


def test_a_leaver_once_called_a_garbles_nothing(ada, bea, game):
    for name in ("a", "on", "Ada", "Bea"):
        players.rename(bea.player, name)
    ada.browser.post("/vacation/", {"days": 2})
    ada.browser.post(f"/g/{game}/table/", {"action": "resign"})
    bea.player.delete()
    end = ada.player.vacations.get().ends_at
    assert [remark.in_words() for remark in game.remarks.order_by("pk")] == [
        f"Ada is on vacation until {end:%a} {end.day} {end:%b %H:%M} UTC.",
        "Ada resigned, and a bot plays the seat.",
        "Former player is now the host.",
        "Former player resigned, and a bot plays the seat.",
    ]


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_is_a_whole_sentence(kind):
    names = set(re.findall(r"{(\w+)", kind.sentence)) - {"player", "other"}
    blanks = dict.fromkeys(names, "X.") | {"days": 2, "why": "", "rules": ""}
    blanks["until"] = "2027-03-06T12:00:00+00:00"
    blanks |= {"pace": {"hours": 72}, "options": {"title": "steam-works", "chosen": {}}}
    assert Announcement(kind, **blanks).in_words().endswith(".")


@pytest.mark.parametrize(("name", "shown"), [("You Jin", "You Jin"), ("you", "you (seat 2)")])
def test_a_rivals_name_does_not_make_their_moves_the_viewers(ada, bea, name, shown):
    players.rename(bea.player, name)
    page = html.fromstring(ada.browser.get(f"/g/{seat_up(ada, bea)}/?sheet=log").text)
    wheels = page.xpath("//li[contains(., 'took the wheel')]")
    marked = {
        line.text_content().strip().partition(" took")[0]: line.get("class") for line in wheels
    }
    assert marked == {"You": "mine", shown: None}


def test_a_line_can_be_said_again_by_every_road(ada, game):
    mail = ada.mail("turn")
    for _ in range(2):
        ada.click(game, "ping", field="say")
        ada.order(game, "say ping")
        ada.reply("say ping", mail)
    assert said(game) == ["ping"] * 6


@pytest.mark.parametrize("text", ["say hello", "say hello\nsell a cogs"])
@pytest.mark.parametrize("phase", [1, 2])
def test_a_retried_call_speaks_once_even_if_its_move_was_late(ada, game, text, phase):
    for key in ("first", "first", "second"):
        body = {"phase": phase, "text": text}
        ada.api("POST", f"games/{game.pk}/orders", body, **{"Idempotency-Key": key})
    assert said(game) == ["hello"] * 2


def test_a_retry_after_the_limit_says_only_what_was_refused(calendar, ada, game, monkeypatch):
    monkeypatch.setattr(chat, "HOURLY_LIMIT_PER_GAME", 2)
    body = {"phase": 2, "text": "say ha\nsay ha\nsay ho"}
    for _ in range(2):
        ada.api("POST", f"games/{game.pk}/orders", body, **{"Idempotency-Key": "k"})
        calendar.skip(hours=1)
    assert said(game) == ["ha", "ha", "ho"]


def test_a_mail_delivered_twice_speaks_once(ada, game, worker):
    reply = answer(ada.mail("turn"), "say hello")
    for relay in ("one", "two"):
        raw = f"Received: by {relay}\n".encode() + reply.as_bytes()
        inbox.receive(raw, recipients=[reply["To"]], sender=ada.email)
        worker.run()
    assert said(game) == ["hello"]


def test_a_held_mail_confirmed_twice_speaks_once(ada, game):
    question = ada.reply("say hello", ada.mail("turn"), sender="ada@work.example")
    for _ in range(2):
        ada.reply("confirm", question)
    assert said(game) == ["hello"]


def test_a_missing_blank_is_refused_before_it_is_stored():
    with pytest.raises(ValueError, match="a value for days"):
        Announcement(Kind.PAUSED).as_json()
