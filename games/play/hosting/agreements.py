"""Ask a table to agree to a pause, a pace or calling off, and act once everyone has.

A game has one request at a time. Except for `answer`, the caller holds the lock.
"""

from datetime import datetime, timedelta
from typing import Any

import msgspec

from accounts import limits
from accounts.hours import Hours
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines.core.phrases import count, listed
from games.errors import RequestError
from games.models import Game, Seat
from games.models.agreement import Agreement, Matter
from games.notices import notify
from games.pace import DAY, Pace, whole_minute
from games.play import chat, deadlines
from games.play.hosting import calling_off
from games.play.locking import locked
from games.queries.hosting import requests

# Of each matter, in one game. Further requests show on the page and in turn mails only.
MAILED_A_DAY = 2


def ask(game: Game, player: Player, matter: Matter, now: datetime, **terms: Any) -> str:
    """To ask for what is being asked for is to agree. A request replaces its asker's last one."""
    seats = _seats(game)
    own = next((seat for seat in seats if seat.player == player), None)
    if request := game.open_request(now):
        if (request.matter, request.terms) == (matter, terms):
            return _agree(game, player, now)
        if requests.asker(game, request, seats) != player:
            asked = requests.announcement(game, request, seats).in_words()
            raise RequestError(f"The table has another request to settle first. {asked}")
        chat.announce(game, Announcement(Kind.REQUEST_REPLACED, player), now)
    replaced = "Your earlier request is withdrawn. " if request else ""
    request = Agreement(matter, terms, own.number if own else None, now)
    store(game, request)
    game.seats.update(agreed=False)
    game.seats.filter(player=player).update(agreed=True)
    if undecided := requests.undecided(request, _seats(game)):
        chat.announce(game, Announcement(request.wording.asked, player, **terms), now)
        question = Announcement(request.wording.question, player, **terms)
        if _may_mail(game, question):
            for other in filter(None, (seat.player for seat in undecided)):
                notify.question(other, game, request.id, question)
    return replaced + _go_ahead_if_agreed(game, request, player, now)


def answer(game: Game, player: Player, shown: str, now: datetime, *, agrees: bool) -> str:
    """`shown` is the id of the request that the player was looking at."""
    with locked(game.pk) as game:
        request, _ = _to_answer(game, player, now)
        if shown != request.id:
            asked = requests.announcement(game, request, _seats(game)).in_words()
            raise RequestError(f"Read the table's latest request, then answer again. {asked}")
        return _agree(game, player, now) if agrees else refuse(game, player, now)


def _agree(game: Game, player: Player, now: datetime) -> str:
    request, seat = _to_answer(game, player, now)
    if seat and not seat.agreed:
        seat.agreed = True
        seat.save(update_fields=["agreed"])
        if requests.undecided(request, _seats(game)):
            chat.announce(game, Announcement(Kind.AGREED, player), now)
    return _go_ahead_if_agreed(game, request, player, now)


def refuse(game: Game, player: Player, now: datetime) -> str:
    """One refusal ends a request. Its asker withdraws it in the same way."""
    request, _ = _to_answer(game, player, now)
    store(game, None)
    chat.announce(game, refusal := Announcement(request.wording.refused, player), now)
    if _may_mail(game, refusal):
        notify.notice_to_others(game, player, f"refused:{request.id}", refusal)
    return f"{game} will not {_in_words(request)}."


def settle(game: Game, now: datetime) -> None:
    """After the people at the table have changed: the last one to answer may have left."""
    if (request := game.open_request(now)) is None:
        return
    seats = _seats(game)
    if request.seat is not None and not seats[request.seat].agreed:
        drop(game, now)
    elif request.matter is Matter.CALL_OFF and requests.absent_starter(seats):
        drop(game, now, Kind.CALL_OFF_DROPPED)
    elif not requests.undecided(request, seats):
        _carry_out(game, request, None, now)


def drop(game: Game, now: datetime, why: Kind = Kind.REQUEST_LAPSED) -> None:
    store(game, None)
    chat.announce(game, news := Announcement(why), now)
    if _may_mail(game, news):
        notify.notice_to_others(game, None, f"dropped:{now:%F %R}", news)


def store(game: Game, request: Agreement | None) -> None:
    game.request = msgspec.to_builtins(request)
    game.save(update_fields=["request"])


def _to_answer(game: Game, player: Player, now: datetime) -> tuple[Agreement, Seat | None]:
    if (request := game.open_request(now)) is None:
        raise RequestError(f"Nothing in {game} is waiting for agreement. It may have been settled.")
    seat = game.seats.filter(player=player).first()
    is_own = requests.asker(game, request, _seats(game)) == player
    if not (is_own or (seat and seat.has_a_say(request.matter))):
        raise RequestError(f"You are not playing in {game}, so it does not wait for your answer.")
    return request, seat


def _go_ahead_if_agreed(game: Game, request: Agreement, player: Player, now: datetime) -> str:
    if not (undecided := requests.undecided(request, _seats(game))):
        _carry_out(game, request, player, now)
        return _done(game, request, player, now)
    names = listed(seat.player.name for seat in undecided if seat.player)
    return f"{game} will {_in_words(request)} once {names} agree{'s' * (len(undecided) == 1)}."


def _carry_out(game: Game, request: Agreement, last: Player | None, now: datetime) -> None:
    """Everyone is told but `last`, whose answer completed it."""
    store(game, None)
    if request.matter is Matter.CALL_OFF:
        calling_off.call_off(game, Announcement(Kind.CALL_OFF_AGREED, game=game.name), now, last)
        return
    if request.matter is Matter.PAUSE:
        deadlines.pause_until(game, whole_minute(now + request.terms["days"] * DAY), now)
        news, cause = Announcement(Kind.PAUSED, **request.terms), f"paused:{now:%F %H}"
    else:
        deadlines.change_pace(game, Pace.from_json(request.terms["pace"]), now)
        news, cause = Announcement(Kind.PACE_AGREED, **request.terms), f"pace:{request.id}"
    chat.announce(game, news, now)
    notify.notice_to_others(game, last, cause, news)


def _in_words(request: Agreement) -> str:
    """To follow "will" or "will not"."""
    if request.matter is Matter.PAUSE:
        return f"pause for {count(request.terms['days'], 'day')}"
    if request.matter is Matter.PACE:
        return f"change to {Pace.from_json(request.terms['pace']).in_words()}"
    return "be called off"


def _done(game: Game, request: Agreement, reader: Player, now: datetime) -> str:
    if request.matter is Matter.PAUSE and game.paused_until:
        return (
            f"{game} is paused until {Hours.of(reader).in_words(game.paused_until, now)}. "
            "Moves can still be made, and anyone at the table can resume it."
        )
    if request.matter is Matter.PACE:
        return f"{game} now has {game.pace.in_words()}."
    return calling_off.done(game)


def _may_mail(game: Game, news: Announcement) -> bool:
    """Asking again and again must not fill the others' mailboxes."""
    key = f"request:{game.pk}:{news.kind.value}"
    return limits.allow(key, limit=MAILED_A_DAY, per=timedelta(days=1))


def _seats(game: Game) -> list[Seat]:
    return list(game.seats.select_related("player"))
