import re
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.auth import api_tokens, guests, owner, private_links
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.models import Game
from games.notices import notify, short_mail
from games.play import chat
from mailroom.models import OutgoingMail


@pytest.fixture
def host(ada):
    def host(open_seats=2):
        made = Client().post(
            "/api/v1/games",
            {"seats": [{"player": ada.email}, *[{}] * open_seats], "public": False},
            content_type="application/json",
            headers={"Authorization": f"Bearer {api_tokens.issue(ada)}"},
        )
        return Game.objects.get(pk=made.json()["id"])

    return host


@pytest.fixture
def game(host):
    return host()


@pytest.fixture
def bea(client, game):
    join(client, game, "Bea")
    return Player.objects.get(name="Bea")


@pytest.fixture
def add_address(client, last_code):
    def add_address(email):
        client.post("/profile/", {"action": "add_address", "email": email})
        return client.post("/profile/code/", {"code": last_code()}, follow=True).text

    return add_address


def join(client, game, name, **extra):
    return client.post(f"/join/{game.key}/", {"name": name}, follow=True, **extra)


def is_seated(game, player):
    return game.seats.filter(player=player).exists()


def test_a_name_is_enough_to_join_and_stay_signed_in_for_months(client, game, bea):
    assert bea.is_guest
    assert is_seated(game, bea)
    with time_machine.travel(timezone.now() + timedelta(days=200)):
        assert client.get(game.get_absolute_url()).status_code == 200


def test_a_guest_sees_neither_the_mailbox_nor_their_placeholder_address(client, bea):
    assert client.get("/mailbox/").status_code == 403
    assert bea.email not in client.get("/profile/").text


def test_no_guest_is_made_without_a_seat_for_them(client, host, ada):
    assert client.post("/join/nothing/", {"name": "Bea"}).status_code == 404
    full = host(1)
    join(Client(), full, "Cleo")
    assert "already started" in join(client, full, "Bea").text
    assert not Player.objects.filter(name="Bea").exists()


@pytest.mark.parametrize(
    ("name", "advice"),
    [(" ", "Enter a name"), ("B\nea", "one line"), ("ADA", "already at this table")],
)
def test_a_name_that_will_not_do_is_explained(client, game, name, advice):
    assert advice in join(client, game, name).text
    assert Player.objects.count() == 1


def test_guests_are_limited_by_visitor_and_by_link(host, monkeypatch):
    monkeypatch.setattr(guests, "GUESTS_PER_VISITOR", 1)
    monkeypatch.setattr(guests, "GUESTS_PER_LINK", 2)
    game = host(7)
    visitors = [("Bea", 1), ("Cleo", 1), ("Dot", 2), ("Eve", 3)]
    pages = [join(Client(), game, name, REMOTE_ADDR=f"127.0.0.{n}") for name, n in visitors]
    assert ["Too many people" in page.text for page in pages] == [False, True, False, True]


def test_the_private_link_signs_in_another_device_only_by_its_button(client, bea):
    link = client.get("/profile/").context["private_link"]
    phone = Client()
    assert "Sign in as Bea" in phone.get(link).text
    assert "sessionid" not in phone.cookies
    phone.post(link)
    assert phone.get("/profile/").context["user"] == bea


def test_a_link_to_the_sites_old_address_can_be_pasted(bea, settings):
    settings.RALLY_BASE_URL = "https://old.example"
    pasted = f" {private_links.link(bea)}. "
    assert "Sign in as Bea" in Client().get("/sign-in/link/", {"key": pasted}).text


def test_a_wrong_key_signs_nobody_in(bea, ada):
    key = private_links.link(bea).partition("=")[2]
    for wrong in ("", key[:-1], key.replace(f"{bea.pk}-", f"{ada.pk}-"), "9" * 30 + key):
        assert Client().post(f"/sign-in/link/?key={wrong}").status_code == 403


def test_replacing_the_link_shuts_out_the_old_one_and_other_devices(client, bea):
    old, phone = private_links.link(bea), Client()
    phone.post(old)
    new = client.post("/profile/", {"action": "replace_link"}, follow=True).context["private_link"]
    assert [Client().get(link).status_code for link in (old, new)] == [403, 200]
    assert phone.get("/profile/").status_code == 302


def test_staff_and_barred_players_have_no_link(bea):
    link = private_links.link(bea)
    Player.objects.filter(pk=bea.pk).update(is_active=False)
    assert Client().post(link).status_code == 403
    assert private_links.link(owner.account()) == ""


def test_signing_out_shows_a_guest_the_way_back(client, bea):
    assert private_links.link(bea) in client.get("/sign-out/").text


def test_the_owner_can_look_up_a_lost_link(bea, game):
    call_command("player_link", "bea", stdout=(printed := StringIO()))
    assert game.name in printed.getvalue()
    assert private_links.holder(printed.getvalue()) == bea
    with pytest.raises(CommandError, match="Nobody called 'Zed'"):
        call_command("player_link", "Zed")


def test_an_address_ends_the_private_link_only_where_mail_can_reach_it(bea, add_address, settings):
    link = private_links.link(bea)
    add_address("bea@example.org")
    bea.refresh_from_db()
    assert players.addresses(bea) == ["bea@example.org"]
    assert Client().get(link).status_code == 200
    settings.RALLY_LOCAL_MAILBOX = False
    assert Client().get(link).status_code == 403


def test_an_address_with_an_account_takes_the_guests_games(bea, game, add_address, signed_in):
    account = players.get_or_create_verified("bea@example.org", "Beatrice")
    link, token = private_links.link(bea), api_tokens.issue(bea)
    assert "your games came with you" in add_address(account.email)
    assert signed_in() == account.pk
    assert is_seated(game, account)
    assert players.addresses(account) == ["bea@example.org"]
    assert (private_links.holder(link), api_tokens.authenticate(token)) == (None, None)


def test_announcements_and_invitations_pass_to_the_account(bea, game, add_address):
    account = players.get_or_create_verified("bea@example.org", "Beatrice")
    chat.announce(game, Announcement(Kind.BACK, bea), timezone.now())
    game.seats.filter(player=None).update(invited=bea.email)
    add_address(account.email)
    assert game.remarks.get().in_words() == "Beatrice is back."
    assert not game.seats.filter(invited=bea.email).exists()
    assert not Player.objects.filter(pk=bea.pk).exists()


def test_unsent_mail_that_names_the_guest_names_the_account(bea, ada, game, add_address):
    account = players.get_or_create_verified("bea@example.org", "Beatrice")
    seat = game.seats.filter(player=None).get()
    seat.invited = "cy@example.org"
    seat.save()
    notify.invitation(seat, bea, None)
    notify.notice(ada, game, "pause", Announcement(Kind.PAUSE_QUESTION, bea, days=2))
    guests.merge(bea, account)
    invitation, notice = (OutgoingMail.objects.get(kind=kind) for kind in ("invitation", "notice"))
    assert "Beatrice invites you" in short_mail.invitation(invitation).subject
    assert short_mail.notice(notice).context["text"].startswith("Beatrice asks to pause")


def test_nothing_moves_to_an_account_at_the_same_table(bea, ada, game, add_address, signed_in):
    assert "Nothing has changed" in add_address(ada.email)
    assert signed_in() == bea.pk
    assert is_seated(game, bea)


def test_nothing_moves_to_a_barred_account(bea, game, add_address):
    Player.objects.create(email="bea@example.org", name="Beatrice", is_active=False)
    assert "barred" in add_address("bea@example.org")
    assert is_seated(game, bea)


def test_no_code_is_promised_to_someone_who_cannot_get_one(client, bea, settings):
    def promises():
        pages = (Client().get("/sign-in/"), client.get("/profile/"))
        return [bool(re.search("Mail (me|it) a code", page.text)) for page in pages]

    assert promises() == [False, False]
    settings.RALLY_LOCAL_MAILBOX = False
    assert promises() == [True, True]
