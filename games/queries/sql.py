"""Plain SQL for the busiest reads, where the ORM takes longer to write a query than to run it.

Each statement must work on both SQLite and PostgreSQL. Everywhere else, use the ORM.
"""

from typing import Any, NamedTuple

from django.db import connection

from accounts.models import Player
from games.models import Channel, Game, Phase, Seat

# As `RemarkQuerySet.visible_to`, for the remark `r`.
_VISIBLE = """r.hidden_at IS NULL AND NOT EXISTS (SELECT 1 FROM accounts_block b
    WHERE b.blocker_id = %(player)s AND b.blocked_id = r.speaker_id
        OR b.blocker_id = r.speaker_id AND b.blocked_id = %(player)s AND b.created <= r.said_at)"""
# A count would stay the same if one line were hidden and another said.
_CHAT_VERSION = (
    f"SELECT CAST(COALESCE(SUM(r.id), 0) AS bigint) FROM games_remark r WHERE {_VISIBLE}"
)

_POLLED_SEATS = f"""
SELECT s.id, s.number, s.player_id, s.bot, s.queue, s.seen_at, s.away_since, s.news_read_to,
    s.chat_read_to, h.awaited, g.phase_number, g.fault, g.public,
    COALESCE(o.revision, 0) AS revision,
    (SELECT COALESCE(CAST(advice AS text), '') FROM games_hint
        WHERE hand_id = h.id AND revision = COALESCE(o.revision, 0)) AS advice,
    ({_CHAT_VERSION} AND r.game_id = g.id) AS chat_version
FROM games_game g
JOIN games_hand h
    ON h.phase_id = (SELECT id FROM games_phase WHERE game_id = g.id AND number = g.phase_number)
JOIN games_seat s ON s.id = h.seat_id
LEFT JOIN games_order o ON o.hand_id = h.id
WHERE g.name = %(name)s
ORDER BY s.number
"""

_PAGE_EXTRAS = f"""
SELECT
    EXISTS (SELECT 1 FROM games_seat s JOIN games_game g ON g.id = s.game_id
        WHERE s.player_id = %(player)s AND g.title = %(title)s AND g.status = 'finished'),
    (SELECT COUNT(*) FROM games_hand h JOIN games_seat s ON s.id = h.seat_id
        WHERE h.awaited AND s.player_id = %(player)s AND s.bot = '' AND s.game_id <> %(game)s
            AND s.covered_until IS NULL),
    (SELECT text FROM games_note WHERE player_id = %(player)s AND game_id = %(game)s),
    (SELECT CAST(progress AS text) FROM games_guideprogress
        WHERE player_id = %(player)s AND title = %(title)s ORDER BY id LIMIT 1),
    EXISTS (SELECT 1 FROM mailroom_trouble WHERE address = %(address)s),
    ({_CHAT_VERSION} AND r.game_id = %(game)s),
    (SELECT COUNT(*) FROM games_remark r WHERE r.game_id = %(game)s AND r.id > %(chat_read_to)s
        AND COALESCE(r.speaker_id, 0) <> %(player)s AND {_VISIBLE})
"""

# The channel is not tested by EXISTS, for which PostgreSQL would read all of the seat's orders.
_PHASES_SINCE_PLAYED = f"""
SELECT * FROM games_phase
WHERE game_id = %(game)s AND number <= %(current)s AND number >= COALESCE(
    (SELECT p.number FROM games_phase p
        WHERE p.game_id = %(game)s AND p.number >= %(oldest)s AND p.number < %(current)s AND (
            SELECT o.channel FROM games_hand h JOIN games_order o ON o.hand_id = h.id
            WHERE h.phase_id = p.id AND h.seat_id = %(seat)s
        ) IN ({", ".join(f"'{channel}'" for channel in Channel.of_people())})
        ORDER BY p.number DESC LIMIT 1),
    %(oldest)s)
ORDER BY number
"""

_GAME_BY_TOKEN = """
SELECT g.*, s.id AS seat_id, s.number AS seat_number, s.player_id, s.bot
FROM games_game g JOIN games_seat s ON s.game_id = g.id
WHERE g.{column} = %s AND s.player_id = (
    SELECT p.id FROM accounts_apitoken t JOIN accounts_player p ON p.id = t.player_id
    WHERE t.digest = %s AND p.is_active)
"""


class PageExtras(NamedTuple):
    """The small facts that a game's page shows round the board."""

    is_newcomer: bool  # the player has yet to finish a game of this title
    other_games_waiting: int
    note: str
    guide_progress: str | None  # as JSON
    has_mail_trouble: bool
    chat_version: int  # 0 while the viewer has nothing to read
    unread_remarks: int  # by others


def polled_seats(game_name: str, player_id: int) -> list[Any]:
    """The seats in order, each with the statement's other columns. Empty before the game starts.

    `advice` is a hint's JSON: empty while the hint is worked out, and None if there is no hint.
    """
    return list(Seat.objects.raw(_POLLED_SEATS, {"name": game_name, "player": player_id}))


def page_extras(game: Game, player: Player, *, chat_read_to: int = 0) -> PageExtras:
    values: dict[str, int | str] = {"game": game.pk, "title": game.title, "player": player.pk}
    values |= {"address": player.email.lower(), "chat_read_to": chat_read_to}
    with connection.cursor() as cursor:
        cursor.execute(_PAGE_EXTRAS, values)
        has_finished_one, waiting, note, guide, trouble, *remarks = cursor.fetchone()
    return PageExtras(not has_finished_one, waiting, note or "", guide, bool(trouble), *remarks)


def phases_since_played(game: Game, seat: Seat, *, oldest: int) -> list[Phase]:
    """From the last past phase that the seat's player played in person, to the current one."""
    values = {"game": game.pk, "current": game.phase_number, "oldest": oldest, "seat": seat.pk}
    return list(Phase.objects.raw(_PHASES_SINCE_PLAYED, values))


def seat_by_token(id_or_name: int | str, token_digest: str) -> Seat | None:
    """The token's player's seat, with its game. The seat's other fields load when first read."""
    statement = _GAME_BY_TOKEN.format(column="id" if isinstance(id_or_name, int) else "name")
    game: Any
    for game in Game.objects.raw(statement, [id_or_name, token_digest]):
        fields = ["id", "game_id", "number", "player_id", "bot"]  # in the model's order
        values = [game.seat_id, game.pk, game.seat_number, game.player_id, game.bot]
        seat = Seat.from_db(connection.alias, fields, values)
        seat.game = game
        return seat
    return None
