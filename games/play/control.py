"""Who plays a seat in a running game: its player, a bot in their place, or a substitute."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.dispatch import Signal

from accounts.hours import Hours
from accounts.models import Player
from games import bot_levels, stored
from games.announcements import Announcement, Kind
from games.engines.core.phrases import count
from games.errors import RequestError
from games.models import FormerSeat, Game, Hand, Seat, new_key
from games.notices import notify
from games.play import absences, chat
from games.play.hosting import succession
from games.play.locking import locked
from games.queries import history
from mailroom import tokens

# Sent with `game` and `player` before a substitute is seated. A receiver refuses by raising.
checking_substitute = Signal()


def give_to_bot(game: Game, seat: Seat, announcement: Announcement, now: datetime) -> None:
    """The caller holds the lock."""
    seat.bot, seat.key, seat.queue = bot_levels.STAND_IN, new_key(), {}
    seat.covered_until, seat.vacation_until, seat.agreed = None, None, False
    seat.save()
    chat.announce(game, announcement, now)
    _restart_clock(game, seat, now)


def resign(game: Game, player: Player, now: datetime) -> str:
    with locked(game.pk) as game:
        seat = seat_in_play(game, player)
        if seat.resigned or game.played_out:
            return f"You have no more to do in {game}."
        # When a substitute resigns, the seat's owner can still take it back.
        if seat.owner:
            _change_player(seat, seat.owner, owner=None)
        else:
            seat.resigned, seat.substitution = True, ""
        kind = Kind.GONE if player.is_barred else Kind.RESIGNED
        give_to_bot(game, seat, Announcement(kind, player), now)
    if game.status == Game.Status.CANCELLED:
        return f"The others had agreed to call {game} off, so it has ended and counts for nothing."
    return f"You have resigned from {game}. A bot plays your seat from here."


def resign_any_seat(game: Game, player: Player, now: datetime) -> None:
    """Resign the player's seat if they have one, even while a substitute is playing it."""
    with locked(game.pk) as game:
        if game.status == Game.Status.RUNNING and not game.played_out:
            give_up_lent_seat(game, player)
            if game.seats.filter(player=player).exists():
                resign(game, player, now)


def give_up_lent_seat(game: Game, player: Player) -> None:
    """Their substitute now has the seat for good. The caller holds the lock."""
    game.seats.filter(owner=player).update(owner=None, substitution="")


def take_back(game: Game, player: Player, now: datetime) -> str:
    with locked(game.pk) as game:
        check_running(game)
        seat = game.seats.filter(Q(owner=player) | Q(player=player)).first()
        if seat is None or seat.resigned or game.played_out:
            raise RequestError(f"You have no seat to take back in {game}.")
        absences.leave_uncovered(game, player, now)
        if seat.player == player and seat.covered_until:
            absences.apply(game, now)
            return _welcome_back(game, seat, player, now)
        if seat.person == player:
            return f"Your seat in {game} is yours already."
        if seat.player and seat.player != player:
            announcement = Announcement(Kind.RELIEVED, player)
            notify.notice(seat.player, game, f"relieved:{seat.key}", announcement)
            _change_player(seat, player, owner=None)
        if player.pk == seat.starter_id:
            seat.substitution = ""
        _give_to_person(game, seat, player, now, returning=True)
    return _welcome_back(game, seat, player, now)


def substitute(game: Game, seat: Seat, player: Player, now: datetime) -> None:
    """Give a seat that a bot has taken over to another person. The caller holds the lock."""
    checking_substitute.send(Game, game=game, player=player)
    leaver = seat.player
    assert leaver is not None
    owner = seat.owner or (None if seat.resigned else leaver)
    if owner == leaver:
        notify.notice(leaver, game, f"lent:{seat.key}", Announcement(Kind.SEAT_LENT, player))
    _change_player(seat, player, owner=owner)
    seat.had_substitute = True
    if player.pk == seat.starter_id:
        seat.substitution = ""
    elif seat.substitution:
        seat.substitution = Seat.Substitution.IN_FORCE
    chat.announce(game, Announcement(Kind.TOOK_OVER, player, leaver), now)
    _give_to_person(game, seat, player, now, returning=False)


def note_offer(seat: Seat, *, arranged: bool) -> None:
    """A substitute has been invited: `arranged` if by an organiser or by the seat's starter."""
    # The bot's turns stay misses meanwhile, or an address that never answers would excuse them.
    if seat.substitution != Seat.Substitution.IN_FORCE:
        offered = arranged and not seat.starter_resigned
        seat.substitution = Seat.Substitution.OFFERED if offered else ""
        seat.save(update_fields=["substitution"])


def relieve(game: Game, seat: Seat, player: Player, now: datetime) -> None:
    """An organiser takes the seat from someone who is playing it. The caller holds the lock."""
    if not seat.starter_resigned:
        seat.substitution = Seat.Substitution.IN_FORCE
    give_to_bot(game, seat, Announcement(Kind.MINDED, player), now)


def seat_in_play(game: Game, player: Player) -> Seat:
    check_running(game)
    if (seat := game.seats.filter(player=player).first()) is None:
        raise RequestError(f"You have no seat in {game}.")
    return seat


def awaited_people(game: Game) -> list[Hand]:
    """The hands that the game is waiting for, apart from bots'."""
    return [hand for hand in stored.current_hands(game) if hand.awaited and hand.seat.person]


def check_running(game: Game) -> None:
    if game.status == Game.Status.OPEN:
        raise RequestError(f"{game} has not started yet.")
    check_not_called_off(game)
    if game.status != Game.Status.RUNNING:
        raise RequestError(f"{game} is over.")


def check_not_called_off(game: Game) -> None:
    if game.status == Game.Status.CANCELLED:
        raise RequestError(f"{game} was called off.")


def check_casual_game(game: Game, what: str) -> None:
    """Refuse in a solo or tournament game. `what` is the action, such as "pause it"."""
    if game.solo:
        raise RequestError(
            f"{game} is a solo game with no deadlines, so there is no need to {what}."
        )
    if game.tournament_name:
        raise RequestError(
            f"{game} is part of {game.tournament_label}, so only an organiser can {what}. "
            "Ask them, with a line that starts 'organiser'."
        )


def revoke_tokens(seat: Seat) -> None:
    for kind in notify.SEAT_TOKENS:
        tokens.revoke(kind=kind, target=seat.target)


def _welcome_back(game: Game, seat: Seat, player: Player, now: datetime) -> str:
    said = [f"You have your seat in {game} again."]
    if turns := history.turns_covered(seat):
        said.append(f"A bot played {count(turns, 'turn')} for you.")
    seat.refresh_from_db(fields=["vacation_until"])
    if seat.vacation_until and seat.vacation_until > now:
        until = Hours.of(player).in_words(seat.vacation_until, now)
        said.append(f"Your vacation still runs, until {until}.")
    return " ".join(said)


def _change_player(seat: Seat, player: Player, *, owner: Player | None) -> None:
    if seat.player:
        FormerSeat.objects.create(seat=seat, player=seat.player)
    seat.player, seat.owner, seat.resigned, seat.seen_at = player, owner, False, None
    seat.away_since, seat.news_read_to, seat.chat_read_to = None, 0, 0
    seat.agreed, seat.queue = False, {}
    seat.covered_until = seat.vacation_until = None
    revoke_tokens(seat)


def _give_to_person(
    game: Game, seat: Seat, player: Player, now: datetime, *, returning: bool
) -> None:
    seat.bot, seat.misses_in_a_row, seat.invited, seat.key = "", 0, "", new_key()
    seat.save()
    if _restart_clock(game, seat, now, player if returning else None).awaited:
        notify.turn(seat, player, game.phase_number, now)


def _restart_clock(game: Game, seat: Seat, now: datetime, returned: Player | None = None) -> Hand:
    """Whoever takes a seat gets a whole phase's time."""
    hand = seat.hands.get(phase__number=game.phase_number)
    hand.asked_at, hand.deadline, hand.due_at, hand.extra_time = now, None, None, timedelta(0)
    hand.moved_by = ""
    hand.save()
    succession.hand_on_if_left(game, now)
    absences.apply(game, now, returned=returned)
    return hand
