"""List the legal steps, those that advance the turn first.

Bots call this at every step, so the draft and the Race skip whatever cannot apply.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.engines.core.contract import Done, Step
from games.engines.steampunk_rally import (
    invention,
    layout,
    preparing,
    project_steps,
    questions,
    steps,
    track,
    ways,
)
from games.engines.steampunk_rally.content_reader import Content
from games.engines.steampunk_rally.decks import excess
from games.engines.steampunk_rally.dice import (
    COLOURS,
    FUSION,
    SIDES,
    Die,
    colour_letter,
    lowest_face,
    pips,
    removable,
    serving_as,
    top_face,
)
from games.engines.steampunk_rally.draft_steps import free_inventors, ventable_pips
from games.engines.steampunk_rally.machine import Machine, machine_of
from games.engines.steampunk_rally.naming import die_name, part_name
from games.engines.steampunk_rally.rules import MOST_STEPS, barred
from games.engines.steampunk_rally.seat import Seat

_DONE, _BULB, _ARRANGE = Done(), steps.Bulb(), steps.Arrange()
_OTHER_WAITS = frozenset(("inventor", "prepare", "short-deck"))


def choices(seat: Seat) -> list[Step]:
    state, draft, racer = seat.state, seat.draft, seat.racer
    if draft.done:
        return []
    if draft.queue:
        return _answers(seat)
    wait = state.wait
    if wait in _OTHER_WAITS or state.last_chance or (wait == "race" and racer.exploded):
        found = _in_other_waits(seat)
    else:
        machine = machine_of(seat.content, racer.parts)
        found = _in_the_race(seat, machine) if wait == "race" else _in_the_draft(seat, machine)
        if len(racer.parts) > 2 and not draft.arranged:
            found.append(_ARRANGE)
        found += machine.discards
    if draft.steps >= MOST_STEPS:
        return [step for step in found if not barred(seat, type(step))]
    return found


def settled(seat: Seat) -> bool:
    """Whether the turn can end and holds nothing else that a player would stop to weigh."""
    state = seat.state
    if barred(seat, Done):
        return False
    if state.picking:
        return state.pick < state.last_pick or not _could_use_the_vent_phase(seat)
    if state.wait == "prepare":
        return not preparing.may_place(seat)
    if state.wait in ("inventor", "short-deck") and not state.last_chance:
        return True
    # The scrap order matters only when some parts will be kept and some lost.
    scrapping = 0 < seat.parts_owed() < len(seat.racer.parts) - 1
    idle = (Done, steps.Discard, steps.Scrap, steps.Arrange)
    return not scrapping and all(isinstance(step, idle) for step in choices(seat))


def _could_use_the_vent_phase(seat: Seat) -> bool:
    """Other boosts and challenges lose nothing by waiting, but cogs to vent with cannot wait."""
    cards = [*seat.playable_boosts(), *filter(None, [seat.playable_project()])]
    if any(card.timing == "vent" for card in cards):
        return True
    if seat.in_vent_phase and _vents(seat, machine_of(seat.content, seat.racer.parts)):
        return True
    effects = (e for card in cards for group in card.sides(seat.racer.level) for e in group)
    cogs = any(effect.kind == "cog" for effect in effects) or any(
        isinstance(step, steps.Pony) for step in _challenges(seat, seat.space.challenge)
    )
    return cogs and seat.state.venting and any(removable(p.dice) for p in seat.racer.parts)


def _in_the_draft(seat: Seat, machine: Machine) -> list[Step]:
    racer = seat.racer
    found = _answers(seat) if racer.due else []
    unpicked = seat.unpicked
    may_end = not (found or unpicked)
    if unpicked:
        found += _picks(seat, machine, unpicked)
    elif (racer.cogs or seat.draft.spare_pip) and seat.state.venting:
        found += _vents(seat, machine)
    if racer.stash or racer.project:
        found += _boosts(seat)
    if here := seat.space.challenge:
        found += _challenges(seat, here)
    if may_end:
        found.append(_DONE)
    if machine.gears and racer.cogs:
        found += _gears(seat, machine)
    return found


def _in_the_race(seat: Seat, machine: Machine) -> list[Step]:
    racer = seat.racer
    pool, here = sorted(racer.pool), seat.space.challenge
    found: list[Step] = [_BULB] if racer.bulb and machine.bulb else []
    if pool:
        found += _uses(seat, machine, pool)
        if racer.project and project_steps.can_run(seat):
            found += map(steps.Run, project_steps.runs(seat))
    if racer.stash or racer.project:
        found += _boosts(seat)
    if here:
        found += _challenges(seat, here)
    found.append(_DONE)
    if racer.cogs:
        if machine.gears:
            found += _gears(seat, machine)
        fusion_rules = seat.state.fusion_rules
        for die in dict.fromkeys(pool):
            found += _changes(die, fusion_rules)
    if pool and machine.storage and racer.store is None:
        found += _stores(machine, pool)
    if here == "canal" and racer.canal is None:
        found += _canals(seat, machine)
    if racer.gauge < 0:
        found += _rankings(seat, machine)
    return found


def _in_other_waits(seat: Seat) -> list[Step]:
    state = seat.state
    if state.wait == "inventor":
        return [*_inventors(seat), *_done(seat)]
    if state.wait == "prepare":
        return [*_projects(seat), *_done(seat), *_tiles(seat)]
    if state.wait == "race" and seat.racer.exploded:
        return [*_done(seat)]
    if state.last_chance:
        machine = machine_of(seat.content, seat.racer.parts)
        rankings = _rankings(seat, machine) if seat.racer.gauge < 0 else []
        return [*_boosts(seat), *_done(seat), *rankings]
    return [*_givebacks(seat), *_done(seat), *_boosts(seat)]


def _answers(seat: Seat) -> list[Step]:
    task = questions.asked(seat)
    return [steps.Choose((answer,)) for answer in questions.options(seat, task)] if task else []


def _done(seat: Seat) -> Iterator[Step]:
    if not barred(seat, Done):
        yield _DONE


def _inventors(seat: Seat) -> Iterator[Step]:
    if not seat.draft.wishes:
        yield from (steps.ChooseInventor((i,)) for i in free_inventors(seat.content, seat.state))


def _projects(seat: Seat) -> Iterator[Step]:
    if preparing.must_choose_project(seat):
        yield from map(steps.ChooseProject, dict.fromkeys(seat.hand))


def _tiles(seat: Seat) -> Iterator[Step]:
    if preparing.may_place(seat):
        spaces = preparing.open_spaces(seat.track)
        yield steps.PlaceTile("")
        for tile in preparing.tiles_left(seat.state):
            yield from (steps.PlaceTile(tile, space) for space in spaces)


def _givebacks(seat: Seat) -> Iterator[Step]:
    racer, over = seat.racer, excess(seat.content, seat.state, seat.racer)
    yield from (
        steps.Discard(part_name(racer, p)) for p in racer.parts if seat.card(p).deck in over
    )
    if "boost" in over:
        yield from map(steps.Discard, dict.fromkeys(racer.stash))


def _picks(seat: Seat, machine: Machine, unpicked: Sequence[str]) -> list[Step]:
    found: list[Step] = []
    for name in unpicked:
        shape, keeping, selling = _offers(seat.content, name)
        fits = not shape or shape & machine.room or layout.can_join([*machine.shapes, shape])
        found += keeping if fits else selling
    return found


@lru_cache(maxsize=2048)
def _offers(content: Content, name: str) -> tuple[int, list[Step], list[Step]]:
    """A card's valves, and its picks if it can be kept and if it cannot."""
    card = content.cards[name]
    selling: list[Step] = [steps.Sell(name, "dice"), steps.Sell(name, "cogs")]
    keep = steps.Stash(name) if card.is_boost else steps.Attach(name)
    return card.valves, [keep, *selling], selling


def _vents(seat: Seat, machine: Machine) -> list[Step]:
    found: list[Step] = []
    budget = min(ventable_pips(seat), SIDES)
    for index, part in enumerate(seat.racer.parts):
        if part.dice:
            for dice, by in ways.to_vent(budget, *part.dice):
                found.append(steps.Vent(dice, machine.names[index], by))
    return found


def _boosts(seat: Seat) -> list[Step]:
    found: list[Step] = []
    for card in seat.playable_boosts():
        found.append(steps.Play(card.id))
        if card.is_shield and not seat.draft.if_needed:
            found.append(steps.Play(card.id, if_needed=True))
    if seat.racer.project and seat.playable_project():
        found.append(steps.Reveal())
    return found


def _gears(seat: Seat, machine: Machine) -> list[Step]:
    found: list[Step] = []
    for index, slot, cogs, step in machine.gears:
        if cogs <= seat.racer.cogs and slot not in seat.racer.parts[index].geared:
            found.append(step)
    return found


def _challenges(seat: Seat, here: str) -> list[Step]:
    racer = seat.racer
    if here in track.SUPPLIERS and racer.cogs >= track.SUPPLIERS[here][1]:
        return [steps.Buy(COLOURS[track.SUPPLIERS[here][0]])]
    if here in track.RAILS:
        return [steps.Rails(die_name(die)) for die in serving_as(racer.pool, track.RAILS_DIE)]
    if here == "steam-pony" and not racer.pony_used:
        return [steps.Pony(die_name(die)) for die in serving_as(racer.pool, track.PONY_DIE)]
    return []


def _uses(seat: Seat, machine: Machine, pool: Sequence[Die]) -> list[Step]:
    found: list[Step] = []
    parts, for_slots = seat.racer.parts, ways.by_slot(pool)
    for index, slots, colour, needed in machine.slotted:
        if colour:
            dice = for_slots[colour]
            if not dice or not (room := len(slots) - len(parts[index].dice)):
                continue
            # On a star each die fires by itself, so placing them together adds nothing.
            most = 1 if not needed else room if room < len(dice) else len(dice)
            placings = ways.to_place(dice, most)
        elif free := invention.free_slots(seat.card(parts[index]), parts[index]):
            dice = tuple([die for die in reversed(pool) if die[0] in free or die[0] == FUSION])
            placings = ways.to_mix(dice, free, min(len(free), len(dice)) if needed else 1)
        else:
            continue
        name = machine.names[index]
        for total, group, seating in placings:
            if total >= needed:
                found.append(steps.Use(group, name, seating))
    return found


@lru_cache(maxsize=256)
def _changes(die: Die, fusion_rules: bool) -> tuple[Step, ...]:
    up = [steps.Raise(die)] * (pips(die) < top_face(die))
    down = [steps.Lower(die)] * (pips(die) > lowest_face(die) and fusion_rules)
    return (*up, *down, steps.Reroll((die,)))


def _stores(machine: Machine, pool: Sequence[Die]) -> list[Step]:
    """Each other set of colours that fills the storage, offered until one is chosen."""
    found: list[Step] = []
    colours, order = "".join(map(colour_letter, pool)), invention.storing_order(machine.slots)
    for places in ways.to_store(colours, machine.storage, order):
        found.append(steps.Store(tuple(map(pool.__getitem__, places))))
    return found


def _canals(seat: Seat, machine: Machine) -> list[Step]:
    """Each other die that the canal could wash out, offered until one is chosen."""
    proposed = invention.die_to_wash_out(seat.content, seat.racer)
    return [
        steps.Canal(die, machine.names[index])
        for index, part in enumerate(seat.racer.parts)
        if part.dice
        for die in dict.fromkeys(removable(part.dice))
        if (part, die) != proposed
    ]


def _rankings(seat: Seat, machine: Machine) -> list[Step]:
    parts, ranked = seat.racer.parts, seat.racer.scrap[: seat.draft.ranked]
    return [
        steps.Scrap((machine.names[index],))
        for index in range(1, len(parts))
        if parts[index].number not in ranked
    ]
