from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.auth import owner
from accounts.models import Player

pytestmark = pytest.mark.django_db


def has_mailbox(client):
    return client.get("/sign-in/", follow=True).context["can_open_mailbox"]


def test_the_link_signs_the_owner_in_and_opens_the_mailbox(client, signed_in):
    assert client.get(owner.link()).url == "/"
    player = Player.objects.get(pk=signed_in())
    assert player.is_staff
    assert player.is_superuser
    assert player.email.endswith(".invalid")
    assert client.session["rally_owner"] is True
    assert has_mailbox(client)


def test_a_local_visitor_without_the_whole_link_is_nobody(client, signed_in):
    for url in ("/sign-in/owner/", "/sign-in/owner/?key=owner", owner.link()[:-1]):
        page = client.get(url, REMOTE_ADDR="127.0.0.1", HTTP_HOST="localhost")
        assert page.status_code == 403
    assert not signed_in()
    assert not has_mailbox(client)
    assert not Player.objects.exists()


def test_the_link_expires_and_says_how_to_get_another(client, signed_in):
    link = owner.link()
    with time_machine.travel(timezone.now() + timedelta(hours=owner.LINK_HOURS, seconds=5)):
        assert "rally owner_link" in client.get(link).text
    assert not signed_in()


def test_another_sites_link_does_not_work(client, settings):
    link = owner.link()
    settings.SECRET_KEY = "another site"
    assert client.get(link).status_code == 403


def test_a_real_address_replaces_the_placeholder_and_the_link_still_fits(client, signed_in):
    player = owner.account()
    players.add_address(player, "me@example.org")
    assert players.addresses(player) == ["me@example.org"]
    client.get(owner.link())
    assert signed_in() == player.pk


def test_whoever_has_the_placeholder_first_does_not_become_owner():
    early = players.get_or_create_verified("owner@rally.invalid")
    assert owner.account() != early


def test_the_owner_can_switch_to_another_player_and_keep_the_mailbox(
    client, ada, sign_in, signed_in
):
    client.get(owner.link())
    client.post("/sign-out/", {"keep_mailbox": ""})
    sign_in(ada.email)
    assert signed_in() == ada.pk
    assert has_mailbox(client)


def test_plainly_signing_out_closes_the_mailbox(client):
    client.get(owner.link())
    client.post("/sign-out/")
    assert not has_mailbox(client)


def test_asking_to_keep_the_mailbox_does_not_grant_it(client, ada):
    client.force_login(ada)
    client.post("/sign-out/", {"keep_mailbox": ""})
    assert not has_mailbox(client)


def test_there_is_no_mailbox_with_a_mail_server(client, settings):
    settings.RALLY_LOCAL_MAILBOX = False
    client.get(owner.link())
    assert not has_mailbox(client)


def test_a_link_works_once_and_voids_those_printed_before_it(client):
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        earlier = owner.link()
    link = owner.link()
    assert [client.get(link).url for _ in range(2)] == ["/", "/"]
    assert [Client().get(used).status_code for used in (link, earlier)] == [403, 403]
    assert Client().get(owner.link()).status_code == 302


def test_of_two_requests_that_bring_a_link_at_once_one_gets_in(monkeypatch):
    monkeypatch.setattr(owner, "_last_sign_in", lambda: None)
    link = owner.link()
    assert [Client().get(link).status_code for _ in range(2)] == [302, 403]
