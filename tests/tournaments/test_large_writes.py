"""No act keeps the database's writer while it plans, or reads a whole event."""

from contextlib import nullcontext

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Game
from tests.support.tournaments import TournamentDriver
from tournaments import draws, entries, results
from tournaments.models import Assignment, Tournament
from tournaments.organiser import cancellation
from tournaments.seating import league

LEAGUE = {"format": "league", "table_size": 2, "round_count": 3, "has_final": False}


@pytest.fixture
def drafted(calendar, ada):
    tournament = TournamentDriver(ada, 5, **LEAGUE)
    tournament.post("act/", action="start")
    return tournament


def seated(tournament, player):
    return Assignment.objects.filter(
        round__tournament=tournament.row, entrant__player=player
    ).count()


def test_nothing_is_planned_or_read_whole_in_a_transaction(calendar, ada, bea, monkeypatch):
    def outside(function):
        def checked(*args):
            assert not connection.in_atomic_block
            return function(*args)

        return checked

    monkeypatch.setattr(league, "plan", outside(league.plan))
    monkeypatch.setattr(results.Results, "__init__", outside(results.Results.__init__))
    tournament = TournamentDriver(ada, 5, **LEAGUE)
    tournament.post("act/", action="start")
    bea.api("POST", f"tournaments/{tournament.row.slug}/enter")
    assert seated(tournament, bea.player) == 3
    tournament.publish()
    calendar.skip(hours=2)
    tournament.sweep()
    tournament.row.rounds.update(status="finished")
    tournament.sweep()
    assert Tournament.objects.values_list("status", "fault").get() == ("finished", "")


def test_a_large_field_is_drawn_once_a_minute_and_its_old_draft_cannot_be_published(
    drafted, bea, calendar, monkeypatch
):
    monkeypatch.setattr(draws, "LARGE_FIELD", 2)
    old = drafted.row.rounds.first()
    entries.enter(drafted.row, bea.player, timezone.now())
    drafted.sweep()
    assert seated(drafted, bea.player) == 0
    assert "is being seated" in drafted.get()
    page = f"{drafted.url}dashboard/seating/"
    drafted.organiser.browser.post(page, {"action": "publish", "round": old.pk})
    assert not drafted.row.rounds.filter(status="running").exists()
    calendar.skip(seconds=61)
    drafted.sweep()
    assert seated(drafted, bea.player) == 3


def test_an_organiser_who_looks_sees_the_new_draft_at_once(drafted, bea, monkeypatch):
    monkeypatch.setattr(draws, "LARGE_FIELD", 2)
    entries.enter(drafted.row, bea.player, timezone.now())
    assert "<bdi>Bea</bdi>" in drafted.get("seating/")


@pytest.mark.parametrize("dies", [False, True])
def test_a_draw_that_is_overtaken_or_dies_half_stored_is_made_again(
    drafted, bea, calendar, monkeypatch, dies
):
    def interrupted(round, seating, store=draws._store):
        store(round, seating)
        if round.number == 2:
            monkeypatch.setattr(draws, "_store", store)
            if dies:
                raise KeyboardInterrupt
            entries.enter(drafted.row, bea.player, timezone.now())

    draws.draw(drafted.row)
    monkeypatch.setattr(draws, "_store", interrupted)
    with pytest.raises(KeyboardInterrupt) if dies else nullcontext():
        draws.redraw_if_due(drafted.row)
    assert not results.Results(Tournament.objects.get()).rounds
    calendar.skip(seconds=draws.LEASE.total_seconds())
    drafted.sweep()
    assert len(results.Results(Tournament.objects.get()).rounds) == 3
    assert Assignment.objects.count() == 3 * (5 if dies else 6)


def test_calling_off_lets_games_go_in_batches_and_leaves_no_draft(drafted, monkeypatch):
    monkeypatch.setattr(cancellation, "BATCH", 1)
    drafted.publish().post("organisers/", action="cancel", why="Rain")
    assert list(Game.objects.values_list("tournament_name", flat=True)) == ["", ""]
    assert list(drafted.row.rounds.values_list("status", flat=True)) == ["finished"]
    assert Tournament.objects.get().redraw_at is None
