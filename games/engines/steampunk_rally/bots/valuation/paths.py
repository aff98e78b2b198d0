"""The ways that a move can go, and the ground that each gains. They depend on the track alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import CANAL_MOTION, TRAPS, Route, Track
from games.engines.steampunk_rally.rules.movement import motion_to_enter, terrain_of

# Terrain has to be crossed some day, so having it behind is progress too.
TERRAIN_BEHIND = 0.6
STALL = 0.3  # a point of motion lost at a canal, which another order of moves might have used


@dataclass(frozen=True, eq=False)
class Distances:
    track: Track
    costs: list[float]  # from each space to the last, by the easiest way
    last_jump: int

    def remaining(self, space: int, trail: tuple[int, ...] | None, last_round: bool) -> float:
        while trail is not None and space and self.track[space].challenge == "jump":
            space = self.track.back_from(space, trail)
        if last_round:
            return self.track[space].to_go
        costs = self.costs
        return costs[space] if space < len(costs) else len(costs) - 1 - space


class MoveOutcome(NamedTuple):
    first: int | None  # the first space that it enters
    gained: float
    terrain: int  # what smooth motion does not spare
    traps: tuple[tuple[str, int], ...]  # the die that each takes, or else its damage
    crowds: int


@lru_cache(maxsize=256)
def distances_of(content: Content, route: Route) -> Distances:
    track = content.track(route)
    spaces = track.spaces
    costs = [0.0] * len(spaces)
    for number in reversed(range(len(spaces) - 1)):
        costs[number] = min(
            motion_to_enter(spaces[n], smooth=False) + TERRAIN_BEHIND * spaces[n].terrain + costs[n]
            for n in spaces[number].ahead
        )
    jumps = (number for number, space in enumerate(spaces) if space.challenge == "jump")
    return Distances(track, costs, max(jumps, default=-1))


@lru_cache(maxsize=32_768)
def move_outcomes(
    distances: Distances,
    start: int,
    motion: int,
    smooth: int,
    crossed: tuple[int, ...],
    trail: tuple[int, ...] | None,
    weather: bool,
    last_round: bool,
) -> list[MoveOutcome]:
    """`crossed` is the move's terrain so far. With a `trail`, the pawn falls back from a jump."""
    track, found = distances.track, []
    before = distances.remaining(start, trail, last_round)
    for path, easy, lost in _paths(track, start, motion, smooth, len(crossed)):
        rough, traps, crowds = list(crossed), [], 0
        for number in path:
            space = track[number]
            if space.challenge in TRAPS:
                traps.append((TRAPS[space.challenge], space.terrain))
            else:
                rough.append(terrain_of(space, weather=weather and number < len(track.spaces)))
                crowds += space.challenge == "crowd"
        rough.sort(reverse=True)
        gained = before - distances.remaining(path[-1] if path else start, trail, last_round)
        first = path[0] if path else None
        found.append(
            MoveOutcome(first, gained - STALL * lost, sum(rough[easy:]), tuple(traps), crowds)
        )
    return found


def _paths(
    track: Track, start: int, motion: int, smooth: int, crossed: int
) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """Each way to go, the smooth motion that canals leave for the terrain, and the motion lost."""
    going: list[tuple[tuple[int, ...], int, int, int]] = [((), smooth, motion, crossed)]
    while going:
        path, smooth, motion, dry = going.pop()
        ordinary, stuck = motion - max(smooth - dry, 0), True
        for number in track[path[-1] if path else start].ahead if motion else ():
            if track[number].challenge != "canal":
                stuck = False
                going.append(((*path, number), smooth, motion - 1, dry + 1))
                continue
            if smooth:
                going.append(((*path, number), smooth - 1, motion - 1, dry))
            if ordinary >= CANAL_MOTION:
                going.append(((*path, number), smooth, motion - CANAL_MOTION, dry))
            stuck &= motion == ordinary == 1
        if stuck:
            yield path, smooth, motion
