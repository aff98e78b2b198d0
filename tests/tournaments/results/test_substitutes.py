"""What a substitute's turns mean for the entrant, and who may be one."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts import players
from games.models import Seat
from games.play import control
from games.queries import reliability
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tournaments import entries

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def cup(ada, bea, person, short_races):
    """Two tables of two. Bea is at one, and `cup.rival` at the other."""
    short_races(1)
    cup = TournamentDriver(ada, table_size=2, round_count=1, has_final=False)
    people = [bea, *map(person, ("Cleo", "Dot", "Eve"))]
    for one in people:
        entries.enter(cup.row, one.player, timezone.now())
    (cup.table,) = cup.start().tables(assignments__entrant__player=bea.player)
    cup.rival = next(p for p in people if not cup.table.game.seats.filter(player=p.player))
    return cup


def seat_of(one):
    return Seat.objects.get(starter=one.player)


def invite(cup, entrant, email):
    fields = {"action": "substitute", "seat": seat_of(entrant).number, "email": email, "why": "Ill"}
    return cup.post(f"tables/{cup.table.pk}/", **fields)


def test_an_early_substitution_leaves_the_entrant_the_seats_result(cup, bea, person, monkeypatch):
    sub = person("Sub")
    invite(cup, bea, sub.email)
    for _ in range(3):
        cup.step(mail=False)  # A bot minds the seat meanwhile.
    sub.reply("join", to=sub.mail("invitation"))
    cup.play(seat__game=cup.table.game)
    (table,) = cup.tables(pk=cup.table.pk)
    place = next(s["place"] for s in table.game.standings if s["seat"] == seat_of(bea).number)
    assert cup.standing("Bea")["marks"] == ["substitute played"]
    assert table.assignments.get(entrant__player=bea.player).place == place
    monkeypatch.setattr(reliability, "MIN_TURNS", 1)
    assert reliability.reliabilities([bea.player.pk, sub.player.pk]) == {}
    assert (bea.player.ratings.get().games, sub.player.ratings.count()) == (1, 0)


def test_turns_count_again_once_the_entrant_is_back(cup, bea):
    invite(cup, bea, "sub@example.org")
    control.take_back(cup.table.game, bea.player, timezone.now())
    cup.step(mail=False)
    assert (seat_of(bea).turns, seat_of(bea).turns_covered) == (1, 0)


def test_a_substitute_does_not_undo_a_resignation(cup, bea, person):
    sub = person("Sub")
    control.resign(cup.table.game, bea.player, timezone.now())
    invite(cup, bea, sub.email)
    sub.reply("join", to=sub.mail("invitation"))
    cup.step(mail=False)
    assert (seat_of(bea).starter_resigned, seat_of(bea).turns_covered) == (True, 0)


def test_a_players_own_invitation_excuses_only_the_turns_after_it_is_taken_up(
    calendar, ada, bea, person, game
):
    for _ in range(3):
        bea.order(game, "auto")
        calendar.wait(hours=25, minutes=1)
    cleo = person("Cleo")
    ada.browser.post(f"/g/{game}/table/", {"action": "invite", "seat": 0, "email": cleo.email})
    bea.order(game, "auto")
    assert seat_of(ada).turns_by_others == 4
    cleo.api("POST", f"games/{game}/join")
    for _ in range(2):
        for one in (cleo, bea):
            one.order(game, "auto")
    assert (seat_of(ada).turns_by_others, bool(seat_of(ada).turns_covered)) == (4, True)


def test_a_rival_from_the_round_cannot_be_invited_by_any_of_their_addresses(cup, bea):
    players.add_address(cup.rival.player, "other@example.org")
    for email in (cup.rival.email, "Other@example.org"):
        assert "An entrant in this round cannot be a substitute" in invite(cup, bea, email)
    assert (seat_of(bea).person, seat_of(bea).invited) == (bea.player, "")


def test_a_rival_cannot_accept_by_an_address_that_they_add_later(cup, bea, person):
    other = person("Other", account=False)
    invite(cup, bea, other.email)
    players.add_address(cup.rival.player, other.email)
    assert cup.rival.api("POST", f"games/{cup.table.game}/join").status_code == 409
    other.reply("join", to=other.mail("invitation"))
    answers = [text_of(one.mail()) for one in (other, cup.rival)]
    assert any("cannot be a substitute" in text for text in answers)
    assert seat_of(bea).player == bea.player


def test_no_rival_organiser_or_guest_can_accept_by_the_link(cup, ada, bea, client, settings):
    settings.RALLY_LOCAL_MAILBOX = True  # On a site with no mail, the link is enough.
    invite(cup, bea, "sub@example.org")
    link = f"/join/{seat_of(bea).key}/"
    for one in (cup.rival, ada):
        assert "cannot be a substitute" in one.browser.post(link, follow=True).text
    assert "needs an account" in client.post(link, {"name": "Gus"}, follow=True).text
    assert seat_of(bea).player == bea.player


def test_the_upgrade_excuses_the_turns_of_a_substitute_who_is_playing(cup, bea, person):
    sub = person("Sub")
    cup.step(mail=False)
    invite(cup, bea, sub.email)
    sub.reply("join", to=sub.mail("invitation"))
    Seat.objects.update(substitution="")  # As in a release that counted them as misses.
    for _ in range(2):
        cup.step(mail=False)
    assert seat_of(bea).starter_absent
    migration = import_module("games.migrations.0022_stored_rulings")
    migration.excuse_substitutes(apps, SimpleNamespace(connection=connection))
    assert (seat_of(bea).starter_absent, seat_of(bea).substitution) == (False, "in-force")


def test_both_the_entrant_and_the_substitute_are_told_who_has_the_seat(cup, bea, person):
    def next_up(one):
        return one.api("GET", f"tournaments/{cup.row.slug}").json()["next_up"]

    sub = person("Sub")
    cup.row.entrants.create(player=sub.player, status="waiting")
    invite(cup, bea, sub.email)
    assert "That is your seat." in text_of(bea.mail("event"))
    assert "you can take it back" in next_up(bea)
    sub.reply("join", to=sub.mail("invitation"))
    assert "a substitute is playing your seat" in next_up(bea)
    assert next_up(sub).startswith(f"{cup.table}: you are playing as a substitute.")
    control.take_back(cup.table.game, bea.player, timezone.now())
    assert "you play" in next_up(bea)
    assert "you are playing" not in next_up(sub)
