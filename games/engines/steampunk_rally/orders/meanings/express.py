"""Loose wordings that only an express turn has: several picks at once, and the roll."""

from collections.abc import Iterator
from itertools import combinations

from games.engines.core.free_text.meaning import Meaning, Thing, thing, words
from games.engines.steampunk_rally.content.dice import COLOURS
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.meanings import draft
from games.engines.steampunk_rally.orders.meanings.things import (
    MACHINE,
    RESULTS,
    meaning,
    short_name,
    whole_name,
)
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actor import Actor

_BEFORE_ONE = -0.1  # "both rockets" also fits one rocket, if "both" is passed over


def building(actor: Actor) -> Iterator[Meaning]:
    if actor.unpicked:
        yield from _sales(actor)
        yield from _keeps(actor)
        return
    ready = words("ready start begin")
    yield meaning(steps.Roll(), thing("roll"), extras=ready | words("dice all race"))
    yield meaning(steps.Roll(), thing("race go"), extras=ready)


def _sales(actor: Actor) -> Iterator[Meaning]:
    """Several cards at one price, as in "sell C and D for dice" and "sell the rest for cogs"."""
    for group, things in _groups(actor):
        lots = [actor.content.cards[card].lots for card in group]
        shared = sorted(set.intersection(*(set("".join(each)) for each in lots)))
        colours = [COLOURS[colour] for colour in shared]
        prices = {"dice": thing("dice", *colours), "cogs": thing("cogs")}
        if any(len(each) > 1 for each in lots):
            prices |= {name: thing(name) for name in ("dice", *colours)}
        extras = (RESULTS - {"dice"}).union(*map(whole_name, group), words("cards each"))
        for reward, price in prices.items():
            lines = tuple(notation.write(steps.Sell(card, reward)) for card in group)
            named = (*things, price._replace(unnamed=1))
            yield Meaning(
                lines, named, draft.SELL, extras, needs_verb=True, destroys=True, cost=_BEFORE_ONE
            )


def _keeps(actor: Actor) -> Iterator[Meaning]:
    """Cards that are listed by name need none of these, as each can be read by itself."""
    for group, things in _groups(actor):
        cards = [actor.content.cards[card] for card in group]
        kept = (steps.Stash(card.id) if card.is_boost else steps.Attach(card.id) for card in cards)
        if not things[0].counted:
            verbs = draft.ATTACH | words("keep") | words("stash" * all(c.is_boost for c in cards))
            extras = MACHINE.union(*map(whole_name, group), words("cards"))
            lines = tuple(map(notation.write, kept))
            yield Meaning(lines, things, verbs, extras, needs_verb=True, cost=_BEFORE_ONE)


def _groups(actor: Actor) -> Iterator[tuple[tuple[str, ...], tuple[Thing, ...]]]:
    """Cards that are still in the hand, and the words that name them together."""
    hand, left = actor.hand, actor.unpicked
    yield tuple(left), (thing("all others"),)
    for card in dict.fromkeys(left):
        if left.count(card) == 2:
            yield (card, card), (thing("both"), thing(short_name(card)))
    for size in range(2, len(left) + 1):
        for places in combinations(range(len(hand)), size):
            group = tuple(hand[place] for place in places)
            if all(group.count(card) <= left.count(card) for card in group):
                # Counted, so that no card after the price is taken for part of the sale.
                yield group, tuple(draft.in_hand(hand, n)._replace(counted=True) for n in places)
