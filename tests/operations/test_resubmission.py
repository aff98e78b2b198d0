"""A form counts once, unless its sender means it again. `test_sent_twice.py` walks every form."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.errors import RequestError
from games.lobby import creation
from games.models import Game, Pack, Remark
from operations.models import Submission
from operations.resubmission import middleware
from operations.retention import cleanup
from tests.support.people import seat_up
from tests.support.tournaments import TournamentDriver

pytestmark = pytest.mark.usefixtures("calendar")
HTMX = {"HX-Request": "true"}


def form_on(browser, path="/", **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def unheard(browser):
    """The same browser, for a request whose answer never reaches it."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def test_a_tap_while_the_next_page_loads_lands_on_the_first_game(ada, calendar):
    form = form_on(ada.browser)
    first = ada.browser.post("/play-now/", form)
    calendar.skip(seconds=20)
    unheard(ada.browser).get(first.url)
    assert ada.browser.post("/play-now/", form).url == first.url
    ada.browser.get(first.url)
    calendar.skip(seconds=0.3)
    assert ada.browser.post("/play-now/", form).url == first.url
    assert Game.objects.count() == 1


def test_the_same_form_on_a_fresh_page_counts(ada):
    for _ in range(2):
        ada.browser.post("/play-now/", form_on(ada.browser), follow=True)
    assert Game.objects.count() == 2


def test_the_same_form_after_back_counts_and_its_double_tap_does_not(ada, calendar):
    form = form_on(ada.browser)
    for games in (1, 2, 3):
        unheard(ada.browser).post("/play-now/", form)
        ada.browser.post("/play-now/", form, follow=True)
        assert Game.objects.count() == games
        calendar.skip(seconds=3)


@pytest.mark.parametrize("error", [RequestError("Not now."), RuntimeError("Broken")])
def test_a_form_sent_again_after_an_error_counts(ada, monkeypatch, error):
    def fail(*args, **kwargs):
        raise error

    form, ada.browser.raise_request_exception = form_on(ada.browser), False
    with monkeypatch.context() as patch:
        patch.setattr(creation, "create", fail)
        ada.browser.post("/play-now/", form)
    ada.browser.post("/play-now/", form)
    assert Game.objects.count() == 1


def test_a_form_whose_process_died_says_so_and_then_counts(ada, calendar, monkeypatch):
    monkeypatch.setattr(middleware, "PATIENCE_SECONDS", 0)
    form = form_on(ada.browser)
    unheard(ada.browser).post("/play-now/", form)
    Game.objects.all().delete()
    Submission.objects.update(answer=b"")
    assert "Reload this page in a minute" in ada.browser.post("/play-now/", form).text
    calendar.skip(seconds=61)
    assert ada.browser.post("/play-now/", form).status_code == 302
    assert Game.objects.count() == 1


@pytest.mark.parametrize("line", [{"say": "Well played"}, {"typed": "- Say: Well played"}])
def test_chat_counts_once_for_each_drawing_of_the_table(ada, bea, line):
    game = seat_up(ada, bea)
    for _ in range(2):
        form = form_on(ada.browser, f"/g/{game}/", phase=2, revision=0, **line)
        taps = [ada.browser.post(f"/g/{game}/orders/", form, headers=HTMX) for _ in range(2)]
        assert taps[0].content == taps[1].content
    assert Remark.objects.exclude(seat=None).count() == 2


@pytest.mark.parametrize("field", ["text", "typed"])
def test_a_move_costs_no_query_here(ada, bea, field):
    game = seat_up(ada, bea)
    form = form_on(ada.browser, phase=2, revision=0, **{field: "sell a cogs"})
    with CaptureQueriesContext(connection) as queries:
        ada.browser.post(f"/g/{game}/orders/", form, headers=HTMX)
    assert ada.sees(game)["revision"] == 1
    assert not [query for query in queries if "rally_submission" in query["sql"]]


def test_a_message_to_the_organisers_can_be_repeated(ada, bea):
    event = TournamentDriver(ada)
    for _ in range(2):
        bea.browser.post(f"{event.url}entry/", form_on(bea.browser, action="call", text="Hello?"))
    assert event.row.messages.count() == 2


def test_an_upload_is_known_by_its_contents(ada, monkeypatch):
    monkeypatch.setattr("games.engines.steampunk_rally.pack.trial.check", lambda *args: None)
    cards, form = ada.browser.get("/sets/steampunk-rally/classic.csv").content, form_on(ada.browser)
    for data, packs in ((cards, 1), (cards, 1), (cards + b"\r\n", 2)):
        ada.browser.post("/packs/", form | {"file": SimpleUploadedFile("mine.csv", data)})
        assert Pack.objects.count() == packs


def test_both_taps_show_one_new_api_token_which_the_database_cannot(ada):
    form = form_on(ada.browser, action="make_token")
    first, second = (unheard(ada.browser).post("/profile/", form) for _ in range(2))
    assert (token := first.context["new_token"]) in second.text
    assert ada.player.api_tokens.count() == 2
    assert token.encode() not in bytes(Submission.objects.get().answer)


@pytest.mark.parametrize("heard_the_first", [False, True])
def test_a_second_tap_signs_in_the_guest_that_the_first_made(ada, heard_the_first):
    game = ada.host(seats=[{"player": ada.email}, {}, {}], public=False)
    browser, stranger = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = form_on(browser, path := f"/join/{game.key}/", name="Bea")
    (browser if heard_the_first else unheard(browser)).post(path, form)
    page = browser.post(path, form, follow=True)
    assert page.context["user"] == Player.objects.get(name="Bea")
    assert "Welcome, Bea" in page.text
    stranger.get(path)
    assert stranger.post(path, form).status_code == 403


def test_answers_are_deleted_after_an_hour(ada):
    ada.browser.post("/play-now/", form_on(ada.browser))
    for minutes, left in ((59, 1), (61, 0)):
        place, now = cleanup.Cursor(), timezone.now() + timedelta(minutes=minutes)
        while place := cleanup.tidy(place, now):
            pass
        assert Submission.objects.count() == left
