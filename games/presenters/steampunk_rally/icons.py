"""What each icon means, and which drawing a card bears."""

from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.track import CHALLENGES
from games.engines.steampunk_rally.effects import KINDS
from games.engines.steampunk_rally.text.descriptions import CHALLENGE_RULES

_EFFECT_ICONS = [icon for kind in KINDS.values() for icon in kind.icons]
FUSION_MEANINGS: dict[str, tuple[str, str]] = {
    "overcharge": ("Overcharge", "After the part fires, you may take this too, and lose the part."),
    "gear": ("Gear up", "Leave this many cogs on the part, and it gives this whenever it fires."),
    "discard-bonus": ("Discard bonus", "You get this whenever you sell a part."),
    **{icon.id: (icon.name, icon.meaning) for icon in _EFFECT_ICONS if icon.fusion},
    "project": ("Secret project", "Runs of dice raise its level. Reveal it once, for its reward."),
}
MEANINGS: dict[str, tuple[str, str]] = {
    **{icon.id: (icon.name, icon.meaning) for icon in _EFFECT_ICONS if not icon.fusion},
    **FUSION_MEANINGS,
    **{
        id: (name, f"{CHALLENGE_RULES[id][0].upper()}{CHALLENGE_RULES[id][1:]}.")
        for id, name in CHALLENGES.items()
    },
}

# A card is drawn by what it does, so a new card needs no picture of its own.
_DECK_EMBLEMS = {"cockpit": "helm", "artifact": "idol", "tripod": "tripod", "project": "blueprint"}


def explained(icon: str) -> str:
    return ": ".join(MEANINGS[icon]) if icon in MEANINGS else ""


def emblem(card: Card) -> str:
    if card.deck in _DECK_EMBLEMS:
        return _DECK_EMBLEMS[card.deck]
    if card.discard_bonus:
        return "hopper"
    emblems = (KINDS[effect.kind].emblem(effect) for side in card.groups for effect in side)
    return next(filter(None, emblems), "barrel")
