"""Goods and effects in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.engines.core.phrases import count, listed
from games.engines.steam_works.content.box import (
    AGE_BY_POWER,
    POWERS,
    Bonus,
    Effect,
    Rate,
    Side,
    Tile,
)
from games.engines.steam_works.content.reader import Content


def age_name(age: int) -> str:
    return f"Age {'I' * age}"


def persona_name(content: Content, persona: str, side: str) -> str:
    return f"{content.personas[persona].name} {side.upper()}"


def persona_in_words(content: Content, persona: str, side: str) -> str:
    """For a sentence, where a bare letter would read like a code."""
    return f"{content.personas[persona].name} (side {side.upper()})"


def short_name(content: Content, tile: str) -> str:
    """The word of its name that orders use."""
    name = content.name(tile)
    return next((w for w in name.split() if w.replace("-", "").lower() == tile), name)


def amount(number: int, goods: str) -> str:
    """An amount of "money" or of a basic source, in words."""
    return f"£{number}" if goods == "money" else count(number, f"{goods} source")


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def gains(money: int = 0, prestige: int = 0, sources: int = 0, of: str = "") -> str:
    parts = (money, f"£{money}"), (prestige, f"{prestige} prestige"), (sources, amount(sources, of))
    return listed(text for number, text in parts if number)


def tile_list(content: Content, tiles: Iterable[str]) -> str:
    return listed(
        amount(copies, tile)
        if tile in POWERS
        else f"{copies} × " * (copies > 1) + content.name(tile)
        for tile, copies in Counter(tiles).items()
    )


def rate_cost(rate: Rate) -> str:
    if rate.named:
        return " + ".join(rate.named)
    if rate.money:
        return f"£{rate.money}"
    return count(rate.sources, "source") if rate.sources else count(rate.tiles, "tile")


def effect_text(effect: Effect, powers: Sequence[str] = POWERS) -> str:
    """What it does when it can be sent these powers. No capital and no full stop."""
    text = _what(effect, powers)
    if effect.then:
        text += f", or two at once for £{effect.then.cost}" if effect.then.cost else ", and another"
    if effect.cost:
        return f"pay £{effect.cost} to {text}"
    return f"discard {amount(1, effect.discards)} to {text}" if effect.discards else text


def _what(effect: Effect, powers: Sequence[str]) -> str:
    sizes = listed(map(str, effect.device_sizes(powers)), "or")
    match effect.kind:
        case "gain":
            of = {"any": "basic", "power": listed(powers, "or")}.get(effect.of, effect.of)
            return f"take {gains(effect.money, effect.prestige, effect.sources, of)}"
        case "automaton":
            return "take your automaton, an extra worker for this round"
        case "take":
            return f"take {_reach(effect, powers)}"
        case "draw":
            peek = f", or pay £{effect.peek} to choose from the top two" if effect.peek else ""
            return f"draw the top tile of an unlocked stack{peek}"
        case "build":
            return f"build a device of {sizes} tiles" + " and activate it" * effect.activates
        case "add":
            what = "a free basic source" if effect.from_bank else "one of your tiles"
            return f"add {what} to any device" + f" of {sizes} tiles" * effect.by_size
        case "activate":
            extra = gains(effect.money, 0, effect.sources, effect.favours)
            favoured = f"; if it is a basic {effect.favours} one, take {extra}"
            return "activate one of your sources" + (favoured if effect.favours else "")
        case "exchange":
            rates = (f"{rate_cost(r)} for {gains(r.cash, r.prestige)}" for r in effect.rates)
            return f"give {', or '.join(rates)}"
        case "advance":
            return "move the start marker on one seat, and one more for each £1 you pay"


def _reach(effect: Effect, powers: Sequence[str]) -> str:
    match effect.reach:
        case "rightmost":
            return "the rightmost tile of a belt"
        case "age":
            return f"any Age {listed(('I' * AGE_BY_POWER[p] for p in powers), 'or')} belt tile"
        case "connector":
            article = "an" if powers[0][0] == "e" else "a"
            return f"any belt tile with {article} {listed(powers, 'or')} connector"
        case "priced":
            return f"any belt tile, for £{effect.prices[0]} to £{effect.prices[-1]} by its column"
    return "any belt tile"


def bonus_text(bonus: Bonus) -> str:
    return gains(bonus.money, bonus.prestige, bonus.sources, "matching")


def tile_text(tile: Tile) -> str:
    """In whole sentences."""
    if tile.role == "source":
        text = f"Supplies {listed(tile.powers, 'or')} power on every side"
        text += ", then does so again" * (tile.supplies > 1)
        return f"{text}." + f" Has room for {tile.spaces} mechanics." * (tile.spaces > 1)
    if tile.role == "iterator":
        return "Joins any side of one component, which then works twice."
    if tile.role == "converter":
        return "Takes any power on one side, and supplies any power on the other three."
    if tile.effect is None:
        return f"Does nothing, but scores {tile.points} prestige in a device."
    text = sentence(effect_text(tile.effect, tile.powers))
    if len(tile.powers) > 1 and tile.effect.by_power:
        text += f" The power decides which: {listed(tile.powers, 'or')}, in that order."
    if tile.owner:
        text += f" When a rival uses it, its owner takes {bonus_text(tile.owner)}."
    return text


def space_text(effects: Iterable[Effect]) -> str:
    return sentence(", and ".join(map(effect_text, effects)))


def side_notes(content: Content, side: Side) -> list[str]:
    """How this side differs from the others, apart from its spaces and goods."""
    notes = []
    if side.pays_in != "money":
        wages = listed(map(str, side.wages))
        notes.append(f"Wages are {wages} {side.pays_in} sources, when placing or passing.")
    elif side.wages != content.board.wages:
        notes.append(f"Wages are {listed(f'£{wage}' for wage in side.wages)}.")
    if side.butler:
        notes.append("Has a free automaton every round, for persona spaces only.")
        notes.append("Cannot use the Automaton tile.")
    return notes


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
