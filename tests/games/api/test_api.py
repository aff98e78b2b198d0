import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from tests.support.people import play_until, seat_up


def test_a_game_starts_when_all_have_joined(ada, bea):
    game = ada.host(bea, "steady")
    assert (ada.sees(game)["status"], bea.sees(game)["seat"]) == ("open", None)
    joined = bea.api("POST", f"games/{game.pk}/join").json()
    assert (joined["status"], joined["phase"], joined["waiting_on_me"]) == ("running", 1, True)
    assert "inventor curie" in joined["choices"]
    assert len(joined["seed_hash"]) == 64


def test_every_listed_choice_is_an_order_line(ada):
    game = seat_up(ada, "random")
    for _ in range(40):
        answer = ada.order(game, (line := ada.sees(game)["choices"][0])).json()
        assert (answer["applied"], answer["refused"]) == ([line], [])
    assert ada.sees(game)["phase"] > 6


def test_lines_before_a_refusal_stand_and_lines_after_it_are_skipped(ada, race):
    answer = ada.order(race, "bulb reinforce\nuse h1 on zeppelin\ndone").json()
    assert answer["applied"] == ["bulb reinforce"]
    assert [refused["reason"] for refused in answer["refused"]] == ["illegal"]
    assert (answer["skipped"], answer["submitted"]) == (["done"], False)
    assert ada.sees(race)["observation"]["racers"][0]["gauge"] == 1


@pytest.mark.parametrize(
    ("text", "status", "verdict", "reason"),
    [
        ("sell a cogs\nstsah d", 422, "unreadable", "unreadable"),
        ("Back on Monday!", 422, "empty", None),
        ("\0\ud800", 422, "empty", None),
        ("x" * 30_000, 422, "unreadable", "unreadable"),
        ("stash a", 200, "read", "illegal"),
        ("sell a", 200, "read", "ambiguous"),
    ],
    ids=["near miss", "prose", "control characters", "too long", "illegal", "ambiguous"],
)
def test_each_kind_of_bad_order_has_its_own_answer_and_harms_nothing(
    ada, game, text, status, verdict, reason
):
    before = ada.sees(game)
    answer = ada.order(game, text)
    assert (answer.status_code, answer.json()["verdict"]) == (status, verdict)
    assert [refused["reason"] for refused in answer.json()["refused"]] == [reason] * bool(reason)
    assert ada.sees(game) == before


def test_a_past_phase_or_revision_is_a_conflict(ada, game):
    assert ada.order(game, "sell a cogs", phase=1).json()["verdict"] == "late"
    assert ada.order(game, "sell a cogs", revision=0).status_code == 200
    stale = ada.order(game, "sell b cogs", revision=0)
    assert (stale.status_code, stale.json()["verdict"]) == (409, "stale")
    assert ada.order(game, "sell a cogs", phase=99).status_code == 409


def test_a_rivals_order_does_not_make_mine_stale(ada, bea, game):
    seen = ada.sees(game)
    bea.order(game, "sell a cogs")
    assert ada.order(game, "sell a cogs", revision=seen["revision"]).json()["submitted"]


def test_undo_raises_the_revision(ada, game):
    ada.order(game, "sell a cogs")
    assert ada.order(game, "undo").json()["revision"] == 2
    assert ada.sees(game)["waiting_on_me"]


def test_an_idempotency_key_gives_the_first_answer_even_after_the_phase(ada):
    game = seat_up(ada, "steady")
    body, path = {"phase": ada.sees(game)["phase"], "text": "auto"}, f"games/{game.pk}/orders"
    first, again = (ada.api("POST", path, body, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert (again.status_code, again.json()) == (200, first.json())
    assert ada.sees(game)["phase"] == body["phase"] + 1
    other = ada.api("POST", path, body | {"text": "done"}, **{"Idempotency-Key": "k"})
    assert (other.status_code, other.json()["verdict"]) == (422, "key-reused")


def test_try_shows_what_would_happen_and_applies_nothing(ada, race):
    before = ada.sees(race)
    answer = ada.order(race, "try\nbulb electricity\ndone").json()
    assert "You rolled e" in " ".join(answer["tried"])
    assert ada.sees(race) == before


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"title": "chess"}, "no title 'chess'"),
        ({"seats": [{"player": "bea@example.org"}]}, "one seat is your own"),
        ({"seats": [{"bot": "steady"}] * 9}, "1 to 8 seats"),
        ({"seats": [{"bot": "clever"}] * 2}, "no bot 'clever'"),
        ({"seats": [{"player": "nobody"}, {}]}, "not an email address"),
        ({"seats": [{"player": "Ada@example.org"}, {"player": "ada@example.org"}]}, "two seats"),
        ({"options": {"track": "moon"}}, "swiss-alps"),
        ({"options": {"challenges": "rails,glaciers,coal mine,steam pony"}}, "at most 3"),
        ({"deadline_hours": -1}, "hours"),
    ],
)
def test_a_game_that_cannot_be_made_says_why(ada, body, words):
    refused = ada.api("POST", "games", {"seats": [{"bot": "steady"}] * 2} | body)
    assert (refused.status_code, words in refused.json()["detail"]) == (422, True)
    assert ada.api("GET", "games").json() == []


def test_nobody_acts_for_or_sees_a_private_game_without_a_seat(game, person):
    eve = person("Eve")
    for method, path in (("GET", ""), ("POST", "/join"), ("GET", "/record")):
        assert eve.api(method, f"games/{game.pk}{path}").status_code == 404
    assert (
        eve.api("POST", f"games/{game.pk}/orders", {"phase": 2, "text": "auto"}).status_code == 404
    )
    assert Client().get(f"/api/v1/games/{game.pk}").status_code == 401


def test_anyone_may_take_an_open_seat_and_others_only_watch(ada, bea, person):
    made = ada.api("POST", "games", {"seats": [{"player": ada.email}, {}]}).json()
    path, eve = f"games/{made['id']}", person("Eve")
    assert bea.api("POST", f"{path}/join").json()["status"] == "running"
    assert eve.api("POST", f"{path}/join").status_code == 409
    assert eve.api("GET", path).json()["observation"]["own"] is None
    assert eve.api("POST", f"{path}/orders", {"phase": 1, "text": "auto"}).status_code == 403


def test_my_games_lists_those_waiting_on_me_first(ada, bea, game):
    ada.order(game, "auto")
    waiting = ada.host("steady")
    assert [g["id"] for g in ada.api("GET", "games").json()] == [waiting.pk, game.pk]


def test_the_openapi_page_loads_nothing_from_elsewhere(db, client):
    assert "/api/v1/games/{game_id}/orders" in client.get("/api/v1/openapi.json").json()["paths"]
    assert 'src="http' not in client.get("/api/v1/docs").text


@pytest.mark.slow(reason="whole games")
def test_a_finished_games_record_verifies_and_a_changed_one_does_not(ada, tmp_path, capsys):
    game = seat_up(ada, "steady", "steady")
    assert ada.api("GET", f"games/{game.pk}/record").status_code == 409
    play_until(game, [ada], "finished")
    text, file = ada.api("GET", f"games/{game.pk}/record").text, tmp_path / "record.json"
    assert ada.sees(game)["result"]["standings"][0]["place"] == 1

    def verify(change=lambda record: None, encoding="utf-8"):
        change(record := json.loads(text))
        file.write_text(json.dumps(record, indent=1), encoding=encoding)
        call_command("verify", file)
        return capsys.readouterr().out

    def load_a_die(record):
        events = (event for phase in record["phases"] for event in phase["events"])
        roll = next(event[4][0] for event in events if len(event) > 4 and event[4])
        roll[-1] = roll[-1] % 6 + 1

    assert "to the same result" in verify()
    assert "to the same result" in verify(encoding="utf-16")
    assert "Not replayed" in verify(lambda record: record.update(rules_version=0))
    for change, words in (
        (lambda record: record.update(seed="0" * 64), "seed does not match"),
        (load_a_die, "roll not from the seed"),
        (lambda record: record["phases"][1]["orders"].update({"0": ["done"]}), "Phase 2"),
        (lambda record: record["result"]["standings"].reverse(), "different result"),
        (lambda record: record.pop("seed"), "not a game record"),
    ):
        with pytest.raises(CommandError, match=words):
            verify(change)
