import pytest

from accounts import players
from accounts.auth import api_tokens, owner
from accounts.models import Player

pytestmark = pytest.mark.django_db


def test_staff_reach_the_admin_by_mailed_code(client, ada, sign_in):
    Player.objects.update(is_staff=True)
    page = client.get("/admin/", follow=True)
    assert 'type="password"' not in page.text
    assert sign_in(ada.email, page.redirect_chain[-1][0]).url == "/admin/"
    assert client.get("/admin/").status_code == 200


def test_other_players_are_refused_and_not_sent_in_circles(client, ada):
    client.force_login(ada)
    assert client.get("/admin/", follow=True).status_code == 403


def test_staff_can_add_and_find_a_player_but_not_twice(client):
    client.force_login(owner.account())
    form = {"name": "Bob", "api_tokens-TOTAL_FORMS": 0, "api_tokens-INITIAL_FORMS": 0}
    client.post("/admin/accounts/player/add/", {**form, "email": "Bob@example.org"})
    again = client.post("/admin/accounts/player/add/", {**form, "email": "bob@example.org"})
    assert "already has this address" in again.text
    assert players.find("bob@example.org").name == "Bob"
    assert "bob@example.org" in client.get("/admin/accounts/player/?q=bob").text


def test_staff_see_no_token_and_cannot_edit_an_address_or_what_the_staff_pages_log(client, ada):
    api_tokens.issue(ada)
    client.force_login(owner.account())
    page = client.get(f"/admin/accounts/player/{ada.pk}/change/").text
    assert ada.email in page
    for field in ("email", "name", "name_locked", "is_active", "is_staff"):
        assert f'name="{field}"' not in page
    assert ada.api_tokens.get().digest not in page
    assert client.get("/admin/account/emailaddress/").status_code == 404
