"""What a viewer sees, and playable games invented from that."""

from random import Random

import msgspec

from games.engines.core.contract import Foreseen
from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules import rounds
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Bench, State, Task, TurnState, Works


class Observation(msgspec.Struct):
    seat: int | None
    works: Works  # with the viewer's steps made
    stacks: list[list[str]]  # sorted: anyone who counts tiles knows what is left
    # The viewer's turn so far, as in `TurnState`.
    stage: str = ""
    fired: bool = False
    tasks: list[list[Task]] = []
    bench: Bench | None = None
    peeked: list[str] = []


def observe(
    content: Content, state: State, seat: int | None, turn_state: TurnState | None
) -> Observation:
    if turn_state is None:
        return Observation(seat, state.works.copy(), [sorted(stack) for stack in state.stacks])
    actor = Actor(content, state, turn_state)
    return Observation(
        seat=seat,
        works=turn_state.works.copy(),
        stacks=[sorted(actor.stack(age)) for age in AGES],
        stage=turn_state.stage,
        fired=turn_state.fired,
        tasks=[tasks[:] for tasks in turn_state.tasks],
        bench=turn_state.bench,
        peeked=turn_state.peeked[:],
    )


def imagine(seen: Observation, rng: Random) -> tuple[State, TurnState]:
    state = State(seen.works.copy(), [rng.sample(stack, len(stack)) for stack in seen.stacks])
    turn_state = TurnState(
        seen.works.turn, seen.works, seen.stage, seen.fired, seen.tasks, seen.bench, seen.peeked
    )
    return state, turn_state.copy()


def foresee(content: Content, seen: Observation, rng: Random) -> Foreseen | None:
    if seen.seat is None or seen.works.ended or not seen.works.round:
        return None
    state, _ = imagine(seen, rng)
    works, me = state.works, state.works.players[seen.seat]
    if works.turn == seen.seat and not seen.stage:
        if me.sent < works.mechanics:
            me.sent += 1
        else:
            me.automaton = "used"
    if not (left := works.turns_left(seen.seat)):
        if works.round >= content.board.round_cap:
            return None
        rounds.retrieve(content, works)
        if rounds.clocks_run_out(works):
            if works.age == AGES[-1]:
                return None
            works.age += 1
        # The belts are not refilled, so that no plan rests on an invented tile.
        rounds.advance_belts(content, works)
        works.round, works.turns = works.round + 1, 0
        works.marker = (works.marker + 1) % len(works.players)
    works.turn = seen.seat
    return Foreseen(state, left)
