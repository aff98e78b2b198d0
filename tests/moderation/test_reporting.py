"""What players can report, and what the staff then see."""

from datetime import timedelta

from django.utils import timezone

from accounts import players
from accounts.auth import guests
from moderation import reporting
from moderation.models import Report
from operations.retention import cleanup
from tests.games.account_changes.traces import delete, tables_holding
from tests.moderation.steps import act, chat, queue, report, say
from tests.support import rows
from tests.support.replying import text_of
from tests.support.rows import words


def guest(person, name):
    one = person(name, account=False)
    one.player = players.get_or_create_verified(f"{name.lower()}@guest.invalid", name)
    one.browser.force_login(one.player)
    return one


def test_a_line_is_reported_from_the_chat_and_shown_among_its_neighbours(ada, bea, game, sue):
    lines = [say(bea, game, f"line {number}") for number in range(8)]
    link = f"/report/chat/{lines[4].pk}/"
    assert link in chat(ada, game)
    assert link in ada.browser.get(f"/g/{game}/log/").text
    assert link not in chat(bea, game)
    assert "Block Bea" in words(report(ada, "chat", lines[4], "<b>rude</b>"))
    seen = queue(sue)
    assert [number for number in range(8) if f"line {number}" in seen] == [1, 2, 3, 4, 5, 6]
    assert "Reported by Ada : “<b>rude</b>”" in seen
    assert "Hide the line Hide all chat Bar the player Dismiss" in seen


def test_only_what_one_can_see_and_did_not_write_is_reported(ada, bea, game, person, sue):
    line, hidden = say(bea, game, "private"), say(bea, game, "gone")
    act(sue, "hide-line", hidden)
    event = rows.tournament(taken_down_at=timezone.now())
    refused = [
        (person("Cleo"), "chat", line),
        (bea, "chat", line),
        (ada, "chat", hidden),
        (ada, "name", ada.player),
        (ada, "event", event),
        (ada, "game", game),
    ]
    assert {report(*each).status_code for each in refused} == {404}
    assert not Report.objects.exists()


def test_reports_of_one_thing_are_grouped_and_each_player_counts_once(ada, bea, person, sue):
    for one in (ada, ada, guest(person, "Gus")):
        report(one, "name", bea.player)
    report(ada, "event", rows.tournament(title=rows.TITLE))
    assert "The name of Bea 2 reports" in queue(sue)
    assert "Staff (2)" in sue.browser.get("/").text
    act(sue, "dismiss", Report.objects.earliest("pk"), why="")
    report(ada, "name", bea.player)
    assert "The name of" not in queue(sue)
    assert "Dismissed 2 reports of the name of Bea" in words(sue.browser.get("/staff/log/"))
    assert bea.mails() == []


def test_a_report_keeps_the_words_as_they_were(ada, person, sue):
    vile = person("Vile")
    report(ada, "name", vile.player)
    players.rename(vile.player, "Angel")
    assert "The name of Angel" in queue(sue)
    assert "Vile" in queue(sue)


def test_too_many_reports_are_refused_and_the_reason_is_kept(ada, monkeypatch):
    monkeypatch.setattr(reporting, "REPORTS_A_DAY", 1)
    report(ada, "name", rows.player("One"))
    refused = report(ada, "name", rows.player("Two"), "my own words")
    assert (refused.status_code, Report.objects.count()) == (429, 1)
    assert "Try again tomorrow" in refused.text
    assert "my own words" in refused.text


def test_even_staff_never_learn_who_reported_them_nor_judge_it(ada, sue, olive):
    report(ada, "name", sue.player, "says Ada")
    assert "Ada" not in queue(sue)
    assert "says Ada" not in sue.browser.get("/profile/export.json").text
    assert "for the site's owner" in act(sue, "dismiss", Report.objects.get())
    assert "Dismissed" in act(olive, "dismiss", Report.objects.get())


def test_staff_hear_at_once_and_then_once_a_period(calendar, ada, sue, pager):
    phone = pager(sue.player)
    for name in ("Vile One", "Vile Two", "Vile Three"):
        report(ada, "name", rows.player(name))
    assert [mail["Subject"] for mail in sue.mails()] == ["Rally Post: 1 report to look at"]
    calendar.wait(hours=7)
    assert [mail["Subject"] for mail in sue.mails()][1:] == ["Rally Post: 3 reports to look at"]
    assert "Vile" not in text_of(sue.mail())
    assert phone.kinds == ["reports"] * 2
    assert ada.mails() == []


def test_a_guest_who_signs_in_still_counts_once(ada, bea, person):
    gus = guest(person, "Gus")
    for one, target in ((gus, bea), (ada, bea), (ada, gus), (bea, gus)):
        report(one, "name", target.player)
    guests.merge(gus.player, ada.player)
    pairs = Report.objects.order_by("pk").values_list("reporter__name", "author__name")
    assert list(pairs) == [("Ada", "Bea"), ("Bea", "Ada")]


def test_deletion_erases_what_reports_and_the_log_hold_of_a_player(ada, bea, game, sue):
    players.rename(bea.player, "Zebedee")
    report(ada, "name", bea.player, "Zebedee is rude")
    report(ada, "chat", line := say(bea, game, "Zebedee rules"))
    report(bea, "name", ada.player, "signed, Zebedee")
    act(sue, "hide-line", line, why="Zebedee went too far")
    data = bea.browser.get("/profile/export.json").json()
    assert [each["why"] for each in data["reports_made"]] == ["signed, Zebedee"]
    assert [each["why"] for each in data["notices_from_staff"]] == ["Zebedee went too far"]
    delete(bea)
    assert tables_holding("Zebedee") == []
    assert "Reported by A former player" in queue(sue)
    assert "Hid a line by Former player" in words(sue.browser.get("/staff/log/"))


def test_only_reports_that_were_dealt_with_long_ago_are_tidied_away(ada, sue):
    for name in ("One", "Two"):
        report(ada, "name", rows.player(name))
    act(sue, "dismiss", Report.objects.get(words="One"))
    cursor, later = cleanup.Cursor(), timezone.now() + timedelta(days=91)
    while cursor:
        cursor = cleanup.tidy(cursor, later)
    assert Report.objects.get().words == "Two"
