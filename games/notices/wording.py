"""Word a player's notifications for their phone or chat app, as they are sent.

A lock screen or a shared room may show them, so none holds a hand, an address or a key.
"""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.hours import Hours
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines import registry
from games.engines.core.phrases import count, listed, ordinal
from games.models import Game, Hand, Remark, Seat
from games.notices import event_news, mail_parts, relevance
from games.queries import access, wins
from games.queries.names import seat_names
from notifications import policy
from notifications.messages import Line, Message, quoted
from notifications.models import Delivery, Notification

# A table's lines are gathered for up to this long, and sent as one message.
CHAT_WINDOW = timedelta(minutes=3)
CHAT_LINES = 3
CHAT_LINE_LENGTH = 140

# For the announcements whose own sentence says what to reply by mail.
_WITHOUT_REPLIES = {
    Kind.PAUSE_QUESTION: "{player} asks to pause. Open the game to agree, or to play on.",
    Kind.PACE_QUESTION: "{player} asks for a faster pace. Open the game to agree or refuse.",
    Kind.CALL_OFF_QUESTION: "{player} asks to call the game off. Open it to agree or refuse.",
    Kind.YOU_HOST: "{player} has left, so you are now the host.",
    Kind.SEAT_FREED: "A seat is free. Open the game to invite someone else.",
    Kind.SEAT_LENT: "{player} is playing your seat. Open the game to take it back.",
    Kind.LEFT: "{player} has left. Open the game to invite someone else.",
    Kind.DECLINED: "{player} has declined. Open the game to invite someone else.",
    Kind.ADDRESS_DECLINED: "An invitation was declined. Open the game to invite someone else.",
}


def turn(notification: Notification) -> Message | None:
    if (hand := _due_hand(notification)) is None:
        return None
    policy.wait_while_looking(hand.seat.seen_at, notification.created_at, timezone.now())
    opening = event_news.opening(hand.seat, _player(hand.seat), hand.phase.number)
    return _your_move(hand, "Your move in {game}", *([quoted(opening)] if opening else []))


def reminder(notification: Notification) -> Message | None:
    hand = _due_hand(notification)
    if hand is None or not relevance.reminder_stands(hand, notification.cause):
        return None
    warning = Line("After that, a bot plays this turn for you.")
    return _your_move(hand, "Reminder: your move in {game}", warning)


def nudge(notification: Notification) -> Message | None:
    if (hand := _due_hand(notification)) is None:
        return None
    by = mail_parts.name_of(notification.facts["by"])
    line = Line("{by} nudges you: the table is waiting.", by=by)
    if words := notification.facts.get("words"):
        line = Line("{by} nudges you: “{words}”", by=by, words=words)
    return _your_move(hand, "Your move in {game}", line)


def cover_ended(notification: Notification) -> Message | None:
    if (seat := _seat(notification)) is None or not relevance.is_back(seat):
        return None
    policy.wait_for_return(seat.vacation_until, timezone.now())
    if hand := _awaited_hand(seat):
        return _your_move(hand, "Welcome back: your move in {game}")
    return _about(seat, "Welcome back to {game}", Line("Your seat is yours again."))


def result(notification: Notification) -> Message | None:
    if (seat := _seat(notification)) is None or seat.game.result is None:
        return None
    if seat.seen_at and seat.seen_at > notification.created_at:
        return None
    names = _names(seat.game)
    places = {standing["seat"]: standing["place"] for standing in seat.game.standings}
    if wins.is_win(seat.game, seat):
        return _about(seat, "You won {game}", Line("See how it went."))
    if seat.game.void or places[seat.number] == 1:
        why = "The result is void." if seat.game.void else "A bot won in your seat."
        return _about(seat, "{game} is over", Line(why))
    winners = listed(names[number] for number, place in places.items() if place == 1)
    line = Line(
        "{winners} won, and you came {place}.", winners=winners, place=ordinal(places[seat.number])
    )
    return _about(seat, "{game} is over", line)


def invitation(notification: Notification) -> Message | None:
    if (seat := relevance.offered_seat(notification.facts)) is None or not notification.player:
        return None
    if access.invitation_of(seat.game, notification.player) != seat:
        return None
    by, title = mail_parts.inviter(notification.facts["by"]), registry.find(seat.game.title)
    return Message(
        Line("{by} invites you to play {title}", by=by, title=title.name),
        (Line("Open {game} to join or decline.", game=seat.game.name),),
        path=seat.game.get_absolute_url(),
        tag=f"game:{seat.game.name}",
    )


def notice(notification: Notification) -> Message | None:
    if not relevance.request_stands(notification.facts):
        return None
    game = notification.facts["game"]
    announcement = Announcement.from_json(notification.facts["announcement"])
    if sentence := _WITHOUT_REPLIES.get(announcement.kind):
        line = Line(sentence, player=mail_parts.name_of(getattr(announcement.player, "pk", None)))
    else:
        line = quoted(announcement.in_words(reader=notification.player))
    is_shut_out = announcement.kind is Kind.INVITATION_WITHDRAWN
    return Message(
        Line("{game}: {subject}", game=game, subject=announcement.subject),
        (line,),
        path=reverse("home") if is_shut_out else reverse("game", args=[game]),
        tag=f"notice:{game}",
    )


def chat_window_end(now: datetime) -> datetime:
    return now + CHAT_WINDOW - timedelta(seconds=now.timestamp() % CHAT_WINDOW.total_seconds())


def chat(notification: Notification) -> Message | None:
    """The unread lines since the last such message. Of several that waited, the last tells all."""
    if (seat := _seat(notification)) is None or seat.covered_until:
        return None
    now, until = timezone.now(), datetime.fromisoformat(notification.facts["until"])
    same_table = Delivery.objects.filter(
        notification__player=notification.player_id,
        notification__kind=notification.kind,
        notification__facts__seat=seat.pk,
    )
    unread = seat.game.remarks.spoken().visible_to(notification.player_id or 0)
    unread = unread.filter(pk__gt=seat.chat_read_to)
    unread = unread.exclude(speaker=notification.player_id).order_by("pk")
    if unread.filter(said_at__gte=until, said_at__lt=chat_window_end(now) - CHAT_WINDOW).exists():
        return None
    told = same_table.filter(status=Delivery.Status.SENT, notification__pk__lt=notification.pk)
    if last := told.order_by("-pk").values_list("notification__facts", flat=True).first():
        unread = unread.filter(said_at__gte=datetime.fromisoformat(last["until"]))
    if not (remarks := list(unread.filter(said_at__lt=until).select_related("speaker"))):
        return None
    policy.wait_for_return(seat.vacation_until, now)
    policy.wait_while_looking(seat.seen_at, until, now)
    lines = [_said(remark) for remark in remarks[-CHAT_LINES:]]
    if earlier := len(remarks) - len(lines):
        lines.insert(0, Line("After {lines}:", lines=count(earlier, "earlier line")))
    return Message(
        Line("Table talk in {game}", game=seat.game.name),
        tuple(lines),
        path=seat.game.get_absolute_url(),
        tag=f"chat:{seat.game.name}",
    )


def _said(remark: Remark) -> Line:
    text = " ".join(remark.text.split())
    if len(text) > CHAT_LINE_LENGTH:
        text = f"{text[: CHAT_LINE_LENGTH - 1]}…"
    return Line("{speaker}: {text}", speaker=remark.speaker or "", text=text)


def _seat(notification: Notification) -> Seat | None:
    return relevance.held_seat(notification.facts["seat"], notification.player_id)


def _due_hand(notification: Notification) -> Hand | None:
    """While the game waits for the turn that it is about. It may postpone."""
    seat = _seat(notification)
    if seat is None or not relevance.is_current(seat, notification.facts):
        return None
    if hand := _awaited_hand(seat):
        policy.wait_for_return(seat.vacation_until, timezone.now())
    return hand


def _awaited_hand(seat: Seat) -> Hand | None:
    if seat.bot:
        return None
    hands = seat.hands.filter(awaited=True).select_related("phase")
    hand = next(iter(hands.defer("phase__state", "phase__events")), None)
    if hand:
        hand.phase.game = seat.game
    return hand


def _your_move(hand: Hand, title: str, *more: Line) -> Message:
    player, now, phase = _player(hand.seat), timezone.now(), hand.phase.label
    if hand.deadline is None:
        due = Line("{phase} is waiting for you.", phase=phase)
    elif hand.deadline <= now:
        due = Line("{phase} is due now.", phase=phase)
    else:
        when = Hours.of(player).in_words(hand.deadline, now)
        due = Line("{phase} is due by {when}.", phase=phase, when=when)
    return _about(hand.seat, title, due, *more)


def _about(seat: Seat, title: str, *lines: Line) -> Message:
    game = seat.game
    return Message(
        Line(title, game=game.name),
        lines,
        path=game.get_absolute_url(),
        tag=f"game:{game.name}",
        waiting=access.awaited_hands(_player(seat)).count(),
    )


def _player(seat: Seat) -> Player:
    assert seat.player is not None
    return seat.player


def _names(game: Game) -> list[str]:
    return seat_names(list(game.seats.select_related("player")))
