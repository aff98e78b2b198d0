"""Bring a running game's seats into line with their players' vacations and cover."""

from datetime import datetime, timedelta

from django.db.models import Q

from accounts.models import Player
from games import bot_levels, enqueue, stored
from games.announcements import Announcement, Kind
from games.models import Cover, Game, Hand, MovedBy, Seat
from games.notices import notify
from games.play import chat, deadlines
from games.play.hosting import agreements


def apply(
    game: Game, now: datetime, mailed: set[Player] | None = None, *, returned: Player | None = None
) -> None:
    """Also sets the deadlines, wakes the bots and settles any request. It may run twice.

    Nobody in `mailed` is mailed about a vacation, and whoever is mailed is added to it. `returned`
    has just taken a seat back from a bot, which the table is told. The caller holds the lock.
    """
    if game.status != Game.Status.RUNNING:
        return
    hands = stored.current_hands(game)
    kept = [(h, p) for h in hands if (p := h.seat.player) and not (h.seat.is_left or game.solo)]
    covers = _cover_ends(game, [player for _, player in kept], now)
    vacations = deadlines.vacation_ends(game, [hand for hand, _ in kept], now)
    present = [player for _, player in kept if player.pk not in covers]
    why = None
    for hand, player in kept:
        # With nobody present, bots would play the whole game at once, so none takes a seat.
        ended = _set_cover(game, hand, player, covers.get(player.pk), now, by_bot=bool(present))
        until = None if player.pk in covers else vacations.get(player.pk)
        announcement = _set_vacation(hand.seat, until, now)
        if said := _return(player, until, now) if ended or player == returned else announcement:
            chat.announce(game, said, now)
        if announcement:
            why = MovedBy.VACATION if hand.seat.vacation_until else MovedBy.RETURN
            if announcement.kind is Kind.VACATION and game.pace:
                _mail_others(game, announcement, present, set() if mailed is None else mailed, now)
    deadlines.recalculate(game, now, why)
    phase = hands[0].phase
    bots_due = any(hand.awaited and hand.seat.bot for hand in hands)
    if bots_due != phase.bots_due:
        phase.bots_due = bots_due
        phase.save(update_fields=["bots_due"])
    if bots_due:
        enqueue.bots(game.pk)
    agreements.settle(game, now)


def apply_at_start(game: Game, now: datetime) -> None:
    """Whoever is awaited hears of a vacation in their turn's mail, and needs no other."""
    hands = stored.current_hands(game)
    apply(game, now, {hand.seat.player for hand in hands if hand.awaited and hand.seat.player})


def leave_uncovered(game: Game, player: Player, now: datetime) -> None:
    """Take this game out of any cover that is running. `apply` then returns the seat."""
    player.covers.filter(game=game, starts_at__lte=now, ends_at__gt=now).update(ends_at=now)
    except_from_cover(game, player, now)


def except_from_cover(game: Game, player: Player, now: datetime) -> None:
    """Only from a running cover of all the player's games."""
    for cover in player.covers.filter(game=None, starts_at__lte=now, ends_at__gt=now):
        if game.name not in cover.except_in:
            cover.except_in.append(game.name)
            cover.save(update_fields=["except_in"])


def end_with_game(seats: list[Seat]) -> None:
    """The result, and a place in any rematch, are the player's and not the bot's."""
    for seat in seats:
        if seat.covered_until:
            seat.bot, seat.covered_until = "", None
            seat.save(update_fields=["bot", "covered_until"])


def _cover_ends(game: Game, players: list[Player], now: datetime) -> dict[int, datetime]:
    if not game.aids:
        return {}
    covers = Cover.objects.filter(Q(game=game) | Q(game=None), player__in=players)
    running = covers.filter(starts_at__lte=now, ends_at__gt=now).order_by("ends_at")
    return {c.player_id: c.ends_at for c in running if game.name not in c.except_in}


def _set_cover(
    game: Game, hand: Hand, player: Player, until: datetime | None, now: datetime, *, by_bot: bool
) -> bool:
    """True if the seat's cover has just ended."""
    seat, bot = hand.seat, bot_levels.STAND_IN if until and by_bot else ""
    was_until, was_waited_for = seat.covered_until, not (seat.bot or game.tournament_name)
    if (until, bot) == (was_until, seat.bot):
        return False
    seat.covered_until, seat.bot = until, bot
    seat.save(update_fields=["covered_until", "bot"])
    if until and until != was_until:
        chat.announce(game, Announcement(Kind.COVERED, player, until=until.isoformat()), now)
    elif was_until and not until:
        # Only a stopped clock starts afresh, or a minute's cover would renew any deadline.
        if was_waited_for:
            hand.asked_at, hand.extra_time, hand.moved_by = now, timedelta(0), ""
            hand.save(update_fields=["asked_at", "extra_time", "moved_by"])
        if was_until <= now:
            notify.cover_ended(seat, player, was_until, now)
        elif hand.awaited:
            notify.turn(seat, player, game.phase_number, now)
    return bool(was_until and not until)


def _return(player: Player, vacation_until: datetime | None, now: datetime) -> Announcement:
    if vacation_until and vacation_until > now:
        return Announcement(Kind.BOT_RELIEVED, player, until=vacation_until.isoformat())
    return Announcement(Kind.BACK, player)


def _set_vacation(seat: Seat, until: datetime | None, now: datetime) -> Announcement | None:
    """What to tell the table, if anything. A vacation that runs its course ends unannounced."""
    was_until = seat.vacation_until if seat.vacation_until and seat.vacation_until > now else None
    until = until if until and until > now else None
    if until == was_until:
        return None
    seat.vacation_until = until
    seat.save(update_fields=["vacation_until"])
    if seat.covered_until:
        return None
    if until is None:
        return Announcement(Kind.RETURNED, seat.player)
    kind = Kind.VACATION_CHANGED if was_until else Kind.VACATION
    return Announcement(kind, seat.player, until=until.isoformat())


def _mail_others(
    game: Game, vacation: Announcement, present: list[Player], mailed: set[Player], now: datetime
) -> None:
    assert vacation.player is not None
    notice = Announcement(Kind.GAMES_WAIT, vacation.player, **vacation.arguments)
    for other in present:
        if other != vacation.player and other not in mailed:
            mailed.add(other)
            notify.notice(other, game, f"vacation:{vacation.player.pk}:{now:%F}", notice)
