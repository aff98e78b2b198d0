"""What things are usually worth to `steady`, counted in spaces of track."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.steampunk_rally.content.cards import Card, Effect, Group
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION
from games.engines.steampunk_rally.effects import KINDS, has_tag
from games.engines.steampunk_rally.effects.worth import Prices

MEAN_PIPS = 3.5
USUAL_PARTS = 6
# A colour's place in a list of dice by colour.
COLOUR_INDEX = {colour: place for place, colour in enumerate(COLOURS)}
FUSION_DIE = 1.4  # in plain dice: it rolls higher and fits anywhere, but its slot is gone for good


# Found by play, as are most of the bot's weights. A space here is one of ordinary motion, whose
# terrain is still to pay for, so smooth motion and the gauge are dear.
USUAL = Prices(cog=0.47, die=0.85, gauge=0.84, pip=0.09, smooth=2.0)
# With no round to follow, a clogged invention costs nothing, and the gauge only pays for motion.
LAST_ROUND = Prices(cog=0.2, die=0.9, gauge=0.45, pip=0.0, smooth=1.8)

_USUAL_MEASURES = {"cog": 4.0, "part": 6.0, "placed die": 4.0, "gauge": 1.0, "rival ahead": 1.5}


class Output(NamedTuple):
    """One side of a card. Its dice are kept apart: they are worthless without slots."""

    worth: float
    dice: tuple[tuple[int, float], ...]  # by `COLOUR_INDEX`

    def total(self, prices: Prices) -> float:
        return self.worth + prices.die * sum(number for _, number in self.dice)


@lru_cache(maxsize=4096)
def as_fitted(card: Card, geared: tuple[int, ...], parts: int) -> Card:
    """The card as it works in one invention: its filled gears added, and its "?" counted."""
    bonus = tuple(effect for gear in geared for effect in card.gears[gear].bonus)
    return replace(card, groups=tuple(g + bonus for g in card.groups), number=card.needs(parts))


def repetitions(card: Card) -> float:
    """For an average die, or for one firing of a bulb part or a boost."""
    if not (number := card.needs(USUAL_PARTS)):
        return 1.0
    # Pips short of a repetition are wasted, less so where dice can be placed together.
    return (MEAN_PIPS - 0.35 * (min(number, 7) - 1) / min(len(card.slots), 2)) / number


def outputs(card: Card, prices: Prices) -> tuple[Output, ...]:
    """What each side gives for those repetitions."""
    times = repetitions(card)
    clog = MEAN_PIPS * prices.pip if card.slots else 0.0
    return tuple(_output(group, times, clog, prices) for group in card.groups)


def group_worth(group: Group, prices: Prices) -> float:
    return _output(group, 1, 0, prices).total(prices) if group else 0.0


def _output(group: Group, times: float, clog: float, prices: Prices) -> Output:
    amounts = [(effect, times * usual_amount(effect)) for effect in group]
    dice = [(e.colour, n) for e, n in amounts if has_tag(e, "makes dice")]
    others = [(KINDS[e.kind], n) for e, n in amounts if not has_tag(e, "makes dice")]
    worth = sum(n * kind.usual_worth(prices) for kind, n in others)
    worth += sum(n for colour, n in dice if colour == FUSION) * (FUSION_DIE - 1) * prices.die
    return Output(worth - clog, tuple((COLOUR_INDEX[colour], n) for colour, n in dice))


def usual_amount(effect: Effect) -> float:
    if not effect.per:
        return effect.amount
    amount = effect.amount * _USUAL_MEASURES.get(effect.per, 2.0) / effect.every
    return min(amount, effect.most or amount)
