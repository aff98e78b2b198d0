"""What is printed on a card, in words and icons."""

from dataclasses import dataclass
from functools import lru_cache

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import BY_PARTS, Card, Group
from games.engines.steampunk_rally.effects import KINDS
from games.engines.steampunk_rally.effects.rivals import Weather
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally import icons


@dataclass(frozen=True)
class Symbol:
    icon: str
    amount: str
    colour: str

    @property
    def meaning(self) -> str:
        return icons.explained(self.icon)


@dataclass(frozen=True)
class PartExtra:
    """A gear, an overcharge or a discard bonus."""

    icon: str
    heading: str
    effect: str
    symbols: tuple[tuple[Symbol, ...], ...]
    cogs: int = 0


@dataclass(frozen=True)
class ProjectTier:
    level: int
    effect: str


@dataclass(frozen=True, eq=False)
class CardFace:
    """`face` makes one for each card, so it compares by identity and is a cheap cache key."""

    id: str
    name: str
    deck: str
    emblem: str
    trigger: str
    effect: str
    text: str  # the whole card in a sentence or two
    valves: tuple[str, ...]
    slots: str
    needs: str  # a number, "?", "star", "bulb" or nothing
    symbols: tuple[tuple[Symbol, ...], ...]
    storage: int
    lots: tuple[str, ...]
    cogs: int
    sells: str
    extras: tuple[PartExtra, ...]  # the gears first
    tiers: tuple[ProjectTier, ...]
    makes_weather: bool

    @property
    def kind(self) -> str:
        return f"{self.deck}, {count(len(self.valves), 'valve')}" if self.valves else self.deck


@lru_cache(maxsize=2048)
def face(card: Card) -> CardFace:
    return CardFace(
        id=card.id,
        name=card.name,
        deck=card.deck,
        emblem=icons.emblem(card),
        trigger=descriptions.trigger_in_words(card),
        effect=descriptions.effects_in_words(card),
        text=descriptions.card_in_words(card),
        valves=descriptions.valve_sides(card),
        slots=card.slots,
        needs=_needs(card),
        symbols=_symbols(*card.groups),
        storage=card.storage,
        lots=card.lots,
        cogs=card.cogs,
        sells=descriptions.sale_in_words(card),
        extras=_extras(card),
        tiers=tuple(
            ProjectTier(tier.level, descriptions.sides_in_words(tier.groups)) for tier in card.tiers
        ),
        makes_weather=any(effect.kind == Weather.name for effect in card.effects),
    )


def _needs(card: Card) -> str:
    if card.bulb or not card.slots:
        return "bulb" * card.bulb
    return "?" if card.number == BY_PARTS else str(card.number or "star")


def _symbols(*groups: Group) -> tuple[tuple[Symbol, ...], ...]:
    return tuple(
        tuple(
            Symbol(
                KINDS[e.kind].icon(e), "?" if e.per else str(e.amount) * (e.amount > 1), e.colour
            )
            for e in group
        )
        for group in groups
    )


def _extras(card: Card) -> tuple[PartExtra, ...]:
    printed = [
        *(("gear", f"Gear up for {count(g.cogs, 'cog')}", g.bonus, g.cogs) for g in card.gears),
        ("overcharge", "Overcharge, and lose the part", card.overcharge, 0),
        ("discard-bonus", "When you sell a part", card.discard_bonus, 0),
    ]
    return tuple(
        PartExtra(
            icon, heading, "also " * bool(cogs) + descriptions.group_in_words(g), _symbols(g), cogs
        )
        for icon, heading, g, cogs in printed
        if g
    )
