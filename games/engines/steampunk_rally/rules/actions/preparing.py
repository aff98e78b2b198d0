"""The wait between the inventors and the first deal: secret projects and challenge tiles."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from games.engines.core.dice import shuffled
from games.engines.core.errors import Illegal
from games.engines.core.events import Event
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.box import BOXES, Content
from games.engines.steampunk_rally.content.track import (
    CHALLENGE_TILES,
    CHALLENGES,
    CROWD_TILES,
    Track,
)
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import find_card
from games.engines.steampunk_rally.rules.state import PublicState, State, TurnState

PROJECTS_DEALT = 2
PLACERS = 3
TILES = {"classic": tuple(CHALLENGE_TILES), "fusion": ("crowd",) * CROWD_TILES}


def tiles_left(public: PublicState) -> list[str]:
    supply = Counter(tile for box in BOXES[public.edition] for tile in TILES[box])
    return list(supply - Counter(tile for _, tile in public.route.challenges))


def open_spaces(track: Track) -> list[int]:
    return [number for number, space in enumerate(track.spaces) if not space.challenge]


def may_place(actor: Actor) -> bool:
    return actor.turn_state.seat in actor.state.placers and actor.turn_state.tile is None


def must_choose_project(actor: Actor) -> bool:
    return actor.state.projects and not actor.racer.project


def choose_project(actor: Actor, step: steps.ChooseProject) -> steps.ChooseProject:
    if actor.state.wait != "prepare" or not must_choose_project(actor):
        raise Illegal("There is no secret project to choose now. Leave that line out.")
    card = actor.content.cards[find_card(step.card, actor.hand, "among your projects")]
    actor.racer.project = card.id
    actor.note("chose-project", card.name, secret=True)
    return steps.ChooseProject(card.id)


def place_tile(actor: Actor, step: steps.PlaceTile) -> steps.PlaceTile:
    if actor.state.wait != "prepare" or not may_place(actor):
        raise Illegal("You have no challenge tile to place now. Leave that line out.")
    if not step.challenge:
        actor.turn_state.tile = (0, "")
        actor.note("will-place", secret=True)
        return step
    if step.challenge not in (left := tiles_left(actor.state)):
        offered = listed((CHALLENGES[tile] for tile in left), "or")
        raise Illegal(f"There is no {CHALLENGES[step.challenge]} tile left. Place {offered}.")
    if step.space >= len(actor.track.spaces):
        raise Illegal(f"The spaces go from 0 to {len(actor.track.spaces) - 1}. Name one of them.")
    if taken := actor.track[step.space].challenge:
        raise Illegal(f"Space {step.space} already has {CHALLENGES[taken]}. Name another space.")
    actor.turn_state.tile = (step.space, step.challenge)
    actor.note("will-place", CHALLENGES[step.challenge], step.space, secret=True)
    return step


def open_wait(content: Content, state: State) -> None:
    state.wait, state.pending = "prepare", sorted(state.placers)
    if state.projects:
        deal_projects(content, state)
        state.pending = list(range(len(state.racers)))


def deal_projects(content: Content, state: State) -> None:
    deck = shuffled(state.seed, "projects", content.deck("project"))
    state.hands = [[deck.pop() for _ in range(PROJECTS_DEALT)] for _ in state.racers]


def close_wait(content: Content, state: State, turn_states: Mapping[int, TurnState]) -> list[Event]:
    """A seat whose tile or space went to an earlier placer is asked again.

    An express race asks nobody twice: the tile goes on the nearest free space, if one is left.
    """
    events, again = [], []
    for seat in state.pending:
        state.racers[seat], state.hands[seat] = turn_states[seat].racer, []
        events += turn_states[seat].events
    for seat in state.placers:
        space, tile = turn_states[seat].tile or (0, "")
        track = content.track(state.route)
        if not tile:
            continue
        if state.express:
            space = _nearest(open_spaces(track), space)
        if tile in tiles_left(state) and space in open_spaces(track):
            challenges = tuple(sorted((*state.route.challenges, (space, tile))))
            state.route = replace(state.route, challenges=challenges)
            events.append(Event("placed-tile", seat, (CHALLENGES[tile], track[space].to_go)))
        elif state.express:
            events.append(Event("tile-gone", seat, (CHALLENGES[tile],), seat))
        else:
            again.append(seat)
            events.append(Event("tile-taken", seat, (), seat))
    state.placers, state.pending = tuple(again), sorted(again)
    return events


def _nearest(spaces: list[int], wanted: int) -> int:
    return min(spaces, key=lambda space: abs(space - wanted), default=wanted)
