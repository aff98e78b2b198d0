"""A title's bots as levels for players to choose from."""

from typing import NamedTuple

from games.engines.core.contract import Title

DEFAULT = "steady"
# Plays for a person who has missed a turn, left, or asked for cover.
STAND_IN = "steady"
# Any other bot is slow, and plays on a Celery queue of its own.
QUICK = ("random", "steady")
# Weakest first.
DESCRIPTIONS = {
    "random": "Makes any legal move. For trying things out.",
    "steady": "Takes what looks best now. A fair first opponent.",
    "master": "Thinks ahead, for a second or so. The hardest to beat.",
}


class Level(NamedTuple):
    name: str
    words: str

    @property
    def is_usual(self) -> bool:
        return self.name == DEFAULT


def of(title: Title) -> list[Level]:
    """Weakest first. A bot with a name of the title's own comes last."""
    names = [name for name in DESCRIPTIONS | dict(title.bots) if name in title.bots]
    return [Level(name, DESCRIPTIONS.get(name, "")) for name in names]


def best(title: Title) -> str:
    return of(title)[-1].name
