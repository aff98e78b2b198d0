"""How big a pack's numbers may be, so that no game with it is slow."""

from collections import Counter
from collections.abc import Iterator

from games.engines.steampunk_rally.content.cards import Card, Effect, Group
from games.engines.steampunk_rally.content.dice import SIDES
from games.engines.steampunk_rally.effects import KINDS, has_tag, word

ROWS = 600
CELL = 300
NAME, FULL_NAME, STYLE = 40, 60, 160
COPIES, DECK = 20, 200
INVENTORS = 48
SLOTS, STORAGE, NEEDS = 5, 6, 30
SALE_LOTS, SALE_DICE, SALE_COGS = 3, 6, 10
SLASH_SIDES, EFFECTS, GEARS, GEAR_COGS = 4, 6, 3, 12
PER_STEP = 20  # the number after 'per'; each kind of effect has its own limit on amounts
UNCAPPED_RATE = 3  # of a counted effect with no max
DIE_YIELD, DIE_YIELD_OF_DICE = 36, 12  # what one 6 may give
FEWEST_MIDDLE_TILES, MIDDLE_TILES = 3, 8
TILE_SPACES, TILE_FORKS, TERRAIN = 24, 2, 9
TRACK_SPACES = 100  # an order names a space by two digits
JUMPS = 8  # in a row, with no way round


def card_faults(card: Card, top_pips: int) -> Iterator[tuple[str, str]]:
    """Each field that is over a limit. `top_pips` is the most that a die of the edition shows."""
    for field, size, most, what in (
        ("slots", len(card.slots), SLOTS, "slots"),
        ("dice", max(map(len, card.lots), default=0), SALE_DICE, "dice"),
        ("dice", len(card.lots), SALE_LOTS, "lots to choose from"),
        ("effect", len(card.groups), SLASH_SIDES, "sides to choose from"),
        ("gears", len(card.gears), GEARS, "gears"),
        ("gears", max((gear.cogs for gear in card.gears), default=0), GEAR_COGS, "cogs for a gear"),
        ("tiers", max((len(t.groups) for t in card.tiers), default=0), SLASH_SIDES, "sides"),
    ):
        if size > most:
            yield field, f"That is {size} {what}, and the limit is {most}. Use fewer."
    if card.number > (reach := top_pips * len(card.slots)):
        how = "Lower this, or add a slot."
        yield "needs", f"Its slots hold {reach} pips at most, so it could never fire. {how}"
    for field, group in _groups(card):
        if len(group) > EFFECTS:
            yield field, f"That is {len(group)} effects at once, and the limit is {EFFECTS}."
        yield from ((field, text) for effect in group if (text := _too_much(card, effect)))
        dice = sum(nominal_amount(effect) for effect in group if has_tag(effect, "makes dice"))
        if dice > DIE_YIELD_OF_DICE:
            yield field, f"That is over {DIE_YIELD_OF_DICE} dice at once. Give fewer."
    if card.slots:
        yield from _yield_faults(card)


def nominal_amount(effect: Effect) -> int:
    """For a counted effect, its cap if it has one."""
    return effect.most or effect.amount


def _groups(card: Card) -> Iterator[tuple[str, Group]]:
    yield from (("effect", group) for group in card.groups)
    yield from (("gears", gear.bonus) for gear in card.gears)
    yield from (("tiers", group) for tier in card.tiers for group in tier.groups)
    yield from (("overcharge", card.overcharge), ("discard_bonus", card.discard_bonus))


def _too_much(card: Card, effect: Effect) -> str:
    most = KINDS[effect.kind].limit
    if not effect.amount:
        return f"An amount of 0 does nothing. Take '{word(effect)}' out, or raise it."
    if max(effect.amount, effect.most) > most:
        return f"One effect gives {most} {word(effect)} at most. Lower the amount."
    if effect.every > PER_STEP:
        return f"An effect counts in steps of {PER_STEP} at most. Lower the number after 'per'."
    if effect.per and not effect.most:
        # Cogs have no ceiling, so what they multiply must not feed them or come again and again.
        tags = KINDS[effect.kind].tags
        feeds = effect.per == "cog" and (card.valves or tags & {"makes cogs", "reinforces"})
        makes_dice = "makes dice" in tags and (effect.per == "cog" or effect.amount > 1)
        if feeds or makes_dice or effect.amount > UNCAPPED_RATE or card.number:
            example = f"per {effect.per} max {max(effect.amount, 4)}"
            return f"Counted like this, it could grow too large. End it with a cap: '{example}'."
    return ""


def _counted_as(effect: Effect) -> str:
    if has_tag(effect, "makes dice"):
        return "dice"
    return "motion" if has_tag(effect, "moves") else word(effect)


def _yield_faults(card: Card) -> Iterator[tuple[str, str]]:
    times = SIDES / card.needs(parts=2) if card.number else 1
    for group in card.groups:
        totals: Counter[str] = Counter()
        for effect in (*group, *(effect for gear in card.gears for effect in gear.bonus)):
            totals[_counted_as(effect)] += nominal_amount(effect)
        for name, amount in totals.items():
            most = DIE_YIELD_OF_DICE if name == "dice" else DIE_YIELD
            if (given := int(amount * times)) > most:
                how = "Lower the amount, or raise what it needs."
                yield "effect", f"One 6 would give {given} {name}, and the limit is {most}. {how}"
