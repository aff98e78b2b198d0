"""Loose wordings that only an express turn has: several picks at once, and the roll."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from games.engines.core.free_text.meaning import Meaning, Thing, thing, words
from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import COLOURS, LETTERS, sale_in_words
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.meanings import draft
from games.engines.steampunk_rally.orders.meanings.things import (
    MACHINE,
    RESULTS,
    meaning,
    short_name,
    whole_name,
    wrong_counts,
)
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actor import Actor

_BEFORE_ONE = -0.1  # "both rockets" also fits one rocket, if "both" is passed over
_DICE = thing("dice", unnamed=0)  # after a colour
_BY_COUNT = "That count may not fit every card. Give just the colour, or sell them one by one."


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
    picks, sold = actor.turn_state.picks, actor.turn_state.discarded
    # Anywhere else, the B of "keep A and B, C for dice" would be sold.
    follows_a_sale = bool(picks) and picks[-1] in sold[-1:]
    left = len(actor.unpicked)
    miscounted = Thing(words("rest2 rest3") - {f"rest{left}"})
    problem = f"You have {count(left, 'card')} left. Name those to sell."
    yield Meaning((), (miscounted,), draft.SELL, words("dice cogs", *LETTERS), problem=problem)
    for group, things in _groups(actor):
        cards = [actor.content.cards[card] for card in group]
        extras = (RESULTS - {"dice"}).union(*map(whole_name, group), words("cards each"))
        sale = partial(Meaning, verbs=draft.SELL, extras=extras, destroys=True, cost=_BEFORE_ONE)
        for reward, price in _prices(cards).items():
            lines = tuple(notation.write(steps.Sell(card, reward)) for card in group)
            named = things if reward == "cogs" else (*things, _DICE)
            wrong = words(*(n for card in cards for n in wrong_counts(card, _lot(card, reward))))
            priced = partial(sale, lines, clashes=wrong)
            yield priced((*named, price._replace(unnamed=1)), needs_verb=True)
            if follows_a_sale:
                yield priced((*named, price), strict=True)
            if wrong and reward != "cogs":
                yield sale((), (*named, price, Thing(wrong)), needs_verb=True, problem=_BY_COUNT)
        for colour in COLOURS.values():
            if lacking := [card for card in cards if not _lot(card, colour)]:
                offer = sale_in_words(lacking[0].lots, lacking[0].cogs)
                problem = f"{lacking[0].name} sells for {offer}, not {colour}."
                yield sale((), (*things, _DICE, thing(colour)), needs_verb=True, problem=problem)


def _prices(cards: Sequence[Card]) -> dict[str, Thing]:
    """Those that all of the cards offer, by the word that ends a `sell` order."""
    colours = [name for name in COLOURS.values() if all(_lot(card, name) for card in cards)]
    if all(len(card.lots) == 1 for card in cards):
        return {"dice": thing("dice", *colours), "cogs": thing("cogs")}
    return {name: thing(name) for name in ("dice", "cogs", *colours)}


def _lot(card: Card, reward: str) -> str:
    """The dice that it names, if that is certain."""
    fitting = (lot for lot in card.lots if reward in map(COLOURS.get, lot))
    return card.lots_by_name.get(reward) or next(fitting, "")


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
    yield tuple(left), (thing(f"all others rest{len(left)}", "both" * (len(left) == 2)),)
    for card in dict.fromkeys(left):
        if left.count(card) == 2:
            yield (card, card), (thing("both"), thing(short_name(card)))
    for size in range(2, len(left) + 1):
        for places in combinations(range(len(hand)), size):
            group = tuple(hand[place] for place in places)
            if all(group.count(card) <= left.count(card) for card in group):
                # Counted, so that no card after the price is taken for part of the sale.
                yield group, tuple(draft.in_hand(hand, n)._replace(counted=True) for n in places)
