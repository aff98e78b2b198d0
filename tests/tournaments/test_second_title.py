"""An event of a title that goes turn by turn."""

import pytest

from games.pace import HOUR
from ratings.models import Rating
from tests.support.tournaments import TournamentDriver
from tournaments import schedule


def test_setup_suits_the_title(ada):
    works = ada.browser.get("/events/new/?title=steam-works")
    assert ("Time for a turn" in works.text, "plans" in works.text) == (True, False)
    race = TournamentDriver(ada).row
    assert (race.deadline_hours, race.round_days) == (12, 21)
    for size in (2, 5):
        tournament = TournamentDriver(ada, title="steam-works", table_size=size).row
        outlook = schedule.outlook(tournament, tournament.capacity)
        assert (tournament.deadline_hours, outlook.too_tight) == (24, False)
        assert outlook.spans[0].typical == schedule.waits(tournament) * 12 * HOUR
    terms = {"name": "Cup", "title": "steam-works", "table_size": 6}
    assert "less than or equal to 5" in ada.api("POST", "tournaments", terms).json()["detail"]
    assert "Steam Works · Swiss" in ada.browser.get("/events/").text


@pytest.mark.slow(reason="whole games")
def test_five_entrants_play_two_rounds_and_a_final(ada, short_works):
    short_works(1)
    terms = {"table_size": 3, "round_count": 2, "self_starting": True}
    tournament = TournamentDriver(ada, 5, title="steam-works", **terms).start()
    assert "R1 turn 1" in tournament.get()
    for _ in ("round 1", "round 2", "the final"):
        tournament.sweep()
        tournament.play()
    shown = tournament.shown()
    sizes = [sorted(len(table["seats"]) for table in r["tables"]) for r in shown["rounds"]]
    assert (shown["status"], sizes) == ("finished", [[2, 3], [2, 3], [3]])
    final = tournament.tables(round__is_final=True)[0].game
    winners = {row["seat"] for row in final.result["standings"] if row["place"] == 1}
    champion = shown["standings"][0]["name"]
    assert final.seats.get(player__name=champion).number in winners
    assert sorted(Rating.objects.values_list("title", "games")) == [
        ("steam-works", games) for games in (2, 2, 3, 3, 3)
    ]
    boards = (ada.browser.get(f"/leaderboards/{t}/") for t in ("steam-works", "steampunk-rally"))
    assert [champion in board.text for board in boards] == [True, False]
