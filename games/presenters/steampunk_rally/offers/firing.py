"""Offers that fire a card or improve one: the bulb, dice on parts, boosts and gears."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.cards import Card, Effect, Group
from games.engines.steampunk_rally.content.dice import FUSION, of_colour, pips
from games.engines.steampunk_rally.effects import questions, side_name
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.actions.race_steps import repetitions
from games.engines.steampunk_rally.rules.lookup import find_part, part_name
from games.engines.steampunk_rally.rules.state import Part
from games.engines.steampunk_rally.rules.steps import Answer
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.effect_order import in_words, with_other_orders
from games.presenters.steampunk_rally.offers.offer import (
    Offer,
    OfferGroup,
    capitalised,
    plain_offer,
)
from games.presenters.steampunk_rally.offers.preview import Previewer

# One way to fire: the answers to send with the step, and what it then gives.
Way = tuple[tuple[Answer, ...], str]


def ways(fired: Sequence[Sequence[Group]], times: int = 1) -> list[Way]:
    """If just one card has a slash, each side is a way, so the player is not asked later."""
    slashed = [sides for sides in fired if len(sides) > 1]
    sure = tuple(effect for sides in fired if len(sides) == 1 for effect in sides[0])
    if len(slashed) == 1:
        return [((Answer(side_name(side)),), _yield((*side, *sure), times)) for side in slashed[0]]
    choice = f"{count(len(slashed), 'choice')} to make" if slashed else ""
    return [((), " + ".join(filter(None, (_yield(sure, times), choice))))]


@lru_cache(maxsize=2048)
def _yield(effects: tuple[Effect, ...], times: int) -> str:
    totals: Counter[Effect] = Counter()
    for effect in effects:
        totals[replace(effect, amount=1)] += effect.amount
    summed = tuple(replace(effect, amount=amount) for effect, amount in totals.items())
    return capitalised(descriptions.group_in_words(summed, times))


def _part_ways(preview: Previewer, parts: Sequence[Part], times: int = 1) -> list[Way]:
    """Like `ways`, plus the gears' bonuses. A single overcharge doubles them: with and without."""
    fired = [preview.card(part) for part in parts]
    geared = [(invention.gear_bonus(preview.card(part), part),) for part in parts]
    found = ways([*(card.groups for card in fired), *geared], times)
    burners = [card for card in fired if card.overcharge]
    if len(burners) != 1:
        return found
    burst = descriptions.group_in_words(burners[0].overcharge)
    return [((*answers, questions.NO_OVERCHARGE), text) for answers, text in found] + [
        ((*answers, questions.OVERCHARGE), f"{text}, and overcharge for {burst}")
        for answers, text in found
    ]


def bulb(preview: Previewer) -> list[OfferGroup]:
    if not preview.legal(steps.Bulb):
        return []
    lit = [part for part in preview.racer.parts if preview.card(part).bulb]
    offers = [preview.offer(steps.Bulb(way), text) for way, text in _part_ways(preview, lit)]
    names = ", ".join(preview.card(part).name for part in lit)
    offers, more = with_other_orders(preview, offers)
    return [OfferGroup("Your bulb", offers, more=more, note=names, parts=[p.number for p in lit])]


def uses(preview: Previewer) -> list[OfferGroup]:
    racer, named = preview.racer, {step.part for step in preview.legal(steps.Use)}
    return [_uses_of(preview, p) for p in racer.parts if named and part_name(racer, p) in named]


def _uses_of(preview: Previewer, part: Part) -> OfferGroup:
    card, name = preview.card(part), part_name(preview.racer, part)
    legal = [step for step in preview.legal(steps.Use) if step.part == name]
    fires = partial(repetitions, card, parts=len(preview.racer.parts))
    # Low dice are cheap to vent, so the fewest pips for each yield come first.
    legal.sort(key=lambda s: (-fires(s.dice), _has_fusion(s), sum(map(pips, s.dice)), len(s.dice)))
    # Only the cheapest dice for each yield get a button; the rest go under "more". A fusion die
    # never comes off, so it is ranked apart from other dice, as is each colour on a star part.
    cheapest = {
        (fires(s.dice), _has_fusion(s) if card.number else s.dice[0][0]): s.dice
        for s in reversed(legal)
    }.values()
    offers: list[Offer] = []
    more: list[Offer] = []
    for step in legal:
        times = fires(step.dice)
        slots = [answer.card for answer in step.answers if answer.word == "slot"]
        slot_note = f" ({listed(slots)} slot{'s' * (len(slots) > 1)})" if slots else ""
        if order := in_words(preview, step.answers):
            if step.dice not in cheapest:
                sides = [a for a in step.answers if a.word not in ("slot", "first")]
                texts = (
                    text
                    for way, text in _part_ways(preview, [part], times)
                    if set(sides) <= set(way)
                )
                more.append(preview.offer(step, next(texts) + slot_note + order, step.dice))
        elif step.dice in cheapest:
            for answers, text in _part_ways(preview, [part], times):
                answered = replace(step, answers=step.answers + answers)
                offers.append(preview.offer(answered, text + slot_note, step.dice))
        else:
            label = capitalised(gives(card, part, times)) + slot_note
            more.append(preview.offer(step, label, step.dice))
    offers, reordered = with_other_orders(preview, offers)
    offers, more = (
        [replace(offer, yields=capitalised(gives(card, part, fires(offer.dice)))) for offer in some]
        for some in (offers, reordered + more)
    )
    return OfferGroup(card.name, offers, face(card), more, parts=[part.number])


def _has_fusion(step: steps.Use) -> bool:
    return bool(of_colour(step.dice, FUSION))


def gives(card: Card, part: Part, times: int) -> str:
    bonus = invention.gear_bonus(card, part)
    return descriptions.sides_in_words([side + bonus for side in card.groups], times)


def boosts(preview: Previewer) -> list[OfferGroup]:
    groups = []
    for name in dict.fromkeys(step.card for step in preview.legal(steps.Play)):
        card = preview.content.cards[name]
        offers = [
            preview.offer(steps.Play(name, answers=answers), f"Play: {text.lower()}")
            if answers
            else preview.verb_offer(steps.Play(name), "Play")
            for answers, text in ways([card.groups])
        ]
        offers, more = with_other_orders(preview, offers)
        if (ready := steps.Play(name, if_needed=True)) in preview.choices:
            offers.append(plain_offer(ready, "Play only if an earlier rival's boost would harm me"))
        note = weather_note(preview, face(card))
        groups.append(OfferGroup(card.name, offers, face(card), more, note=note))
    return groups


def weather_note(preview: Previewer, card: CardFace) -> str:
    """A card's text says "this round", which is true only by the book."""
    delayed = preview.state.express and card.makes_weather
    return "in an express race, its weather holds for the next round" if delayed else ""


def gears(preview: Previewer) -> list[OfferGroup]:
    groups = []
    for name in dict.fromkeys(step.part for step in preview.legal(steps.GearUp)):
        part = find_part(name, preview.racer.parts)
        card, offers = preview.card(part), []
        for step in (step for step in preview.legal(steps.GearUp) if step.part == name):
            gear = card.gears[max(step.slot, 1) - 1]
            bonus = descriptions.group_in_words(gear.bonus)
            label = f"For {count(gear.cogs, 'cog')}: also {bonus} each time"
            offers.append(plain_offer(step, label))
        note = "the cogs come back if you lose the part"
        groups.append(OfferGroup(f"Gear up {card.name}", offers, note=note, parts=[part.number]))
    return groups
