"""A player's reply: carry out each game's part of it, and post the one answer."""

import logging

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from accounts.models import Player
from games.engines.core import lines
from games.engines.core.loose.walk import Wording
from games.models import Game, Seat
from games.notices import notify
from games.queries.outcome import Outcome, Report
from games.replies import by_game, game_orders
from games.replies.parsing import reply_text
from games.replies.parsing.reply_text import Block
from games.replies.parsing.request_lines import Hint
from games.replies.site_requests import Asker
from mailroom.inbound import answer_limit
from mailroom.inbound.inbox import Reply

logger = logging.getLogger(__name__)

_GAMES_OFFERED = 6


def obey(
    reply: Reply, player: Player, seat: Seat | None, *, joined: bool = False, reminder: str = ""
) -> None:
    """`seat` is the one that the mail was about, if it was about one."""
    shown = {seat.game.name: reply.facts} if seat else reply.facts["games"]
    report = Report(notes=[reminder] if reminder else [])
    text = by_game.with_answer(reply.text, shown, [] if seat else reply.facts.get("offered", []))
    blocks, unplaced = by_game.split(text, player, list(shown), report)
    if joined and seat:
        _welcome(blocks.setdefault(seat.game, Block()), seat.game)
    changed = joined
    # In one order for everyone, so that two replies cannot each hold a lock that the other needs.
    for game, block in sorted(blocks.items(), key=lambda part: part[0].pk if part[0] else 0):
        report.wants_games |= any(request.verb == "games" for request in block.requests)
        seen = shown.get(game.name, {}) if game else {}
        asker = Asker(player, game, reply.token, timezone.now(), bool(seen.get("resigning")))
        try:
            with transaction.atomic():
                if game is None:
                    _obey_loose(asker, block, list(shown), report, alone=len(blocks) == 1)
                else:
                    writer = (player.name, reply.sender_name)
                    asks = any(request.verb != "back" for request in block.requests)
                    words = Wording(block.text, writer, len(shown) > 1, unplaced, asks)
                    game_orders.obey(reply, asker, block, words, seen, report)
        except (OperationalError, InterfaceError):
            raise  # The database's trouble: the whole reply is read again.
        except Exception:
            logger.exception("Part of reply %s failed", reply.id)
            where = f" in {game}" if game else ""
            report.notes.append(f"Not saved{where}: something went wrong on our side. Try later.")
        changed |= asker.changed
    _answer(reply, player, report, joined=joined, changed=changed)


def _welcome(block: Block, game: Game) -> None:
    block.requests += [hint.when_joining for hint in block.hints if hint.when_joining]
    block.hints = [
        Hint(f"You have joined {game}."),
        *(h for h in block.hints if not h.when_joining),
    ]


def _obey_loose(
    asker: Asker, block: Block, shown: list[str], report: Report, *, alone: bool
) -> None:
    """Lines that name no game, in a reply to a mail about several."""
    held, misses = reply_text.transcript(block.text)
    misses += block.misses
    report.notes += [f'Could not read "{miss.text}": {miss.problem}' for miss in misses]
    report.notes += [hint.text for hint in block.hints]
    if not misses:
        report.notes += game_orders.ask(asker, block)
    if asker.shown:
        report.outcomes[asker.game.name] = Outcome(shown=asker.shown)
    report.wants_help = lines.Command.HELP.value in held
    report.wants_games |= lines.Command.STATUS.value in held
    of_no_game = (lines.Command.HELP.value, lines.Command.STATUS.value)
    stray = [line for line in held if line not in of_no_game]
    if not (stray or misses):
        stray = [line for line in block.lines if reply_text.might_be_a_move(line)]
    if stray:
        report.notes.append(f'Not applied: "{stray[0]}". Put "game NAME" on a line above it.')
        written = "; ".join(line for line in block.lines if not lines.is_speech(line))
        report.offered = [f"game {name}: {written}" for name in shown[:_GAMES_OFFERED]]
    elif alone and not (held or misses or block.requests):
        report.notes.append('No order was found. Put "game NAME" above each game\'s orders.')
    report.wants_games |= alone and bool(stray or not (held or block.requests))


def _answer(reply: Reply, player: Player, report: Report, *, joined: bool, changed: bool) -> None:
    outcomes, now = list(report.outcomes.values()), timezone.now()
    plain = not (report.notes or report.wants_games or report.wants_help)
    if plain and not player.receipts and all(o.goes_without_saying for o in outcomes):
        return
    if not changed and not answer_limit.may_answer(player.email):
        return
    if not plain or len(outcomes) != 1:
        notify.report(player, reply, report, now)
        return
    seat = player.seats.get(game__name=next(iter(report.outcomes)))
    # If joining made it the player's move, the turn's mail is the answer.
    only_joined = joined and len(outcomes[0].notes) == 1 and outcomes[0].clean
    if not (only_joined and not player.digest_at and seat.hands.filter(awaited=True).exists()):
        notify.receipt(seat, player, reply, outcomes[0], now)
