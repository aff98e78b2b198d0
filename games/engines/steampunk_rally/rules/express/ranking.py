"""A seat's wishes for the next draft.

The cards that it sees coming are numbered from 0 across the hands, and lettered from E, since A to
D are the cards that it is building with. A ranking is a row of those numbers, best first.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.engines.steampunk_rally.rules.state import State

LETTERS = "efghijklmnop"


class ComingHand(NamedTuple):
    """A hand of the next draft, as it was dealt."""

    dealt_to: int
    cards: dict[int, str]  # by number
    # The picks at which it reaches the seat, from 1. With two seats, the first hand comes twice.
    picks: tuple[int, ...]

    @property
    def wishes_needed(self) -> int:
        """To be sure of a card, since one goes at every pick."""
        return self.picks[-1]

    def wishes(self, ranking: Sequence[int]) -> list[int]:
        return [number for number in ranking if number in self.cards]

    def places(self, ranking: Sequence[int]) -> dict[int, int]:
        """By number, where each wish comes in this hand's order, from 1."""
        return {number: place for place, number in enumerate(self.wishes(ranking), 1)}


def holder(state: State, seat: int, pick: int) -> int:
    """The seat that was dealt the hand which reaches `seat` at this pick."""
    return (seat - state.direction * (pick - 1)) % len(state.racers)


def coming(state: State, seat: int) -> list[ComingHand]:
    """The hands that the seat sees and ranks. The last pick is whatever is left."""
    size = len(state.next_hands[seat]) if state.next_hands else 0
    picks: dict[int, tuple[int, ...]] = {}
    for pick in range(1, size):
        dealt_to = holder(state, seat, pick)
        picks[dealt_to] = (*picks.get(dealt_to, ()), pick)
    return [
        ComingHand(dealt_to, dict(enumerate(state.next_hands[dealt_to], index * size)), reaching)
        for index, (dealt_to, reaching) in enumerate(picks.items())
    ]


def unfinished(hands: Sequence[ComingHand], ranking: Sequence[int]) -> list[ComingHand]:
    return [hand for hand in hands if len(hand.wishes(ranking)) < hand.wishes_needed]


def merged(hands: Sequence[ComingHand], *rankings: Sequence[int]) -> tuple[int, ...]:
    """Hand by hand, as many wishes as count, with those of an earlier ranking first."""
    wished = list(dict.fromkeys(number for ranking in rankings for number in ranking))
    return tuple(n for hand in hands for n in hand.wishes(wished)[: hand.wishes_needed])


def completed(hands: Sequence[ComingHand], ranking: Sequence[int]) -> tuple[int, ...]:
    """Filled up in the order as dealt."""
    return merged(hands, ranking, range(len(LETTERS)))


def letters(ranking: Sequence[int]) -> tuple[str, ...]:
    return tuple(LETTERS[number] for number in ranking)
