"""Final places and how ties are broken, and the solo game's score."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from games.engines.steampunk_rally.content.cards import TOP_LEVEL
from games.engines.steampunk_rally.content.track import Track
from games.engines.steampunk_rally.effects.targets import Holdings
from games.engines.steampunk_rally.rules.state import GAUGE_TOP, SOLO_DECKS, Racer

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
    trail: list[int]


class ScoreLine(NamedTuple):
    name: str
    points: int


def tiebreak_key(track: Track, racer: Racer) -> tuple[int, int]:
    """Lower is better: the furthest racer wins, and a tie goes to the one with more parts."""
    return track[racer.space].to_go, -len(racer.parts)


def final_places(track: Track, racers: Sequence[Racer]) -> list[int]:
    """Each seat's place, from 1. Racers who are still tied after the tiebreak share a place."""
    keys = [tiebreak_key(track, racer) for racer in racers]
    return [1 + sum(other < key for other in keys) for key in keys]


def _spaces_before_the_line(track: Track, racer: SoloRacer) -> int:
    """Counted along the branches that the racer took. Ground lost and won again counts once."""
    spaces, number = 0, racer.space
    while number:
        spaces += track[number].to_go > 0
        number = track.back_from(number, racer.trail)
    return spaces


def score_sheet(track: Track, racer: SoloRacer, round: int) -> list[ScoreLine]:
    """The lines that a solo game would score if it ended now."""
    to_go = track[racer.space].to_go
    earned = (
        bool(racer.revealed) and racer.level == TOP_LEVEL,
        len(racer.parts) >= BIG_MACHINE,
        racer.cogs >= MANY_COGS,
        racer.gauge == GAUGE_TOP,
    )
    lines = [
        ScoreLine("Distance Moved", _spaces_before_the_line(track, racer)),
        ScoreLine("Extra Mile", POINTS_PAST_THE_LINE * max(1 - to_go, 0)),
        ScoreLine("Extra Turns", POINTS_A_DECK * (SOLO_DECKS - round) * racer.crossed),
    ]
    achieved = zip(ACHIEVEMENTS.items(), earned, strict=True)
    lines += [ScoreLine(name, points * won) for (name, (points, _)), won in achieved]
    return [line for line in lines if line.points]
