"""The spaces just ahead of a racer, for a strip on the page or a line in a mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import msgspec

from games.engines.steampunk_rally.content.track import (
    CHALLENGES,
    TRAPS,
    Space,
    Track,
    place_in_words,
)
from games.engines.steampunk_rally.rules.movement import terrain_of
from games.engines.steampunk_rally.text.descriptions import CHALLENGE_RULES

LOOK_AHEAD = 12

# A row of spaces in a mail has little room.
_SHORT_NAMES = {"artifact": "Artifact", "fusion-factory": "Factory"}

# The id, name and rule of each challenge among some spaces.
Legend = tuple[tuple[str, str, str], ...]


class RoadSpace(msgspec.Struct, frozen=True):
    number: int
    terrain: int
    challenge: str
    first_past: bool  # the first space beyond the finish line
    description: str
    x: int = 0
    y: int = 0

    @property
    def name(self) -> str:
        return CHALLENGES.get(self.challenge, "")

    @property
    def trap(self) -> str:
        """The letter of the die that disarms it, if it is one."""
        return TRAPS.get(self.challenge, "")


@dataclass(frozen=True)
class Stretch:
    """Spaces in a row, or the two branches of a fork."""

    lanes: list[tuple[str, list[RoadSpace]]]


def ahead(track: Track, here: int, *, weather: bool, reach: int = LOOK_AHEAD) -> list[Stretch]:
    """The spaces that a racer can reach soon, in order."""
    reached, edge = set(), {here}
    for _ in range(reach):
        edge = {number for space in edge for number in track[space].ahead}
        reached |= edge
    # Show a fork whole, or its branches would seem to end.
    forks = {track[number].fork for number in reached} - {0, track[here].fork}
    reached |= {number for number, space in enumerate(track.spaces) if space.fork in forks}
    stretches = []
    for _, numbers in groupby(sorted(reached), key=lambda number: track[number].fork):
        lanes = [
            (branch, [road_space(n, track[n], weather and n < len(track.spaces)) for n in lane])
            for branch, lane in groupby(list(numbers), key=lambda number: track[number].branch)
        ]
        stretches.append(Stretch(lanes if len(lanes) > 1 else [("", lanes[0][1])]))
    return stretches


def ahead_in_words(stretches: Sequence[Stretch]) -> str:
    def lane(spaces: Sequence[RoadSpace]) -> str:
        return " ".join("FINISH " * space.first_past + _short(space) for space in spaces)

    return " ".join(
        lane(lanes[0][1])
        if len(lanes := stretch.lanes) == 1
        else "(" + " | ".join(f"{branch}: {lane(spaces)}" for branch, spaces in lanes) + ")"
        for stretch in stretches
    )


def legend(spaces: Sequence[Space | RoadSpace]) -> Legend:
    found = dict.fromkeys(space.challenge for space in spaces if space.challenge)
    return tuple((name, CHALLENGES[name], CHALLENGE_RULES[name]) for name in found)


@lru_cache(maxsize=4096)
def road_space(number: int, space: Space, weather: bool, x: int = 0, y: int = 0) -> RoadSpace:
    terrain = terrain_of(space, weather=weather)
    notes = [place_in_words(space.to_go)]
    notes += [f"terrain {terrain}"] if terrain else []
    notes += [f"{name}: {rule}" for _, name, rule in legend([space])]
    return RoadSpace(number, terrain, space.challenge, space.to_go == 0, ", ".join(notes), x, y)


def _short(space: RoadSpace) -> str:
    if not space.challenge:
        return str(space.terrain or ".")
    name = _SHORT_NAMES.get(space.challenge, space.name)
    return f"[{name}{f' {space.terrain}' if space.terrain else ''}]"
