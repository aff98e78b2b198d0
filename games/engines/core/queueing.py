"""Queued turns: choose which option to play, warn of problems ahead, and suggest a turn.

A queued turn is a list of options: the player's first choice, and then fallbacks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from games.engines.core import lines
from games.engines.core.contract import AnyEngine, Done, Foreseen, Step, Title
from games.engines.core.errors import OrderError
from games.engines.core.events import Event, common_start, seen_by
from games.engines.core.lines import MAX_QUEUED, Alternatives, Command
from games.engines.core.turn import Refusal, Turn

# A foreseen state is partly invented. Only what holds in this many of them is told to a player.
SAMPLES = 3


class Check(NamedTuple):
    """Whether one option of a queued turn would be legal, as things stand."""

    problem: str = ""
    unfinished: bool = False  # it is legal, but leaves a decision to ask the player about
    caution: str = ""  # it is legal, but may come to mean something else


class Preview(NamedTuple):
    """What an option would do, as things stand."""

    lines: list[str]
    events: list[Event]  # of a trial, for as long as nothing in them is invented
    whole: bool = False  # the events cover all of its lines


class Rehearsal(NamedTuple):
    """An option so far, played in the foreseen position for the player to tap its next step."""

    observation: Any
    choices: list[Step]  # none once the option has ended, or has come to something unknown
    lines: list[str]  # those of the option that can be played
    refusal: str  # why the next of them cannot
    draws: bool  # it ends in a draw
    whole: bool  # it leaves nothing that can be decided now
    skipped: int  # earlier turns that the position leaves out, since their end is unknown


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


@dataclass(frozen=True)
class Planner:
    """Plans the queue of one seat, in a title that has `foresee`."""

    title: Title
    engine: AnyEngine
    seat: int
    aided: bool

    def choose(self, state: Any, options: Alternatives) -> tuple[int | None, list[str]]:
        """The index of the first option that stands, and what was wrong with those before it."""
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
            checks[index] = [self._check(observation, states, option) for option in options]
        return checks

    def preview(self, observation: Any, turns: Sequence[Alternatives]) -> list[list[Preview]]:
        """Of each turn's options, on the same terms as `check`."""
        previews = [[Preview(option, []) for option in options] for options in turns]
        ahead = zip(turns, self._samples(observation, turns), strict=False)
        for index, (options, states) in enumerate(ahead):
            previews[index] = [self._preview(states, option) for option in options]
        return previews

    def foretell(self, preview: Preview, names: Sequence[str]) -> str:
        orders = [
            line.order for line in lines.read("\n".join(preview.lines), self.engine.parse).moves
        ]
        events = seen_by(preview.events, self.seat)
        return self.title.queue_rules.foretell(self.engine, events, orders, names, self.seat)

    def offer(self, observation: Any, turns: Sequence[Alternatives]) -> list[Preview]:
        """A turn to queue after these, or nothing."""
        if len(turns) < MAX_QUEUED:
            for index, states in enumerate(self._samples(observation, turns)):
                if index == len(turns):
                    options = (
                        self._advice(observation, states) if self.aided else self._plain(states)
                    )
                    return [self._preview(states, option) for option in options]
        return []

    def paraphrase(self, option: Sequence[str]) -> str:
        moves = lines.read("\n".join(option), self.engine.parse).moves
        return self.title.queue_rules.paraphrase(self.engine, [line.order for line in moves])

    def rehearse(
        self, observation: Any, before: Sequence[Alternatives], option: Sequence[str]
    ) -> Rehearsal | None:
        """The option after those turns. None if the seat has no later turn."""
        states, skipped = self._after(observation, before)
        if not states:
            return None
        turn, made = self._open(self.title.queue_rules.in_common(states)), list[str]()
        refusal, blind, draws = "", False, False
        for line in lines.read("\n".join(option), self.engine.parse).moves:
            if blind or turn.submitted:
                break
            trial = turn.copy()
            try:
                trial.apply(line.order, Random(0))
            except OrderError as error:
                refusal = str(error)
                break
            made.append(line.text)
            # What a draw brought is invented, so the position stays as it was just before.
            blind = bool(trial.fixed) or line.order is Command.AUTO
            draws = blind and line.order is not Command.AUTO
            turn = turn if blind else trial
        state, turn_state = turn.state, turn.turn_state
        choices = [] if blind else self.engine.choices(state, turn_state)
        seen = self.engine.observe(state, self.seat, turn_state)
        whole = all(isinstance(step, Done) for step in choices)
        return Rehearsal(seen, choices, made, refusal, draws, whole, skipped)

    def finish(
        self, observation: Any, before: Sequence[Alternatives], rehearsal: Rehearsal
    ) -> tuple[list[str], str]:
        """A rehearsal's lines as they are best queued, and why they are not worth it, if so.

        With no lines, that is the plain turn, such as a pass.
        """
        states, _ = self._after(observation, before)
        if not (option := rehearsal.lines):
            return next(iter(self._plain(states)), []), ""
        state = self.title.queue_rules.in_common(states)
        if rehearsal.whole and rehearsal.choices:
            ended = self._dry_run(state, option).turn.submitted
            option = option if ended else [*option, self.engine.format(Done())]
        refusal = self._dry_run(state, option).refusal
        option = self._lasting(observation, state, self._shortened(state, option))
        return option, refusal.message if refusal else ""

    def _after(self, seen: Any, turns: Sequence[Alternatives]) -> tuple[Sequence[Any], int]:
        """Samples of the state after as many turns as can be foreseen, and how many cannot."""
        for known in range(len(turns), -1, -1):
            if states := next(islice(self._samples(seen, turns[:known]), known, None), None):
                return states, len(turns) - known
        return (), len(turns)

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
        refusal, orders = next(iter(report.refused), None), [line.order for line in reading.moves]
        if not refusal and (why := self.title.queue_rules.why_wasted(turn.turn_state, orders)):
            refusal = Refusal(option[0], "illegal", why)
        return _Trial(turn, refusal, events, bool(report.skipped))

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

    def _check(self, seen: Any, states: Sequence[Any], option: Sequence[str]) -> Check:
        tried = [self._dry_run(state, option) for state in states]
        refusals = [trial.refusal for trial in tried if trial.refusal]
        if len(refusals) < len(tried):
            unfinished = not any(trial.turn.submitted or trial.cut_short for trial in tried)
            return Check("", unfinished, self._caution(seen, states, option))
        if len(set(refusals)) > 1:  # The reasons name invented things.
            return Check(f'"{refusals[0].line}": It would need something that is not in sight.')
        return Check(in_words(refusals[0]))

    def _caution(self, seen: Any, states: Sequence[Any], option: Sequence[str]) -> str:
        for line, safe in zip(option, self._lasting(seen, states[0], option), strict=True):
            if safe != line:
                return f'"{line}" may mean something else once others have moved. Write "{safe}".'
        return ""

    def _advice(self, seen: Any, states: Sequence[Any]) -> Alternatives:
        """The title's suggestions, but for any that rests on something invented."""
        options = []
        for steps in self.title.queue_rules.suggest(self.engine, states):
            option = self._shortened(states[0], [self.engine.format(step) for step in steps])
            option = self._lasting(seen, states[0], option)
            if not any(self._dry_run(state, option).refusal for state in states):
                options.append(option)
        return options or self._plain(states)

    def _lasting(self, seen: Any, state: Any, option: Sequence[str]) -> list[str]:
        """The option, with each line up to its first draw in a form that rivals cannot change."""
        turn, lasting = self._open(state), list(option)
        for index, line in enumerate(lines.read("\n".join(option), self.engine.parse).moves):
            if turn.fixed or not isinstance(step := line.order, Step):
                break
            safe = self.title.queue_rules.lasting(self.engine, seen, state, turn.turn_state, step)
            if safe != step:
                lasting[index] = self.engine.format(safe)
            try:
                turn.apply(step, Random(0))
            except OrderError:
                break
        return lasting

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

    def _preview(self, states: Sequence[Any], option: list[str]) -> Preview:
        tried = [self._dry_run(state, option) for state in states]
        events = common_start(trial.events for trial in tried)
        whole = all(
            len(trial.events) == len(events) and not (trial.refusal or trial.cut_short)
            for trial in tried
        )
        return Preview(option, events, whole)

    def _plain(self, states: Sequence[Any]) -> Alternatives:
        """For a game that forbids advice: the last choice that is a whole turn, such as a pass."""
        for step in reversed(self.engine.choices(states[0], self._open(states[0]).turn_state)):
            option = [self.engine.format(step)]
            tried = (self._dry_run(state, option) for state in states)
            if not isinstance(step, Done) and all(trial.turn.submitted for trial in tried):
                return [option]
        return []
