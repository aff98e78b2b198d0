"""Every open space in a few words, by owner and in the board's own order."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from games.engines.steam_works.orders import notation
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.actor import Actor
from games.presenters.steam_works.email import gists
from games.presenters.steam_works.openings import Opening
from games.presenters.steam_works.view import View


@dataclass(frozen=True)
class Space:
    names: list[str]  # of one owner's spaces that give just the same
    gist: str
    line: str  # places the mechanic on the first, and decides nothing


@dataclass(frozen=True)
class Owner:
    name: str  # empty for the reader
    spaces: list[Space] = field(default_factory=list)


def by_owner(view: View, actor: Actor, idle: Mapping[str, Set[str]]) -> list[Owner]:
    """`idle` has each space's components that are of no use now, which go unmentioned."""
    owners = {actor.number: Owner("")}
    alike: dict[object, Space] = {}
    for opening in (each for each in view.openings if each.useful):
        number = actor.number if opening.owner is None else opening.owner
        if first := alike.get(key := (number, *opening.gifts)):
            first.names.append(opening.use.space)
            continue
        gist = _gist(actor, opening, idle[opening.use.space])
        alike[key] = Space([opening.use.space], gist, notation.write(opening.use))
        owners.setdefault(number, Owner(view.names[number])).spaces.append(alike[key])
    return [owner for owner in owners.values() if owner.spaces]


def _gist(actor: Actor, opening: Opening, idle: Set[str]) -> str:
    content, space = actor.content, opening.use.space
    if opening.owner is None:
        return gists.of_space(
            content.effects[t.effect] for t in mechanics.persona_tasks(actor, space)
        )
    outlet, times = actor.outlet(space)[1], Counter[str]()
    for tile, powers, iterators, _ in outlet.powered:
        if tile in content.effects and tile not in idle:
            gist = gists.of_effect(content.effects[tile], powers)
            times[gist] += (1 + iterators) * content.tiles[outlet.tile].supplies
    return ", ".join(_repeated(gist, number) for gist, number in times.items())


def _repeated(gist: str, times: int) -> str:
    if times == 1:
        return gist
    return f"({gist}) ×{times}" if "," in gist else f"{gist} ×{times}"
