"""Loose wordings of the other legal steps: the bulb, boosts, challenges and answers."""

from collections.abc import Iterator, Sequence
from functools import partial

from games.engines.core.contract import Step
from games.engines.core.free_text.english import POSTPONING, TAKING
from games.engines.core.free_text.meaning import Meaning, Thing, thing, words
from games.engines.core.lines import tidy
from games.engines.core.phrases import ordinal
from games.engines.steampunk_rally.content.dice import COLOURS, Die, pips, removable
from games.engines.steampunk_rally.content.track import CANAL_MOTION, CHALLENGES
from games.engines.steampunk_rally.effects import has_tag, questions, side_name, word
from games.engines.steampunk_rally.orders.meanings.things import (
    MACHINE,
    PAYING,
    RESULTS,
    USE,
    VENT,
    a_part,
    answers_ahead,
    beside,
    gives_dice,
    meaning,
    short_name,
    some_dice,
    sure_gains,
    whole_name,
)
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import find_part, part_name
from games.engines.steampunk_rally.rules.movement import MOTION_PAYS, SMOOTH_PAYS
from games.engines.steampunk_rally.rules.state import Activation
from games.engines.steampunk_rally.rules.steps import Answer

FIRE = words("use play flip fire activate trigger switch light hit pop spend burn cash set")
_GEAR = words("gear gearup upgrade improve soup")
_LOSE = words("scrap lose sacrifice ditch")
_ROAD = RESULTS | words("fork branch path route road way side hand toll damage towards toward")
_ROAD |= words(*map(tidy, CHALLENGES.values())) - words(*COLOURS.values())
# Fillers elsewhere. Beside a card, as in "put it away", they may mean that it is not to be played.
_ASIDE = POSTPONING | words("away down out over")
_HOLDING = words("keep save hold hang leave need spare")
_YES_OR_NO = {"no pay": "nopay no", "no overcharge": "nooverch no", "overcharge": "overcharge yes"}


def others(actor: Actor, step: Step, rivals: frozenset[str]) -> Iterator[Meaning]:
    with_verb = partial(meaning, step, needs_verb=True)
    match step:
        case steps.Choose((answer,)) if answer in (SMOOTH_PAYS, MOTION_PAYS):
            yield from _payment(step, is_smooth=answer == SMOOTH_PAYS)
        case steps.Choose((answer,)):
            yield _answer(actor, step, answer)
        case steps.Bulb():
            lit = [card for part in actor.racer.parts if (card := actor.card(part)).bulb]
            extras = sure_gains(lit).union(*(whole_name(card.id) for card in lit), ["off"])
            bulb = partial(meaning, verbs=FIRE, extras=extras, by_name=True, clashes=POSTPONING)
            for answers, named in answers_ahead(lit):
                yield bulb(steps.Bulb(answers), thing("bulb"), *named)
        case steps.Play():
            yield from _boost(actor, step, rivals)
        case steps.Reveal():
            project = thing("project", short_name(actor.racer.project))
            verbs = words("reveal unveil show play fire activate")
            yield with_verb(project, verbs=verbs, extras=RESULTS | {"secret"}, clashes=POSTPONING)
        case steps.Buy(colour):
            yield with_verb(thing(colour, "dice"), verbs=words("buy"), extras=PAYING)
        case steps.Rails(die) | steps.Pony(die):
            place = thing("rails rail" if isinstance(step, steps.Rails) else "pony")
            fare = _fare(actor.racer.pool, die)
            yield meaning(step, place, fare, verbs=USE | {"ride"}, extras=RESULTS)
        case steps.PlaceTile(""):
            yield meaning(step, thing("none no"), verbs=USE, extras=words("tile"))
        case steps.PlaceTile(tile, space):
            where = thing(*tile.split("-")), thing(f"{space} #{space} to{space}")
            yield meaning(step, *where, verbs=USE, extras=words("tile space"))
        case steps.Discard(name) if name in actor.racer.stash:
            yield with_verb(thing(short_name(name)), verbs=words("discard"), destroys=True)
        case steps.GearUp(name) | steps.Scrap((name,)) | steps.Discard(name):
            part = find_part(name, actor.racer.parts)
            act = partial(
                with_verb, a_part(actor, part), extras=beside(actor, part) | MACHINE | PAYING
            )
            verbs = {steps.GearUp: _GEAR, steps.Scrap: _LOSE}.get(type(step), words("discard"))
            yield act(verbs=verbs, destroys=verbs != _GEAR)


def scraps(actor: Actor) -> Iterator[Meaning]:
    """After an express Race, where the mail says what damage will cost but lists no other part."""
    racer = actor.racer
    by_number = {part.number: part_name(racer, part) for part in racer.parts}
    ranked = racer.scrap[: actor.turn_state.ranked]
    for part in racer.parts[1:]:
        # Naming the earlier ones again puts this one ahead of them.
        names = tuple(by_number[number] for number in dict.fromkeys([part.number, *ranked]))
        extras = beside(actor, part) | MACHINE
        lose = partial(meaning, verbs=_LOSE, extras=extras, needs_verb=True, destroys=True)
        yield lose(steps.Scrap(names[:1]), a_part(actor, part), clashes=words("instead rather"))
        yield lose(steps.Scrap(names), a_part(actor, part), thing("instead rather"))


def _boost(actor: Actor, step: steps.Play, rivals: frozenset[str]) -> Iterator[Meaning]:
    card, named = actor.content.cards[step.card], thing(short_name(step.card), "boost")
    extras = whole_name(card.id) | sure_gains([card]) | rivals
    # At a pick, a boost's bare name is more likely about the card in hand.
    bare = actor.state.racing
    verbs = FIRE | words("deploy run slap stick")
    play = partial(meaning, verbs=verbs, extras=extras, needs_verb=not bare)
    play = partial(play, by_name=bare, strict=True, clashes=_ASIDE)
    if step.if_needed:
        yield play(step, named, thing("needed necessary hit attacked"), extras=extras | {"if"})
    else:
        for answers, answer in answers_ahead([card]):
            yield play(steps.Play(card.id, answers=answers), named, *answer)


def _fare(among: Sequence[Die], written: str) -> Thing:
    """Unless a die is named, the lowest pays."""
    die = written if written[-1].isdigit() else written[0]
    return some_dice([die], [*among, die])[0]._replace(unnamed=pips(die) / 16)


def _payment(step: Step, *, is_smooth: bool) -> Iterator[Meaning]:
    """For a canal. Either answer may mention the smooth motion, so each word must be explained."""
    verbs, extras = TAKING | words("pay pays spend use"), words("canal cross enter")
    pay = partial(meaning, step, verbs=verbs, extras=extras, strict=True, clashes=POSTPONING)
    # Its place among the answers is also what it costs.
    number = 1 if is_smooth else CANAL_MOTION
    yield pay(thing(f"{number} #{number}", ordinal(number)))
    if is_smooth:
        yield pay(thing("smooth"), extras=extras | {"1"})
        return
    extras |= words(f"ordinary normal regular plain {number}")
    yield pay(thing("motion"), extras=extras)
    keep = partial(pay, extras=extras | words("get forterrain later"), clashes=frozenset())
    paid = thing("motion", str(number), unnamed=0)
    yield keep(thing("keepsmooth"), paid, verbs=verbs | _HOLDING)
    yield keep(thing("smooth"), verbs=_HOLDING, needs_verb=True)
    purpose = thing("forterrain forlater later")
    yield keep(thing("smooth"), purpose, verbs=_HOLDING | words("use spend"))


def _answer(actor: Actor, step: Step, answer: Answer) -> Meaning:
    if answer.word == "pay":
        verbs, extras = words("pay yes use spend give"), _ROAD | words("glaciers trap")
        return meaning(step, _fare(actor.racer.pool, answer.die), verbs=verbs, extras=extras)
    if answer.card:  # The die to discard from it, or the part to lose.
        part = find_part(answer.card, actor.racer.parts)
        placed = [die for other in actor.racer.parts for die in removable(other.dice)]
        die = [_fare(placed, answer.die)._replace(unnamed=0.5)] if answer.die else []
        things = *die, a_part(actor, part, unnamed=0 if die else None)
        verbs = _LOSE | VENT | words("discard drop chuck")
        return meaning(step, *things, verbs=verbs, extras=_ROAD | beside(actor, part), by_name=True)
    verbs = TAKING | words("head bear keep")
    if answer.word in _YES_OR_NO:  # Not by name: "no" starts many a remark.
        return meaning(step, thing(_YES_OR_NO[answer.word]), verbs=verbs, extras=_ROAD)
    names, extras = {answer.word}, _ROAD
    if isinstance(task := questions.asked(actor), Activation):
        sides = questions.sides_of(actor, task)
        side = next(group for group in sides if side_name(group) == answer.word)
        elsewhere = {word(effect) for group in sides if group != side for effect in group}
        names |= {word(effect) for effect in side if not has_tag(effect, "damages")} - elsewhere
        if list(filter(gives_dice, sides)) == [side]:
            names.add("dice")
        extras |= words(*map(word, side), "motion" * (answer.word == "smooth"))
    named = thing(*names, "move" * (answer.word == "motion"))
    return meaning(step, named, verbs=verbs, extras=extras, by_name=True)
