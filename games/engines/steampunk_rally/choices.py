"""List the legal steps, those that advance the turn first."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement

from games.engines.core.contract import Done, Step
from games.engines.steampunk_rally import (
    invention,
    preparing,
    project_steps,
    questions,
    steps,
    track,
)
from games.engines.steampunk_rally.decks import excess
from games.engines.steampunk_rally.dice import (
    COLOURS,
    FUSION,
    Die,
    lowest_face,
    of_colour,
    pips,
    removable,
    serving_as,
    top_face,
)
from games.engines.steampunk_rally.draft_steps import free_inventors, ventable_pips
from games.engines.steampunk_rally.naming import die_name, part_name, part_names
from games.engines.steampunk_rally.rules import MOST_STEPS, barred
from games.engines.steampunk_rally.seat import Seat


def choices(seat: Seat) -> list[Step]:
    draft = seat.draft
    if draft.done:
        return []
    if draft.queue:
        return list(_answers(seat))
    found: list[Step] = []
    for source in _sources(seat):
        found += source(seat)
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
    if any(card.timing == "vent" for card in cards) or any(_vents(seat)):
        return True
    effects = (e for card in cards for group in card.sides(seat.racer.level) for e in group)
    cogs = any(effect.kind == "cog" for effect in effects) or any(
        isinstance(step, steps.Pony) for step in _challenges(seat)
    )
    return cogs and seat.state.venting and any(removable(p.dice) for p in seat.racer.parts)


def _sources(seat: Seat) -> list[Callable[[Seat], Iterable[Step]]]:
    state = seat.state
    if state.wait == "inventor":
        return [_inventors, _done]
    if state.wait == "prepare":
        return [_projects, _done, _tiles]
    if state.wait == "race" and seat.racer.exploded:
        return [_done]
    if state.last_chance:
        return [_boosts, _done, _rankings]
    if state.wait == "short-deck":
        return [_givebacks, _done, _boosts]
    if state.racing:
        moves = [_activations, _runs, _boosts, _challenges]
        return [*moves, _done, _gears, _tinkering, _stores, _canals, _rankings, _upkeep]
    return [_answers, _picks, _vents, _boosts, _challenges, _done, _gears, _upkeep]


def _answers(seat: Seat) -> Iterator[Step]:
    if task := questions.asked(seat):
        yield from (steps.Choose((answer,)) for answer in questions.options(seat, task))


def _done(seat: Seat) -> Iterator[Step]:
    if not barred(seat, Done):
        yield Done()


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


def _picks(seat: Seat) -> Iterator[Step]:
    for name in seat.unpicked:
        card = seat.content.cards[name]
        if card.is_boost:
            yield steps.Stash(name)
        elif invention.can_attach(seat.content, seat.racer.parts, card):
            yield steps.Attach(name)
        yield steps.Sell(name, "dice")
        yield steps.Sell(name, "cogs")


def _vents(seat: Seat) -> Iterator[Step]:
    if not (seat.in_vent_phase and (budget := ventable_pips(seat))):
        return
    for part in seat.racer.parts:
        for die in dict.fromkeys(removable(part.dice)) if part.dice else ():
            name = part_name(seat.racer, part)
            if pips(die) <= budget:
                yield steps.Vent((die,), name)
            yield from (
                steps.Vent((die,), name, by) for by in (2, 1) if by <= budget and by < pips(die)
            )


def _boosts(seat: Seat) -> Iterator[Step]:
    for card in seat.playable_boosts():
        yield steps.Play(card.id)
        if card.is_shield and not seat.draft.if_needed:
            yield steps.Play(card.id, if_needed=True)
    if seat.playable_project():
        yield steps.Reveal()


def _runs(seat: Seat) -> Iterator[Step]:
    if project_steps.can_run(seat):
        yield from map(steps.Run, project_steps.runs(seat))


def _gears(seat: Seat) -> Iterator[Step]:
    racer, cards = seat.racer, seat.content.cards
    for part in racer.parts if racer.cogs else ():
        gears = cards[part.card].gears
        for index, gear in enumerate(gears) if gears else ():
            if index not in part.geared and gear.cogs <= racer.cogs:
                yield steps.GearUp(part_name(racer, part), index + 1 if len(gears) > 1 else 0)


def _challenges(seat: Seat) -> Iterator[Step]:
    here, racer = seat.space.challenge, seat.racer
    if here in track.SUPPLIERS and racer.cogs >= track.SUPPLIERS[here][1]:
        yield steps.Buy(COLOURS[track.SUPPLIERS[here][0]])
    elif here in track.RAILS:
        yield from map(steps.Rails, _fares(seat, track.RAILS_DIE))
    elif here == "steam-pony" and not racer.pony_used:
        yield from map(steps.Pony, _fares(seat, track.PONY_DIE))


def _fares(seat: Seat, colour: str) -> list[str]:
    return [die_name(die) for die in serving_as(seat.racer.pool, colour)]


def _activations(seat: Seat) -> Iterator[Step]:
    racer = seat.racer
    if racer.bulb and any(seat.card(part).bulb for part in racer.parts):
        yield steps.Bulb()
    if not (pool := sorted(racer.pool, reverse=True)):
        return
    for part in racer.parts:
        card = seat.content.cards[part.card]
        if not (free := card.slots and invention.free_slots(card, part)):
            continue
        if dice := tuple([die for die in pool if die[0] in free or die[0] == FUSION]):
            name = part_name(racer, part)
            for group, slots in _placings(dice, free, card.needs(len(racer.parts))):
                yield steps.Use(group, name, slots)


@lru_cache(maxsize=16_384)
def _placings(
    dice: tuple[Die, ...], free: str, needed: int
) -> list[tuple[tuple[Die, ...], tuple[steps.Answer, ...]]]:
    """The dice that would fire a part, with the slots for any fusion dice among them."""
    return [
        (group, slots)
        for group in invention.fitting_groups(dice, free)
        # On a star each die fires by itself, so placing them together adds nothing.
        if (sum(map(pips, group)) >= needed if needed else len(group) == 1)
        for slots in _slots(group, invention.slots_left(free, group) or "")
    ]


def _slots(dice: tuple[str, ...], left: str) -> list[tuple[steps.Answer, ...]]:
    """The ways to seat the fusion dice among them. With one way, nothing need be said."""
    if not (fusion := len(of_colour(dice, FUSION))):
        return [()]
    ways = dict.fromkeys(combinations(sorted(left), fusion))
    if len(ways) == 1:
        return [()]
    return [tuple(steps.Answer("slot", card=COLOURS[colour]) for colour in way) for way in ways]


def _tinkering(seat: Seat) -> Iterator[Step]:
    for die in sorted(set(seat.racer.pool)) if seat.racer.cogs else ():
        yield from _changes(die, seat.state.fusion_rules)


@lru_cache(maxsize=256)
def _changes(die: Die, fusion_rules: bool) -> tuple[Step, ...]:
    up = [steps.Raise(die)] * (pips(die) < top_face(die))
    down = [steps.Lower(die)] * (pips(die) > lowest_face(die) and fusion_rules)
    return (*up, *down, steps.Reroll((die,)))


def _stores(seat: Seat) -> Iterator[Step]:
    """Each other set of colours that fills the storage, offered until one is chosen."""
    racer = seat.racer
    if racer.store is not None or not racer.pool:
        return
    if not (room := invention.storage(seat.content, racer.parts)):
        return
    proposed = tuple(sorted(die[0] for die in invention.dice_to_store(seat.content, racer)))
    fillings = _fillings(tuple(sorted(racer.pool)), min(room, len(racer.pool)))
    yield from (step for colours, step in fillings if colours != proposed)


@lru_cache(maxsize=4096)
def _fillings(pool: tuple[Die, ...], room: int) -> list[tuple[tuple[str, ...], Step]]:
    held = {colour: dice for colour in sorted(COLOURS) if (dice := of_colour(pool, colour))}
    found: list[tuple[tuple[str, ...], Step]] = []
    for colours in combinations_with_replacement(held, room):
        dice = [die for colour in held for die in held[colour][: colours.count(colour)]]
        if len(dice) == room:
            found.append((colours, steps.Store(tuple(dice))))
    return found


def _canals(seat: Seat) -> Iterator[Step]:
    """Each other die that the canal could wash out, offered until one is chosen."""
    racer = seat.racer
    if seat.space.challenge == "canal" and racer.canal is None:
        proposed = invention.die_to_wash_out(seat.content, racer)
        for part in racer.parts:
            others = (die for die in dict.fromkeys(removable(part.dice)) if (part, die) != proposed)
            yield from (steps.Canal(die, part_name(racer, part)) for die in others)


def _rankings(seat: Seat) -> Iterator[Step]:
    racer = seat.racer
    if racer.gauge < 0:
        ranked = racer.scrap[: seat.draft.ranked]
        named = zip(racer.parts[1:], part_names(racer)[1:], strict=True)
        yield from [steps.Scrap((name,)) for part, name in named if part.number not in ranked]


def _upkeep(seat: Seat) -> list[Step]:
    racer = seat.racer
    tidying = [steps.Arrange()] if len(racer.parts) > 2 and not seat.draft.arranged else []
    return [*tidying, *map(steps.Discard, part_names(racer)[1:])]
