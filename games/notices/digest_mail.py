"""Mail about several games: the daily digest, the answer to a reply to it, and folded turns."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.auth import mail_links
from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import count
from games.models import Game, Hand, player_target
from games.notices import late_reminders, mail_parts, notify, receipts, throttling, unmailed_chat
from games.notices.tips import Mentions
from games.pace import zone_in_words
from games.presenters.core.contract import Lesson
from games.queries import access, history, summaries, timing
from games.queries.outcome import Outcome, Report
from games.queries.table import TableView, table
from mailroom import tokens
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance
from mailroom.outbound.letters import Letter

# Gmail clips a mail near 100 kB. Games past this much HTML are only named.
ROOM = 70_000
GAMES_LISTED = 30
# A turn with no deadline stops calling for a daily digest after this long.
_NAG_FOR = timedelta(days=7)
QUEUES_SHOWN = 8
GAMES_FOLDED = 12


@dataclass(frozen=True)
class Entry:
    table: TableView
    by: str
    moved: str
    link: str
    news: list[str]
    lessons: list[Lesson] = field(default_factory=list)
    talk: unmailed_chat.Talk | None = None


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
        notify.digest(player, now)
    return _letter(row, player, Report(), hands, _waiting(player, hands, now), "digest")


def report(row: OutgoingMail) -> Letter | None:
    if (player := Player.objects.filter(pk=row.facts["player"]).first()) is None:
        return None
    made = msgspec.convert(row.facts["report"], Report)
    made, hands = receipts.report_as_it_stands(made, player), _awaited(player)
    if made.wants_games:
        news = _waiting(player, hands, timezone.now())
        return _letter(row, player, made, hands, news, "digest")
    answered = [(hand, made.outcomes.get(hand.seat.game.name)) for hand in hands]
    unfinished = [hand for hand, o in answered if o and o.phase == hand.phase.number]
    # A new turn has a mail of its own, unless the player takes a digest.
    hands = [hand for hand, o in answered if o and (hand in unfinished or player.digest_at)]
    routine = made == Report(made.outcomes) and all(
        map(throttling.is_routine, made.outcomes.values())
    )
    if routine and made.outcomes and not hands and allowance.is_low_for(player.email):
        return None
    if unfinished:
        news = f"Not in yet: {', '.join(hand.seat.game.name for hand in unfinished)}"
    elif made.outcomes and all(outcome.submitted for outcome in made.outcomes.values()):
        news = f"Your turn is in, in {count(len(made.outcomes), 'game')}"
    else:
        news = "About your reply"
    return _letter(row, player, made, hands, news, "receipt")


def folded(row: OutgoingMail, player: Player, owed: list[OutgoingMail]) -> Letter | None:
    """One letter for `row` and as many of the other rows as fit. None if none of them fits."""
    awaited = {(hand.seat_id, hand.phase.number): hand for hand in _awaited(player)}
    rows: dict[Hand, list[OutgoingMail]] = {}
    # Its own game comes first, so that it is never the one left out.
    for other in sorted(owed, key=lambda other: other.pk != row.pk):
        if hand := awaited.get((other.facts["seat"], other.facts["phase"])):
            rows.setdefault(hand, []).append(other)
    hands = list(rows)[:GAMES_FOLDED]
    if not any(row in rows[hand] for hand in hands) or sum(map(len, rows.values())) < 2:
        return None
    made = Report(notes=[throttling.NOTE])
    for hand in hands:
        for other in rows[hand]:
            if carried := other.facts.get("outcome"):
                outcome = msgspec.convert(carried, Outcome)
                if not throttling.is_routine(outcome):
                    made.outcomes[hand.seat.game.name] = outcome
                    made.wants_help |= outcome.wants_help
    if any(other.kind == "reminder" for hand in hands for other in rows[hand]):
        made.notes.insert(0, "Reminder. A bot plays for you once a turn's time is up.")
    by_deadline = [hand for hand in awaited.values() if hand in hands]
    news = _waiting(player, by_deadline, timezone.now())
    letter = _letter(row, player, receipts.report_as_it_stands(made, player), hands, news, "digest")
    fitted = hands[: len(letter.context["entries"])]
    throttling.carry(row, (other for hand in fitted for other in rows[hand]))
    return letter


def _awaited(player: Player) -> list[Hand]:
    hands = access.awaited_hands(player).select_related("seat__game", "phase")
    hands = hands.defer("phase__state", "phase__events").filter(seat__game__fault="")
    due = list(hands.order_by(F("deadline").asc(nulls_last=True), "pk"))
    for hand in due:
        late_reminders.extend_deadline(hand, player, timezone.now())
    return due


def _waiting(player: Player, hands: list[Hand], now: datetime) -> str:
    if not hands:
        return "No game is waiting for you"
    first = mail_parts.by(player, hands[0].deadline, now)
    return f"Your move in {count(len(hands), 'game')}" + (
        f", the first{first}" if first and len(hands) > 1 else first
    )


def _letter(
    row: OutgoingMail, player: Player, made: Report, hands: list[Hand], news: str, kind: str
) -> Letter:
    now, mentions = timezone.now(), Mentions(row, player)
    queues = _between_turns(player, made)
    context: dict[str, Any] = {"headline": news, "report": made, "queues": queues}
    context["asked"] = _asked_about(player, made)
    entries = _entries(player, hands, ROOM - _size("mail/report.html", context), now)
    talk = unmailed_chat.take(row, player, about=[entry.table.name for entry in entries])
    entries = [
        replace(
            e, lessons=mentions.lessons(h.seat.game, e.table), talk=talk.pop(e.table.name, None)
        )
        for e, h in zip(entries, hands, strict=False)
    ]
    others = mail_parts.other_games(player, [entry.table.id for entry in entries], now)
    queueings = [seen.queueing for seen in (*queues, *(e.table for e in entries)) if seen.queueing]
    token = _token(player, made, [*queues, *(entry.table for entry in entries)])
    return Letter(
        subject=news,
        template="mail/digest",
        context=context
        | {
            "entries": entries,
            "skeleton": "; ".join(f"game {entry.table.name}: " for entry in entries),
            "reply_to": tokens.address(token),
            "rest": _not_waiting(player) if made.wants_games else [],
            "talk_elsewhere": list(talk.values()),
            "zone": zone_in_words(player.time_zone),
            "others": others,
            "tips": mentions.tips(
                digest=entries,
                queue=any(queueing.turns for queueing in queueings),
                queue_offer=any(queueing.offer for queueing in queueings),
                zone=any(entry.by for entry in entries),
                games=others,
            ),
        },
        kind=kind,
        reply_token=token,
        in_reply_to=row.facts.get("answers", ""),
        topic=mail_parts.topic(player, asked_for=made != Report()),
    )


def _token(player: Player, made: Report, tables: list[TableView]) -> str:
    games = {name: mail_parts.answer_facts(outcome) for name, outcome in made.outcomes.items()}
    games |= {seen.name: mail_parts.facts(seen, made.outcomes.get(seen.name)) for seen in tables}
    facts = {"player": player.pk, "games": games, "offered": made.offered}
    return tokens.issue(kind="player", target=player_target(player.pk), facts=facts)


def _not_waiting(player: Player) -> list[summaries.Summary]:
    live = (game for game in summaries.games_for_summaries(player)[:GAMES_LISTED] if _is_live(game))
    return [
        replace(line, url=mail_links.to_page(player, line.url))
        for line in (summaries.summary(game, player) for game in live)
        if not line.waiting_on_me
    ]


def _between_turns(player: Player, made: Report) -> list[TableView]:
    """The answered games in which the player can queue their next turn."""
    titles = [title.id for title in registry.TITLES.values() if title.foresee]
    seats = player.seats.filter(game__name__in=made.outcomes, game__title__in=titles, bot="")
    seats = seats.filter(game__status=Game.Status.RUNNING, game__fault="").select_related("game")
    tables = (table(seat.game, seat) for seat in seats[:QUEUES_SHOWN])
    return [seen for seen in tables if not seen.waiting_on_me]


def _asked_about(player: Player, made: Report) -> list[TableView]:
    names = [name for name, outcome in made.outcomes.items() if outcome.shown]
    seats = player.seats.filter(game__name__in=names).select_related("game")
    return [table(seat.game, seat) for seat in seats]


def _is_live(game: Game) -> bool:
    return game.status != Game.Status.FINISHED


def _entries(player: Player, hands: list[Hand], room: int, now: datetime) -> list[Entry]:
    entries: list[Entry] = []
    for hand in hands:
        game, seat = hand.seat.game, hand.seat
        seen = table(game, seat)
        entry = Entry(
            table=seen,
            by=mail_parts.by(player, hand.deadline, now),
            moved=hand.get_moved_by_display(),
            link=mail_links.to_page(player, seen.url),
            news=history.recap(game, seat, seen.names),
        )
        room -= _size("mail/entry.html", {"entry": entry})
        if room < 0 and entries:
            break
        entries.append(entry)
    return entries


def _size(template: str, context: dict[str, Any]) -> int:
    """Its bytes, less those of addresses and tips, which ROOM leaves space for."""
    blanks = {"base_url": "", "reply_to": "", "subject": "", "tips": ()}
    return len(render_to_string(template, context | blanks).encode())
