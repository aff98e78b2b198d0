"""An organiser's correction, void or restoration shows wherever the game's result does."""

import pytest
from django.utils import timezone

from tests.support.rows import words
from tests.support.tournaments import TournamentDriver
from tournaments import entries

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def cup(ada, bea, short_races):
    """One finished table of Bea and two others."""
    short_races(1)
    cup = TournamentDriver(ada, 2, round_count=1, has_final=False)
    entries.enter(cup.row, bea.player, timezone.now())
    cup.start().play()
    (cup.table,) = cup.tables()
    return cup


def correct(cup, one, place):
    """The other two take the places that are left."""
    own, left = cup.table.game.seats.get(player=one.player).number, {1, 2, 3} - {place}
    places = {f"place-{seat}": place if seat == own else left.pop() for seat in range(3)}
    cup.post(f"tables/{cup.table.pk}/", action="correct", why="Misreported", **places)


def test_every_page_and_the_api_follow_a_correction_a_void_and_a_restoration(cup, bea):
    game, seat = cup.table.game, cup.table.game.seats.get(player=bea.player).number

    def read(path, part="main"):
        return words(bea.browser.get(path), part)

    def result():
        return read(game.get_absolute_url(), "result")

    def everywhere():
        pages = ("/", f"/players/{bea.player.pk}/", "/leaderboards/")
        return [result(), *map(read, pages)]

    as_played, record = everywhere(), bea.browser.get(f"/g/{game}/record.json").json()
    correct(cup, bea, 1)
    assert result().startswith("You won An organiser corrected this result.")
    assert "Rating 1600 +100" in result()
    correct(cup, bea, 3)
    page, my_games, profile, leaders = everywhere()
    assert "3rd Bea" in page
    assert "Rating 1400 \N{MINUS SIGN}100" in page.partition("3rd Bea")[2]
    assert "you came 3rd" in my_games
    assert "1400 Provisional" in profile
    assert "3rd of 3" in profile
    assert "Bea 1400" in leaders
    told = bea.sees(game)["result"]
    assert (told["corrected"], told["standings"][2]["seat"]) == (True, seat)
    assert bea.browser.get(f"/g/{game}/record.json").json() == record

    cup.post("tables/", action="void", table=cup.table.pk, why="Collusion")
    page, my_games, profile, leaders = everywhere()
    assert page.startswith("The result is void An organiser voided")
    assert "Rating" not in page
    assert "void" in my_games
    assert "Void" in profile
    assert "Provisional" not in profile
    assert "Bea" not in leaders

    cup.post(f"tables/{cup.table.pk}/", action="restore", why="Cleared")
    assert everywhere() == as_played
