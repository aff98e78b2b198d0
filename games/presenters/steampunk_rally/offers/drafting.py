"""Offers in the Draft and the Vent Phase, and when a deck runs short."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import dice_in_words, pips
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions.draft_steps import PIPS_PER_COG
from games.engines.steampunk_rally.rules.lookup import part_name
from games.engines.steampunk_rally.rules.state import Part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.faces import PartExtra, face
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


class HandCard:
    def __init__(self, preview: Previewer, letter: str, card: Card) -> None:
        self._preview, self.letter, self.face = preview, letter, face(card)
        self.keep: Offer | None = None
        if card.is_boost:
            self.keep = plain_offer(steps.Stash(letter), "Stash")
        elif steps.Attach(card.id) in preview.choices:
            self.keep = plain_offer(steps.Attach(letter), "Attach")
        self.for_dice = [
            plain_offer(steps.Sell(letter, name), f"Sell for {dice_in_words(lot)}")
            for name, lot in card.lots_by_name.items()
        ]
        cogs = count(card.cogs, "cog")
        self.for_cogs = plain_offer(steps.Sell(letter, "cogs"), f"Sell for {cogs}")

    @property
    def bonuses(self) -> list[PartExtra]:
        """The discard bonuses that selling it would earn."""
        parts = [] if self.face.deck == "boost" else self._preview.racer.parts
        return discard_bonuses(self._preview.content, parts)

    @property
    def fits(self) -> bool:
        return self.keep is not None and self.face.deck != "boost"

    @property
    def kind(self) -> str:
        return self.face.kind


def discard_bonuses(content: Content, parts: Sequence[Part]) -> list[PartExtra]:
    extras = (extra for part in parts for extra in face(content.cards[part.card]).extras)
    return [extra for extra in extras if extra.icon == "discard-bonus"]


def hand_cards(preview: Previewer) -> list[HandCard]:
    if not preview.legal(steps.Sell):
        return []
    cards, picked = [], list(preview.turn_state.picks)
    for letter, name in zip("abcd", preview.actor.hand, strict=False):
        if name in picked:
            picked.remove(name)  # A drafted hand can hold twins, and a pick uses up only one.
        else:
            cards.append(HandCard(preview, letter, preview.content.cards[name]))
    return cards


def sale_bonus(preview: Previewer) -> str:
    payers = [card for card in map(preview.card, preview.racer.parts) if card.discard_bonus]
    sales = [s for s in preview.legal(steps.Sell) if not preview.content.cards[s.card].is_boost]
    if not (payers and sales):
        return ""
    paid = listed(f"{descriptions.group_in_words(c.discard_bonus)} from {c.name}" for c in payers)
    sale = preview.offer(sales[0], "")
    outcome = ", ".join(filter(None, (sale.outcome, sale.warning)))
    return f"Bonus for selling a part: {paid}{f' ({outcome})' if outcome else ''}."


def roll(preview: Previewer) -> Offer | None:
    """The end of an express turn's build."""
    if not preview.legal(steps.Roll):
        return None
    offer = preview.offer(steps.Roll(), "Roll my dice")
    return offer if offer.rolls else replace(offer, label="Race with no dice")


def vents(preview: Previewer) -> list[OfferGroup]:
    groups: list[OfferGroup] = []
    for part in preview.racer.parts if preview.legal(steps.Vent) else ():
        whole: list[Offer] = []
        partly: list[Offer] = []
        for step in preview.legal(steps.Vent):
            if step.part == part_name(preview.racer, part):
                taken = (step.by or pips(step.dice[0])) - preview.turn_state.spare_pip
                cogs = -(-taken // PIPS_PER_COG)
                text = f"Lower by {step.by}" if step.by else "Vent"
                label = f"{text} for {count(cogs, 'cog') if cogs else 'free'}"
                (partly if step.by else whole).append(plain_offer(step, label, step.dice))
        card = preview.card(part)
        offers, more = whole or partly, partly if whole else []
        groups.append(OfferGroup(card.name, offers, face(card), more, parts=[part.number]))
    return groups


def give_backs(preview: Previewer) -> list[OfferGroup]:
    if preview.state.wait != "short-deck":
        return []
    groups = []
    for step in preview.legal(steps.Discard):
        discarded = preview.after(step).turn_state.discarded
        card = preview.content.cards[discarded[len(preview.turn_state.discarded)]]
        groups.append(OfferGroup(card.name, [preview.verb_offer(step, "Discard")], face(card)))
    return groups
