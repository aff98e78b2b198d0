"""Players and games written straight into the tables, for tests that need many."""

import secrets
from datetime import UTC, datetime, timedelta

import lxml.html

from accounts.models import Player
from games.models import Content, Game, Seat
from tournaments.models import Tournament

TITLE = "steampunk-rally"
NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def player(name, **fields):
    fields = {"email": f"{secrets.token_hex(6)}@example.org", "chose_name": True} | fields
    return Player.objects.create(name=name, **fields)


def game(**fields):
    content, _ = Content.objects.get_or_create(hash="none")
    fields = {"name": f"game-{secrets.token_hex(4)}", "title": TITLE, **fields}
    return Game.objects.create(options={}, content=content, rules_version=1, **fields)


def finished(*seats, places=None, minute=0, **fields):
    """Each seat is a player, a bot's name or a `Seat`'s fields. They finish in the order given."""
    standings = [
        {"seat": number, "place": place, "character": "", "summary": ""}
        for number, place in enumerate(places or range(1, len(seats) + 1))
    ]
    ending = {"rated": True, "finished_at": NOON + timedelta(minutes=minute)}
    made = game(status="finished", result={"standings": standings}, **ending | fields)
    for number, seat in enumerate(seats):
        if not isinstance(seat, dict):
            seat = {"bot": seat} if isinstance(seat, str) else {"player": seat}
        Seat.objects.create(game=made, number=number, **{"starter": seat.get("player")} | seat)
    return made


def tournament(**fields):
    numbers = ("table_size", "round_count", "deadline_hours", "round_days", "capacity")
    usual = {"name": "Winter Cup", "slug": secrets.token_hex(4), "points": [], "tiebreaks": []}
    return Tournament.objects.create(starts_at=NOON, **dict.fromkeys(numbers, 4) | usual | fields)


def words(response, part="main"):
    found = lxml.html.fromstring(response.text).get_element_by_id(part)
    return " ".join(" ".join(found.itertext()).split())
