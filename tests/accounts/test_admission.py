"""An invitation-only site makes an account for the invited, and for nobody else."""

import re
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.test import Client

from accounts import admission, players
from accounts.auth import mail_links, owner
from accounts.models import Player
from games.models import Game
from mailroom.models import OutgoingMail
from operations.doctor import configuration
from rally.config import environment
from tests import ROOT
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver

NEW = "cleo@example.org"


@pytest.fixture
def host(person):
    host = person("Hana")
    admission.set_invitation_only(True)
    return host


@pytest.fixture
def cleo(person):
    return person("Cleo", account=False)


def open_table(host, *, public):
    return host.host(seats=[{"player": host.email}, {}], public=public)


def test_a_stranger_learns_why_only_after_proving_the_address(host, client, sign_in, signed_in):
    pages = [Client().post("/sign-in/", {"email": e}, follow=True) for e in (NEW, host.email)]
    assert pages[0].redirect_chain == pages[1].redirect_chain
    assert OutgoingMail.objects.filter(kind="account").count() == 2
    refusal = sign_in(NEW)
    assert (refusal.status_code, "by invitation" in refusal.text) == (403, True)
    assert (players.find(NEW), signed_in()) == (None, 0)
    sign_in(host.email)
    assert signed_in() == host.player.pk


def test_an_invited_address_signs_in_only_while_the_invitation_stands(host, cleo, sign_in):
    game = host.host(cleo)
    Game.objects.update(status=Game.Status.CANCELLED)
    assert sign_in(NEW).status_code == 403
    assert "no open invitation" in text_of(cleo.reply("join", to=cleo.mail("invitation")))
    assert players.find(NEW) is None
    game.save()
    sign_in(NEW)
    assert players.find(NEW)


def test_an_invitation_is_taken_by_reply(host, cleo):
    game = host.host(cleo)
    cleo.reply("join")
    assert game.seats.get(number=1).player.email == NEW


def test_an_invitation_is_taken_by_its_mailed_link(host, cleo, client, settings):
    game = host.host(cleo)
    settings.RALLY_LOCAL_MAILBOX = False
    link = f"/join/{mail_links.with_proof(game.seats.get(number=1).key, NEW)}/"
    assert "Join the game" in client.get(link).text
    client.post(link, {"name": "Cleo"})
    assert game.seats.get(number=1).player.email == NEW


@pytest.mark.parametrize("public", [False, True])
def test_a_private_tables_link_admits_and_a_listed_ones_does_not(host, sign_in, public):
    link, guest = f"/join/{open_table(host, public=public).key}/", Client()
    assert ("Join the game" in guest.get(link).text) != public
    sign_in(NEW, f"/sign-in/?next={link}")
    guest.post(link, {"name": "Gus"})
    assert Player.objects.count() == (1 if public else 3)


def test_a_link_with_no_seat_for_its_holder_admits_nobody(host, cleo, sign_in, settings):
    game = host.host(cleo, public=False)
    settings.RALLY_LOCAL_MAILBOX = False
    for key in (game.key, *game.seats.values_list("key", flat=True), "made-up"):
        assert sign_in("else@example.org", f"/sign-in/?next=/join/{key}/").status_code == 403


def test_an_events_invitation_admits_and_its_address_does_not(host, cleo, person, sign_in):
    cup, dan = TournamentDriver(host), person("Dan", account=False)
    assert sign_in(NEW, f"/sign-in/?next={cup.url}").status_code == 403
    cup.post("import/", text=f"{NEW} Cleo\n{dan.email} Dan", confirm="")
    cleo.reply("join", to=cleo.mail("invitation"))
    assert cup.row.entrants.get(player__email=NEW).status == "entered"
    cup.row.entrants.filter(invited=dan.email).update(barred=True)
    assert "no open invitation" in text_of(dan.reply("join"))
    assert players.find(dan.email) is None


def test_the_operator_still_makes_accounts(transactional_db, settings):
    settings.RALLY_INVITATION_ONLY = True
    call_command("add_player", NEW, name="Cleo", stdout=StringIO())
    assert {owner.account(), players.find(NEW)} == set(Player.objects.all())


def test_one_function_makes_every_account():
    sources = (p for app in ROOT.glob("*/apps.py") for p in app.parent.rglob("*.py"))
    making = re.compile(r"Player\.objects\.\w*create\(")
    assert [p.name for p in sources if making.search(p.read_text())] == ["players.py"]


def test_a_stranger_reads_the_rules_and_no_names_and_is_offered_nothing_else(host, client):
    cup = TournamentDriver(host)
    for path in ("/tables/", "/leaderboards/", "/events/", cup.url, f"{cup.url}standings.csv"):
        assert client.get(path).url == f"/sign-in/?next={path}"
        assert host.browser.get(path).status_code == 200
    welcome = client.get("/").text
    assert "This site is by invitation" in welcome
    for path in set(re.findall(r'<a [^>]*href="(/[^"]*)"', welcome)):
        assert client.get(path).status_code == 200, path


def test_staff_cannot_undo_the_operators_setting(db, settings):
    assert "no invitation" in configuration.examine_admission().text
    settings.RALLY_INVITATION_ONLY = True
    with pytest.raises(admission.SwitchError, match="RALLY_INVITATION_ONLY"):
        admission.set_invitation_only(False)
    assert not admission.admits(email=NEW)
    assert "RALLY_INVITATION_ONLY" in configuration.examine_admission().text


def test_a_slip_in_the_setting_does_not_leave_the_site_open(monkeypatch):
    monkeypatch.setenv("RALLY_INVITATION_ONLY", "True")
    assert environment.switch("RALLY_INVITATION_ONLY")
    monkeypatch.setenv("RALLY_INVITATION_ONLY", "ture")
    with pytest.raises(ImproperlyConfigured, match="1 for on"):
        environment.switch("RALLY_INVITATION_ONLY")
