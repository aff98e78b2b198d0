"""Offers in the Race that fire no card: challenge spaces, and cogs spent on dice."""

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.offers.offer import OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


def challenge_here(preview: Previewer) -> list[OfferGroup]:
    _, price = track.SUPPLIERS.get(preview.actor.space.challenge, ("", 0))
    cogs = "a cog" if price == 1 else count(price, "cog")
    offers = [
        preview.offer(s, f"Buy 1 {s.colour} die for {cogs}") for s in preview.legal(steps.Buy)
    ]
    offers += [
        preview.offer(s, f"Pay {s.die}: move {track.RAILS_MOTION}")
        for s in preview.legal(steps.Rails)
    ]
    offers += [
        preview.offer(s, f"Pay {s.die}: {track.PONY_COGS} cogs") for s in preview.legal(steps.Pony)
    ]
    return [
        OfferGroup(
            track.CHALLENGES.get(preview.actor.space.challenge, ""), offers, note="you are here"
        )
    ]


def cog_uses(preview: Previewer) -> list[OfferGroup]:
    groups = []
    for reroll in preview.legal(steps.Reroll):
        turns = {"−1": steps.Lower(reroll.dice[0]), "+1": steps.Raise(reroll.dice[0])}
        offers = [
            plain_offer(step, text) for text, step in turns.items() if step in preview.choices
        ]
        groups.append(
            OfferGroup("", [*offers, preview.verb_offer(reroll, "Reroll")], dice=reroll.dice)
        )
    return groups


def misfire(preview: Previewer) -> str:
    """A warning, if the last step placed too few pips to fire its part."""
    if (
        not preview.turn_state.events
        or (event := preview.turn_state.events[-1]).kind != "too-few-pips"
    ):
        return ""
    dice, part, needed = event.facts
    return f"{part} needs {needed} pips at once, so {dice} fired nothing. You can undo that."
