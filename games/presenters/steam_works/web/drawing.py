"""Tiles, devices and personas, as `steam_works/pieces.html` draws them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.engines.core.phrases import listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.layout import OPPOSITE, STEP, Layout
from games.engines.steam_works.content.reader import Content
from games.presenters.steam_works.web.faces import (
    CLAMP,
    Brief,
    TileFace,
    effect_glyph,
    face,
    short_name,
    space_brief,
)

WIDEST = 12  # the stylesheet shrinks a device to fit, up to this many columns


@dataclass(frozen=True)
class DrawnWorker:
    seat: int
    name: str
    automaton: bool = False

    @property
    def initial(self) -> str:
        return self.name[:1].upper()


Workers = Mapping[str, Sequence[DrawnWorker]]  # by space


@dataclass(frozen=True)
class DrawnTile:
    key: str
    name: str
    short_name: str
    text: str
    face: TileFace
    powers: tuple[str, ...]
    copies: int = 1

    @property
    def power_names(self) -> str:
        return "any" if self.powers == POWERS else listed(self.powers, "or")


@dataclass
class DrawnCell:
    face: TileFace | None = None  # none on an empty square
    space: str = ""  # a source's: "3a"
    workers: Sequence[DrawnWorker] = ()
    vacancies: Sequence[int] = ()
    fresh: bool = False
    part: int = 0  # its place in the device's layout


@dataclass(frozen=True)
class DrawnDevice:
    cells: dict[tuple[int, int], DrawnCell]

    @property
    def rows(self) -> list[list[DrawnCell | None]]:
        xs, ys = zip(*self.cells, strict=True)
        across = range(min(xs), max(xs) + 1)
        return [[self.cells.get((x, y)) for x in across] for y in range(min(ys), max(ys) + 1)]

    @property
    def columns(self) -> int:
        return min(WIDEST, len({x for x, _ in self.cells}))


@dataclass(frozen=True)
class DrawnSpace:
    name: str
    text: str
    glyph: str
    brief: Brief
    workers: Sequence[DrawnWorker] = ()


class DrawnPersona:
    def __init__(
        self, content: Content, key: str, side: str, workers: Workers | None = None
    ) -> None:
        printed = content.sides[key, side]
        self.key, self.side, self.name = key, side, content.personas[key].name
        self.money, self.goods = printed.money, draw_tiles(content, printed.goods)
        self.notes = descriptions.side_notes(content, printed)
        self.spaces = [
            DrawnSpace(
                f"p{n}",
                descriptions.space_text(effects),
                effect_glyph(effects[0]),
                space_brief(effects),
                (workers or {}).get(f"p{n}", ()),
            )
            for n, effects in enumerate(printed.spaces, 1)
        ]


@lru_cache(maxsize=1024)
def draw_tile(content: Content, key: str, copies: int = 1) -> DrawnTile:
    tile = content.tiles[key]
    text = descriptions.tile_text(tile)
    name, drawn = short_name(tile), face(key, tile)
    return DrawnTile(key, tile.name, name, text, drawn, tile.powers, copies)


def draw_tiles(content: Content, keys: Iterable[str]) -> list[DrawnTile]:
    return [draw_tile(content, key, copies) for key, copies in Counter(keys).items()]


def draw_device(
    content: Content,
    layout: Layout,
    number: int = 0,
    workers: Workers | None = None,
    fresh_from: int | None = None,
) -> DrawnDevice:
    """The parts from `fresh_from` on are marked as new."""
    cells = [DrawnCell(each, part=n) for n, each in enumerate(_faces(content, layout))]
    for outlet in content.workshop.outlets(layout):
        cell = cells[outlet.part]
        cell.space = f"{number or ''}{outlet.letter}"
        cell.workers = (workers or {}).get(cell.space, ())
        cell.vacancies = range(content.tiles[outlet.tile].spaces - len(cell.workers))
    for cell in () if fresh_from is None else cells[fresh_from:]:
        cell.fresh = True
    return DrawnDevice({(p.x, p.y): cell for p, cell in zip(layout, cells, strict=True)})


@lru_cache(maxsize=2048)
def _faces(content: Content, layout: Layout) -> tuple[TileFace, ...]:
    taken = {(part.x, part.y) for part in layout}
    joints: list[dict[str, tuple[str, ...]]] = [
        {side: () for side, (dx, dy) in STEP.items() if (part.x + dx, part.y + dy) in taken}
        for part in layout
    ]
    fed: list[set[str]] = [set() for _ in layout]
    side_of = {step: side for side, step in STEP.items()}
    for start, end, powers in content.workshop.links(layout):
        side = side_of[layout[end].x - layout[start].x, layout[end].y - layout[start].y]
        joints[start][side] = joints[end][OPPOSITE[side]] = powers or (CLAMP,)
        fed[end].update(powers)
    faces = []
    for part, joined, powered in zip(layout, joints, fed, strict=True):
        tile = content.tiles[part.tile]
        reaching = tuple(power for power in tile.powers if power in powered)
        faces.append(face(part.tile, tile, part.facing, tuple(joined.items()), reaching))
    return tuple(faces)
