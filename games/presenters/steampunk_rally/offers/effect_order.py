"""Offers to fire a card with its effects in another order, beside the one in the best order."""

from msgspec.structs import replace

from games.engines.steampunk_rally.effects import ordering
from games.engines.steampunk_rally.effects.pool import GainDice
from games.engines.steampunk_rally.rules import other_orders
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.steps import Answer
from games.presenters.steampunk_rally.offers.offer import Offer
from games.presenters.steampunk_rally.offers.preview import Previewer


def with_other_orders(preview: Previewer, usual: list[Offer]) -> tuple[list[Offer], list[Offer]]:
    """The offers, each followed by one other order if it has any; and the rest of those orders."""
    shown, more = [], []
    for offer in usual:
        others = _others(preview, offer)
        others.sort(key=lambda other: other.warning != offer.warning)
        shown += [offer, *others[:1]]
        more += others[1:]
    return shown, more


def in_words(preview: Previewer, answers: tuple[Answer, ...]) -> str:
    """The order that the answers give, to follow a label: " (motion first)"."""
    order = [answer for answer in answers if answer.word == "first"]
    if not order:
        return ""
    if (early := ordering.split_of(order[0])) is not None:
        return f" (reinforce {early} first, the rest last)"
    name, *later = (_name(preview, answer) for answer in order)
    return f" ({', then '.join([f'{name} first', *later])})"


def _others(preview: Previewer, offer: Offer) -> list[Offer]:
    step = offer.step
    if not isinstance(step, other_orders.Firing):
        return []
    others = []
    for order in other_orders.orders_for(preview.actor, step):
        label = offer.label + in_words(preview, order)
        other = preview.offer(replace(step, answers=step.answers + order), label, offer.dice)
        others.append(replace(other, reorders=True, label_is_verb=offer.label_is_verb))
    return others


def _name(preview: Previewer, answer: Answer) -> str:
    if kind := ordering.kind_of(answer):
        return "dice" if kind == GainDice.name else kind
    return preview.card(find_part(answer.card, preview.racer.parts)).name
