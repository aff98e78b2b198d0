"""Take a seat's orders. The page, mail, the API and bots all come through `submit`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

from games import enqueue, stored
from games.engines.core import snapshots
from games.engines.core.free_text.message import MessageText
from games.engines.core.lines import Command, Reading, is_one_typo_from
from games.engines.core.turn import Report, Turn
from games.models import Channel, Game, Hand, Order, Phase, Seat
from games.notices import table_channel
from games.play import chat, deadlines, free_text, hints, messages, queues
from games.play.chance import trial_rng
from games.play.locking import locked
from games.play.messages import Message
from games.queries import history, timing
from games.queries.names import seat_names
from games.queries.outcome import Outcome, Refused, Verdict
from games.queries.table import read_orders


def submit(seat: Seat, message: Message, now: datetime) -> Outcome:
    """Apply a message for a seat, unless the seat has changed player since the caller read it."""
    with locked(seat.game_id) as game:
        sender = (seat.player_id, seat.bot)
        hands = stored.current_hands(game)
        hand = hands[seat.number] if hands else None
        seat = hand.seat if hand else game.seats.get(pk=seat.pk)
        if (seat.player_id, seat.bot) != sender:
            return Outcome(Verdict.NOT_DUE)
        if earlier := messages.answer_if_repeat(seat, message, hand):
            return earlier
        if message.wording:
            outcome, reading = _apply_free_text(game, seat, hands, message, message.wording, now)
        else:
            outcome, reading = _apply_lines(game, seat, hands, message, now), message.reading
        outcome.wants_status = reading.asks(Command.STATUS)
        outcome.wants_help = reading.asks(Command.HELP)
        if not reading.misses:
            if message.by_a_person:
                _update_queue(game, seat, replace(message, reading=reading), outcome, now)
            if reading.asks(Command.HINT):
                hints.request(game, seat, message.channel, outcome, now)
            chat.say(game, seat, reading.said, message.identity, outcome, now)
            outcome.notes += [chat.call_organiser(game, seat, text) for text in reading.calls]
        # Chat that was over the limit does not use up its key, so that it can be sent again.
        uses_key = message.idempotency_key and outcome.verdict is Verdict.READ
        uses_key = uses_key and not outcome.chat_wait
        can_repeat = message.channel not in (Channel.BOT, Channel.COVER, Channel.QUEUE)
        if can_repeat and (outcome.applied or uses_key):
            messages.record_delivery(seat, message, outcome)
        if outcome.applied and seat.misses_in_a_row and message.channel in Channel.of_own_turns():
            game.seats.filter(pk=seat.pk).update(misses_in_a_row=0)
        return outcome


def play_queued(game: Game, seat: Seat, state: Any, now: datetime) -> Outcome | None:
    """Play the turn now awaited from the seat's queue, if it can be. The caller holds the lock."""
    if (result := queues.pop_due(game, seat, state, now)) is None:
        return None
    outcome = None
    if result.played is not None:
        reading = read_orders(game, "\n".join(result.options[result.played]))
        message = Message(
            reading=reading, channel=Channel.QUEUE, phase=result.phase, arrived_at=now
        )
        outcome = submit(seat, message, now)
        result.finished = outcome.submitted
        # The lines were tried up to their first draw. If a later one is refused, the draw stands.
        result.problems += [f'"{r.line}": {r.message}' for r in outcome.refused]
    queues.record_result(seat, result)
    return outcome


def _update_queue(
    game: Game, seat: Seat, message: Message, outcome: Outcome, now: datetime
) -> None:
    reading = message.reading
    if reading.queue is None:
        queues.suggest_if_early(game, seat, message, outcome)
    due_now = reading.queue is not None and queues.accept(game, seat, message, outcome, now)
    if outcome.applied or outcome.queue:
        queues.mark_read(seat, min(message.phase, game.phase_number))
        queues.drop_plan(seat)
    if due_now:
        state = stored.state(game, stored.current_phase(game))
        if played := play_queued(game, seat, state, now):
            outcome.applied, outcome.revision = played.applied, played.revision
            outcome.submitted, outcome.closed = played.submitted, played.closed


def _apply_free_text(
    game: Game, seat: Seat, hands: list[Hand], message: Message, wording: MessageText, now: datetime
) -> tuple[Outcome, Reading]:
    """Also gives the order lines that the text was read as."""
    hand = hands[seat.number] if hands else None
    obstacle: Verdict | None = Verdict.NOT_DUE
    if hand:
        obstacle = _obstacle(game, hand.phase, hand, message, stored.revision(hand))
    if hand is None or obstacle:
        understood = free_text.read_between_turns(game, hands, hand, wording)
    else:
        # A sealed turn may still refuse these orders, so reading them must not roll real dice.
        sealed = not hand.awaited and timing.is_sealed(hand, message.arrived_at)
        understood = free_text.read_in_turn(game, hands, hand, wording, for_real=not sealed)
    unsure = understood.doubts or (understood.sounds_like_a_move and not understood.reading.lines)
    if obstacle and unsure and not (understood.reading.queue or "queue" in understood.held):
        # Whichever move was meant, it could not be made now. Chat and questions still count.
        outcome = _apply_lines(game, seat, hands, message, now)
        outcome.verdict = obstacle
        return outcome, message.reading
    reading = free_text.as_reading(understood)
    exact = replace(message, reading=reading)
    outcome = _apply_lines(game, seat, hands, exact, now, keep_open=bool(understood.doubts))
    free_text.add_to_outcome(outcome, understood)
    return outcome, reading


def _apply_lines(
    game: Game,
    seat: Seat,
    hands: list[Hand],
    message: Message,
    now: datetime,
    *,
    keep_open: bool = False,
) -> Outcome:
    reading = message.reading
    if not hands:
        return _apply_nothing(game, reading, Verdict.NOT_DUE, Outcome(), [])
    hand = hands[seat.number]
    phase = hand.phase
    outcome = Outcome(
        submitted=hand.must_act and not hand.awaited,
        phase=phase.number,
        revision=stored.revision(hand),
    )
    if obstacle := _obstacle(game, phase, hand, message, outcome.revision):
        return _apply_nothing(game, reading, obstacle, outcome, [])
    turn = stored.turn(game, stored.shared_state(game, phase), hand)
    turn.aided = game.aids
    if reading.misses or not reading.moves:
        legal = list(map(turn.engine.format, turn.engine.choices(turn.state, turn.turn_state)))
        return _apply_nothing(game, reading, Verdict.READ, outcome, legal)
    rng = trial_rng(game, seat, outcome.revision)
    only_undo = [line.order for line in reading.moves] == [Command.UNDO]
    if message.reopens and only_undo and turn.can_reopen:
        report = turn.reopen()
    else:
        report = turn.apply_lines(reading.moves, rng, keep_open=keep_open or message.keep_open)
    names = seat_names([other.seat for other in hands])
    outcome.applied = history.describe_steps(game, report.made, names, seat.number)
    outcome.tried = history.describe_steps(game, report.tried, names, seat.number)
    outcome.refused = [Refused(r.line, r.reason, r.message) for r in report.refused]
    outcome.skipped, outcome.submitted = report.skipped, turn.submitted
    if report.made:
        outcome.revision += 1
        _save_order(hand, turn, outcome.revision, message, now)
        outcome.closed = _close_if_all_in(phase, hands, now)
        if turn.submitted:
            table_channel.note_if_one_is_left(game, hands)
        if game.solo and _used_auto(reading, report):
            Game.objects.filter(pk=game.pk).update(used_auto=True)
    return outcome


def _used_auto(reading: Reading, report: Report) -> bool:
    """An `auto` that was refused, skipped or only tried does not count."""
    followed = reading.moves[: len(reading.moves) - len(report.refused) - len(report.skipped)]
    for_real = takewhile(lambda line: line.order is not Command.TRY, followed)
    return any(line.order is Command.AUTO for line in for_real)


def _obstacle(
    game: Game, phase: Phase, hand: Hand, message: Message, revision: int
) -> Verdict | None:
    """Why the message cannot act on this turn, if it cannot."""
    if game.status == Game.Status.CANCELLED:
        return Verdict.CALLED_OFF
    if hand.seat.bot and message.by_a_person and game.status == Game.Status.RUNNING:
        return Verdict.RESIGNED if hand.seat.resigned else Verdict.AWAY
    if message.channel == Channel.MAIL and not message.phase:
        return Verdict.UNSEEN
    if message.phase < phase.number or (phase.closed_at and message.arrived_at > phase.closed_at):
        return Verdict.LATE
    if message.phase > phase.number or not hand.must_act or game.status != Game.Status.RUNNING:
        return Verdict.NOT_DUE
    undoes = message.reading.asks(Command.UNDO) or message.reading.asks(Command.UNDO_ALL)
    if undoes and not hand.awaited and timing.is_sealed(hand, message.arrived_at):
        return Verdict.SEALED
    if message.channel == Channel.MAIL:
        # Any mail of the turn may be answered, so an old revision is no fault in a reply.
        return Verdict.OLDER if messages.is_superseded(hand.seat, message) else None
    return Verdict.STALE if message.revision not in (None, revision) else None


def _apply_nothing(
    game: Game, reading: Reading, verdict: Verdict, outcome: Outcome, legal: list[str]
) -> Outcome:
    """Answer a message none of whose lines act on the turn. Chat and questions are never late."""
    if not reading.transcript and not reading.misses:
        outcome.verdict = Verdict.EMPTY
    elif reading.moves or reading.misses:
        outcome.verdict = verdict
    if reading.misses and (verdict is Verdict.READ or not reading.moves or reading.queue):
        outcome.verdict = Verdict.UNREADABLE
        outcome.refused = [
            Refused(miss.text, "unreadable", queues.why_unavailable(game) or miss.problem)
            if miss.queued
            else Refused(miss.text, "unreadable", miss.problem, _similar_lines(miss.text, legal))
            for miss in reading.misses
        ]
    outcome.skipped = [line.text for line in reading.moves]
    return outcome


def _similar_lines(text: str, legal: list[str]) -> list[str]:
    """Only lines with the verb that was written, so that no suggestion does something else."""
    written = text.split()
    meant = [line for line in legal if any(_is_like(word, line.split()[0]) for word in written)]
    return get_close_matches(text, meant, n=3, cutoff=0.35)


def _is_like(word: str, verb: str) -> bool:
    return word == verb or (is_one_typo_from(word, verb) and word[0] == verb[0])


def _save_order(hand: Hand, turn: Turn, revision: int, message: Message, now: datetime) -> None:
    order = stored.order(hand) or Order(hand=hand)
    order.steps, order.turn_state = turn.steps, snapshots.dump(turn.title, turn.turn_state)
    order.checkpoint, order.fixed = turn.checkpoint, turn.fixed
    order.revision, order.channel = revision, message.channel
    order.submitted_at = message.arrived_at if turn.submitted else None
    order.save()
    if hand.awaited == turn.submitted:
        # The turn has just been completed, or opened again by an undo or a new pick.
        hand.awaited = not turn.submitted
        if hand.awaited:
            deadlines.waive_reminder_if_sealed(hand, now)
        hand.save(update_fields=["awaited", "reminder", "due_at"])


def _close_if_all_in(phase: Phase, hands: Sequence[Hand], now: datetime) -> bool:
    all_in = not any(hand.awaited for hand in hands)
    closed_at = (phase.closed_at or now) if all_in else None
    bots_due = any(hand.awaited and hand.seat.bot for hand in hands)
    if (closed_at, bots_due) != (phase.closed_at, phase.bots_due):
        phase.closed_at, phase.bots_due = closed_at, bots_due
        phase.save(update_fields=["closed_at", "bots_due"])
    if all_in:
        enqueue.resolver(phase.game_id)
    return all_in
