"""A device as a grid of tiles and connectors, for a table or for plain text."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from string import ascii_uppercase

from games.engines.core.phrases import listed
from games.engines.steam_works.content.descriptions import short_name
from games.engines.steam_works.content.layout import STEP, Layout
from games.engines.steam_works.content.reader import Content
from games.presenters.steam_works.email.tiles import powers_tag
from games.presenters.steam_works.position import Position

COLUMNS = 40
# A figure space is as wide as a digit in any font, and the marks were chosen to be nearly so.
BLANK = "\u2007"
FREE = "+"
_ARROWS = {(1, 0): (">", "→"), (-1, 0): ("<", "←"), (0, 1): ("v", "↓"), (0, -1): ("^", "↑")}
_COMPONENT_MARKS = "123456789" + ascii_uppercase
_ROOMY = 4  # with up to this many tiles across, whole names fit on a phone
_SHORTEST_NAME = 5


@dataclass(frozen=True)
class DiagramCell:
    mark: str = BLANK  # what plain text shows
    sign: str = ""  # what HTML shows for a connector
    power: str = ""  # of a tile that has only one
    name: str = ""  # of a tile
    tag: str = ""  # a source's space, or the powers that another tile takes
    is_source: bool = False
    note: str = ""

    @property
    def is_link(self) -> bool:
        return self.sign not in ("", FREE)

    @property
    def key(self) -> str:
        tag = self.tag and (f" ({self.tag})" if self.is_source else f" [{self.tag}]")
        return f"{self.mark}: {self.name}{tag}" + (f", {self.note}" if self.note else "")


@dataclass(frozen=True)
class Diagram:
    rows: list[list[DiagramCell]]

    @property
    def cut_to(self) -> int:
        """How many letters of a name a table has room for; 0 for all."""
        across = len(self.rows[0]) // 2
        return max(COLUMNS // across, _SHORTEST_NAME) if across > _ROOMY else 0

    @property
    def monospaced(self) -> str:
        return self.text.replace(BLANK, " ")

    @property
    def text(self) -> str:
        """The key is on the right, where letters of uneven width cannot push the picture askew."""
        tiles = [cell for row in self.rows for cell in row if cell.name]
        keys = [cell.key for cell in sorted(tiles, key=lambda c: (not c.is_source, c.mark))]
        gap = BLANK * (2 * len(self.rows[0]) <= COLUMNS)
        picture = [gap.join(cell.mark for cell in row) for row in self.rows]
        width = len(picture[0]) + 2
        if width + max(map(len, keys)) > COLUMNS:
            lines = [*picture, *keys]
        else:
            pairs = zip_longest(picture, keys, fillvalue="")
            lines = [line.ljust(width, BLANK) + key for line, key in pairs]
        return "\n".join(filter(None, (line.rstrip() for line in lines)))


@dataclass(frozen=True)
class DeviceDiagram:
    number: int
    owner: str  # empty for the reader
    diagram: Diagram


def device_diagrams(position: Position, seat: int) -> list[DeviceDiagram]:
    content, seen, shown = position.content, position.seen, []
    placed = [] if seen.works.ended else [each.space for each in seen.works.placed]
    for number, (owner, parts) in enumerate(seen.works.devices, 1):
        if owner != seat:
            continue
        full = {
            outlet.part: "taken"
            for outlet in content.workshop.outlets(parts)
            if placed.count(f"{number}{outlet.letter}") >= content.tiles[outlet.tile].spaces
        }
        name = "" if owner == seen.seat else position.names[owner]
        shown.append(DeviceDiagram(number, name, draw(content, parts, number, full)))
    return shown


def wiring(content: Content, parts: Layout, number: int) -> str:
    """What each space powers, in words."""
    said = []
    for outlet in content.workshop.outlets(parts):
        names = (
            short_name(content, tile) + f" ×{iterators + 1}" * bool(iterators)
            for tile, _, iterators, _ in outlet.powered
        )
        source = short_name(content, outlet.tile)
        said.append(f"{number}{outlet.letter} {source} powers {listed(names) or 'nothing'}.")
    return " ".join(said)


def draw(
    content: Content, parts: Layout, number: int, notes: Mapping[int, str] | None = None
) -> Diagram:
    """`notes` are by part. Tiles lie on even coordinates, with their connectors between them."""
    workshop, cells = content.workshop, dict[tuple[int, int], DiagramCell]()
    letters = {outlet.part: outlet.letter for outlet in workshop.outlets(parts)}
    taken = {(part.x, part.y) for part in parts}
    components = 0
    for index, part in sorted(enumerate(parts), key=lambda each: (each[1].y, each[1].x)):
        tile, letter = content.tiles[part.tile], letters.get(index, "")
        cells[2 * part.x, 2 * part.y] = DiagramCell(
            mark=letter[:1] or _COMPONENT_MARKS[components % len(_COMPONENT_MARKS)],
            power=tile.powers[0] if len(tile.powers) == 1 else "",
            name=short_name(content, part.tile),
            tag=f"{number}{letter}" if letter else powers_tag(tile),
            is_source=bool(letter),
            note=(notes or {}).get(index, ""),
        )
        components += not letter
        for dx, dy in (STEP[side] for side in workshop.connectors(part)):
            if (part.x + dx, part.y + dy) not in taken:
                cells[2 * part.x + dx, 2 * part.y + dy] = DiagramCell(FREE, FREE)
    for link in workshop.links(parts):
        start, end = parts[link.start], parts[link.end]
        mark, sign = _ARROWS[end.x - start.x, end.y - start.y]
        cells[start.x + end.x, start.y + end.y] = DiagramCell(mark, sign)
    xs, ys = [2 * part.x for part in parts], [2 * part.y for part in parts]
    columns, rows = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    return Diagram([[cells.get((x, y), DiagramCell()) for x in columns] for y in rows])
