"""The whole track as a winding road: the coordinates of its spaces, pawns and scenery."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, groupby, pairwise

from games.engines.steampunk_rally.content.track import Space
from games.presenters.steampunk_rally.road import Legend, RoadSpace, legend, road_space

# The drawing, in SVG units. A row is `_STRAIGHT` steps, and the bend to the next row is two more.
WIDTH = 372
_STRAIGHT, _BEND, _STEP = 7, 2, 36
_MARGIN, _TOP, _ROW, _BULGE, _LANE = 60, 46, 88, 27, 17
_PAWN_GAP, _PAWN_LIFT = 14, 19
PICTURES = 6
Point = tuple[int, int]


@dataclass(frozen=True, eq=False)
class TrackDrawing:
    width: int
    height: int
    roads: list[str]  # SVG polyline points
    spaces: list[RoadSpace]
    signs: list[tuple[str, int, int]]  # the L and R beside each fork
    line: str  # the finish line's two ends
    scenery: list[tuple[int, int, int]]  # which of a track's pictures, and where it stands
    places: list[tuple[float, float]]  # see `_places`
    zones: list[tuple[str, str]]  # a challenge that colours the ground, and the road through it
    canals: list[tuple[Point, Point]]  # the ends of each that runs across the road
    ramp: str  # the road along the on-ramp

    @cached_property
    def legend(self) -> Legend:
        return legend(self.spaces)

    def way(self, spaces: Sequence[int]) -> list[Point]:
        """Points along the road through these spaces, at the height of a pawn."""
        shown = [self.places[min(space, len(self.places) - 1)] for space in spaces]
        return [(x, y - _PAWN_LIFT) for ends in pairwise(shown) for x, y in _road(*ends)[1:]]

    def pawn_points(self, spaces: Sequence[int]) -> list[tuple[int, int]]:
        """Pawns that share a space fan out above it."""
        shown = [min(space, len(self.spaces) - 1) for space in spaces]
        points = []
        for index, space in enumerate(shown):
            half = (shown.count(space) - 1) * _PAWN_GAP // 2
            centre = min(max(self.spaces[space].x, half + 12), WIDTH - half - 12)
            x = centre - half + shown[:index].count(space) * _PAWN_GAP
            points.append((x, self.spaces[space].y - _PAWN_LIFT))
        return points


@lru_cache(maxsize=256)
def drawing(spaces: tuple[Space, ...], *, weather: bool, ramp: int = 0) -> TrackDrawing:
    """`ramp` is how many of the spaces are the on-ramp."""
    places = _places(spaces)
    drawn = [road_space(n, space, weather, *_point(*places[n])) for n, space in enumerate(spaces)]
    roads = [
        polyline(_road(places[number], places[later]))
        for number, space in enumerate(spaces[:-1])
        for later in space.ahead
    ]
    signs = [
        (space.branch[0].upper(), *_point(places[n][0] - 0.62, places[n][1] * 1.85))
        for n, space in enumerate(spaces)
        if space.branch and len(spaces[space.behind[0]].ahead) > 1
    ]
    past = [places[n][0] for n, space in enumerate(spaces) if space.to_go == 0]
    # In a fork there is no room for a canal to run across, so it is drawn as a zone.
    canals = [
        (_point(along, -1.25), _point(along, 1.25))
        for space, (along, _) in zip(spaces, places, strict=True)
        if space.challenge == "canal" and not space.fork
    ]
    height = max(y for _, y in [*((m.x, m.y) for m in drawn), *chain(*canals)]) + 26
    return TrackDrawing(
        width=WIDTH,
        height=height,
        roads=roads,
        spaces=drawn,
        signs=signs,
        line=polyline(_point(along - 0.5, side) for along in past for side in (-1.6, 1.6)),
        scenery=_scenery(drawn, list(chain(*canals)), height),
        places=places,
        zones=_zones(spaces, places),
        canals=canals,
        ramp=polyline(point for ends in pairwise(places[:ramp]) for point in _road(*ends)),
    )


def _zones(spaces: Sequence[Space], places: Sequence[tuple[float, float]]) -> list[tuple[str, str]]:
    """Neighbours are joined, so that a zone reads as one place. Tripods stand alone."""
    return [
        (space.challenge, polyline(_road(places[number], places[later])))
        for number, space in enumerate(spaces)
        if space.challenge in ("artifact", "tripod") or (space.challenge == "canal" and space.fork)
        for later in ((number,) if space.challenge == "tripod" else (number, *space.ahead))
        if later < len(spaces) and spaces[later].challenge == space.challenge
    ]


def _scenery(
    drawn: Sequence[RoadSpace], water: Sequence[Point], height: int
) -> list[tuple[int, int, int]]:
    """Pictures stand in the strips between rows, wherever the road leaves room."""
    spots = [
        (x + row % 2 * 24, y)
        for row, y in enumerate(range(_TOP + _ROW // 2, height - 14, _ROW))
        for x in range(30, WIDTH - 40, 58)
    ]
    clear = [(x, y) for x, y in spots if all(math.dist((x, y), (m.x, m.y)) > 38 for m in drawn)]
    dry = [spot for spot in clear if all(math.dist(spot, end) > 36 for end in water)]
    # Cycle through the pictures, skipping some so that no pattern shows.
    return [((i + i // 7 * 2) % PICTURES, x, y) for i, (x, y) in enumerate(dry)]


def _places(spaces: Sequence[Space]) -> list[tuple[float, float]]:
    """For each space, how far along the road it lies and how far to its right."""
    places: list[tuple[float, float]] = []
    along = -1.0
    for _, stretch in groupby(spaces, key=lambda space: space.fork):
        lanes = [list(lane) for _, lane in groupby(stretch, key=lambda space: space.branch)]
        length = max(map(len, lanes))
        # The inside of a bend is short, so a fork that reaches one gets an extra step.
        if len(lanes) > 1 and (along + 1) % (_STRAIGHT + _BEND) + length - 1 > _STRAIGHT:
            length += 1
        for lane in lanes:
            side = {"left": -1, "right": 1, "": 0}[lane[0].branch]
            gap = (length + 1) / (len(lane) + 1)
            places += [(along + gap * (i + 1), side) for i in range(len(lane))]
        along += length
    return places


def _point(along: float, side: float) -> tuple[int, int]:
    row, t = divmod(max(along, 0), _STRAIGHT + _BEND)
    way = -1 if row % 2 else 1
    start = _MARGIN + (_STRAIGHT * _STEP if row % 2 else 0)
    x, y, inward = start + way * min(t, _STRAIGHT) * _STEP, _TOP + row * _ROW, way * side * _LANE
    angle = max(t - _STRAIGHT, 0) / _BEND * math.pi
    x += way * (_BULGE - inward) * math.sin(angle)
    y += _ROW / 2 - (_ROW / 2 - inward) * math.cos(angle)
    return round(x), round(y)


@lru_cache(maxsize=4096)
def _road(start: tuple[float, float], end: tuple[float, float]) -> list[Point]:
    shares = (i / 6 for i in range(7))
    return [
        _point(start[0] + (end[0] - start[0]) * s, start[1] + (end[1] - start[1]) * s)
        for s in shares
    ]


def polyline(points: Iterable[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)
