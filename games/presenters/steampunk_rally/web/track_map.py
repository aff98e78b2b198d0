"""A track as `track.html` draws it: the road, and each racer's pawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import Route
from games.presenters.core.view_model import ViewModel
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.racers import ShownRacer
from games.presenters.steampunk_rally.web.track_drawing import (
    Point,
    TrackDrawing,
    drawing,
    polyline,
)


@dataclass(frozen=True)
class Trail:
    """The way that a pawn has come since the viewer last looked."""

    points: str  # of a polyline
    path: str  # the same, relative to where the pawn stands now
    x: int  # where it stood
    y: int


@dataclass(frozen=True)
class Pawn:
    racer: ShownRacer
    x: int
    y: int
    trail: Trail | None


@dataclass(frozen=True)
class TrackMap(ViewModel):
    id: str
    drawing: TrackDrawing
    pawns: Sequence[Pawn] = ()  # the leader first
    note: str = ""


def track_map(position: Position) -> TrackMap:
    seen, me = position.seen, position.me
    weather = seen.racers[me.seat].weather if me else any(racer.weather for racer in seen.racers)
    ramp = position.content.track(seen.route).first_tile if seen.route.on_ramp else 0
    drawn = drawing(seen.track, weather=weather, ramp=ramp)
    points = drawn.pawn_points([racer.space for racer in seen.racers])
    pawns = [
        Pawn(racer, *points[racer.seat], _trail(position, racer, drawn, points[racer.seat]))
        for racer in position.racers
    ]
    return TrackMap(seen.route.track, drawn, pawns)


def empty_track(content: Content, route: Route) -> TrackMap:
    return TrackMap(route.track, drawing(content.track(route).spaces, weather=False))


def empty_ramp(content: Content) -> TrackMap:
    track = content.track(Route(next(iter(content.tracks)), (), on_ramp=True))
    spaces = track.spaces[: track.first_tile]
    note = "A gentle start for a first game. It replaces the start tile of any track."
    return TrackMap("on-ramp", drawing(spaces, weather=False, ramp=len(spaces)), note=note)


def _trail(position: Position, racer: ShownRacer, drawn: TrackDrawing, end: Point) -> Trail | None:
    if position.earlier is None or racer.seat not in position.gains:
        return None
    before = [each.space for each in position.earlier.racers]
    start = drawn.pawn_points(before)[racer.seat]
    low, high = sorted((before[racer.seat], racer.space))
    track, spaces = position.content.track(position.seen.route), [high]
    while spaces[-1] > low:
        spaces.append(track.back_from(spaces[-1], [*position.seen.racers[racer.seat].trail, low]))
    way = [start, *drawn.way(spaces if racer.space == low else spaces[::-1])[:-1], end]
    return Trail(polyline(way), polyline((x - end[0], y - end[1]) for x, y in way), *start)
