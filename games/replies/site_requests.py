"""Carry out a reply's requests to the site, such as `pause` or `new`. Each returns its answer."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import limits, preferences
from accounts.models import Player
from games.announcements import title_with_options
from games.clock import cover, nudges, pauses, vacations
from games.engines import registry
from games.engines.core.errors import OrderError
from games.engines.core.lines import tidy
from games.engines.core.phrases import listed
from games.errors import RequestError
from games.lobby import creation, joining
from games.lobby.joining import SeatRequest
from games.models import Game, Seat
from games.pace import span_in_words
from games.play import control
from games.play.hosting import agreements
from games.queries import access
from games.queries.table import table
from games.replies import absence_requests, host_requests, lookups
from games.replies.parsing import durations, intents, new_games, request_lines
from games.replies.parsing.reply_text import Block
from games.replies.parsing.request_lines import Request
from games.replies.requester import Requester
from mailroom.consent import opt_outs

# These decide whether the player has the seat that their moves need. Others come after the moves.
BEFORE_MOVES = ("join", "decline", "back")

_REPEATS_ANSWERED = 3
_SETTINGS = {
    "name": preferences.set_name,
    "timezone": preferences.set_zone,
    "quiet": preferences.set_quiet,
    "digest": preferences.set_digest,
    "remind": preferences.set_reminder,
    "receipts": preferences.set_receipts,
}


def answer_all(
    requester: Requester, block: Block, *, before_moves: bool | None = None
) -> list[str]:
    """The block's requests, once each: all of them, or those due before or after its moves."""
    requests = dict.fromkeys(request for request in block.requests if request.verb != "games")
    if not requests and (short := _short_answer(requester, block)):
        requests = {Request(short): None}
    due = (r for r in requests if before_moves in (None, r.verb in BEFORE_MOVES))
    return list(filter(None, (_answer(requester, request) for request in due)))


def _short_answer(requester: Requester, block: Block) -> str:
    """What a bare "yes" or "no" asks for, in a reply to a mail that put one question."""
    facts, says_yes = requester.facts, "yes" in map(tidy, block.lines)
    if facts.get("resigning") or facts.get("calling_off"):
        return "confirm" if says_yes else ""
    if not facts.get("is_question"):
        return ""
    if intents.objects(block.text):
        return "refuse"
    return "agree" if intents.accepts(block.text) else ""


def _answer(requester: Requester, request: Request) -> str:
    """A refused request changes nothing, and the others still go ahead."""
    try:
        with transaction.atomic():
            if request.verb in _SETTINGS:
                words = "on" if str(request) == "digest daily" else request.words
                text = _SETTINGS[request.verb](requester.player, words)
            else:
                text = _VERBS[request.verb](requester, request.words)
    except (RequestError, OrderError, preferences.PreferenceError) as error:
        return f'Refused "{request}": {error}'
    if request.verb not in request_lines.QUESTIONS and (request.words or request.verb in _VERBS):
        # An auto-responder can repeat a request for ever, so only the first few count as a change.
        key = f"asked:{requester.player.pk}:{requester.about}:{request}"
        requester.changed |= limits.allow(key, limit=_REPEATS_ANSWERED, per=timedelta(hours=1))
    return text


def _new(requester: Requester, words: str) -> str:
    about = registry.find(requester.about.title) if requester.about else registry.DEFAULT
    player = requester.player
    friends, rest = host_requests.take_friends(player, words)
    asked = new_games.read(rest, about)
    if requester.is_repeat(f"new {words}"):
        return "You have just asked for that game, and it was made once."
    people: list[Player | str] = [*dict.fromkeys([player.email, *asked.addresses]), *friends]
    alone = len(people) == 1
    if asked.solo and not asked.title.solo:
        raise RequestError(
            f"{asked.title.name} has no solo game. Leave out 'solo' to play the bots."
        )
    if asked.solo and (asked.bots or not alone):
        raise RequestError("A solo game is for you alone. Leave out 'solo', or the other players.")
    bots = [SeatRequest(bot=bot) for bot in asked.bots]
    if alone and not (bots or asked.solo):
        bots = creation.quick_bots(asked.title)
    game = creation.create(
        player,
        title=asked.title.id,
        options=asked.options,
        seats=[*map(SeatRequest.inviting, people), *bots],
        pace=replace(asked.pace, time_zone=player.time_zone),
        now=requester.now,
    )
    if words:
        return _describe_new_game(requester, game) + _quicker_kind(asked, game, len(people))
    others = [f"'new {t.name.lower()}'" for t in registry.TITLES.values() if t is not asked.title]
    advice = f"To play with friends, write '{new_games.example(asked.title)}'."
    if others:
        advice += f" There is also {listed(others, 'or')}."
    return f"{_describe_new_game(requester, game)} {advice}"


def _quicker_kind(asked: new_games.GameRequest, game: Game, people: int) -> str:
    """A mail gets the default kind of game, so its writer hears what the form would have chosen."""
    option, seats = asked.title.kind_option, people + len(asked.bots)
    if people < 2 or not (option and option.among_people) or option.name in asked.options:
        return ""
    waits = asked.title.typical_waits(game.options | {option.name: option.among_people}, seats)
    length = span_in_words(game.pace.lengths(waits, people, seats - people)[0])
    name = option.kinds[option.among_people].name.lower()
    return f" Next time, start with 'new {name}' for a game of about {length}."


def _rematch(requester: Requester, words: str) -> str:
    level = new_games.level(words)
    game = creation.rematch(requester.game, requester.player, requester.now, level=level)
    return _describe_new_game(requester, game)


def _describe_new_game(requester: Requester, game: Game) -> str:
    requester.new_game, view = game, table(game, None)
    what = title_with_options(game.title, game.options)
    if game.solo:
        return f"Your game is {game}: {what}, solo. It has started, and has no deadlines."
    begins = "It starts when everyone has joined" if not view.phase else "It has started"
    kind = f"{view.kind.sentence} " if view.kind else ""
    return (
        f"Your game is {game}: {what} for {len(view.seats)}, {game.pace.in_words()}. "
        f"{begins}. {kind}{view.likely_length}"
    )


def _join(requester: Requester, words: str) -> str:
    joining.join(requester.game, requester.player, now=requester.now)
    return f"You have joined {requester.game}."


def _decline(requester: Requester, words: str) -> str:
    game = requester.game
    if invitation := access.invitation_of(game, requester.player):
        joining.decline(game, invitation)
    elif game.status == Game.Status.OPEN and access.seat_of(game, requester.player):
        joining.leave(game, requester.player, requester.now)
    else:
        control.check_not_called_off(game)
        raise RequestError(f"{game} has started. To leave it, write 'resign'.")
    return f"You have declined {game}."


def lost_seats(player: Player) -> QuerySet[Seat]:
    """Those that `back` would take from a bot or a substitute."""
    lost = Seat.objects.filter(Q(owner=player) | (Q(player=player, resigned=False) & Seat.LEFT))
    return lost.filter(game__status=Game.Status.RUNNING, game__played_out=False)


def _back(requester: Requester, words: str) -> str:
    player = requester.player
    text = [vacations.end(player, requester.now), cover.end(player, requester.now)]
    for seat in lost_seats(player).select_related("game").order_by("game"):
        text.append(control.take_back(seat.game, player, requester.now))
    return " ".join(filter(None, text)) or "You have no vacation to end and no seat to take back."


def _vacation(requester: Requester, words: str) -> str:
    return absence_requests.vacation(requester.player, words, requester.now)


def _cover(requester: Requester, words: str) -> str:
    return absence_requests.bot_cover(requester.player, requester.about, words, requester.now)


def _pause(requester: Requester, words: str) -> str:
    days = durations.read_days(words, requester.player, requester.now)
    return pauses.ask(requester.game, requester.player, days, requester.now)


def _agree(requester: Requester, words: str, *, agrees: bool = True) -> str:
    game, shown = requester.game, requester.facts.get("request", "")
    if (request := game.open_request(requester.now)) and request.id != shown:
        requester.request = request.id  # The refusal quotes it.
    return agreements.answer(game, requester.player, shown, requester.now, agrees=agrees)


def _resign(requester: Requester, words: str) -> str:
    if requester.facts.get("resigning"):
        return control.resign(requester.game, requester.player, requester.now)
    control.seat_in_play(requester.game, requester.player)
    requester.resigning = True
    return (
        f"You have not resigned yet. A bot would play your seat in {requester.game} for good. "
        'If you mean it, reply "confirm" to this mail.'
    )


def _confirm(requester: Requester, words: str) -> str:
    """If the mail asked about both, calling off is the one that leaves no result."""
    if requester.facts.get("calling_off"):
        return host_requests.call_off(requester, words)
    if requester.facts.get("resigning"):
        return _resign(requester, words)
    return "There is nothing to confirm."


def _invitations(requester: Requester, words: str) -> str:
    if words.lower() == "off":
        opt_outs.stop(requester.player.email, "invitations")
        return "Nobody can invite you by mail now."
    opt_outs.resume(requester.player.email, "invitations")
    return "You can be invited by mail."


def _show(requester: Requester, words: str) -> str:
    requester.shown += lookups.seats_named(requester.game, requester.player, words)
    return ""


_VERBS: dict[str, Callable[[Requester, str], str]] = {
    "new": _new,
    "rematch": _rematch,
    "join": _join,
    "decline": _decline,
    "invite": host_requests.invite,
    "remove": host_requests.remove,
    "seats": host_requests.seats,
    "start now": host_requests.start_now,
    "pace": host_requests.pace,
    "call off": host_requests.call_off,
    "agree": _agree,
    "refuse": partial(_agree, agrees=False),
    "invitations": _invitations,
    "nudge": lambda requester, _: nudges.nudge(requester.game, requester.player, requester.now),
    "pause": _pause,
    "resume": lambda requester, _: pauses.resume(requester.game, requester.player, requester.now),
    "vacation": _vacation,
    "cover": _cover,
    "back": _back,
    "resign": _resign,
    "confirm": _confirm,
    "trust": lambda requester, _: "There is no address to trust.",
    "show": _show,
    "card": lambda requester, words: lookups.card(requester.player, requester.about, words),
    "rules": lambda requester, words: lookups.rules(requester.player, requester.about, words),
}
