"""Players and games for the benchmark, made by the site's own code in this process."""

import os
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.auth import api_tokens
from games import stored
from games.lobby import creation
from games.lobby.joining import SeatRequest
from games.models import Channel, Content, Game, Hand, Phase, Seat
from games.pace import Pace
from games.play import bots, orders, phases
from mailroom.models import OutgoingMail
from ratings.models import RatedGame
from tests.benchmarks.load import floors
from tests.benchmarks.races import EVERY_RACE

SEATS = 4
CSRF = "c" * 32


class Person(NamedTuple):
    browser: dict
    program: dict


def people(count):
    """Each with the headers of a signed-in browser and of a program, by player."""
    made = {}
    for number in range(count):
        player = players.get_or_create_verified(f"p{number}@example.org", f"Player {number}")
        browser = Client()
        browser.force_login(player)
        cookie = f"sessionid={browser.cookies['sessionid'].value}; csrftoken={CSRF}"
        made[player] = Person(
            {"Cookie": cookie, "X-CSRFToken": CSRF},
            {"Authorization": f"Bearer {api_tokens.issue(player)}"},
        )
    return made


def floor_rows(count):
    for number in range(count):
        Content.objects.create(hash=floors.row_name(number), document=os.urandom(floors.ROW_BYTES))


def new_game(everyone, number, title="steampunk-rally", open_seats=0):
    seated = [everyone[(number * SEATS + n) % len(everyone)] for n in range(SEATS - open_seats)]
    return creation.create(
        seated[0],
        title=title,
        options=EVERY_RACE[number % len(EVERY_RACE)] if title == "steampunk-rally" else {},
        seats=[SeatRequest(player=player) for player in seated] + [SeatRequest()] * open_seats,
        pace=Pace(24),
        public=True,
        now=timezone.now(),
    )


def turns(game):
    """Each awaited hand, with the turn that `steady` would make there."""
    game.refresh_from_db()
    phase = game.phases.get(number=game.phase_number)
    awaited = [hand for hand in stored.hands(phase) if hand.awaited]
    return [(hand, bots.plan_turn(game, phase, hand, "steady", Channel.PAGE)) for hand in awaited]


def play(game, waits):
    for _ in range(waits):
        for hand, message in turns(game):
            orders.submit(hand.seat, message, timezone.now())
        phases.resolve(game.pk, timezone.now())
        if game.status == Game.Status.FINISHED:
            break


def drop_mail():
    OutgoingMail.objects.filter(status="waiting").update(
        status="dropped", finished_at=timezone.now()
    )


def fill_to(total, open_game, running, finished):
    """Add copies until so many games are stored: 1% open, 49% running and 50% finished.

    A copy has its game's seats, present phase and hands, and players who each have ten games.
    """
    more = total - Game.objects.count()
    Hand.objects.filter(phase__game=running).update(due_at=timezone.now() + timedelta(days=1))
    for game, share in ((open_game, more // 100), (running, more * 49 // 100)):
        _copy(game, share)
    first = _copy(finished, total - Game.objects.count())
    connection.cursor().execute(
        f"INSERT INTO {RatedGame._meta.db_table} (game_id, finished_at, changes)"
        f" SELECT id, finished_at, '{{}}' FROM games_game WHERE id >= {first}"
    )
    connection.cursor().execute("VACUUM ANALYZE")


def _copy(game, count):
    game.refresh_from_db()
    first = Game.objects.latest("pk").pk + 1
    copies = f"generate_series({first}, {first + count - 1}) n"
    strangers = "(n / 10 * 10 + number)"
    _insert(
        players.Player,
        f"generate_series({first // 10 * 10}, {first + count + 10}) n WHERE mod(n, 10) < {SEATS}"
        f" AND t.id = {game.host_id}",
        id=f"{10**7} + n",
        email="'copy' || n || '@example.org'",
    )
    _insert(
        Game,
        f"{copies} WHERE t.id = {game.pk}",
        id="n",
        name="'copy-' || n",
        key="n::text",
        finished_at="t.finished_at - n * interval '5 minutes'",
        host_id=f"{10**7} + n / 10 * 10",
    )
    _insert(
        Seat,
        f"{copies} WHERE game_id = {game.pk}",
        game_id="n",
        key="n || '-' || number",
        player_id=f"player_id * 0 + {10**7} + {strangers}",
        starter_id=f"starter_id * 0 + {10**7} + {strangers}",
    )
    present = f"game_id = {game.pk} AND number = {game.phase_number}"
    _insert(Phase, f"{copies} WHERE {present}", game_id="n")
    _insert(
        Hand,
        "games_seat own, games_seat s, games_phase p"
        f" WHERE t.phase_id = (SELECT id FROM games_phase WHERE {present}) AND own.id = t.seat_id"
        f" AND s.number = own.number AND s.game_id >= {first} AND p.game_id = s.game_id",
        phase_id="p.id",
        seat_id="s.id",
    )
    connection.cursor().execute(f"SELECT setval('games_game_id_seq', {first + count})")
    return first


def _insert(model, sources, **changed):
    """Copy rows of the model's table, which `sources` calls `t`."""
    kept = {f.column: f't."{f.column}"' for f in model._meta.concrete_fields if f.column != "id"}
    columns, table = kept | changed, model._meta.db_table
    names = ", ".join(f'"{name}"' for name in columns)
    connection.cursor().execute(
        f"INSERT INTO {table} ({names}) SELECT {', '.join(columns.values())}"
        f" FROM {table} t, {sources} ON CONFLICT DO NOTHING"
    )
