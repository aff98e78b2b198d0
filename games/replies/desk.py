"""A player's reply: carry out each game's part of it, and post the one answer."""

import logging
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from accounts.models import Player
from games import lobby
from games.engines.core import lines
from games.engines.core.phrases import listed
from games.errors import TableError
from games.models import Channel, Game, Seat
from games.notices import posting
from games.play import orders
from games.play.messages import Message
from games.reading import access
from games.reading.outcome import Report, Verdict
from games.reading.table import read_orders
from games.replies import requests, script
from games.replies.script import Block
from games.replies.wording import Request
from mailroom import inbox
from mailroom.inbox import Reply

logger = logging.getLogger(__name__)

_GAMES_SEARCHED = 200


def obey(reply: Reply, player: Player, seat: Seat | None, *, joined: bool = False) -> None:
    """`seat` is the one that the mail was about, if it was about one."""
    shown = {seat.game.name: reply.facts} if seat else reply.facts["games"]
    report = Report()
    parts = _parts(reply, player, list(shown), report)
    if joined and seat:
        parts.setdefault(seat.game, Block()).hints.insert(0, f"You have joined {seat.game}.")
    # In one order for everyone, so that two replies cannot each hold a lock that the other needs.
    for game, block in sorted(parts.items(), key=lambda part: part[0].pk if part[0] else 0):
        report.wants_games |= any(request.verb == "games" for request in block.requests)
        try:
            with transaction.atomic():
                if game is None:
                    _obey_loose(reply, player, block, report, alone=len(parts) == 1)
                else:
                    _obey_game(reply, player, game, block, shown.get(game.name, {}), report)
        except (OperationalError, InterfaceError):
            raise  # The database's trouble: the whole reply is read again.
        except Exception:
            logger.exception("Part of reply %s failed", reply.id)
            where = f" in {game}" if game else ""
            report.notes.append(f"Not saved{where}: something went wrong on our side. Try later.")
    _answer(reply, player, report, joined=joined)


def _parts(
    reply: Reply, player: Player, shown: list[str], report: Report
) -> dict[Game | None, Block]:
    first, *named = script.blocks(reply.text)
    parts: dict[Game | None, Block] = {}
    if (
        not named
        or first.requests
        or first.misses
        or first.hints
        or any(script.transcript(_text(first)))
    ):
        own = Game.objects.filter(name=shown[0]).first() if len(shown) == 1 else None
        parts[own] = first
    games = list(access.games_of(player)[:_GAMES_SEARCHED]) if named else []
    for block in named:
        try:
            part = parts.setdefault(_find(block.game, games, shown), Block())
        except TableError as error:
            report.notes.append(f'Nothing under "game {block.game}" was applied. {error}')
            continue
        part.requests += block.requests
        part.misses += block.misses
        part.hints += block.hints
        part.lines += block.lines
    return parts


def _find(name: str, games: list[Game], shown: list[str]) -> Game:
    """By its whole name, or a part that only one of the mail's games has, or else of any."""
    alike = [game for game in games if name in game.name]
    exact = [game for game in alike if game.name == name]
    fits = exact or [game for game in alike if game.name in shown] or alike
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise TableError(f"It could be {listed((g.name for g in fits[:8]), 'or')}. Say which.")
    yours = listed(game.name for game in games[:8] if game.status != Game.Status.FINISHED)
    raise TableError("You have no such game." + (f" Yours include {yours}." if yours else ""))


def _text(block: Block) -> str:
    return "\n".join(block.lines)


def _ask(asker: requests.Asker, block: Block) -> list[str]:
    asked = dict.fromkeys(request for request in block.requests if request.verb != "games")
    if asker.was_resigning and not asked and "yes" in map(lines.tidy, block.lines):
        asked = {Request("confirm"): None}
    return [requests.answer(asker, request) for request in asked]


def _obey_loose(reply: Reply, player: Player, block: Block, report: Report, *, alone: bool) -> None:
    """Lines that name no game, in a reply to a mail about several."""
    held, misses = script.transcript(_text(block))
    misses += block.misses
    report.notes += [f'Could not read "{miss.text}": {miss.problem}' for miss in misses]
    report.notes += block.hints
    if not misses:
        report.notes += _ask(requests.Asker(player, None, reply.token, timezone.now()), block)
    report.wants_help = lines.Command.HELP.value in held
    report.wants_games |= lines.Command.STATUS.value in held
    of_no_game = (lines.Command.HELP.value, lines.Command.STATUS.value)
    if stray := [line for line in held if line not in of_no_game]:
        report.notes.append(f'Not applied: "{stray[0]}". Put "game NAME" on a line above it.')
    elif alone and not (held or misses or block.requests):
        report.notes.append('No order was found. Put "game NAME" above each game\'s orders.')
    report.wants_games |= alone and bool(stray or not (held or block.requests))


def _obey_game(
    reply: Reply, player: Player, game: Game, block: Block, seen: dict[str, Any], report: Report
) -> None:
    now, reading = timezone.now(), read_orders(game, _text(block))
    reading.misses += block.misses
    asker = requests.Asker(player, game, reply.token, now, bool(seen.get("resigning")))
    notes = list(dict.fromkeys(block.hints + ([] if reading.misses else _ask(asker, block))))
    if (seat := access.seat_of(game, player)) is None:
        report.notes += notes or [f"You have no seat in {game}, so nothing was applied there."]
        return
    moves = [line.text for line in reading.moves]
    early = moves and not game.phase_number and not reading.misses
    if early and lobby.keep_early_orders(seat, moves):
        notes.append(f"Kept for the start of the game: {', '.join(moves)}.")
        reading.lines = [line for line in reading.lines if line.order in lines.QUESTIONS]
    game.refresh_from_db()
    message = Message(
        reading=reading,
        channel=Channel.MAIL,
        # Nothing has happened before the first phase, so any mail will do for it.
        phase=seen.get("phase") or int(game.phase_number == 1),
        revision=seen.get("revision", 0),
        arrived_at=reply.received_at,
        written_at=reply.written_at,
    )
    outcome = orders.submit(seat, message, now)
    if outcome.verdict is Verdict.EMPTY and (block.requests or notes):
        if not notes:
            return  # Only `games` was asked for.
        outcome.verdict = Verdict.READ
    outcome.notes, outcome.resigning = notes + outcome.notes, asker.resigning
    report.outcomes[game.name] = outcome


def _answer(reply: Reply, player: Player, report: Report, *, joined: bool) -> None:
    outcomes, now = list(report.outcomes.values()), timezone.now()
    plain = not (report.notes or report.wants_games or report.wants_help)
    if plain and not player.receipts and all(o.goes_without_saying for o in outcomes):
        return
    if not any(outcome.applied for outcome in outcomes) and not inbox.may_answer(player.email):
        return
    if not plain or len(outcomes) != 1:
        posting.report(player, reply, report, now)
        return
    seat = player.seats.get(game__name=next(iter(report.outcomes)))
    # If joining made it the player's move, the turn's mail is the answer.
    only_joined = joined and len(outcomes[0].notes) == 1 and outcomes[0].clean
    if not (only_joined and not player.digest_at and seat.hands.filter(awaited=True).exists()):
        posting.receipt(seat, player, reply, outcomes[0], now)
