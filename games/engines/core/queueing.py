"""Queued turns: choose which option to play, warn of problems ahead, and suggest a turn.

A queued turn is a list of options: the player's first choice, and then fallbacks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from games.engines.core import lines
from games.engines.core.contract import AnyEngine, Done, Foreseen, Step, Title
from games.engines.core.events import Event, common_start
from games.engines.core.lines import MAX_OPTION_LINES, MAX_QUEUED, Alternatives
from games.engines.core.turn import Refusal, Turn

# A foreseen state is partly invented. Only what holds in this many of them is told to a player.
SAMPLES = 3
OFFERED = 3  # options in a suggested turn; with 2, nearly three times as many turns lapse
OPENINGS_TRIED = 10


class Check(NamedTuple):
    """Whether one option of a queued turn would be legal, as things stand."""

    problem: str = ""
    unfinished: bool = False  # it is legal, but leaves a decision to ask the player about


class Offered(NamedTuple):
    lines: list[str]
    events: list[Event]  # of a trial, for as long as nothing in them is invented


class _Trial(NamedTuple):
    turn: Turn
    refusal: Refusal | None
    events: Sequence[Event] = ()
    cut_short: bool = False  # at a draw, or where a bot takes over


def written(turns: Sequence[Alternatives]) -> list[str]:
    """Lines that would queue these turns, one for each option."""
    return [
        f"{'else' if index else 'queue'} {'; '.join(option)}"
        for options in turns
        for index, option in enumerate(options)
    ]


def in_words(refusal: Refusal) -> str:
    return f'"{refusal.line}": {refusal.message}'


def _wants(option: Sequence[str]) -> set[tuple[str, ...]]:
    """Each line's verb and object. Options that share one are apt to fail together."""
    return {tuple(line.split()[:2]) for line in option if " " in line}


@dataclass(frozen=True)
class Planner:
    """Plans the queue of one seat, in a title that has `foresee`."""

    title: Title
    engine: AnyEngine
    seat: int
    aided: bool

    def choose(self, state: Any, options: Alternatives) -> tuple[int | None, list[str]]:
        """The index of the first legal option, and what was wrong with those before it."""
        problems: list[str] = []
        for index, option in enumerate(options):
            if (refusal := self._dry_run(state, option).refusal) is None:
                return index, problems
            problems.append(in_words(refusal))
        return None, problems

    def rounds(self, observation: Any, turns: int) -> list[int]:
        """The round of each of the seat's next turns; none if it has no later turn."""
        if (foreseen := self._foresee(observation, Random(0))) is None:
            return []
        first, left = self.engine.moment(foreseen.state).round, foreseen.turns_left
        return [first + (0 < left <= index) for index in range(turns)]

    def check(self, observation: Any, turns: Sequence[Alternatives]) -> list[list[Check]]:
        """Check each turn's options, as if earlier turns are played and nobody else moves."""
        checks = [[Check() for _ in options] for options in turns]
        ahead = zip(turns, self._samples(observation, turns), strict=False)
        for index, (options, states) in enumerate(ahead):
            checks[index] = [self._check(states, option) for option in options]
        return checks

    def offer(self, observation: Any, turns: Sequence[Alternatives]) -> list[Offered]:
        """A turn to queue after these, or nothing."""
        if len(turns) < MAX_QUEUED:
            for index, states in enumerate(self._samples(observation, turns)):
                if index == len(turns):
                    options = (
                        self._advice(observation, states) if self.aided else self._plain(states)
                    )
                    return [Offered(o, self._sure_events(states, o)) for o in options]
        return []

    def _foresee(self, observation: Any, rng: Random) -> Foreseen | None:
        return self.title.foresee(self.engine, observation, rng) if self.title.foresee else None

    def _open(self, state: Any) -> Turn:
        turn = Turn.open(self.title, self.engine, state, self.seat)
        turn.aided = self.aided
        return turn

    def _dry_run(self, state: Any, option: Sequence[str]) -> _Trial:
        turn, reading = self._open(state), lines.read("\n".join(option), self.engine.parse)
        # A queue may be older than this release's grammar.
        if reading.misses or len(reading.moves) != len(option):
            return _Trial(turn, Refusal(option[0], "unreadable", "This can no longer be read."))
        report = turn.dry_run(reading.moves)
        # The step that drew would tell of an invented draw.
        sure = report.made[:-1] if turn.fixed else report.made
        events = [event for made in sure for event in made.events]
        return _Trial(turn, next(iter(report.refused), None), events, bool(report.skipped))

    def _samples(self, observation: Any, turns: Sequence[Alternatives]) -> Iterator[Sequence[Any]]:
        futures = (self._future(observation, turns, Random(n)) for n in range(SAMPLES))
        return zip(*futures, strict=False)

    def _future(self, seen: Any, turns: Sequence[Alternatives], rng: Random) -> Iterator[Any]:
        """The likely state before each turn and after the last. One object is changed in place."""
        if (foreseen := self._foresee(seen, rng)) is None:
            return
        state = foreseen.state
        for options in turns:
            yield state
            tried = (self._dry_run(state, option) for option in options)
            turn = next((trial.turn for trial in tried if trial.refusal is None), None)
            if turn is None or not turn.submitted:
                return
            self.engine.resolve(state, {self.seat: turn.turn_state})
            if self.seat not in self.engine.pending(state):
                if (foreseen := self._foresee(self.engine.observe(state, self.seat), rng)) is None:
                    return
                state = foreseen.state
        yield state

    def _check(self, states: Sequence[Any], option: Sequence[str]) -> Check:
        tried = [self._dry_run(state, option) for state in states]
        refusals = [trial.refusal for trial in tried if trial.refusal]
        if len(refusals) < len(tried):
            return Check(unfinished=not any(t.turn.submitted or t.cut_short for t in tried))
        if len(set(refusals)) > 1:  # The reasons name invented things.
            return Check(f'"{refusals[0].line}": It would need something that is not in sight.')
        return Check(in_words(refusals[0]))

    def _advice(self, seen: Any, states: Sequence[Any]) -> Alternatives:
        """The steady bot's turn, and then its best ones that want none of the same things."""
        choices = self._queueable(seen, states[0], self._open(states[0]).turn_state)
        whole: Alternatives = []
        begun: Alternatives = []
        for _ in range(OPENINGS_TRIED):
            if len(whole) == OFFERED or not choices:
                break
            if not (steps := self._bot_steps(seen, states[0], choices)):
                break
            choices = [step for step in choices if step != steps[0]]
            option = [self.engine.format(step) for step in steps]
            if any(_wants(option) & _wants(earlier) for earlier in whole):
                continue
            option = self._shortened(states[0], option)
            if not _wants(option):
                # No rival can spoil a pass, so nothing after it would ever be played.
                return [*whole, option]
            if sure := self._sure_part(states[1:], option):
                (whole if sure == option else begun).append(sure)
        return [*whole, *begun][:OFFERED]

    def _queueable(self, seen: Any, state: Any, turn_state: Any) -> list[Step]:
        choices = self.engine.choices(state, turn_state)
        return [step for step in choices if self.title.queueable(seen, step)]

    def _bot_steps(self, seen: Any, state: Any, openings: Sequence[Step]) -> list[Step]:
        """The steady bot's steps up to its first draw, which is only an invented one."""
        engine, bot, rng = self.engine, self.title.bot("steady"), Random(0)
        turn_state, steps = self._open(state).turn_state, list[Step]()
        while len(steps) < MAX_OPTION_LINES and not engine.submitted(turn_state):
            if steps and engine.settled(state, turn_state):
                break
            choices = self._queueable(seen, state, turn_state) if steps else openings
            if not choices:
                break
            step = bot(engine, engine.observe(state, self.seat, turn_state), choices, rng)
            if not steps and step not in openings:
                break
            steps.append(step)
            if engine.apply(state, turn_state, step).revealed:
                break
        return steps

    def _shortened(self, state: Any, option: list[str]) -> list[str]:
        """Cut each line to the words that it needs, so that fewer moves by rivals spoil it."""
        meant = self._dry_run(state, option).turn.steps
        for index, words in enumerate([line.split() for line in option]):
            for kept in range(2, len(words)):
                cut = [*option[:index], " ".join(words[:kept]).strip(","), *option[index + 1 :]]
                trial = self._dry_run(state, cut)
                if trial.refusal is None and trial.turn.steps == meant:
                    option = cut
                    break
        return option

    def _sure_part(self, states: Sequence[Any], option: list[str]) -> list[str]:
        while option and any(self._dry_run(state, option).refusal for state in states):
            option = option[:-1]
        return option

    def _sure_events(self, states: Sequence[Any], option: list[str]) -> list[Event]:
        return common_start(self._dry_run(state, option).events for state in states)

    def _plain(self, states: Sequence[Any]) -> Alternatives:
        """For a game that forbids advice: the last choice that is a whole turn, such as a pass."""
        for step in reversed(self.engine.choices(states[0], self._open(states[0]).turn_state)):
            option = [self.engine.format(step)]
            tried = (self._dry_run(state, option) for state in states)
            if not isinstance(step, Done) and all(trial.turn.submitted for trial in tried):
                return [option]
        return []
