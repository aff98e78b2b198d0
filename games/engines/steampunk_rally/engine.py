"""Steampunk Rally behind the engine contract."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from games.engines.core.contract import (
    Applied,
    EarlySteps,
    Moment,
    Progress,
    Result,
    Standing,
    Step,
)
from games.engines.core.events import Event, Told
from games.engines.core.free_text.meaning import Meaning
from games.engines.core.options import Options
from games.engines.core.phrases import phrase
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.grammar import Grammar
from games.engines.steampunk_rally.orders.meanings import lexicon, meanings
from games.engines.steampunk_rally.rules import (
    choices,
    guessing,
    observation,
    other_orders,
    scoring,
    steps,
    turns,
)
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.content_reader import read_content
from games.engines.steampunk_rally.rules.express.resolution import ExpressResolver
from games.engines.steampunk_rally.rules.express.stages import at_stage
from games.engines.steampunk_rally.rules.observation import Observation
from games.engines.steampunk_rally.rules.resolution import Resolver
from games.engines.steampunk_rally.rules.setup import setup
from games.engines.steampunk_rally.rules.state import State, TurnState
from games.engines.steampunk_rally.text import labels, story
from games.engines.steampunk_rally.text.handbook import look_up
from games.engines.steampunk_rally.text.recap import Phases, recap, recap_briefly, recap_game


class RallyEngine:
    state_type = State
    turn_state_type = TurnState

    def __init__(self, content: bytes) -> None:
        self.content = read_content(content)
        inventors = [name for i in self.content.inventors.values() for name in (i.id, i.full_id)]
        self._grammar = Grammar(self.content.cards, inventors, self.content.deck("project"))
        self.lexicon = lexicon(self.content)
        self._last: Actor | None = None

    def _actor(self, state: State, turn_state: TurnState) -> Actor:
        """A turn's steps come one after another, so the last actor can usually be reused."""
        actor = self._last
        if (
            actor
            and actor.turn_state is turn_state
            and actor.state is state
            and actor.racer is turn_state.racer
        ):
            return actor
        actor = self._last = self._new_actor(state, turn_state)
        return actor

    def _new_actor(self, state: State, turn_state: TurnState) -> Actor:
        return Actor(self.content, at_stage(self.content, state, turn_state), turn_state)

    def setup(
        self, options: Options, seats: int, seed: str, early: EarlySteps | None = None
    ) -> State:
        return setup(self.content, options, seats, seed, early or {})

    def pending(self, state: State) -> list[int]:
        return state.pending[:]

    def moment(self, state: State) -> Moment:
        return Moment(state.round, labels.phase_label(state))

    def dealt(self, state: State, seat: int) -> list[str]:
        return state.hands[seat][:]

    def turn_state(self, state: State, seat: int) -> TurnState:
        return TurnState(seat, state.racers[seat].copy())

    def choices(self, state: State, turn_state: TurnState) -> list[Step]:
        actor = self._actor(state, turn_state)
        legal = choices.choices(actor)
        return legal + other_orders.listed(actor, legal)

    def apply(self, state: State, turn_state: TurnState, step: Step) -> Applied:
        return turns.apply(self._actor(state, turn_state), step)

    def submitted(self, turn_state: TurnState) -> bool:
        return turn_state.done

    def settled(self, state: State, turn_state: TurnState) -> bool:
        return choices.settled(self._new_actor(state, turn_state))

    def replaces(self, state: State, earlier: Step, step: Step) -> bool:
        if isinstance(step, steps.PICKS):
            return isinstance(earlier, steps.PICKS) and not state.whole_hand
        once = steps.ChooseInventor, steps.ChooseProject, steps.PlaceTile
        return isinstance(step, once) and type(earlier) is type(step)

    def resolve(self, state: State, turn_states: Mapping[int, TurnState]) -> list[Event]:
        self._last = None  # resolving can change the track, which an actor holds
        resolver = ExpressResolver if state.express else Resolver
        return resolver(self.content, state).resolve(turn_states)

    def observe(
        self, state: State, seat: int | None, turn_state: TurnState | None = None
    ) -> Observation:
        return observation.observe(self.content, state, seat, turn_state)

    def imagine(self, seen: Observation, rng: Random) -> tuple[State, TurnState]:
        return guessing.imagine(self.content, seen, rng)

    def result(self, state: State) -> Result | None:
        if state.wait != "over":
            return None
        track = self.content.track(state.route)
        if state.solo:
            return Result([self._solo_standing(state)], state.round, by_the_rules=True)
        places = scoring.final_places(track, state.racers)
        standings = []
        for seat, racer in enumerate(state.racers):
            to_go, name = track[racer.space].to_go, self.content.inventors[racer.inventor].name
            summary = phrase("standing", position=labels.position(to_go), parts=len(racer.parts))
            standings.append(Standing(seat, places[seat], track[0].to_go - to_go, name, summary))
        standings.sort(key=lambda standing: standing.place)
        return Result(standings, state.round, by_the_rules=state.round == state.final_round)

    def _solo_standing(self, state: State) -> Standing:
        [racer], track = state.racers, self.content.track(state.route)
        score = sum(line.points for line in scoring.score_sheet(track, racer, state.round))
        where = labels.position(track[racer.space].to_go)
        summary = phrase("solo-short", points=score, position=where)
        if racer.crossed:
            summary = phrase("solo-won", points=score, round=state.round, position=where)
        name = self.content.inventors[racer.inventor].name
        return Standing(0, 1, score, name, summary)

    def parse(self, line: str) -> Step | None:
        return self._grammar.parse(line)

    def format(self, step: Step) -> str:
        return notation.write(step)

    def meanings(
        self, state: State, turn_state: TurnState, names: Sequence[str]
    ) -> Iterable[Meaning]:
        return meanings(self._new_actor(state, turn_state), names)

    def tell(self, event: Event, names: Sequence[str], viewer: int | None) -> Told | None:
        return story.tell(self.content, event, names, viewer)

    def recap(self, phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
        return recap(self.content, phases, names, viewer)

    def recap_briefly(self, phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
        return recap_briefly(self.content, phases, names, viewer)

    def recap_game(self, phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
        return recap_game(phases, names, viewer)

    def card(self, name: str) -> str:
        return look_up(self.content, name)

    def progress(self, state: State) -> Progress:
        track = self.content.track(state.route)
        length = track[0].to_go
        scores = [length - track[racer.space].to_go for racer in state.racers]
        return Progress("Spaces from the start", scores, ("Finish", length))
