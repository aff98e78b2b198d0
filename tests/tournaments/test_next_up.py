"""An entrant always knows what is next: on the event's page, in My games and by mail."""

import html
import re
from itertools import groupby

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import blocks
from tests.support.short_events import ShortEvent, text_of
from tests.support.tournaments import TournamentDriver
from tournaments.organiser import by_staff
from tournaments.schedule import PUBLISH_AFTER, time_in_words


def read(person, path):
    return " ".join(html.unescape(strip_tags(person.browser.get(path).text)).split())


def says(cup, person, words):
    """The page, My games and the API agree."""
    told = person.api("GET", f"tournaments/{cup.row.slug}").json()["next_up"]
    assert words in told
    assert told in read(person, cup.url)
    assert told in read(person, "/")


def event_mails(person):
    return [mail["Subject"].removeprefix("Spring Cup: ") for mail in person.mails("event")]


def test_from_an_invitation_to_check_in_each_step_has_its_date(calendar, ada, bea, person):
    bea.player.time_zone = "Asia/Tokyo"
    bea.player.save()
    cup, cy = TournamentDriver(ada, 3, capacity=4, needs_check_in=True), person("Cy")
    start = time_in_words(cup.row.starts_at, "Asia/Tokyo")
    assert start.endswith(" JST")
    cup.post("import/", text=f"{bea.email} Bea", confirm="")
    says(cup, bea, f"You are invited. Round 1 is planned for {start}. You must check in first")
    assert "You are invited." in text_of(bea.reply("Status"))
    assert f"Round 1 is planned for {start}" in text_of(bea.reply("join"))
    cy.api("POST", f"tournaments/{cup.row.slug}/enter")
    says(cup, cy, "You are number 1 on the waiting list.")

    cup.post("act/", action="check-in")
    says(cup, bea, f"Check in by {start} to keep your place.")
    assert f"Check in by {start}" in text_of(bea.mail("event"))
    bea.reply("check in")
    says(cup, bea, "You are entered, and have checked in.")

    cup.post("entrants/", action="remove", entrant=cy.player.entries.get().pk, why="Rude")
    says(cup, cy, "You have been taken out")
    assert "Enter" not in read(cy, cup.url).partition("Entrants")[0].replace("Entry", "")
    cup.post("organisers/", action="cancel", why="Snow")
    says(cup, bea, "This event is called off.")
    calendar.skip(days=8)
    assert "Spring Cup" not in read(bea, "/")


def test_a_rounds_first_mail_leads_with_the_event_the_table_and_the_opponents(calendar, ada):
    cup = ShortEvent(ada, 4, table_size=2, round_count=2).start()
    one, other = cup.seated(cup.tables()[1])
    mail = one.mail("turn")
    assert mail["Subject"].startswith("Spring Cup, round 1, table 2: your move by ")
    lead = f"Spring Cup. Round 1, table 2: you play {other.player.name}."
    assert lead in text_of(mail)[:100]
    says(cup, one, f"Round 1, table 2: you play {other.player.name}. Round 2 starts by")
    assert "Spring Cup: Round 1, table 2: you play" in text_of(one.reply("status"))
    cup.step()
    assert one.mail("turn")["Subject"].startswith(cup.tables()[1].game.name)


def test_a_swiss_gives_the_latest_start_and_tells_who_made_the_final(calendar, ada):
    cup = ShortEvent(ada, 5, table_size=2, round_count=1, has_final=True).start()
    first, second = cup.tables()
    latest = time_in_words(first.round.hard_end + PUBLISH_AFTER, "")
    (resting,) = set(cup.people) - {*cup.seated(first), *cup.seated(second)}
    says(cup, resting, "You have a bye in round 1.")
    assert f"The final starts by {latest} at the latest." in text_of(resting.mail("event"))
    cup.finish(first, 1, 2)
    winner, loser = cup.seated(first)
    says(cup, loser, "Your game in round 1 is over. Still playing: 1 table. The best 2")

    cup.finish(second, 1, 1)
    says(cup, winner, "You are through to the final.")
    says(cup, loser, "You have missed the final")
    finalists = {row["name"] for row in cup.shown()["standings"] if row["finalist"]}
    assert finalists == {winner.player.name, resting.player.name}
    assert f"{winner.player.name} finalist" in read(loser, cup.url)
    assert ada.browser.get(f"{cup.url}standings.csv").text.count("finalist") == 2
    cup.publish().sweep()
    assert event_mails(winner) == ["you are through"]
    assert event_mails(loser) == ["you have missed the final"]

    cup.finish(cup.tables()[-1], 1, 2)
    says(cup, loser, "This event is over.")
    assert "You came 5th of 5, with 0 points." in text_of(loser.reply("status"))


def test_a_league_played_at_once_names_every_table(calendar, ada):
    cup = ShortEvent(ada, 4, format="league", table_size=2, round_count=2, at_once=True).start()
    one = cup.people[0]
    says(cup, one, "The final standings come by")
    assert len(set(re.findall(r"Round (\d), table \d: you play", read(one, cup.url)))) == 2
    leads = {re.search(r"Spring Cup\. (Round \d)", text_of(m))[1] for m in one.mails("turn")}
    assert leads == {"Round 1", "Round 2"}


def test_a_knockout_tells_each_change_of_who_goes_on_once(calendar, ada):
    cup = ShortEvent(ada, 4, format="knockout", table_size=2).start()
    first, second = cup.tables()
    winner, loser = cup.seated(first)
    cup.finish(first, 1, 2)
    says(cup, winner, "You are through to the next round.")
    says(cup, loser, "You were knocked out in round 1.")
    cup.finish(second, 1, 2)
    cup.correct(first, 2, 1)
    cup.correct(first, 1, 2)
    cup.publish().sweep()
    news = (re.search("knocked out in|through to", text_of(m)) for m in loser.mails("event"))
    changes = [word for word, _ in groupby(found[0] for found in news if found)]
    assert changes == ["knocked out in", "through to", "knocked out in"]
    assert len(loser.mails("event")) == 3
    assert event_mails(cup.seated(second)[0]) == ["you are through"]


def test_a_round_that_starts_by_itself_needs_no_mail_to_say_who_is_through(calendar, ada):
    cup = ShortEvent(ada, 4, format="knockout", table_size=2, self_starting=True).start()
    first, second = cup.tables()
    cup.finish(first, 1, 2)
    cup.finish(second, 1, 2)
    cup.sweep()
    winner, loser = cup.seated(first)
    assert (event_mails(winner), event_mails(loser)) == ([], ["you are knocked out"])
    assert winner.mail()["Subject"].startswith("Spring Cup, final: your move")


def test_a_results_mail_that_says_who_goes_on_is_not_repeated(calendar, ada, short_races):
    short_races(1)
    cup = ShortEvent(ada, 4, format="knockout", table_size=2).start()
    first, second = cup.tables()
    while cup.step(mail=False, seat__game=first.game):
        pass
    cup.worker.run()
    cup.finish(second, 1, 2)
    told = [text_of(one.mail("result")) for one in cup.seated(first)]
    assert sorted("You were knocked out in round 1." in text for text in told) == [False, True]
    assert sorted("You are through to the" in text for text in told) == [False, True]
    assert [event_mails(one) for one in cup.seated(first)] == [[], []]


def test_the_bracket_says_who_went_where_and_what_settled_a_tie(calendar, ada):
    cup = ShortEvent(ada, 8, format="knockout", table_size=4, tiebreaks=["score"]).start()
    first, second = cup.tables()
    a, b, c, d = cup.seated(first)
    cup.finish(first, 1, 2, 2, 4, scores=(9, 5, 7, 1))
    says(cup, b, "You are tied for a place")
    assert f"{b.player.name} tied" in read(ada, f"{cup.url}tables/")
    cup.finish(second, 1, 2, 3, 4)
    cup.publish()
    page = read(ada, f"{cup.url}tables/")
    a, b, c, d = (one.player.name for one in (a, b, c, d))
    assert f"1st {a} ✓ to the final 2nd {c} ✓ to the final 2nd {b} out 4th {d} out" in page
    assert f"{c} and {b} tied for a place in the next round. Decided by: score against" in page


def test_my_games_shows_no_invitation_across_a_block_or_to_a_removed_event(calendar, ada, bea):
    cup = TournamentDriver(ada)
    cup.post("import/", text=f"{bea.email} Bea", confirm="")
    blocks.block(bea.player, other=ada.player)
    assert "My events" not in read(bea, "/")
    bea.api("POST", f"tournaments/{cup.row.slug}/enter")
    assert "My events" in read(bea, "/")
    by_staff.take_down(cup.row, timezone.now())
    cup.row.refresh_from_db()
    assert "My events" not in read(bea, "/")
    assert bea.api("GET", "tournaments").json() == []
    assert bea.api("GET", f"tournaments/{cup.row.pk}").status_code == 404
    for path in ("", "tables/", "log/", "standings.csv"):
        assert bea.browser.get(f"/events/{cup.row.slug}/{path}").status_code == 404


def test_my_games_makes_as_many_queries_for_three_events_as_for_one(calendar, ada, bea):
    counts = []
    for _ in range(3):
        cup = TournamentDriver(ada, 1, table_size=2)
        bea.api("POST", f"tournaments/{cup.row.slug}/enter")
        cup.start()
        TournamentDriver(ada).post("import/", text=f"{bea.email} Bea", confirm="")
        with CaptureQueriesContext(connection) as queries:
            page = read(bea, "/")
        counts.append(len(queries))
    assert (page.count("you play P000"), page.count("You are invited")) == (3, 3)
    assert counts[1] == counts[2] <= counts[0]


def test_in_a_title_played_in_turns_every_seat_hears_once_that_its_round_has_begun(calendar, ada):
    cup = ShortEvent(ada, 3, title="steam-works", table_size=3, round_count=1).start()
    cup.sweep()
    for one in cup.people:
        (mail,) = one.mails()
        assert "Round 1, table 1: you play" in text_of(mail)
    assert sorted(map(event_mails, cup.people)) == [[], *[["round 1 has begun"]] * 2]
