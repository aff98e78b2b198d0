from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils import timezone

from accounts import limits, names, players
from accounts.auth import api_tokens
from accounts.models import ApiToken, Player, RateWindow

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


def test_an_address_is_one_player_in_any_case(ada):
    assert players.get_or_create_verified(" ADA@Example.org", "Someone Else") == ada
    assert players.find("Ada@EXAMPLE.org").name == "Ada"
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(email="ADA@example.org", name="Twin")])


def test_a_garbled_address_finds_nobody(ada):
    assert players.find("ada@example.org\x00\ud800") is None


def test_a_player_has_no_password(ada):
    assert not ada.has_usable_password()


@pytest.mark.parametrize(
    ("email", "name"),
    [
        ("ada.lovelace+games@example.org", "Ada Lovelace"),
        ("___@example.org", "Player"),
        ("x" * 60 + "@example.org", "X" + "x" * 39),
    ],
)
def test_a_missing_name_is_guessed_from_the_address(email, name):
    assert players.get_or_create_verified(email).name == name


def test_a_name_from_a_mail_header_is_cut_to_one_clean_line():
    player = players.get_or_create_verified("n@example.org", "Nikola\r\n\u202eTesla\x00")
    assert player.name == "Nikola Tesla"


@pytest.mark.parametrize("name", ["a\nb", "a\u2028b", "a\u202eb", "a\x1b", "x" * 41, "\u200d", ""])
def test_a_name_is_one_short_visible_line(name):
    with pytest.raises(ValidationError):
        names.validate(name)


def test_an_added_address_finds_its_player_and_is_refused_to_others(ada):
    bob = players.get_or_create_verified("bob@example.org")
    assert players.add_address(ada, "Ada@Work.example")
    assert players.add_address(ada, "ada@work.example")
    assert players.find("ada@work.example") == ada
    assert not players.add_address(bob, "ada@work.example")
    assert not players.owns_address(bob, "ada@work.example")
    assert players.addresses(ada) == ["ada@example.org", "ada@work.example"]


def test_a_token_names_its_player_and_is_not_stored(ada):
    token = api_tokens.issue(ada)
    assert api_tokens.authenticate(token) == ada
    assert token[6:-4] not in str(list(ApiToken.objects.values()))
    for wrong in ("", token[:-1], "\x00\ud800", ApiToken.objects.get().digest):
        assert api_tokens.authenticate(wrong) is None


def test_a_barred_players_token_stops_working(ada):
    token = api_tokens.issue(ada)
    Player.objects.update(is_active=False)
    assert api_tokens.authenticate(token) is None


def test_a_limit_refuses_until_its_window_closes_and_counts_keys_apart():
    assert [limits.allow("chat", limit=2, per=HOUR) for _ in range(3)] == [True, True, False]
    assert limits.allow("invite", limit=2, per=HOUR)
    with time_machine.travel(timezone.now() + HOUR):
        assert [limits.allow("chat", limit=2, per=HOUR) for _ in range(3)] == [True, True, False]
        limits.delete_expired()
    assert RateWindow.objects.count() == 1
