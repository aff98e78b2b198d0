"""Cards, effects and spaces in words, for players who have never seen the icons."""

from collections.abc import Sequence

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content import dice, track
from games.engines.steampunk_rally.content.cards import BY_PARTS, EVENT_DECKS, Card, Effect, Group
from games.engines.steampunk_rally.content.dice import COLOURS, dice_in_words
from games.engines.steampunk_rally.content.valves import SIDES
from games.engines.steampunk_rally.effects import KINDS, targets

TIMINGS = {"any": "Any time", "vent": "Vent Phase only", "race": "Race Phase only"}
CHALLENGE_RULES = {
    **{
        name: f"stop here to buy {COLOURS[colour]} dice for {count(price, 'cog')} each"
        for name, (colour, price) in track.SUPPLIERS.items()
    },
    **{
        name: f"pay {dice_in_words(colour)} as you enter, or take the damage, smooth or not"
        for name, colour in track.TRAPS.items()
    },
    "canal": f"takes {track.CANAL_MOTION} motion at once, or 1 smooth; "
    "end the Race here to discard a placed die",
    "artifact": "end a round here to meet the zone's artifact, good or bad",
    "tripod": "end a round here to meet a tripod card, mostly bad",
    "rails": f"stop here to trade an electricity die for {track.RAILS_MOTION} motion",
    "smooth-rails": f"stop here to trade an electricity die for {track.RAILS_MOTION} smooth motion",
    "steam-pony": f"stop here to trade a steam die for {track.PONY_COGS} cogs, once a game",
    "glaciers": "pay a heat die as you enter, or take the terrain",
    "jump": "end the Race here and you fall back to the edge",
    "crowd": f"pass for {track.CROWD_COGS} cogs, less one for each open valve",
}


def effect_in_words(effect: Effect, times: int = 1) -> str:
    text = KINDS[effect.kind].describe(effect, effect.amount * times)
    if effect.per:
        one, many = targets.MEASURES[effect.per]
        if effect.every == 1 and effect.most == effect.amount:
            return f"{text} with at least one {one}"
        text += f" for each {one}" if effect.every == 1 else f" for every {effect.every} {many}"
    return f"{text} (up to {effect.most * times})" if effect.most else text


def group_in_words(group: Group, times: int = 1) -> str:
    phrases = [effect_in_words(effect, times) for effect in group]
    # Amounts come before verbs, or "lose 2 cogs + 1 die" would read as losing both.
    return " + ".join(sorted(phrases, key=lambda phrase: not phrase[0].isdigit()))


def sides_in_words(sides: Sequence[Group], times: int = 1) -> str:
    return ", or ".join(group_in_words(group, times) for group in sides)


def effects_in_words(card: Card, times: int = 1) -> str:
    return sides_in_words(card.groups, times)


def trigger_in_words(card: Card) -> str:
    if card.is_boost or card.tiers:
        return TIMINGS[card.timing]
    if card.deck in EVENT_DECKS:
        return "As the round ends"
    if not card.slots:
        return "Bulb" if card.bulb else ""
    slots = listed(
        count(card.slots.count(c), f"{COLOURS[c]} slot") for c in dict.fromkeys(card.slots)
    )
    if card.number == BY_PARTS:
        return f"{slots}, as many pips as you have parts"
    return f"{slots}, {f'every {card.number} pips' if card.number else 'any die'}"


def extras_in_words(card: Card) -> list[str]:
    """A sentence for each gear, overcharge, discard bonus and tier."""
    found = [
        f"Gear up for {count(g.cogs, 'cog')}: also {group_in_words(g.bonus)}." for g in card.gears
    ]
    if card.overcharge:
        found.append(f"Overcharge, and lose the part: {group_in_words(card.overcharge)}.")
    if card.discard_bonus:
        found.append(f"When you sell a part: {group_in_words(card.discard_bonus)}.")
    return found + [f"Level {t.level}: {sides_in_words(t.groups)}." for t in card.tiers]


def card_in_words(card: Card) -> str:
    sentences = [f"{trigger_in_words(card)}: {effects_in_words(card)}."] if card.groups else []
    if card.tiers:
        sentences.append(f"{trigger_in_words(card)}.")
    sentences += extras_in_words(card)
    if card.storage:
        sentences.append(f"Stores {count(card.storage, 'die', 'dice')}.")
    return " ".join(sentences)


def valve_sides(card: Card) -> tuple[str, ...]:
    return tuple(name for name, side in SIDES.items() if card.valves & side)


def sale_in_words(card: Card) -> str:
    """Empty for a card that cannot be sold."""
    return dice.sale_in_words(card.lots, card.cogs) if card.lots else ""
