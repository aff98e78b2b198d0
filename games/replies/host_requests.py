"""Carry out a host's requests by mail. Each returns its answer."""

import re
from collections.abc import Collection, Iterable
from typing import TypeVar

from accounts.models import Player
from games import bot_levels
from games.engines.core.lines import tidy
from games.engines.core.phrases import listed
from games.errors import RequestError
from games.lobby import cancellation, changes, invitations, joining, seating
from games.lobby.joining import SeatRequest
from games.models import Game, Seat
from games.queries import access
from games.queries.hosting import acquaintances
from games.queries.names import invitee, seat_names
from games.replies.parsing import host_lines, new_games
from games.replies.requester import Requester

T = TypeVar("T")

_INSTEAD = " instead of "
_DONE_ONCE = "You have just asked for that, and it was done once."


def names_someone(
    player: Player, games: Iterable[Game], shown: Collection[str], verb: str, words: str
) -> bool:
    """A lobby has no dice to remove, so there any words are taken as a name."""
    if verb == "invite":
        return bool(_matching(words.lower().partition(_INSTEAD)[0], _friends(player)))
    about = [game for game in games if game.name in shown]
    if about and all(game.status == Game.Status.OPEN for game in about):
        return True
    hosted = [game for game in games if game.host_id == player.pk]
    live = [game for game in hosted if game in about or game.status == Game.Status.OPEN]
    return any(tidy(name) == tidy(words) for game in live for name, _ in _seats_by_name(game))


def pace(requester: Requester, words: str) -> str:
    game, player = requester.game, requester.player
    if not words:
        return (
            f"{game} has {game.pace.in_words()}. Its host can change that. {host_lines.HOW_TO_PACE}"
        )
    wanted = host_lines.pace(words, game.pace, changes.zone_for_pace(game, player))
    return changes.change_pace(game, player, wanted, requester.now)


def call_off(requester: Requester, words: str) -> str:
    game = requester.game
    if requester.facts.get("calling_off"):
        return cancellation.call_off(game, requester.player, requester.now)
    effect = "It would end for everyone"
    if others := cancellation.who_must_agree(game, requester.player, requester.now):
        effect = f"It would end once {listed(others)} agreed"
    requester.calling_off = True
    return (
        f"{game} is not called off yet. {effect}, and count for nothing. "
        'If you mean it, reply "confirm" to this mail.'
    )


def start_now(requester: Requester, words: str) -> str:
    level = (new_games.level(words) or bot_levels.DEFAULT) if words else ""
    return seating.start_now(requester.game, requester.player, requester.now, bot=level)


def seats(requester: Requester, words: str) -> str:
    game, number = requester.game, new_games.NUMBERS.get(words) or int(words)
    joining.check_host(game, requester.player)
    if number < 2:
        raise RequestError("A game needs at least 2 players.")
    wanted = changes.Settings(game.options, number, game.pace, game.public, game.least_reliability)
    return changes.change_settings(game, requester.player, wanted, requester.now)


def remove(requester: Requester, words: str) -> str:
    game = requester.game
    joining.check_host(game, requester.player)
    if requester.is_repeat(f"remove {game} {words}"):
        return _DONE_ONCE
    named = [pair for pair in _seats_by_name(game) if pair[1].player != requester.player]
    fits = _matching(words, named)
    if not fits and tidy(words) in ("bot", "a bot", "the bot"):
        fits = [seat for _, seat in named if seat.bot][-1:]
    if len(fits) != 1:
        lines = listed((f"'remove {name}'" for name, _ in named), "or")
        raise RequestError(
            f"That names no one player. Write {lines}." if named else "Nobody else has a seat."
        )
    return seating.remove(game, requester.player, fits[0].number, fits[0].player_id, requester.now)


def invite(requester: Requester, words: str) -> str:
    wanted, _, replaced = words.lower().partition(_INSTEAD)
    game, who = requester.game, _invitee(requester.player, wanted)
    if requester.is_repeat(f"invite {game} {words}"):
        return _DONE_ONCE
    if game.status != Game.Status.OPEN:
        if not who:
            raise RequestError(f"{game} has started. Only a person can be invited, as substitute.")
        return invitations.invite_substitute(game, requester.player, who)
    vacant = game.seats.filter(access.VACANT, invited=replaced)
    # A hidden address matches nothing, or the host could find it by guessing.
    if (seat := (vacant.filter(address_hidden=False) if replaced else vacant).first()) is None:
        raise RequestError(
            f"{replaced} has no unanswered invitation to {game}."
            if replaced
            else f"Every seat is taken or offered. Write 'invite {wanted} instead of ADDRESS', "
            f"or first 'remove NAME' or 'seats {game.seats.count() + 1}'."
        )
    level = new_games.level(wanted) or bot_levels.DEFAULT
    request = SeatRequest.inviting(who) if who else SeatRequest(bot=level)
    joining.fill(game, requester.player, seat.number, request, requester.now)
    return f"{who} is invited to {game}." if who else f"A {level} bot has the seat."


def take_friends(player: Player, words: str) -> tuple[list[Player], str]:
    """Those whom the words of `new` name after "with", and the words that are left."""
    game, *rivals = re.split(r"(?:^|\s)(?:with|against)\s", words, maxsplit=1, flags=re.IGNORECASE)
    friends, left = [], [game]
    for part in filter(None, map(str.strip, re.split(r",|&|\band\b", "".join(rivals)))):
        friend = "" if new_games.is_readable(part) else _invitee(player, part)
        if isinstance(friend, Player):
            friends.append(friend)
        else:
            left.append(part)
    return list(dict.fromkeys(friends)), " ".join(left) if friends else words


def _invitee(inviter: Player, words: str) -> Player | str:
    """Empty if the words ask for a bot."""
    if addresses := new_games.addresses(words):
        return addresses[0]
    fits = [] if new_games.is_a_bot(words) else _matching(words, _friends(inviter))
    if len(fits) > 1:
        raise RequestError("You have played with several of that name. Choose on the game's page.")
    return fits[0] if fits else ""


def _friends(player: Player) -> list[tuple[str, Player]]:
    people = [*acquaintances.of(player)[: acquaintances.OFFERED], *acquaintances.removed_by(player)]
    return [(other.name, other) for other in dict.fromkeys(people)]


def _seats_by_name(game: Game) -> list[tuple[str, Seat]]:
    """As the host sees them."""
    table = list(game.seats.select_related("player"))
    named = zip(seat_names(table), table, strict=True)
    return [(invitee(s) or name, s) for name, s in named if s.filled or s.invited]


def _matching(words: str, named: list[tuple[str, T]]) -> list[T]:
    """By the whole name or, failing that, by whole words of it."""
    asked, tidied = tidy(words), [(tidy(name), thing) for name, thing in named]
    exact = [thing for name, thing in tidied if name == asked]
    return exact or [thing for name, thing in tidied if asked and f" {asked} " in f" {name} "]
