"""Everything besides moves that can be done by mail."""

from datetime import time

import pytest

from accounts import players
from games.lobby import invitations
from games.models import Game
from games.replies.parsing import reply_text
from mailroom.consent import opt_outs
from mailroom.models import LocalMail
from tests.support.people import play_until, seat_up
from tests.support.replying import text_of


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("Games.", ["games"]),
        ("Join! Inventor Curie.", ["join", "inventor curie"]),
        ("Yes, join, thanks! 👍", ["join"]),
        ("Name Bea. Thanks!", ["name bea"]),
        ("Vacation for three days. See you.", ["vacation for three days"]),
        ("Pause until Monday\nNudge Bea\nRules?", ["pause until monday", "nudge bea", "rules"]),
        ("“Nudge”", ["nudge"]),
        ("Please pause for 5 days", ["pause for 5 days"]),
        ("Time zone: New York\nName: Ada L.", ["timezone new york", "name ada l"]),
        ("Holiday until 3rd Jan", ["vacation until 3rd jan"]),
        ("card ion thruster", ["card ion thruster"]),
        ("Quiet 10pm to 7am.", ["quiet 10pm to 7am"]),
        ("New game with Bea@example.org", ["new with bea@example.org"]),
        ("Game Brass Otter: attach b", ["game brass-otter", "attach b"]),
        ("GAME brass-otter-12\nsay back. resign!", ["game brass-otter-12", "say back. resign!"]),
    ],
)
def test_requests_are_read_as_people_type_them(text, held):
    assert reply_text.transcript(text) == (held, [])


@pytest.mark.parametrize(
    "prose",
    [
        "Back on Monday!",
        "Game on!",
        "Game is fun",
        "Game over.",
        "Games are fun",
        "Rematch?",
        "Pause for thought",
        "Vacation was great",
        "Quiet day here",
        "Name your price",
        "Card games are my thing",
        "New York, NY 10001",
        "New address: ada@example.org",
        "Remind me tomorrow",
        "I will resign if this goes on",
        "Regards\nName: Ada Lovelace\nTimezone: CET",
        "> resign",
        "Hazel Finch",
        "Sorry all, I am off to Spain with the kids and will pick this up when I get\nback.",
        "Great card, that one. I had to look it up because I can never remember its\nname though.",
        "I will look at all of this properly tonight when the washing-up is finally\ndone.",
    ],
)
def test_prose_and_signatures_ask_for_nothing(prose):
    assert reply_text.transcript(prose) == ([], [])


def test_settings_change_by_mail_on_any_token(ada, bea, game):
    old = ada.mail()
    play_until(game, [ada, bea], "R1 pick 2")
    answer = ada.reply("name Ada L\ntimezone Tokyo\nquiet 23-6\ndigest 7pm\nremind 6", to=old)
    ada.player.refresh_from_db()
    me = ada.player
    assert (me.name, me.time_zone, me.remind_hours) == ("Ada L", "Asia/Tokyo", 6)
    assert (me.quiet_from, me.digest_at) == (time(23), time(19))
    assert "Not saved" not in text_of(answer)


def test_a_refused_request_says_why_and_does_not_hinder_the_turn(ada, game):
    answer = ada.reply("timezone Atlantis\nvacation 3 fortnights ago\nstash d")
    assert "your turn is in" in answer["Subject"]
    assert 'Refused "timezone atlantis"' in text_of(answer)
    assert "Write it like '5 days'" in text_of(answer)


def test_a_near_miss_holds_back_requests_and_moves_alike(ada, game):
    assert "write 'vacation 5 days'" in text_of(ada.reply("vaction 5 days\nstash d"))
    ada.reply("vacation 5 days\nstsah d or b")
    assert (ada.sees(game)["waiting_on_me"], ada.player.vacations.count()) == (True, 0)


def test_cards_rules_and_help_come_by_mail(ada, game):
    assert "Dynamite" in text_of(ada.reply("card dynam"))
    assert 'Refused "card zzz"' in text_of(ada.reply("card zzz"))
    assert "cockpit" in text_of(ada.reply("rules")).lower()
    assert "vacation 7 days" in text_of(ada.reply("help"))


def test_new_makes_the_game_described_and_only_once(ada, bea, game):
    turn, line = ada.mail(), "New with bea@example.org and two bots, Hoverdrome, rails, 2 days."
    answer = ada.reply(line, to=turn)
    ada.reply(line, to=turn)
    made = Game.objects.exclude(pk=game.pk).get()
    assert (made.options["track"], made.options["challenges"]) == ("hoverdrome", ["rails"])
    assert (made.deadline_hours, made.seats.count()) == (48, 4)
    assert made.name in text_of(answer)
    assert bea.mail()["X-Rally-Kind"] == "invitation"
    assert "'moon' is not known" in text_of(ada.reply("new with 2 bots on the moon", to=turn))


def test_the_receipt_for_a_new_game_says_that_it_has_started(ada):
    seat_up(ada, "steady")
    assert ada.reply("new with 2 bots")["Subject"].endswith("your game has started")


def test_the_second_to_ask_for_a_rematch_joins_the_first(ada, bea, short_races):
    short_races(1)
    game = seat_up(ada, bea, options={"track": "hoverdrome"}, deadline_hours=48)
    assert "once" in text_of(ada.reply("rematch"))
    play_until(game, [ada, bea], "finished")
    ada.reply("rematch", to=ada.mail("result"))
    lobby = ada.browser.get(Game.objects.last().get_absolute_url()).text
    assert ("Bea" in lobby, bea.email in lobby) == (True, False)
    bea.reply("rematch", to=bea.mail("result"))
    again = Game.objects.exclude(pk=game.pk).get()
    assert (again.status, again.options, again.deadline_hours) == ("running", game.options, 48)


def test_an_inventor_named_on_joining_is_chosen_when_the_game_starts(ada, bea, person):
    cleo = person("Cleo", account=False)
    game = ada.host(bea, cleo)
    assert "Kept for the start" in text_of(cleo.reply("Join. Inventor Curie."))
    assert "your turn is in" in bea.reply("join\ninventor tesla")["Subject"]
    assert [seat["awaited"] for seat in ada.sees(game)["seats"]] == [True, False, False]
    assert (cleo.mails("turn"), "Curie" in text_of(cleo.mail())) == ([], True)


def test_a_host_told_of_a_refusal_fills_the_seat_by_reply(ada, bea):
    game = ada.host(bea)
    bea.reply("decline")
    ada.reply("invite a bot", to=ada.mail("notice"))
    assert ada.sees(game)["status"] == "running"


def test_invitations_can_be_refused_for_good(ada, person):
    cleo = person("Cleo", account=False)
    ada.host(cleo)
    assert "no more invitations" in text_of(cleo.reply("Never."))
    again = ada.api("POST", "games", {"seats": [{"player": ada.email}, {"player": cleo.email}]})
    assert (again.status_code, "asked not to be invited" in again.text) == (422, True)
    assert (len(cleo.mails("invitation")), players.find(cleo.email)) == (1, None)


def test_invitations_to_one_stranger_are_limited(ada, person):
    cleo = person("Cleo", account=False)
    body = {"seats": [{"player": ada.email}, {"player": cleo.email}]}
    made = [ada.api("POST", "games", body) for _ in range(invitations.TO_ONE_STRANGER + 1)]
    assert (made[-1].status_code, "try tomorrow" in made[-1].text) == (429, True)
    assert len(cleo.mails()) == invitations.TO_ONE_STRANGER


def test_with_receipts_off_only_a_clean_complete_turn_goes_unanswered(ada, game):
    turn = ada.reply("receipts off")
    assert "Refused" in text_of(ada.reply("stash a", to=turn))
    before = len(ada.mails())
    ada.reply("stash d", to=turn)
    assert (len(ada.mails()), ada.sees(game)["waiting_on_me"]) == (before, False)


def test_a_request_from_a_strange_address_is_held_on_a_digest_too(ada, game):
    notice = ada.reply("name Mallory", to=ada.reply("games"), sender="m@elsewhere.example")
    assert (players.find(ada.email).name, "name mallory" in text_of(notice)) == ("Ada", True)
    ada.reply("confirm", to=notice)
    assert players.find(ada.email).name == "Mallory"


def test_someone_who_has_unsubscribed_gets_answers_but_no_turn_mail(ada, bea, game):
    turn = ada.mail()
    assert turn["List-Unsubscribe"]
    opt_outs.stop(ada.email, "games")
    assert ada.reply("stash d", to=turn)["X-Rally-Kind"] == "receipt"
    bea.order(game, "auto")
    assert ada.mail()["X-Rally-Phase"] == "2"


def test_a_guests_hand_does_not_reach_the_owners_mailbox(ada, client, worker):
    made = ada.api("POST", "games", {"seats": [{"player": ada.email}, {}]}).json()
    client.post(f"/join/{Game.objects.get(pk=made['id']).key}/", {"name": "Gus"})
    worker.run()
    assert list(LocalMail.objects.values_list("to", "kind")) == [(ada.email, "turn")]


def test_prose_that_may_be_a_request_gets_a_hint_and_hinders_nothing(ada, game):
    answer = ada.reply("sell a dice\nVacation next week")
    assert "your turn is in" in answer["Subject"]
    assert "Your deadlines stop from Mon" in text_of(answer)
    assert 'Nothing was done about "Pause for lunch"' in text_of(ada.reply("Pause for lunch"))


def test_invite_takes_a_free_seat_once_and_replaces_only_whom_it_names(ada, bea, person):
    game = ada.host(bea, person("Cy"))
    bea.reply("join")
    bea.reply("decline")
    notice = ada.mail("notice")
    assert "Bea has left" in text_of(notice)
    ada.reply("invite a bot", to=notice)
    assert "done once" in text_of(ada.reply("invite a bot", to=notice))
    assert "taken or offered" in text_of(ada.reply("invite dan@example.org", to=notice))
    assert "at most 254" in text_of(ada.reply(f"new with {'a' * 250}@example.org", to=notice))
    ada.reply("invite a bot instead of cy@example.org\ninvite dan@example.org", to=notice)
    assert "needs a substitute" in text_of(ada.mail("receipt"))
    assert ada.sees(game)["status"] == "running"


def test_those_seated_hear_when_a_game_is_called_off(ada, bea, person):
    game = ada.host(bea, person("Cy"))
    assert "You have joined" in text_of(bea.reply("join\ninventer curie"))
    ada.browser.post(f"/g/{game}/seats/", {"action": "cancel"})
    ada.worker.run()
    assert bea.mail()["Subject"] == f"{game}: called off"


def test_a_players_requests_work_in_reply_to_an_invitation(ada, bea):
    ada.host(bea)
    assert "You are on vacation" in text_of(bea.reply("vacation 7 days"))
    assert bea.reply("Count me in!", to=bea.mail("invitation"))["X-Rally-Kind"] == "turn"


def test_held_orders_do_not_replace_newer_ones(ada, game):
    turn = ada.mail()
    notice = ada.reply("sell a dice", to=turn, sender="ada@work.example")
    ada.reply("stash d", to=turn)
    assert "before your latest orders" in text_of(ada.reply("trust", to=notice))
