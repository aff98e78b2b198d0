"""Cards and their effects, as the rules use them. `rules.content_reader` makes them from data."""

from typing import Literal

import msgspec

from games.engines.steampunk_rally.content.dice import COLOURS

PART_DECKS = ("gold", "silver", "copper")
DECKS = (*PART_DECKS, "boost")
EVENT_DECKS = ("artifact", "tripod")
BY_PARTS = -1  # the number of a "?" part
TOP_LEVEL = 12  # of a secret project

Timing = Literal["any", "vent", "race"]


class Effect(msgspec.Struct, frozen=True, tag="effect", omit_defaults=True):
    kind: str  # a key of `effects.KINDS`
    amount: int = 1
    colour: str = ""  # of a die gained or discarded; "" discards any
    target: str = ""  # which rivals
    per: str = ""  # the amount is given once for `every` so many of these
    every: int = 1
    most: int = 0  # 0 for no limit


# The effects that one repetition gives. A card with several groups prints a slash between them,
# and the player chooses one side of it.
Group = tuple[Effect, ...]
_SHIELD = ((Effect("shield"),),)


class Gear(msgspec.Struct, frozen=True):
    cogs: int
    bonus: Group


class Tier(msgspec.Struct, frozen=True):
    level: int
    groups: tuple[Group, ...]


class Card(msgspec.Struct, frozen=True, cache_hash=True):
    id: str  # its name as an order line writes it
    name: str
    deck: str  # one of DECKS or EVENT_DECKS, or "cockpit", "inventor" or "project"
    copies: int
    valves: int  # a bit mask of `valves.SIDES`
    slots: str  # a colour letter for each die slot
    number: int  # pips for each repetition; 0 for a star, a bulb or no slots; or BY_PARTS
    bulb: bool
    storage: int
    groups: tuple[Group, ...]
    lots: tuple[str, ...]  # what it sells for: one of these lots of dice, as colour letters,
    cogs: int  # or this many cogs
    timing: Timing
    overcharge: Group = ()
    gears: tuple[Gear, ...] = ()
    discard_bonus: Group = ()
    tiers: tuple[Tier, ...] = ()  # of a secret project, the lowest first

    def needs(self, parts: int) -> int:
        """The pips for a repetition, in an invention of so many parts."""
        return parts if self.number == BY_PARTS else self.number

    def sides(self, level: int = 0) -> tuple[Group, ...]:
        """What firing gives. A secret project gives the highest tier that its level has reached."""
        if not self.tiers:
            return self.groups
        reached = [tier.groups for tier in self.tiers if tier.level <= level]
        return reached[-1] if reached else self.groups

    @property
    def lots_by_name(self) -> dict[str, str]:
        """By the word that ends a `sell` order: "dice", or each lot's first colour."""
        if len(self.lots) == 1:
            return {"dice": self.lots[0]}
        return {COLOURS[lot[0]]: lot for lot in self.lots}

    @property
    def effects(self) -> list[Effect]:
        """Every effect printed anywhere on it."""
        groups = [*self.groups, self.overcharge, self.discard_bonus]
        groups += [gear.bonus for gear in self.gears]
        groups += [group for tier in self.tiers for group in tier.groups]
        return [effect for group in groups for effect in group]

    @property
    def is_boost(self) -> bool:
        return self.deck == "boost"

    @property
    def is_shield(self) -> bool:
        return self.groups == _SHIELD


class Inventor(msgspec.Struct, frozen=True):
    id: str
    full_id: str
    name: str
    full_name: str
    style: str
    cockpit: str
    part: str
