"""Any step of a race in plain words, with a reason that holds in the position."""

from functools import partial

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.cards import Group
from games.engines.steampunk_rally.content.dice import pips, showing
from games.engines.steampunk_rally.content.track import CHALLENGES, place_in_words
from games.engines.steampunk_rally.effects import side_name
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions.race_steps import repetitions
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.choices import choices
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.core.guide import Tip
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.damage import Damage, damage
from games.presenters.steampunk_rally.web.guide import answers, picks
from games.presenters.steampunk_rally.web.guide.outcomes import dice_named, outcome, tried
from games.presenters.steampunk_rally.web.guide.picks import Words

_MOST_RAISES = 3


def explain(position: Position, step: Step) -> Tip:
    preview = position.previewer
    owed = damage(position) if isinstance(step, Done | steps.Scrap) else None
    if owed and (tip := _in_damage(owed, step)):
        return tip
    words = _before_the_race(position, step) or _firing(preview, step) or _other(position, step)
    lines = tuple(dict.fromkeys(map(write, _spellings(step))))
    return Tip(lines, *words, final=isinstance(step, Done | steps.Roll))


def _in_damage(owed: Damage, step: Step) -> Tip | None:
    """The main button opens the Damage step, and then confirms the loss."""
    if isinstance(step, Done) and owed.choosing:
        part = owed.preview.racer.part(owed.loss.scrapped[0])
        assert part is not None
        reason = answers.why_lose(owed.preview, part)
        return Tip((write(step),), f"Lose {owed.scrapped}", reason, final=True)
    if isinstance(step, Done) or owed.choosing or not owed.has_choice:
        return None
    if step == owed.opening_step:
        parts = count(len(owed.loss.scrapped), "part")
        return Tip((write(step),), "Go to Damage", f"You must lose {parts}, and you choose which.")
    assert isinstance(step, steps.Scrap)
    return Tip((write(step), owed.opening), *answers.lose(owed.preview, step.parts[0]))


def _spellings(step: Step) -> list[Step]:
    """A button may leave a question to be asked afterwards, or rank one card at a time."""
    if isinstance(step, steps.Rank):
        return [step, steps.Rank(step.cards[:1])]
    if isinstance(step, steps.Use | steps.Bulb | steps.Play):
        return [step, replace(step, answers=())]
    return [step]


def _before_the_race(position: Position, step: Step) -> Words | None:
    preview, cards = position.previewer, position.content.cards
    match step:
        case steps.ChooseInventor(wishes):
            inventor = position.content.inventors[wishes[0]]
            _, use = picks.attach(part := cards[inventor.part])
            # The tip is repeated in any inventor's tray, so its reason says whose part this is.
            return f"Race as {inventor.name}", f"{part.name} comes with {inventor.name}. {use}"
        case steps.ChooseProject(card):
            tier = cards[card].tiers[0]
            pays = descriptions.sides_in_words(tier.groups)
            return f"Keep {cards[card].name}", f"At level {tier.level} it already pays {pays}."
        case steps.PlaceTile(""):
            return "Place no tile", "A tile would serve your rivals as much as you."
        case steps.PlaceTile(tile, space):
            where = place_in_words(preview.actor.track[space].to_go)
            rule = descriptions.CHALLENGE_RULES[tile]
            return (
                f"Put the {CHALLENGES[tile]} at {where}",
                f"It serves everyone: {rule}.",
            )
        case steps.Attach(card):
            return picks.attach(cards[card])
        case steps.Stash(card):
            return picks.stash(cards[card])
        case steps.Sell(card, reward):
            return picks.sell(preview, cards[card], reward)
        case steps.Vent():
            return picks.vent(preview, step)
        case steps.Rank():
            return picks.rank(position, step)
        case steps.Roll():
            return "Start your Race", "Every card is used. After the roll, your build stands."
    return None


def _firing(preview: Previewer, step: Step) -> Words | None:
    actor, racer = preview.actor, preview.racer
    match step:
        case steps.Use(dice, name, given):
            card = preview.card(find_part(name, racer.parts))
            gives = _gives(card.groups, given, repetitions(card, dice, len(racer.parts)))
            label = f"Put your {dice_named(dice)} on {card.name}"
            return label, outcome(actor, step, dice) or gives
        case steps.Bulb(given):
            lit = [card for card in map(preview.card, racer.parts) if card.bulb]
            fires = f"It fires {listed(card.name for card in lit)}."
            return "Use your bulb", f"It is free. {outcome(actor, step) or fires}"
        case steps.Play(name, if_needed=True) | steps.IfHit(name):
            card = preview.content.cards[name or racer.project]
            return f"Leave {card.name} ready", "It is spent only if a rival's card would harm you."
        case steps.Play(name, _, given):
            card = preview.content.cards[name]
            return f"Play {card.name}", outcome(actor, step) or _gives(card.groups, given)
        case steps.Reveal(given):
            card = preview.content.cards[racer.project]
            gives = _gives(card.sides(racer.level), given)
            return f"Reveal {card.name}", outcome(actor, step) or gives
        case steps.Rails(die) | steps.Pony(die):
            place = CHALLENGES[actor.space.challenge]
            rule = f"You may {descriptions.CHALLENGE_RULES[actor.space.challenge]}."
            return f"Spend your {dice_named([die])} at the {place}", outcome(actor, step) or rule
        case steps.Buy(colour):
            price = count(racer.cogs - tried(actor, step).racer.cogs, "cog")
            place = CHALLENGES[actor.space.challenge]
            return (
                f"Buy one {colour} die",
                f"The {place} sells them here for {price} each.",
            )
        case steps.Choose():
            return answers.answer(preview, step)
    return None


def _gives(sides: tuple[Group, ...], given: tuple[steps.Answer, ...], times: int = 1) -> str:
    words = {answer.word for answer in given}
    chosen = [side for side in sides if side_name(side) in words] or sides
    return f"That gives: {descriptions.sides_in_words(chosen, times)}."


def _other(position: Position, step: Step) -> Words:
    preview = position.previewer
    racer = preview.racer
    match step:
        case steps.Raise(die):
            return f"Raise your {dice_named([die])}", _why_raise(preview.actor, die)
        case steps.Reroll(dice):
            reason = f"It shows only {pips(dice[0])}, and a new roll costs 1 cog."
            low = pips(dice[0]) <= 3
            return f"Reroll your {dice_named(dice)}", reason if low else "A new roll costs 1 cog."
        case steps.Lower(die):
            return f"Lower your {dice_named([die])}", "For 1 cog, it may then fit a run of dice."
        case steps.Run(dice):
            level = tried(preview.actor, step).racer.level
            return f"Give your project the {dice_named(dice)}", f"That takes it to level {level}."
        case steps.GearUp(name, slot):
            card = preview.card(part := find_part(name, racer.parts))
            empty = next(n for n in range(len(card.gears)) if n not in part.geared)
            bonus = descriptions.group_in_words(card.gears[slot - 1 if slot else empty].bonus)
            return f"Gear up {card.name}", f"Each firing then also gives {bonus}."
        case steps.Scrap(parts):
            return answers.lose(preview, parts[0])
        case steps.Discard(name):
            held = preview.content.cards[name] if name in racer.stash else None
            card = held or preview.card(find_part(name, racer.parts))
            short = position.stage == "short-deck"
            reason = (
                f"The {card.deck} deck needs cards back." if short else "That frees its valves."
            )
            return f"Discard {card.name}", reason
        case steps.Store(dice):
            label = f"Store your {dice_named(dice)}" if dice else "Store no dice"
            return label, "Stored dice are rolled again in the next Race, and the rest are lost."
        case steps.Canal(die):
            label = f"Wash out the {dice_named([die])}" if die else "Wash out no die"
            return label, "Ending your Race on a canal can free one slot."
        case steps.CancelIfHit(name):
            card = preview.content.cards[name or racer.project]
            return f"Take {card.name} back", "It will then not be played for you."
        case steps.Arrange():
            return "Tidy your machine", "The same parts are joined with fewer open valves."
    assert isinstance(step, Done), step
    return _ending(position)


def _why_raise(actor: Actor, die: str) -> str:
    before, trial = _most_firings(actor), actor
    for cogs in range(1, _MOST_RAISES + 1):
        if (step := steps.Raise(showing(die, pips(die) + cogs - 1))) not in choices(trial):
            break
        trial = tried(trial, step)
        for name, times in _most_firings(trial).items():
            if times > before.get(name, 0):
                fires = "fire once more" if name in before else "fire"
                return f"With {count(cogs, 'more pip')}, at 1 cog each, {name} can {fires}."
    return "It costs 1 cog, and a part with a number fires more often on more pips."


def _most_firings(actor: Actor) -> dict[str, int]:
    """By a part's name, the most times that one placing of dice could fire it."""
    most: dict[str, int] = {}
    fires = partial(repetitions, parts=len(actor.racer.parts))
    for step in choices(actor):
        if isinstance(step, steps.Use):
            card = actor.card(find_part(step.part, actor.racer.parts))
            most[card.name] = max(most.get(card.name, 0), fires(card, step.dice))
    return most


def _ending(position: Position) -> Words:
    preview = position.previewer
    racer, uses = preview.racer, preview.legal(steps.Use)
    if position.racing:
        label = "End your Race"
        if racer.exploded:
            return label, "Your machine has exploded, so it can do no more this round."
        if not uses:
            spare = "No part can fire on the dice that you have left."
            return label, spare if racer.pool else "You have no dice left to place."
        if all(preview.after(use).racer.gauge < min(racer.gauge, 0) for use in uses):
            return label, "Placing any more dice would cost you parts."
        return label, "The dice that you have left would block slots, for little gain."
    if position.stage == "rank" and position.ranking:
        return "Accept this order", position.ranking.source
    if position.stage == "vent":
        if not racer.cogs:
            return "Finish venting", "You have no cogs left."
        return "Finish venting", f"You keep {count(racer.cogs, 'cog')} for the Race, or for later."
    if position.stage == "pick":
        return "Hand in your pick", position.passing_note or "The Race comes next."
    return "Hand in your choice", "Until you do, you can still change it."
