"""Exporting an account, and deleting one without harm to the games that it shared."""

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import players
from games.models import Game, Note, Order
from mailroom.inbound import inbox
from mailroom.models import ReplyToken
from tests.games.account_changes.traces import delete, tables_holding
from tests.support.people import play_until, seat_up


def export(person):
    return person.browser.get("/profile/export.json")


def press(person, game, action, **form):
    person.browser.post(f"/g/{game}/table/", {"action": action, **form})


@pytest.fixture
def lent(ada, bea, game, person):
    """Cleo is playing Bea's seat."""
    cleo = person("Cleo")
    game.seats.filter(player=bea.player).update(bot="steady")
    ada.browser.post(f"/g/{game}/table/", {"action": "invite", "email": cleo.email})
    cleo.api("POST", f"games/{game.pk}/join", run=False)
    assert game.seats.get(number=1).owner == bea.player
    return cleo


def test_an_export_holds_what_is_mine_and_no_secret(ada, bea, game):
    players.add_address(ada.player, "ada@work.example")
    ada.order(game, "say good luck\nsell a dice")
    ada.browser.post("/vacation/", {"days": 2})
    bea.order(game, "say you too\nsell b cogs")
    bea.order(game, "sell c cogs")
    for one, text in ((ada, "watch the ridge"), (bea, "bluff her")):
        Note.objects.create(player=one.player, game=game, text=text)
    download = export(ada)
    data = download.json()
    assert download["Content-Disposition"].startswith("attachment")
    assert [row["address"] for row in data["addresses"]] == [ada.email, "ada@work.example"]
    assert data["settings"]["remind_hours"] == 4
    assert [said["text"] for said in data["chat"]] == ["good luck"]
    assert data["notes"] == [{"game": game.name, "text": "watch the ridge"}]
    assert len(data["vacations"]) == 1
    mine = Order.objects.filter(hand__seat__player=ada.player).order_by("hand__phase__number")
    assert [order["lines"] for order in data["games"][0]["orders"]] == [o.steps for o in mine]
    keys = [game.key, *game.seats.values_list("key", flat=True)]
    tokens = [ada.token, *ReplyToken.objects.values_list("token", flat=True)]
    for secret in (game.seed, bea.email, "cogs", ada.player.password, *keys, *tokens):
        assert secret not in download.text
    assert Client().get("/profile/export.json").url.startswith("/sign-in/")


def test_an_export_leaves_out_a_seat_that_a_substitute_is_playing(bea, game, lent):
    lent.order(game, "sell a cogs")
    assert export(bea).json()["games"][0]["orders"] == []
    assert export(lent).json()["games"][0]["orders"]


def test_nothing_is_deleted_without_the_word(ada):
    assert ada.browser.get("/profile/delete/").status_code == 200
    for word in ("", "yes", "do not delete"):
        assert "Nothing was deleted" in ada.browser.post("/profile/delete/", {"word": word}).text
    assert players.find(ada.email).is_active


@pytest.mark.slow(reason="whole games")
def test_a_bot_plays_on_for_a_deleted_player_and_the_game_stays_whole(
    ada, bea, game, worker, tmp_path
):
    delete(ada)
    worker.run()
    play_until(game, [bea], "finished")
    for path in ("/", f"/g/{game}/", f"/g/{game}/replay/", f"/players/{bea.player.pk}/"):
        page = bea.browser.get(path)
        assert "Former player" in page.text
        assert f"/players/{ada.player.pk}/" not in page.text
    assert len(game.result["standings"]) == 2
    (record := tmp_path / "record.json").write_bytes(
        bea.browser.get(f"/g/{game}/record.json").content
    )
    call_command("verify", record)
    bea.browser.post(f"/g/{game}/rematch/")
    assert [seat.bot for seat in game.rematches.get().seats.all()] == ["steady", ""]


@pytest.mark.slow(reason="whole games")
def test_a_finished_game_keeps_its_result_and_its_rematch_seats_a_bot(ada, bea, game):
    play_until(game, [ada, bea], "finished")
    result = game.result_in_words()
    delete(bea)
    assert ada.sees(game)["result"] == result
    ada.browser.post(f"/g/{game}/rematch/")
    assert game.rematches.get().status == "running"


def test_no_name_or_address_is_left_even_in_announcements_and_queued_mail(ada, bea, game, worker):
    players.rename(ada.player, "Bea Senior")
    bea.order(game, "say zeppelins forever")
    bea.browser.post("/vacation/", {"days": 2})
    bea.browser.post("/profile/", {"action": "rename", "name": "Queenie"})
    players.add_address(bea.player, "queen@work.example")
    Note.objects.create(player=bea.player, game=game, text="zeppelins again")
    ada.browser.post("/vacation/", {"days": 3})
    press(bea, game, "nudge")
    press(bea, game, "pause")
    delete(bea)
    for trace in ("Queenie", "Bea is", bea.email, "queen@work.example", "zeppelins"):
        assert tables_holding(trace) == [], trace
    said = [remark.in_words().partition(" until ")[0] for remark in game.remarks.all()]
    assert "Former player is on vacation" in said
    assert "Bea Senior is on vacation" in said
    worker.run()
    notices = [mail.get_body("plain").get_content() for mail in ada.mails("notice")]
    assert any("Former player is on vacation" in text for text in notices)
    assert bea.mails() == []


def test_every_way_in_dies_and_the_address_starts_afresh(ada, bea, game, person):
    mail, laptop = bea.mail("turn"), Client()
    laptop.force_login(bea.player)
    delete(bea)
    assert bea.api("GET", "games").status_code == 401
    assert laptop.get("/profile/").url.startswith("/sign-in/")
    assert ada.browser.get(f"/players/{bea.player.pk}/").status_code == 404
    with pytest.raises(inbox.UnknownRecipient):
        bea.reply("back", mail)
    again = person("Bea")
    assert again.player.pk != bea.player.pk
    assert again.api("GET", f"games/{game.pk}").status_code == 404
    ada.host(again)
    assert again.mail("invitation")


def test_open_games_free_the_seat_and_one_with_nobody_else_is_called_off(ada, bea, person, worker):
    cleo = person("Cleo")
    joined, invited, alone, shared = (
        ada.host(bea, cleo),
        ada.host(bea),
        bea.host(cleo),
        bea.host(ada, cleo),
    )
    bea.api("POST", f"games/{joined.pk}/join")
    ada.api("POST", f"games/{shared.pk}/join")
    delete(bea)
    worker.run()
    assert Game.objects.get(pk=alone.pk).status == "cancelled"
    for game in (joined, invited, shared):
        assert game.seats.filter(player=None, invited="").count() == 1
        assert "/join/" in ada.browser.get(game.get_absolute_url()).text
    assert cleo.email not in ada.browser.get(shared.get_absolute_url()).text
    assert Game.objects.get(pk=shared.pk).host == ada.player
    assert len(ada.mails("notice")) == 4  # of three free seats, and that she is host
    assert tables_holding(bea.email) == []


def test_a_deleted_substitute_gives_the_seat_back_to_its_owner(bea, game, lent):
    delete(lent)
    press(bea, game, "back")
    assert game.seats.get(number=1).person == bea.player
    assert tables_holding("Cleo") == []


def test_a_substitute_keeps_the_seat_of_a_deleted_owner(bea, game, lent):
    delete(bea)
    seat = game.seats.get(number=1)
    assert (seat.person, seat.owner) == (lent.player, None)
    assert lent.order(game, "auto").json()["submitted"]
    assert tables_holding("from Bea") == tables_holding("'Bea'") == []


def test_a_past_substitute_is_taken_out_of_the_announcements(bea, game, lent):
    press(bea, game, "back")
    delete(lent)
    assert game.seats.get(number=1).person == bea.player
    assert tables_holding("Cleo") == []


def test_a_table_whose_people_all_leave_is_played_out(ada, bea, worker):
    game = seat_up(ada, bea)
    delete(ada)
    delete(bea)
    worker.run()
    assert Game.objects.get(pk=game.pk).status == "finished"
