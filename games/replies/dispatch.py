"""Apply a player's reply game by game, and queue the one mail that answers it."""

import logging

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from accounts.models import Player
from games.engines.core import lines
from games.engines.core.free_text.message import MessageText
from games.models import Game, Seat
from games.notices import notify
from games.queries.outcome import Report
from games.replies import by_game, game_orders, proposals, site_requests
from games.replies.parsing import reply_text
from games.replies.parsing.reply_text import Block
from games.replies.parsing.request_lines import Clarification
from games.replies.requester import Requester
from mailroom.inbound import answer_limit
from mailroom.inbound.inbox import Reply

logger = logging.getLogger(__name__)

_GAMES_OFFERED = 6


def apply_reply(
    reply: Reply, player: Player, seat: Seat | None, *, joined: bool = False, reminder: str = ""
) -> None:
    """`seat` is the one that the mail was about, if it was about just one."""
    # What the reply token remembers of each game that the mail showed, by the game's name.
    shown = {seat.game.name: reply.facts} if seat else reply.facts["games"]
    report = Report(notes=[reminder] if reminder else [])
    offered = [] if seat else reply.facts.get("offered", [])
    writer = (player.name, reply.sender_name)
    text = by_game.resolve_short_answer(reply.text, shown, offered, writer)
    blocks, unplaced = by_game.split(text, player, list(shown), report)
    if joined and seat:
        _welcome(blocks.setdefault(seat.game, Block()), seat.game)
    changed = joined
    # Always in the same order, so that two replies cannot deadlock on each other's games.
    for game, block in sorted(blocks.items(), key=lambda part: part[0].pk if part[0] else 0):
        report.wants_games |= any(request.verb == "games" for request in block.requests)
        facts = shown.get(game.name, {}) if game else {}
        requester = Requester(player, game, reply.token, timezone.now(), facts)
        try:
            with transaction.atomic():
                if game is None:
                    _apply_without_game(
                        requester, block, list(shown), report, alone=len(blocks) == 1
                    )
                else:
                    asks = any(request.verb != "back" for request in block.requests)
                    words = MessageText(block.text, writer, len(shown) > 1, unplaced, asks)
                    game_orders.apply_block(reply, requester, block, words, report)
        except (OperationalError, InterfaceError):
            raise  # The database failed, so the whole reply will be read again.
        except Exception:
            logger.exception("Part of reply %s failed", reply.id)
            where = f" in {game}" if game else ""
            report.notes.append(f"Not saved{where}: something went wrong on our side. Try later.")
        changed |= requester.changed
    _answer(reply, player, report, joined=joined, changed=changed)


def _welcome(block: Block, game: Game) -> None:
    """From someone who is joining, "I'm in Paris" sets their time zone without being confirmed."""
    block.requests += [c.when_joining for c in block.clarifications if c.when_joining]
    block.clarifications = [
        Clarification(f"You have joined {game}."),
        *(c for c in block.clarifications if not c.when_joining),
    ]


def _apply_without_game(
    requester: Requester, block: Block, shown: list[str], report: Report, *, alone: bool
) -> None:
    """Lines that name no game, in a reply to a mail about several. `alone`: no line names one."""
    found, misses = reply_text.transcript(block.text)
    misses += block.misses
    report.notes += [f'Could not read "{miss.text}": {miss.problem}' for miss in misses]
    report.notes += [clarification.text for clarification in block.clarifications]
    proposed, too_vague = proposals.for_block(requester, block)
    report.proposals += proposed
    report.notes += too_vague
    asked = block.requests or proposed or too_vague
    if not misses:
        report.notes += site_requests.answer_all(requester, block)
    game_orders.note_questions(report, requester)
    report.wants_help = lines.Command.HELP.value in found
    report.wants_games |= lines.Command.STATUS.value in found
    need_no_game = (lines.Command.HELP.value, lines.Command.STATUS.value)
    stray = [line for line in found if line not in need_no_game]
    if not (stray or misses):
        stray = [line for line in block.lines if reply_text.might_be_a_move(line)]
    if stray:
        report.notes.append(f'Not applied: "{stray[0]}". Put "game NAME" on a line above it.')
        written = "; ".join(line for line in block.lines if not lines.is_speech(line))
        report.offered = [f"game {name}: {written}" for name in shown[:_GAMES_OFFERED]]
    elif alone and not (found or misses or asked):
        report.notes.append('No order was found. Put "game NAME" above each game\'s orders.')
    report.wants_games |= alone and bool(stray or not (found or asked))


def _answer(reply: Reply, player: Player, report: Report, *, joined: bool, changed: bool) -> None:
    """Queue a receipt if the reply was about one game, and otherwise a report on them all."""
    outcomes, now = list(report.outcomes.values()), timezone.now()
    plain = not (report.notes or report.proposals or report.wants_games or report.wants_help)
    if plain and not player.receipts and all(o.is_routine for o in outcomes):
        return
    if not changed and not answer_limit.may_answer(player.email):
        return
    if not plain or len(outcomes) != 1:
        notify.report(player, reply, report, now)
        return
    seat = player.seats.get(game__name=next(iter(report.outcomes)))
    # If joining made it the player's move, the turn's mail is the answer.
    outcome = outcomes[0]
    if joined and outcome.applied and notify.add_to_turn_mail(seat, player, outcome, now):
        return
    only_joined = joined and len(outcome.notes) == 1 and outcome.clean and not outcome.proposals
    gets_turn_mail = not (player.digest_at or seat.covered_until)
    if not (only_joined and gets_turn_mail and seat.hands.filter(awaited=True).exists()):
        notify.receipt(seat, player, reply, outcome, now)
