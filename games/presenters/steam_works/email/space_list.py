"""Every open space in a few words, by owner and in the board's own order."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from games.engines.steam_works.rules import notation
from games.engines.steam_works.rules.actor import Actor
from games.presenters.steam_works.email import short_text
from games.presenters.steam_works.open_spaces import Form, OpenSpace
from games.presenters.steam_works.position import Position


@dataclass(frozen=True)
class ListedSpace:
    names: list[str]  # of one owner's spaces that give just the same
    gist: str
    line: str  # places the mechanic on the first, and decides nothing


@dataclass(frozen=True)
class OwnerSpaces:
    name: str  # empty for the reader
    spaces: list[ListedSpace] = field(default_factory=list)


def by_owner(position: Position, actor: Actor, idle: Mapping[str, Set[str]]) -> list[OwnerSpaces]:
    """`idle` has each space's components that are of no use now, which go unmentioned."""
    owners = {actor.number: OwnerSpaces("")}
    alike: dict[object, ListedSpace] = {}
    for open_space in (each for each in position.open_spaces if each.useful):
        number = actor.number if open_space.owner is None else open_space.owner
        if first := alike.get(key := (number, *open_space.rewards)):
            first.names.append(open_space.use.space)
            continue
        gist = _gist(open_space, idle[open_space.use.space])
        alike[key] = ListedSpace([open_space.use.space], gist, notation.write(open_space.use))
        owners.setdefault(number, OwnerSpaces(position.names[number])).spaces.append(alike[key])
    return [owner for owner in owners.values() if owner.spaces]


def _gist(open_space: OpenSpace, idle: Set[str]) -> str:
    if open_space.owner is None:
        return short_text.of_space(reward.form.effect for reward in open_space.rewards)
    # Components that do the same are counted together.
    alike: Counter[Form] = Counter()
    for reward in open_space.rewards:
        if reward.tile not in idle:
            alike[reward.form] += reward.times
    return ", ".join(short_text.repeated(*form, times) for form, times in alike.items())
