"""Wages, vacant spaces, placing a mechanic and passing with one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from games.engines.core.errors import Illegal
from games.engines.core.events import Event
from games.engines.steam_works.content.descriptions import amount, times
from games.engines.steam_works.content.layout import Layout, Outlet
from games.engines.steam_works.content.reader import Content, space_key
from games.engines.steam_works.effects.powering import power, supplies, times_powered
from games.engines.steam_works.rules.actor import Actor, give, holding, spend
from games.engines.steam_works.rules.state import Placed, Task, Works
from games.engines.steam_works.rules.steps import Pass, Use

LeftOff = tuple[tuple[str, ...], tuple[str, ...]]  # a `Use`'s `without` and `fewer`


def wage(content: Content, works: Works, seat: int) -> int | None:
    """The wage of the seat's next mechanic, in its persona's currency. None when all are out."""
    player = works.players[seat]
    return content.side(player).wages[player.sent] if player.sent < works.mechanics else None


def can_pay(content: Content, works: Works, seat: int) -> bool:
    player = works.players[seat]
    side = content.side(player)
    return (
        player.sent < works.mechanics and holding(player, side.pays_in) >= side.wages[player.sent]
    )


def vacant_persona_spaces(content: Content, works: Works, seat: int) -> list[str]:
    vacant = list(_persona_spaces(len(content.side(works.players[seat]).spaces)))
    for placed in works.placed:
        if placed.seat == seat and placed.space in vacant:
            vacant.remove(placed.space)
    return vacant


@lru_cache(maxsize=16)
def _persona_spaces(spaces: int) -> tuple[str, ...]:
    return tuple(f"p{number}" for number in range(1, spaces + 1))


def vacant_sources(content: Content, works: Works) -> Iterator[tuple[str, int, Outlet]]:
    """Each vacant space on a device, with the device's owner and the source."""
    taken = [placed.space for placed in works.placed]
    for number, (owner, parts) in enumerate(works.devices, 1):
        for space, room, outlet, _ in _sources(content, number, parts):
            if taken.count(space) < room:
                yield space, owner, outlet


@lru_cache(maxsize=512)
def _sources(
    content: Content, number: int, parts: Layout
) -> list[tuple[str, int, Outlet, list[LeftOff]]]:
    """A device's spaces: each one's capacity, and the components that a visitor might skip."""
    return [
        (f"{number}{each.letter}", content.tiles[each.tile].spaces, each, _left_off(content, each))
        for each in content.workshop.outlets(parts)
    ]


def _left_off(content: Content, outlet: Outlet) -> list[LeftOff]:
    """A visitor would skip only a component that gives its owner a bonus, wholly or in part."""
    shared = sorted({p.tile for p in outlet.powered if content.tiles[p.tile].owner})
    most = {tile: times_powered(content, outlet, tile) for tile in shared}
    found = []
    for numbers in product(*(range(most[tile] + 1) for tile in shared)):
        missed = dict(zip(shared, numbers, strict=True))
        without = tuple(tile for tile in shared if missed[tile] == most[tile])
        fewer = tuple(tile for tile in shared if tile not in without for _ in range(missed[tile]))
        found.append((without, fewer))
    return sorted(found[1:], key=lambda way: (len(way[1]), len(way[0]), way))


def placements(content: Content, works: Works, seat: int) -> Iterator[Use]:
    player = works.players[seat]
    workers = [False] * can_pay(content, works, seat) + [True] * (player.automaton == "ready")
    for automaton in workers:
        for space in vacant_persona_spaces(content, works, seat):
            yield Use(space, automaton)
        if automaton and content.side(player).butler:
            continue
        taken = [placed.space for placed in works.placed]
        for number, (owner, parts) in enumerate(works.devices, 1):
            for space, room, _, unused in _sources(content, number, parts):
                if taken.count(space) < room:
                    yield Use(space, automaton)
                    for without, fewer in unused if owner != seat else ():
                        yield Use(space, automaton, without, fewer)


def passes(works: Works, seat: int) -> list[Pass]:
    player = works.players[seat]
    mechanic, automaton = player.sent < works.mechanics, player.automaton == "ready"
    return [Pass()] * mechanic + [Pass(automaton=True)] * automaton


def place(actor: Actor, step: Use) -> Use:
    if step.space.startswith("p"):
        return _place_on_persona(actor, step)
    number, outlet = actor.outlet(step.space)
    space, owner = f"{number}{outlet.letter}", actor.device(number).owner
    if sum(p.space == space for p in actor.works.placed) >= actor.content.tiles[outlet.tile].spaces:
        raise Illegal(f"Space {space} is taken for this round. Choose another.")
    for tile in (*step.without, *step.fewer):
        name = actor.content.name(tile)
        if not (most := times_powered(actor.content, outlet, tile)):
            raise Illegal(f"Space {space} powers no {name}.")
        if step.fewer.count(tile) > most:
            raise Illegal(f"Space {space} powers the {name} only {times(most)}.")
    step = Use(space, _sends_automaton(actor, step, on_persona=False), step.without, step.fewer)
    supplied = supplies(actor.content, outlet, step.without, step.fewer)
    paid = _send(actor, step)
    actor.note("sent", space, *paid, owner, *(powered.tile for powered in supplied[0]))
    if owner != actor.number:
        _reward(actor, owner)
    power(actor, supplied, owner)
    return step


def persona_tasks(actor: Actor, space: str) -> list[Task]:
    me = actor.me
    effects = range(len(actor.content.side(me).spaces[int(space[1:]) - 1]))
    return [Task(space_key(me.persona, me.side, space, n), "", actor.number) for n in effects]


def _place_on_persona(actor: Actor, step: Use) -> Use:
    last = len(actor.content.side(actor.me).spaces)
    if not 1 <= int(step.space[1:]) <= last:
        raise Illegal(f"Your persona's spaces are p1 to p{last}.")
    if step.space not in vacant_persona_spaces(actor.content, actor.works, actor.number):
        raise Illegal(
            f"You have used your persona's space {step.space} this round. Choose another."
        )
    if step.without or step.fewer:
        raise Illegal("'without' is for the components of a device. Leave it out.")
    step = Use(step.space, _sends_automaton(actor, step, on_persona=True))
    actor.note("home", step.space, *_send(actor, step))
    actor.turn_state.tasks.append(persona_tasks(actor, step.space))
    return step


def _sends_automaton(actor: Actor, step: Use, *, on_persona: bool) -> bool:
    """The automaton goes when it is asked for, or when no mechanic can."""
    if not step.automaton and can_pay(actor.content, actor.works, actor.number):
        return False
    side, due = actor.content.side(actor.me), wage(actor.content, actor.works, actor.number)
    if actor.me.automaton == "ready" and (on_persona or not side.butler):
        return True
    if step.automaton or due is None:
        _must_have_automaton(actor)
        raise Illegal("Your automaton works only on your persona's spaces, as in 'use p1'.")
    have = amount(holding(actor.me, side.pays_in), side.pays_in)
    raise Illegal(
        f"This mechanic's wage is {amount(due, side.pays_in)}, and you have {have}. "
        "Write 'pass' to collect it instead."
    )


def _must_have_automaton(actor: Actor) -> None:
    if actor.me.automaton != "ready":
        raise Illegal("You have no automaton to send. Leave it out of the order.")


def _send(actor: Actor, step: Use) -> tuple[int, int, str]:
    """Pay the wage and place the worker. Returns the facts for its event."""
    due, pays_in = _next_worker(actor, automaton=step.automaton)
    spend(actor.me, pays_in, due)
    actor.works.placed.append(Placed(actor.number, step.space, step.automaton))
    actor.turn_state.stage = "placed"
    return int(step.automaton), due, pays_in


def _next_worker(actor: Actor, *, automaton: bool) -> tuple[int, str]:
    side = actor.content.side(actor.me)
    if automaton:
        actor.me.automaton = "used"
        return 0, side.pays_in
    actor.me.sent += 1
    return side.wages[actor.me.sent - 1], side.pays_in


def _reward(actor: Actor, owner: int) -> None:
    works = actor.works
    # When this age's clocks run out, further ones come from the supply, not from the next age.
    works.clocks[works.age - 1] = max(0, works.clocks[works.age - 1] - 1)
    if coin := len(works.players) == 2:
        works.players[owner].money += 1
    else:
        works.players[owner].clocks += 1
    actor.turn_state.events.append(Event("coin" if coin else "clock", owner))


def pass_turn(actor: Actor, step: Pass, *, forced: bool = False) -> Pass:
    if step.automaton:
        _must_have_automaton(actor)
    automaton = step.automaton or actor.me.sent == actor.works.mechanics
    due, pays_in = _next_worker(actor, automaton=automaton)
    give(actor.me, pays_in, due)
    actor.turn_state.stage = "passed"
    actor.note("passed", int(automaton), due, pays_in, int(forced))
    return Pass(automaton)
