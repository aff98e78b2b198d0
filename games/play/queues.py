"""Store the turns that a player has written ahead. The caller holds the game's lock."""

from datetime import datetime, timedelta
from typing import Any

import msgspec

from games import stored
from games.engines import registry
from games.engines.core.lines import Alternatives, Command
from games.engines.core.phrases import Phrase, phrase
from games.engines.core.queueing import Check, written
from games.models import Channel, Game, Hand, Seat
from games.play.messages import Message
from games.queries.outcome import Outcome, QueueChange, Refused, Verdict
from games.queries.queues import planner
from games.stored import Queue, QueuedResult, StoredTurn

RESULTS_KEPT = 12
# A reply to a mail that showed no phase counts as a repeat if its turn was played this recently.
_JUST_PLAYED = timedelta(hours=1)


def why_unavailable(game: Game) -> str:
    """Empty if the game allows queued turns."""
    if (title := registry.find(game.title)).foresee is None:
        return f"{title.name} has no queued turns. Send a turn's orders when it is your move."
    return ""


def accept(game: Game, seat: Seat, message: Message, outcome: Outcome, now: datetime) -> bool:
    """Replace the queue with the message's. True if its first turn is the one now awaited."""
    assert message.reading.queue is not None
    asked, queue = message.reading.queue, stored.queue(seat)
    if outcome.refused or outcome.verdict in (Verdict.OLDER, Verdict.AWAY, Verdict.RESIGNED):
        outcome.skipped += _lines(asked)
    elif problem := why_unavailable(game) or why_not_running(game):
        _refuse(outcome, asked, problem)
    elif seat.bot:
        outcome.verdict = Verdict.RESIGNED if seat.resigned else Verdict.AWAY
    elif _is_superseded(queue, message):
        _decline(outcome, Verdict.OLDER, "Your queue stays as your later message left it.")
    elif not (turns := _still_to_come(queue, message, asked, now)) and asked:
        again = "That queued turn has come and gone. To queue it anew, send it again from here."
        _decline(outcome, Verdict.REPEAT, again)
    else:
        return _replace(game, seat, turns, message, outcome)
    return False


def suggest_if_early(game: Game, seat: Seat, message: Message, outcome: Outcome) -> None:
    """Offer to queue orders that came out of turn, which are more often early than late."""
    untimely = outcome.verdict in (Verdict.LATE, Verdict.NOT_DUE, Verdict.UNSEEN)
    if not untimely or why_unavailable(game) or game.status != Game.Status.RUNNING:
        return
    early = not seat.hands.filter(phase__number=message.phase, must_act=True).exists()
    if seat.hands.filter(awaited=True).exists():
        if early and message.channel == Channel.MAIL:
            outcome.verdict = Verdict.UNSEEN
        return
    if early:
        outcome.verdict = Verdict.NOT_DUE
    moves = message.reading.moves
    if all(line.order is Command.AUTO or not isinstance(line.order, Command) for line in moves):
        outcome.to_queue = written([[[line.text for line in moves]]])[0]


def pop_due(game: Game, seat: Seat, state: Any, now: datetime) -> QueuedResult | None:
    """Take the turn for this round off the queue, and choose its option. It is yet to be played."""
    queue, moment = stored.queue(seat), stored.engine(game).moment(state)
    if not queue.turns or queue.turns[0].round != moment.round:
        return None
    options = _take_first(queue, 1)[0].options
    save(seat, queue)
    played, problems = planner(game, seat).choose(state, options)
    return QueuedResult(game.phase_number, moment.label, now, options, list(problems), played)


def record_result(seat: Seat, result: QueuedResult) -> None:
    queue = stored.queue(seat)
    queue.results.append(result)
    queue.read_to = min(queue.read_to, result.phase - 1)
    save(seat, queue)


def drop_lapsed(game: Game, seat: Seat, state: Any, now: datetime) -> None:
    """Drop the turns whose round has ended, and all of them once the game has."""
    queue, current = stored.queue(seat), stored.engine(game).moment(state).round
    over = game.status != Game.Status.RUNNING
    if past := [turn for turn in queue.turns if over or turn.round < current]:
        why: list[Phrase | str] = [phrase("game-ended" if over else "round-ended")]
        _take_first(queue, len(past))
        queue.results += [
            QueuedResult(game.phase_number, phrase("round", round=t.round), now, t.options, why)
            for t in past
        ]
        save(seat, queue)


def mark_read(seat: Seat, phase: int) -> None:
    """Every page and mail shows what queued turns did, so whoever answers one has seen that."""
    queue = stored.queue(seat)
    if any(queue.read_to < result.phase <= phase for result in queue.results):
        queue.read_to = phase
        save(seat, queue)


def drop_plan(seat: Seat) -> None:
    """A player who has sent other orders has moved on from the option that they were planning."""
    if (queue := stored.queue(seat)).plan:
        queue.plan, queue.version = None, queue.version + 1
        save(seat, queue)


def _take_first(queue: Queue, number: int) -> list[StoredTurn]:
    """A plan stays with its turn, and goes if that does."""
    taken, queue.turns = queue.turns[:number], queue.turns[number:]
    queue.version += 1
    if plan := queue.plan:
        plan.turn -= number
        queue.plan = plan if plan.turn >= 0 else None
    return taken


def _replace(
    game: Game, seat: Seat, turns: list[Alternatives], message: Message, outcome: Outcome
) -> bool:
    hand = Hand.objects.select_related("phase", "seat", "order").get(
        seat=seat, phase__number=game.phase_number
    )
    engine, state = stored.engine(game), stored.state(game, hand.phase)
    turn = stored.turn(game, state, hand) if hand.must_act else None
    # If the sender's turn came up while they were writing, it is the one that they meant to queue.
    due_now = bool(turns and turn and not turn.steps and message.phase < game.phase_number)
    observation = engine.observe(state, seat.number, turn.turn_state if turn else None)
    plans, current = planner(game, seat), [engine.moment(state).round] * due_now
    rounds = current + plans.rounds(observation, len(turns) - due_now)
    if len(rounds) < len(turns):
        _refuse(outcome, turns[len(rounds) :], "You have no later turn that can be planned now.")
        if not rounds:
            return False
    queue = stored.queue(seat)
    before = [queued.options for queued in queue.turns]
    queue.turns = [StoredTurn(*pair) for pair in zip(rounds, turns, strict=False)]
    queue.arrived_at, queue.written_at = message.arrived_at, message.written_at
    queue.version += 1
    save(seat, queue)
    checks = plans.check(observation, turns) if not due_now else []
    outcome.queue = QueueChange(
        turns=len(queue.turns),
        replaced=len(before) if before != turns[: len(before)] else 0,
        after_this=hand.awaited and not due_now,
        warned=any(check != Check() for each in checks for check in each),
    )
    return due_now


def _still_to_come(
    queue: Queue, message: Message, turns: list[Alternatives], now: datetime
) -> list[Alternatives]:
    """The turns, without those that were played or lapsed after the phase that the sender saw."""
    for result in queue.results:
        unseen = result.phase > message.phase if message.phase else now - result.at < _JUST_PLAYED
        if unseen and turns[:1] == [result.options]:
            turns = turns[1:]
    return turns


def _is_superseded(queue: Queue, message: Message) -> bool:
    # A sender's clock may be wrong, so a mail's date is compared only with another mail's.
    pairs = ((queue.arrived_at, message.arrived_at), (queue.written_at, message.written_at))
    return any(kept and new and kept > new for kept, new in pairs)


def why_not_running(game: Game) -> str:
    if game.status == Game.Status.OPEN:
        return f"{game} has not started. Queue a turn once it has."
    if game.status == Game.Status.CANCELLED:
        return f"{game} was called off."
    return "" if game.status == Game.Status.RUNNING else f"{game} is over."


def _lines(turns: list[Alternatives]) -> list[str]:
    return written(turns) or ["unqueue"]


def _refuse(outcome: Outcome, turns: list[Alternatives], problem: str) -> None:
    first, *rest = _lines(turns)
    outcome.refused.append(Refused(first, "illegal", problem))
    outcome.skipped += rest


def _decline(outcome: Outcome, verdict: Verdict, note: str) -> None:
    if outcome.verdict is Verdict.READ and not outcome.applied:
        outcome.verdict = verdict
    outcome.notes.append(note)


def save(seat: Seat, queue: Queue) -> None:
    queue.results = queue.results[-RESULTS_KEPT:]
    seat.queue = msgspec.to_builtins(queue)
    seat.save(update_fields=["queue"])
