"""Offers to leave a card ready for a rival's attack, as an express Race ends."""

from functools import lru_cache

from msgspec.structs import replace

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.effects import has_tag, tags_of
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.offer import Offer, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


def offers(preview: Previewer) -> list[Offer]:
    """For each card that reinforces, if one attack could cost the racer a part."""
    racer, found = preview.racer, []
    if racer.gauge >= _hardest_hit(preview.content):
        return []
    for step in preview.legal(steps.IfHit):
        card = preview.content.cards[step.card or racer.project]
        mending = (side for side in card.sides(racer.level) if "reinforces" in tags_of(side))
        if side := next(mending, None):
            label = (
                f"Play {card.name} if I am hit" if step.card else f"Reveal {card.name} if I am hit"
            )
            gives = descriptions.group_in_words(side)
            found.append(replace(plain_offer(step, label), outcome=gives))
    return found


def left_ready(preview: Previewer) -> list[CardFace]:
    """The cards that the seat has left ready, and still holds."""
    held = (*preview.racer.stash, preview.racer.project)
    ready = (standing.card for standing in preview.turn_state.if_hit)
    return [face(preview.content.cards[card]) for card in ready if card in held]


@lru_cache(maxsize=64)
def _hardest_hit(content: Content) -> int:
    effects = (effect for card in content.cards.values() for effect in card.effects)
    return max((effect.amount for effect in effects if has_tag(effect, "hits")), default=0)
