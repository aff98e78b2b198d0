"""Steps that fire a card with its effects in another order, where that really ends differently."""

from collections.abc import Hashable, Sequence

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
    if not (firings := _sensitive_firings(actor, legal)):
        return []
    # Most steps of a turn only change a die, and leave the last listing true.
    known = actor.other_orders.setdefault(_position(actor), {})
    found: list[Step] = []
    for step, key in firings:
        if key not in known:
            known[key] = _with_sides(actor, step)
        found += [replace(step, answers=step.answers + more) for more in known[key]]
    return found


def orders_for(actor: Actor, step: Firing) -> list[Order]:
    """The "... first" answers that would make this step end better in some respect."""
    orders = _worth_a_try(actor, step)
    return _differing(actor, step, orders) if orders else []


def _sensitive_firings(actor: Actor, legal: Sequence[Step]) -> list[tuple[Firing, Hashable]]:
    """The steps whose order might matter, each with a key that steps of the same yield share."""
    racer, racing = actor.racer, actor.state.wait == "race"
    if not (racing or racer.stash or racer.project):
        return []
    sensitive = ordering.cards_that_can_matter(actor.content)
    held = [*racer.stash, racer.project]
    if racing:
        held += [part.card for part in racer.parts]
    if sensitive.isdisjoint(held):
        legal = legal[:1]  # The bulb, whose parts may still matter to each other, is listed first.
    found: list[tuple[Firing, Hashable]] = []
    for step in legal:
        if type(step) is steps.Use:
            # A part with a twin goes by its number.
            if step.part in sensitive or step.part.isdecimal():
                card = actor.card(find_part(step.part, racer.parts))
                if card.id in sensitive:
                    times = repetitions(card, step.dice, len(racer.parts))
                    found.append((step, (step.part, times)))
        elif type(step) is steps.Bulb:
            if ordering.bulb_can_matter(actor):
                found.append((step, step))
        elif type(step) is steps.Play:
            if step.card in sensitive and not step.if_needed:
                found.append((step, step))
        elif type(step) is steps.Reveal and racer.project in sensitive:
            found.append((step, racer.level))
    return found


def _position(actor: Actor) -> Hashable:
    """All that can change within a turn and make one order better than another."""
    racer = actor.racer
    parts = [(part.card, part.number, part.geared, *part.dice) for part in racer.parts]
    held = [*racer.stash, racer.project, *[part.card for part in racer.parts]]
    counts = not ordering.cards_that_read_supplies(actor.content).isdisjoint(held)
    supplies = (racer.cogs, *racer.pool) if counts else ()
    road = racer.space, racer.weather, racer.glide, *racer.trail
    return actor.state.wait, racer.gauge, racer.owed, road, supplies, *parts


def _with_sides(actor: Actor, step: Firing) -> list[Order]:
    if not (orders := _worth_a_try(actor, step)):
        return []
    fired = [card.sides(actor.racer.level) for card in _fired(actor, step)]
    slashed = [sides for sides in fired if len(sides) > 1]
    named = [(Answer(side_name(side)),) for side in slashed[0]] if len(slashed) == 1 else [()]
    return [
        (*side, *order)
        for side in named
        for order in _differing(actor, replace(step, answers=step.answers + side), orders)
    ]


def _fired(actor: Actor, step: Firing) -> list[Card]:
    if isinstance(step, steps.Bulb):
        return [actor.card(part) for part in ordering.bulb_parts(actor)]
    if isinstance(step, steps.Use):
        return [actor.card(find_part(step.part, actor.racer.parts))]
    return [actor.content.cards[step.card if isinstance(step, steps.Play) else actor.racer.project]]


def _differing(actor: Actor, step: Firing, orders: Sequence[Order]) -> list[Order]:
    if isinstance(step, steps.Bulb):
        # With no order given, the bulb takes the best order of its parts, and those come first.
        tries = runner.try_bulb(actor, step.answers, [(), *orders])
        tries[0] = tries[outcomes.best(tries[: 1 + len(ordering.part_orders(actor))], actor.track)]
    else:
        tries = []
        for order in [(), *orders]:
            turns.apply(trial := Trial(actor), replace(step, answers=step.answers + order))
            tries.append(list(runner.outcomes_from(trial)))
    return [orders[index - 1] for index in outcomes.unbeaten(tries, actor.track) if index]


def _worth_a_try(actor: Actor, step: Firing) -> list[Order]:
    racer = actor.racer
    if isinstance(step, steps.Play | steps.Reveal):
        [card] = _fired(actor, step)
        return _of_card(actor, card, card.sides(racer.level))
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
