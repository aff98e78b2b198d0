from datetime import timedelta
from html import unescape
from urllib.parse import unquote

import lxml.html
import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from accounts import players
from games import tasks
from games.models import Game, Order
from mailroom import tasks as mail_tasks
from tests.support.people import play_until, seat_up
from tests.support.replying import answer, html_of, offered, text_of


def steps(game, seat=0):
    phase = Game.objects.get(pk=game.pk).phase_number
    order = Order.objects.filter(hand__phase__number=phase, hand__seat__number=seat).first()
    return order.steps if order else []


def test_a_turn_mail_gives_the_news_the_field_my_hand_and_what_to_reply(ada, bea, game):
    ada.order(game, "sell a cogs")
    bea.order(game, "say mind the glaciers\nstash d")
    mail, hand = ada.mail("turn"), ada.sees(game)["observation"]["own"]["hand"]
    assert mail["Subject"].startswith(f"{game.name} R1 pick 2: your move")
    assert (mail["X-Rally-Game"], mail["X-Rally-Phase"]) == (game.name, "3")
    for part in (text_of(mail), unescape(html_of(mail))):
        for words in ("Bea stashed a boost", "mind the glaciers", "to go", "Induction Motor"):
            assert words in part
        assert all(card.split()[-1] in part.lower() for card in hand)
    assert '"sell a dice"' in text_of(mail)
    assert "body=sell%20c%20dice" in html_of(mail)


def test_every_link_in_a_pick_mail_is_a_whole_legal_turn(ada, game):
    links = lxml.html.fromstring(html_of(mail := ada.mail())).xpath(
        "//a[starts-with(@href,'mailto')]"
    )
    assert len(links) == len([c for c in ada.sees(game)["choices"] if "discard" not in c])
    for link in links:
        address, _, body = link.get("href").removeprefix("mailto:").partition("?")
        assert unquote(address) == mail["Reply-To"]
        assert "your turn is in" in ada.reply(unquote(body.split("body=")[1]), to=mail)["Subject"]


def test_a_receipt_shows_what_was_applied_and_rolled_and_that_the_turn_is_not_in(ada, race):
    receipt = ada.reply("Bulb electricity.")
    rolled = ada.sees(race)["observation"]["racers"][0]["pool"][-1]
    assert (receipt["X-Rally-Kind"], "Not in yet" in receipt["Subject"]) == ("receipt", True)
    assert f"You rolled {rolled}." in text_of(receipt)
    assert "your turn is in" in ada.reply("done")["Subject"]


def test_the_last_order_of_a_phase_is_answered_by_the_next_turn_mail_alone(
    calendar, ada, bea, game
):
    bea.order(game, "auto")
    before = len(ada.mails())
    mail = ada.reply("sell a cogs")
    calendar.wait(minutes=5)
    assert len(ada.mails()) == before + 1
    assert mail["X-Rally-Kind"] == "turn"
    assert text_of(mail).index("APPLIED") < text_of(mail).index("SINCE YOUR LAST TURN")


def test_a_new_pick_replaces_a_sealed_one_and_a_refused_one_leaves_it(ada, game):
    turn = ada.mail()
    ada.reply("sell a cogs", to=turn)
    ada.reply("stash d", to=turn)
    assert "Refused" in text_of(ada.reply("stash a", to=turn))
    assert [line.split()[0] for line in steps(game)] == ["stash", "done"]


def test_the_same_lines_on_an_outdated_token_are_a_repeat(ada, race):
    turn = ada.mail()
    ada.reply(
        "bulb cogs\nreroll lowest " + ada.sees(race)["observation"]["racers"][0]["pool"][0][0]
    )
    made = steps(race)
    again = ada.reply(f"Bulb cogs.\nREROLL lowest {made[1].split()[1][0]}", to=turn)
    assert "counted once" in text_of(again)
    assert steps(race) == made


def test_an_older_reply_never_replaces_a_newer_one(ada, game):
    turn = ada.mail()
    ada.reply("stash d", to=turn)
    slow = ada.reply("sell a cogs", to=turn, date=timezone.now() - timedelta(hours=1))
    assert "before your latest orders" in text_of(slow)
    assert steps(game)[0].startswith("stash")


def test_a_late_reply_changes_nothing_and_gets_the_present_turn(ada, bea, game):
    old = ada.mail()
    play_until(game, [ada, bea], "R1 pick 3")
    late = ada.reply("sell a cogs", to=old)
    assert "already over" in text_of(late)
    assert steps(game) == []
    assert "your turn is in" in ada.reply(offered(late)[0], to=late)["Subject"]


def test_chat_works_on_an_old_token(ada, bea, game):
    old = ada.mail()
    play_until(game, [ada, bea], "R1 pick 2")
    assert "Not saved" not in text_of(ada.reply("say Hello <b>Bea</b>", to=old))
    assert "Hello &lt;b&gt;Bea" in bea.browser.get(f"/g/{game.name}/?sheet=chat").text


def test_a_near_miss_applies_nothing_and_is_quoted_with_the_nearest_lines(ada, game):
    receipt = text_of(ada.reply("sell a cogs\nstsah d"))
    assert 'Could not read "stsah d"' in receipt
    assert "stash d" in receipt
    assert steps(game) == []


def test_a_reply_with_no_order_is_told_so(ada, game):
    assert "No order was found" in text_of(ada.reply("Back on Monday!"))
    assert "use e4 e1 on ion" in text_of(ada.reply("help"))


def test_a_phase_does_not_resolve_over_an_earlier_reply_that_lies_unread(ada, bea, game, worker):
    turn = ada.mail()
    ada.reply("sell a cogs", to=turn)
    ada.reply("stash d", to=turn, run=False)
    bea.api("POST", f"games/{game.pk}/orders", {"phase": 2, "text": "auto"}, run=False)
    tasks.resolve(game.pk)
    assert Game.objects.get().phase_number == 2
    worker.run()
    assert len(ada.sees(game)["observation"]["own"]["stash"]) == 1
    assert ada.sees(game)["phase"] == 3


def test_orders_from_a_strange_address_wait_for_the_players_word(ada, game):
    notice = ada.reply("stash d", sender="ada@work.example")
    assert (steps(game), "ada@work.example" in text_of(notice)) == ([], True)
    ada.reply("Who is this?", to=notice)
    assert steps(game) == []
    ada.reply("Confirm", to=notice, sender="ada@work.example")
    assert steps(game)[-1] == "done"
    assert not players.may_reply_from(ada.player, "ada@work.example")


def trust(one, sender):
    one.reply("trust", to=one.reply("status", to=one.mail("turn"), sender=sender))


def test_a_trusted_sender_is_obeyed_at_once_and_only_for_who_trusted_it(ada, bea, game):
    trust(ada, "Ada@Work.example")
    ada.reply("stash d", to=ada.mail("turn"), sender="ada@work.example")
    bea.reply("stash d", to=bea.mail("turn"), sender="ada@work.example")
    assert (steps(game, 0)[-1], steps(game, 1)) == ("done", [])


def test_trusting_a_forged_sender_does_not_win_its_invitations(ada, bea, game, person):
    cleo = person("Cleo", account=False)
    trust(ada, cleo.email)
    assert players.find(cleo.email) is None
    hers = bea.host(cleo)
    assert ada.api("POST", f"games/{hers.pk}/join").status_code == 404
    cleo.reply("join")
    assert hers.seats.get(number=1).player.email == cleo.email


def test_trusting_a_rivals_address_gives_no_say_in_their_seat(ada, bea, game):
    trust(ada, bea.email)
    ada.reply("stash d", to=ada.mail("turn"), sender=bea.email)
    assert (steps(game, 0)[-1], steps(game, 1)) == ("done", [])
    assert players.find(bea.email) == bea.player


def test_a_rival_who_was_forwarded_my_mail_cannot_act_for_me_or_hear_of_it(ada, bea, game):
    before = len(bea.mails())
    bea.reply("stash d\nstatus", to=ada.mail(), sender=bea.email)
    assert (steps(game, 0), steps(game, 1), len(bea.mails())) == ([], [], before)


def test_an_invited_address_joins_by_reply_and_needs_no_account(ada, person):
    cleo = person("Cleo", account=False)
    game = ada.host(cleo)
    assert "not joined yet" in cleo.reply("What is this?")["Subject"]
    assert cleo.reply("Join!")["X-Rally-Kind"] == "turn"
    assert game.seats.get(number=1).player == players.find(cleo.email)


def test_a_plain_yes_takes_the_seat_and_a_doubtful_one_does_not(ada, bea):
    game = ada.host(bea)
    assert "not joined yet" in bea.reply("Yes, but not this week")["Subject"]
    bea.reply("Yes, count me in!")
    assert game.seats.get(number=1).player == players.find(bea.email)


def test_declining_frees_the_seat(ada, bea):
    game = ada.host(bea)
    assert "declined" in bea.reply("decline")["Subject"]
    assert (game.seats.get(number=1).invited, bea.api("GET", "games").json()) == ("", [])


def test_a_turn_mail_is_delayed_for_someone_on_the_page_and_then_sent(ada, bea, game, worker):
    ada.click(game, "auto")
    bea.order(game, "auto")
    assert (ada.mail()["X-Rally-Phase"], bea.mail()["X-Rally-Phase"]) == ("2", "3")
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        mail_tasks.sweep()
        worker.run()
    assert ada.mail()["X-Rally-Phase"] == "3"


@pytest.mark.slow(reason="whole games")
def test_no_mail_of_a_whole_game_yields_an_order_when_it_is_quoted(ada, tmp_path, capsys):
    game = seat_up(ada, "steady", mail=True)
    ada.order(game, "say done")
    play_until(game, [ada], "finished", mail=True)
    assert ada.mail()["X-Rally-Kind"] == "result"
    for mail in ada.mails():
        assert len(html_of(mail).encode()) < 100_000
        (file := tmp_path / "reply.eml").write_bytes(answer(mail, "Sell B dice.").as_bytes())
        call_command("read_reply", file)
        assert capsys.readouterr().out == "sell b dice\n"
