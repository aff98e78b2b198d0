"""A ruling says who would go on before it is made, and who did afterwards."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.models import Game
from tests.support.rows import words
from tests.support.short_events import ShortEvent, text_of
from tournaments import entries
from tournaments.models import Assignment, Entrant, Table

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def cup(ada):
    """A knockout of two tables of two. At the first, `cup.winner` has beaten `cup.loser`."""
    cup = ShortEvent(ada, 4, format="knockout", table_size=2).start()
    cup.first, cup.second = cup.tables()
    cup.winner, cup.loser = cup.seated(cup.first)
    cup.names = cup.winner.player.name, cup.loser.player.name
    cup.finish(cup.first, 1, 2)
    return cup


def read(cup, path="", one=None):
    return words((one or cup.organiser).browser.get(f"{cup.url}{path}"))


def question(cup, table, action, *places):
    fields = {f"place-{seat}": place for seat, place in enumerate(places)}
    path = "tables/" if action == "void" else f"tables/{table.pk}/"
    return cup.post(path, sure=None, action=action, table=table.pk, why="A slip", **fields)


def favour(one):
    """In the lot."""
    Entrant.objects.filter(player=one.player).update(lot="")


def test_the_question_says_who_would_go_on_or_win_and_changes_nothing(cup):
    winner, loser = cup.names
    swap = f"{loser} would go on, and {winner} would not."
    assert swap in question(cup, cup.first, "correct", 2, 1)
    assert "would be tied for a place until the round ends" in question(cup, cup.first, "void")
    cup.finish(cup.second, 1, 2)
    favour(cup.loser)
    assert f"{swap} The lot would decide the tie." in question(cup, cup.first, "void")
    assert not Game.objects.filter(rulings__gt=0).exists()

    final = cup.publish().tables()[-1]
    assert "Who went on does not change" in question(cup, cup.first, "correct", 2, 1)
    cup.finish(final, 1, 2)
    champion, second = cup.seated(final)
    assert "You came 1st of 4." in text_of(champion.mail("event"))
    favour(second)
    asked = question(cup, final, "correct", 2, 1)
    assert "Correct the result at the final?" in asked
    assert f"{second.player.name} would win the event, and {champion.player.name} would" in asked
    assert "would share the title" in question(cup, final, "void")


def test_a_correction_in_mid_round_tells_the_places_and_who_is_now_out_once(cup):
    winner, loser = cup.names
    cup.correct(cup.first, 2, 1)
    cup.finish(cup.second, 1, 2)
    places = f"Places: 1st {loser} (was 2nd), 2nd {winner} (was 1st)."
    (out,), (through,) = cup.winner.mails("event"), cup.loser.mails("event")
    assert f"A slip {places} You were knocked out in round 1." in text_of(out)
    assert f"{places} You are through" in text_of(through)
    assert places in read(cup, "log/")


def test_someone_raised_to_a_tie_hears_that_they_are_still_out_and_why(cup):
    cup.finish(cup.second, 1, 2)
    favour(cup.winner)
    cup.correct(cup.first, 1, 1)
    cup.sweep()
    told = text_of(cup.loser.mail("event"))
    assert "knocked out in round 1. You were tied for a place. Decided by: the lot." in told
    marks = [cup.standing(name)["marks"] for name in cup.names]
    assert marks == [[], ["corrected"]]


def test_the_bracket_says_why_someone_placed_first_is_out(cup, calendar):
    cup.finish(cup.second, 1, 2)
    cup.publish()
    calendar.skip(hours=1)
    cup.correct(cup.first, 1, 1)
    assert "Decided by" not in read(cup, "tables/")
    cup.correct(cup.first, 2, 1)
    assert "changed after the final was published, so who went on stands" in read(cup, "tables/")
    assert "changed too late, once the final was published" in read(cup, one=cup.loser)


def test_no_tiebreak_is_named_where_a_withdrawal_decided(cup):
    favour(cup.winner)
    cup.correct(cup.first, 1, 1)
    entries.withdraw(cup.row, cup.loser.player.entries.get(), timezone.now())
    cup.finish(cup.second, 1, 2)
    page = read(cup.publish(), "tables/")
    assert "Decided by" not in page
    assert "withdrew" in page


def test_calling_an_event_off_does_not_make_a_ruling_permanent(cup):
    cup.correct(cup.first, 2, 1)
    cup.post("organisers/", action="cancel", why="Done")
    cup.post(f"tables/{cup.first.pk}/", action="restore", why="It was false")
    assert Game.objects.get(pk=cup.first.game_id).corrected_places is None
    assert "players' own" in cup.said("tables/", action="void", table=cup.second.pk, why="No")


def test_a_void_that_was_still_being_played_out_at_the_call_off_is_settled(cup):
    standings = [{"seat": seat, "place": seat + 1, "score": 0} for seat in range(2)]
    cup.post("organisers/", action="cancel", why="Done")
    Table.objects.filter(pk=cup.second.pk).update(void=True)
    ended = {"status": "finished", "result": {"standings": standings}, "void": True}
    Game.objects.filter(pk=cup.second.game_id).update(**ended)
    cup.sweep()
    cup.post(f"tables/{cup.second.pk}/", action="restore", why="It was false")
    assert not Game.objects.get(pk=cup.second.game_id).void


@pytest.mark.parametrize("is_tied", [True, False])
def test_the_upgrade_draws_again_only_a_draft_that_seat_order_chose(cup, is_tied):
    cup.finish(cup.second, 1, 2)
    favour(cup.loser)
    cup.first.assignments.filter(seat=1).update(place=1 if is_tied else 2)
    draft = cup.row.rounds.get(status="draft")
    migration = import_module("tournaments.migrations.0010_ties_and_places")
    migration.redraw_tied_knockouts(apps, SimpleNamespace(connection=connection))
    cup.sweep()
    seated = Assignment.objects.filter(round__status="draft", entrant__player=cup.loser.player)
    assert seated.exists() == is_tied
    assert (cup.row.rounds.get(status="draft") == draft) != is_tied


def test_the_public_log_names_nobody_who_was_only_invited(ada, client):
    cup = ShortEvent(ada, 2, table_size=2, round_count=1)
    cup.post("import/", text="jane@example.org Jane Secret", confirm="")
    invitee = Entrant.objects.get(player=None)
    everyone = list(Entrant.objects.values_list("pk", flat=True))
    cup.post("entrants/", action="announce", entrant=everyone, why="Welcome")
    page = read(cup, "log/", cup.people[0])
    assert ("Welcome" in page, "Jane" in page, "Jane" in read(cup, "log/")) == (True, False, True)
    cup.finish(cup.start().tables()[0], 1, 2)
    assert any("with 1 point." in text_of(one.mail("event")) for one in cup.people)
    cup.post("entrants/", action="remove", entrant=invitee.pk, why="Tidying")
    assert "Tidying" in read(cup, "log/")
    assert "Tidying" not in client.get(f"{cup.url}log/").text
