"""What a table's group chat is owed, and its words. It is told only what a spectator may see.

A phase brings two posts at most: who is awaited, and who is last. Each round brings its story.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import hours
from games.engines import registry
from games.engines.core.phrases import listed, ordinal
from games.models import Game, Hand, Seat
from games.queries import access, history, seats
from games.queries.names import seat_names
from mailroom.outbound.outbox import Postpone
from notifications import destinations, group_pages, kinds, policy, recording
from notifications.messages import Line, Message, Person, quoted
from notifications.models import Delivery, Notification
from notifications.recording import Owed

# The kinds of notification.
GREETING, TURN, LAST = "table-greeting", "table-turn", "table-last"
STORY, RESULT = "table-story", "table-result"
# The least time between two posts that ask for a move. A phase that ends sooner gets none.
GAP = timedelta(minutes=5)
# A pause may be ended early.
RECHECK_PAUSE = timedelta(minutes=30)


def register() -> None:
    wordings = {GREETING: _greeting, TURN: _turn, LAST: _turn, STORY: _story, RESULT: _result}
    for kind, word in wordings.items():
        kinds.register(kind, word)
    group_pages.register("game", _page)


def group(game_id: int) -> str:
    return f"game:{game_id}"


def is_connected(game_id: int) -> bool:
    """Only while whoever gave the address may see the game. They may have left a rematch."""
    given = destinations.of_group(group(game_id)).select_related("owner")
    return any(access.find(str(game_id), each.owner) for each in given)


def _page(game_id: int) -> group_pages.GroupPage | None:
    if (game := Game.objects.filter(pk=game_id).first()) is None:
        return None
    path = reverse("game", args=[game.name], query={"sheet": "channel"})
    return group_pages.GroupPage(game.name, path)


def owed(game: Game, hands: Sequence[Hand], *, ended_round: int) -> list[Owed]:
    """As a phase opens. `ended_round` is the round that the phase before it finished, or 0."""
    due = [_owed(STORY, game, round=ended_round)] if ended_round else []
    if game.status == Game.Status.FINISHED:
        due.append(_owed(RESULT, game))
    elif _awaited(hands):
        due.append(_owed(TURN, game))
    return due


def note_called_off(game: Game) -> None:
    recording.record(_owed(RESULT, game))


def note_if_one_is_left(game: Game, hands: Sequence[Hand]) -> None:
    """After a turn is handed in. The caller holds the lock."""
    if _one_is_left(hands):
        recording.record(_owed(LAST, game))


def _owed(kind: str, game: Game, **facts: int) -> Owed:
    facts |= {"game": game.pk, "phase": game.phase_number}
    return Owed(kind=kind, cause=_cause(kind, game), group=group(game.pk), facts=facts)


def _cause(kind: str, game: Game) -> str:
    return f"{kind}:{game.pk}:{game.phase_number}"


def _awaited(hands: Sequence[Hand]) -> list[Hand]:
    return [hand for hand in hands if hand.awaited and _is_in_person(hand.seat)]


def _is_in_person(seat: Seat) -> bool:
    return not (seat.bot or seat.covered_until)


def _one_is_left(hands: Sequence[Hand]) -> bool:
    asked = sum(hand.must_act and _is_in_person(hand.seat) for hand in hands)
    return asked > 1 and len(_awaited(hands)) == 1


def _game(notification: Notification) -> Game | None:
    game_id = notification.facts["game"]
    return Game.objects.filter(pk=game_id).first() if is_connected(game_id) else None


def _greeting(notification: Notification) -> Message | None:
    if (game := _game(notification)) is None:
        return None
    title = registry.find(game.title).name
    lines = [Line("This chat will hear whose move it is, each round's story and the result.")]
    if game.status == Game.Status.RUNNING and not _has(TURN, game):
        hands = _hands(game)
        lines += _due_lines(game, _awaited(hands), seat_names([hand.seat for hand in hands]))
    heading = Line("{game}, a game of {title}, is connected", game=game.name, title=title)
    return Message(heading, tuple(lines), game.get_absolute_url())


def _has(kind: str, game: Game) -> bool:
    """Whether the table's present channel has this phase's post of that kind, or is owed it."""
    return _deliveries(game).filter(notification__cause=_cause(kind, game)).exists()


def _deliveries(game: Game) -> QuerySet[Delivery]:
    return Delivery.objects.filter(destination__group=group(game.pk))


def _turn(notification: Notification) -> Message | None:
    game, now = _game(notification), timezone.now()
    if game is None or game.phase_number != notification.facts["phase"]:
        return None
    hands = _hands(game)
    awaited = _awaited(hands)
    if not awaited or (notification.kind == TURN and _has(LAST, game)):
        return None
    if (until := _wait_until(game, awaited, now)) > now:
        raise Postpone(until)
    names = seat_names([hand.seat for hand in hands])
    who = listed(names[hand.seat.number] for hand in awaited)
    sentence = "{game}, {phase}: waiting for {who}"
    if _one_is_left(hands):
        sentence = "{game}, {phase}: only {who} is left to move"
    return Message(
        Line(sentence, game=game.name, phase=hands[0].phase.label, who=who),
        tuple(_due_lines(game, awaited, names, named=False)),
        game.get_absolute_url(),
        tag=group(game.pk),
        mentions=tuple(
            Person(names[seat.number], {} if _on_vacation(seat, now) else seat.player.chat_handles)
            for seat in (hand.seat for hand in awaited)
            if seat.player
        ),
    )


def _on_vacation(seat: Seat, now: datetime) -> bool:
    return seat.vacation_until is not None and seat.vacation_until > now


def _wait_until(game: Game, awaited: Sequence[Hand], now: datetime) -> datetime:
    """So that a table which plays live does not flood its chat."""
    times = [now]
    if game.paused_until:
        times.append(min(game.paused_until, now + RECHECK_PAUSE))
    looks = [hand.seat.seen_at for hand in awaited]
    if all(looks):
        times.append(min(filter(None, looks)) + policy.JUST_LOOKED)
    asked = _deliveries(game).filter(
        notification__kind__in=(TURN, LAST), status=Delivery.Status.SENT
    )
    if last := asked.aggregate(last=Max("finished_at"))["last"]:
        times.append(last + GAP)
    return max(times)


def _due_lines(
    game: Game, awaited: Sequence[Hand], names: Sequence[str], *, named: bool = True
) -> list[Line]:
    """A line for each deadline. Unless `named`, one that they all share needs no names."""
    by_deadline = defaultdict(list)
    for hand in awaited:
        by_deadline[hand.deadline].append(names[hand.seat.number])
    clock = hours.Hours(hours.zone(game.time_zone), None, None)
    lines = []
    for deadline, people in by_deadline.items():
        when, who = deadline and clock.with_date(deadline), listed(people)
        if named or len(by_deadline) > 1:
            sentence = "Waiting for {who}, due {when}." if when else "Waiting for {who}."
            lines.append(Line(sentence, who=who, when=when))
        elif when:
            lines.append(Line("Due {when}.", when=when))
    return lines


def _story(notification: Notification) -> Message | None:
    if (game := _game(notification)) is None:
        return None
    number, names = notification.facts["round"], seat_names(_seats(game))
    story = history.recap_round(game, names, number, before=notification.facts["phase"])
    title = Line("{game}: the story of round {number}", game=game.name, number=number)
    return Message(title, tuple(map(quoted, story)), game.get_absolute_url()) if story else None


def _result(notification: Notification) -> Message | None:
    if (game := _game(notification)) is None:
        return None
    if game.status == Game.Status.CANCELLED or game.void:
        ending = "{game} is over, and its result is void" if game.void else "{game} is called off"
        lines: tuple[Line, ...] = (Line("It counts for nothing."),)
        return Message(Line(ending, game=game.name), lines, game.get_absolute_url())
    standings = seats.standings(game, _seats(game), None)
    winners = listed(row.short_name for row in standings if row.place == 1)
    title = Line("{game} is over: {winners} won", game=game.name, winners=winners)
    if game.solo:
        title = Line("{game} is over", game=game.name)
    lines = tuple(
        Line("{place}: {who}, {how}", place=ordinal(row.place), who=row.name, how=row.summary)
        for row in standings
    )
    return Message(title, lines, game.get_absolute_url(), tag=group(game.pk))


def _hands(game: Game) -> list[Hand]:
    hands = Hand.objects.filter(phase__game=game, phase__number=game.phase_number)
    hands = hands.select_related("seat__player", "phase").defer("cards", "phase__state")
    return list(hands.order_by("seat__number"))


def _seats(game: Game) -> list[Seat]:
    return list(game.seats.select_related("player"))
