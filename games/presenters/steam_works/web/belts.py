"""The belts of tiles, and the clocks that are left in each age."""

from collections import Counter
from dataclasses import dataclass

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.effects.belts import slot
from games.engines.steam_works.rules.steps import Take
from games.presenters.steam_works.open_spaces import Decision, OpenSpace
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web import drawing
from games.presenters.steam_works.web.buttons import Button, ButtonMaker, tile_cost
from games.presenters.steam_works.web.drawing import DrawnTile
from games.presenters.steam_works.web.spaces import terms

WAYS_TO_A_TILE = 3  # before a mechanic is placed; every space can also be tapped on the floor


@dataclass(frozen=True)
class BeltSlot:
    at: str
    tile: DrawnTile | None
    fresh: bool  # new since the viewer last looked
    falls: bool  # off the belt when the round ends
    price: str
    buttons: list[Button]


@dataclass(frozen=True)
class DrawnBelt:
    age: str
    locked: bool
    stack: int
    slots: list[BeltSlot]  # from the right


@dataclass(frozen=True)
class AgeClocks:
    name: str
    state: str  # "past", "now" or "later"
    pips: list[bool]
    left: int


def belts(position: Position, maker: ButtonMaker | None) -> list[DrawnBelt]:
    ways = (_takes(maker) or _placings(maker)) if maker else {}
    content, works, prices, found = position.content, position.seen.works, _prices(position), []
    before = position.earlier.works.belts if position.earlier else works.belts
    for number, (printed, keys) in enumerate(zip(content.board.belts, works.belts, strict=True)):
        known, slots = Counter(before[number]), []
        for column, key in enumerate(keys):
            known[key] -= 1
            at, price = slot(number, column), f"£{prices[column]}" if prices else ""
            tile = drawing.draw_tile(content, key) if key else None
            slots.append(BeltSlot(at, tile, known[key] < 0, not column, price, ways.get(at, [])))
        age, stack = descriptions.age_name(printed.age), len(position.seen.stacks[printed.age - 1])
        found.append(DrawnBelt(age, printed.age > works.age, stack, slots))
    return found


def _takes(maker: ButtonMaker) -> dict[str, list[Button]]:
    """For each slot, a button for each waiting component that reaches it."""
    ways: dict[str, dict[Take, Button]] = {}
    # Of two like components the rules spend the cheaper.
    for decision in sorted(maker.position.decisions, key=lambda each: each.form.effect.cost):
        for step in decision.steps:
            if isinstance(step, Take):
                cost = tile_cost(decision.form.effect, step.at)
                label = f"Take for £{cost}" if cost else "Take"
                detail = decision.name and f"With the {decision.name}"
                button = maker.plain(step, label=label, detail=detail, main=True)
                ways.setdefault(step.at, {}).setdefault(step, button)
    return {at: list(found.values()) for at, found in ways.items()}


def _placings(maker: ButtonMaker) -> dict[str, list[Button]]:
    """For each slot, buttons that place a mechanic and take the tile. The cheapest come first."""
    takes = [
        (tile_cost(decision.form.effect, step.at), open_space, decision, step)
        for open_space in maker.position.open_spaces
        for decision in open_space.decisions
        for step in decision.steps
        if isinstance(step, Take)
    ]
    takes.sort(key=lambda take: (take[0], take[1].owner not in (None, maker.actor.number)))
    ways: dict[str, dict[object, Button]] = {}
    for cost, open_space, decision, step in takes:
        found, kind = ways.setdefault(step.at, {}), (open_space.owner, step.by)
        if kind not in found and len(found) < WAYS_TO_A_TILE:
            label, detail = _placing_words(maker, open_space, decision, cost)
            found[kind] = maker.plain(open_space.use, step, label=label, detail=detail)
    return {at: list(found.values()) for at, found in ways.items()}


def _placing_words(
    maker: ButtonMaker, open_space: OpenSpace, decision: Decision, cost: int
) -> tuple[str, str]:
    owner = maker.actor.number if open_space.owner is None else open_space.owner
    place = decision.name or "persona"
    whose = "your" if owner == maker.actor.number else f"{maker.position.names[owner]}'s"
    price = f"£{cost}" if cost else ""
    if discards := decision.form.effect.discards:
        price = descriptions.amount(1, discards)
    label = f"Take for {price} with {whose} {place}" if price else f"Take with {whose} {place}"
    worker = "the automaton" if open_space.use.automaton else "a mechanic"
    return label, f"Places {worker}. {terms(maker, open_space)}"


def _prices(position: Position) -> tuple[int, ...]:
    """The Scroll Rack's once one is built, unless the decision in hand is something else."""
    if position.decisions and not any(each.form.effect.prices for each in position.decisions):
        return ()
    built = (part.tile for device in position.seen.works.devices for part in device.parts)
    effects = (position.content.tiles[tile].effect for tile in built)
    return next((effect.prices for effect in effects if effect and effect.prices), ())


def age_clocks(position: Position) -> list[AgeClocks]:
    works, seats = position.seen.works, len(position.names)
    return [
        AgeClocks(
            descriptions.age_name(age),
            "past" if works.ended or age < works.age else "now" if age == works.age else "later",
            [pip < left for pip in range(each * seats)],
            left,
        )
        for age, each, left in zip(
            AGES, position.content.board.clocks_a_player, works.clocks, strict=True
        )
    ]
