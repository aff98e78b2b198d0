"""Devices on their grid: what links to what, and the legal ways to build or add."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from games.engines.steam_works.content.box import POWERS, Tile

STEP = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}


class Part(NamedTuple):
    """A tile in a device. `y` grows downwards."""

    tile: str
    x: int
    y: int
    facing: str = ""  # for an Iterator or Converter: the side that its host or its input is on


Layout = tuple[Part, ...]


class Link(NamedTuple):
    """Joins a source or Converter to a part that it powers, or a component to its Iterator."""

    start: int
    end: int
    powers: tuple[str, ...]  # none to an Iterator


class Powered(NamedTuple):
    tile: str
    powers: tuple[str, ...]
    iterators: int
    part: int


class Outlet(NamedTuple):
    """A source in a device, with the components that it reaches."""

    letter: str
    tile: str
    part: int
    powered: tuple[Powered, ...]


class Layouts(NamedTuple):
    """Best first. The first `distinct` are wired differently, and the rest repeat their wiring."""

    all: tuple[Layout, ...]
    distinct: int


class Workshop:
    """Finds legal layouts. Each is grown from a source, one linked tile at a time."""

    def __init__(self, tiles: Mapping[str, Tile]) -> None:
        self.tiles = tiles
        # The caches are the instance's, as the answers depend on its tiles.
        self.outlets = lru_cache(4096)(self._outlets)
        self.can_build = lru_cache(32768)(self._can_build)
        self.can_add = lru_cache(16384)(self._can_add)
        self._beside = lru_cache(8192)(self._ways_beside)
        self.builds = lru_cache(512)(self._builds)
        self.additions = lru_cache(512)(self._additions)

    def connectors(self, part: Part) -> str:
        tile = self.tiles[part.tile]
        return part.facing if tile.role == "iterator" else tile.sides

    def links(self, layout: Layout) -> list[Link]:
        at = {(part.x, part.y): index for index, part in enumerate(layout)}
        found = []
        for start, part in enumerate(layout):
            for side, (dx, dy) in STEP.items():
                end = at.get((part.x + dx, part.y + dy))
                if end is not None and (powers := self._flow(part, side, layout[end])) is not None:
                    found.append(Link(start, end, powers))
        return found

    def _flow(self, part: Part, side: str, other: Part) -> tuple[str, ...] | None:
        """The powers that pass from a part to its neighbour on that side; None with no link."""
        giver, taker, back = self.tiles[part.tile], self.tiles[other.tile], OPPOSITE[side]
        if taker.role == "iterator":
            return () if giver.role == "component" and other.facing == back else None
        if giver.role != "source" and (giver.role != "converter" or part.facing == side):
            return None
        if taker.role == "source" or back not in (other.facing or taker.sides):
            return None
        return tuple(power for power in giver.powers if power in taker.powers) or None

    def _outlets(self, layout: Layout) -> tuple[Outlet, ...]:
        links = self.links(layout)
        sources = [n for n, part in enumerate(layout) if self.tiles[part.tile].role == "source"]
        return tuple(
            Outlet(_letter(number), layout[part].tile, part, self._powered(layout, links, part))
            for number, part in enumerate(sources)
        )

    def _powered(self, layout: Layout, links: list[Link], source: int) -> tuple[Powered, ...]:
        # A component with two routes is here once, with the powers of both.
        reached: dict[int, set[str]] = {}
        givers = [source]
        for giver in givers:
            for link in (link for link in links if link.start == giver):
                if self.tiles[layout[link.end].tile].role == "converter":
                    givers.append(link.end)
                else:
                    reached.setdefault(link.end, set()).update(link.powers)
        return tuple(
            Powered(
                layout[part].tile,
                tuple(power for power in POWERS if power in powers),
                sum(link.start == part for link in links),
                part,
            )
            for part, powers in sorted(reached.items())
        )

    def spots(self, layout: Layout, tile: str) -> Iterator[Part]:
        """Each place where the tile would link to the device. A place may come twice."""
        taken = {(part.x, part.y) for part in layout}
        for host, x, y, turned in layout:
            for dx, dy, facing in self._beside(host, turned, tile):
                if (x + dx, y + dy) not in taken:
                    yield Part(tile, x + dx, y + dy, facing)

    def _ways_beside(self, host: str, turned: str, tile: str) -> list[tuple[int, int, str]]:
        """Where next to a host the tile would link to it, and which way it would face."""
        part, role, found = Part(host, 0, 0, turned), self.tiles[tile].role, []
        for side, (dx, dy) in STEP.items():
            facing = OPPOSITE[side] if role in ("iterator", "converter") else ""
            new = Part(tile, dx, dy, facing)
            if role == "source":
                flow = self._flow(new, OPPOSITE[side], part)
            else:
                flow = self._flow(part, side, new)
            if flow is not None:
                found.append((dx, dy, facing))
        return found

    def _can_add(self, layout: Layout, tile: str) -> bool:
        return next(self.spots(layout, tile), None) is not None

    def _seeds(self, tiles: tuple[str, ...]) -> list[tuple[Layout, tuple[str, ...]]]:
        picks = _each_with_the_rest(tiles)
        return [((Part(t, 0, 0),), rest) for t, rest in picks if self.tiles[t].role == "source"]

    def _can_build(self, tiles: tuple[str, ...]) -> bool:
        return len(tiles) > 1 and any(self.can_grow(*seed) for seed in self._seeds(tiles))

    def can_grow(self, layout: Layout, left: tuple[str, ...]) -> bool:
        return not left or any(
            self.can_grow((*layout, part), rest)
            for tile, rest in _each_with_the_rest(left)
            for part in self.spots(layout, tile)
        )

    def _builds(self, tiles: tuple[str, ...]) -> Layouts:
        growing = set(self._seeds(tiles))
        for _ in tiles[1:]:
            growing = {
                (self.tidied((*layout, part)), rest)
                for layout, left in growing
                for tile, rest in _each_with_the_rest(left)
                for part in self.spots(layout, tile)
            }
        return self._ranked({layout for layout, _ in growing}, new=True)

    def _additions(self, layout: Layout, tile: str) -> Layouts:
        return self._ranked({(*layout, part) for part in self.spots(layout, tile)}, new=False)

    def tidied(self, layout: Layout) -> Layout:
        """A canonical form, so that the same arrangement always compares equal."""
        left, top = min(part.x for part in layout), min(part.y for part in layout)
        moved = (Part(tile, x - left, y - top, facing) for tile, x, y, facing in layout)
        return tuple(sorted(moved, key=lambda p: (self.tiles[p.tile].role != "source", p.y, p.x)))

    def _ranked(self, layouts: set[Layout], *, new: bool) -> Layouts:
        ranked = []
        for layout in layouts:
            links, free = self.links(layout), self._free(layout)
            # In a new device two like tiles can change places, and nothing else changes.
            names = [part.tile if new else str(index) for index, part in enumerate(layout)]
            wiring = sorted(
                (
                    names[index],
                    free[index],
                    sorted(names[link.end] for link in links if link.start == index),
                    sorted(names[link.start] for link in links if link.end == index),
                )
                for index in range(len(layout))
            )
            rows = len({part.y for part in layout})
            columns = len({part.x for part in layout})
            ranked.append((-len(links), -sum(free), rows * columns, rows, layout, repr(wiring)))
        first: dict[str, Layout] = {}
        alike = []
        for *_, layout, wired in sorted(ranked):
            if first.setdefault(wired, layout) is not layout:
                alike.append(layout)
        return Layouts((*first.values(), *alike), len(first))

    def _free(self, layout: Layout) -> list[int]:
        """How many of each part's connectors face an empty square."""
        taken = {(part.x, part.y) for part in layout}
        return [
            sum(
                (part.x + STEP[side][0], part.y + STEP[side][1]) not in taken
                for side in self.connectors(part)
            )
            for part in layout
        ]


def _each_with_the_rest(tiles: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for index, tile in enumerate(tiles):
        if tile not in tiles[:index]:
            yield tile, tiles[:index] + tiles[index + 1 :]


def _letter(number: int) -> str:
    return ascii_lowercase[number % 26] * (number // 26 + 1)
