"""A turn that is written before rivals move: how it names a device, and when it is wasted."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.steam_works.rules import notation, steps
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import State, TurnState

# The kinds of event that bring the seat something.
_GAINS = frozenset(
    ("gained", "automaton", "took", "drew", "peeked", "built", "added", "exchanged", "advanced")
)


def in_common(states: Sequence[State]) -> State:
    """The first state, without the tiles that the seat has only by an invented draw."""
    works = states[0].works.copy()
    me = works.players[works.turn]
    held = Counter(me.tiles)
    for state in states[1:]:
        held &= Counter(state.works.players[works.turn].tiles)
    me.tiles = sorted(held.elements())
    return State(works, states[0].stacks)


def lasting(actor: Actor, built: int, step: Step) -> Step:
    """The step, naming no number above `built`: a rival who builds first would take it."""
    number = steps.device_named(step) or 0
    if not built < number <= len(actor.works.devices):
        return step
    assert isinstance(step, steps.Use | steps.Activate | steps.Add)
    tiles = [part.tile for part in actor.device(number).parts]
    mine = [parts for owner, parts in actor.works.devices if owner == actor.number]
    # A tile that no older device holds is best: if the build falls through, so does this step.
    tiles.sort(
        key=lambda tile: (
            actor.content.tiles[tile].role == "source",
            sum(any(part.tile == tile for part in parts) for parts in mine),
        )
    )
    tile = next((tile for tile in tiles if actor.newest_device(tile) == number), None)
    if tile is None:
        return step
    unnumbered = steps.at_device(step, 0)
    one_source = len(actor.content.workshop.outlets(actor.device(number).parts)) == 1
    if one_source and not isinstance(unnumbered, steps.Add):
        unnumbered = replace(unnumbered, space="0")  # Its letter would say nothing.
    return steps.OnNew(unnumbered, tile)


def is_block(written: Sequence[object]) -> bool:
    """Whether the orders only occupy a device's space, which a player may do to deny a rival."""
    match written:
        case [steps.Use() as use, Done()]:
            return steps.device_named(use) is not None
    return False


def why_wasted(turn_state: TurnState, written: Sequence[object]) -> str:
    """Empty unless these orders have placed a mechanic for nothing, and not as a block."""
    sent = [event for event in turn_state.events if event.kind in ("sent", "home")]
    gained = any(event.kind in _GAINS for event in turn_state.events)
    if not sent or gained or turn_state.tasks or turn_state.bench or is_block(written):
        return ""
    if sent[0].kind == "home":
        return "The mechanic would gain you nothing there."
    block = f"{notation.write(steps.Use(str(sent[0].facts[0])))}; done"
    return f"The mechanic would gain you nothing there. To block the space, write '{block}'."
