"""A table's group chat: who may connect it, and what it hears."""

import json
from collections import Counter

import pytest

from games.lobby import chat_channel
from games.models import Game
from notifications import destinations, own_kinds, sending
from notifications.models import Destination, Notification
from tests.support.internet import Reply
from tests.support.people import seat_up, sit

ADA, BEA = "1" * 18, "2" * 18
NEW_GAME = {"friends": "", "open_seats": "1", "bots": "0", "bot": "random"}


@pytest.fixture
def discord(calendar, chat_service, ada, bea):
    for one, handle in ((ada, ADA), (bea, BEA)):
        one.player.chat_handles = {"discord": handle}
        one.player.save()
    return chat_service("discord")


def wait(calendar, **span):
    """Quicker than `calendar.wait`, which also runs the clock and draws the mail."""
    calendar.skip(**span)
    sending.send_due()


def change(one, game, action, address=""):
    form = {"action": action, "webhook": address}
    page = one.browser.post(f"/g/{game.name}/channel/", form, follow=True)
    one.worker.run()
    return page


def sheet(one, game):
    return one.browser.get(f"/g/{game.name}/?sheet=channel").text


def play_out(game, people, after_each=lambda: None):
    by_id = {one.player.pk: one for one in people}
    while hand := (phase := game.phases.latest("number")).hands.filter(awaited=True).first():
        one, order = by_id[hand.seat.player_id], {"phase": phase.number, "text": "auto"}
        one.api("POST", f"games/{game.pk}/orders", order, run=False)
        one.worker.run(but="mailroom.")
        after_each()
    game.refresh_from_db()


def test_it_hears_who_is_awaited_and_then_who_is_last(calendar, discord, ada, bea):
    game = ada.host(bea, webhook=f" {discord.address}\n", time_zone="Europe/London")
    assert f"{game.name}, a game of Steampunk Rally, is connected" in discord.texts[0]
    bea.api("POST", f"games/{game.pk}/join")
    greeting, both = discord.posts
    assert "waiting for Ada and Bea" in both.text
    assert (greeting.pings, both.pings) == (set(), {ADA, BEA})
    ada.order(game, "inventor curie")
    assert len(discord.posts) == 2
    wait(calendar, minutes=6)
    *_, last = discord.posts
    assert "only Bea is left to move" in last.text
    assert last.pings == {BEA}
    assert f"{game.phases.get().deadline:%a} " in last.text
    assert " GMT." in last.text
    ada.order(game, "inventor tesla")
    wait(calendar, hours=1)
    assert len(discord.posts) == 3
    assert "curie" not in "".join(discord.texts).lower()


def test_nobody_is_called_while_at_the_table_or_in_a_pause(calendar, discord, ada, bea):
    game = sit(ada, bea, webhook=discord.address)
    wait(calendar, minutes=6)
    heard = len(discord.posts)
    bea.browser.get(game.get_absolute_url())
    ada.order(game, "auto")
    assert len(discord.posts) == heard
    for one in (ada, bea):
        one.browser.post(f"/g/{game.name}/table/", {"action": "pause", "days": "2"})
    wait(calendar, hours=1)
    assert len(discord.posts) == heard
    ada.browser.post(f"/g/{game.name}/table/", {"action": "resume"})
    wait(calendar, minutes=31)
    assert [post.pings for post in discord.posts[heard:]] == [{BEA}]


def test_a_player_on_vacation_is_named_and_not_pinged(calendar, discord, ada, bea):
    game = sit(ada, bea, webhook=discord.address)
    bea.browser.post("/vacation/", {"days": "3"})
    ada.order(game, "auto")
    wait(calendar, minutes=6)
    assert "waiting for Bea" in discord.texts[-1]
    assert not discord.posts[-1].pings


def test_a_live_game_posts_little_but_its_stories(calendar, chat_service, ada, bea, short_works):
    short_works(2)
    hook = chat_service("webhook")
    game = sit(ada, bea, webhook=hook.address)
    play_out(game, [ada, bea])
    wait(calendar, hours=1)
    kinds = [post.document["kind"].removeprefix("table-") for post in hook.posts]
    assert kinds == ["greeting", "turn", "story", "story", "result"]


@pytest.mark.slow(reason="whole games")
def test_a_slow_race_is_told_once_with_no_secret(calendar, chat_service, ada, bea, short_races):
    short_races(2)
    hook = chat_service("webhook")
    hook.script += [hook.busy(30), Reply(503)]
    game = seat_up(ada, bea, webhook=hook.address, options={"express": "off"})
    ada.order(game, "say my own words")
    play_out(game, [ada, bea], lambda: wait(calendar, minutes=6))
    wait(calendar, hours=1)
    documents = [post.document for post in hook.posts]
    kinds = Counter(document["kind"] for document in documents)
    assert len({document["id"] for document in documents}) == len(documents)
    assert 0 < kinds["table-turn"] < game.phase_number > kinds["table-last"] > 0
    stories = [d["title"] for d in documents if d["kind"] == "table-story"]
    assert stories == [f"{game.name}: the story of round {n}" for n in (1, 2)]
    assert documents[-1]["title"].startswith(f"{game.name} is over: ")
    assert {d["url"] for d in documents} == {f"http://127.0.0.1:8000/g/{game.name}/"}
    keys = [game.key, game.seed, *game.seats.values_list("key", flat=True)]
    for secret in (*keys, "example", "my own words", "You "):
        assert secret not in json.dumps(documents)

    bea.browser.post(f"/g/{game.name}/rematch/")
    ada.api("POST", f"games/{(again := game.rematches.get()).pk}/join")
    assert hook.texts[-1].startswith(f"{again.name}, ")
    assert "Sesame" not in sheet(bea, again)
    assert "Disconnected" in change(ada, again, "disconnect").text


def test_a_name_cannot_ping_everyone(discord, ada, bea):
    bea.player.name = f"@everyone <@{ADA}>"
    bea.player.save()
    seat_up(ada, bea, webhook=discord.address)
    assert any("everyone" in text for text in discord.texts)
    assert not any("@everyone" in text for text in discord.texts)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://hooks.example/Sesame", "not encrypted"),
        ("https://inside.example/Sesame", "private network"),
        ("Sesame", "not a web address"),
    ],
)
def test_an_address_that_is_not_allowed_makes_no_game(internet, ada, bea, address, cause):
    internet.names["inside.example"] = ["10.0.0.1"]
    answer = ada.api("POST", "games", ada.table_with(bea) | {"webhook": address})
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert "Sesame" not in answer.text
    assert cause in ada.browser.post("/new/", NEW_GAME | {"webhook": address}).text
    assert not Game.objects.exists()


def test_too_many_channels_in_an_hour_is_a_429(discord, ada, bea, monkeypatch):
    monkeypatch.setattr(destinations, "ADDED_AN_HOUR", 1)
    ada.host(bea, webhook=discord.address)
    answer = ada.api("POST", "games", ada.table_with(bea) | {"webhook": discord.address})
    assert (answer.status_code, answer["Retry-After"]) == (429, "3600")
    assert Game.objects.count() == 1


def test_the_new_game_form_connects_it_and_never_puts_it_in_a_url(discord, ada, internet):
    assert 'hx-params="not csrfmiddlewaretoken,webhook"' in ada.browser.get("/new/").text
    ada.browser.get("/new/length/", NEW_GAME | {"webhook": discord.address})
    assert not internet.lookups
    lobby = ada.browser.post("/new/", NEW_GAME | {"webhook": discord.address}, follow=True)
    ada.worker.run()
    assert "Group chat: Discord" in lobby.text
    assert "Sesame" not in lobby.text
    assert len(discord.posts) == 1


def test_only_the_host_changes_it_and_nobody_sees_it(discord, chat_service, ada, bea, game):
    assert change(bea, game, "connect", discord.address).status_code == 404
    assert "Copy Webhook URL" in change(ada, game, "connect", "discord.gg/abc").text
    change(ada, game, "connect", discord.address)
    assert "Waiting for Ada and Bea, due " in discord.texts[0]
    for one in (ada, bea):
        assert "<b>Discord</b>" in (page := sheet(one, game))
        assert "Working" in page
        assert "Sesame" not in page + json.dumps(one.sees(game))
        assert ('name="webhook"' in page) == (one is ada)
    change(bea, game, "disconnect")
    assert Destination.objects.get().channel == "discord"

    slack = chat_service("slack")
    slack.script.append(Reply(404, b"no_service"))
    change(ada, game, "connect", slack.address)
    assert Destination.objects.get().channel == "slack"
    assert "does not know that address" in sheet(bea, game)
    change(ada, game, "disconnect")
    assert not Destination.objects.exists()


def test_a_private_rematch_is_not_told_to_the_chat_of_someone_who_is_not_in_it(
    discord, ada, bea, person
):
    first = ada.host(bea, webhook=discord.address)
    rematch = bea.host(cy := person("Cy"))
    chat_channel.carry_over(first, rematch)
    cy.api("POST", f"games/{rematch.pk}/join")
    sending.send_due()
    assert not [text for text in discord.texts if rematch.name in text]
    assert "No chat is connected" in sheet(cy, rematch)


def test_its_owner_is_told_which_table_has_stopped_and_led_there(discord, ada, game):
    discord.script.append(Reply(404))
    change(ada, game, "connect", discord.address)
    assert f"Discord for {game.name}" in ada.browser.get("/").text
    page = ada.browser.get("/notifications/").text
    assert f'href="/g/{game.name}/?sheet=channel"' in page
    # That would send their own notifications to the group, and leave the table silent.
    assert "remove it and add" not in page
    told = own_kinds.stopped(Notification(facts={"destination": Destination.objects.get().pk}))
    assert f"the news of {game.name} to Discord" in told.body
