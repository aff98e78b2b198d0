"""When a host or a substitute goes."""

import pytest
from django.utils import timezone

from games.lobby import leaving
from games.models import Pack
from tests.games.hosting.tables import fresh, lobby, press, read, subjects
from tests.support.packs import edited, upload
from tests.support.replying import text_of

WAYS = {
    "leaves": lambda one, game: press(one, game, "resign" if game.phase_number else "leave"),
    "deletes": lambda one, game: one.player.delete(),
    "is barred": lambda one, game: leaving.leave_all_games(one.player, timezone.now()),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_lobbys_new_host_is_told_and_sees_no_address(ada, bea, person, way):
    game, stranger = lobby(ada, bea), person("Stranger", account=False)
    press(ada, game, "invite", seat=2, email=stranger.email)
    WAYS[way](ada, game)
    stranger.worker.run()
    assert fresh(game).host == bea.player
    assert "you are the host" in subjects(bea)
    assert "You are the host" in read(bea, game)
    assert stranger.email not in bea.browser.get(game.get_absolute_url()).text
    stranger.reply("decline")
    assert not any(stranger.email in text_of(mail) for mail in bea.mails())


@pytest.mark.parametrize("way", WAYS)
def test_a_running_game_passes_to_a_player_who_stays(ada, bea, game, way):
    WAYS[way](ada, game)
    bea.worker.run()
    assert game.seats.get(number=0).bot
    assert fresh(game).host == bea.player
    assert subjects(bea) == ["you are the host"]


def test_a_host_who_has_resigned_cannot_call_the_result_off(ada, bea, game):
    press(bea, game, "resign")
    ada.browser.post(f"/g/{game}/table/", {"action": "resign"})
    page = ada.browser.post(f"/g/{game}/table/", {"action": "call-off"}, follow=True)
    assert "You have left your seat" in page.text
    assert fresh(game).status == "running"


def test_a_packs_name_goes_with_its_owner_and_not_with_a_later_host(ada, bea, cy, monkeypatch):
    monkeypatch.setattr("games.engines.steampunk_rally.pack.trial.check", lambda *args: None)
    upload(ada, edited(ada, "Zeppelin Kettle"), name="Ada's box")
    game = lobby(ada, bea, cy, pack=Pack.objects.get().pk)
    press(ada, game, "leave")
    bea.player.delete()
    assert fresh(game).pack_name == "Ada's box"
    ada.player.delete()
    assert fresh(game).pack_name == "Unnamed"


def test_a_substitute_whose_seat_is_taken_back_is_told_and_can_watch(ada, bea, cy, game):
    game.seats.filter(player=bea.player).update(bot="steady")
    press(ada, game, "invite", seat=1, email=cy.email)
    cy.reply("join")
    seen = cy.sees(game)
    press(bea, game, "back")
    assert "its player is back" in subjects(cy)
    assert "you are now watching" in read(cy, game)
    assert cy.sees(game)["seat"] is None
    assert not cy.sees(game)["observation"]["own"]
    late = {"text": "sell a cogs", "phase": seen["phase"], "revision": seen["revision"]}
    assert "no longer yours" in cy.browser.post(f"/g/{game}/orders/", late, follow=True).text
