"""Effects and tiles in two or three words, for lists. The engine's `descriptions` are longer."""

from collections.abc import Iterable, Sequence

from games.engines.steam_works.content.box import AGE_BY_POWER, POWERS, Effect, Rate, Tile


def of_effect(effect: Effect, powers: Sequence[str] = POWERS) -> str:
    text = _what(effect, powers)
    if effect.cost:
        text += f" for £{effect.cost}"
    if effect.discards:
        text += f" for 1 {effect.discards}"
    if effect.then:
        text += f" or two for £{effect.then.cost}" if effect.then.cost else " and another"
    return text


def repeated(effect: Effect, powers: Sequence[str], times: int) -> str:
    text = of_effect(effect, powers)
    if times == 1:
        return text
    gains = sum(map(bool, (effect.money, effect.prestige, effect.sources)))
    return f"({text}) ×{times}" if effect.kind == "gain" and gains > 1 else f"{text} ×{times}"


def of_goods(number: int, kind: str) -> str:
    return f"£{number}" if kind == "money" else f"{number} {kind}"


def of_space(effects: Iterable[Effect]) -> str:
    return ", ".join(map(of_effect, effects))


def of_tile(tile: Tile) -> str:
    if tile.effect:
        return of_effect(tile.effect, tile.powers)
    if tile.role == "source":
        return "double source" if tile.supplies > 1 else "source"
    modifiers = {"iterator": "doubles a component", "converter": "converts power"}
    return modifiers.get(tile.role, f"scores {tile.points}")


def of_powers(tile: Tile) -> str:
    """Empty for a tile that takes any."""
    return "" if tile.powers == POWERS else "/".join(tile.powers)


def with_powers(tile: Tile) -> str:
    return ": ".join(filter(None, (of_powers(tile), of_tile(tile))))


def _what(effect: Effect, powers: Sequence[str]) -> str:
    sizes = _either(effect.device_sizes(powers))
    match effect.kind:
        case "gain":
            return _gain(effect, powers)
        case "automaton":
            return "extra worker"
        case "take":
            return _take(effect, powers)
        case "draw":
            return "unseen tile"
        case "build":
            return f"{sizes}-tile build" + " and use" * effect.activates
        case "add":
            return "add source" if effect.from_bank else "add tile"
        case "activate":
            return "activate your source" + f" ({effect.favours} pays extra)" * bool(effect.favours)
        case "exchange":
            return _exchange(effect.rates)
        case "advance":
            return "start marker"


def _gain(effect: Effect, powers: Sequence[str]) -> str:
    kinds = effect.source_kinds(powers)
    sources = ("source" if effect.sources == 1 else "sources") if kinds == POWERS else ""
    parts = (
        (effect.money, f"£{effect.money}"),
        (effect.prestige, f"{effect.prestige} prestige"),
        (effect.sources, f"{effect.sources} {sources or _either(kinds)}"),
    )
    return ", ".join(text for number, text in parts if number)


def _take(effect: Effect, powers: Sequence[str]) -> str:
    if effect.reach == "rightmost":
        return "rightmost tile"
    if effect.reach == "priced":
        return "buy tile"
    if effect.reach == "any" or tuple(powers) == POWERS:
        return "belt tile"
    if effect.reach == "age":
        return f"Age {_either('I' * AGE_BY_POWER[power] for power in powers)} tile"
    return f"{_either(powers)} tile"


def _exchange(rates: Sequence[Rate]) -> str:
    first = rates[0]
    if first.cash:
        return f"£{first.cash} for {'source' if first.sources == 1 else 'goods'}"
    cost = "money" if first.money else "tiles" if first.tiles else "sources"
    points = sorted({rate.prestige for rate in rates})
    span = f"{points[0]}–{points[-1]}" if len(points) > 1 else points[0]
    return f"{span} prestige for {cost}"


def _either(choices: Iterable[object]) -> str:
    return "/".join(map(str, choices))
