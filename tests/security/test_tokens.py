"""Every way to end an API token, tried against the API itself."""

from django.apps import apps
from django.test import Client

from accounts.auth import api_tokens, owner


def works(one):
    return {200: True, 401: False}[one.api("GET", "packs").status_code]


def test_a_token_made_and_used_is_nowhere_in_the_database(ada):
    ada.token = ada.browser.post("/profile/", {"action": "make_token"}).context["new_token"]
    assert works(ada)
    everything = str([list(model._base_manager.values()) for model in apps.get_models()])
    assert ada.email in everything
    assert ada.token[6:22] not in everything


def test_revoking_one_token_ends_it_at_once_and_spares_the_others(ada):
    assert works(ada)
    first, second = ada.player.api_tokens.get(), api_tokens.issue(ada.player)
    ada.browser.post("/profile/", {"action": "revoke_token", "token": first.pk})
    assert not works(ada)
    assert "unknown or revoked" in ada.api("GET", "games/1").json()["detail"]
    ada.token = second
    assert works(ada)


def test_staff_can_revoke_a_players_token(ada):
    staff = Client()
    staff.force_login(owner.account())
    row = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-DELETE": "on", "0-player": ada.player.pk}
    row["0-id"] = ada.player.api_tokens.get().pk
    form = {f"api_tokens-{name}": value for name, value in row.items()}
    form |= {"name": "Ada", "is_active": "on"}
    staff.post(f"/admin/accounts/player/{ada.player.pk}/change/", form)
    ada.player.refresh_from_db()
    assert (ada.player.is_active, works(ada)) == (True, False)


def test_replacing_a_private_link_ends_tokens_that_its_finder_could_have_made(ada, bea):
    page = ada.browser.post("/profile/", {"action": "replace_link"}, follow=True)
    assert "Your API tokens are revoked" in page.text
    assert (works(ada), works(bea)) == (False, True)


def test_deleting_an_account_ends_its_tokens(ada):
    ada.browser.post("/profile/delete/", {"word": "delete"})
    assert not works(ada)


def test_a_player_keeps_only_so_many_tokens(ada, monkeypatch):
    monkeypatch.setattr(api_tokens, "MAX_PER_PLAYER", 1)
    page = ada.browser.post("/profile/", {"action": "make_token"}, follow=True)
    assert ("Revoke one first" in page.text, ada.player.api_tokens.count()) == (True, 1)


def test_a_session_does_not_open_the_api_nor_a_token_the_pages(ada):
    assert ada.browser.get("/api/v1/games").status_code == 401
    page = Client().get("/profile/", headers={"Authorization": f"Bearer {ada.token}"})
    assert page.url.startswith("/sign-in/")
