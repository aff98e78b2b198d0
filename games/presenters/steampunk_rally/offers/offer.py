"""A legal step as a button to press or a line to send, with what it would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import msgspec

from games.engines.core.contract import Step
from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.orders import notation
from games.presenters.steampunk_rally.faces import CardFace


class Branch(NamedTuple):
    """How a move that stops to ask would end, after one of the answers."""

    way: str
    outcome: str
    warning: str
    lands: int


class Offer(msgspec.Struct, frozen=True):
    step: Step
    line: str
    label: str
    dice: tuple[Die, ...] = ()
    outcome: str = ""
    warning: str = ""
    rolls: bool = False  # so it cannot be undone
    lands: int | None = None  # the space where it ends a move, or stops to ask
    label_is_verb: bool = False  # as "Play" is, which says no more than the line
    reorders: bool = False  # it is the offer before it, with the effects in another order
    branches: tuple[Branch, ...] = ()  # the outcome and warning, answer by answer
    fills_slot: bool = False  # it places a fusion die, which never comes off
    yields: str = ""  # all that the part could give for these dice, whichever way it is fired

    @property
    def gives(self) -> str:
        """The label for a mail, and where it leaves the racer."""
        return "; ".join(filter(None, ("" if self.label_is_verb else self.label, self.outcome)))

    @property
    def gist(self) -> str:
        """The label for a mail, which prints the line beside it."""
        if self.reorders:  # Only the outcome tells it from the usual order.
            return self.gives
        return "" if self.label_is_verb else self.label


@dataclass
class OfferGroup:
    """Offers that belong together, under a card or a heading."""

    heading: str
    offers: list[Offer]
    face: CardFace | None = None
    more: list[Offer] = field(default_factory=list)  # legal, but seldom what is wanted
    note: str = ""
    dice: Sequence[Die] = ()
    parts: Sequence[int] = ()  # the numbers of the parts that its offers use


def plain_offer(step: Step, label: str, dice: Sequence[Die] = ()) -> Offer:
    """An offer that is not tried first, and so has no outcome or warning."""
    return _plain(step, label, tuple(dice))


@lru_cache(maxsize=4096)
def _plain(step: Step, label: str, dice: tuple[Die, ...]) -> Offer:
    return Offer(step, notation.write(step), label, dice)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
