"""Moving a pawn: forward a space at a time through forks, terrain and challenges, or back."""

from collections.abc import Sequence

from games.engines.steampunk_rally.content.track import (
    BRANCHES,
    CANAL_MOTION,
    CROWD_COGS,
    TRAPS,
    Space,
)
from games.engines.steampunk_rally.rules import invention, layout
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Activation, Move, Overcharge
from games.engines.steampunk_rally.rules.steps import Answer

SMOOTH_PAYS, MOTION_PAYS = Answer("smooth pays"), Answer("motion pays")


def terrain_of(space: Space, *, weather: bool) -> int:
    return space.terrain or int(weather)


def motion_to_enter(space: Space, *, smooth: bool) -> int:
    return CANAL_MOTION if space.challenge == "canal" and not smooth else 1


def open_branches(actor: Actor, move: Move) -> Sequence[str]:
    """The ways on that the move has motion enough for. Off a fork, the one way is "left"."""
    ahead = actor.space.ahead
    if move.left >= CANAL_MOTION:
        return BRANCHES[: len(ahead)]
    smooth = bool(move.smooth) or actor.racer.glide
    return [
        branch
        for branch, number in zip(BRANCHES, ahead, strict=False)
        if motion_to_enter(actor.track[number], smooth=smooth) <= move.left
    ]


def advance(actor: Actor, move: Move, answer: Answer | None) -> int | None:
    """Settle a toll or a canal, or go one space. Return the damage once the move is over."""
    if move.toll:
        move.toll = False
        if answer and answer.die:
            _pay_toll(actor, move, answer.die)
    elif move.canal:
        number, move.canal = move.canal, 0
        if answer == MOTION_PAYS and move.left < CANAL_MOTION:
            _stall(actor, move)
        else:
            _enter(actor, move, number, by_motion=answer == MOTION_PAYS)
    elif answer:
        number = actor.space.ahead[BRANCHES.index(answer.word)]
        if actor.track[number].challenge == "canal" and _either_could_pay(actor, move):
            move.canal = number
        else:
            _enter(actor, move, number)
    else:
        _stall(actor, move)
    return None if move.left or move.toll else _come_to_rest(actor, move)


def advance_unasked(actor: Actor, move: Move) -> int | None:
    """`advance` for as long as there is one way on and nothing to ask."""
    while move.left and not move.toll:
        ahead = actor.space.ahead
        if len(ahead) > 1 or actor.track[ahead[0]].challenge == "canal":
            return None
        _enter(actor, move, ahead[0])
        if not (move.left or move.toll):
            return _come_to_rest(actor, move)
    return None


def _either_could_pay(actor: Actor, move: Move) -> bool:
    """Whether the move could also meet a canal with ordinary motion, and keep its smooth."""
    if not move.smooth or actor.racer.glide:
        return False
    # Smooth motion can be counted as spent on the spaces so far, which leaves more of the other.
    ordinary = move.left - max(move.smooth - len(move.terrain), 0)
    if move.left == ordinary == 1:  # A lone point is lost only where there is no dry way on.
        return all(actor.track[number].challenge == "canal" for number in actor.space.ahead)
    return ordinary >= CANAL_MOTION


def _come_to_rest(actor: Actor, move: Move) -> int:
    if move.moved:
        actor.note("moved", move.moved, actor.space.to_go)
    if actor.racer.glide:
        return move.trapped
    if move.plain and actor.in_vent_phase:
        # An earlier seat's weather is still sealed, so keep what it would cost.
        with_weather = sorted([*move.terrain, *[1] * move.plain], reverse=True)[move.smooth :]
        without = sorted(move.terrain, reverse=True)[move.smooth :]
        actor.turn_state.exposed += sum(with_weather) - sum(without)
    # Effects may come in any order, so smooth motion is spent on the worst spaces.
    return move.trapped + sum(sorted(move.terrain, reverse=True)[move.smooth :])


def move_back(actor: Actor, spaces: int) -> None:
    for _ in range(spaces):
        actor.racer.space = actor.track.back_from(actor.racer.space, actor.racer.trail)


def off_the_jump(actor: Actor) -> int:
    """The space that the pawn ends the Race on: from a jump, it falls back to the edge."""
    space = actor.racer.space
    while space and actor.track[space].challenge == "jump":
        space = actor.track.back_from(space, actor.racer.trail)
    return space


def _pay_toll(actor: Actor, move: Move, name: str) -> None:
    die = name if name in actor.racer.pool else name[0]
    actor.racer.pool.remove(die)
    if actor.space.challenge in TRAPS:
        move.trapped -= actor.space.toll_damage
        actor.note("disarmed", die)
    else:
        move.terrain[-1] -= actor.space.toll_damage
        actor.note("paid-toll", die)


def _stall(actor: Actor, move: Move) -> None:
    """A lone point cannot enter a canal, unless the part's overcharge goes on to add to it."""
    offer = next((task for task in actor.turn_state.queue if isinstance(task, Overcharge)), None)
    if offer:
        offer.motion = move.left
    move.left = 0
    actor.note("stalled")


def _enter(actor: Actor, move: Move, number: int, *, by_motion: bool = False) -> None:
    racer, space = actor.racer, actor.track[number]
    if len(space.behind) > 1:
        racer.trail = [n for n in racer.trail if n not in space.behind] + [racer.space]
    racer.space = number
    smooth = bool(move.smooth) and not by_motion
    move.left -= motion_to_enter(space, smooth=smooth or racer.glide)
    move.moved += 1
    # Past the last space there is no track for the weather to spoil.
    terrain = terrain_of(space, weather=racer.weather and number < len(actor.track.spaces))
    if space.challenge in TRAPS:
        move.trapped += terrain
        move.terrain.append(0)
        move.toll = True
    elif space.challenge != "canal" or racer.glide:
        move.terrain.append(terrain)
        move.plain += not terrain and number < len(actor.track.spaces)
    elif smooth:
        move.smooth -= 1
    else:
        move.trapped += terrain
        actor.turn_state.exposed += not terrain and actor.in_vent_phase
    if space.to_go <= 0 and not racer.crossed:
        racer.crossed = True
        actor.note("crossed")
    if space.challenge == "glaciers":
        move.toll = move.rough and not racer.glide
    elif space.challenge == "crowd":
        _face_the_crowd(actor)


def _face_the_crowd(actor: Actor) -> None:
    # A preview skips the slow layout search, unless a card still to fire might count the cogs.
    if actor.is_preview and not any(
        type(t) in (Activation, Overcharge) for t in actor.turn_state.queue
    ):
        return
    content, racer = actor.content, actor.racer
    hopeless = layout.fewest_conceivable(invention.shapes(content, racer.parts)) >= CROWD_COGS
    cogs = 0 if hopeless else max(CROWD_COGS - invention.tidy(content, racer), 0)
    racer.cogs += cogs
    actor.note("crowd", cogs)
