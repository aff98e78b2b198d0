"""A solo game's score sheet, as it would stand if the game ended now."""

from dataclasses import dataclass

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules import scoring
from games.engines.steampunk_rally.rules.observation import Observation
from games.engines.steampunk_rally.rules.state import SOLO_DECKS


@dataclass(frozen=True)
class ScoreLine:
    name: str
    rule: str
    points: int
    worth: int = 0  # of an achievement

    @property
    def terms(self) -> str:
        return f"{self.worth} if you {self.rule}" if self.worth else self.rule


@dataclass(frozen=True)
class ScoreSheet:
    total: int
    decks: str
    lines: list[ScoreLine]


def score_sheet(content: Content, seen: Observation) -> ScoreSheet | None:
    if not (seen.solo and seen.round):
        return None
    scored = dict(scoring.score_sheet(content.track(seen.route), seen.racers[0], seen.round))
    rules = {
        "Distance Moved": (0, "1 for each space moved before the line"),
        "Extra Mile": (0, f"{scoring.POINTS_PAST_THE_LINE} for each space past the line"),
        "Extra Turns": (0, f"{scoring.POINTS_A_DECK} for each deck left, once you cross"),
        **scoring.ACHIEVEMENTS,
    }
    lines = [
        ScoreLine(name, rule, scored.get(name, 0), worth) for name, (worth, rule) in rules.items()
    ]
    left = SOLO_DECKS - seen.round
    return ScoreSheet(sum(scored.values()), f"{count(left, 'deck')} left after this round", lines)
