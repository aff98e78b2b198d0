"""What each icon means, and which drawing a card bears."""

from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.track import CHALLENGES
from games.engines.steampunk_rally.text.descriptions import CHALLENGE_RULES

FUSION_MEANINGS: dict[str, tuple[str, str]] = {
    "overcharge": ("Overcharge", "After the part fires, you may take this too, and lose the part."),
    "gear": ("Gear up", "Leave this many cogs on the part, and it gives this whenever it fires."),
    "discard-bonus": ("Discard bonus", "You get this whenever you sell a part."),
    "inflict": ("Inflict", "Damage every rival on your space."),
    "inflict-ahead": ("Inflict ahead", "Damage every rival on your space or ahead of you."),
    "inflict-behind": ("Inflict behind", "Damage every rival on your space or behind you."),
    "inflict-both": ("Inflict both ways", "Damage every rival on your space, ahead or behind."),
    "retreat": ("Retreat", "Move back one space, which does no damage."),
    "forfeit": ("Forfeit", "Lose a cog, if you have one."),
    "project": ("Secret project", "Runs of dice raise its level. Reveal it once, for its reward."),
}
MEANINGS: dict[str, tuple[str, str]] = {
    "motion": ("Motion", "Move one space, and take its terrain as damage."),
    "smooth": ("Smooth motion", "Move one space, and ignore its terrain."),
    "gain": ("Die", "Gain a die of this colour: h heat, s steam, e electricity or f fusion."),
    "cog": ("Cog", "Spend one to raise or reroll a die, or to vent 2 pips."),
    "reinforce": ("Reinforce", "Raise your gauge by one, up to +3."),
    "damage": ("Damage", "Lower your gauge by one. Each point below 0 costs a part."),
    "discard": ("Discard a die", "Take a placed die off your invention, which frees its slot."),
    "bulb": ("Bulb", "Once a round, it fires every part with this sign for free."),
    "relight": ("Relight", "Your bulb can be used again this round."),
    "cool": ("Cool", "Every placed die loses a pip, and one at 0 comes off."),
    "tune": ("Tune", "Every die in your pool gains a pip."),
    "hit": ("Hit", "Lower a rival's gauge. The card says whose."),
    "push": ("Push", "Move a rival back. The card says who."),
    "shield": ("Shield", "Rivals' boosts do not touch you this round."),
    "weather": ("Weather", "Plain spaces have terrain 1 this round, for you too."),
    "glide": ("Glide", "All your motion is smooth this round."),
    **FUSION_MEANINGS,
    **{
        id: (name, f"{CHALLENGE_RULES[id][0].upper()}{CHALLENGE_RULES[id][1:]}.")
        for id, name in CHALLENGES.items()
    },
}

# A card is drawn by what it does, so a new card needs no picture of its own.
_DECK_EMBLEMS = {"cockpit": "helm", "artifact": "idol", "tripod": "tripod", "project": "blueprint"}
_EMBLEMS = {
    "motion": "wheel",
    "smooth": "airship",
    "glide": "airship",
    "gain h": "furnace",
    "gain s": "boiler",
    "gain e": "coil",
    "gain f": "reactor",
    "cog": "gears",
    "tune": "gears",
    "reinforce": "plate",
    "shield": "plate",
    "discard": "fan",
    "cool": "fan",
    "weather": "fan",
    "hit": "cannon",
    "push": "cannon",
    "relight": "coil",
}


def explained(icon: str) -> str:
    return ": ".join(MEANINGS[icon]) if icon in MEANINGS else ""


def emblem(card: Card) -> str:
    if card.deck in _DECK_EMBLEMS:
        return _DECK_EMBLEMS[card.deck]
    if card.discard_bonus:
        return "hopper"
    kinds = (f"gain {e.colour}" if e.kind == "gain" else e.kind for g in card.groups for e in g)
    return next((_EMBLEMS[kind] for kind in kinds if kind in _EMBLEMS), "barrel")
