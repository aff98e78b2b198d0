"""A trusted sender's replies count for a player, and it gives them nothing else."""

import pytest

from accounts import erasure, export, players
from accounts.models import TrustedSender

CLEO = "cleo@example.org"


@pytest.fixture
def ada(ada):
    players.trust(ada, CLEO)
    return ada


@pytest.fixture
def bob(db):
    return players.get_or_create_verified("bob@example.org")


def press(client, action, **fields):
    return client.post("/profile/", {"action": action, **fields}, follow=True).text


def test_its_owner_signs_in_to_an_account_of_their_own(ada, sign_in, signed_in):
    sign_in(CLEO)
    assert signed_in() == players.find(CLEO).pk != ada.pk
    assert players.may_reply_from(ada, CLEO)


def test_its_owner_can_add_it_to_their_account(client, ada, bob, last_code):
    client.force_login(bob)
    press(client, "add_address", email=CLEO)
    client.post("/profile/code/", {"code": last_code()})
    assert players.find(CLEO) == bob


def test_it_is_not_one_of_the_players_addresses_and_cannot_get_their_mail(client, ada):
    client.force_login(ada)
    assert "not one of your addresses" in press(client, "use_address", email=CLEO)
    ada.refresh_from_db()
    assert players.addresses(ada) == ["ada@example.org"]


def test_once_proven_it_is_an_address_and_ends_when_that_is_removed(ada):
    players.add_address(ada, CLEO)
    players.trust(ada, CLEO)
    assert players.may_reply_from(ada, CLEO)
    players.remove_address(ada, CLEO)
    assert not players.may_reply_from(ada, CLEO)


def test_only_its_player_sees_it_and_can_remove_it(client, ada, bob):
    number = ada.trusted_senders.get().pk
    client.force_login(bob)
    assert CLEO not in press(client, "remove_sender", sender=number)
    client.force_login(ada)
    assert "no such sender" in press(client, "remove_sender", sender="x")
    assert CLEO in client.get("/profile/").text
    assert "Trusted senders" not in press(client, "remove_sender", sender=number)
    assert not players.may_reply_from(ada, CLEO)


def test_the_oldest_makes_room_and_other_players_keep_theirs(ada, bob):
    players.trust(bob, CLEO)
    newer = [f"ada{n}@work.example" for n in range(players.MAX_TRUSTED_SENDERS)]
    for sender in (*newer, newer[-1].upper()):
        players.trust(ada, sender)
    assert {sender.address for sender in ada.trusted_senders.all()} == set(newer)
    assert players.may_reply_from(bob, CLEO)


@pytest.mark.parametrize("sender", ["", "a\x00@example.org"])
def test_an_unreadable_sender_is_never_trusted(bob, sender):
    players.trust(bob, sender)
    assert not players.may_reply_from(bob, sender)
    assert not bob.trusted_senders.exists()


def test_it_is_exported_and_goes_with_the_account(ada):
    assert export.account_data(ada)["trusted_senders"] == [CLEO]
    erasure.erase(ada)
    assert not TrustedSender.objects.exists()
