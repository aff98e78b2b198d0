"""A name that staff have locked, and the owner's, which starts as a placeholder."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts import players, preferences
from accounts.auth import api_tokens, guests, owner
from accounts.models import GUEST_DOMAIN, Player
from games.models import Game


def test_a_locked_name_is_changed_by_no_page_mail_or_command(transactional_db, ada, client):
    players.set_name(Player.objects.get(), "Player 1", locked=True)
    client.force_login(ada)
    page = client.post("/profile/", {"action": "rename", "name": "Rude"}, follow=True)
    assert ("have locked your name" in page.text, "Save name" in page.text) == (True, False)
    client.post("/sign-in/name/", {"name": "Rude"})
    with pytest.raises(preferences.PreferenceError, match="locked"):
        preferences.set_name(ada, "Rude")  # `ada` was read before the lock.
    with pytest.raises(CommandError, match="locked"):
        call_command("add_player", ada.email, name="Rude", stdout=StringIO())
    assert Player.objects.get().name == "Player 1"


def test_a_guests_locked_name_follows_them_into_an_account(ada):
    guest = players.get_or_create_verified(f"gus@{GUEST_DOMAIN}", "Rude")
    players.set_name(guest, "Player 2", locked=True)
    guests.merge(guest, ada)
    assert list(Player.objects.values_list("name", "name_locked")) == [("Player 2", True)]


def test_the_owner_is_asked_for_a_name_at_once_and_can_play_the_bots_first(worker, client):
    assert "What is your name?" in client.get(owner.link(), follow=True).text
    assert client.post("/play-now/").url == Game.objects.get().get_absolute_url()
    home = client.post("/sign-in/name/", {"name": "Olive"}, follow=True).text
    assert (owner.account().name, "What is your name?" in home) == ("Olive", False)


@pytest.mark.parametrize("path", ["/new/?listed=1", "/events/new/"])
def test_the_owner_chooses_a_name_on_the_way_to_a_game_or_event(db, client, path):
    client.get(owner.link())
    question = client.get(path).url
    assert 'value="Owner"' not in client.get(question).text
    assert client.post(question, {"name": "Olive"}).url == path
    assert client.get(path).status_code == 200


def test_a_program_of_an_owner_with_no_name_can_still_invite(person, bea):
    program, boss = person("Owner", account=False), owner.account()
    program.email, program.token = boss.email, api_tokens.issue(boss)
    program.host(bea)
    assert "This site’s owner invites you" in bea.mail("invitation")["Subject"]
