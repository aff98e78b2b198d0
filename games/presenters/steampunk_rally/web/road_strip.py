"""The road round one racer, with whoever is on it, as the table's strip shows it."""

from collections import defaultdict
from dataclasses import dataclass

from games.presenters.steampunk_rally import road
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.racers import ShownRacer

# Enough to fill a wide screen, and to hold the landing of all but a freak move.
REACH = 24
# Only the nearest show. The rest are the ground that a pawn is seen to cross as it moves.
BEHIND = 8


@dataclass(frozen=True)
class RoadStrip:
    behind: list[road.RoadSpace]
    here: road.RoadSpace
    ahead: list[road.Stretch]
    pawns: dict[int, list[ShownRacer]]  # by space

    @property
    def _coming(self) -> list[road.RoadSpace]:
        return [space for stretch in self.ahead for _, lane in stretch.lanes for space in lane]

    @property
    def in_words(self) -> str:
        """For a screen reader: each of the next few spaces."""
        spaces = self._coming[: road.LOOK_AHEAD]
        return ", ".join(f"{s.name} {s.terrain or ''}".strip() or "clear" for s in spaces)

    @property
    def legend(self) -> road.Legend:
        return road.legend([self.here, *self._coming])


def road_strip(position: Position, racer: ShownRacer) -> RoadStrip:
    track, seen = position.content.track(position.seen.route), position.seen.racers[racer.seat]
    numbers = [racer.space]
    while len(numbers) <= BEHIND and track[numbers[0]].behind:
        numbers.insert(0, track.back_from(numbers[0], seen.trail))
    *behind, here = (
        road.road_space(n, track[n], seen.weather and n < len(track.spaces)) for n in numbers
    )
    pawns = defaultdict(list)
    for other in sorted(position.racers, key=lambda other: other is not racer):
        pawns[other.space].append(other)
    ahead = road.ahead(track, racer.space, weather=seen.weather, reach=REACH)
    return RoadStrip(behind, here, ahead, dict(pawns))
