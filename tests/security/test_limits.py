"""Rate limits over the page, the API and mail. Those on sign-in codes are tested with accounts."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import limits
from accounts.auth import api_tokens, codes
from games.api import guards
from games.lobby import creation, invitations, joining
from games.models import Game, Remark
from games.packs import uploads
from games.play import chat
from tests.support.packs import upload
from tests.support.people import seat_up
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver

MINUTE = timedelta(minutes=1)


@pytest.fixture
def api_limit(settings, monkeypatch):
    def set_to(most):
        settings.RALLY_API_PER_MINUTE = most
        monkeypatch.setattr(guards, "calls", limits.BatchedLimit(MINUTE))

    return set_to


def test_the_api_refuses_one_player_on_any_token_until_the_time_it_names(
    calendar, ada, bea, api_limit
):
    api_limit(3)
    assert [ada.api("GET", "packs").status_code for _ in range(3)] == [200] * 3
    calendar.skip(seconds=20)
    ada.token = api_tokens.issue(ada.player)
    refused = ada.api("POST", "games", ada.table_with("steady"))
    assert (refused.status_code, refused["Retry-After"]) == (429, "40")
    assert "over 3 calls a minute" in refused.json()["detail"]
    assert bea.api("GET", "packs").status_code == 200
    calendar.skip(seconds=40)
    assert ada.api("GET", "games").json() == []


def test_over_the_api_limit_a_player_still_plays_by_page_and_mail(
    calendar, ada, bea, game, api_limit
):
    api_limit(1)
    calendar.skip(minutes=1)
    for one in (ada, bea):
        assert [one.api("GET", "packs").status_code for _ in range(2)] == [200, 429]
    ada.reply("sell a cogs")
    bea.browser.post(f"/g/{game}/orders/", {"phase": game.phase_number, "text": "sell a cogs"})
    bea.worker.run()
    assert game.phases.count() == game.phase_number + 1


def test_an_api_limit_of_zero_is_none(ada, api_limit):
    api_limit(0)
    assert [ada.api("GET", "packs").status_code for _ in range(3)] == [200] * 3


def test_processes_share_one_limit_and_seldom_touch_the_database(calendar):
    processes = [limits.BatchedLimit(MINUTE) for _ in range(3)]
    with CaptureQueriesContext(connection) as queries:
        waits = [meter.wait("api", limit=5000) for _ in range(3000) for meter in processes]
    assert (waits.count(0), set(waits)) == (5000, {0, 60})
    assert len(queries) < 250


def test_uses_drawn_in_one_window_are_not_carried_into_the_next(calendar):
    meter = limits.BatchedLimit(MINUTE)
    meter.wait("api", limit=500)
    calendar.skip(minutes=1)
    assert [meter.wait("api", limit=500) for _ in range(510)].count(0) == 500


def test_chat_has_one_limit_over_every_channel_and_never_holds_up_an_order(
    calendar, ada, game, monkeypatch
):
    def say_by_api(text):
        body = {"phase": game.phase_number, "text": f"say {text}"}
        return ada.api("POST", f"games/{game.pk}/orders", body, **{"Idempotency-Key": text})

    monkeypatch.setattr(chat, "HOURLY_LIMIT_PER_GAME", 3)
    say_by_api("one")
    ada.click(game, "two", field="say")
    ada.reply("say three")
    refused = say_by_api("four")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    assert "over 3 lines this hour: five" in ada.click(game, "five", field="say").text
    assert "over 3 lines this hour: six" in text_of(ada.reply("say six\nsell a cogs"))
    assert not ada.sees(game)["waiting_on_me"]
    assert ada.order(game, "say seven\nundo").json()["applied"] == ["undo"]
    calendar.skip(hours=1)
    assert say_by_api("four").status_code == 200
    said = Remark.objects.filter(speaker=ada.player).order_by("pk").values_list("text", flat=True)
    assert list(said) == ["one", "two", "three", "four"]


def test_more_tables_do_not_give_endless_chat(ada, game, monkeypatch):
    monkeypatch.setattr(chat, "HOURLY_LIMIT", 1)
    tables = (game, seat_up(ada, "random"))
    assert [ada.order(table, "say hello").status_code for table in tables] == [200, 429]


def test_invitations_have_one_limit_over_every_channel(calendar, ada, bea, game, monkeypatch):
    monkeypatch.setattr(invitations, "INVITATIONS_A_DAY", 1)
    before = len(bea.mails("invitation"))
    waiting = ada.host(bea)
    refused = ada.api("POST", "games", ada.table_with(bea))
    assert (refused.status_code, refused["Retry-After"]) == (429, "86400")
    form = {"friends": bea.email, "open_seats": 0, "bots": 0, "bot": "steady"}
    assert "1 invitations today" in ada.browser.post("/new/", form).text
    answer = ada.reply(f"new with {bea.email}\nsell a cogs", ada.mail("turn"))
    assert "1 invitations today" in text_of(answer)
    assert not ada.sees(game)["waiting_on_me"]
    assert len(bea.mails("invitation")) == before + 1

    # A program whose invitations are accepted can start any number of games.
    bea.api("POST", f"games/{waiting.pk}/join")
    assert ada.api("POST", "games", ada.table_with(bea)).status_code == 201


def test_leaving_again_and_again_does_not_fill_the_hosts_mailbox(ada, bea):
    table = ada.host(seats=[{"player": ada.email}, {}, {}])
    for action in ("join", "leave") * (joining.LEFT_NOTICES_A_DAY + 2):
        bea.browser.post(f"/g/{table}/seats/", {"action": action})
    bea.worker.run()
    assert len(ada.mails()) == joining.LEFT_NOTICES_A_DAY
    assert not table.seats.filter(player=bea.player).exists()


def test_an_organiser_is_limited_in_events_lists_and_helpers(ada, bea, person, monkeypatch):
    monkeypatch.setattr("tournaments.forms.TOURNAMENTS_A_DAY", 1)
    monkeypatch.setattr("tournaments.views.importing.LISTS_AN_HOUR", 1)
    monkeypatch.setattr("tournaments.views.organisers.ORGANISERS_A_DAY", 1)
    event, cleo = TournamentDriver(ada), person("Cleo")
    second = ada.api("POST", "tournaments", {"name": "Autumn Cup"})
    assert (second.status_code, int(second["Retry-After"]) > 0) == (429, True)
    assert "dan@example.org" in event.post("import/", text="dan@example.org")
    assert "1 lists this hour" in event.post("import/", text="eve@example.org")
    assert "1 invitation queued" in event.post("import/", text="dan@example.org Dan", confirm="1")
    event.post("organisers/", action="add", email=bea.email)
    assert "1 organisers today" in event.post("organisers/", action="add", email=cleo.email)
    assert (event.row.organisers.count(), cleo.mails()) == (2, [])


def test_a_pack_over_the_hours_limit_says_when_to_return(calendar, ada, monkeypatch):
    monkeypatch.setattr(uploads, "UPLOADS_AN_HOUR", 1)
    upload(ada, b"x")
    refused = upload(ada, b"x")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")


def test_new_games_are_counted_over_every_road_and_a_refused_one_is_not(calendar, ada, monkeypatch):
    monkeypatch.setattr(creation, "GAMES_AN_HOUR", 1)
    seats = [{"player": ada.player.email}, {"bot": "random"}]
    assert ada.api("POST", "games", {"seats": [{"bot": "none"}] * 2}).status_code == 422
    assert ada.api("POST", "games", {"seats": seats}).status_code == 201
    refused = ada.api("POST", "games", {"seats": seats})
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    assert "games in an hour" in ada.browser.post("/play-now/", follow=True).text
    assert Game.objects.count() == 1


def test_a_huge_body_is_refused_unread(ada):
    stranger = Client(enforce_csrf_checks=True)
    stranger.get("/sign-in/")
    # Reading more than the one byte that is there would raise.
    huge = {"CONTENT_LENGTH": str(10**9), "content_type": "multipart/form-data; boundary=b"}
    refused = stranger.generic("POST", "/sign-in/", "x", **huge)
    assert (refused.status_code, "over 10 MB" in refused.text) == (413, True)
    refused = ada.api("POST", "games", {"title": "x" * 3_000_000})
    assert (refused.status_code, "Send less" in refused.json()["detail"]) == (413, True)


def test_the_addresses_of_one_ipv6_network_are_one_visitor(db, monkeypatch):
    monkeypatch.setattr(codes, "CODES_PER_VISITOR", 1)
    peers = ["2001:db8::1", "2001:db8::2", "2001:db8:1::1", "::ffff:127.0.0.2", "::ffff:127.0.0.3"]
    asked = [
        Client().post("/sign-in/", {"email": f"{n}@example.org"}, REMOTE_ADDR=peer).status_code
        for n, peer in enumerate(peers)
    ]
    assert asked == [302, 429, 302, 302, 302]
