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


class RoadSpace(msgspec.Struct, frozen=True):
    number: int
    terrain: int
    challenge: str
    first_past: bool  # the first space beyond the finish line
    words: str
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


def ahead(track: Track, here: int, *, weather: bool) -> list[Stretch]:
    """The spaces that a racer can reach soon, in order."""
    reached, edge = set(), {here}
    for _ in range(LOOK_AHEAD):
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
    def lane(marks: Sequence[RoadSpace]) -> str:
        return " ".join("FINISH " * mark.first_past + _short(mark) for mark in marks)

    return " ".join(
        lane(lanes[0][1])
        if len(lanes := stretch.lanes) == 1
        else "(" + " | ".join(f"{branch}: {lane(marks)}" for branch, marks in lanes) + ")"
        for stretch in stretches
    )


def legend(spaces: Sequence[Space | RoadSpace]) -> tuple[tuple[str, str, str], ...]:
    """The id, name and rule of each challenge among the spaces."""
    found = dict.fromkeys(space.challenge for space in spaces if space.challenge)
    return tuple((name, CHALLENGES[name], CHALLENGE_RULES[name]) for name in found)


@lru_cache(maxsize=4096)
def road_space(number: int, space: Space, weather: bool, x: int = 0, y: int = 0) -> RoadSpace:
    terrain = terrain_of(space, weather=weather)
    notes = [place_in_words(space.to_go)]
    notes += [f"terrain {terrain}"] if terrain else []
    notes += [f"{name}: {rule}" for _, name, rule in legend([space])]
    return RoadSpace(number, terrain, space.challenge, space.to_go == 0, ", ".join(notes), x, y)


def _short(mark: RoadSpace) -> str:
    if not mark.challenge:
        return str(mark.terrain or ".")
    name = _SHORT_NAMES.get(mark.challenge, mark.name)
    return f"[{name}{f' {mark.terrain}' if mark.terrain else ''}]"
