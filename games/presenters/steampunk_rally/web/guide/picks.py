"""Steps before the Race in words: setting up, picking cards, venting and ranking."""

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import (
    COLOURS,
    FUSION,
    dice_in_words,
    pips,
    removable,
)
from games.engines.steampunk_rally.effects import tags_of
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.express.ranking import LETTERS
from games.engines.steampunk_rally.rules.lookup import find_placed
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.guide.outcomes import dice_named

Words = tuple[str, str]  # what to do, and why

_JOBS = {
    "moves": "moves you",
    "makes dice": "makes more dice",
    "reinforces": "mends damage",
    "clears slots": "wears used dice away",
    "makes cogs": "earns cogs",
    "raises dice": "improves your dice",
    "hinders rivals": "hinders rivals",
}


def attach(card: Card) -> Words:
    tags = [tags_of(side) for side in card.groups]
    jobs = [job for tag, job in _JOBS.items() if any(tag in side for side in tags)][:2]
    does = listed(jobs, "or" if len(card.groups) > 1 else "and")
    if not does:
        reason = descriptions.card_in_words(card)
    elif card.slots:
        colours = listed((COLOURS[colour] for colour in dict.fromkeys(card.slots)), "or")
        reason = f"Fed with {colours} dice, it {does}."
    else:
        reason = f"It {does} each round, and needs no dice."
    return f"Attach {card.name}", reason


def stash(card: Card) -> Words:
    effects = descriptions.effects_in_words(card)
    return f"Stash {card.name}", f"You keep it to play once, later ({effects})."


def sell(preview: Previewer, card: Card, reward: str) -> Words:
    if lot := card.lots_by_name.get(reward):
        return f"Sell {card.name} for {dice_in_words(lot)}", _use_of_dice(preview, lot)
    label = f"Sell {card.name} for {count(card.cogs, 'cog')}"
    if clogged := sum(len(removable(part.dice)) for part in preview.racer.parts):
        blocked = count(clogged, "slot")
        return label, f"Used dice block {blocked} of yours, and cogs pay to clear them."
    return label, "Cogs improve poor rolls in the Race, and they keep from round to round."


def _use_of_dice(preview: Previewer, lot: str) -> str:
    def fit(slots: str) -> bool:
        return any(colour in slots or (slots and colour == FUSION) for colour in lot)

    cards = [(preview.card(part), part) for part in preview.racer.parts]
    if free := [card.name for card, part in cards if fit(invention.free_slots(card, part))]:
        names = listed(list(dict.fromkeys(free))[:2], "or")
        return f"In this round's Race you can put such dice on {names}."
    if blocked := [card.name for card, _ in cards if fit(card.slots)]:
        return f"{blocked[0]} runs on such dice, once one of its slots is cleared."
    return "No part of yours takes them yet, so look for one that does."


def vent(preview: Previewer, step: steps.Vent) -> Words:
    (part, die), *_ = find_placed(preview.racer, step.dice, step.part, "vent")
    name, cogs = preview.card(part).name, preview.racer.cogs - preview.after(step).racer.cogs
    price = f"It costs {count(cogs, 'cog')}" if cogs else "Your last cog has paid for it"
    if cogs and preview.turn_state.spare_pip:
        price += " plus the spare pip of your last cog"
    if step.by and step.by < pips(die):
        label = f"Lower the {dice_named(step.dice)} on {name} by {step.by}"
        return label, f"{price}, and that die will be cheaper to clear later."
    label = f"Vent the {dice_named(step.dice)} from {name}"
    return label, f"{price}, and the slot can take a new {COLOURS[die[0]]} die."


def rank(position: Position, step: steps.Rank) -> Words:
    assert position.seen.own is not None
    coming = {LETTERS[n]: c for hand in position.seen.own.coming for n, c in hand.cards.items()}
    first, *rest = (position.content.cards[coming.get(card, card)] for card in step.cards)
    names = ", then ".join(card.name for card in (first, *rest))
    use = stash(first) if first.is_boost else attach(first)
    return f"Wish for {names}", f"{first.name} comes first. {use[1]}"
