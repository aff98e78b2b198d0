"""Offers in the Race that fire no card: challenge spaces, and cogs spent on dice."""

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.offers.offer import OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


def challenge_here(preview: Previewer) -> list[OfferGroup]:
    here, offer, legal = preview.actor.space.challenge, preview.offer, preview.legal
    _, price = track.SUPPLIERS.get(here, ("", 0))
    cogs = "a cog" if price == 1 else count(price, "cog")
    offers = [offer(s, f"Buy 1 {s.colour} die for {cogs}") for s in legal(steps.Buy)]
    offers += [offer(s, f"Pay {s.die}: move {track.RAILS_MOTION}") for s in legal(steps.Rails)]
    offers += [offer(s, f"Pay {s.die}: {track.PONY_COGS} cogs") for s in legal(steps.Pony)]
    return [OfferGroup(track.CHALLENGES.get(here, ""), offers, note="you are here")]


def bought_with_a_die(step: steps.Rails | steps.Pony) -> str:
    if isinstance(step, steps.Rails):
        return f"Move {track.RAILS_MOTION}"
    return count(track.PONY_COGS, "cog")


def cog_uses(preview: Previewer) -> list[OfferGroup]:
    groups = []
    for reroll in preview.legal(steps.Reroll):
        changes = {"−1": steps.Lower(reroll.dice[0]), "+1": steps.Raise(reroll.dice[0])}
        offers = [plain_offer(s, text) for text, s in changes.items() if s in preview.choices]
        offers.append(preview.verb_offer(reroll, "Reroll"))
        groups.append(OfferGroup("", offers, dice=reroll.dice))
    return groups


def misfire(preview: Previewer) -> str:
    """A warning, if the last step placed too few pips to fire its part."""
    events = preview.turn_state.events
    if not events or events[-1].kind != "too-few-pips":
        return ""
    dice, part, needed = events[-1].facts
    return f"{part} needs {needed} pips at once, so {dice} fired nothing. You can undo that."
