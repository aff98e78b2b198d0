"""Staff in their own cause, bars that were left unfinished, and what is erased of an event."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.models import Game
from moderation import bars, tasks
from moderation.models import Report, StaffAction
from tests.games.account_changes.traces import tables_holding
from tests.moderation.steps import act, make_staff, queue, report, say
from tests.support.people import seat_up
from tests.support.rows import words
from tests.support.tournaments import TournamentDriver
from tournaments import entries
from tournaments.locking import locked
from tournaments.log import Action
from tournaments.models import Entrant, Table
from tournaments.organiser import actions, by_staff

FOR_THE_OWNER = "for the site's owner"


def test_only_a_superuser_calls_off_a_game_that_staff_play_in(ada, sue, olive, person):
    for game in (seat_up(ada, sue), seat_up(ada, make_staff(person("Sam")))):
        assert FOR_THE_OWNER in act(sue, "call-off", game)
        assert FOR_THE_OWNER in words(sue.browser.get(f"/staff/games/{game.pk}/"))
    assert not StaffAction.objects.exists()
    assert "is called off" in act(olive, "call-off", game)


def test_staff_do_not_act_on_an_event_that_staff_organise_or_that_they_entered(ada, sue, olive):
    owners, shared, entered = (TournamentDriver(each).row for each in (olive, ada, ada))
    shared.organisers.create(player=sue.player)
    entries.enter(entered, sue.player, timezone.now())
    for event in (owners, shared, entered):
        for slug in ("take-down", "take-over", "erase-words"):
            assert FOR_THE_OWNER in act(sue, slug, event, about="on")
    report(ada, "event", owners)
    assert FOR_THE_OWNER in act(sue, "dismiss", Report.objects.get())
    assert not StaffAction.objects.exists()


def test_staff_can_take_down_an_event_that_they_took_over(ada, sue):
    event = TournamentDriver(ada).row
    act(sue, "take-over", event)
    assert "is taken down" in act(sue, "take-down", event)


def test_a_sweep_finishes_a_bar_and_then_finds_nothing_to_do(ada, bea, game, person):
    lobby, own, others = bea.host(person("Cy")), TournamentDriver(bea), TournamentDriver(ada)
    others.row.organisers.create(player=bea.player)
    entries.enter(others.row, bea.player, timezone.now())
    Player.objects.filter(pk=bea.player.pk).update(is_active=False)
    assert bars.unfinished() == {bea.player.pk}
    tasks.sweep()
    assert game.seats.get(player=bea.player).is_left
    assert Game.objects.get(pk=lobby.pk).status == "cancelled"
    assert bea.player.entries.get().status == "withdrawn"
    assert bea.player.organising.get(tournament__self_starting=True).tournament == own.row
    assert bars.unfinished() == set()
    assert "resigned" not in game.remarks.last().in_words()


@pytest.mark.parametrize("ruling", ["correct", "void"])
def test_a_take_down_undoes_only_the_rulings_at_an_organisers_own_table(ada, ruling):
    event = TournamentDriver(ada, 3, table_size=2)
    entries.enter(event.row, ada.player, timezone.now())
    event.start()
    Game.objects.update(status="finished")
    Table.objects.update(settled=True)
    for table in event.tables():
        table.assignments.update(place=1)
        with locked(event.row) as row:
            action = Action(row, ada.player, "Mine", timezone.now())
            if ruling == "void":
                actions.void(action, table)
            else:
                actions.correct(action, table, {0: 2, 1: 1})
    by_staff.take_down(event.row, timezone.now())
    for table in event.tables():
        is_own = table.assignments.filter(entrant__player=ada.player).exists()
        assert bool(table.game.void or table.game.corrected_places) != is_own
        assert table.game.remarks.filter(kind="ruling-undone").exists() == is_own


def test_imported_names_do_not_outlive_a_take_down_or_a_refusal(ada):
    event = TournamentDriver(ada).row
    vic, wes = (players.get_or_create_verified(f"{name}@example.org") for name in ("vic", "wes"))
    for player in (vic, wes):
        event.entrants.create(invited=player.email, invited_name="Big Cheat", status="invited")
    entries.enter(event, wes, timezone.now())
    assert players.suggested_name(vic) == "Big Cheat"
    Entrant.objects.filter(invited=vic.email).update(status="declined")
    assert players.suggested_name(vic) == "Vic"
    by_staff.take_down(event, timezone.now())
    assert tables_holding("Big Cheat") == []


def test_an_announcement_is_reported_and_erased_while_the_event_goes_on(ada, bea, sue):
    event = TournamentDriver(bea, 2, name="Poop Cup", about="Honest words", table_size=2).start()
    event.post("act/", action="announce", why="Ada smells")
    report(ada, "event", event.row)
    assert "Ada smells" in queue(sue)
    assert "Ada smells" in words(sue.browser.get(f"/staff/events/{event.row.pk}/"))
    assert "Tick what to erase" in act(sue, "erase-words", event.row)
    act(sue, "erase-words", event.row, name="on", messages="on")
    event.row.refresh_from_db()
    url, game = event.row.get_absolute_url(), Game.objects.get()
    assert (event.row.status, event.row.about) == ("running", "Honest words")
    assert (game.tournament_name, game.tournament_url) == (event.row.name, url)
    seen = Client().get(f"{url}log/").text.lower()
    assert ("announcement" in seen, "smells" in seen, "poop" in seen) == (True, False, False)


def test_a_bar_erases_only_their_own_announcements_and_sends_one_mail(ada, bea, game, sue):
    event = TournamentDriver(bea, 1)
    event.post("act/", action="announce", why="Ada smells")
    act(sue, "take-over", event.row)
    sue.browser.post(f"{event.url}dashboard/act/", {"action": "announce", "why": "Sorry, all"})
    say(bea, game, "vile")
    before = len(bea.mails("staff-notice"))
    act(sue, "bar", bea.player, hide_chat="on", erase_messages="on")
    seen = Client().get(f"{event.url}log/").text
    assert ("smells" in seen, "Sorry, all" in seen) == (False, True)
    assert len(bea.mails("staff-notice")) == before + 1


def test_staff_find_and_take_down_an_event_with_no_organiser(ada, sue):
    orphan = TournamentDriver(ada, 1, name="Orphan Cup").row
    TournamentDriver(ada, name="Kept Cup")
    orphan.organisers.all().delete()
    found = words(sue.browser.get("/staff/find/?unattended=1"))
    assert ("Orphan Cup" in found, "Kept Cup" in found) == (True, False)
    assert "is taken down" in act(sue, "take-down", orphan)


def test_one_tap_puts_away_the_notices_that_were_shown(bea, sue):
    for name in ("One", "Two", "Three"):
        act(sue, "rename", bea.player, name=name)
    *_, shown, later = bea.player.staff_notices.order_by("pk")
    assert bea.browser.get("/").text.count("Got it") == 1
    bea.browser.post(f"/notices/{shown.pk}/read/")
    assert list(bea.player.staff_notices.filter(is_read=False)) == [later]
