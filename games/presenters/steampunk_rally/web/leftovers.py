"""What the end of the Race does with dice: storing some, and washing one out in a canal."""

from itertools import combinations

from games.engines.steampunk_rally.content.dice import Die, dice_in_words, removable
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.lookup import part_name
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn
from games.presenters.steampunk_rally.offers.offer import OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


def storage(preview: Previewer, end: EndOfTurn) -> OfferGroup | None:
    """Every other way to fill the storage, and leaving it empty. It stays open after a choice."""
    if not (room := len(end.stored(None))):
        return None
    kept = sorted(end.stored(preview.racer.store))
    ways: dict[tuple[str, ...], tuple[Die, ...]] = {}
    for dice in combinations(sorted(preview.racer.pool), room):
        ways.setdefault(tuple(die[0] for die in dice), dice)
    offers = [
        plain_offer(steps.Store(dice), f"Store {dice_in_words(colours) or 'nothing'}")
        for colours, dice in (ways | {(): ()}).items()
        if list(colours) != kept
    ]
    return OfferGroup(f"You will store {dice_in_words(kept) or 'nothing'}.", offers)


def canal(preview: Previewer, names: dict[int, str]) -> OfferGroup | None:
    racer = preview.racer
    placed = [(part, die) for part in racer.parts for die in dict.fromkeys(removable(part.dice))]
    if preview.actor.space.challenge != "canal" or not placed:
        return None
    chosen = invention.die_to_wash_out(preview.content, racer)
    offers = [
        plain_offer(
            steps.Canal(die, part_name(racer, part)), f"Wash {die} off {names[part.number]}"
        )
        for part, die in placed
        if (part, die) != chosen
    ]
    if chosen is None:
        return OfferGroup("The canal will wash no die off.", offers)
    offers.append(plain_offer(steps.Canal(""), "Wash no die off"))
    return OfferGroup(f"The canal will wash {chosen[1]} off {names[chosen[0].number]}.", offers)
