"""An act does what its page showed, and what is written to an organiser reaches them."""

from datetime import timedelta

from django.utils import timezone
from lxml import html

from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tournaments import entries
from tournaments.models import Entrant


def swap_two(cup):
    chairs = [table.assignments.first().pk for table in cup.tables()]
    cup.post("seating/", action="swap", round=cup.row.rounds.get().pk, chair=chairs)


def test_a_seating_that_was_changed_in_another_tab_is_not_published_unseen(cup):
    def shown():
        fields = html.fromstring(cup.get("seating/")).xpath("//input[@name='round']/..")[0].fields
        return {"round": fields["round"], "changes": fields["changes"]}

    cup.post("act/", action="start")
    old = shown()
    swap_two(cup)
    assert "changed meanwhile" in cup.said("seating/", action="publish", **old)
    assert "Round 1 published" in cup.said("seating/", action="publish", **shown())


def test_every_question_is_asked_before_anyone_is_taken_out(cup, bea):
    invitees = Entrant.objects.bulk_create(
        Entrant(pk=n, tournament=cup.row, invited=f"i{n}@example.org", status="invited")
        for n in range(9000, 9020)
    )
    last = Entrant.objects.create(pk=9020, tournament=cup.row, player=cup.organiser.player)
    cup.row.entrants.filter(pk=last.pk).update(status="entered")
    cup.post("act/", action="start")
    swap_two(cup)
    fields = {"action": "remove", "entrant": [e.pk for e in (*invitees, last)], "why": "Tidying"}
    asked = cup.organiser.browser.post(f"{cup.url}dashboard/entrants/", fields | {"sure": "remove"})
    assert "Lose your changes" in asked.text
    assert not cup.row.entrants.filter(barred=True)
    assert cup.said("entrants/", **fields) == "Took 21 people out of the event."


def test_an_early_start_asks_first_and_one_on_the_day_does_not(calendar, ada, cup):
    other = TournamentDriver(ada, 2, name="Other Cup", needs_check_in=True)
    asked = other.post("act/", sure=None, action="start")
    assert "expect it on 8 March 2027" in asked
    assert "Check-in would be skipped" in asked
    calendar.skip(days=7)
    assert "is drawn" in cup.said("act/", sure=None, action="start")


def test_a_start_that_leaves_no_time_for_check_in_is_put_back_and_says_so(calendar, ada):
    tomorrow = timezone.localdate() + timedelta(days=1)
    cup = TournamentDriver(ada, starts_on=tomorrow.isoformat(), needs_check_in=True)
    assert cup.row.starts_at.date() == tomorrow + timedelta(days=1)
    fields = html.fromstring(ada.browser.get("/events/new/").text).xpath("//input[@name='name']")
    form = dict(next(fields[0].iterancestors("form")).form_values())
    form |= {"name": "Cup", "starts_on": tomorrow, "needs_check_in": "on"}
    assert "put back to 3 March" in ada.browser.post("/events/new/", form, follow=True).text


def test_someone_who_has_not_checked_in_can_be_chased_once_a_day(cup, bea):
    cup.post("act/", action="check-in")
    entries.enter(cup.row, cup.players[0], timezone.now())
    ticked = [cup.row.entrants.get(player=p).pk for p in (bea.player, cup.players[0])]
    said = cup.said("entrants/", action="invite", entrant=ticked)
    assert said == "Reminder sent to 1 person. Not sent to all. P000: Has checked in already."
    assert "last 24 hours" in cup.said("entrants/", action="invite", entrant=ticked)
    assert sum("please check in" in mail["Subject"] for mail in bea.mails()) == 2


def test_a_dismissed_draft_can_still_be_found(cup):
    cup.post("act/", action="start")
    page = cup.post("act/", dismiss="draft:1")
    assert ("Nothing needs you" in page, "Look it over" in page) == (True, True)


def test_an_answer_is_shown_where_it_was_asked_for_and_a_reply_to_it_goes_back(cup, bea, client):
    entries.message_organisers(cup.row, bea.player, "Can I have longer?", timezone.now())
    cup.post("act/", action="answer", call=cup.row.messages.get().pk, why="One day more")
    assert "One day more" in bea.browser.get(cup.url).text
    assert "One day more" not in client.get(cup.url).text
    answer = bea.mail()
    for words in ("Thanks! Could you make it two days?", "Yes please", "I may have to withdraw."):
        assert "Sent to the organisers" in text_of(bea.reply(words, to=answer))
        assert words in cup.get()
    assert "You are entered" in text_of(bea.reply("status", to=answer))
    assert "You have withdrawn" in text_of(bea.reply("withdraw", to=answer))
