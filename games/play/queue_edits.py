"""Change one part of a queue from the page, which names the version that it showed."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from games import stored
from games.engines.core.contract import Plan, Step
from games.engines.core.lines import (
    MAX_OPTION_LINES,
    MAX_OPTIONS,
    MAX_QUEUED,
    Alternatives,
    Command,
    Reading,
)
from games.engines.core.queueing import Planner, Rehearsal
from games.errors import RequestError
from games.models import Seat
from games.play import queues
from games.play.locking import locked
from games.queries.queues import planner, without_orders
from games.stored import Queue, QueuePlan, StoredTurn

MOVED_ON = "Nothing was changed: your queue has moved on since you saw it. This is how it stands."
TURN_CAME = "Nothing was changed: your turn has come since you saw this page."
_NO_SUCH_PART = "Nothing was changed: your queue has no such turn or fallback."
_NO_LATER_TURN = "You have no later turn that can be planned now."
_FULL = f"A queue holds up to {MAX_QUEUED} turns, each with up to {MAX_OPTIONS - 1} fallbacks."


class Verb(StrEnum):
    ADD = "add"  # the turn in `Edit.reading`, after the others
    REMOVE = "remove"
    RAISE = "raise"  # swap with the one before
    PLAN = "plan"  # start to put an option together on the table
    STEP = "step"  # make the plan's next step, or undo its last
    SAVE = "save"
    CANCEL = "cancel"


@dataclass(frozen=True, kw_only=True)
class Edit:
    verb: Verb
    turn: int = 0
    option: int | None = None  # None for the whole turn
    reading: Reading
    # What the sender was looking at.
    version: int | None
    phase: int


def apply(seat: Seat, edit: Edit, now: datetime) -> None:
    """Raises RequestError, having changed nothing, if the edit cannot be made."""
    with locked(seat.game_id) as game:
        if problem := queues.why_unavailable(game) or queues.why_not_running(game):
            raise RequestError(problem)
        hand = stored.current_hands(game)[seat.number]
        if hand.seat.bot or hand.seat.player_id != seat.player_id:
            raise RequestError("Nothing was changed: you are not playing this seat now.")
        seat, queue = hand.seat, stored.queue(hand.seat)
        if edit.version != queue.version:
            raise RequestError(MOVED_ON)
        if seat.hands.filter(must_act=True, phase__number__gt=edit.phase).exists():
            raise RequestError(TURN_CAME)
        state = stored.state(game, hand.phase)
        turn_state = stored.turn(game, state, hand).turn_state if hand.must_act else None
        observation = stored.engine(game).observe(state, seat.number, turn_state)
        editor = _Editor(queue, planner(game, seat), observation, hand.awaited)
        editor.make(edit)
        _store(seat, editor, now)


def _store(seat: Seat, editor: "_Editor", now: datetime) -> None:
    queue, turns = editor.queue, editor.turns
    if turns != [turn.options for turn in queue.turns]:
        rounds = editor.planner.rounds(editor.observation, len(turns))
        rounds = rounds or [turn.round for turn in queue.turns]
        if len(rounds) < len(turns):
            raise RequestError(_NO_LATER_TURN)
        queue.turns = [StoredTurn(*pair) for pair in zip(rounds, turns, strict=False)]
        # A mail that was written before this must not replace it.
        queue.arrived_at, queue.written_at = now, None
    queue.version += 1
    queues.save(seat, queue)


class _Editor:
    def __init__(self, queue: Queue, plans: Planner, observation: Any, awaited: bool) -> None:
        self.queue, self.planner, self.observation = queue, plans, observation
        self.awaited = awaited
        self.turns: list[Alternatives] = [turn.options[:] for turn in queue.turns]

    def make(self, edit: Edit) -> None:
        plan, self.queue.plan = self.queue.plan, None
        match edit.verb:
            case Verb.ADD:
                self._add(edit.reading)
            case Verb.REMOVE:
                parts, index = self._find(edit)
                del parts[index]
                self.turns = [options for options in self.turns if options]
            case Verb.RAISE:
                parts, index = self._find(edit)
                parts.insert(max(index - 1, 0), parts.pop(index))
            case Verb.PLAN:
                self._begin(QueuePlan(edit.turn, edit.option or 0))
            case Verb.STEP | Verb.SAVE if plan is None:
                raise RequestError(MOVED_ON)
            case Verb.STEP if plan:
                self._step(plan, edit.reading)
            case Verb.SAVE if plan:
                self._save(plan)

    def _find(self, edit: Edit) -> tuple[list[Any], int]:
        """The list that holds the turn or option, and its place there."""
        if edit.turn >= len(self.turns) or (edit.option or 0) >= len(self.turns[edit.turn]):
            raise RequestError(_NO_SUCH_PART)
        if edit.option is None:
            return self.turns, edit.turn
        return self.turns[edit.turn], edit.option

    def _add(self, reading: Reading) -> None:
        if reading.misses or len(reading.queue or []) != 1:
            raise RequestError("Nothing was changed: that is not a turn that can be queued.")
        if len(self.turns) == MAX_QUEUED:
            raise RequestError(_FULL)
        self.turns += reading.queue or []

    def _begin(self, plan: QueuePlan) -> None:
        if self.awaited:
            raise RequestError("It is your move. Play this turn, and then plan the next.")
        turns = [*self.turns, []]
        if plan.turn >= len(turns) or plan.option > len(turns[plan.turn]):
            raise RequestError(_NO_SUCH_PART)
        if plan.turn == MAX_QUEUED or plan.option == MAX_OPTIONS:
            raise RequestError(_FULL)
        self._rehearse(plan, [])
        self.queue.plan = plan

    def _step(self, plan: QueuePlan, reading: Reading) -> None:
        lines, orders = self._rehearse(plan, plan.lines).lines, [m.order for m in reading.moves]
        if orders == [Command.UNDO]:
            plan.lines = lines[:-1]
        elif orders and not reading.misses and all(map(_is_a_move, orders)):
            plan.lines = [*lines, *(move.text for move in reading.moves)]
            rehearsal = self._rehearse(plan, plan.lines)
            # One line is kept for the `done` that saving may add.
            if rehearsal.lines != plan.lines or len(plan.lines) >= MAX_OPTION_LINES:
                why = without_orders(rehearsal.refusal)
                raise RequestError(why or "That step cannot be added to this plan.")
        else:
            raise RequestError("That step cannot be added to this plan.")
        self.queue.plan = plan

    def _save(self, plan: QueuePlan) -> None:
        rehearsal = self._rehearse(plan, plan.lines)
        if rehearsal.lines != plan.lines:
            # The page that was tapped may have shown the whole plan.
            why = without_orders(rehearsal.refusal)
            raise RequestError(f"Not queued, since this plan can no longer be played. {why}")
        option, wasted = self.planner.finish(self.observation, self.turns[: plan.turn], rehearsal)
        if wasted or not option:
            raise RequestError(f"Not queued. {without_orders(wasted)}")
        if plan.turn == len(self.turns):
            self.turns.append([])
        self.turns[plan.turn][plan.option : plan.option + 1] = [option]

    def _rehearse(self, plan: QueuePlan, lines: list[str]) -> Rehearsal:
        rehearsal = self.planner.rehearse(self.observation, self.turns[: plan.turn], lines)
        if rehearsal is None:
            raise RequestError(_NO_LATER_TURN)
        return rehearsal


def _is_a_move(order: Step | Command) -> bool:
    return order is Command.AUTO or (isinstance(order, Step) and not isinstance(order, Plan))
