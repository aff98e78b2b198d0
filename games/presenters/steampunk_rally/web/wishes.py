"""Ranking a hand by tapping its cards in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.ranking import CardToRank, HandToRank, Ranking


@dataclass(frozen=True)
class TappedHand:
    hand: HandToRank
    tapped: tuple[str, ...]  # the letters that the last order for this hand named

    def line(self, card: CardToRank) -> str:
        """It takes the next place. A card that has one, or one too many, starts the order anew."""
        goes_on = card.letter not in self.tapped and len(self.tapped) < self.hand.wishes_needed
        return write(steps.Rank((*self.tapped, card.letter) if goes_on else (card.letter,)))


def tapped_hands(ranking: Ranking, made: Sequence[str]) -> list[TappedHand]:
    """`made` is the turn's steps. The ranking alone would not say which place is next."""
    orders = [letters for verb, *letters in map(str.split, reversed(made)) if verb == "rank"]
    found = []
    for hand in ranking.hands:
        own = {card.letter for card in hand.cards}
        named = (tuple(letter for letter in order if letter in own) for order in orders)
        found.append(TappedHand(hand, next(filter(None, named), ())))
    return found
