"""Each seat's score by round, as the points of a line chart and the rows of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from games.queries.replay import RoundEnd

# In SVG units, which are about pixels on a phone. The right margin holds the names.
WIDTH, HEIGHT = 360, 304
LEFT, RIGHT, TOP, BOTTOM = 26, 262, 20, 280
_NAME_GAP, _NAME_LENGTH = 15, 10
_MOST_TICKS = 10

# Centred on the origin. With a dash pattern each, they tell the lines apart without colour.
_MARKERS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l4.8 8.3h-9.6z",
    "M0-5l5 5-5 5-5-5z",
    "M0 5l4.8-8.3h-9.6z",
    "M-1.6-5h3.2v3.4h3.4v3.2h-3.4v3.4h-3.2v-3.4h-3.4v-3.2h3.4z",
    "M-4.5-4.5h9l-9 9h9z",
    "M0-5.5l1.6 3.6 3.8.3-2.9 2.6.9 3.8-3.4-2-3.4 2 .9-3.8-2.9-2.6 3.8-.3z",
)
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "13 4", "1 5", "6 2 1 2 1 2")


@dataclass(frozen=True)
class Line:
    seat: int
    name: str
    marker: str
    dashes: str
    points: list[tuple[int, int]]
    name_y: int
    scores: list[int]

    @property
    def short_name(self) -> str:
        name = self.name
        return name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…"


@dataclass(frozen=True)
class Chart:
    measure: str
    round_ends: Sequence[RoundEnd]
    lines: list[Line]  # the best first
    x_ticks: list[tuple[int, int]]  # a round and its x
    y_ticks: list[tuple[int, int]]  # a score and its y
    goal: tuple[str, int] | None  # its name and its y

    width, height, left, right, bottom = WIDTH, HEIGHT, LEFT, RIGHT, BOTTOM


def chart(round_ends: Sequence[RoundEnd], names: Sequence[str], ranking: Sequence[int]) -> Chart:
    """`ranking` is the seats in the order in which they finished."""
    measure, final, goal = round_ends[-1].progress
    every = [score for end in round_ends for score in end.progress.scores]
    low, high = min(0, *every), max(1, goal[1] if goal else 0, *every)
    xs = [LEFT + (RIGHT - LEFT) * n // max(len(round_ends) - 1, 1) for n in range(len(round_ends))]

    def y(score: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (score - low) // (high - low)

    lines = []
    for seat, name_y in zip(ranking, _spread([y(final[seat]) for seat in ranking]), strict=True):
        scores = [end.progress.scores[seat] for end in round_ends]
        points = [(x, y(score)) for x, score in zip(xs, scores, strict=True)]
        marker, dashes = _MARKERS[seat % len(_MARKERS)], _DASHES[seat % len(_DASHES)]
        lines.append(Line(seat, names[seat], marker, dashes, points, name_y, scores))
    rounds = [(end.round, x) for end, x in zip(round_ends, xs, strict=True)]
    tick = 5 * ceil((high - low) / 5 / _MOST_TICKS)
    return Chart(
        measure=measure,
        round_ends=round_ends,
        lines=lines,
        x_ticks=rounds[:: ceil(len(rounds) / (_MOST_TICKS + 4))],
        y_ticks=[(score, y(score)) for score in range(0, high + 1, tick)],
        goal=(goal[0], y(goal[1])) if goal else None,
    )


def _spread(wanted: Sequence[int]) -> list[int]:
    """Heights for the names, from the top, as near their lines as they fit."""
    heights: list[int] = []
    for index, y in enumerate(wanted):
        lowest = BOTTOM - _NAME_GAP * (len(wanted) - 1 - index)
        heights.append(min(max(y, heights[-1] + _NAME_GAP) if heights else y, lowest))
    return heights
