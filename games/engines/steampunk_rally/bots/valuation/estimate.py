"""What an invention should make of dice that are not yet rolled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.engines.steampunk_rally.bots.valuation.cards import RatedCard
from games.engines.steampunk_rally.bots.valuation.prices import COLOUR_INDEX, Output
from games.engines.steampunk_rally.content.dice import FUSION, Die, pips
from games.engines.steampunk_rally.effects.worth import Prices

USUAL_DICE = 1.1  # of each colour, from a round's draft
USUAL_SALES = 1.5  # of parts, in a round
USUAL_CLOG = 2  # pips to vent from a slot before it is used again
IDLE_DIE = 0.4  # a die with no slot need not be drafted, which frees part of a pick
_FUSION = COLOUR_INDEX[FUSION]

# Slots that are alike: the worth of a die in one, the pips to vent first, their colour's index,
# how many they are, and what their card gives.
SlotGroup = tuple[float, int, int, float, tuple[Output, ...]]


@lru_cache(maxsize=16_384)
def slots_of(
    part: RatedCard, dice: tuple[Die, ...], fused: str, prices: Prices
) -> tuple[SlotGroup, ...]:
    """The slots worth using on a part that holds these dice."""
    clogs = Counter((colour, 0) for colour in part.card.slots)
    clogs.subtract((die[0], 0) for die in (*dice, *fused))
    clogs.update((die[0], pips(die)) for die in dice if die[0] != FUSION)
    found: list[SlotGroup] = []
    for (colour, clog), number in clogs.items():
        if number > 0 and (worth := part.worth - clog * _venting(prices)) > 0:
            # Each die that makes dice changes what the next is worth, so those go singly.
            sizes = [1] * number if part.makes_dice else [number]
            found += [(worth, clog, COLOUR_INDEX[colour], size, part.outputs) for size in sizes]
    return tuple(found)


def race_worth(
    slots: list[SlotGroup],
    bulbs: Iterable[RatedCard],
    held: Sequence[float],
    ventable: float,
    prices: Prices,
) -> tuple[float, float]:
    """Put the dice in the best slots. Return the worth made, and the dice left over."""
    slots = sorted(slots, reverse=True)
    dice, room = list(held), [0.0] * len(held)
    for _, clog, colour, number, _ in slots:
        if clog <= ventable:
            room[colour] += number
    room[_FUSION] = sum(room) / 2
    worth, venting = 0.0, _venting(prices)
    for bulb in bulbs:
        side = bulb.outputs[0]
        if len(bulb.outputs) > 1:
            _, side = _best_side(bulb.outputs, dice, room, prices)
        worth += side.worth
        for colour, made in side.dice:
            dice[colour] += made
    # The second pass places the dice that the first one made.
    for choosy in (0.5, 0):
        unfilled, again = [], False
        for slot in slots:
            usual, clog, colour, number, sides = slot
            source = _FUSION if dice[_FUSION] > dice[colour] else colour
            if (share := dice[source]) <= 0:
                unfilled.append(slot)
                continue
            if share > number:
                share = number
            if clog * share > ventable:
                continue
            side = sides[0]
            if side.dice or len(sides) > 1:
                again = True
                placeable, side = _best_side(sides, dice, room, prices)
                if side.dice and placeable < usual * choosy:
                    unfilled.append(slot)
                    continue
                for other, made in side.dice:
                    dice[other] += made * share
            dice[source] -= share
            room[colour] -= share
            ventable -= clog * share
            worth += (side.worth - clog * venting) * share
            if share < number:
                unfilled.append((usual, clog, colour, number - share, sides))
        if not (again or dice[_FUSION]):
            break
        slots = unfilled
    return worth, sum(dice)


def round_worth(parts: Iterable[RatedCard], prices: Prices) -> float:
    """What these parts make in an ordinary round."""
    slots: list[SlotGroup] = []
    bulbs, besides = [], 0.0
    for part in parts:
        if part.card.bulb:
            bulbs.append(part)
        else:
            slots += _used_slots(part, prices)
        besides += USUAL_SALES * part.sale_bonus + 0.1 * part.card.storage
    worth, spare = race_worth(slots, bulbs, (USUAL_DICE, USUAL_DICE, USUAL_DICE, 0), 99, prices)
    return worth + besides + IDLE_DIE * prices.die * spare


@lru_cache(maxsize=2048)
def _used_slots(part: RatedCard, prices: Prices) -> tuple[SlotGroup, ...]:
    return slots_of(part, tuple(f"{colour}{USUAL_CLOG}" for colour in part.card.slots), "", prices)


def _best_side(
    sides: Sequence[Output], dice: Sequence[float], room: Sequence[float], prices: Prices
) -> tuple[float, Output]:
    """The best side of a slash, after its worth. Only dice that have a slot count."""
    top, best = -99.0, sides[0]
    for side in sides:
        worth = side.worth
        for colour, made in side.dice:
            if (free := room[colour] - dice[colour]) > 0:
                worth += prices.die * (made if made < free else free)
        if worth > top:
            top, best = worth, side
    return top, best


def _venting(prices: Prices) -> float:
    """The cost of venting a pip, less the cost of leaving it on the part."""
    return prices.cog / 2 - prices.pip
