"""Steam Works behind the engine contract."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from games.engines.core.contract import (
    Applied,
    EarlySteps,
    Foreseen,
    Moment,
    Progress,
    Result,
    Step,
)
from games.engines.core.events import Event, Told
from games.engines.core.free_text.meaning import Meaning
from games.engines.core.options import Options
from games.engines.core.phrases import phrase
from games.engines.steam_works.content.reader import read_content
from games.engines.steam_works.orders.grammar import Grammar
from games.engines.steam_works.orders.meanings import lexicon, meanings
from games.engines.steam_works.rules import notation, observation, queued, rounds, scoring, turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.observation import Observation
from games.engines.steam_works.rules.setup import setup
from games.engines.steam_works.rules.state import State, TurnState
from games.engines.steam_works.text import handbook, story
from games.engines.steam_works.text.recap import recap, recap_briefly, recap_game


class WorksEngine:
    state_type = State
    turn_state_type = TurnState

    def __init__(self, content: bytes) -> None:
        self.content = read_content(content)
        self.grammar = Grammar(self.content)
        self.lexicon = lexicon(self.content)

    def setup(
        self, options: Options, seats: int, seed: str, early: EarlySteps | None = None
    ) -> State:
        return setup(self.content, options, seats, seed)

    def pending(self, state: State) -> list[int]:
        return [] if state.works.ended else [state.works.turn]

    def moment(self, state: State) -> Moment:
        works = state.works
        if not works.round:
            return Moment(0, phrase("personas"))
        return Moment(works.round, phrase("turn", round=works.round, turn=works.turns + 1))

    def dealt(self, state: State, seat: int) -> list[str]:
        return []

    def turn_state(self, state: State, seat: int) -> TurnState:
        return TurnState(seat, state.works.copy())

    def choices(self, state: State, turn_state: TurnState) -> list[Step]:
        return turns.choices(Actor(self.content, state, turn_state))

    def apply(self, state: State, turn_state: TurnState, step: Step) -> Applied:
        return turns.apply(Actor(self.content, state, turn_state), step)

    def submitted(self, turn_state: TurnState) -> bool:
        return turn_state.stage == "done"

    def settled(self, state: State, turn_state: TurnState) -> bool:
        return turns.settled(turn_state)

    def replaces(self, state: State, earlier: Step, step: Step) -> bool:
        # A second `use` is as likely meant for the next turn, so it is refused and not guessed at.
        return False

    def resolve(self, state: State, turn_states: Mapping[int, TurnState]) -> list[Event]:
        return rounds.resolve(self.content, state, turn_states[state.works.turn])

    def observe(
        self, state: State, seat: int | None, turn_state: TurnState | None = None
    ) -> Observation:
        return observation.observe(self.content, state, seat, turn_state)

    def imagine(self, seen: Observation, rng: Random) -> tuple[State, TurnState]:
        return observation.imagine(seen, rng)

    def foresee(self, seen: Observation, rng: Random) -> Foreseen | None:
        return observation.foresee(self.content, seen, rng)

    def lasting(self, seen: Observation, state: State, turn_state: TurnState, step: Step) -> Step:
        return queued.lasting(Actor(self.content, state, turn_state), len(seen.works.devices), step)

    def result(self, state: State) -> Result | None:
        return scoring.result(self.content, state.works)

    def parse(self, line: str) -> Step | None:
        return self.grammar.parse(line)

    def format(self, step: Step) -> str:
        return notation.write(step)

    def meanings(
        self, state: State, turn_state: TurnState, names: Sequence[str]
    ) -> Iterable[Meaning]:
        return meanings(Actor(self.content, state, turn_state), names)

    def tell(self, event: Event, names: Sequence[str], viewer: int | None) -> Told | None:
        return story.tell(self.content, event, names, viewer)

    def foretell(
        self, events: Sequence[Event], orders: Sequence[object], names: Sequence[str], seat: int
    ) -> str:
        return story.foretell(self.content, events, orders, names, seat)

    def recap(
        self, phases: Sequence[Sequence[Event]], names: Sequence[str], viewer: int | None
    ) -> list[str]:
        return recap(self.content, phases, names, viewer)

    def recap_briefly(
        self, phases: Sequence[Sequence[Event]], names: Sequence[str], viewer: int | None
    ) -> list[str]:
        return recap_briefly(self.content, phases, names, viewer)

    def recap_game(
        self, phases: Sequence[Sequence[Event]], names: Sequence[str], viewer: int | None
    ) -> list[str]:
        return recap_game(self.content, phases, names, viewer)

    def card(self, name: str) -> str:
        return handbook.look_up(self.content, name)

    def progress(self, state: State) -> Progress:
        seats = range(len(state.works.players))
        scores = [scoring.score(self.content, state.works, seat).total for seat in seats]
        return Progress("prestige", scores)
