"""Building a device, or adding to one, a tile at a time on the grid.

Until it is confirmed the work is only a sketch, which each button carries in its address.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.core.phrases import count
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.layout import STEP, Layout, Outlet, Part
from games.engines.steam_works.rules import notation
from games.engines.steam_works.rules.actor import Actor, holding
from games.engines.steam_works.rules.steps import Add, Build, Lay
from games.presenters.steam_works.open_spaces import Decision, Form
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.drawing import DrawnTile, draw_device, draw_tile
from games.presenters.steam_works.web.faces import TileFace

CLOSED = "closed"
_SKETCH = re.compile(
    r"([a-z]*)_(\d{1,3})_([a-z]*)((?:_[a-z]+\.-?\d{1,3}\.-?\d{1,3}\.[nesw]?){0,9})"
)
_BESIDE = {"n": "Below", "e": "Left of", "s": "Above", "w": "Right of"}
_FACED = {"n": "above", "e": "on its right", "s": "below", "w": "on its left"}


class Sketch(NamedTuple):
    by: str = ""  # the component that builds; empty for a persona's space
    device: int = 0  # that is added to
    picked: str = ""  # the tile that waits for a cell
    laid: Layout = ()

    @classmethod
    def read(cls, text: str) -> "Sketch | None":
        if not (found := _SKETCH.fullmatch(text)):
            return None
        parts = (each.split(".") for each in found[4].split("_")[1:])
        laid = tuple(Part(tile, int(x), int(y), facing) for tile, x, y, facing in parts)
        return cls(found[1], int(found[2]), found[3], laid)

    def __str__(self) -> str:
        parts = (".".join(map(str, part)) for part in self.laid)
        return "_".join((self.by, str(self.device), self.picked, *parts))


class Job(NamedTuple):
    """Tiles that may be built together, or one that may be added."""

    tiles: tuple[str, ...]
    device: int
    step: Build | Add | None  # None if that step is made, and only the layout is left


class HeldTile(NamedTuple):
    tile: DrawnTile
    tapped: Sketch | None  # None if it fits nowhere yet
    picked: bool


class Cell(NamedTuple):
    face: TileFace | None = None
    new: bool = False
    tapped: Sketch | None = None  # on an empty cell that could take a tile
    label: str = ""
    links: int = 0
    best: bool = False


class Grid(NamedTuple):
    owner: int
    caption: str
    rows: list[list[Cell]]


class Output(NamedTuple):
    """What a mechanic on one source would get."""

    source: DrawnTile
    effects: list[tuple[str, int]]  # each, and how many times


def open_bench(position: Position, asked: str) -> "Bench | None":
    """It opens when asked for, and by itself if there is nothing else to decide."""
    if (actor := position.acting) is None:
        return None
    sketch = Sketch.read(asked)
    if waiting := actor.turn_state.bench:
        jobs = [Job(waiting.tiles, waiting.device, None)]
        return Bench(actor, position.names, jobs, sketch or Sketch(), None)
    if sketch is None:
        usable = [decision for decision in position.decisions if decision.steps]
        if asked == CLOSED or len({decision.task.by for decision in usable}) != 1:
            return None
        sketch = Sketch(usable[0].task.by)
    alike = [
        decision
        for decision in position.decisions
        if decision.task.by == sketch.by and decision.form.effect.kind in ("build", "add")
    ]
    jobs = [
        Job(step.tiles, 0, step)
        if isinstance(step, Build)
        else Job((step.tile,), step.device, step)
        for decision in alike
        for step in decision.steps
        if isinstance(step, Build | Add)
    ]
    return Bench(actor, position.names, jobs, sketch, alike[0]) if jobs else None


@dataclass
class Bench:
    actor: Actor
    names: Sequence[str]
    jobs: list[Job]
    sketch: Sketch
    decision: Decision | None

    def __post_init__(self) -> None:
        """Keep as much of the sketch as is legal, since an address may be old or made up."""
        self._workshop, asked = self.actor.content.workshop, self.sketch
        self.sketch = Sketch(asked.by)
        for part in asked.laid:
            if part not in self._fits(asked.device, self.sketch.laid, part.tile):
                break
            self.sketch = Sketch(asked.by, asked.device, "", (*self.sketch.laid, part))
        playable = self._playable
        if not (self.adding or self.sketch.laid):
            return  # The first tile of a device needs no cell.
        if asked.picked in playable:
            self.sketch = self.sketch._replace(picked=asked.picked)
        elif len(playable) == 1 and not self.line:
            self.sketch = self.sketch._replace(picked=playable[0])

    @property
    def adding(self) -> bool:
        return bool(self.jobs[0].device)

    @property
    def from_bank(self) -> bool:
        return self.decision is not None and self.decision.form.effect.from_bank

    @cached_property
    def held(self) -> list[HeldTile]:
        content, me, sketch = self.actor.content, self.actor.me, self.sketch
        if self.decision is None:
            copies = Counter(self.jobs[0].tiles)
        elif self.from_bank:
            copies = Counter(POWERS)
        else:
            copies = Counter({key: holding(me, key) for key in (*POWERS, *me.tiles)})
        # A tile that is used up keeps its place, so that nothing moves under a finger.
        used = Counter(part.tile for part in sketch.laid if not self.adding)
        usable = {tile for job in self.jobs for tile in job.tiles}
        return [
            HeldTile(draw_tile(content, key, n - used[key]), self._pick(key), key == self._in_hand)
            for key, n in sorted(copies.items(), key=lambda held: held[0] not in usable)
            if n
        ]

    @property
    def read(self) -> DrawnTile | None:
        """The tile that waits for a cell."""
        return draw_tile(self.actor.content, self.sketch.picked) if self.sketch.picked else None

    @cached_property
    def grids(self) -> list[Grid]:
        """The new device, or those that could take the tile, with the viewer's own first."""
        sketch = self.sketch
        if sketch.laid:
            return [self._grid(sketch.device)]
        numbers = {job.device for job in self.jobs if job.device and sketch.picked in job.tiles}
        grids = map(self._grid, sorted(numbers))
        return sorted(grids, key=lambda grid: grid.owner != self.actor.number)

    @property
    def back(self) -> Sketch | None:
        """Without the last tile."""
        if not (laid := self.sketch.laid):
            return None
        return Sketch(self.sketch.by, 0, laid[-1].tile * self.adding, laid[:-1])

    @property
    def turned(self) -> Sketch | None:
        """With the last tile facing its next neighbour, if it could face another."""
        if not self.sketch.laid:
            return None
        *rest, last = self.sketch.laid
        ways = [part for part in self._other_places if part[:3] == last[:3]]
        after = ways[(ways.index(last) + 1) % len(ways)]
        return self.sketch._replace(laid=(*rest, after)) if after != last else None

    @property
    def facing(self) -> str:
        return _FACED.get(self.sketch.laid[-1].facing, "") if self.sketch.laid else ""

    @cached_property
    def line(self) -> str:
        """The step that makes the sketch real. Empty while it lacks a tile."""
        device, laid = self.sketch.device, self.sketch.laid
        tiles = tuple(sorted(part.tile for part in laid))
        job = next((job for job in self.jobs if job[:2] == (tiles, device)), None)
        if job is None:
            return ""
        if device:
            every = self._workshop.additions(self._base(device), tiles[0]).all
            number = every.index(self._layout) + 1
        else:
            number = self._workshop.builds(tiles).all.index(self._workshop.tidied(laid)) + 1
        return notation.write(replace(job.step, layout=number) if job.step else Lay(number))

    @property
    def lacking(self) -> int:
        """How many more tiles the smallest device from here needs."""
        laid = Counter(part.tile for part in self.sketch.laid)
        return min(len(job.tiles) for job in self.jobs if laid <= Counter(job.tiles)) - laid.total()

    @property
    def can_grow(self) -> bool:
        return bool(self._playable)

    @property
    def outputs(self) -> list[Output]:
        """For an addition, only the sources that it changes."""
        before = self._workshop.outlets(self._base(self.sketch.device))
        outputs = (self._output(o) for o in self._workshop.outlets(self._layout) if o not in before)
        found: list[Output] = []
        for output in outputs:
            found += [output] * (output not in found)
        return found

    @property
    def points(self) -> int:
        return sum(self.actor.content.tiles[part.tile].points for part in self.sketch.laid)

    @property
    def rival(self) -> str:
        """Whose device is added to, if it is not the viewer's."""
        owner = self._owner(self.sketch.device)
        return self.names[owner] if owner != self.actor.number else ""

    @property
    def _layout(self) -> Layout:
        return self._base(self.sketch.device) + self.sketch.laid

    @property
    def _in_hand(self) -> str:
        return self.sketch.laid[0].tile if self.adding and self.sketch.laid else self.sketch.picked

    @cached_property
    def _playable(self) -> list[str]:
        """The tiles that could be laid next."""
        laid, tiles = self.sketch.laid, dict.fromkeys(t for job in self.jobs for t in job.tiles)
        if self.adding:
            return [] if laid else list(tiles)
        return [tile for tile in tiles if next(self._fits(0, laid, tile), None)]

    @cached_property
    def _other_places(self) -> list[Part]:
        """Everywhere that the last tile could lie, with where it does."""
        *rest, last = self.sketch.laid
        return list(self._fits(self.sketch.device, tuple(rest), last.tile))

    def _base(self, device: int) -> Layout:
        return self.actor.device(device).parts if device else ()

    def _owner(self, device: int) -> int:
        return self.actor.device(device).owner if device else self.actor.number

    def _fits(self, device: int, laid: Layout, tile: str) -> Iterator[Part]:
        """Where the tile links, and the device can still be finished."""
        used = Counter((tile, *(part.tile for part in laid)))
        jobs = (Counter(job.tiles) for job in self.jobs if job.device == device)
        rests = [tuple((job - used).elements()) for job in jobs if used <= job]
        if not rests:
            return
        if layout := self._base(device) + laid:
            spots = list(dict.fromkeys(self._workshop.spots(layout, tile)))
        else:  # A modifier faces a tile, so it cannot be the first.
            first = self.actor.content.tiles[tile].role in ("source", "component")
            spots = [Part(tile, 0, 0)] * first
        for part in spots:
            if any(self._workshop.can_grow((*layout, part), rest) for rest in rests):
                yield part

    def _pick(self, tile: str) -> Sketch | None:
        sketch = self.sketch
        if self.adding:
            usable = any(tile in job.tiles for job in self.jobs)
            return Sketch(sketch.by, 0, tile) if usable else None
        if tile not in self._playable:
            return None
        if sketch.laid:
            return sketch._replace(picked=tile)
        return Sketch(sketch.by, laid=(Part(tile, 0, 0),))

    def _grid(self, device: int) -> Grid:
        sketch, base = self.sketch, self._base(device)
        drawn = draw_device(self.actor.content, base + sketch.laid, fresh_from=len(base))
        cells = {at: Cell(cell.face, cell.fresh) for at, cell in drawn.cells.items()}
        # With no tile picked, the empty cells move the last one.
        kept = sketch.laid if sketch.picked else sketch.laid[:-1]
        places = self._fits(device, kept, sketch.picked) if sketch.picked else self._other_places
        offers = [self._empty_cell(device, kept, part) for part in places if part[1:3] not in cells]
        for rank, (part, cell) in enumerate(sorted(offers, key=lambda offer: -offer[1].links)):
            cells.setdefault((part.x, part.y), cell._replace(best=bool(sketch.picked and not rank)))
        xs, ys = zip(*cells, strict=True)
        across, down = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        rows = [[cells.get((x, y), Cell()) for x in across] for y in down]
        owner = self._owner(device)
        whose = "Your" if owner == self.actor.number else f"{self.names[owner]}'s"
        return Grid(owner, f"{whose} device {device}" if device else "Your new device", rows)

    def _empty_cell(self, device: int, kept: Layout, part: Part) -> tuple[Part, Cell]:
        layout = (*self._base(device), *kept, part)
        new = len(layout) - 1
        linked = [
            layout[link.start if link.end == new else link.end]
            for link in self._workshop.links(layout)
            if new in link[:2]
        ]
        towards = (linked[0].x - part.x, linked[0].y - part.y)
        side = next(side for side, step in STEP.items() if step == towards)
        host = self.actor.content.name(linked[0].tile)
        label = f"{_BESIDE[side]} the {host}, with {count(len(linked), 'link')}"
        tapped = Sketch(self.sketch.by, device, "", (*kept, part))
        return part, Cell(tapped=tapped, label=label, links=len(linked))

    def _output(self, outlet: Outlet) -> Output:
        content, effects = self.actor.content, Counter[str]()
        for tile, powers, iterators, _ in outlet.powered:
            if tile in content.effects:
                text = descriptions.sentence(Form.of(content.effects[tile], powers).text)
                effects[text] += (1 + iterators) * content.tiles[outlet.tile].supplies
        return Output(draw_tile(content, outlet.tile), list(effects.items()))
