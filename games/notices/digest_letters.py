"""Mail about all of a player's games: the daily digest, and the answer to a reply to it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import count
from games.models import Game, Hand, player_target
from games.notices import posting, shown
from games.pace import zone_in_words
from games.reading import access, history, summaries, timing, visitors
from games.reading.outcome import Report
from games.reading.table import Table, table
from mailroom import tokens
from mailroom.letters import Letter
from mailroom.models import OutgoingMail

# Gmail clips a mail near 100 kB. Games past this much HTML are only named.
ROOM = 70_000
GAMES_LISTED = 30
# A turn with no deadline stops calling for a daily digest after this long.
_NAG_FOR = timedelta(days=7)
QUEUES_SHOWN = 8


@dataclass(frozen=True)
class Entry:
    table: Table
    by: str
    news: list[str]
    chat: list[history.Said]
    newcomer: bool
    lessons: list[Any]


def digest(row: OutgoingMail) -> Letter | None:
    player, now = Player.objects.filter(pk=row.facts["player"]).first(), timezone.now()
    if player is None:
        return None
    if not (hands := [hand for hand in _awaited(player) if not hand.seat.game.solo]):
        return None
    # One that was moved or turned off still goes, unless the next will carry its turns in time.
    moved = row.facts["setting"] != timing.digest_setting(player)
    if moved and all(timing.digest_in_time(player, now, hand.deadline) for hand in hands):
        return None
    if any(hand.deadline or now - hand.asked_at < _NAG_FOR for hand in hands):
        posting.digest(player, now)
    return _letter(player, Report(), hands, _waiting(player, hands, now), "digest", "")


def report(row: OutgoingMail) -> Letter | None:
    if (player := Player.objects.filter(pk=row.facts["player"]).first()) is None:
        return None
    made, hands = msgspec.convert(row.facts["report"], Report), _awaited(player)
    if made.wants_games:
        news = _waiting(player, hands, timezone.now())
        return _letter(player, made, hands, news, "digest", row.facts["answers"])
    answered = [(hand, made.outcomes.get(hand.seat.game.name)) for hand in hands]
    unfinished = [hand for hand, o in answered if o and o.phase == hand.phase.number]
    # A new turn has a mail of its own, unless the player takes a digest.
    hands = [hand for hand, o in answered if o and (hand in unfinished or player.digest_at)]
    if unfinished:
        news = f"Not in yet: {', '.join(hand.seat.game.name for hand in unfinished)}"
    elif made.outcomes and all(outcome.submitted for outcome in made.outcomes.values()):
        news = f"Your turn is in, in {count(len(made.outcomes), 'game')}"
    else:
        news = "About your reply"
    return _letter(player, made, hands, news, "receipt", row.facts["answers"])


def _awaited(player: Player) -> list[Hand]:
    hands = access.awaited_hands(player).select_related("seat__game", "phase")
    hands = hands.defer("phase__state", "phase__events").filter(seat__game__fault="")
    return list(hands.order_by(F("deadline").asc(nulls_last=True), "pk"))


def _waiting(player: Player, hands: list[Hand], now: datetime) -> str:
    if not hands:
        return "No game is waiting for you"
    first = shown.by(player, hands[0].deadline, now)
    return f"Your move in {count(len(hands), 'game')}" + (
        f", the first{first}" if first and len(hands) > 1 else first
    )


def _letter(
    player: Player, made: Report, hands: list[Hand], news: str, kind: str, answers: str
) -> Letter:
    now = timezone.now()
    queues = _between_turns(player, made)
    context: dict[str, Any] = {"headline": news, "report": made, "queues": queues}
    context["asked"] = _asked_about(player, made)
    entries = _entries(player, hands, ROOM - _size("mail/report.html", context), now)
    games = {name: {"resigning": o.resigning} for name, o in made.outcomes.items()}
    games |= {seen.name: shown.facts(seen, made.outcomes[seen.name]) for seen in queues}
    games |= {e.table.name: shown.facts(e.table, made.outcomes.get(e.table.name)) for e in entries}
    facts = {"player": player.pk, "games": games}
    token = tokens.issue(kind="player", target=player_target(player.pk), facts=facts)
    listed = summaries.of(player)[:GAMES_LISTED] if made.wants_games else []
    return Letter(
        subject=news,
        template="mail/digest",
        context=context
        | {
            "entries": entries,
            "skeleton": "".join(f"game {entry.table.name}\r\n\r\n" for entry in entries),
            "reply_to": tokens.address(token),
            "rest": [
                line
                for line in (summaries.summary(game, player) for game in listed if _is_live(game))
                if not line.waiting_on_me
            ],
            "zone": zone_in_words(player.time_zone) if any(e.by for e in entries) else "",
            "others": shown.other_games(player, [entry.table.id for entry in entries], now),
        },
        kind=kind,
        reply_token=token,
        in_reply_to=answers,
        topic=shown.topic(player, asked_for=made != Report()),
    )


def _between_turns(player: Player, made: Report) -> list[Table]:
    """The answered games in which the player can queue their next turn."""
    titles = [title.id for title in registry.TITLES.values() if title.foresee]
    seats = player.seats.filter(game__name__in=made.outcomes, game__title__in=titles, bot="")
    seats = seats.filter(game__status=Game.Status.RUNNING, game__fault="").select_related("game")
    tables = (table(seat.game, seat) for seat in seats[:QUEUES_SHOWN])
    return [seen for seen in tables if not seen.waiting_on_me]


def _asked_about(player: Player, made: Report) -> list[Table]:
    names = [name for name, outcome in made.outcomes.items() if outcome.shown]
    seats = player.seats.filter(game__name__in=names).select_related("game")
    return [table(seat.game, seat) for seat in seats]


def _is_live(game: Game) -> bool:
    return game.status != Game.Status.FINISHED


def _entries(player: Player, hands: list[Hand], room: int, now: datetime) -> list[Entry]:
    entries: list[Entry] = []
    for hand in hands:
        game, seat = hand.seat.game, hand.seat
        seen, since = table(game, seat), history.last_turn(game, seat)
        entry = Entry(
            table=seen,
            by=shown.by(player, seen.deadline, now),
            news=history.recap(game, seat, seen.names),
            chat=history.chat(game, seen.names, since),
            newcomer=(newcomer := visitors.is_newcomer(game, player)),
            lessons=getattr(seen.board, "mail_lessons", []) if newcomer else [],
        )
        room -= _size("mail/entry.html", {"entry": entry})
        if room < 0 and entries:
            break
        entries.append(entry)
    return entries


def _size(template: str, context: dict[str, Any]) -> int:
    return len(render_to_string(template, context).encode())
