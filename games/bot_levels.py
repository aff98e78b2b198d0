"""A title's bots as players choose among them, and which of them take time to think."""

from typing import NamedTuple

from games.engines.core.contract import Title

USUAL = "steady"
# Any other bot is taken to be slow, and thinks where nothing else waits for it.
QUICK = ("random", "steady")
# Weakest first.
WORDS = {
    "random": "Makes any legal move. For trying things out.",
    "steady": "Takes what looks best now. A fair first opponent.",
    "master": "Thinks ahead, for a second or so. The hardest to beat.",
}


class Level(NamedTuple):
    name: str
    words: str

    @property
    def is_usual(self) -> bool:
        return self.name == USUAL


def of(title: Title) -> list[Level]:
    """Weakest first. A bot with a name of the title's own comes last."""
    names = [name for name in WORDS | dict(title.bots) if name in title.bots]
    return [Level(name, WORDS.get(name, "")) for name in names]


def best(title: Title) -> str:
    return of(title)[-1].name
