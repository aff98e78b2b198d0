"""Real servers and workers under simultaneous orders, and across a restart."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.servers import wait_for
from tests.support.sites import shell

GAMES, SEATS = 50, 8
INVENTORS = ("ayrton", "bell", "carver", "curie", "edison", "einstein", "knight", "lovelace")

MAKE_PLAYERS = """
from accounts import players
from accounts.auth import api_tokens
for n in range(8):
    print(api_tokens.issue(players.get_or_create_verified(f"p{n}@example.org", f"Player {n}")))
# Every turn mail is still recorded, but with a digest none has to be drawn.
players.Player.objects.update(digest_at="08:00")
"""
COUNT_ROWS = """
import json
from games.models import Game, Order, Phase
from mailroom.models import OutgoingMail
print(json.dumps({
    "phases": sorted(Game.objects.values_list("phase_number", flat=True)),
    "opened": Phase.objects.count(),
    "resolved": Phase.objects.exclude(resolved_at=None).count(),
    "orders": Order.objects.filter(revision=1).exclude(submitted_at=None).count(),
    "turn mails": OutgoingMail.objects.filter(kind="turn").count(),
}))
"""


def wait_for_phase(site, token, game, phase):
    def reached():
        seen = site.api(token, "GET", f"games/{game}")[1]
        return seen if seen["phase"] >= phase else None

    return wait_for(reached, f"game {game} to reach phase {phase}")


@pytest.fixture(params=["site", "postgres_site"])
def either_site(request, make_site):
    return request.getfixturevalue(request.param)


def test_eight_seats_submitting_at_once_in_fifty_games_resolve_each_phase_once(either_site):
    site, gate = either_site, Barrier(SEATS)
    tokens = shell(site, MAKE_PLAYERS).split()
    body = {
        "seats": [{"player": "p0@example.org"}, *[{}] * (SEATS - 1)],
        "deadline_hours": None,
    }
    games = [site.api(tokens[0], "POST", "games", body)[1]["id"] for _ in range(GAMES)]

    def everyone(path, body_for):
        def one_seat(n):
            answers = []
            for game in games:
                gate.wait(60)
                answers.append(site.api(tokens[n], "POST", f"games/{game}/{path}", body_for(n)))
            return answers

        with ThreadPoolExecutor(SEATS) as pool:
            return [answer for answers in pool.map(one_seat, range(SEATS)) for answer in answers]

    assert {status for status, _ in everyone("join", lambda n: None)} == {200}
    for phase in (1, 2):
        answers = everyone(
            "orders",
            lambda n, phase=phase: {
                "phase": phase,
                "revision": 0,
                "text": f"inventor {INVENTORS[n]}" if phase == 1 else "sell a cogs",
            },
        )
        assert {(status, answer["submitted"]) for status, answer in answers} == {(200, True)}
        seen = [wait_for_phase(site, tokens[0], game, phase + 1) for game in games]
    for game in seen:
        assert (game["label"], len(game["observation"]["own"]["hand"])) == ("R1 pick 2", 3)
        assert sum(map(len, game["observation"]["discards"].values())) == 4 + SEATS
    assert json.loads(shell(site, COUNT_ROWS)) == {
        "phases": [3] * GAMES,
        "opened": 3 * GAMES,
        "resolved": 2 * GAMES,
        "orders": 2 * GAMES * SEATS,
        "turn mails": 3 * GAMES * SEATS,
    }
    assert "Traceback" not in site.log()


def test_stopping_and_starting_loses_no_game_and_no_order(either_site):
    site = either_site
    ada, bea = shell(site, MAKE_PLAYERS).split()[:2]
    seats = [{"player": "p0@example.org"}, {"player": "p1@example.org"}, {"bot": "steady"}]
    game = site.api(ada, "POST", "games", {"seats": seats})[1]["id"]
    site.api(bea, "POST", f"games/{game}/join")

    def order(token, text):
        body = {"phase": 1, "text": text}
        assert site.api(token, "POST", f"games/{game}/orders", body)[1]["submitted"]

    order(ada, "inventor curie")
    site.stop()
    site.start()
    order(bea, "inventor tesla")
    site.kill()
    site.start()
    racers = wait_for_phase(site, ada, game, 2)["observation"]["racers"]
    assert [racer["inventor"] for racer in racers[:2]] == ["curie", "tesla"]
