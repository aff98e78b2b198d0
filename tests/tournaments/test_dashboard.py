"""What an organiser sees and can do, and what they cannot."""

from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.engines import registry
from games.models import Game, Order, Seat
from mailroom.consent import bounce_status, opt_outs
from tests.support import large_events
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tournaments import entries, rounds
from tournaments.forms import TournamentForm
from tournaments.models import LoggedAction, Tournament
from tournaments.schedule import date_in_words

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def tournament(ada, bea, short_races):
    """One table of Bea and two others, organised by Ada."""
    short_races(1)
    tournament = TournamentDriver(
        ada, 2, round_count=2, has_final=False, deadline_hours=24, capacity=3
    )
    entries.enter(tournament.row, bea.player, timezone.now())
    return tournament.start()


def act(tournament, action, why="A good reason", **fields):
    tables = [table.pk for table in tournament.tables()]
    return unescape(tournament.post("tables/", action=action, table=tables, why=why, **fields))


def attention(tournament):
    return unescape(tournament.get().partition('id="attention"')[2].partition("</section>")[0])


def test_the_dashboard_opens_on_who_holds_what_up(calendar, ada, bea, tournament):
    assert "Nothing needs you" in attention(tournament)
    tournament.step(but=[bea.player])
    bounce_status.record_bounce(bea.email, "550 no mailbox bea@example.org")
    calendar.wait(hours=24, minutes=30)
    shown = attention(tournament)
    assert "Bea: 1 hour late" in shown
    assert ("Mail to Bea bounces" in shown, bea.email in shown) == (True, False)
    bea.reply("vacation 10 days")
    calendar.wait(days=2)
    assert "No move for 3 days. Waiting for Bea (on vacation until Fri 12 Mar" in attention(
        tournament
    )
    bea.browser.post(f"/g/{tournament.tables()[0].game}/table/", {"action": "resign"})
    assert "A bot plays for Bea, who resigned" in attention(tournament)


def test_each_act_is_logged_with_who_and_why_and_told_to_the_table(calendar, ada, bea, tournament):
    game = tournament.tables()[0].game
    assert "say why" in act(tournament, "extend", why="", hours=12)
    assert "from 1 to 720" in act(tournament, "extend", hours="soon")
    act(tournament, "extend", why="Bank holiday", hours=12)
    assert bea.sees(game)["deadline"] == "2027-03-03T00:00:00Z"
    assert "extended by 12 hours, by Ada.\n\nBank holiday" in text_of(bea.mail())
    assert "Bank holiday" in bea.browser.get(game.get_absolute_url(), {"sheet": "chat"}).text
    assert "Bank holiday" in bea.browser.get(f"{tournament.url}log/").text
    assert "Bank holiday" not in Client().get(f"{tournament.url}log/").text
    act(tournament, "nudge", why="")
    assert ("last six hours" in act(tournament, "nudge"), len(bea.mails("nudge"))) == (True, 1)
    act(tournament, "pause", days=5)
    assert bea.sees(game)["paused_until"] == "2027-03-06T12:00:00Z"
    act(tournament, "resume")
    assert bea.sees(game)["paused_until"] is None


def test_a_forced_phase_is_no_miss_for_those_who_still_had_time(calendar, bea, tournament):
    seen = {f"phase-{tournament.tables()[0].pk}": 1}
    act(tournament, "force", **seen)
    assert "moved on" in act(tournament, "force", **seen)
    assert Order.objects.filter(channel="forced").count() == 3
    assert set(Seat.objects.values_list("misses_in_a_row", "turns_by_others")) == {(0, 0)}
    assert bea.sees(tournament.tables()[0].game)["phase"] == 2
    calendar.wait(minutes=1)
    assert "It is not a miss" in text_of(bea.mail())


def test_the_waiting_list_supplies_substitutes_in_bulk(ada, bea, person, tournament):
    cleo, game = person("Cleo"), tournament.tables()[0].game
    assert "needs a substitute" in act(tournament, "substitute")
    bea.browser.post(f"/g/{game}/table/", {"action": "resign"})
    assert "Nobody on the waiting list" in act(tournament, "substitute")
    shy, helper = person("Shy"), person("Helper")
    opt_outs.stop(shy.email, "invitations")
    tournament.post("organisers/", action="add", email=helper.email)
    for one in (shy, helper, cleo):
        entries.enter(tournament.row, one.player, timezone.now())
    assert shy.email not in act(tournament, "substitute")
    cleo.reply("join", to=cleo.mail("invitation"))
    assert cleo.sees(game)["seat"] is not None


def test_a_void_game_and_a_penalty_show_in_the_arithmetic(bea, tournament):
    act(tournament, "void")
    tournament.sweep()
    entrant = tournament.row.entrants.get(player=bea.player)
    tournament.post("entrants/", action="penalise", entrant=entrant.pk, points="0,5", why="Rude")
    row = tournament.standing("Bea")
    assert (row["points"], row["marks"], row["lines"][-1]["how"]) == (
        1,
        ["void", "penalty"],
        "Rude",
    )


def test_a_player_reaches_the_organisers_by_any_road_and_is_answered(ada, bea, tournament):
    game = tournament.tables()[0].game
    assert "Sent to the organisers" in text_of(bea.reply("Organiser: Can we pause? Back Monday."))
    bea.order(game, "organizer And one more thing")
    bea.click(game, "organiser Is this on?", field="typed")
    assert "Can we pause? Back Monday." in text_of(ada.mails("organiser")[0])
    assert "Is this on?" in attention(tournament)
    for call in tournament.row.messages.all():
        tournament.post("act/", action="answer", call=call.pk, why="Yes, of course.")
    assert "Ada answers: Yes, of course." in text_of(bea.mail())
    assert "Nothing needs you" in attention(tournament)


def test_organisers_are_mailed_once_for_each_new_thing_and_once_a_week(calendar, ada, tournament):
    tournament.play()
    for _ in range(2):
        calendar.wait(hours=30)
        tournament.sweep()
    (asking,) = ada.mails("organiser")
    assert "Round 2 is seated" in text_of(asking)
    act(tournament.publish(), "pause", days=20)
    for _ in range(3):
        calendar.wait(days=3)
        tournament.sweep()
    (weekly,) = ada.mails("organiser")[1:]
    assert weekly["Subject"] == "Spring Cup: this week, nothing needs you"


def test_an_announcement_reaches_every_entrant_as_text(bea, tournament, client):
    tournament.post("act/", action="announce", why="<i>Pizza</i> on Friday\nwithdraw")
    assert "<i>Pizza</i> on Friday" in text_of(bea.mail())
    assert "&lt;i&gt;Pizza" in client.get(f"{tournament.url}log/").text
    bea.reply("Lovely!")
    assert tournament.row.entrants.get(player=bea.player).status == "entered"


def test_an_organiser_sees_no_hand_and_has_no_power_elsewhere(ada, bea, person, tournament):
    table, other = tournament.tables()[0], TournamentDriver(person("Eve"), name="Other Cup")
    tournament.step()
    assert ada.sees(table.game)["observation"]["own"] is None
    pages = [tournament.get(), tournament.get(f"tables/{table.pk}/")]
    hand = bea.sees(table.game)["observation"]["own"]["hand"]
    assert not [card for card in hand for page in pages if card in page.lower()]
    refused = tournament.post(
        f"tables/{table.pk}/", action="substitute", seat=0, email=ada.email, why="Me"
    )
    assert "cannot be a substitute" in refused
    for path in (
        "",
        "act/",
        "tables/",
        "entrants/",
        "import/",
        "seating/",
        "settings/",
        "organisers/",
    ):
        send = other.organiser.browser.post if path else other.organiser.browser.get
        assert send(f"{tournament.url}dashboard/{path}").status_code == 403
    assert "tick at least one" in other.post("tables/", action="force", table=table.pk, why="Mine")
    theirs = tournament.row.entrants.first().pk
    assert "tick at least one" in other.post(
        "entrants/", action="remove", entrant=theirs, why="Mine"
    )
    assert (
        other.organiser.browser.get(f"{other.url}dashboard/tables/{table.pk}/").status_code == 404
    )


def test_a_co_organisers_act_on_their_own_table_is_flagged_to_everyone(bea, tournament, client):
    tournament.post("organisers/", action="add", email=bea.email)
    tournament.organiser = bea
    act(tournament, "extend", why="I overslept", hours=5)
    log = unescape(client.get(f"{tournament.url}log/").text)
    assert ("organiser's own table" in log, "I overslept" in log) == (True, True)
    rival = tournament.row.entrants.exclude(player=bea.player).first().pk
    tournament.post(
        "entrants/",
        action="apart",
        entrant=[rival, tournament.row.entrants.get(player=bea.player).pk],
    )
    tournament.post("entrants/", reunite=tournament.row.kept_apart.get().pk)
    tournament.post("entrants/", action="remove", entrant=rival, why="Too good")
    assert unescape(client.get(f"{tournament.url}log/").text).count("organiser's own table") == 4
    everyone = list(tournament.row.organisers.values_list("pk", flat=True))
    assert "needs an organiser" in tournament.post("organisers/", remove=everyone)


def test_terms_are_fixed_once_play_begins_and_a_called_off_event_frees_its_games(bea, tournament):
    tournament.post("settings/", name="Summer Cup", capacity=8, points="9 0 0 0", table_size=2)
    tournament.row.refresh_from_db()
    assert (tournament.row.name, tournament.row.points, tournament.row.table_size) == (
        "Summer Cup",
        list("3210"),
        4,
    )
    tournament.post("organisers/", action="cancel", why="No venue")
    assert "No venue" in text_of(bea.mail())
    assert "once" in text_of(bea.reply("pause", to=bea.mail("turn")))
    assert LoggedAction.objects.first().what == "Event called off"
    assert "players' own" in act(tournament, "void")


def test_a_game_set_aside_at_the_hard_end_is_shown_and_can_be_voided(calendar, tournament):
    Game.objects.update(fault="KeyError in x.py, line 1")
    calendar.skip(days=22)
    tournament.sweep()
    assert "Voiding it frees the round" in attention(tournament)
    act(tournament, "void")
    assert "Round 2 is seated" in attention(tournament)


def test_an_event_that_raises_is_set_aside_and_holds_up_no_other(ada, tournament, monkeypatch):
    other = TournamentDriver(ada, 2, name="Other Cup", round_count=1, has_final=False).start()

    def settle(which, table, real=rounds.settle):
        return real(which, table) if which == other.row else 1 / 0

    monkeypatch.setattr(rounds, "settle", settle)
    tournament.play()
    assert Tournament.objects.get(pk=tournament.row.pk).fault.startswith("ZeroDivisionError")
    assert "Spring Cup: set aside" in [mail["Subject"] for mail in ada.mails()]
    assert other.shown()["status"] == "finished"


def test_the_dashboard_makes_as_many_queries_for_200_entrants_as_for_20(ada):
    ada.browser.get("/")  # A first visit also renews the session.
    counts = []
    for size in (20, 200):
        tournament = large_events.in_play(ada, size)
        for player in tournament.players[::5]:
            bounce_status.record_bounce(player.email, "Full")
            entries.message_organisers(tournament.row, player, "Hello", timezone.now())
        for path in ("dashboard/", "dashboard/entrants/", "", "tables/", "log/"):
            with CaptureQueriesContext(connection) as queries:
                page = ada.browser.get(f"{tournament.url}{path}")
            counts.append(len(queries))
            assert page.status_code == 200
            if path == "dashboard/":
                shown = [page.text.count(words) for words in ("Waiting for", "Hello", "bounces")]
                assert (shown, "Slowest" in page.text) == ([size // 4, size // 5, size // 5], True)
    assert counts[:5] == counts[5:]


def test_a_change_of_settings_is_worded_as_it_was_when_it_was_made(ada, bea, client):
    tournament = TournamentDriver(ada, deadline_hours=24)
    entries.enter(tournament.row, bea.player, timezone.now())
    for hours in (2, 8):
        tournament.row.refresh_from_db()
        form = TournamentForm(registry.DEFAULT, ada.player, None, tournament.row).defaults()
        fields = {name: value for name, value in form.items() if value not in (None, False)}
        tournament.post("settings/", **fields | {"deadline_hours": hours, "least_reliability": 0})
    start = date_in_words(tournament.row, tournament.row.starts_at)
    said = f"Changed: time for a turn. It starts on {start}, at {{}} hours a turn."
    assert f"Settings changed, by Ada.\n\n{said.format(8)}" in text_of(bea.mail())
    assert said.format(2) in client.get(f"{tournament.url}log/").text


def test_unsent_mail_names_an_organiser_as_they_are_called_when_it_leaves(ada, bea, tournament):
    fields = {"action": "announce", "why": "Hello"}
    ada.browser.post(f"{tournament.url}dashboard/act/", fields)
    Player.objects.filter(pk=ada.player.pk).update(name="Augusta")
    tournament.sweep()
    assert "Announcement, by Augusta.\n\nHello" in text_of(bea.mail())
