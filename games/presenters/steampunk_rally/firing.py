"""Offers that fire a card or improve one: the bulb, dice on parts, boosts and gears."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content import cards
from games.engines.steampunk_rally.content.cards import Card, Effect
from games.engines.steampunk_rally.content.dice import FUSION, of_colour, pips
from games.engines.steampunk_rally.content.effect_parser import label
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.orders import steps
from games.engines.steampunk_rally.orders.lookup import find_part, part_name
from games.engines.steampunk_rally.orders.steps import Answer
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.rules.actions.race_steps import repetitions
from games.engines.steampunk_rally.rules.state import Part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.faces import face
from games.presenters.steampunk_rally.offers import Group, Offer, Previewer, plain, sentence

# Answers given ahead, and what the step then yields.
Way = tuple[tuple[Answer, ...], str]


def ways(fired: Sequence[Sequence[cards.Group]], times: int = 1) -> list[Way]:
    """With one slash among the cards, an offer for each side saves being asked afterwards."""
    slashed = [sides for sides in fired if len(sides) > 1]
    sure = tuple(effect for sides in fired if len(sides) == 1 for effect in sides[0])
    if len(slashed) == 1:
        return [((Answer(label(side)),), _yield((*side, *sure), times)) for side in slashed[0]]
    choice = f"{count(len(slashed), 'choice')} to make" if slashed else ""
    return [((), " + ".join(filter(None, (_yield(sure, times), choice))))]


@lru_cache(maxsize=2048)
def _yield(effects: tuple[Effect, ...], times: int) -> str:
    totals: Counter[Effect] = Counter()
    for effect in effects:
        totals[replace(effect, amount=1)] += effect.amount
    summed = tuple(replace(effect, amount=amount) for effect, amount in totals.items())
    return sentence(descriptions.group_in_words(summed, times))


def _part_ways(p: Previewer, parts: Sequence[Part], times: int = 1) -> list[Way]:
    """As `ways`, with the gears' bonuses; and a lone overcharge is answered ahead as well."""
    fired = [p.seat.card(part) for part in parts]
    geared = [(invention.gear_bonus(p.seat.card(part), part),) for part in parts]
    found = ways([*(card.groups for card in fired), *geared], times)
    burners = [card for card in fired if card.overcharge]
    if len(burners) != 1:
        return found
    burst = descriptions.group_in_words(burners[0].overcharge)
    return [((*answers, questions.NO_OVERCHARGE), text) for answers, text in found] + [
        ((*answers, questions.OVERCHARGE), f"{text}, and overcharge for {burst}")
        for answers, text in found
    ]


def bulb(p: Previewer) -> list[Group]:
    if not p.of(steps.Bulb):
        return []
    lit = [part for part in p.seat.racer.parts if p.seat.card(part).bulb]
    offers = [p.offer(steps.Bulb(answers), text) for answers, text in _part_ways(p, lit)]
    names = ", ".join(p.seat.card(part).name for part in lit)
    return [Group("Your bulb", offers, note=names, parts=[part.number for part in lit])]


def uses(p: Previewer) -> list[Group]:
    racer, named = p.seat.racer, {step.part for step in p.of(steps.Use)}
    return [_uses_of(p, part) for part in racer.parts if named and part_name(racer, part) in named]


def _uses_of(p: Previewer, part: Part) -> Group:
    card, name = p.seat.card(part), part_name(p.seat.racer, part)
    legal = [step for step in p.of(steps.Use) if step.part == name]
    fires = partial(repetitions, card, parts=len(p.seat.racer.parts))
    # Low dice are cheap to vent, so the fewest pips for each yield come first.
    legal.sort(key=lambda s: (-fires(s.dice), _fuses(s), sum(map(pips, s.dice)), len(s.dice)))
    # A fusion die costs the slot for good, so it never hides a way to do without one. On a star,
    # no colour hides another.
    thrifty = {
        (fires(s.dice), _fuses(s) if card.number else s.dice[0][0]): s.dice for s in reversed(legal)
    }.values()
    offers: list[Offer] = []
    more: list[Offer] = []
    for step in legal:
        times = fires(step.dice)
        slots = listed(answer.card for answer in step.answers)
        seated = f" ({slots} slot{'s' * (len(step.answers) > 1)})" if slots else ""
        if step.dice in thrifty:
            for answers, text in _part_ways(p, [part], times):
                answered = replace(step, answers=step.answers + answers)
                offers.append(p.offer(answered, text + seated, step.dice))
        else:
            more.append(p.offer(step, sentence(gives(card, part, times)) + seated, step.dice))
    return Group(card.name, offers, face(card), more, parts=[part.number])


def _fuses(step: steps.Use) -> bool:
    return bool(of_colour(step.dice, FUSION))


def gives(card: Card, part: Part, times: int) -> str:
    bonus = invention.gear_bonus(card, part)
    return descriptions.sides_in_words([side + bonus for side in card.groups], times)


def boosts(p: Previewer) -> list[Group]:
    groups = []
    for name in dict.fromkeys(step.card for step in p.of(steps.Play)):
        card = p.content.cards[name]
        offers = [
            p.offer(
                steps.Play(name, answers=answers), f"Play: {text.lower()}" if answers else "Play"
            )
            for answers, text in ways([card.groups])
        ]
        if (ready := steps.Play(name, if_needed=True)) in p.choices:
            offers.append(plain(ready, "Play only if an earlier rival's boost would harm me"))
        groups.append(Group(card.name, offers, face(card)))
    return groups


def gears(p: Previewer) -> list[Group]:
    groups = []
    for name in dict.fromkeys(step.part for step in p.of(steps.GearUp)):
        part = find_part(name, p.seat.racer.parts)
        card, offers = p.seat.card(part), []
        for step in (step for step in p.of(steps.GearUp) if step.part == name):
            gear = card.gears[max(step.slot, 1) - 1]
            bonus = descriptions.group_in_words(gear.bonus)
            offers.append(plain(step, f"For {count(gear.cogs, 'cog')}: also {bonus} each time"))
        note = "the cogs come back if you lose the part"
        groups.append(Group(f"Gear up {card.name}", offers, note=note, parts=[part.number]))
    return groups
