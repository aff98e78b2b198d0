"""The racetrack: tiles joined into spaces, with forks, terrain and challenges."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from games.engines.core.errors import ContentError

# The die that each of these spaces sells, and its price in cogs.
SUPPLIERS = {
    "coal-mine": ("h", 1),
    "newcomen-engine": ("s", 1),
    "power-station": ("e", 1),
    "fusion-factory": ("f", 2),
}
RAILS = ("rails", "smooth-rails")
RAILS_DIE, RAILS_MOTION = "e", 2
PONY_DIE, PONY_COGS = "s", 3
TRAPS = {"heat-trap": "h", "steam-trap": "s", "electricity-trap": "e"}
# The die that spares a racer the damage of each of these spaces.
TOLLS = {"glaciers": "h", **TRAPS}
GLACIER_TERRAIN = TRAP_DAMAGE = 2
CANAL_MOTION = 2
CROWD_COGS, CROWD_TILES = 5, 5

CHALLENGE_TILES = {
    "coal-mine": "Coal Mine",
    "power-station": "Power Station",
    "newcomen-engine": "Newcomen Engine",
    "rails": "Rails",
    "steam-pony": "Steam Pony",
    "glaciers": "Glaciers",
}
# Everything that can be on a space, as a tile or printed. A space has one at most.
CHALLENGES = CHALLENGE_TILES | {
    "crowd": "Crowd",
    "smooth-rails": "Smooth Rails",
    "jump": "Jump",
    "heat-trap": "Heat Trap",
    "steam-trap": "Steam Trap",
    "electricity-trap": "Electricity Trap",
    "artifact": "Artifact Zone",
    "canal": "Canal",
    "fusion-factory": "Fusion Factory",
    "tripod": "Tripod",
}
BRANCHES = ("left", "right")


class Space(msgspec.Struct, frozen=True, omit_defaults=True):
    """Spaces are numbered so that each leads only to higher numbers."""

    ahead: tuple[int, ...]  # left, then right, at a fork
    behind: tuple[int, ...]
    to_go: int  # the fewest moves that cross the line: 0 on the first space past it
    terrain: int = 0
    challenge: str = ""
    fork: int = 0  # which fork it lies in, from 1
    branch: str = ""

    @property
    def toll_damage(self) -> int:
        """The part of its terrain that a toll spares."""
        return self.terrain if self.challenge in TRAPS else GLACIER_TERRAIN


class Route(msgspec.Struct, frozen=True, cache_hash=True):
    """All that a game must remember to lay its track again."""

    track: str
    middle: tuple[int, ...]
    challenges: tuple[tuple[int, str], ...] = ()
    on_ramp: bool = False
    events: bool = False  # without them, artifact zones and tripods are plain spaces


@dataclass(frozen=True)
class Track:
    spaces: tuple[Space, ...]
    first_tile: int  # how many spaces it has

    def __getitem__(self, number: int) -> Space:
        if number < len(self.spaces):
            return self.spaces[number]
        last = len(self.spaces) - 1
        # Past the last space the count goes on, over open ground.
        return Space((number + 1,), (number - 1,), self.spaces[last].to_go - (number - last))

    def is_ahead(self, one: int, other: int) -> bool:
        """For cards: racers on different branches of a fork are neither ahead nor behind."""
        a, b = self[one], self[other]
        return one > other and not (a.fork == b.fork and a.branch != b.branch)

    def back_from(self, number: int, trail: Sequence[int]) -> int:
        """One space back. Where branches merge, take the one that the racer came by, if known."""
        behind = self[number].behind or (number,)
        return next((space for space in behind if space in trail), behind[0])

    def zone(self, number: int) -> int:
        """The artifact zone that a space is in, as the number of the zone's first space."""
        behind = self[number].behind
        joined = len(behind) == 1 and self[behind[0]].challenge == "artifact"
        return self.zone(behind[0]) if joined else number

    def free_spaces(self) -> list[int]:
        """Where the site puts a tile: plain, off the forks, between the start and the line."""
        return [
            number
            for number, space in enumerate(self.spaces)
            if number and space.to_go > 0 and not (space.fork or space.terrain or space.challenge)
        ]


def place_in_words(to_go: int) -> str:
    return f"{to_go} to go" if to_go > 0 else f"{1 - to_go} past the line"


def marks_in(tiles: Sequence[str]) -> set[str]:
    return set(re.findall(r"[a-z-]+", " ".join(tiles)))


def lay(tiles: Sequence[str], challenges: Mapping[int, str], *, events: bool = True) -> Track:
    """Join tiles written as `. 1 ( 2 2 | . . . ) crowd finish .` (docs/playing/content.md)."""
    marks: list[tuple[str, int, str]] = []
    behind: list[tuple[int, ...]] = []
    ends: tuple[int, ...] = ()
    before_fork = left_end = ends
    forks, branch, line = 0, "", 0
    for token in re.findall(r"[()|]|[^\s()|]+", " ".join(tiles)):
        if token == "(" and (branch or line or len(ends) != 1):
            raise ContentError("A fork needs a space before it, off any fork and before the line.")
        if token == "(":
            forks, branch, before_fork = forks + 1, "left", ends
        elif token == "|" and branch == "left" and ends != before_fork:
            branch, left_end, ends = "right", ends, before_fork
        elif token == ")" and branch == "right" and ends != before_fork:
            branch, ends = "", left_end + ends
        elif token == "finish" and not branch and not line:
            line = len(marks)
        else:
            printed = token if events else token.replace("artifact", ".").replace("tripod", ".")
            mark = f"{printed}+{challenges.get(len(marks), '.')}"
            marks.append((mark, forks if branch else 0, branch))
            behind.append(ends)
            ends = (len(marks) - 1,)
    if branch or not 0 < line < len(marks) or marks[-1][1]:
        raise ContentError("A track needs closed forks, and one 'finish' with spaces on each side.")
    return Track(_spaces(marks, behind, line), len(re.findall(r"[^\s()|]+", tiles[0])))


def _spaces(
    marks: list[tuple[str, int, str]], behind: list[tuple[int, ...]], line: int
) -> tuple[Space, ...]:
    numbers = range(len(marks))
    leads_to: list[tuple[int, ...]] = [() for _ in numbers]
    for number in numbers:
        for here in behind[number]:
            leads_to[here] += (number,)
    ahead = [leads_to[here] or (here + 1,) for here in numbers]
    to_go = [line - number for number in numbers]
    for number in reversed(range(line)):
        to_go[number] = 1 + min(map(to_go.__getitem__, ahead[number]))
    return tuple(
        Space(ahead[n], behind[n], to_go[n], *_read_mark(mark), fork, branch)
        for n, (mark, fork, branch) in enumerate(marks)
    )


@lru_cache(maxsize=256)
def _read_mark(mark: str) -> tuple[int, str]:
    terrain, challenge = 0, ""
    for word in mark.split("+"):
        if word.isdecimal():
            terrain = int(word)
        elif word in CHALLENGES:
            challenge = word
        elif word != ".":
            known = ", ".join(CHALLENGES)
            raise ContentError(f"'{word}' is not a space. Write '.', a number, or one of: {known}.")
    if challenge == "glaciers":
        return terrain + GLACIER_TERRAIN, challenge
    return terrain or TRAP_DAMAGE * (challenge in TRAPS), challenge
