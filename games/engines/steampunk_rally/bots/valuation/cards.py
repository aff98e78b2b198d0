"""A card's rating: what holds in any position, so it is worked out once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engines.steampunk_rally.bots.valuation.prices import Output, group_worth, outputs
from games.engines.steampunk_rally.content.cards import Card, Effect, Group
from games.engines.steampunk_rally.effects import KINDS, tags_of
from games.engines.steampunk_rally.effects.kind import Summed, Tag
from games.engines.steampunk_rally.effects.worth import Prices

_ADDS = {name: kind.adds for name, kind in KINDS.items() if isinstance(kind, Summed)}


class SideTotals(NamedTuple):
    """Effects with their motion and damage added up, as only the sum can cause an explosion."""

    spaces: int
    smooth: int
    damage: int  # less what it reinforces
    others: Group
    counted: Group  # those with a "per", whose amounts depend on the position


@dataclass(frozen=True, slots=True, eq=False)
class RatedCard:
    card: Card
    worth: float  # for an average die, or for one firing of a bulb part or a boost
    outputs: tuple[Output, ...]
    sides: tuple[SideTotals, ...]
    overcharge: SideTotals | None
    tags: set[Tag]
    makes_dice: bool
    moves: bool
    lots: dict[str, str]
    sale_bonus: float
    extras: float  # the worth of its overcharge and its gears


@lru_cache(maxsize=8192)
def rate_card(card: Card, prices: Prices) -> RatedCard:
    given = outputs(card, prices)
    tags = tags_of(effect for group in card.groups for effect in group)
    extras = [card.overcharge, *(gear.bonus for gear in card.gears)]
    return RatedCard(
        card=card,
        worth=max((output.total(prices) for output in given), default=0.0),
        outputs=given,
        sides=tuple(map(totals_of, card.groups)),
        overcharge=totals_of(card.overcharge) if card.overcharge else None,
        tags=tags,
        makes_dice="makes dice" in tags,
        moves="moves" in tags,
        lots=card.lots_by_name,
        sale_bonus=group_worth(card.discard_bonus, prices),
        extras=sum(group_worth(group, prices) for group in extras),
    )


def totals_of(effects: Iterable[Effect]) -> SideTotals:
    spaces = smooth = damage = 0
    others, counted = [], []
    for effect in effects:
        if effect.per:
            counted.append(effect)
        elif adds := _ADDS.get(effect.kind):
            spaces += adds[0] * effect.amount
            smooth += adds[1] * effect.amount
            damage += adds[2] * effect.amount
        else:
            others.append(effect)
    return SideTotals(spaces, smooth, damage, tuple(others), tuple(counted))
