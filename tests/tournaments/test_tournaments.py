"""Setting up, entering, and each format from start to finish."""

import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import players
from games import account_deletion
from games.engines import registry
from games.models import Game, Seat
from tests.support.calendar import MONDAY
from tests.support.envelopes import keep_envelopes
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tournaments import rounds
from tournaments.forms import TournamentForm
from tournaments.locking import locked
from tournaments.models import Round, Tournament

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture(autouse=True)
def _short(short_races):
    short_races(1)


def form(ada, **changes):
    data = (
        TournamentForm(registry.DEFAULT, ada.player, None, None).defaults()
        | {"name": "Cup"}
        | changes
    )
    return {name: value for name, value in data.items() if value is not None and value is not False}


def enter(one, tournament, action="enter"):
    page = one.browser.post(f"{tournament.url}entry/", {"action": action}, follow=True)
    tournament.sweep()
    return page.text


def test_setup_shows_dates_warns_of_a_tight_round_and_derives_the_pace_from_an_end(ada):
    def dates(**changes):
        return ada.browser.get("/events/new/dates/", form(ada, **changes)).text

    assert "31 May 2027" in dates()  # Four stages of 21 days from 8 March.
    assert "bots would decide" not in dates()
    assert "bots would decide" in dates(deadline_hours=24, round_days=21)
    derived = dates(ends_on="2027-09-01")
    assert "<b>24 hours a turn</b>, and <b>44 days a round</b>" in derived
    assert "End later" in dates(ends_on="2027-03-10")
    assert "Give 4 numbers" in ada.browser.post("/events/new/", form(ada, points="3 2 1")).text
    assert not Tournament.objects.exists()


def test_an_event_is_cloned_with_its_terms_and_without_its_people(ada, bea):
    tournament = TournamentDriver(
        ada, 3, format="league", points=[5, 3, 1, 0], options={"track": "hoverdrome"}
    )
    offered = bea.browser.get(f"/events/new/?like={tournament.row.slug}").context["form"].defaults()
    bea.browser.post("/events/new/", form(bea, **offered))
    clone = Tournament.objects.last()
    assert (clone.format, clone.points, clone.options) == (
        "league",
        list("5310"),
        tournament.row.options,
    )
    assert (clone.slug != tournament.row.slug, clone.entrants.count()) == (True, 0)


def test_a_full_event_keeps_a_waiting_list_and_promotes_from_it(ada, bea, person):
    tournament, cleo = TournamentDriver(ada, 1, capacity=2), person("Cleo")
    enter(bea, tournament)
    assert "number 1 on its waiting list" in enter(cleo, tournament)
    enter(bea, tournament, "withdraw")
    assert cleo.mail()["Subject"] == "Spring Cup: you are in"
    assert {row["name"] for row in tournament.shown()["standings"]} == {"P000", "Cleo"}


def test_an_event_checks_people_in_and_starts_by_itself(calendar, ada, bea, person):
    tournament = TournamentDriver(
        ada, capacity=2, needs_check_in=True, self_starting=True, starts_on="2027-03-04"
    )
    cleo, dan = person("Cleo"), person("Dan")
    for one in (bea, cleo, dan):
        calendar.skip(seconds=1)
        enter(one, tournament)
    calendar.wait(days=1, hours=1)
    tournament.sweep()
    assert all("checked in" in text_of(one.reply("Check in")) for one in (bea, dan))
    calendar.wait(days=2)
    tournament.sweep()
    assert "started without you" in cleo.mail()["Subject"]
    assert {seat.player.name for seat in tournament.tables()[0].game.seats.all()} == {"Bea", "Dan"}
    assert "Spring Cup" in text_of(dan.mail("turn"))


def test_an_event_can_require_reliability(ada, bea):
    game = ada.host(bea)
    bea.api("POST", f"games/{game.pk}/join")
    Seat.objects.filter(player=bea.player).update(turns=40, turns_by_others=10)
    assert "yours is 75%" in enter(bea, TournamentDriver(ada, least_reliability=90))


def test_starting_a_round_twice_seats_everyone_once(ada):
    tournament = TournamentDriver(ada, 8)
    tournament.post("act/", action="start")
    draft = tournament.row.rounds.get().pk
    tournament.post("seating/", action="publish", round=draft)
    assert "has been published" in tournament.post("seating/", action="publish", round=draft)
    assert "started already" in tournament.post("act/", action="start")
    rounds.open_table(tournament.row, tournament.tables()[0], timezone.now())
    assert (Game.objects.count(), Seat.objects.count()) == (2, 8)


def test_an_organiser_changes_a_draft_that_nobody_else_sees(ada, client):
    tournament = TournamentDriver(ada, 7)
    one, other = (entrant.pk for entrant in tournament.row.entrants.all()[:2])
    tournament.post("entrants/", action="apart", entrant=[one, other])
    tournament.post("act/", action="start")
    draft = tournament.row.rounds.get()
    chair, far = draft.assignments.get(entrant=one), draft.assignments.get(entrant=other)
    assert chair.table != far.table
    assert "P00" not in client.get(f"{tournament.url}tables/").text
    mate = far.table.assignments.exclude(pk=far.pk).first()
    swapped = tournament.post("seating/", action="swap", round=draft.pk, chair=[chair.pk, mate.pk])
    assert "should be kept apart" in swapped
    large, small = sorted(tournament.tables(), key=lambda table: -table.assignments.count())
    move = {"action": "move", "round": draft.pk}
    assert "would have 5" in tournament.post(
        "seating/", **move, chair=small.assignments.first().pk, to=large.number
    )
    tournament.post("seating/", **move, chair=large.assignments.last().pk, to=small.number)
    tournament.publish()
    for table in tournament.tables():
        assert [c.entrant.player for c in table.assignments.all()] == [
            s.player for s in table.game.seats.all()
        ]
    assert small.assignments.count() == 4


@pytest.mark.slow(reason="whole games")
def test_a_league_runs_its_rounds_at_once_and_then_its_final(ada, monkeypatch):
    keep_envelopes(monkeypatch)
    tournament = TournamentDriver(
        ada, 9, format="league", table_size=3, round_count=2, at_once=True, self_starting=True
    )
    tournament.start()
    assert {table.round.hard_end for table in tournament.tables()} == {MONDAY + timedelta(days=21)}
    assert Game.objects.filter(status="running").count() == 6
    tournament.play()
    tournament.play()
    assert (tournament.shown()["status"], Game.objects.count()) == ("finished", 7)


def test_a_late_entrant_joins_a_leagues_next_round(ada, bea, monkeypatch):
    keep_envelopes(monkeypatch)
    tournament = TournamentDriver(ada, 4, format="league", round_count=2, has_final=False).start()
    assert "You are entered" in enter(bea, tournament)
    tournament.play()
    tournament.publish()
    assert sorted(table.assignments.count() for table in tournament.tables(round__number=2)) == [
        2,
        3,
    ]
    enter(bea, tournament, "withdraw")
    assert "no more entries" in enter(bea, tournament)


@pytest.mark.slow(reason="whole games")
def test_a_knockout_halves_its_field_to_one_champion(ada, client, monkeypatch):
    keep_envelopes(monkeypatch)
    tournament = TournamentDriver(
        ada, 5, format="knockout", table_size=2, self_starting=True
    ).start()
    for _ in range(3):
        tournament.play()
    shown = tournament.shown()
    assert [(len(r["tables"]), len(r["byes"])) for r in shown["rounds"]] == [(1, 3), (2, 0), (1, 0)]
    finalists = {seat["entrant"] for seat in shown["rounds"][2]["tables"][0]["seats"]}
    assert {row["entrant"] for row in shown["standings"][:2]} == finalists
    assert "Champion" in client.get(tournament.url).text
    assert "The bracket" in client.get(f"{tournament.url}tables/").text


def test_a_hard_end_plays_games_out_and_counts_against_nobody_on_time(calendar, ada, bea):
    tournament = TournamentDriver(
        ada, 2, round_count=1, has_final=False, round_days=2, deadline_hours=24
    )
    enter(bea, tournament)
    slow = tournament.start().players[0]
    tournament.step(but=[slow])
    calendar.wait(hours=26)
    tournament.step(but=[slow])
    calendar.wait(hours=22, minutes=1)
    tournament.sweep()
    tournament.sweep()
    assert tournament.shown()["status"] == "finished"
    assert tournament.standing("Bea")["marks"] == ["played out by bots"]
    assert tournament.standing(slow.name)["marks"] == ["missed over a third", "played out by bots"]
    assert (tournament.standing(slow.name)["rank"], len(bea.mails("result"))) == (3, 1)


def test_an_outage_puts_the_hard_end_back_unless_it_was_only_the_clock(calendar, ada):
    tournament = TournamentDriver(
        ada, 4, round_count=1, has_final=False, round_days=2, deadline_hours=24
    )
    tournament.start()
    usual = Round.objects.get().hard_end
    calendar.skip(days=3)
    tournament.sweep()
    assert Round.objects.get().hard_end == usual + timedelta(days=3)
    assert not Game.objects.filter(played_out=True)
    calendar.skip(days=-3)
    tournament.sweep()
    assert Round.objects.get().hard_end == usual


def test_a_round_that_starts_late_is_shortened_to_keep_the_promised_end(calendar, ada):
    tournament = TournamentDriver(ada, 4, round_count=1, has_final=False, round_days=20)
    tournament.post("act/", action="start")
    promised = tournament.shown()["ends_by"]
    calendar.skip(days=4)
    with locked(tournament.row) as fresh:
        rounds.publish(fresh, timezone.now())
    assert (Round.objects.get().hard_end, tournament.shown()["ends_by"]) == (
        MONDAY + timedelta(20),
        promised,
    )


def test_a_late_start_keeps_the_end_date_and_a_forgotten_draft_goes_by_itself(calendar, ada):
    tournament = TournamentDriver(ada, 4, round_count=2, has_final=False, ends_on="2027-05-01")
    calendar.skip(days=21)
    tournament.post("act/", action="start")
    calendar.skip(days=3)
    tournament.sweep()
    shown = tournament.shown()
    assert (shown["ends_by"], shown["rounds"][0]["hard_end"]) == (
        "2027-05-01T12:00:00Z",
        "2027-04-13T00:00:00Z",
    )


def test_nobody_is_crowned_without_a_game_or_after_being_taken_out(ada, bea):
    tournament = TournamentDriver(ada, 1, round_count=1, has_final=False)
    enter(bea, tournament)
    tournament.post("act/", action="start")
    enter(bea, tournament, "withdraw")
    assert tournament.shown()["status"] == "entry"
    tournament = TournamentDriver(ada, 3, round_count=2, has_final=False).start()
    tournament.play()
    leader = tournament.shown()["standings"][0]
    tournament.post("entrants/", action="remove", entrant=leader["entrant"], why="Cheating")
    assert tournament.standing(leader["name"])["rank"] == 3


def test_entrants_are_mailed_when_the_terms_change(ada, bea):
    tournament = TournamentDriver(ada)
    enter(bea, tournament)
    assert "Give 4 numbers" in tournament.post("settings/", **form(ada, points="5 3 1 -1"))
    tournament.post("settings/", **form(ada, deadline_hours=2, starts_on="2027-03-02"))
    assert "on 2 March 2027, at 2 hours a turn" in text_of(bea.mail())


def test_an_events_terms_can_forbid_aids_and_vacations(ada, bea):
    tournament = TournamentDriver(ada, 1, aids=False, heeds_vacations=False)
    enter(bea, tournament)
    game = tournament.start().tables()[0].game
    assert "neither" in bea.order(game, "auto").json()["refused"][0]["message"]
    assert 'value="auto"' not in bea.browser.get(game.get_absolute_url()).text
    due = bea.sees(game)["deadline"]
    answer = text_of(bea.reply("vacation 7 days\npause", to=bea.mail("turn")))
    assert ("Deadlines still run" in answer, "only an organiser" in answer) == (True, True)
    assert bea.sees(game)["deadline"] == due


def test_an_invitation_is_declined_by_mail_and_a_player_in_play_must_confirm(ada, bea, person):
    tournament, cleo = TournamentDriver(ada, 1), person("Cleo", account=False)
    tournament.post("import/", text=f"{bea.email} Bea\n{cleo.email} Cleo", confirm="")
    assert "so nothing was done" in text_of(cleo.reply("join", sender="else@example.org"))
    assert "hear no more" in text_of(cleo.reply("never"))
    assert players.find(cleo.email) is None
    assert "Already on" in tournament.post("import/", text=cleo.email)
    bea.reply("Yes please")
    players.trust(bea.player, "bea@work.example")
    assert "Tokyo" in text_of(bea.reply("timezone Tokyo", sender="bea@work.example"))
    tournament.start()
    assert "If you mean it" in text_of(bea.reply("withdraw", to=bea.mail("invitation")))
    assert "have withdrawn" in text_of(bea.reply("confirm"))
    assert Seat.objects.get(player=bea.player).resigned


def test_names_stay_text_in_pages_and_in_the_spreadsheet(ada, client):
    tournament = TournamentDriver(ada, 2, round_count=1, has_final=False)
    for player, name in zip(tournament.players, ('=cmd|"x"!A1', "<b>Zoë</b>"), strict=True):
        players.rename(player, name)
    tournament.start().play()
    assert "&lt;b&gt;Zoë" in client.get(tournament.url).text
    body = client.get(f"{tournament.url}standings.csv").content.decode("utf-8-sig")
    assert {row[1] for row in csv.reader(io.StringIO(body))} == {
        "Name",
        '\'=cmd|"x"!A1',
        "<b>Zoë</b>",
    }


def test_deleting_an_account_leaves_the_standings_whole(ada, bea):
    tournament = TournamentDriver(ada, 2, round_count=1, has_final=False)
    enter(bea, tournament)
    tournament.start().step()
    assert "Spring Cup" in bea.browser.get("/profile/export.json").text
    account_deletion.delete_account(bea.player, timezone.now())
    tournament.play()
    assert tournament.standing("Former player")["marks"] == ["resigned", "withdrew"]
