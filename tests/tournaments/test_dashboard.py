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
from tests.support.envelopes import keep_envelopes
from tests.support.replying import text_of
from tests.support.tournaments import Event
from tournaments import entries, rounds
from tournaments.forms import TournamentForm
from tournaments.models import LoggedAction, Tournament
from tournaments.schedule import date_in_words

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def event(ada, bea, short_races):
    """One table of Bea and two others, organised by Ada."""
    short_races(1)
    event = Event(ada, 2, round_count=2, has_final=False, deadline_hours=24, capacity=3)
    entries.enter(event.row, bea.player, timezone.now())
    return event.start()


def act(event, action, why="A good reason", **fields):
    tables = [table.pk for table in event.tables()]
    return unescape(event.post("tables/", action=action, table=tables, why=why, **fields))


def attention(event):
    return unescape(event.get().partition('id="attention"')[2].partition("</section>")[0])


def test_the_dashboard_opens_on_who_holds_what_up(calendar, ada, bea, event):
    assert "Nothing needs you" in attention(event)
    event.step(but=[bea.player])
    bounce_status.record_bounce(bea.email, "550 no mailbox bea@example.org")
    calendar.wait(hours=24, minutes=30)
    shown = attention(event)
    assert "Bea: 1 hour late" in shown
    assert ("Mail to Bea bounces" in shown, bea.email in shown) == (True, False)
    bea.reply("vacation 10 days")
    calendar.wait(days=2)
    assert "No move for 3 days. Waiting for Bea" in attention(event)
    bea.browser.post(f"/g/{event.tables()[0].game}/table/", {"action": "resign"})
    assert "A bot plays for Bea, who resigned" in attention(event)


def test_each_act_is_logged_with_who_and_why_and_told_to_the_table(calendar, ada, bea, event):
    game = event.tables()[0].game
    assert "say why" in act(event, "extend", why="", hours=12)
    assert "from 1 to 720" in act(event, "extend", hours="soon")
    act(event, "extend", why="Bank holiday", hours=12)
    assert bea.sees(game)["deadline"] == "2027-03-03T00:00:00Z"
    assert "extended by 12 hours, by Ada.\n\nBank holiday" in text_of(bea.mail())
    assert "Bank holiday" in bea.browser.get(game.get_absolute_url()).text
    assert "Bank holiday" in bea.browser.get(f"{event.url}log/").text
    assert "Bank holiday" not in Client().get(f"{event.url}log/").text
    act(event, "nudge", why="")
    assert ("last six hours" in act(event, "nudge"), len(bea.mails("nudge"))) == (True, 1)
    act(event, "pause", days=5)
    assert bea.sees(game)["paused_until"] == "2027-03-06T12:00:00Z"
    act(event, "resume")
    assert bea.sees(game)["paused_until"] is None


def test_a_forced_phase_is_no_miss_for_those_who_still_had_time(calendar, bea, event):
    seen = {f"phase-{event.tables()[0].pk}": 1}
    act(event, "force", **seen)
    assert "moved on" in act(event, "force", **seen)
    assert Order.objects.filter(channel="forced").count() == 3
    assert set(Seat.objects.values_list("misses_in_a_row", "turns_by_others")) == {(0, 0)}
    assert bea.sees(event.tables()[0].game)["phase"] == 2
    calendar.wait(minutes=1)
    assert "It is not a miss" in text_of(bea.mail())


def test_the_waiting_list_supplies_substitutes_in_bulk(ada, bea, person, event):
    cleo, game = person("Cleo"), event.tables()[0].game
    assert "needs a substitute" in act(event, "substitute")
    bea.browser.post(f"/g/{game}/table/", {"action": "resign"})
    assert "Nobody on the waiting list" in act(event, "substitute")
    shy, helper = person("Shy"), person("Helper")
    opt_outs.stop(shy.email, "invitations")
    event.post("organisers/", action="add", email=helper.email)
    for one in (shy, helper, cleo):
        entries.enter(event.row, one.player, timezone.now())
    assert shy.email not in act(event, "substitute")
    cleo.reply("join", to=cleo.mail("invitation"))
    assert cleo.sees(game)["seat"] is not None


def test_a_void_game_and_a_penalty_show_in_the_arithmetic(bea, event):
    act(event, "void")
    event.sweep()
    entrant = event.row.entrants.get(player=bea.player)
    event.post("entrants/", action="penalise", entrant=entrant.pk, points="0,5", why="Rude")
    row = event.standing("Bea")
    assert (row["points"], row["marks"], row["lines"][-1]["how"]) == (
        1,
        ["void", "penalty"],
        "Rude",
    )


def test_a_player_reaches_the_organisers_by_any_road_and_is_answered(ada, bea, event):
    game = event.tables()[0].game
    assert "Sent to the organisers" in text_of(bea.reply("Organiser: Can we pause? Back Monday."))
    bea.order(game, "organizer And one more thing")
    bea.click(game, "organiser Is this on?", field="typed")
    assert "Can we pause? Back Monday." in text_of(ada.mails("organiser")[0])
    assert "Is this on?" in attention(event)
    for call in event.row.messages.all():
        event.post("act/", action="answer", call=call.pk, why="Yes, of course.")
    assert "Ada answers: Yes, of course." in text_of(bea.mail())
    assert "Nothing needs you" in attention(event)


def test_organisers_are_mailed_once_for_each_new_thing_and_once_a_week(calendar, ada, event):
    event.play()
    for _ in range(2):
        calendar.wait(hours=30)
        event.sweep()
    (asking,) = ada.mails("organiser")
    assert "Round 2 is seated" in text_of(asking)
    act(event.publish(), "pause", days=20)
    for _ in range(3):
        calendar.wait(days=3)
        event.sweep()
    (weekly,) = ada.mails("organiser")[1:]
    assert weekly["Subject"] == "Spring Cup: this week, nothing needs you"


def test_an_announcement_reaches_every_entrant_as_text(bea, event, client):
    event.post("act/", action="announce", why="<i>Pizza</i> on Friday\nwithdraw")
    assert "<i>Pizza</i> on Friday" in text_of(bea.mail())
    assert "&lt;i&gt;Pizza" in client.get(f"{event.url}log/").text
    bea.reply("Lovely!")
    assert event.row.entrants.get(player=bea.player).status == "entered"


def test_an_organiser_sees_no_hand_and_has_no_power_elsewhere(ada, bea, person, event):
    table, other = event.tables()[0], Event(person("Eve"), name="Other Cup")
    event.step()
    assert ada.sees(table.game)["observation"]["own"] is None
    pages = [event.get(), event.get(f"tables/{table.pk}/")]
    hand = bea.sees(table.game)["observation"]["own"]["hand"]
    assert not [card for card in hand for page in pages if card in page.lower()]
    refused = event.post(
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
        assert send(f"{event.url}dashboard/{path}").status_code == 403
    assert "tick at least one" in other.post("tables/", action="force", table=table.pk, why="Mine")
    theirs = event.row.entrants.first().pk
    assert "tick at least one" in other.post(
        "entrants/", action="remove", entrant=theirs, why="Mine"
    )
    assert (
        other.organiser.browser.get(f"{other.url}dashboard/tables/{table.pk}/").status_code == 404
    )


def test_a_co_organisers_act_on_their_own_table_is_flagged_to_everyone(bea, event, client):
    event.post("organisers/", action="add", email=bea.email)
    event.organiser = bea
    act(event, "extend", why="I overslept", hours=5)
    log = unescape(client.get(f"{event.url}log/").text)
    assert ("organiser's own table" in log, "I overslept" in log) == (True, True)
    rival = event.row.entrants.exclude(player=bea.player).first().pk
    event.post(
        "entrants/", action="apart", entrant=[rival, event.row.entrants.get(player=bea.player).pk]
    )
    event.post("entrants/", reunite=event.row.kept_apart.get().pk)
    event.post("entrants/", action="remove", entrant=rival, why="Too good")
    assert unescape(client.get(f"{event.url}log/").text).count("organiser's own table") == 4
    everyone = list(event.row.organisers.values_list("pk", flat=True))
    assert "needs an organiser" in event.post("organisers/", remove=everyone)


def test_terms_are_fixed_once_play_begins_and_a_called_off_event_frees_its_games(bea, event):
    event.post("settings/", name="Summer Cup", capacity=8, points="9 0 0 0", table_size=2)
    event.row.refresh_from_db()
    assert (event.row.name, event.row.points, event.row.table_size) == (
        "Summer Cup",
        list("3210"),
        4,
    )
    event.post("organisers/", action="cancel", why="No venue")
    assert "No venue" in text_of(bea.mail())
    assert "once" in text_of(bea.reply("pause", to=bea.mail("turn")))
    assert LoggedAction.objects.first().what == "Event called off"
    assert "players' own" in act(event, "void")


def test_a_game_set_aside_at_the_hard_end_is_shown_and_can_be_voided(calendar, event):
    Game.objects.update(fault="KeyError in x.py, line 1")
    calendar.skip(days=22)
    event.sweep()
    assert "Voiding it frees the round" in attention(event)
    act(event, "void")
    assert "Round 2 is seated" in attention(event)


def test_an_event_that_raises_is_set_aside_and_holds_up_no_other(ada, event, monkeypatch):
    other = Event(ada, 2, name="Other Cup", round_count=1, has_final=False).start()

    def settle(which, table, real=rounds.settle):
        return real(which, table) if which == other.row else 1 / 0

    monkeypatch.setattr(rounds, "settle", settle)
    event.play()
    assert Tournament.objects.get(pk=event.row.pk).fault.startswith("ZeroDivisionError")
    assert "Spring Cup: set aside" in [mail["Subject"] for mail in ada.mails()]
    assert other.shown()["status"] == "finished"


def test_the_dashboard_makes_as_many_queries_for_200_entrants_as_for_20(ada, monkeypatch):
    keep_envelopes(monkeypatch)
    counts = []
    for size in (20, 200):
        event = Event(ada, size, capacity=size).start()
        event.step(seat__game__table_record__round__tournament=event.row, seat__number=0)
        for player in event.players[::5]:
            bounce_status.record_bounce(player.email, "Full")
            entries.message_organisers(event.row, player, "Hello", timezone.now())
        for path in ("dashboard/", "dashboard/entrants/", "", "tables/", "log/"):
            with CaptureQueriesContext(connection) as queries:
                assert ada.browser.get(f"{event.url}{path}").status_code == 200
            counts.append(len(queries))
    assert counts[:5] == counts[5:]


def test_a_change_of_settings_is_worded_as_it_was_when_it_was_made(ada, bea, client):
    event = Event(ada, deadline_hours=24)
    entries.enter(event.row, bea.player, timezone.now())
    for hours in (2, 8):
        event.row.refresh_from_db()
        form = TournamentForm(registry.DEFAULT, ada.player, None, event.row).defaults()
        fields = {name: value for name, value in form.items() if value not in (None, False)}
        event.post("settings/", **fields | {"deadline_hours": hours, "least_reliability": 0})
    start = date_in_words(event.row, event.row.starts_at)
    said = f"Changed: time for a phase. It starts on {start}, at {{}} hours a phase."
    assert f"Settings changed, by Ada.\n\n{said.format(8)}" in text_of(bea.mail())
    assert said.format(2) in client.get(f"{event.url}log/").text


def test_unsent_mail_names_an_organiser_as_they_are_called_when_it_leaves(ada, bea, event):
    fields = {"action": "announce", "why": "Hello"}
    ada.browser.post(f"{event.url}dashboard/act/", fields)
    Player.objects.filter(pk=ada.player.pk).update(name="Augusta")
    event.sweep()
    assert "Announcement, by Augusta.\n\nHello" in text_of(bea.mail())
