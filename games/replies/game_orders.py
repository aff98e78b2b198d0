"""Carry out the part of a reply that is for one game."""

from dataclasses import replace
from typing import Any, NamedTuple

from games.engines.core import lines
from games.engines.core.loose.walk import Wording
from games.lobby import joining
from games.models import Channel, Seat
from games.play import orders, understanding
from games.play.messages import Message
from games.queries import access
from games.queries.outcome import Outcome, Report, Verdict
from games.queries.table import read_orders
from games.replies import site_requests
from games.replies.parsing.reply_text import Block
from games.replies.parsing.request_lines import Request
from games.replies.site_requests import Asker
from mailroom.inbound.inbox import Reply

# These settle whether the player has the seat that their moves need. The rest come after.
_BEFORE_MOVES = ("join", "decline", "back")


def obey(
    reply: Reply, asker: Asker, block: Block, words: Wording, seen: dict[str, Any], report: Report
) -> None:
    notes = [hint.text for hint in block.hints]
    notes += [] if block.misses else ask(asker, block, before_moves=True)
    if (seat := access.seat_of(game := asker.game, asker.player)) is None:
        notes += [] if block.misses else ask(asker, block, before_moves=False)
        report.notes += notes or [f"You have no seat in {game}, so nothing was applied there."]
        return
    if not (game.phase_number or block.misses) and (kept := _keep_for_the_start(seat, words)):
        notes.append(f"Kept for the start of the game: {', '.join(kept.moves)}.")
        words, asker.changed = replace(words, text=kept.rest), True
    reading = read_orders(game, words.text)
    reading.misses += block.misses
    message = Message(
        reading=reading,
        wording=None if block.misses else words,
        channel=Channel.MAIL,
        # Nothing has happened before the first phase, so any mail will do for it.
        phase=seen.get("phase") or int(game.phase_number == 1),
        revision=seen.get("revision", 0),
        arrived_at=reply.received_at,
        written_at=reply.written_at,
    )
    remarks = seat.remarks.count()
    outcome = orders.submit(seat, message, asker.now)
    asker.changed |= bool(outcome.applied or outcome.queue) or seat.remarks.count() > remarks
    if outcome.verdict is Verdict.UNREADABLE:
        _hold_requests(block, outcome)
    else:
        notes += ask(asker, block, before_moves=False)
    if outcome.verdict is Verdict.EMPTY and (block.requests or notes):
        if not (notes or asker.shown):
            return  # Only `games` was asked for.
        outcome.verdict = Verdict.READ
    elif outcome.verdict is Verdict.EMPTY and message.revision == outcome.revision:
        outcome.offered = seen.get("offered", [])  # The question still stands.
    if not game.seats.exclude(pk=seat.pk).filter(player__isnull=False).exists():
        outcome.to_say = ""
    outcome.notes, outcome.shown = [*dict.fromkeys(notes), *outcome.notes], asker.shown
    outcome.resigning = asker.resigning
    if (made := asker.made) and made != game:
        # An answer that tells of the new game will be taken for its mail, and so must be.
        report.outcomes[made.name] = Outcome(notes=outcome.notes, phase=made.phase_number)
        outcome.notes = []
        if not (reading.transcript or outcome.read_as or outcome.refused or asker.shown):
            return
    report.outcomes[game.name] = outcome


def ask(asker: Asker, block: Block, *, before_moves: bool | None = None) -> list[str]:
    asked = dict.fromkeys(request for request in block.requests if request.verb != "games")
    if asker.was_resigning and not asked and "yes" in map(lines.tidy, block.lines):
        asked = {Request("confirm"): None}
    due = (r for r in asked if before_moves in (None, r.verb in _BEFORE_MOVES))
    return list(filter(None, (site_requests.answer(asker, request) for request in due)))


class _Kept(NamedTuple):
    moves: list[str]
    rest: str  # the reply's questions and chat


def _keep_for_the_start(seat: Seat, words: Wording) -> _Kept | None:
    reading = understanding.as_reading(understanding.before_the_start(seat.game, words))
    moves = [line.text for line in reading.moves]
    if reading.misses or not moves or not joining.keep_early_orders(seat, moves):
        return None
    rest = [line.text for line in reading.lines if line.order in lines.QUESTIONS]
    rest += [f"say {text}" for text in reading.said] + [f"organiser {t}" for t in reading.calls]
    return _Kept(moves, "\n".join(rest))


def _hold_requests(block: Block, outcome: Outcome) -> None:
    """They wait with the moves, and go into each reply that is offered."""
    held = [f"{r.verb} {r.words}".strip() for r in block.requests if r.verb not in _BEFORE_MOVES]
    outcome.skipped = held + outcome.skipped
    outcome.offered = ["; ".join([*held, reply]) for reply in outcome.offered]
    outcome.without = "; ".join(filter(None, [*held, outcome.without]))
