"""Mail about several games: the daily digest, the answer to a reply to it, and combined turns."""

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
from games.notices import (
    event_news,
    late_receipts,
    late_reminders,
    mail_parts,
    news,
    notify,
    throttling,
    unmailed_chat,
)
from games.notices.tips import Tips
from games.pace import zone_in_words
from games.presenters.core.contract import Lesson
from games.queries import access, summaries, timing
from games.queries.outcome import Outcome, Report
from games.queries.table import TableView, table
from mailroom import tokens
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance
from mailroom.outbound.letters import Letter

# Gmail clips a mail near 100 kB. Games past this much HTML are only named.
MAX_HTML_BYTES = 70_000
GAMES_LISTED = 30
# A turn with no deadline stops calling for a daily digest after this long.
_NAG_FOR = timedelta(days=7)
QUEUES_SHOWN = 8
GAMES_COMBINED = 12


@dataclass(frozen=True)
class Entry:
    table: TableView
    by: str
    aside: str  # why its deadline has moved, who is away, and any request
    link: str
    news: list[str]
    lessons: list[Lesson] = field(default_factory=list)
    chat: unmailed_chat.Chat | None = None


def digest(row: OutgoingMail) -> Letter | None:
    player, now = Player.objects.filter(pk=row.facts["player"]).first(), timezone.now()
    if player is None:
        return None
    if not (hands := [hand for hand in _awaited_hands(player) if not hand.seat.game.solo]):
        return None
    # If the player has changed their digest time, skip this one, provided the next comes in time.
    moved = row.facts["setting"] != timing.digest_setting(player)
    if moved and all(timing.digest_in_time(player, now, hand.deadline) for hand in hands):
        return None
    if any(hand.deadline or now - hand.asked_at < _NAG_FOR for hand in hands):
        notify.digest(player, now)
    return _letter(row, player, Report(), hands, _headline(player, hands, now), "digest")


def report(row: OutgoingMail) -> Letter | None:
    if (player := Player.objects.filter(pk=row.facts["player"]).first()) is None:
        return None
    contents = msgspec.convert(row.facts["report"], Report)
    contents, hands = late_receipts.update_report(contents, player), _awaited_hands(player)
    if contents.wants_games:
        contents.notes += event_news.outlook(player)
        headline = _headline(player, hands, timezone.now())
        return _letter(row, player, contents, hands, headline, "digest")
    answered = [(hand, contents.outcomes.get(hand.seat.game.name)) for hand in hands]
    unfinished = [hand for hand, o in answered if o and o.phase == hand.phase.number]
    # A new turn has a mail of its own, unless the player takes a digest.
    hands = [hand for hand, o in answered if o and (hand in unfinished or player.digest_at)]
    routine = contents == Report(contents.outcomes) and all(
        map(throttling.is_routine, contents.outcomes.values())
    )
    if routine and contents.outcomes and not hands and allowance.is_low_for(player.email):
        return None
    if unfinished:
        headline = f"Not in yet: {', '.join(hand.seat.game.name for hand in unfinished)}"
    elif contents.outcomes and all(outcome.submitted for outcome in contents.outcomes.values()):
        headline = f"Your turn is in, in {count(len(contents.outcomes), 'game')}"
    else:
        headline = "About your reply"
    return _letter(row, player, contents, hands, headline, "receipt")


def combined(row: OutgoingMail, player: Player, unsent: list[OutgoingMail]) -> Letter | None:
    """One letter for `row` and as many other unsent rows as fit. None if `row` should go alone."""
    awaited = {(hand.seat_id, hand.phase.number): hand for hand in _awaited_hands(player)}
    rows: dict[Hand, list[OutgoingMail]] = {}
    # Its own game comes first, so that it is never the one left out.
    for other in sorted(unsent, key=lambda other: other.pk != row.pk):
        if hand := awaited.get((other.facts["seat"], other.facts["phase"])):
            rows.setdefault(hand, []).append(other)
    hands = list(rows)[:GAMES_COMBINED]
    if not any(row in rows[hand] for hand in hands) or sum(map(len, rows.values())) < 2:
        return None
    contents = Report(notes=[throttling.NOTE])
    for hand in hands:
        for other in rows[hand]:
            if carried := other.facts.get("outcome"):
                outcome = msgspec.convert(carried, Outcome)
                if not throttling.is_routine(outcome):
                    contents.outcomes[hand.seat.game.name] = outcome
                    contents.wants_help |= outcome.wants_help
    if any(other.kind == "reminder" for hand in hands for other in rows[hand]):
        contents.notes.insert(0, "Reminder. A bot plays for you once a turn's time is up.")
    by_deadline = [hand for hand in awaited.values() if hand in hands]
    headline = _headline(player, by_deadline, timezone.now())
    contents = late_receipts.update_report(contents, player)
    letter = _letter(row, player, contents, hands, headline, "digest")
    fitted = hands[: len(letter.context["entries"])]
    throttling.carry(row, (other for hand in fitted for other in rows[hand]))
    return letter


def _awaited_hands(player: Player) -> list[Hand]:
    hands = access.awaited_hands(player).select_related("seat__game", "phase")
    hands = hands.defer("phase__state", "phase__events").filter(seat__game__fault="")
    due = list(hands.order_by(F("deadline").asc(nulls_last=True), "pk"))
    for hand in due:
        late_reminders.extend_deadline(hand, player, timezone.now())
    return due


def _headline(player: Player, hands: list[Hand], now: datetime) -> str:
    if not hands:
        return "No game is waiting for you"
    first = mail_parts.by_deadline(player, hands[0].deadline, now)
    return f"Your move in {count(len(hands), 'game')}" + (
        f", the first{first}" if first and len(hands) > 1 else first
    )


def _letter(
    row: OutgoingMail, player: Player, contents: Report, hands: list[Hand], headline: str, kind: str
) -> Letter:
    now, tips = timezone.now(), Tips(row, player)
    queues = _between_turns(player, contents)
    context: dict[str, Any] = {"headline": headline, "report": contents, "queues": queues}
    context["asked"] = _asked_about(player, contents)
    entries = _entries(player, hands, MAX_HTML_BYTES - _size("mail/report.html", context), now)
    chat = unmailed_chat.take(row, player, about=[entry.table.name for entry in entries])
    entries = [
        replace(e, lessons=tips.lessons(h.seat.game, e.table), chat=chat.pop(e.table.name, None))
        for e, h in zip(entries, hands, strict=False)
    ]
    others = mail_parts.other_games(player, [entry.table.id for entry in entries], now)
    queueings = [view.queueing for view in (*queues, *(e.table for e in entries)) if view.queueing]
    token = _token(player, contents, queues, [entry.table for entry in entries])
    return Letter(
        subject=headline,
        template="mail/digest",
        context=context
        | {
            "entries": entries,
            "skeleton": "; ".join(f"game {entry.table.name}: " for entry in entries),
            "reply_to": tokens.address(token),
            "rest": _not_waiting(player) if contents.wants_games else [],
            "chat_elsewhere": list(chat.values()),
            "zone": zone_in_words(player.time_zone),
            "others": others,
            "tips": tips.choose(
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
        topic=mail_parts.topic(player, asked_for=contents != Report()),
    )


def _token(
    player: Player, contents: Report, queues: list[TableView], entries: list[TableView]
) -> str:
    games = {
        name: mail_parts.question_facts(outcome) for name, outcome in contents.outcomes.items()
    }
    games |= {
        view.name: mail_parts.token_facts(view, contents.outcomes.get(view.name))
        for view in (*queues, *entries)
    }
    for view in entries:
        games[view.name] |= mail_parts.request_facts(view)
    facts = {"player": player.pk, "games": games, "offered": contents.short_answers}
    return tokens.issue(kind="player", target=player_target(player.pk), facts=facts)


def _not_waiting(player: Player) -> list[summaries.Summary]:
    games = summaries.games_for_summaries(player)[:GAMES_LISTED]
    live = (game for game in games if game.status != Game.Status.FINISHED)
    return [
        replace(line, url=mail_links.to_page(player, line.url))
        for line in (summaries.summary(game, player) for game in live)
        if not line.waiting_on_me
    ]


def _between_turns(player: Player, contents: Report) -> list[TableView]:
    """The answered games in which the player can queue their next turn."""
    titles = [title.id for title in registry.TITLES.values() if title.foresee]
    seats = player.seats.filter(game__name__in=contents.outcomes, game__title__in=titles, bot="")
    seats = seats.filter(game__status=Game.Status.RUNNING, game__fault="").select_related("game")
    tables = (table(seat.game, seat) for seat in seats[:QUEUES_SHOWN])
    return [view for view in tables if not view.waiting_on_me]


def _asked_about(player: Player, contents: Report) -> list[TableView]:
    names = [name for name, outcome in contents.outcomes.items() if outcome.shown]
    seats = player.seats.filter(game__name__in=names).select_related("game")
    return [table(seat.game, seat) for seat in seats]


def _entries(player: Player, hands: list[Hand], room: int, now: datetime) -> list[Entry]:
    entries: list[Entry] = []
    for hand in hands:
        game, seat = hand.seat.game, hand.seat
        view = table(game, seat)
        asides = (
            event_news.opening(seat, player, view.phase),
            hand.get_moved_by_display(),
            mail_parts.asides(view, player),
        )
        entry = Entry(
            table=view,
            by=mail_parts.by_deadline(player, hand.deadline, now),
            aside=" ".join(filter(None, asides)),
            link=mail_links.to_page(player, view.url),
            news=news.since_last_turn(seat, player, view.names),
        )
        room -= _size("mail/entry.html", {"entry": entry})
        if room < 0 and entries:
            break
        entries.append(entry)
    return entries


def _size(template: str, context: dict[str, Any]) -> int:
    """Its bytes, without addresses and tips. MAX_HTML_BYTES leaves room for those."""
    blanks = {"base_url": "", "reply_to": "", "subject": "", "tips": ()}
    return len(render_to_string(template, context | blanks).encode())
