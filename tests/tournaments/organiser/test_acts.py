"""An act says what it did, asks before it destroys, and loses nothing when it is refused."""

import pytest
from django.utils import timezone
from lxml import html

from tests.support.replying import text_of
from tournaments.models import Assignment, Table, Tournament
from tournaments.organiser import by_staff


def seating():
    return list(Assignment.objects.order_by("pk").values_list("pk", "table", "seat"))


def fields_of(page, has):
    """What the form with this field would send."""
    (form,) = html.fromstring(page).xpath(f"//form[.//*[@id='{has}']]")
    return form.form_values()


@pytest.fixture
def draft(cup):
    cup.post("act/", action="start")
    return cup.row.rounds.get()


def swap(cup, draft):
    chairs = [table.assignments.first().pk for table in draft.tables.all()]
    return cup.said("seating/", action="swap", round=draft.pk, chair=chairs)


def test_enter_in_the_move_box_moves(cup, draft):
    small, large = sorted(draft.tables.all(), key=lambda table: table.assignments.count())
    chair = large.assignments.first()
    first = html.fromstring(cup.get("seating/")).xpath("//form[.//*[@id='to']]//button")[0]
    pressed = {first.get("name"): first.get("value")}
    said = cup.said("seating/", round=draft.pk, chair=chair.pk, to=small.number, **pressed)
    assert said == f"Moved {chair.entrant} to table {small.number}."
    assert chair in small.assignments.all()


@pytest.mark.parametrize("how", ["redraw", "apart", "penalise"])
def test_whatever_would_lose_hand_changes_asks_first(cup, draft, how):
    assert swap(cup, draft).startswith("Swapped ")
    changed, logged = seating(), cup.row.log.count()
    path = "seating/" if how == "redraw" else "entrants/"
    two = [entrant.pk for entrant in cup.row.entrants.all()[:2]]
    fields = {"action": how, "round": draft.pk, "entrant": two, "points": 1, "why": "Because"}
    assert "changed by hand" in cup.post(path, sure=None, **fields)
    cup.post(path, sure="no", **fields)
    assert (seating(), cup.row.log.count()) == (changed, logged)
    cup.post(path, **fields)
    assert not set(seating()) & set(changed)


def test_an_untouched_draft_is_drawn_again_without_a_question(cup, draft):
    assert "drawn again" in cup.said("seating/", sure=None, action="redraw", round=draft.pk)


def test_each_destructive_act_asks_first(cup, bea, table):
    cup.post("organisers/", action="add", email=bea.email)
    logged = cup.row.log.count()
    for path, fields in [
        ("tables/", {"action": "void", "table": table.pk}),
        ("tables/", {"action": "force", "table": table.pk}),
        ("entrants/", {"action": "remove", "entrant": cup.row.entrants.first().pk}),
        ("organisers/", {"remove": cup.row.organisers.last().pk}),
        ("organisers/", {"action": "cancel"}),
    ]:
        assert 'id="are-you-sure"' in cup.post(path, sure=None, why="Because", **fields)
    assert cup.row.log.count() == logged


def test_a_start_that_would_cost_people_their_places_asks_first(cup):
    assert cup.said("act/", action="check-in") == "Check-in is open, and 5 people are asked."
    cup.row.entrants.exclude(pk=cup.row.entrants.first().pk).update(checked_in=True)
    assert "P000" in cup.post("act/", sure=None, action="start")
    assert cup.row.entrants.filter(status="entered").count() == 5


def test_a_refused_act_keeps_its_ticks_and_words_once(cup, table):
    entrant, why = str(cup.row.entrants.first().pk), 'My "long" <reason>'
    for path, has, fields in [
        ("tables/", "hours", {"action": "extend", "table": str(table.pk), "hours": "9999"}),
        ("entrants/", "points", {"action": "penalise", "entrant": entrant, "points": "0"}),
        (f"tables/{table.pk}/", "email", {"action": "substitute", "seat": "1", "email": "no"}),
        ("act/", "end-days", {"action": "hard-end", "days": "999"}),
    ]:
        kept = dict(fields_of(cup.post(path, why=why, **fields), has))
        kept.setdefault("action", fields["action"])  # Some forms have it on their button.
        assert (fields | {"why": why}).items() <= kept.items()
    assert "reason&gt;" not in cup.get()


def test_a_refused_move_keeps_its_ticks(cup, draft):
    large = max(draft.tables.all(), key=lambda table: table.assignments.count())
    fields = {"chair": str(draft.assignments.exclude(table=large)[0].pk), "to": str(large.number)}
    page = cup.post("seating/", action="move", round=draft.pk, **fields)
    assert set(fields.items()) <= set(fields_of(page, "to"))


def test_only_the_tables_that_were_refused_stay_ticked(cup, table):
    cup.post("tables/", action="nudge", table=table.pk)
    page = cup.post("tables/", action="nudge", table=[t.pk for t in cup.tables()])
    assert [value for name, value in fields_of(page, "hours") if name == "table"] == [str(table.pk)]


def test_a_nudge_carries_its_words(cup, bea, table):
    said = cup.said("tables/", action="nudge", table=table.pk, why="We end on Friday")
    assert said == f"Nudged {table.assignments.count()} players at 1 table."
    assert "“We end on Friday”" in text_of(bea.mail("nudge"))


def test_an_unsent_nudge_loses_its_words_when_its_event_is_taken_down(cup, ada, bea, table):
    fields = {"action": "nudge", "table": table.pk, "why": "Vile words"}
    ada.browser.post(f"{cup.url}dashboard/tables/", fields)
    by_staff.take_down(cup.row, timezone.now())
    cup.sweep()
    assert "Vile" not in text_of(bea.mail("nudge"))


def test_a_message_to_a_table_reaches_its_substitute(cup, person, table):
    cleo = person("Cleo")
    cup.post(f"tables/{table.pk}/", action="substitute", seat=0, email=cleo.email, why="Ill")
    cleo.reply("join", to=cleo.mail("invitation"))
    said = cup.said("tables/", action="announce", table=table.pk, why="Hurry")
    assert said == f"Message sent to {table.assignments.count() + 1} people at 1 table."
    assert "Hurry" in text_of(cleo.mail("event"))


def test_an_announcement_says_whom_it_left_out(cup):
    cup.post("import/", text="cleo@example.org", confirm="1")
    said = cup.said("act/", action="announce", why="Hello")
    assert said.startswith("Announced to 5 people, and put in the log. It was not sent to 1")


def test_a_new_name_reaches_the_events_games(cup, table):
    cup.post("settings/", name="Summer Cup", capacity=32)
    assert {table.game.tournament_name for table in cup.tables()} == {"Summer Cup"}


def test_more_places_ask_before_the_waiting_list_undoes_hand_changes(cup, draft):
    swap(cup, draft)
    cup.row.entrants.create(player=cup.organiser.player, status="waiting")
    terms = {"name": "Summer Cup", "capacity": 6, "late_entry": "on"}
    assert ("name", "Summer Cup") in fields_of(cup.post("settings/", sure="no", **terms), "id_name")
    assert cup.shown()["name"] == "Spring Cup"
    assert cup.said("settings/", **terms) == "Saved. 1 place went to the waiting list."


def test_an_entrant_can_be_disqualified_after_the_finish_and_let_back(cup, table, client):
    Tournament.objects.update(status="finished")
    first = cup.shown()["standings"][0]
    cup.post("entrants/", action="remove", entrant=first["entrant"], why="Two accounts")
    assert cup.standing(first["name"])["rank"] == 5
    assert "Two accounts" in client.get(f"{cup.url}log/").text
    cup.post("entrants/", action="admit", entrant=first["entrant"])
    assert cup.standing(first["name"])["rank"] == 1


def test_an_act_that_would_change_nothing_says_so_and_tells_nobody(cup, table):
    Table.objects.filter(pk=table.pk).update(settled=True)
    tied = {f"place-{seat}": 1 for seat in range(3)}
    assert "already" in cup.said(f"tables/{table.pk}/", action="correct", why="No", **tied)
    assert "already" in cup.said("entrants/", action="admit", entrant=cup.row.entrants.first().pk)
    Table.objects.filter(pk=table.pk).update(void=True)
    assert "already" in cup.said("tables/", action="void", table=table.pk, why="Again")
    assert cup.row.log.first().what == "Round 1 published"
