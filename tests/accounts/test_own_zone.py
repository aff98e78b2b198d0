"""Whose zone a player's times are in, and how a time names it."""

import re
from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts import hours, players, preferences
from accounts.auth import owner
from accounts.middleware import ZONE_COOKIE
from accounts.models import Player
from tests import ROOT
from tests.support.tournaments import TournamentDriver

WINTER = datetime(2027, 1, 5, 12, tzinfo=UTC)


@pytest.fixture
def host(bea):
    preferences.set_zone(bea.player, "Paris")
    return bea


def zone_after_a_visit(person, browsers):
    person.browser.force_login(players.find(person.email))
    person.browser.cookies[ZONE_COOKIE] = browsers
    person.browser.get("/")
    return players.find(person.email).time_zone


@pytest.mark.parametrize("to", ["game", "event"])
def test_someone_who_joined_by_mail_has_the_inviters_zone_until_they_visit(host, person, to):
    cleo = person("Cleo", account=False)
    if to == "game":
        host.host(cleo)
    else:
        TournamentDriver(host).post("import/", text=cleo.email, confirm="")
    cleo.reply("join")
    assert zone_after_a_visit(cleo, "UTC") == "Europe/Paris"
    assert "js/zone.js" in cleo.browser.get("/").text
    assert zone_after_a_visit(cleo, "Asia%2FTokyo") == "Asia/Tokyo"
    assert zone_after_a_visit(cleo, "America%2FLima") == "Asia/Tokyo"


def test_a_zone_chosen_by_mail_stays_even_if_it_is_the_inviters(host, person):
    host.host(cleo := person("Cleo", account=False))
    cleo.reply("join\ntimezone Paris")
    assert zone_after_a_visit(cleo, "Asia%2FTokyo") == "Europe/Paris"


def test_an_upgrade_marks_only_copied_zones_and_an_owner_called_owner(host, person):
    invited = [person(name, account=False) for name in ("Copied", "Chose", "Visited")]
    host.host(*invited)
    for one, text in zip(invited, ("join", "join\ntimezone Lima", "join"), strict=True):
        one.reply(text)
    owner.account()
    Player.objects.filter(email=invited[2].email).update(last_login=timezone.now())
    Player.objects.update(zone_is_guess=False, chose_name=True)
    import_module("accounts.migrations.0008_unchosen_names_and_zones").mark(apps, None)
    assert Player.objects.get(zone_is_guess=True).email == invited[0].email
    assert Player.objects.get(chose_name=False).is_unnamed_owner


@pytest.mark.parametrize(
    ("zone", "words"),
    [
        ("", "Tue 12:00 UTC"),
        ("America/Los_Angeles", "Tue 04:00 PST"),
        ("America/Sao_Paulo", "Tue 09:00 UTC-3"),
        ("Asia/Kathmandu", "Tue 17:45 UTC+5:45"),
        ("UTC+10:00", "Tue 22:00 UTC+10"),
    ],
)
def test_a_time_names_its_zone_briefly(zone, words):
    assert hours.Hours(hours.zone(zone), None, None).in_words(WINTER, WINTER) == words


def test_a_span_names_its_zone_twice_only_across_a_clock_change():
    paris = hours.Hours(hours.zone("Europe/Paris"), None, None)
    assert [paris.from_until(WINTER, WINTER + timedelta(days)) for days in (1, 90)] == [
        "from Tue 5 Jan 13:00 until Wed 6 Jan 13:00 CET",
        "from Tue 5 Jan 13:00 CET until Mon 5 Apr 14:00 CEST",
    ]


def test_no_template_prints_a_time_of_day_without_its_zone():
    bare = re.compile(r"""date\(["'][^"']*(?<!T)H:i(?! T)""")
    templates = (path for path in (ROOT / "templates").rglob("*") if path.is_file())
    assert [path for path in templates if bare.search(path.read_text())] == []
