"""What ending the Race will do, and the choices in it: dice to store and parts to scrap."""

from dataclasses import dataclass

from games.engines.core.contract import Step
from games.engines.steampunk_rally.content.dice import dice_in_words, removable
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.lookup import part_name
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer, artifact_here


@dataclass(frozen=True)
class ScrapRow:
    face: CardFace
    number: int
    first: Offer | None
    discard: Offer | None


def ending_notes(preview: Previewer, end: EndOfTurn) -> list[OfferGroup]:
    notes = [*_storage(preview, end), *_canal(preview, end), *event_card(end)]
    # The warning about scrapped parts already mentions rivals' cards.
    if notes and not (preview.state.solo or end.event("scrapped")):
        notes[-1].heading += " A rival's card may yet change that."
    return notes


def _storage(preview: Previewer, end: EndOfTurn) -> list[OfferGroup]:
    if not (kept := end.stored(preview.racer.store)):
        return []
    ways = preview.legal(steps.Store)
    if end.event("scrapped") and preview.racer.store is None:
        # The legal steps omit the default choice, but damage may change that, so offer it too.
        ways = [steps.Store(tuple(invention.dice_to_store(preview.content, preview.racer))), *ways]
    offers: dict[str, Offer] = {}
    for way in ways:
        dice = end.stored([die[0] for die in way.dice])
        offers.setdefault("".join(sorted(dice)), plain_offer(way, f"Store {dice_in_words(dice)}"))
    offers.pop("".join(sorted(kept)), None)
    return [OfferGroup(f"You will store {dice_in_words(kept)}.", list(offers.values()))]


def _canal(preview: Previewer, end: EndOfTurn) -> list[OfferGroup]:
    if not (washed := end.event("washed-out")):
        return []
    racer = preview.racer
    # The legal steps end once a die is named, but the player may change that choice.
    can_choose = racer.canal is not None or preview.legal(steps.Canal)
    chosen = invention.die_to_wash_out(preview.content, racer)
    others = [
        plain_offer(steps.Canal(die, part_name(racer, part)), f"off {card.name} instead", [die])
        for part, card in zip(racer.parts, map(preview.card, racer.parts), strict=True)
        for die in dict.fromkeys(removable(part.dice))
        if can_choose and (part, die) != chosen
    ]
    die, name = washed.facts
    return [OfferGroup(f"The canal will wash {die} off {name}.", others)]


def event_card(end: EndOfTurn) -> list[OfferGroup]:
    here = end.space.challenge
    # An exploded racer is moved before event cards are met, to a space that is not yet known.
    if here not in ("artifact", "tripod") or end.racer.exploded or not end.has_upkeep:
        return []
    if card := artifact_here(end):
        effects = descriptions.effects_in_words(card)
        return [OfferGroup(f"Here you will meet {card.name}: {effects}.", [])]
    unknown = "this zone's artifact, good or bad" if here == "artifact" else "a tripod, mostly bad"
    return [OfferGroup(f"Here you will draw {unknown}.", [])]


def can_scrap(preview: Previewer) -> bool:
    busy = preview.state.wait == "short-deck" or preview.turn_state.queue
    if busy or len(preview.racer.parts) < 2:
        return False
    return bool(preview.legal(steps.Discard) or preview.state.last_chance)


def scrap_rows(preview: Previewer) -> list[ScrapRow]:
    racer, rows = preview.racer, []
    order = invention.scrap_order(preview.content, racer)
    for part in order:
        names = [part_name(racer, other) for other in sorted(order, key=lambda o: o is not part)]
        first = None if part is order[0] else plain_offer(steps.Scrap(tuple(names)), "Lose first")
        drop: Step = steps.Discard(names[0])
        discard = preview.offer(drop, "Discard now") if drop in preview.choices else None
        rows.append(ScrapRow(face(preview.card(part)), part.number, first, discard))
    return rows
