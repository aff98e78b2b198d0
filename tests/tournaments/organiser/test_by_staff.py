"""Staff take an event down, or take it over."""

import pytest
from django.test import Client
from django.utils import timezone

from games.errors import RequestError
from games.models import Game
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tournaments import entries
from tournaments.models import Tournament
from tournaments.organiser import by_staff


@pytest.fixture
def event(ada, bea):
    event = TournamentDriver(ada, 2, name="Loathsome Cup", about="Loathsome words")
    entries.enter(event.row, bea.player, timezone.now())
    return event.start()


@pytest.mark.parametrize("status", ["running", "finished"])
def test_none_of_an_events_words_outlive_its_taking_down(ada, bea, event, status):
    (table,) = event.tables()
    event.post("tables/", action="extend", table=table.pk, hours=1, why="Loathsome reason")
    entries.message_organisers(event.row, bea.player, "Why?", timezone.now())
    unsent = {"action": "answer", "call": event.row.messages.get().pk, "why": "Loathsome answer"}
    ada.browser.post(f"{event.url}dashboard/act/", unsent)
    Tournament.objects.update(status=status)
    before = len(bea.mails())

    by_staff.take_down(event.row, timezone.now())
    game = table.game.get_absolute_url()
    pages = ["/", "/events/", game, f"{game}?sheet=chat", f"{game}?sheet=menu"]
    seen = [bea.browser.get(page).text for page in pages]
    event.sweep()
    mails = bea.mails()[before:]
    seen += [bea.api("GET", "tournaments").text, *(f"{m.items()} {text_of(m)}" for m in mails)]
    assert [text for text in seen if "loathsome" in text.lower()] == []
    assert "staff have taken down" in text_of(bea.mail("event"))
    assert Client().get(event.url).status_code == 404
    assert list(Game.objects.values_list("status", "tournament_name")) == [("running", "")]
    with pytest.raises(RequestError, match="already"):
        by_staff.take_down(event.row, timezone.now())


def test_whoever_takes_an_event_over_is_its_only_organiser(ada, bea, person, event):
    sam = person("Sam")
    by_staff.take_over(event.row, sam.player, timezone.now())
    event.sweep()
    assert ada.browser.get(f"{event.url}dashboard/").status_code == 403
    assert sam.browser.get(f"{event.url}dashboard/").status_code == 200
    assert "Sam, of the site's staff, now organises Loathsome Cup" in text_of(bea.mail("event"))
    assert sam.sees(event.tables()[0].game)["seat"] is None
    with pytest.raises(RequestError, match="already"):
        by_staff.take_over(event.row, sam.player, timezone.now())
