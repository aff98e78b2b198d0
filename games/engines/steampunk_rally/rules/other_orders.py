"""Steps that fire a card with its effects in another order, where that really ends differently."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.steampunk_rally.content.cards import Card, Group
from games.engines.steampunk_rally.effects import ordering, outcomes, runner, side_name
from games.engines.steampunk_rally.effects.ordering import Order
from games.engines.steampunk_rally.rules import invention, steps, turns
from games.engines.steampunk_rally.rules.actions.race_steps import repetitions
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.steps import Answer
from games.engines.steampunk_rally.rules.trial import Trial

Firing = steps.Use | steps.Bulb | steps.Play | steps.Reveal


def listed(actor: Actor, legal: Sequence[Step]) -> list[Step]:
    """The other orders of all the legal steps, with each side of a slash named."""
    if actor.state.wait != "race" and not (actor.racer.stash or actor.racer.project):
        return []
    sensitive, racer = ordering.cards_that_can_matter(actor.content), actor.racer
    held = [*racer.stash, racer.project]
    if actor.state.wait == "race":
        held += [part.card for part in racer.parts]
    if sensitive.isdisjoint(held):
        legal = legal[:1]  # The bulb, whose parts may still matter to each other, is listed first.
    found: list[Step] = []
    by_yield: dict[tuple[str, int], list[Order]] = {}
    for step in legal:
        if type(step) is steps.Use:
            # A part with a twin goes by its number.
            if step.part in sensitive or step.part.isdecimal():
                card = actor.card(find_part(step.part, racer.parts))
                key = step.part, repetitions(card, step.dice, len(racer.parts))
                if key not in by_yield:
                    by_yield[key] = _with_sides(actor, step, [card.groups])
                found += [replace(step, answers=step.answers + more) for more in by_yield[key]]
        elif type(step) is steps.Bulb:
            lit = [actor.card(part) for part in ordering.bulb_parts(actor)]
            found += map(steps.Bulb, _with_sides(actor, step, [card.groups for card in lit]))
        elif type(step) is steps.Play and step.card in sensitive and not step.if_needed:
            sides = actor.content.cards[step.card].groups
            found += [replace(step, answers=more) for more in _with_sides(actor, step, [sides])]
        elif type(step) is steps.Reveal and racer.project in sensitive:
            sides = actor.content.cards[racer.project].sides(racer.level)
            found += map(steps.Reveal, _with_sides(actor, step, [sides]))
    return found


def orders_for(actor: Actor, step: Firing) -> list[Order]:
    """The "... first" answers that would make this step end better in some respect."""
    orders = _worth_a_try(actor, step)
    return _differing(actor, step, orders) if orders else []


def _with_sides(actor: Actor, step: Firing, fired: Sequence[Sequence[Group]]) -> list[Order]:
    if not (orders := _worth_a_try(actor, step)):
        return []
    slashed = [sides for sides in fired if len(sides) > 1]
    named = [(Answer(side_name(side)),) for side in slashed[0]] if len(slashed) == 1 else [()]
    return [
        (*side, *order)
        for side in named
        for order in _differing(actor, replace(step, answers=step.answers + side), orders)
    ]


def _differing(actor: Actor, step: Firing, orders: Sequence[Order]) -> list[Order]:
    tries = []
    for order in [(), *orders]:
        trial = Trial(actor)
        turns.apply(trial, replace(step, answers=step.answers + order))
        tries.append(list(runner.outcomes_from(trial)))
    return [orders[index - 1] for index in outcomes.unbeaten(tries, actor.track) if index]


def _worth_a_try(actor: Actor, step: Firing) -> list[Order]:
    racer, cards = actor.racer, actor.content.cards
    if isinstance(step, steps.Play):
        return _of_card(actor, cards[step.card], cards[step.card].groups)
    if isinstance(step, steps.Reveal):
        return _of_card(actor, cards[racer.project], cards[racer.project].sides(racer.level))
    if isinstance(step, steps.Use):
        parts, orders = [find_part(step.part, racer.parts)], []
        times = repetitions(actor.card(parts[0]), step.dice, len(racer.parts))
    else:
        parts, orders, times = ordering.bulb_parts(actor), ordering.part_orders(actor), 1
    for part in parts:
        card = actor.card(part)
        bonus = invention.gear_bonus(card, part) if card.gears else ()
        orders += _of_card(actor, card, [(side + bonus) * times for side in card.groups])
    return list(dict.fromkeys(orders))


def _of_card(actor: Actor, card: Card, sides: Sequence[Group]) -> list[Order]:
    if card.id not in ordering.cards_that_can_matter(actor.content):
        return []
    groups = [runner.counted(actor, group) for group in (*sides, card.overcharge)]
    groups = [group for group in groups if ordering.may_trade_off(actor, group)]
    return list(dict.fromkeys(o for group in groups for o in ordering.effect_orders(actor, group)))
