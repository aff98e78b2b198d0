"""The solo game's score."""

from typing import NamedTuple, Protocol

from games.engines.steampunk_rally.content.cards import TOP_LEVEL
from games.engines.steampunk_rally.content.track import Track
from games.engines.steampunk_rally.effects.targets import Holdings
from games.engines.steampunk_rally.rules.state import GAUGE_TOP, SOLO_DECKS

POINTS_PAST_THE_LINE, POINTS_A_DECK = 5, 30
BIG_MACHINE, MANY_COGS = 8, 8
# Each achievement's points, and what earns it.
ACHIEVEMENTS = {
    "Mad Scientist": (10, f"reveal your secret project at level {TOP_LEVEL}"),
    "Rube Goldberg Prodigy": (10, f"end with at least {BIG_MACHINE} parts"),
    "King Cog": (5, f"end with at least {MANY_COGS} cogs"),
    "Chicken": (5, f"end with your gauge at +{GAUGE_TOP}"),
}


class SoloRacer(Holdings, Protocol):
    revealed: str
    level: int
    crossed: bool


class ScoreLine(NamedTuple):
    name: str
    points: int


def score_sheet(track: Track, racer: SoloRacer, round: int) -> list[ScoreLine]:
    """The lines that would score if the game ended now."""
    to_go = track[racer.space].to_go
    earned = (
        bool(racer.revealed) and racer.level == TOP_LEVEL,
        len(racer.parts) >= BIG_MACHINE,
        racer.cogs >= MANY_COGS,
        racer.gauge == GAUGE_TOP,
    )
    lines = [
        ScoreLine("Distance Moved", max(track[0].to_go - max(to_go, 1), 0)),
        ScoreLine("Extra Mile", POINTS_PAST_THE_LINE * max(1 - to_go, 0)),
        ScoreLine("Extra Turns", POINTS_A_DECK * (SOLO_DECKS - round) * racer.crossed),
    ]
    achieved = zip(ACHIEVEMENTS.items(), earned, strict=True)
    lines += [ScoreLine(name, points * won) for (name, (points, _)), won in achieved]
    return [line for line in lines if line.points]
