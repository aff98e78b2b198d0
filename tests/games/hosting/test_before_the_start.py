"""A host removes someone, changes the settings, and starts without waiting."""

import pytest

from games.models import Pack
from tests.games.hosting.tables import fresh, lobby, notice_to, post, press, read, seated, subjects
from tests.support.packs import edited, upload
from tests.support.replying import text_of


def settings(host, game, **fields):
    return post(host, f"/g/{game}/settings/", **{"seats": game.seats.count()} | fields)


@pytest.mark.parametrize("public", [False, True])
def test_someone_removed_is_told_and_cannot_come_back_unasked(ada, bea, cy, public):
    game = lobby(ada, bea, cy, public=public)
    old_keys = [game.key, game.seats.get(number=1).key]
    assert "Bea is removed" in press(ada, game, "remove", seat=1, player=bea.player.pk)
    assert "removed you" in text_of(bea.mail())
    assert "removed you" in read(bea, game)
    assert "Ada removed Bea" in text_of(cy.mail())
    assert "Ada removed Bea" in read(cy, game)
    assert bea.browser.get(f"/g/{game}/poll/")["HX-Refresh"] == "true"
    assert game.name not in read(bea, "/tables/")
    for key in old_keys:
        assert bea.browser.post(f"/join/{key}/").status_code == 404
    assert bea.api("POST", f"games/{game.pk}/join", {"key": fresh(game).key}).status_code == 409
    press(ada, game, "invite", seat=1, email=bea.email)
    assert bea.api("POST", f"games/{game.pk}/join").status_code == 200


def test_a_removal_from_an_old_page_spares_whoever_has_the_seat_now(ada, bea, cy):
    game = lobby(ada, bea)
    press(bea, game, "leave")
    cy.browser.post(f"/join/{game.key}/")
    assert "changed meanwhile" in press(ada, game, "remove", seat=1, player=bea.player.pk)
    assert (1, "Cy") in seated(game)


def test_only_the_host_removes_starts_or_changes(ada, bea, cy):
    game = lobby(ada, bea, cy)
    assert "Only the host" in press(bea, game, "remove", seat=2, player=cy.player.pk)
    assert "Only the host" in press(bea, game, "start")
    assert "Only the host" in settings(bea, game, pace="2")
    for line in ("remove Cy", "start now", "pace 2 hours", "call off"):
        assert "Only the host" in text_of(bea.reply(line))
    assert (fresh(game).status, fresh(game).deadline_hours, len(seated(game))) == ("open", 24, 5)


def test_starting_now_closes_the_seats_up_and_keeps_early_orders(ada, bea, cy, person):
    game = lobby(ada, bea, cy)
    bea.reply("say Sorry, I must go")
    cy.reply("inventor curie")
    press(bea, game, "leave")
    press(ada, game, "invite", seat=3, email=(dee := person("Dee")).email)
    press(ada, game, "start")
    assert (fresh(game).status, seated(game)) == ("running", [(0, "Ada"), (1, "Cy")])
    assert list(fresh(game).early_orders) == ["1"]
    assert not cy.sees(game)["waiting_on_me"]
    assert subjects(dee) == ["started without you"]
    assert "Sorry, I must go" in read(ada, f"/g/{game}/?sheet=chat")


def test_a_host_alone_can_start_only_with_bots(ada):
    game = lobby(ada)
    assert "at least 2 players. Start now with bots" in press(ada, game, "start")
    assert "no bot 'clever'" in press(ada, game, "start-with-bots", bot="clever")
    press(ada, game, "start-with-bots", bot="random")
    assert seated(game) == [(0, "Ada"), (1, "random"), (2, "random")]
    assert (fresh(game).status, fresh(game).rated) == ("running", False)


def test_new_settings_are_told_and_change_the_cards_that_are_dealt(ada, bea):
    game = lobby(ada, bea)
    bea.reply("inventor curie")
    versions = ada.browser.get(game.get_absolute_url()).text.split("/poll/?")[1].split('"')[0]
    settings(ada, game, preset="own", edition="fusion", pace="72", listing="listed", seats=5)
    now = fresh(game)
    assert (now.deadline_hours, now.public, now.seats.count()) == (72, True, 5)
    assert now.options["edition"] == "fusion"
    assert now.content_id != game.content_id
    assert sorted(subjects(bea)) == ["new settings", "send your orders again"]
    assert "listed game of Steampunk Rally (Fusion" in read(bea, game)
    assert not game.seats.exclude(early_orders="").exists()
    poll = bea.browser.get(f"/g/{game}/poll/?{versions.replace('&amp;', '&')}")
    assert poll["HX-Refresh"] == "true"


def test_settings_that_are_refused_change_nothing_and_stay_in_the_form(ada, bea, cy):
    game = lobby(ada, bea, cy)
    page = ada.browser.post(f"/g/{game}/settings/", {"seats": 2, "pace": "72"}).text
    assert "3 seats are taken" in page
    assert '<option value="72" selected>' in page
    assert (fresh(game).deadline_hours, game.seats.count(), subjects(bea)) == (24, 5, [])


def test_taking_away_the_last_open_seat_starts_the_game(ada, bea):
    game = lobby(ada, bea)
    settings(ada, game, seats=2)
    assert fresh(game).status == "running"


def test_a_game_keeps_its_pack_and_stays_private(ada, bea, monkeypatch):
    monkeypatch.setattr("games.engines.steampunk_rally.pack.trial.check", lambda *args: None)
    upload(ada, edited(ada, "Zeppelin Kettle"), name="Ada's box")
    game = lobby(ada, bea, pack=Pack.objects.get().pk)
    assert "with a pack is private" in settings(ada, game, listing="listed")
    settings(ada, game, preset="own", edition="fusion", express="on")
    assert fresh(game).content_id == game.content_id
    assert fresh(game).options == game.options | {"express": "on"}


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("remove Bea", ["Ada", "", "Cy Young"]),
        ("Please kick out cy, thanks!", ["Ada", "Bea", ""]),
        ("Sorry about this. Remove bea from the game.", ["Ada", "", "Cy Young"]),
        ("remove Dee", ["Ada", "Bea", "Cy Young"]),
        ("Should we remove Bea?", ["Ada", "Bea", "Cy Young"]),
    ],
)
def test_removing_by_mail(ada, bea, cy, line, names):
    game = lobby(ada, bea, cy)
    cy.reply("name Cy Young")
    ada.reply(line, to=notice_to(ada, game))
    assert [name for _, name in seated(game)][:3] == names


@pytest.mark.parametrize(
    ("line", "seats"),
    [("start now", 2), ("Start the game now!", 2), ("start now with random bots", 4)],
)
def test_starting_by_mail(ada, bea, line, seats):
    game = lobby(ada, bea)
    ada.reply(line, to=notice_to(ada, game))
    assert (fresh(game).status, game.seats.count()) == ("running", seats)
