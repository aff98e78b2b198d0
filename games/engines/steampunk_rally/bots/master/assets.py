"""What a racer has as a round opens, as named numbers for `master` to price.

They name no card, so the prices serve for a pack's cards too.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from games.engines.steampunk_rally.bots.valuation.cards import rate_card
from games.engines.steampunk_rally.bots.valuation.estimate import (
    SlotGroup,
    race_worth,
    round_worth,
    slots_of,
)
from games.engines.steampunk_rally.bots.valuation.inventions import RatedInvention, rate_invention
from games.engines.steampunk_rally.bots.valuation.paths import Distances
from games.engines.steampunk_rally.bots.valuation.prices import (
    COLOUR_INDEX,
    LAST_ROUND,
    USUAL,
    group_worth,
    repetitions,
    usual_amount,
)
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card, Group
from games.engines.steampunk_rally.content.dice import FUSION, pips
from games.engines.steampunk_rally.effects import KINDS
from games.engines.steampunk_rally.effects.worth import Prices
from games.engines.steampunk_rally.rules.actions.draft_steps import PIPS_PER_COG
from games.engines.steampunk_rally.rules.state import Racer

Assets = defaultdict[str, float]

DRAFTED_DICE, DRAFTED_COGS = 1.3, 1.5  # what a draft brings: dice of each colour, and cogs
TERRAIN = 0.5  # the damage in a space of track


def assets(content: Content, distances: Distances, racer: Racer) -> Assets:
    build = tuple([(part.number, part.card, part.geared) for part in racer.parts])
    invention = rate_invention(content, build, USUAL)
    held = defaultdict(float, _of_the_invention(invention))
    _add_supplies(held, racer)
    _add_secrets(held, content, racer)
    held["next round"] = _next_round(racer, invention, USUAL)
    burst = _next_round(racer, rate_invention(content, build, LAST_ROUND), LAST_ROUND)
    held["next burst"] = burst
    # Motion is of use only so far as the invention can take the terrain, and the other way round.
    hull = max(len(racer.parts) - 1 + racer.gauge, 0)
    bearable = (hull + 0.5 * held["slots' reinforce"] + held["bulb's reinforce"]) / TERRAIN
    pace = 0.6 * held["slots' motion"] + held["bulb's motion"] + 1
    held["hull, root"] = hull**0.5
    held["bearable motion"] = bearable * pace / (bearable + pace)
    held["bearable burst"] = hull * max(burst, 0) / (hull + max(burst, 0) + 1)
    here = distances.track[racer.space]
    held["way to go"] = here.to_go
    held["terrain ahead"] = distances.remaining(racer.space, None, False) - here.to_go
    held["at a supplier"] = here.challenge in track.SUPPLIERS
    held["at rails"] = here.challenge in track.RAILS
    return held


@lru_cache(maxsize=512)
def _of_the_invention(invention: RatedInvention) -> dict[str, float]:
    held: Assets = defaultdict(float)
    parts = list(invention.parts.values())
    for part in parts:
        card = part.card
        if card.bulb:
            _add_output(held, "bulb's", card, 1)
        elif card.slots:
            # A part's later slots are filled less often than its first.
            _add_output(held, "slots'", card, repetitions(card) * len(card.slots) ** 0.6)
        held["slots"] += len(card.slots)
        held["sale bonus"] += part.sale_bonus
        held["overcharge"] += group_worth(card.overcharge, USUAL)
        held["gears"] += len(card.gears)
    for kind in "motion", "smooth", "reinforce", "dice", "cogs":
        held[f"{kind}, root"] = (held[f"slots' {kind}"] + 1.5 * held[f"bulb's {kind}"] + 1) ** 0.5
    held["parts"] = len(parts)
    held["parts up to 3"] = min(len(parts), 3)
    held["storage"] = min(invention.storage, 4)
    held["colours"] = len({colour for part in parts if part.moves for colour in part.card.slots})
    held["usual round"] = round_worth(parts, USUAL)
    return held


def _add_output(held: Assets, source: str, card: Card, times: float) -> None:
    # Being free to choose a side is worth more than their mean.
    share = times / max(len(card.groups), 1) ** 0.7
    for group in card.groups:
        for effect in group:
            held[f"{source} {KINDS[effect.kind].asset}"] += share * usual_amount(effect)


def _add_supplies(held: Assets, racer: Racer) -> None:
    placed = [pips(die) for part in racer.parts for die in part.dice if die[0] != FUSION]
    held["placed dice"], held["placed pips"] = len(placed), sum(placed)
    held["pips past venting"] = max(sum(placed) - PIPS_PER_COG * (racer.cogs + DRAFTED_COGS), 0)
    held["fused slots"] = sum([len(part.fused) for part in racer.parts])
    held["dice in hand"] = len(racer.pool) + sum([len(part.stored) for part in racer.parts])
    held["gauge"] = racer.gauge
    for most in 3, 7, 15:
        held[f"cogs up to {most}"] = min(racer.cogs, most)


def _add_secrets(held: Assets, content: Content, racer: Racer) -> None:
    for name in racer.stash:
        boost = content.cards[name]
        _add_output(held, "boosts'", boost, 1)
        held["boosts"] += 1
        held["boosts' worth"] += rate_card(boost, USUAL).worth
    if racer.project:
        project = content.cards[racer.project]
        top = project.tiers[-1]
        held["project"] = _best(project.sides(racer.level))
        held["project's promise"] = _best(top.groups) * min(racer.level / top.level, 1)
        held["project kept"] = 1


def _best(groups: Iterable[Group]) -> float:
    return max([group_worth(group, USUAL) for group in groups], default=0)


def _next_round(racer: Racer, invention: RatedInvention, prices: Prices) -> float:
    """What the parts should make, clogged as they are, with these cogs and a draft's dice."""
    slots: list[SlotGroup] = []
    held = "".join(racer.pool)
    for part, rated in zip(racer.parts, invention.parts.values(), strict=True):
        if rated.card.slots:
            slots += slots_of(rated, tuple(part.dice), part.fused, prices)
        held += "".join(part.stored)
    dice = [held.count(colour) + DRAFTED_DICE * (colour != FUSION) for colour in COLOUR_INDEX]
    ventable = PIPS_PER_COG * (racer.cogs + DRAFTED_COGS)
    return race_worth(slots, invention.bulbs, dice, ventable, prices)[0]
