"""Apply the block of a reply that is for one game: its order lines and its requests."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from games.engines.core import lines
from games.engines.core.free_text.message import MessageText
from games.lobby import joining
from games.models import Channel, Game, Seat
from games.play import free_text, orders
from games.play.messages import Message
from games.queries import access
from games.queries.outcome import Outcome, Report, Verdict
from games.queries.table import read_orders
from games.replies import proposals, site_requests
from games.replies.parsing import intents
from games.replies.parsing.reply_text import Block
from games.replies.requester import Requester
from mailroom.inbound.inbox import Reply


def apply_block(
    reply: Reply,
    requester: Requester,
    block: Block,
    words: MessageText,
    report: Report,
) -> None:
    """Add what happened to `report`."""
    facts = requester.facts

    def answer_requests(*, before_moves: bool) -> list[str]:
        return site_requests.answer_all(requester, block, before_moves=before_moves)

    notes = [clarification.text for clarification in block.clarifications]
    proposed, too_vague = proposals.for_block(requester, block)
    notes += too_vague
    notes += [] if block.misses else answer_requests(before_moves=True)
    game = requester.game
    if (seat := access.seat_of(game, requester.player)) is None:
        notes += [] if block.misses else answer_requests(before_moves=False)
        report.proposals += proposed
        report.notes += notes or [f"You have no seat in {game}, so nothing was applied there."]
        note_questions(report, requester)
        return
    if not (game.phase_number or block.misses) and (early := _save_early_orders(seat, words)):
        notes.append(f"Kept for the start of the game: {', '.join(early.moves)}.")
        words, requester.changed = replace(words, text=early.rest), True
    message = _message(reply, game, block, words, facts)
    outcome = _submit(requester, seat, message)
    if outcome.verdict is Verdict.UNREADABLE:
        _hold_requests(block, outcome)
    else:
        notes += answer_requests(before_moves=False)
    if outcome.verdict is Verdict.EMPTY and facts.get("offered") and intents.declines(block.text):
        # The question is dropped, so that a later "ok" cannot accept it.
        notes.append("Nothing was done about that.")
        outcome.to_say = ""
    if outcome.verdict is Verdict.EMPTY and (block.requests or notes or proposed):
        if not (notes or proposed or requester.shown):
            return  # Only `games` was asked for.
        outcome.verdict = Verdict.READ
    elif outcome.verdict is Verdict.EMPTY and message.revision == outcome.revision:
        outcome.offered = facts.get("offered", [])  # The mail's question still stands.
    outcome.propose(proposed)
    outcome.notes = [*dict.fromkeys(notes), *outcome.notes]
    _add_to_report(report, requester, game, outcome, had_orders=bool(message.reading.transcript))


def note_questions(report: Report, requester: Requester) -> None:
    """For requests that came with no orders: the answer's token must remember what it asks."""
    if (outcome := _with_questions(Outcome(), requester)) != Outcome():
        report.outcomes[requester.game.name] = outcome


def _with_questions(outcome: Outcome, requester: Requester) -> Outcome:
    outcome.shown, outcome.request = requester.shown, requester.request
    outcome.resigning, outcome.calling_off = requester.resigning, requester.calling_off
    return outcome


def _message(
    reply: Reply, game: Game, block: Block, words: MessageText, facts: Mapping[str, Any]
) -> Message:
    reading = read_orders(game, words.text)
    reading.misses += block.misses
    return Message(
        reading=reading,
        wording=None if block.misses else words,
        channel=Channel.MAIL,
        # Nothing has happened before the first phase, so a reply to any mail can play it.
        phase=facts.get("phase") or int(game.phase_number == 1),
        revision=facts.get("revision", 0),
        arrived_at=reply.received_at,
        written_at=reply.written_at,
    )


def _submit(requester: Requester, seat: Seat, message: Message) -> Outcome:
    lines_of_chat = seat.remarks.count()
    outcome = orders.submit(seat, message, requester.now)
    chatted = seat.remarks.count() > lines_of_chat
    requester.changed |= bool(outcome.applied or outcome.queue) or chatted
    return outcome


def _add_to_report(
    report: Report, requester: Requester, game: Game, outcome: Outcome, *, had_orders: bool
) -> None:
    outcome = _with_questions(outcome, requester)
    if not game.seats.filter(player__isnull=False).exclude(player=requester.player).exists():
        outcome.to_say = ""  # There is nobody to say it to.
    if (new_game := requester.new_game) and new_game != game:
        # The player will reply to this answer with moves for the new game, so file it under that.
        report.outcomes[new_game.name] = Outcome(
            notes=outcome.notes, phase=new_game.phase_number, new_game=True
        )
        outcome.notes = []
        proposed_or_shown = outcome.proposals or requester.shown
        if not (had_orders or outcome.read_as or outcome.refused or proposed_or_shown):
            return
    report.outcomes[game.name] = outcome


class _EarlyOrders(NamedTuple):
    moves: list[str]
    rest: str  # the reply's questions and chat


def _save_early_orders(seat: Seat, words: MessageText) -> _EarlyOrders | None:
    reading = free_text.as_reading(free_text.read_before_start(seat.game, words))
    moves = [line.text for line in reading.moves]
    if reading.misses or not moves or not joining.save_early_orders(seat, moves):
        return None
    rest = [line.text for line in reading.lines if line.order in lines.QUESTIONS]
    rest += [f"say {text}" for text in reading.said] + [f"organiser {t}" for t in reading.calls]
    return _EarlyOrders(moves, "\n".join(rest))


def _hold_requests(block: Block, outcome: Outcome) -> None:
    """A line could not be read, so skip the requests too, and add them to each suggested reply."""
    waiting = (r for r in block.requests if r.verb not in site_requests.BEFORE_MOVES)
    held = [f"{request.verb} {request.words}".strip() for request in waiting]
    outcome.skipped = held + outcome.skipped
    outcome.offered = ["; ".join([*held, reply]) for reply in outcome.offered]
    outcome.without = "; ".join(filter(None, [*held, outcome.without]))
