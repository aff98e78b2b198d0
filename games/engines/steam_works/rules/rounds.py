"""Between turns: who goes next, forced passes, and the end of a round."""

from games.engines.core.events import Event
from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import State, TurnState, Works
from games.engines.steam_works.rules.steps import Pass


def resolve(content: Content, state: State, turn_state: TurnState) -> list[Event]:
    actor, events = Actor(content, state, turn_state), turn_state.events[:]
    if turn_state.drawn or turn_state.under:
        state.stacks = [actor.stack(age) for age in AGES]
    state.works = works = turn_state.works.copy()
    if works.round:
        _move_on(content, state, events)
    elif works.turn:
        works.turn -= 1
    else:
        works.round, works.offered = 1, []
        events.append(Event("round", works.marker, (1,)))
    return events


def _move_on(content: Content, state: State, events: list[Event]) -> None:
    works, seats = state.works, len(state.works.players)
    while True:
        works.turns += 1
        for step in range(1, seats + 1):
            if works.turns_left(turn := (works.turn + step) % seats):
                works.turn = turn
                break
        else:
            _end_round(content, state, events)
        if works.ended or any(mechanics.placements(content, works, works.turn)):
            return
        forced = TurnState(works.turn, works, events=events)
        mechanics.pass_turn(Actor(content, state, forced), Pass(), forced=True)


def _end_round(content: Content, state: State, events: list[Event]) -> None:
    works = state.works
    retrieve(content, works)
    if clocks_run_out(works):
        _next_age(works, "clocks", events)
    if not works.ended:
        for age, tile in advance_belts(content, works):
            state.stacks[age - 1].append(tile)
        while not works.ended and not _refill(content, state):
            _next_age(works, "stack", events)
    if not works.ended and works.round >= content.board.round_cap:
        works.ended = "cap"
    if works.ended:
        events.append(Event("over", None, (works.ended,)))
        return
    works.turn = works.marker = (works.marker + 1) % len(works.players)
    works.round, works.turns = works.round + 1, 0
    events.append(Event("round", works.marker, (works.round,)))


def retrieve(content: Content, works: Works) -> None:
    works.placed = []
    for player in works.players:
        player.sent, player.automaton = 0, "ready" if content.side(player).butler else ""


def clocks_run_out(works: Works) -> bool:
    """Take the two-player game's coin for the round, and say if the age is over."""
    if len(works.players) == 2 and works.clocks[works.age - 1]:
        works.clocks[works.age - 1] -= 1
    return not works.clocks[works.age - 1]


def _next_age(works: Works, cause: str, events: list[Event]) -> None:
    works.clocks[works.age - 1] = 0
    if works.age == AGES[-1]:
        works.ended = cause
    else:
        works.age += 1
        events.append(Event("age", None, (works.age, cause)))


def advance_belts(content: Content, works: Works) -> list[tuple[int, str]]:
    """Move the belts on. Returns the tiles that fell off, each with its belt's age."""
    fallen = []
    for belt, tiles in zip(content.board.belts, works.belts, strict=True):
        if tiles[0]:
            fallen.append((belt.age, tiles[0]))
        staying = [tile for tile in tiles[1:] if tile]
        tiles[:] = staying + [""] * (belt.length - len(staying))
    return fallen


def _refill(content: Content, state: State) -> bool:
    """Fill the belts' gaps. Returns whether the present age's stack was enough."""
    enough = True
    for belt, tiles in zip(content.board.belts, state.works.belts, strict=True):
        if belt.age <= state.works.age:
            stack = state.stacks[belt.age - 1]
            while stack and "" in tiles:
                tiles[tiles.index("")] = stack.pop(0)
            enough &= belt.age < state.works.age or "" not in tiles
    return enough
