"""A host cannot use the role to escape a loss, to abuse the table, or to learn an address."""

import pytest

from accounts import blocks
from games.models import Game, Hand, Remark
from mailroom.consent import opt_outs
from tests.games.hosting.tables import (
    answer,
    fresh,
    lobby,
    notice_to,
    post,
    press,
    read,
    subjects,
)
from tests.support.replying import text_of


def deadlines(game):
    hands = Hand.objects.filter(phase__game=game, phase__number=fresh(game).phase_number)
    return list(hands.order_by("seat__number").values_list("deadline", flat=True))


@pytest.mark.parametrize("line", ["pace none", "pace 4 days", "pace 3 days, weekends off"])
def test_a_big_step_needs_agreement(ada, bea, game, line):
    game.seats.update(misses_in_a_row=2)
    before = deadlines(game)
    assert "once Bea agrees" in text_of(ada.reply(line))
    assert (deadlines(game), ada.player.seats.get().misses_in_a_row) == (before, 2)
    answer(bea, game, "agree")
    assert deadlines(game)[0] != before[0]


def test_slowing_alone_works_once_and_does_not_save_the_hosts_own_turn(ada, bea, game):
    own, rivals = deadlines(game)
    ada.reply("pace 48 hours")
    ada.reply("remind 3 hours")  # Every deadline is worked out again.
    assert deadlines(game)[0] == own
    assert deadlines(game)[1] > rivals
    assert "once Bea agrees" in text_of(ada.reply("pace 72 hours"))
    for one in (ada, bea):
        one.order(game, "sell a cogs")
    assert len(set(deadlines(game))) == 1


@pytest.fixture
def lost_seat(ada, bea, game, calendar):
    """Bea's, to a bot."""
    game.seats.filter(player=bea.player).update(misses_in_a_row=2)
    ada.order(game, "sell a cogs")
    calendar.wait(hours=26)
    assert bea.player.seats.get().is_left
    return game


def test_someone_who_lost_their_seat_must_agree_to_call_off(ada, bea, lost_seat):
    assert "Bea must agree" in read(ada, f"/g/{lost_seat}/settings/")
    assert "once Bea agrees" in press(ada, lost_seat, "call-off")
    assert "Your answer is needed" in read(bea, "/")
    bea.reply("agree")
    assert fresh(lost_seat).status == "cancelled"


def test_a_substitute_cannot_call_off_the_starters_game(ada, bea, cy, lost_seat):
    press(ada, lost_seat, "call-off")
    press(ada, lost_seat, "invite", seat=1, email=cy.email)
    cy.reply("join", to=cy.mail("invitation"))
    assert fresh(lost_seat).request is None
    assert "Bea must take the seat back" in read(ada, f"/g/{lost_seat}/settings/")
    assert "Bea must take the seat back" in press(ada, lost_seat, "call-off")


def test_the_page_says_when_nobody_is_left_to_ask(ada, bea, game):
    press(bea, game, "resign")
    assert "Everyone else has resigned" in read(ada, f"/g/{game}/settings/")


def test_resigning_says_so_if_it_calls_the_game_off(ada, bea, game):
    press(ada, game, "call-off")
    assert "without you" in read(bea, f"/g/{game}/?sheet=clock")
    assert "had agreed to call" in press(bea, game, "resign")


def test_a_mail_that_did_not_show_a_request_cannot_answer_it(ada, bea, game):
    press(ada, game, "pause")
    assert "latest request" in text_of(ada.reply("refuse", to=ada.reply("status")))


def test_small_talk_gets_the_line_that_would_start_the_game(ada, bea):
    game = lobby(ada, bea)
    said = text_of(ada.reply("Let's start the race!", to=notice_to(ada, game)))
    assert 'write "start now"' in said
    assert fresh(game).status == "open"


def test_chat_can_be_reported_with_no_table_to_show_it(ada, bea):
    game = lobby(ada, bea)
    mail = notice_to(ada, game)
    ada.reply("say You fool", to=mail)
    link = f"/chat/{Remark.objects.spoken().get().pk}/"
    assert link in bea.browser.get(game.get_absolute_url()).text
    press(ada, game, "cancel")
    assert link in bea.browser.get(game.get_absolute_url()).text
    assert "Not said" in text_of(ada.reply("say And again", to=mail))
    assert Remark.objects.spoken().count() == 1


@pytest.mark.parametrize("who", ["seated", "invited by name", "blocked"])
def test_a_guess_at_an_address_is_answered_like_any_other(ada, bea, game, who):
    table = lobby(ada, *[bea] * (who == "seated"), empty=3)
    if who == "invited by name":
        press(ada, table, "invite", seat=1, friend=bea.player.pk)
    if who == "blocked":
        blocks.block(ada.player, other=bea.player)
    mails, games = len(bea.mails()), read(bea, "/")
    press(ada, table, "invite", seat=2, email=bea.email)
    assert table.seats.get(number=2).invited == bea.email
    assert (len(bea.mails()), read(bea, "/")) == (mails, games)
    assert "two seats" in press(ada, table, "invite", seat=3, email=bea.email)


def test_a_name_does_not_confirm_an_earlier_guess(ada, bea, game):
    table = lobby(ada)
    press(ada, table, "invite", seat=1, email=bea.email)
    assert "two seats" not in press(ada, table, "invite", seat=2, friend=bea.player.pk)


def test_a_rematch_treats_a_typed_address_like_any_lobby(ada, bea, cy):
    press(ada, first := lobby(ada), "cancel")
    post(ada, f"/g/{first}/rematch/")
    again = first.rematches.get()
    assert "Bea" not in press(ada, again, "invite", seat=1, email=bea.email)
    opt_outs.stop(cy.email, "invitations")
    assert "asked not to be invited" in press(ada, again, "invite", seat=2, email=cy.email)


def test_invitees_hear_of_a_call_off_and_are_invited_to_the_new_game(ada, bea, cy, game):
    first = lobby(ada)
    press(ada, first, "invite", seat=1, friend=bea.player.pk)
    press(ada, first, "invite", seat=2, email=cy.email)
    press(ada, first, "cancel")
    assert subjects(bea) == subjects(cy) == ["called off"]
    assert "was called off" in read(cy, first)
    page = post(ada, f"/g/{first}/rematch/")
    assert (cy.email in page, bea.email in page, "Bea" in page) == (True, False, True)
    assert Game.objects.latest("pk").name in cy.mail("invitation")["Subject"]


def test_the_suggested_line_for_swapping_an_invitation_is_read(ada, bea, cy, game):
    table = lobby(ada, empty=1)
    press(ada, table, "invite", seat=1, email=cy.email)
    said = ada.reply(f"invite bea instead of {cy.email}", to=notice_to(ada, table))
    assert "Bea is invited" in text_of(said)
