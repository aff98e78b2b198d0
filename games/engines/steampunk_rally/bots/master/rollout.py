"""Play one seat alone to the end of the round, as `steady` would, in a guessed state."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.core.dice import Roll
from games.engines.core.search import Budget
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.valuation.styles import Style
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.dice import COLOURS, SIDES
from games.engines.steampunk_rally.rules import damage, resolution, turns
from games.engines.steampunk_rally.rules.actions.race_steps import roll_pool
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.choices import choices, settled
from games.engines.steampunk_rally.rules.guessing import imagine
from games.engines.steampunk_rally.rules.observation import Observation, observe
from games.engines.steampunk_rally.rules.state import Racer, State, Strike, TurnState

_FACES = range(1, SIDES + 1)


class World(NamedTuple):
    """One guess at the hidden cards and the dice. Every candidate is tried in the same ones."""

    state: State
    turn_state: TurnState
    faces: dict[str, list[int]]  # by colour, so that one more die leaves the others' rolls alone

    @staticmethod
    def guess(content: Content, seen: Observation, rng: Random) -> "World":
        state, turn_state = imagine(content, seen, rng)
        state.discards = {}  # nothing here draws, and each step would copy them
        state.next_hands = []  # so an express turn ends with its Race
        return World(state, turn_state, {colour: rng.choices(_FACES, k=16) for colour in COLOURS})

    def mirrored(self, other: "World") -> "World":
        """With the other's dice upside down, so that the two even out each other's luck."""
        faces = {colour: [SIDES + 1 - f for f in row] for colour, row in other.faces.items()}
        return self._replace(faces=faces)


class Ending(NamedTuple):
    racer: Racer
    strikes: list[Strike]
    spare: int  # parts that rivals' hits could have taken without an explosion
    by_chance: bool


class _RolloutActor(Actor):
    __slots__ = ("coming", "faces", "rolled")

    def __init__(self, content: Content, world: World) -> None:
        state = world.state
        state = replace(state, racers=state.racers[:], hands=[hand[:] for hand in state.hands])
        super().__init__(content, state, world.turn_state.copy())
        self.faces, self.rolled, self.coming = world.faces, Counter[str](), list[int]()

    def roll(self, kind: str, colours: Sequence[str], *facts: str) -> None:
        for colour in colours:
            row = self.faces[colour]
            self.coming.append(row[self.rolled[colour] % len(row)])
            self.rolled[colour] += 1
        super().roll(kind, colours, *facts)

    def draw_roll(self, counter: int) -> Roll:
        return Roll(self.turn_state.seat, "die", counter, SIDES, self.coming.pop(0))


def play_round(content: Content, world: World, first: Step, style: Style, budget: Budget) -> Ending:
    """The rivals stand still, and take cards blindly from the hands that they pass."""
    actor, strikes = _RolloutActor(content, world), list[Strike]()
    state, racer, drafting = actor.state, actor.racer, actor.state.picking
    state.racers[actor.turn_state.seat] = racer
    budget.spend()
    turns.apply(actor, first)
    while True:
        _finish_turn(actor, style, budget)
        strikes += actor.turn_state.strikes
        if actor.state.wait == "race":
            break
        _settle(actor)
        _open_next(actor)
    spare = len(racer.parts) - 1 + racer.gauge - racer.owed
    _settle(actor)
    resolution.upkeep(actor)
    return Ending(racer, strikes, spare, drafting or bool(actor.rolled))


def _finish_turn(actor: Actor, style: Style, budget: Budget) -> None:
    turn_state = actor.turn_state
    while not (turn_state.done or (actor.state.picking and settled(actor))):
        budget.spend()
        seen = observe(actor.content, actor.state, turn_state.seat, turn_state)
        turns.apply(actor, steady.decide(actor.content, seen, choices(actor), style))


def _settle(actor: Actor) -> None:
    damage.settle(actor)
    damage.tow_the_exploded([actor])


def _open_next(actor: Actor) -> None:
    state, me, picks = actor.state, actor.turn_state.seat, actor.turn_state.picks
    actor.turn_state, actor.racer.due = TurnState(me, actor.racer), ()
    if state.pick == state.last_pick:
        state.wait, state.pick = "race", 0
        roll_pool(actor)
        return
    for number, hand in enumerate(state.hands):
        hand.remove(picks[0] if number == me else hand[-1])
    seats = len(state.hands)
    state.hands = [state.hands[(n - state.direction) % seats] for n in range(seats)]
    state.pick += 1
