"""What `steady` works out once for a set of parts, whatever dice are on them."""

from functools import lru_cache

from games.engines.steampunk_rally.bots.estimate import round_worth
from games.engines.steampunk_rally.bots.lazy import lazy
from games.engines.steampunk_rally.bots.prices import USUAL, Prices, as_fitted
from games.engines.steampunk_rally.bots.traits import Traits, traits
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.reader import Content

# Each part's number, card and filled gears.
Build = tuple[tuple[int, str, tuple[int, ...]], ...]


class Machine:
    def __init__(self, content: Content, build: Build, prices: Prices) -> None:
        self.parts: dict[int, Traits] = {}
        for number, name, geared in build:
            card = content.cards[name]
            if geared or card.number < 0:
                card = as_fitted(card, geared, len(build))
            self.parts[number] = traits(card, prices)
        self.bulbs = [part for part in self.parts.values() if part.card.bulb]
        self.storage = sum([part.card.storage for part in self.parts.values()])

    def adding(self, card: Card) -> float:
        """What one more part would add to an ordinary round."""
        return round_worth([*self._usual, traits(card, USUAL)], USUAL) - self._output

    @lazy
    def shares(self) -> dict[int, float]:
        """What each part but the cockpit adds to an ordinary round."""
        parts = self._usual
        return {
            number: self._output - round_worth(parts[:index] + parts[index + 1 :], USUAL)
            for index, number in enumerate(self.parts)
            if index
        }

    @lazy
    def _usual(self) -> list[Traits]:
        return [traits(part.card, USUAL) for part in self.parts.values()]

    @lazy
    def _output(self) -> float:
        return round_worth(self._usual, USUAL)


@lru_cache(maxsize=512)
def machine_of(content: Content, build: Build, prices: Prices) -> Machine:
    return Machine(content, build, prices)
