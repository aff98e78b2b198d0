"""What a whole turn is worth, from what it changed. `Evaluator` only estimates this beforehand."""

from collections import Counter
from itertools import zip_longest

from games.engines.steam_works.bots.valuation.outlook import Outlook
from games.engines.steam_works.rules.state import Player, Works
from games.engines.steam_works.rules.steps import Use


def turn_worth(outlook: Outlook, use: Use, after: Works) -> float:
    """`outlook` is from before the turn, which began with `use`. The wage is counted."""
    before, weights = outlook.works, outlook.weights
    built, given = _devices(outlook, after)
    worth = built + _goods(outlook, after.players[outlook.seat])
    if after.marker != before.marker:
        worth += weights.going_first / 2
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        if seat != outlook.seat:
            given += now.clocks - was.clocks + now.chips - was.chips
            given += weights.usual_pound * (now.money - was.money)
            given += weights.usual_source * (sum(now.sources.values()) - sum(was.sources.values()))
    worth -= outlook.gift(given)
    if use.space.startswith("p") and outlook.soon:
        # No rival can take the space, so it would keep for a later turn.
        wage = 0 if use.automaton else outlook.goods(outlook.side.pays_in, -outlook.wage)
        return (worth - wage) * weights.keeps + wage
    return worth


def _goods(outlook: Outlook, now: Player) -> float:
    was = outlook.me
    worth = now.chips - was.chips + outlook.money(now.money - was.money)
    for power, held in was.sources.items():
        worth += outlook.sources(power, now.sources[power] - held)
    if gained := list((Counter(now.tiles) - Counter(was.tiles)).elements()):
        worth += outlook.tiles(gained)
    worth -= outlook.cost(list((Counter(was.tiles) - Counter(now.tiles)).elements()))
    return worth + outlook.weights.automaton * (now.automaton == "ready" and not was.automaton)


def _devices(outlook: Outlook, after: Works) -> tuple[float, float]:
    """What building and adding brought the seat, and what it brought its rivals."""
    mine, theirs, value = 0.0, 0.0, outlook.averages.of_layout
    for was, now in zip_longest(outlook.works.devices, after.devices):
        if now == was:
            continue
        if now.owner == outlook.seat:
            mine += outlook.device(value(now.parts))
            mine -= outlook.device(value(was.parts)) if was else 0
        else:
            theirs += 1 + outlook.clock  # a tile's point, and one more visit
    return mine, theirs
