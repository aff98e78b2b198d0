"""Answers to the questions that a firing asks, and parts to lose, in words."""

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.track import BRANCHES, CHALLENGES, Track
from games.engines.steampunk_rally.effects import questions, side_name, tags_of
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.movement import SMOOTH_PAYS
from games.engines.steampunk_rally.rules.state import Activation, Move, Overcharge, Part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.web.guide.outcomes import dice_named, outcome
from games.presenters.steampunk_rally.web.guide.picks import Words


def answer(preview: Previewer, step: steps.Choose) -> Words:
    actor, chosen = preview.actor, step.answers[0]
    match task := questions.asked(actor):
        case Activation():
            side = next(s for s in questions.sides_of(actor, task) if side_name(s) == chosen.word)
            name = preview.content.cards[task.card].name
            reason = outcome(actor, step) or f"{name} gives only one of its sides each time."
            return f"Choose {descriptions.group_in_words(side)}", reason
        case Overcharge():
            card = preview.content.cards[task.card]
            if chosen != questions.OVERCHARGE:
                return f"Keep {card.name}", "Overcharging would burn the part out."
            burst = descriptions.group_in_words(card.overcharge)
            return f"Overcharge {card.name}", f"You lose the part, and get {burst}."
        case Move():
            return _on_the_road(preview, task, chosen)
    if not chosen.card:
        return f"Give up your {dice_named([chosen.die])}", "The card takes a die of your choice."
    if not chosen.die:
        return lose(preview, chosen.card)
    name = preview.card(find_part(chosen.card, preview.racer.parts)).name
    return f"Take the {dice_named([chosen.die])} off {name}", "That frees its slot, for no cogs."


def _on_the_road(preview: Previewer, move: Move, chosen: steps.Answer) -> Words:
    here = preview.actor.space
    if move.toll:
        place, damage = CHALLENGES[here.challenge], here.toll_damage
        if chosen.die:
            label = f"Pay your {dice_named([chosen.die])} at the {place}"
            return label, f"Unpaid, this space does up to {damage} more damage."
        return f"Pay nothing at the {place}", f"You keep your dice, for up to {damage} more damage."
    if chosen == SMOOTH_PAYS:
        return "Pay the canal with smooth motion", "It then takes 1 motion, and not 2."
    if move.canal:
        return "Keep your smooth motion", "It can then spare you rough ground."
    way = BRANCHES.index(chosen.word)
    this, other = (_branch(preview.actor.track, here.ahead[n]) for n in (way, 1 - way))
    return f"Go {chosen.word}", f"That way is {this}. The other is {other}."


def _branch(track: Track, number: int) -> str:
    first, spaces = track[number], []
    while first.fork and (track[number].fork, track[number].branch) == (first.fork, first.branch):
        spaces.append(track[number])
        number = track[number].ahead[0]
    damage = sum(space.terrain for space in spaces)
    return f"{count(len(spaces), 'space')} with {damage or 'no'} damage"


def lose(preview: Previewer, name: str) -> Words:
    part = find_part(name, preview.racer.parts)
    return f"Lose {preview.card(part).name}", why_lose(preview, part)


def why_lose(preview: Previewer, part: Part) -> str:
    card = preview.card(part)
    if card.slots and not invention.free_slots(card, part):
        return f"Used dice block every slot of {card.name}."
    if "moves" not in tags_of(card.effects):
        return f"{card.name} does not move you."
    if part.dice:
        return f"{card.name} is already partly blocked."
    return "Damage must be paid with a part."
