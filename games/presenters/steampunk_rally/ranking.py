"""An express race's draft as a seat sees it: the last one's outcome, and the next one to rank."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engines.core.phrases import listed
from games.engines.steampunk_rally.bots.steady.ranking import suggested
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.express import ranking
from games.engines.steampunk_rally.rules.observation import Observation, OwnView
from games.presenters.steampunk_rally.faces import CardFace, face


@dataclass(frozen=True)
class Drafted:
    cards: list[CardFace]  # in the order of the picks
    missed: list[CardFace]  # wishes that an earlier pick had taken

    @property
    def got_text(self) -> str:
        return f"You drafted {listed(card.name for card in self.cards)}."

    @property
    def missed_text(self) -> str:
        if not self.missed:
            return "None of your wishes had gone."
        return (
            f"{listed(dict.fromkeys(card.name for card in self.missed))} had gone before your pick."
        )


def drafted(content: Content, own: OwnView) -> Drafted:
    return Drafted(*([face(content.cards[c]) for c in cards] for cards in (own.hand, own.missed)))


@dataclass(frozen=True)
class CardToRank:
    letter: str
    face: CardFace
    place: int  # in its hand's `order`, from 1; 0 if it is not in it
    wished: bool  # whether the seat named it itself


@dataclass(frozen=True)
class HandToRank:
    cards: list[CardToRank]  # as dealt
    picks: tuple[int, ...]  # at which it reaches the seat; with two seats, the first has two
    wishes_needed: int
    dealt_to: str  # a rival's name, or nothing for the seat's own hand

    @property
    def order(self) -> list[CardToRank]:
        """The seat's wishes, and then the suggested ones."""
        return sorted((card for card in self.cards if card.place), key=lambda card: card.place)

    @property
    def wishes(self) -> list[CardToRank]:
        return [card for card in self.order if card.wished]

    @property
    def heading(self) -> str:
        numbers = listed(map(str, self.picks))
        return f"Picks {numbers}" if len(self.picks) > 1 else f"Pick {numbers}"

    @property
    def ask(self) -> str:
        """How many cards to name, and why."""
        needed = self.wishes_needed
        if len(self.picks) > 1:
            return f"Rank your best {needed}. You get the first, and this hand comes back to you."
        if not self.dealt_to:
            return "Choose one card. You pick first, so you get it."
        if needed == 2:
            return f"Rank your best 2. {self.dealt_to} takes a card before you."
        return f"Rank your best {needed}. Two racers pick before you."


class Ranking:
    """The hands to rank, with the order that `done` would hand in."""

    def __init__(
        self, content: Content, seen: Observation, names: Sequence[str], *, aids: bool
    ) -> None:
        assert seen.own is not None
        self._content, self._seen, self._names = content, seen, names
        self._coming, self._wishes = seen.own.coming, seen.own.ranking
        self.begun = bool(self._wishes)
        self.complete = not ranking.unfinished(self._coming, self._wishes)
        # Whether the steady bot fills in what the seat has not named, or the order as dealt.
        self.by_bot = aids and bool(seen.racers[seen.seat or 0].inventor)

    @cached_property
    def _order(self) -> tuple[int, ...]:
        if self.by_bot:
            return suggested(self._content, self._seen)
        return ranking.completed(self._coming, self._wishes)

    @cached_property
    def hands(self) -> list[HandToRank]:
        return [self._hand(hand) for hand in self._coming]

    def _hand(self, hand: ranking.ComingHand) -> HandToRank:
        places = hand.places(self._order)
        cards = [
            CardToRank(
                letter=ranking.LETTERS[number],
                face=face(self._content.cards[card]),
                place=places.get(number, 0),
                wished=number in self._wishes,
            )
            for number, card in hand.cards.items()
        ]
        dealt_to = "" if hand.dealt_to == self._seen.seat else self._names[hand.dealt_to]
        return HandToRank(cards, hand.picks, hand.wishes_needed, dealt_to)

    @property
    def line(self) -> str:
        """The order line for the whole of it."""
        return write(steps.Rank(ranking.letters(self._order)))

    @property
    def source(self) -> str:
        """Whose order it is."""
        if self.complete:
            return "This is your order."
        if self.by_bot:
            if self.begun:
                return "The steady bot has filled in what you did not name."
            return "The steady bot suggests this order for your machine."
        if self.begun:
            return "What you did not name is in the order as dealt."
        return "This is the order as dealt."
