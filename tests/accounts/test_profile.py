import pytest

from accounts import players
from accounts.auth import api_tokens


@pytest.fixture
def act(client, ada):
    client.force_login(ada)

    def act(action, **fields):
        page = client.post("/profile/", {"action": action, **fields}, follow=True)
        ada.refresh_from_db()
        return page

    return act


@pytest.fixture
def bob(db):
    return players.get_or_create_verified("bob@example.org")


def test_a_stranger_is_sent_to_sign_in(client):
    assert client.get("/profile/").url == "/sign-in/?next=/profile/"


def test_a_player_can_change_their_name_to_a_valid_one(act, ada):
    act("rename", name="Countess Åsa 王")
    assert "Shorten the name" in act("rename", name="x" * 41).text
    assert ada.name == "Countess Åsa 王"


def test_an_address_is_added_only_by_its_code(client, act, ada, last_code):
    act("add_address", email="Ada@Work.example")
    client.post("/profile/code/", {"code": "AAAA-AAAA"})
    assert players.find("ada@work.example") is None
    client.post("/profile/code/", {"code": last_code()})
    assert players.find("ada@work.example") == ada


def test_guessing_at_an_address_code_spends_it(client, act, last_code):
    act("add_address", email="ada@work.example")
    for _ in range(5):
        client.post("/profile/code/", {"code": "AAAA-AAAA"})
    client.post("/profile/code/", {"code": last_code()})
    assert players.find("ada@work.example") is None


def test_another_players_address_is_refused_only_after_its_code(client, act, bob, last_code):
    assert "own account" not in act("add_address", email=bob.email).text
    assert "own account" in client.post("/profile/code/", {"code": last_code()}, follow=True).text
    assert players.find(bob.email) == bob


def test_a_player_can_move_to_a_new_address_and_drop_the_old(act, ada):
    players.add_address(ada, "ada@work.example")
    act("use_address", email="ada@work.example")
    act("remove_address", email="ada@example.org")
    assert players.addresses(ada) == ["ada@work.example"]
    assert players.find("ada@example.org") is None


def test_the_address_that_gets_mail_cannot_be_removed(act, ada):
    assert "Only a spare address" in act("remove_address", email=ada.email).text


def test_nobody_can_touch_another_players_address_or_token(act, ada, bob):
    players.add_address(bob, "bob@work.example")
    token = api_tokens.issue(bob)
    act("use_address", email="bob@work.example")
    act("remove_address", email="bob@work.example")
    act("revoke_token", token=bob.api_tokens.get().pk)
    assert ada.email == "ada@example.org"
    assert players.find("bob@work.example") == api_tokens.authenticate(token) == bob


def test_a_token_is_shown_once_and_can_be_revoked(client, act, ada):
    page = act("make_token")
    token = page.context["new_token"]
    assert token in page.text
    assert api_tokens.authenticate(token) == ada
    assert token not in client.get("/profile/").text
    act("revoke_token", token=ada.api_tokens.get().pk)
    assert api_tokens.authenticate(token) is None
