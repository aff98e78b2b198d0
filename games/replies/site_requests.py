"""What each request to the site does. Each gives the words that answer it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from accounts import limits, preferences
from accounts.models import Player
from games import bot_levels
from games.clock import nudges, pauses, vacations
from games.engines import registry
from games.engines.core.errors import OrderError
from games.engines.core.phrases import listed
from games.errors import TableError
from games.lobby import creation, invitations, joining
from games.lobby.joining import SeatRequest
from games.models import Game, Seat
from games.play import control
from games.queries import access
from games.queries.table import table
from games.replies import lookups
from games.replies.parsing import durations, new_games, request_lines
from games.replies.parsing.request_lines import Request
from mailroom.consent import opt_outs

_REPEATS_ANSWERED = 3
_SETTINGS = {
    "name": preferences.set_name,
    "timezone": preferences.set_zone,
    "quiet": preferences.set_quiet,
    "digest": preferences.set_digest,
    "remind": preferences.set_reminder,
    "receipts": preferences.set_receipts,
}


@dataclass
class Asker:
    player: Player
    about: Game | None
    token: str
    now: datetime
    # The mail that they answered asked them to confirm a resignation; and whether to ask now.
    was_resigning: bool = False
    resigning: bool = False
    shown: list[int] = field(default_factory=list)  # the seats that they asked to see
    changed: bool = False  # a request has changed something
    made: Game | None = None  # a game that they have just made, or joined as a rematch

    @property
    def game(self) -> Game:
        """Read afresh, since an earlier request may have started it."""
        if self.about:
            return Game.objects.get(pk=self.about.pk)
        latest = list(access.games_of(self.player)[:2])
        if not latest or (latest[1:] and latest[1].status != Game.Status.FINISHED):
            example = latest[0].name if latest else "NAME"
            raise TableError(f"Say which game first, with a line such as 'game {example}'.")
        return latest[0]


def answer(asker: Asker, request: Request) -> str:
    """A request that cannot be met changes nothing, and hinders no other."""
    try:
        with transaction.atomic():
            if request.verb in _SETTINGS:
                words = "on" if str(request) == "digest daily" else request.words
                said = _SETTINGS[request.verb](asker.player, words)
            else:
                said = _VERBS[request.verb](asker, request.words)
    except (TableError, OrderError, preferences.PreferenceError) as error:
        return f'Refused "{request}": {error}'
    if request.verb not in request_lines.QUESTIONS and (request.words or request.verb in _VERBS):
        # An auto-reply may send one request for ever, though only the first changes anything.
        key = f"asked:{asker.player.pk}:{asker.about}:{request}"
        asker.changed |= limits.allow(key, limit=_REPEATS_ANSWERED, per=timedelta(hours=1))
    return said


def _new(asker: Asker, words: str) -> str:
    about = registry.find(asker.about.title) if asker.about else registry.DEFAULT
    wish, player = new_games.read(words, about), asker.player
    if _is_repeat(asker, f"new {words}"):
        return "You have just asked for that game, and it was made once."
    people = dict.fromkeys([player.email, *wish.addresses])
    alone = len(people) == 1
    if wish.solo and not wish.title.solo:
        raise TableError(f"{wish.title.name} has no solo game. Leave out 'solo' to play the bots.")
    if wish.solo and (wish.bots or not alone):
        raise TableError("A solo game is for you alone. Leave out 'solo', or the other players.")
    bots = [SeatRequest(bot=bot) for bot in wish.bots]
    if alone and not (bots or wish.solo):
        bots = creation.quick_bots(wish.title)
    game = creation.create(
        player,
        title=wish.title.id,
        options=wish.options,
        seats=[*map(SeatRequest, people), *bots],
        pace=replace(wish.pace, time_zone=player.time_zone),
        now=asker.now,
    )
    if words:
        return _made(asker, game)
    others = [f"'new {t.name.lower()}'" for t in registry.TITLES.values() if t is not wish.title]
    advice = f"To play with friends, write '{new_games.example(wish.title)}'."
    return f"{_made(asker, game)} {advice}" + f" There is also {listed(others, 'or')}." * bool(
        others
    )


def _rematch(asker: Asker, words: str) -> str:
    return _made(
        asker, creation.rematch(asker.game, asker.player, asker.now, level=new_games.level(words))
    )


def _made(asker: Asker, game: Game) -> str:
    asker.made, seen = game, table(game, None)
    chosen = ", ".join(value or label for label, value in seen.settings)
    what = seen.title.name + (f" ({chosen})" if chosen else "")
    if game.solo:
        return f"Your game is {game}: {what}, solo. It has started, and has no deadlines."
    begins = "It starts when everyone has joined" if not seen.phase else "It has started"
    return (
        f"Your game is {game}: {what} for {len(seen.places)}, {game.pace.in_words()}. "
        f"{begins}. {seen.likely_length}"
    )


def _join(asker: Asker, words: str) -> str:
    joining.join(asker.game, asker.player, now=asker.now)
    return f"You have joined {asker.game}."


def _decline(asker: Asker, words: str) -> str:
    game = asker.game
    if invitation := access.invitation_of(game, asker.player):
        joining.decline(game, invitation)
    elif game.status == Game.Status.OPEN and (seat := access.seat_of(game, asker.player)):
        joining.leave(game, seat)
    else:
        raise TableError(f"{game} has started. To leave it, write 'resign'.")
    return f"You have declined {game}."


def _invite(asker: Asker, words: str) -> str:
    wanted, _, replaced = words.lower().partition(" instead of ")
    game, addresses = asker.game, new_games.addresses(wanted)
    if _is_repeat(asker, f"invite {game} {words}"):
        return "You have just asked for that, and it was done once."
    if game.status != Game.Status.OPEN:
        if not addresses:
            raise TableError(f"{game} has started. Only a substitute can be invited, by address.")
        return invitations.invite_substitute(game, asker.player, addresses[0])
    if (seat := game.seats.filter(access.VACANT, invited=replaced).first()) is None:
        raise TableError(
            f"{replaced} has no unanswered invitation to {game}."
            if replaced
            else f"Every seat is taken or offered. Write 'invite {wanted} instead of ADDRESS'."
        )
    level = new_games.level(wanted) or bot_levels.USUAL
    request = SeatRequest(addresses[0]) if addresses else SeatRequest(bot=level)
    joining.fill(game, asker.player, seat.number, request, asker.now)
    return f"{addresses[0]} is invited to {game}." if addresses else f"A {level} bot has the seat."


def _is_repeat(asker: Asker, line: str) -> bool:
    return not limits.allow(f"{asker.token}:{line.lower()}", limit=1, per=timedelta(hours=1))


def _back(asker: Asker, words: str) -> str:
    player = asker.player
    lost = Seat.objects.filter(Q(owner=player) | (Q(player=player, resigned=False) & ~Q(bot="")))
    running = lost.filter(game__status=Game.Status.RUNNING, game__played_out=False).select_related(
        "game"
    )
    said = [vacations.end(player, asker.now)]
    said += [control.take_back(seat.game, player, asker.now) for seat in running.order_by("game")]
    return " ".join(filter(None, said)) or "You have no vacation to end and no seat to take back."


def _vacation(asker: Asker, words: str) -> str:
    if words.lower() in ("off", "over"):
        return vacations.end(asker.player, asker.now) or "You were not on vacation."
    days = durations.read_days(words, asker.player, asker.now)
    return f'{vacations.start(asker.player, days, asker.now)} Reply "back" to end it early.'


def _pause(asker: Asker, words: str) -> str:
    days = durations.read_days(words, asker.player, asker.now)
    return pauses.ask(asker.game, asker.player, days, asker.now)


def _resign(asker: Asker, words: str) -> str:
    if asker.was_resigning:
        return control.resign(asker.game, asker.player, asker.now)
    control.seat_in_play(asker.game, asker.player)
    asker.resigning = True
    return (
        f"You have not resigned yet. A bot would play your seat in {asker.game} for good. "
        'If you mean it, reply "confirm" to this mail.'
    )


def _confirm(asker: Asker, words: str) -> str:
    return _resign(asker, words) if asker.was_resigning else "There is nothing to confirm."


def _invitations(asker: Asker, words: str) -> str:
    if words.lower() == "off":
        opt_outs.stop(asker.player.email, "invitations")
        return "Nobody can invite you by mail now."
    opt_outs.resume(asker.player.email, "invitations")
    return "You can be invited by mail."


def _show(asker: Asker, words: str) -> str:
    asker.shown += lookups.seats(asker.game, asker.player, words)
    return ""


_VERBS: dict[str, Callable[[Asker, str], str]] = {
    "new": _new,
    "rematch": _rematch,
    "join": _join,
    "decline": _decline,
    "invite": _invite,
    "invitations": _invitations,
    "nudge": lambda asker, _: nudges.nudge(asker.game, asker.player, asker.now),
    "pause": _pause,
    "resume": lambda asker, _: pauses.resume(asker.game, asker.player, asker.now),
    "vacation": _vacation,
    "back": _back,
    "resign": _resign,
    "confirm": _confirm,
    "trust": lambda asker, _: "There is no address to trust.",
    "show": _show,
    "card": lambda asker, words: lookups.card(asker.player, asker.about, words),
    "rules": lambda asker, words: lookups.rules(asker.player, asker.about, words),
}
