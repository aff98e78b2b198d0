"""An invention's rating: what holds whatever dice are on it, so it is worked out once."""

from functools import lru_cache

from games.engines.steampunk_rally.bots.valuation.cards import RatedCard, rate_card
from games.engines.steampunk_rally.bots.valuation.estimate import round_worth
from games.engines.steampunk_rally.bots.valuation.lazy import lazy
from games.engines.steampunk_rally.bots.valuation.prices import USUAL, as_fitted
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.effects.worth import Prices

# Each part's number, card and filled gears.
Build = tuple[tuple[int, str, tuple[int, ...]], ...]


class RatedInvention:
    def __init__(self, content: Content, build: Build, prices: Prices) -> None:
        self.parts: dict[int, RatedCard] = {}
        for number, name, geared in build:
            card = content.cards[name]
            if geared or card.number < 0:
                card = as_fitted(card, geared, len(build))
            self.parts[number] = rate_card(card, prices)
        self.bulbs = [part for part in self.parts.values() if part.card.bulb]
        self.storage = sum([part.card.storage for part in self.parts.values()])

    def adding(self, card: Card) -> float:
        """What one more part would add to an ordinary round."""
        return round_worth([*self._usual, rate_card(card, USUAL)], USUAL) - self._output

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
    def _usual(self) -> list[RatedCard]:
        return [rate_card(part.card, USUAL) for part in self.parts.values()]

    @lazy
    def _output(self) -> float:
        return round_worth(self._usual, USUAL)


@lru_cache(maxsize=512)
def rate_invention(content: Content, build: Build, prices: Prices) -> RatedInvention:
    return RatedInvention(content, build, prices)
