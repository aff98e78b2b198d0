"""Offers to leave a card ready for a rival's attack, and to take one back."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.effects import has_tag, tags_of
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.standing_answers import SAVES, best_use
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.offers.offer import Offer, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


class ReadyCard(NamedTuple):
    name: str
    cancel: Offer


def offers(preview: Previewer) -> tuple[list[Offer], list[Offer]]:
    """Those worth pressing on the player, and the rest.

    The first are for cards that reinforce, in a Race where one attack could cost a part.
    An answer stands until it is used, and no damage costs parts sooner but at the gauge's bottom.
    """
    racer, pressing, others = preview.racer, list[Offer](), list[Offer]()
    at_risk = preview.state.racing and racer.gauge < _hardest_hit(preview.content)
    for step in preview.legal(steps.IfHit):
        card = preview.content.cards[step.card or racer.project]
        use = best_use(preview.content, card.id, racer.level)
        side = next(side for side in card.sides(racer.level) if use in tags_of(side))
        label = f"{'Play' if step.card else 'Reveal'} {card.name} if I am hit"
        gives = descriptions.group_in_words(side)
        if at_risk and use == "reinforces":
            pressing.append(replace(plain_offer(step, label), outcome=gives))
        else:
            outcome = f"{gives}, to save {SAVES[use]}"
            others.append(replace(plain_offer(step, label), outcome=outcome))
    return pressing, others


def left_ready(preview: Previewer) -> list[ReadyCard]:
    found = []
    for step in preview.legal(steps.CancelIfHit):
        name = preview.content.cards[step.card or preview.racer.project].name
        found.append(ReadyCard(name, plain_offer(step, "Cancel that")))
    return found


@lru_cache(maxsize=64)
def _hardest_hit(content: Content) -> int:
    effects = (effect for card in content.cards.values() for effect in card.effects)
    return max((effect.amount for effect in effects if has_tag(effect, "hits")), default=0)
