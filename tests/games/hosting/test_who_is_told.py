"""Whoever a host's act leaves out can come back, or hears what became of the game."""

import pytest

from accounts.models import Player
from games.models import Game
from tests.games.hosting.tables import fresh, lobby, notice_to, post, press, read, seated, subjects
from tests.support.replying import text_of


def test_a_guest_who_was_removed_can_be_invited_back(ada, person):
    game, guest = lobby(ada), person("Gil", account=False)
    guest.browser.post(f"/join/{game.key}/", {"name": "Gil"})
    gil = Player.objects.get(name="Gil").pk
    assert "Gil (whom you removed)" in press(ada, game, "remove", seat=1, player=gil)
    assert "Gil is invited" in press(ada, game, "invite", seat=1, friend=gil)
    press(guest, game, "join")
    assert seated(game)[1] == (1, "Gil")


@pytest.mark.parametrize(
    ("action", "news"), [("start-with-bots", "started without you"), ("cancel", "called off")]
)
def test_an_invitee_with_no_account_hears_that_it_is_too_late(ada, person, action, news):
    game, late = lobby(ada), person("Lee", account=False)
    press(ada, game, "invite", seat=1, email=late.email)
    press(ada, game, action)
    assert late.mail()["Subject"] == f"{game}: {news}"


def test_a_new_game_by_mail_takes_names_and_gains_a_seat(ada, bea, game):
    ada.reply("new steam works with Bea and late@example.com, 48 hours")
    new = Game.objects.latest("pk")
    assert (new.title, new.deadline_hours, new.seats.count()) == ("steam-works", 48, 3)
    assert new.name in bea.mail("invitation")["Subject"]
    assert "'zed' is not known" in text_of(ada.reply("new with Bea and Zed"))
    ada.reply("seats 4", to=notice_to(ada, new))
    assert new.seats.count() == 4
    assert "Refused" in text_of(ada.reply("seats 9", to=notice_to(ada, new)))


def test_an_open_page_and_my_games_follow_a_seat_that_changes_hands(ada, bea, cy, game):
    bea.player.seats.update(bot="steady")
    url = bea.browser.get(game.get_absolute_url()).text.split('hx-get="/g/')[-1].split('"')[0]
    press(ada, game, "invite", seat=1, email=cy.email)
    cy.reply("join", to=cy.mail("invitation"))
    assert "Cy</bdi> is playing" in bea.browser.get(f"/g/{url.replace('&amp;', '&')}").text
    press(bea, game, "back")
    assert f"{game} Another has your seat" in read(cy, "/")
    assert "No longer playing" not in read(bea, "/")


def test_the_same_people_include_one_who_resigned_from_a_game_called_off(ada, bea, game):
    press(ada, game, "call-off")
    press(bea, game, "resign")
    post(ada, f"/g/{game}/rematch/")
    assert game.rematches.get().seats.get(number=1).invited == bea.email
    assert "No longer playing" not in read(ada, "/")


def test_a_request_does_not_vanish_unsaid(ada, bea, game):
    press(ada, game, "pause")
    assert "earlier request is withdrawn" in press(ada, game, "call-off")
    assert "Ada withdrew" in read(bea, f"/g/{game}/?sheet=chat")
    press(ada, game, "resign")
    assert "the request is dropped" in subjects(bea)
    assert fresh(game).status == "running"


def test_whoever_left_a_private_table_is_not_shown_a_missing_page(ada, bea):
    game = lobby(ada, bea)
    press(ada, game, "leave")
    assert "You gave it up" in read(ada, game)
