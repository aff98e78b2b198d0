"""List the legal steps, those that advance the turn first.

Bots call this at every step, so the draft and the Race skip whatever cannot apply.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from games.engines.core.contract import Done, Step
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.dice import (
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
from games.engines.steampunk_rally.effects import questions, tags_of
from games.engines.steampunk_rally.rules import dice_choices, invention, layout, steps
from games.engines.steampunk_rally.rules.actions import express_steps, preparing, project_steps
from games.engines.steampunk_rally.rules.actions.draft_steps import free_inventors, ventable_pips
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.decks import excess
from games.engines.steampunk_rally.rules.express import ranking
from games.engines.steampunk_rally.rules.invention_facts import InventionFacts, facts_of
from games.engines.steampunk_rally.rules.lookup import die_name, part_name
from games.engines.steampunk_rally.rules.standing_answers import best_use, standing
from games.engines.steampunk_rally.rules.turns import MOST_STEPS, why_barred

_DONE, _ROLL, _BULB, _ARRANGE = Done(), steps.Roll(), steps.Bulb(), steps.Arrange()
_OTHER_WAITS = frozenset(("inventor", "prepare", "short-deck", "rank"))


def choices(actor: Actor) -> list[Step]:
    state, turn_state, racer = actor.state, actor.turn_state, actor.racer
    if turn_state.done:
        return []
    if turn_state.queue:
        return _answers(actor)
    wait = state.wait
    if wait in _OTHER_WAITS or state.last_chance or (wait == "race" and racer.exploded):
        found = _in_other_waits(actor)
    else:
        facts = facts_of(actor.content, racer.parts)
        found = _in_the_race(actor, facts) if wait == "race" else _in_the_draft(actor, facts)
        if (racer.stash or racer.project) and not state.solo:
            found += _standing_answers(actor)
        if len(racer.parts) > 2 and not turn_state.arranged:
            found.append(_ARRANGE)
        found += facts.discards
    if turn_state.steps >= MOST_STEPS:
        return [step for step in found if not why_barred(actor, type(step))]
    return found


def settled(actor: Actor) -> bool:
    """Whether the turn can end, and has no choice left that a player would care about."""
    state = actor.state
    if why_barred(actor, Done):
        return False
    if state.wait == "rank":
        return not express_steps.unranked(actor)
    if state.picking and state.express:
        return False  # A roll cannot be undone, so it waits for the player's word.
    if state.picking:
        return state.pick < state.last_pick or not _could_use_the_vent_phase(actor)
    if state.wait == "prepare":
        return not preparing.may_place(actor)
    if state.wait in ("inventor", "short-deck") and not state.last_chance:
        return True
    # The scrap order matters only when some parts will be kept and some lost.
    scrapping = 0 < actor.parts_owed() < len(actor.racer.parts) - 1
    idle = (Done, steps.Discard, steps.Scrap, steps.Arrange, steps.IfHit, steps.CancelIfHit)
    return not scrapping and all(isinstance(step, idle) for step in choices(actor))


def _could_use_the_vent_phase(actor: Actor) -> bool:
    """Whether it can vent, play a Vent Phase card, or still gain cogs to vent with."""
    cards = [*actor.playable_boosts(), *filter(None, [actor.playable_project()])]
    if any(card.timing == "vent" for card in cards):
        return True
    if actor.in_vent_phase and _vents(actor, facts_of(actor.content, actor.racer.parts)):
        return True
    effects = (e for card in cards for group in card.sides(actor.racer.level) for e in group)
    cogs = "makes cogs" in tags_of(effects) or any(
        isinstance(step, steps.Pony) for step in _challenges(actor, actor.space.challenge)
    )
    return cogs and actor.state.venting and any(removable(p.dice) for p in actor.racer.parts)


def _in_the_draft(actor: Actor, facts: InventionFacts) -> list[Step]:
    racer = actor.racer
    found = _answers(actor) if racer.due else []
    unpicked = actor.unpicked
    may_end = not (found or unpicked)
    if unpicked:
        found += _picks(actor, facts, unpicked)
    elif (racer.cogs or actor.turn_state.spare_pip) and actor.state.venting:
        found += _vents(actor, facts)
    if racer.stash or racer.project:
        found += _boosts(actor)
    if here := actor.space.challenge:
        found += _challenges(actor, here)
    if may_end:
        found.append(_ROLL if actor.state.express else _DONE)
    if facts.gears and racer.cogs:
        found += _gears(actor, facts)
    return found


def _in_the_race(actor: Actor, facts: InventionFacts) -> list[Step]:
    racer = actor.racer
    pool, here = sorted(racer.pool), actor.space.challenge
    found: list[Step] = [_BULB] if racer.bulb and facts.bulb else []
    if pool:
        found += _uses(actor, facts, pool)
        if racer.project and project_steps.can_run(actor):
            found += map(steps.Run, project_steps.runs(actor))
    if racer.stash or racer.project:
        found += _boosts(actor)
    if here:
        found += _challenges(actor, here)
    found.append(_DONE)
    if racer.cogs:
        if facts.gears:
            found += _gears(actor, facts)
        fusion_rules = actor.state.fusion_rules
        for die in dict.fromkeys(pool):
            found += _cog_uses(die, fusion_rules)
    if pool and facts.storage and racer.store is None:
        found += _stores(facts, pool)
    if here == "canal" and racer.canal is None:
        found += _canals(actor, facts)
    if racer.gauge < 0:
        found += _scraps(actor, facts)
    return found


def _in_other_waits(actor: Actor) -> list[Step]:
    state = actor.state
    if state.wait == "inventor":
        return [*_inventors(actor), *_done(actor)]
    if state.wait == "prepare":
        return [*_projects(actor), *_done(actor), *_tiles(actor)]
    if state.wait == "rank":
        return [*_ranks(actor), _DONE]
    if state.wait == "race" and actor.racer.exploded:
        return [*_done(actor)]
    if state.last_chance:
        facts = facts_of(actor.content, actor.racer.parts)
        scraps = _scraps(actor, facts) if actor.racer.gauge < 0 else []
        return [*_boosts(actor), *_done(actor), *scraps]
    return [*_givebacks(actor), *_done(actor), *_boosts(actor)]


def _answers(actor: Actor) -> list[Step]:
    task = questions.asked(actor)
    return [steps.Choose((answer,)) for answer in questions.options(actor, task)] if task else []


def _done(actor: Actor) -> Iterator[Step]:
    if not why_barred(actor, Done):
        yield _DONE


def _inventors(actor: Actor) -> Iterator[Step]:
    if not actor.turn_state.wishes:
        yield from (steps.ChooseInventor((i,)) for i in free_inventors(actor))


def _projects(actor: Actor) -> Iterator[Step]:
    if preparing.must_choose_project(actor):
        yield from map(steps.ChooseProject, dict.fromkeys(actor.hand))


def _tiles(actor: Actor) -> Iterator[Step]:
    if preparing.may_place(actor):
        spaces = preparing.open_spaces(actor.track)
        yield steps.PlaceTile("")
        for tile in preparing.tiles_left(actor.state):
            yield from (steps.PlaceTile(tile, space) for space in spaces)


def _givebacks(actor: Actor) -> Iterator[Step]:
    racer, over = actor.racer, excess(actor.content, actor.state, actor.racer)
    yield from (
        steps.Discard(part_name(racer, p)) for p in racer.parts if actor.card(p).deck in over
    )
    if "boost" in over:
        yield from map(steps.Discard, dict.fromkeys(racer.stash))


def _ranks(actor: Actor) -> Iterator[Step]:
    """The ways to rank one hand. A line may rank them all, but those ways are too many to list."""
    for hand in express_steps.unranked(actor)[:1]:
        for wishes in permutations(hand.cards, hand.wishes_needed):
            yield steps.Rank(ranking.letters(wishes))


def _standing_answers(actor: Actor) -> list[Step]:
    racer, found = actor.racer, list[Step]()
    any_ready = racer.if_hit or actor.turn_state.if_hit
    ready = [answer.card for answer in standing(actor.turn_state)] if any_ready else []
    for card in dict.fromkeys(filter(None, (*racer.stash, racer.project))):
        name = "" if card == racer.project else card
        if card in ready:
            found.append(steps.CancelIfHit(name))
        elif best_use(actor.content, card, racer.level):
            found.append(steps.IfHit(name))
    return found


def picks_of(actor: Actor, cards: Sequence[str]) -> list[Step]:
    """What the seat could do with each of these cards, if they were in its hand."""
    return _picks(actor, facts_of(actor.content, actor.racer.parts), cards)


def _picks(actor: Actor, facts: InventionFacts, unpicked: Sequence[str]) -> list[Step]:
    found: list[Step] = []
    for name in dict.fromkeys(unpicked):
        shape, keeping, selling = _uses_of(actor.content, name)
        fits = not shape or shape & facts.room or layout.can_join([*facts.shapes, shape])
        found += keeping if fits else selling
    return found


@lru_cache(maxsize=2048)
def _uses_of(content: Content, name: str) -> tuple[int, list[Step], list[Step]]:
    """A card's valves, its picks if it fits the invention, and its picks if it does not."""
    card = content.cards[name]
    selling: list[Step] = [steps.Sell(name, reward) for reward in (*card.lots_by_name, "cogs")]
    keep = steps.Stash(name) if card.is_boost else steps.Attach(name)
    return card.valves, [keep, *selling], selling


def _vents(actor: Actor, facts: InventionFacts) -> list[Step]:
    found: list[Step] = []
    budget = min(ventable_pips(actor), SIDES)
    for index, part in enumerate(actor.racer.parts):
        if part.dice:
            for dice, by in dice_choices.to_vent(budget, *part.dice):
                found.append(steps.Vent(dice, facts.names[index], by))
    return found


def _boosts(actor: Actor) -> list[Step]:
    found: list[Step] = []
    for card in actor.playable_boosts():
        found.append(steps.Play(card.id))
        if card.is_shield and not actor.turn_state.if_needed:
            found.append(steps.Play(card.id, if_needed=True))
    if actor.racer.project and actor.playable_project():
        found.append(steps.Reveal())
    return found


def _gears(actor: Actor, facts: InventionFacts) -> list[Step]:
    found: list[Step] = []
    for index, slot, cogs, step in facts.gears:
        if cogs <= actor.racer.cogs and slot not in actor.racer.parts[index].geared:
            found.append(step)
    return found


def _challenges(actor: Actor, here: str) -> list[Step]:
    racer = actor.racer
    if here in track.SUPPLIERS and racer.cogs >= track.SUPPLIERS[here][1]:
        return [steps.Buy(COLOURS[track.SUPPLIERS[here][0]])]
    if here in track.RAILS:
        return [steps.Rails(die_name(die)) for die in serving_as(racer.pool, track.RAILS_DIE)]
    if here == "steam-pony" and not racer.pony_used:
        return [steps.Pony(die_name(die)) for die in serving_as(racer.pool, track.PONY_DIE)]
    return []


def _uses(actor: Actor, facts: InventionFacts, pool: Sequence[Die]) -> list[Step]:
    found: list[Step] = []
    parts, for_slots = actor.racer.parts, dice_choices.by_slot(pool)
    for index, slots, colour, needed in facts.slotted:
        if colour:
            dice = for_slots[colour]
            if not dice or not (room := len(slots) - len(parts[index].dice)):
                continue
            # On a star each die fires by itself, so placing them together adds nothing.
            most = 1 if not needed else room if room < len(dice) else len(dice)
            placings = dice_choices.to_place(dice, most)
        elif free := invention.free_slots(actor.card(parts[index]), parts[index]):
            dice = tuple([die for die in reversed(pool) if die[0] in free or die[0] == FUSION])
            placings = dice_choices.to_mix(dice, free, min(len(free), len(dice)) if needed else 1)
        else:
            continue
        name = facts.names[index]
        for total, group, slot_answers in placings:
            if total >= needed:
                found.append(steps.Use(group, name, slot_answers))
    return found


@lru_cache(maxsize=256)
def _cog_uses(die: Die, fusion_rules: bool) -> tuple[Step, ...]:
    up = [steps.Raise(die)] * (pips(die) < top_face(die))
    down = [steps.Lower(die)] * (pips(die) > lowest_face(die) and fusion_rules)
    return (*up, *down, steps.Reroll((die,)))


def _stores(facts: InventionFacts, pool: Sequence[Die]) -> list[Step]:
    """Each other set of colours that fills the storage, offered until one is chosen."""
    found: list[Step] = []
    colours, order = "".join(map(colour_letter, pool)), invention.storing_order(facts.slots)
    for places in dice_choices.to_store(colours, facts.storage, order):
        found.append(steps.Store(tuple(map(pool.__getitem__, places))))
    return found


def _canals(actor: Actor, facts: InventionFacts) -> list[Step]:
    """Each other die that the canal could wash out, offered until one is chosen."""
    proposed = invention.die_to_wash_out(actor.content, actor.racer)
    return [
        steps.Canal(die, facts.names[index])
        for index, part in enumerate(actor.racer.parts)
        if part.dice
        for die in dict.fromkeys(removable(part.dice))
        if (part, die) != proposed
    ]


def _scraps(actor: Actor, facts: InventionFacts) -> list[Step]:
    parts, ranked = actor.racer.parts, actor.racer.scrap[: actor.turn_state.ranked]
    return [
        steps.Scrap((facts.names[index],))
        for index in range(1, len(parts))
        if parts[index].number not in ranked
    ]
