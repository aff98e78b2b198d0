"""One seat's turn in one phase: applying order lines, with undo, `auto`, plans and `try`."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from games.engines.core import snapshots
from games.engines.core.contract import AnyEngine, Bot, Done, Plan, Step, Title
from games.engines.core.errors import Illegal, NoPlan, OrderError
from games.engines.core.events import Event
from games.engines.core.lines import QUESTIONS, Command, Line


@dataclass(frozen=True)
class AcceptedLine:
    """An order line that was accepted, and the events that it caused."""

    line: str
    events: Sequence[Event] = ()
    replaced: str = ""  # the line whose place it took


@dataclass(frozen=True)
class Refusal:
    line: str
    reason: str
    message: str


@dataclass
class Report:
    made: list[AcceptedLine] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    tried: list[AcceptedLine] = field(default_factory=list)


def parse_stored(engine: AnyEngine, line: str) -> Step:
    """Read a line that `format` wrote."""
    step = Done() if line == "done" else engine.parse(line)
    if step is None:
        raise Illegal(f"'{line}' is not an order.")
    return step


@dataclass
class Turn:
    """A seat's turn so far: the steps that it has made, and the turn state that they led to."""

    title: Title
    engine: AnyEngine
    state: Any
    seat: int
    turn_state: Any
    steps: list[str] = field(default_factory=list)
    # The turn state just after the last roll, and how many steps led to it. Undo replays from here.
    checkpoint: bytes | None = None
    fixed: int = 0
    aided: bool = True  # whether `auto` and plans are allowed

    @classmethod
    def open(cls, title: Title, engine: AnyEngine, state: Any, seat: int) -> "Turn":
        return cls(title, engine, state, seat, engine.turn_state(state, seat))

    @property
    def submitted(self) -> bool:
        return self.engine.submitted(self.turn_state)

    @property
    def can_reopen(self) -> bool:
        return self.submitted and "done" in self.steps[self.fixed :]

    def copy(self) -> "Turn":
        return replace(self, turn_state=deepcopy(self.turn_state), steps=self.steps[:])

    def apply_lines(self, lines: Sequence[Line], rng: Random, *, keep_open: bool = False) -> Report:
        """Apply lines until one is refused. `rng` serves `auto` and the dice of a preview.

        A turn with nothing left to decide then goes in, unless it is to be kept open.
        """
        lines = [line for line in lines if line.order not in QUESTIONS]
        report = Report()
        turn, made = self, report.made
        for index, line in enumerate(lines):
            try:
                if isinstance(line.order, Done) and made and turn._asks_again():
                    continue
                if line.order is not Command.TRY:
                    made += turn.apply(line.order, rng)
                elif turn is self:
                    turn, made = self.imagined(rng), report.tried
            except OrderError as error:
                report.refused.append(Refusal(line.text, error.reason, str(error)))
                report.skipped = [later.text for later in lines[index + 1 :]]
                return report
        stepped = bool(lines) and turn is self and isinstance(lines[-1].order, Step)
        stepped = stepped and not keep_open
        if stepped and not self.submitted and self.engine.settled(self.state, self.turn_state):
            self._apply_step(Done())
        return report

    def reopen(self) -> Report:
        """Take back the handing in, and keep the steps that may follow it, such as a ranking."""
        before = self.steps
        end = max(index for index, line in enumerate(before) if line == "done")
        self._rewind(end)
        if self._went_in_by_itself() and not self._last_step().may_follow_the_end:
            self._rewind(end - 1)
        undone = before[len(self.steps) : end + 1]
        for line in before[end + 1 :]:
            try:
                self._apply_step(parse_stored(self.engine, line))
            except OrderError:  # It needed the pick that was just taken back.
                undone.append(line)
        return Report([AcceptedLine("undo", [Event("undid", self.seat, tuple(undone), self.seat)])])

    def dry_run(self, lines: Sequence[Line]) -> Report:
        """Apply lines up to the first roll, draw or bot's move, and report the rest as skipped.

        Whether they are accepted therefore gives away nothing that is hidden.
        """
        report = Report()
        for index, line in enumerate(lines):
            try:
                if not self.fixed and (line.order is Command.AUTO or isinstance(line.order, Plan)):
                    self._helper(line.order)
                elif not self.fixed:
                    report.made += self.apply(line.order, Random(0))
                    continue
            except OrderError as error:
                report.refused.append(Refusal(line.text, error.reason, str(error)))
            report.skipped = [later.text for later in lines[index:]]
            return report
        if not self.submitted and self.engine.settled(self.state, self.turn_state):
            self._apply_step(Done())
        return report

    def play_out(self, bot: Bot, rng: Random) -> list[AcceptedLine]:
        """Let a bot finish the turn from the steps already made, or a plan go as far as it does."""
        made = []
        while not self.submitted:
            observation = self.engine.observe(self.state, self.seat, self.turn_state)
            choices = self.engine.choices(self.state, self.turn_state)
            try:
                made.append(self._apply_step(bot(self.engine, observation, choices, rng)))
            except NoPlan:
                if not made:
                    raise
                break
        return made

    def apply(self, order: Step | Command, rng: Random) -> list[AcceptedLine]:
        if order is Command.AUTO or isinstance(order, Plan):
            if self.submitted:
                raise Illegal("Your turn is already in. Send 'undo' first to change it.")
            return self.play_out(self._helper(order), rng)
        if isinstance(order, Command):
            return [self._undo(everything=order is Command.UNDO_ALL)]
        if isinstance(order, Done):
            return [] if self.submitted else [*self._fill_in(), self._apply_step(order)]
        for index in range(self.fixed, len(self.steps)):
            earlier = parse_stored(self.engine, self.steps[index])
            if self.engine.replaces(self.state, earlier, order):
                return [self._replace(index, order)]
        return [self._apply_step(order)]

    def _asks_again(self) -> bool:
        return bool(self.steps) and self._last_step().asks_again

    def _last_step(self) -> Step:
        return parse_stored(self.engine, self.steps[-1])

    def _went_in_by_itself(self) -> bool:
        """As a pick does, so that taking back its `done` alone would change nothing."""
        return len(self.steps) > self.fixed and self.engine.settled(self.state, self.turn_state)

    def _fill_in(self) -> list[AcceptedLine]:
        if not (self.aided and self.title.fill_in):
            return []
        observation = self.engine.observe(self.state, self.seat, self.turn_state)
        step = self.title.fill_in(self.engine, observation)
        return [self._apply_step(step)] if step else []

    def _helper(self, order: Plan | Command) -> Bot:
        if not self.aided:
            raise Illegal("This event allows neither 'auto' nor plans. Write your own orders.")
        if not isinstance(order, Plan):
            return self.title.bot("steady")
        if not (plans := self.title.plans):
            raise Illegal("This game has no plans. Write your own orders.")
        if not 1 <= order.number <= len(plans):
            raise Illegal(f"There is no plan {order.number}. They go from 1 to {len(plans)}.")
        return plans[order.number - 1]

    def _apply_step(self, step: Step) -> AcceptedLine:
        applied = self.engine.apply(self.state, self.turn_state, step)
        self.steps.append(self.engine.format(applied.step))
        if applied.revealed:
            self.checkpoint = snapshots.dump(self.title, self.turn_state)
            self.fixed = len(self.steps)
        return AcceptedLine(self.steps[-1], applied.events)

    def _replace(self, index: int, step: Step) -> AcceptedLine:
        turn_state, steps = self.turn_state, self.steps
        self._rewind(index)
        try:
            made = self._apply_step(step)
        except OrderError:
            self.turn_state, self.steps = turn_state, steps
            raise
        return made if made.line == steps[index] else replace(made, replaced=steps[index])

    def _undo(self, *, everything: bool) -> AcceptedLine:
        if len(self.steps) == self.fixed:
            raise Illegal(
                "You have seen a roll or a draw since then, so there is nothing more to undo."
                if self.fixed
                else "There is nothing to undo: you have made no step this turn."
            )
        before = self.steps
        self._rewind(self.fixed if everything else len(self.steps) - 1)
        if before[-1] == "done" and self._went_in_by_itself():
            self._rewind(len(self.steps) - 1)
        undone = Event("undid", self.seat, tuple(before[len(self.steps) :]), self.seat)
        return AcceptedLine("undo all" if everything else "undo", [undone])

    def _rewind(self, keep: int) -> None:
        self.steps = self.steps[:keep]
        if self.checkpoint is None:
            self.turn_state = self.engine.turn_state(self.state, self.seat)
        else:
            self.turn_state = snapshots.load(
                self.title, self.checkpoint, self.engine.turn_state_type
            )
        for index, line in enumerate(self.steps[self.fixed :], self.fixed):
            try:
                self.engine.apply(self.state, self.turn_state, parse_stored(self.engine, line))
            except OrderError:
                # The rules have changed since this step was made, so go back to before it.
                del self.steps[index:]
                return

    def imagined(self, rng: Random) -> "Turn":
        """This turn in an invented state, whose rolls say nothing of the real ones."""
        state, _ = self.engine.imagine(self.engine.observe(self.state, self.seat), rng)
        preview = replace(self, state=state)
        # The steps since the checkpoint rolled nothing, so they replay the same there.
        preview._rewind(len(self.steps))
        return preview
