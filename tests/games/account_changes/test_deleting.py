"""Every way of deleting a player keeps games whole, in short steps that can be taken up again."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import OperationalError, connection
from django.test import Client, RequestFactory

from accounts import batches, players
from accounts.auth import owner
from accounts.models import Player
from games import account_deletion, tasks
from games.models import Deletion, Game
from games.play import control
from tests.games.account_changes.traces import delete, tables_holding
from tests.support.people import seat_up

PLAYERS = "/admin/accounts/player/"


@pytest.fixture
def staff(worker):
    browser = Client()
    browser.force_login(owner.account())
    return browser


WAYS = {
    "its admin page": lambda staff, p: staff.post(f"{PLAYERS}{p.pk}/delete/", {"post": "yes"}),
    "the admin's list": lambda staff, p: staff.post(
        PLAYERS, {"action": "delete_selected", "_selected_action": p.pk, "post": "yes"}
    ),
    "a model": lambda staff, p: p.delete(),
    "a queryset": lambda staff, p: Player.objects.filter(pk=p.pk).delete(),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_deleting_keeps_the_seat(ada, bea, game, staff, worker, way):
    WAYS[way](staff, bea.player)
    worker.run()
    seat = game.seats.get(number=1)
    assert (seat.player.name, seat.starter, seat.bot) == ("Former player", bea.player, "steady")
    ada.order(game, "auto")
    assert ada.sees(game)["phase"] == 3
    assert tables_holding(bea.email) == tables_holding("Bea'") == []


def test_the_admin_says_what_deleting_does(bea, game, staff):
    assert "stay whole" in staff.get(f"{PLAYERS}{bea.player.pk}/delete/").text


def test_the_admin_can_write_only_players_and_groups(worker):
    request = RequestFactory().get("/")
    request.user = owner.account()
    writable = {
        model
        for model, page in admin.site._registry.items()
        for verb in ("add", "change", "delete")
        if getattr(page, f"has_{verb}_permission")(request)
    }
    assert writable == {Player, Group}


def test_only_a_superuser_can_bar_or_delete_staff(ada, bea):
    create_permissions(apps.get_app_config("accounts"), verbosity=0)
    Player.objects.filter(pk=ada.player.pk).update(is_staff=True)
    ada.player.user_permissions.set(Permission.objects.filter(codename__endswith="_player"))
    boss = owner.account()
    for way in list(WAYS)[:2]:
        assert WAYS[way](ada.browser, boss).status_code == 403
    assert ada.browser.post(f"{PLAYERS}{boss.pk}/change/", {"name": "X"}).status_code == 403
    assert WAYS["its admin page"](ada.browser, bea.player).status_code == 302


def test_an_edit_in_the_admin_is_saved_but_neither_renames_nor_bars(bea, staff):
    form = {"name": "Queenie", "is_superuser": "on"}
    form |= {"api_tokens-TOTAL_FORMS": 0, "api_tokens-INITIAL_FORMS": 0}
    staff.post(f"{PLAYERS}{bea.player.pk}/change/", form)
    edited = players.find(bea.email)
    assert (edited.name, edited.is_active, edited.is_superuser) == ("Bea", True, True)


@pytest.mark.parametrize("way", ["its admin page", "a model"])
def test_each_game_is_left_in_a_transaction_of_its_own(ada, bea, staff, monkeypatch, way):
    seat_up(ada, bea), seat_up(ada, bea)
    depths = []
    monkeypatch.setattr(
        account_deletion, "_leave", lambda *_: depths.append(len(connection.atomic_blocks))
    )
    WAYS[way](staff, bea.player)
    assert depths == [1, 1]


def test_a_deletion_that_is_cut_off_has_closed_the_account_and_is_finished_later(
    ada, bea, worker, monkeypatch
):
    first, second = seat_up(ada, bea), seat_up(ada, bea)

    def resign(game, *rest, really=control.resign):
        if game == second:
            raise OperationalError
        return really(game, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(control, "resign", resign)
        delete(bea)
    assert [game.seats.get(number=1).resigned for game in (first, second)] == [True, False]
    assert bea.api("GET", "games", run=False).status_code == 401
    assert "Bea" not in ada.browser.get(second.get_absolute_url()).text
    tasks.sweep()
    worker.run()
    assert second.seats.get(number=1).resigned
    assert tables_holding(bea.email) == tables_holding("Bea'") == []
    assert not Deletion.objects.exists()


def test_a_deletion_ends_even_one_step_at_a_time_and_past_a_broken_game(
    ada, bea, game, worker, monkeypatch
):
    for name in ("REQUEST_SECONDS", "TASK_SECONDS"):
        monkeypatch.setattr(account_deletion, name, 0)
    monkeypatch.setattr(batches, "SIZE", 1)
    sound = seat_up(bea, ada)
    bea.reply("say one\nsay two")
    game.phases.all().delete()
    delete(bea)
    assert Deletion.objects.exists()
    worker.run(but="mailroom.")
    assert sound.seats.get(number=0).resigned
    assert Game.objects.get(pk=game.pk).fault
    assert tables_holding(bea.email) == []
    assert not Deletion.objects.exists()
