"""An event of express races."""

import pytest
from django.utils import timezone

from tests.games.lobby.test_kinds import SAID, lengths, ticked
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tournaments import notices
from tournaments.models import Entrant, Tournament

EXPRESS = {"express": "on"}


def filled(page, **changes):
    data = page.context["form"].defaults() | {"name": "Cup"} | changes
    return {name: value for name, value in data.items() if value is not None and value is not False}


def play_by_hand(one, game):
    for _ in range(20):
        choices = one.sees(game)["choices"]
        line = next((line for line in choices if line in ("roll", "done")), choices[0])
        if one.order(game, line).json()["submitted"]:
            return
    pytest.fail(f"The turn never went in: {choices}")


def test_setup_preselects_express_but_keeps_what_a_link_or_a_clone_chose(ada):
    by_the_book = TournamentDriver(ada).row
    assert (by_the_book.options["express"], by_the_book.deadline_hours) == ("off", 12)
    assert TournamentDriver(ada, options=EXPRESS).row.deadline_hours == 24
    for link, express in (("", "on"), ("express=off", "off"), (f"like={by_the_book.slug}", "off")):
        shown = ticked(ada.browser.get(f"/events/new/?{link}"))
        assert (shown["preset"], shown["express"]) == ("classic", express)


def test_rounds_and_dates_follow_the_kind_unless_the_organiser_sets_them(calendar, ada):
    page = ada.browser.get("/events/new/")

    def dates(**changes):
        return ada.browser.get("/events/new/dates/", filled(page, **changes))

    assert lengths(page) == lengths(dates(express="off")) == ["About 6 days", "About 4 weeks"]
    assert lengths(dates(ends_on="2027-06-01")) == ["About 6 days", "About 2 weeks"]
    assert "14 days a round" in dates().text
    assert "21 days a round" in dates(express="off", deadline_hours=12).text
    assert "35 days a round" in dates(express="off").text
    assert "bots would decide" in dates(express="off", round_days=10).text
    assert "bots would decide" not in dates(round_days=10).text
    ada.browser.post("/events/new/", filled(page, preset="expedition"))
    made = Tournament.objects.get()
    assert (made.options["express"], made.options["events"], made.round_days) == ("on", "on", 14)


@pytest.mark.parametrize("express", SAID)
def test_an_events_page_and_mails_say_which_kind(ada, bea, express):
    event = TournamentDriver(ada, options={"express": express})
    assert SAID[express] in bea.browser.get(event.url).text
    invited = event.row.entrants.create(
        invited=bea.email, status=Entrant.Status.INVITED, entered_at=timezone.now()
    )
    notices.invite([invited], ada.player)
    event.sweep()
    assert SAID[express] in text_of(bea.mail())
    assert SAID[express] in text_of(bea.reply("join"))


def test_entrants_are_told_when_the_kind_changes(ada, bea):
    event = TournamentDriver(ada)
    bea.api("POST", f"tournaments/{event.row.slug}/enter")
    page = ada.browser.get(f"{event.url}dashboard/settings/")
    assert ticked(page)["express"] == "off"
    event.post("settings/", **filled(page, name=event.row.name, express="on"))
    assert "Changed: kind of game." in (told := text_of(bea.mail()))
    assert SAID["on"] in told


def test_an_express_event_that_forbids_aids_is_played_by_hand_and_ended_by_bots(
    calendar, ada, bea, short_races
):
    short_races(3)
    terms = {"round_count": 1, "has_final": False, "aids": False, "self_starting": True}
    event = TournamentDriver(
        ada, options=EXPRESS, table_size=2, round_days=1, deadline_hours=48, **terms
    )
    for one in (ada, bea):
        one.api("POST", f"tournaments/{event.row.slug}/enter")
    game = event.start().tables()[0].game
    assert (game.options["express"], game.aids) == ("on", False)
    assert not ada.order(game, "auto").json()["submitted"]
    for phase in (1, 2):
        for one in (ada, bea):
            play_by_hand(one, game)
        assert game.phases.count() == phase + 1
    calendar.wait(days=1, minutes=1)
    event.sweep()
    event.sweep()
    assert event.shown()["status"] == "finished"
    assert event.standing("Bea")["marks"] == ["played out by bots"]
