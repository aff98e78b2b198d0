"""Moving a pawn: forward a space at a time through forks, terrain and challenges, or back."""

from collections.abc import Sequence

from games.engines.steampunk_rally import invention, layout
from games.engines.steampunk_rally.seat import Seat
from games.engines.steampunk_rally.state import Activation, Move, Overcharge
from games.engines.steampunk_rally.steps import Answer
from games.engines.steampunk_rally.track import BRANCHES, CANAL_MOTION, CROWD_COGS, TRAPS, Space


def terrain_of(space: Space, *, weather: bool) -> int:
    return space.terrain or int(weather)


def motion_to_enter(space: Space, *, smooth: bool) -> int:
    return CANAL_MOTION if space.challenge == "canal" and not smooth else 1


def open_branches(seat: Seat, move: Move) -> Sequence[str]:
    """The ways on that the move has motion enough for. Off a fork, the one way is "left"."""
    ahead = seat.space.ahead
    if move.left >= CANAL_MOTION:
        return BRANCHES[: len(ahead)]
    smooth = bool(move.smooth) or seat.racer.glide
    return [
        branch
        for branch, number in zip(BRANCHES, ahead, strict=False)
        if motion_to_enter(seat.track[number], smooth=smooth) <= move.left
    ]


def advance(seat: Seat, move: Move, answer: Answer | None) -> int | None:
    """Settle a toll or enter one space. When the move is over, give its terrain damage."""
    if move.toll:
        move.toll = False
        if answer and answer.die:
            _pay_toll(seat, move, answer.die)
    elif answer:
        _enter(seat, move, seat.space.ahead[BRANCHES.index(answer.word)])
    else:
        _stall(seat, move)
    return None if move.left or move.toll else _come_to_rest(seat, move)


def roll_on(seat: Seat, move: Move) -> int | None:
    """`advance` for as long as there is one way on and nothing to ask."""
    while move.left and not move.toll:
        ahead = seat.space.ahead
        if len(ahead) > 1 or seat.track[ahead[0]].challenge == "canal":
            return None
        _enter(seat, move, ahead[0])
        if not (move.left or move.toll):
            return _come_to_rest(seat, move)
    return None


def _come_to_rest(seat: Seat, move: Move) -> int:
    if move.moved:
        seat.note("moved", move.moved, seat.space.to_go)
    if seat.racer.glide:
        return move.trapped
    # Effects may come in any order, so smooth motion is spent on the worst spaces.
    return move.trapped + sum(sorted(move.terrain, reverse=True)[move.smooth :])


def move_back(seat: Seat, spaces: int) -> None:
    for _ in range(spaces):
        seat.racer.space = seat.track.back_from(seat.racer.space, seat.racer.trail)


def off_the_jump(seat: Seat) -> int:
    """The space that the pawn ends the Race on: from a jump, it falls back to the edge."""
    space = seat.racer.space
    while space and seat.track[space].challenge == "jump":
        space = seat.track.back_from(space, seat.racer.trail)
    return space


def _pay_toll(seat: Seat, move: Move, name: str) -> None:
    die = name if name in seat.racer.pool else name[0]
    seat.racer.pool.remove(die)
    if seat.space.challenge in TRAPS:
        move.trapped -= seat.space.toll_damage
        seat.note("disarmed", die)
    else:
        move.terrain[-1] -= seat.space.toll_damage
        seat.note("paid-toll", die)


def _stall(seat: Seat, move: Move) -> None:
    """A lone point cannot enter a canal, unless the part's overcharge goes on to add to it."""
    offer = next((task for task in seat.draft.queue if isinstance(task, Overcharge)), None)
    if move.waded:
        # The spare point helps to pay for an earlier canal, and frees a smooth one for terrain.
        trial = [*move.terrain, min(move.waded)]
        if max(trial) > trial[-1]:
            move.terrain, move.smooth, offer = trial, 1, None
    if offer:
        offer.motion = move.left
    move.left = 0
    seat.note("stalled")


def _enter(seat: Seat, move: Move, number: int) -> None:
    racer, space = seat.racer, seat.track[number]
    if len(space.behind) > 1:
        racer.trail = [n for n in racer.trail if n not in space.behind] + [racer.space]
    racer.space = number
    move.left -= motion_to_enter(space, smooth=bool(move.smooth) or racer.glide)
    move.moved += 1
    # Past the last space there is no track for the weather to spoil.
    terrain = terrain_of(space, weather=racer.weather and number < len(seat.track.spaces))
    if space.challenge in TRAPS:
        move.trapped += terrain
        move.toll = True
    elif space.challenge == "canal" and move.smooth:
        move.smooth -= 1
        move.waded.append(terrain)
    else:
        move.terrain.append(terrain)
    if space.to_go <= 0 and not racer.crossed:
        racer.crossed = True
        seat.note("crossed")
    if space.challenge == "glaciers":
        move.toll = move.rough and not racer.glide
    elif space.challenge == "crowd":
        _face_the_crowd(seat)


def _face_the_crowd(seat: Seat) -> None:
    # What has yet to fire may count the cogs.
    if seat.is_preview and not any(type(t) in (Activation, Overcharge) for t in seat.draft.queue):
        return
    content, racer = seat.content, seat.racer
    hopeless = layout.fewest_conceivable(invention.shapes(content, racer.parts)) >= CROWD_COGS
    cogs = 0 if hopeless else max(CROWD_COGS - invention.tidy(content, racer), 0)
    racer.cogs += cogs
    seat.note("crowd", cogs)
