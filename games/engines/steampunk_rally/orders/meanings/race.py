"""Loose wordings of placing, changing and keeping dice, and of taking a plan."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from games.engines.core.contract import Plan
from games.engines.core.free_text.english import TAKING
from games.engines.core.free_text.meaning import Meaning, Thing, thing, words
from games.engines.core.phrases import ordinal
from games.engines.steampunk_rally.content.dice import Die, lowest_face, pips, top_face
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.orders.meanings.things import (
    PAYING,
    USE,
    a_part,
    all_of,
    answers_ahead,
    beside,
    meaning,
    short_name,
    some_dice,
    sure_gains,
)
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import part_name

_RAISE = words("raise bump increase boost push nudge upgrade pump change make")
_LOWER = words("lower reduce decrease drop knock change make")
_SAVE = words("keep save hold leave bank carry hang")
# For each plan: words that are enough by themselves, and words that may as well be said to a rival.
_PLANS = (
    ("safe safest", "safely careful cautious"),
    ("fast fastest", "faster quick quickest speed risky aggressive furthest"),
    ("buildup", "build building"),
)
_MOST_DICE = 4  # in one `reroll`, `store` or `run`


def uses(actor: Actor) -> Iterator[Meaning]:
    pool, latest = sorted(actor.racer.pool, reverse=True), _latest(actor)
    for part in actor.racer.parts:
        card = actor.card(part)
        free = invention.free_slots(card, part)
        if not (fitting := [die for die in pool if invention.takes(free, die)]):
            continue
        groups = invention.fitting_groups(tuple(fitting), free)
        named = [(dice, some_dice(dice, fitting, latest)) for dice in groups]
        for kind, dice in all_of(fitting).items():
            # As in an exact order, "all heat" is the best that fit.
            most = dice if kind[-1].isdigit() else dice[: len(free)]
            named.append((most, [Thing(words(kind), counted=True)]))
        where, name = a_part(actor, part), part_name(actor.racer, part)
        # Of parts that are alike in every way, the first is meant.
        cost = 0.01 * (
            next(other for other in actor.racer.parts if other.is_like(part)) is not part
        )
        extras = beside(actor, part) | sure_gains([card]) | words("slot slots together")
        use = partial(meaning, verbs=USE, extras=extras, cost=cost)
        for answers, answer in answers_ahead([card]):
            for dice, things in named:
                step = steps.Use(dice, name, answers)
                yield use(step, *things, where, *answer)
                yield use(step, *things, where._replace(unnamed=1), *answer, needs_verb=True)
            for dice in groups:
                step = steps.Use(dice, name, answers)
                yield use(step, where, *answer, needs_verb=True, cost=cost + 2)
                yield use(step, thing("dice"), where, *answer, cost=cost + 2)


def raises_and_lowers(actor: Actor) -> Iterator[Meaning]:
    pool, latest = actor.racer.pool, _latest(actor)
    for die in sorted(set(pool)):
        [named] = some_dice([die], pool, pool if len(pool) == 1 else latest)
        named = named._replace(words=named.words | words("dice" * (len(pool) == 1)))
        for face in range(lowest_face(die), top_face(die) + 1):
            if by := abs(face - pips(die)):
                kind, verbs = (steps.Raise, _RAISE) if face > pips(die) else (steps.Lower, _LOWER)
                amount = thing(f"by{by} to{face}", unnamed=0 if by == 1 else None)
                yield meaning(
                    kind(die, by), named, amount, verbs=verbs, extras=PAYING, needs_verb=True
                )


def handfuls(actor: Actor) -> Iterator[Meaning]:
    """Moves that take any few dice of the pool."""
    racer, pool, latest = actor.racer, sorted(actor.racer.pool), _latest(actor)
    groups = [g for n in range(1, _MOST_DICE + 1) for g in dict.fromkeys(combinations(pool, n))]
    named = [(group, some_dice(group, pool, latest)) for group in groups]
    named += [(group, [thing(kind)]) for kind, group in all_of(pool).items()]
    room, dice = invention.storage(actor.content, racer.parts), words("dice")
    with_verb = partial(meaning, needs_verb=True)
    for group, things in named:
        if len(group) <= racer.cogs:
            yield with_verb(steps.Reroll(group), *things, verbs=words("reroll"), extras=PAYING)
        if len(group) <= room:
            verbs = _SAVE | words("store stash")
            yield with_verb(steps.Store(group), *things, verbs=verbs, extras=dice)
        elif len(things) < 3:
            yield Meaning((), tuple(things), _SAVE, dice, needs_verb=True)  # Keeping is not using.
        if racer.project:
            project = thing("project", short_name(racer.project))
            yield meaning(steps.Run(group), *things, project, verbs=USE, extras=dice | {"secret"})


def plans(actor: Actor) -> Iterator[Meaning]:
    verbs = TAKING | words("play use follow run go keep")
    extras = words("plan route way approach strategy suggested suggestion your written stay")
    for number, (plain, others) in enumerate(_PLANS, 1):
        numbered, named = thing(f"{number} #{number}", ordinal(number)), thing(plain, others)
        plan = partial(meaning, Plan(number), verbs=verbs, extras=extras | numbered.words)
        yield plan(thing(plain))
        yield plan(named, needs_verb=True)
        yield plan(named, thing("plan one"))
        yield plan(numbered, thing("plan"), extras=extras | named.words)
        if not (actor.state.picking or questions.asked(actor)):  # The mail numbers nothing else.
            # A plan cannot be taken back, so a number that could be a die is not enough.
            shown = words(*(str(pips(die)) for die in actor.racer.pool))
            yield plan(Thing(numbered.words - shown), verbs=TAKING, alone=True, cost=1)


def keeping(actor: Actor) -> Iterator[Meaning]:
    """As in "Keep my cogs" and the like, which ask for what happens anyway."""
    kept = thing("cogs bulb boost boosts dice", *map(short_name, actor.racer.stash))
    yield Meaning((), (kept,), _SAVE, words("all", *actor.racer.stash), needs_verb=True)


def _latest(actor: Actor) -> list[Die]:
    """The dice that "it" would name: those just turned or rolled."""
    for event in reversed(actor.turn_state.events):
        if event.rolls or event.kind in ("raised", "lowered"):
            return str(event.facts[0 if event.rolls else 1]).split()
    return []
