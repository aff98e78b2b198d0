"""What `steady` works out once for a card, as it holds in any position."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engines.steampunk_rally.bots.prices import Output, Prices, group_worth, outputs
from games.engines.steampunk_rally.content.cards import Card, Effect, Group


class Side(NamedTuple):
    """Effects with their motion and damage added up, as only the sum can blow a machine up."""

    spaces: int
    smooth: int
    damage: int  # less what it reinforces
    others: Group
    counted: Group  # those with a "per", whose amounts depend on the position


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    card: Card
    worth: float  # for an average die, or for one firing of a bulb part or a boost
    outputs: tuple[Output, ...]
    sides: tuple[Side, ...]
    overcharge: Side | None
    kinds: frozenset[str]
    makes_dice: bool
    moves: bool
    sale_bonus: float
    extras: float  # the worth of its overcharge and its gears


@lru_cache(maxsize=8192)
def traits(card: Card, prices: Prices) -> Traits:
    given = outputs(card, prices)
    kinds = frozenset(effect.kind for group in card.groups for effect in group)
    extras = [card.overcharge, *(gear.bonus for gear in card.gears)]
    return Traits(
        card=card,
        worth=max((output.total(prices) for output in given), default=0.0),
        outputs=given,
        sides=tuple(map(side_of, card.groups)),
        overcharge=side_of(card.overcharge) if card.overcharge else None,
        kinds=kinds,
        makes_dice="gain" in kinds,
        moves=not kinds.isdisjoint({"motion", "smooth"}),
        sale_bonus=group_worth(card.discard_bonus, prices),
        extras=sum(group_worth(group, prices) for group in extras),
    )


def side_of(effects: Iterable[Effect]) -> Side:
    joint = {"motion": 0, "smooth": 0, "damage": 0, "reinforce": 0}
    others, counted = [], []
    for effect in effects:
        if effect.per:
            counted.append(effect)
        elif effect.kind in joint:
            joint[effect.kind] += effect.amount
        else:
            others.append(effect)
    motion, smooth, damage, reinforce = joint.values()
    return Side(motion + smooth, smooth, damage - reinforce, tuple(others), tuple(counted))
