"""How `steady` races: the bulb, challenges, dice and cogs."""

from collections.abc import Sequence

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots.steady import projects
from games.engines.steampunk_rally.bots.steady.legal_steps import LegalSteps
from games.engines.steampunk_rally.bots.steady.placing import Placement, plan
from games.engines.steampunk_rally.bots.valuation.cards import rate_card
from games.engines.steampunk_rally.bots.valuation.evaluator import Evaluator
from games.engines.steampunk_rally.bots.valuation.moves import move_worth
from games.engines.steampunk_rally.bots.valuation.prices import MEAN_PIPS, as_fitted
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.content.dice import LETTERS, pips, top_face
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.state import GAUGE_TOP, Part

GEAR_USES = 0.75  # in each round to come
REROLL = 1.25  # what a new roll must promise, in cogs
_CHALLENGES = frozenset({steps.Buy, steps.Rails, steps.Pony})


def race(position: Evaluator, legal: LegalSteps) -> Step | None:
    lit = steps.Bulb in legal.kinds
    if lit and not _bulb_should_wait(position) and (bulb := _bulb(position, legal)):
        return bulb
    if not _CHALLENGES.isdisjoint(legal.kinds) and (
        challenge := _challenge(position, legal.choices)
    ):
        return challenge
    # Damage that the bulb is going to mend need not be feared.
    ahead = position.mended_by(_bulb_repairs(position)) if lit else position
    placements = plan(ahead)
    # With no later move to carry the pawn off a jump, this one must clear it.
    jump_ahead = position.me.space <= position.distances.last_jump
    if jump_ahead and sum(p.rated.makes_dice or p.rated.moves for p in placements) == 1:
        placements = plan(ahead, final=True)
    if lit and not placements and (bulb := _bulb(position, legal)):
        return bulb
    if steps.Reroll in legal.kinds and (reroll := _reroll(position, placements)):
        return reroll
    # There is one run a Race, so it waits for the dice that are still to be made.
    can_run = steps.Run in legal.kinds and not any(p.rated.makes_dice for p in placements)
    if can_run and (run := projects.run(position, placements, legal)):
        return run
    if not placements:
        return None
    first = min(placements, key=lambda placement: _priority(position, placement))
    gear = _gear(position, legal, first.part, len(first.dice))
    return gear or _first_step(position, first, legal)


def _bulb(position: Evaluator, legal: LegalSteps) -> Step | None:
    if steps.GearUp in legal.kinds:
        for part, rated in zip(position.me.parts, position.parts.values(), strict=True):
            if rated.card.bulb and (gear := _gear(position, legal, part, 1)):
                return gear
    return steps.Bulb() if position.bulb() > 0 else None


def _gear(position: Evaluator, legal: LegalSteps, part: Part, uses: int) -> Step | None:
    """A gear is filled just before its part fires, when its first uses are certain."""
    rated = position.parts[part.number]
    for step in legal.of(steps.GearUp) if rated.card.gears else ():
        if position.part(step.part) is not part:
            continue
        gear = max(step.slot - 1, 0)
        geared = rate_card(as_fitted(rated.card, (gear,), len(position.parts)), position.prices)
        gain = (geared.worth - rated.worth) * (uses + GEAR_USES * position.rounds_left)
        if gain > position.cog * rated.card.gears[gear].cogs:
            return step
    return None


def _bulb_repairs(position: Evaluator) -> int:
    return max(-sum([max(s.damage for s in bulb.sides) for bulb in position.invention.bulbs]), 0)


def _bulb_should_wait(position: Evaluator) -> bool:
    """It does more once the gauge has room for its repairs, and there are slots to clear."""
    tags = {tag for bulb in position.invention.bulbs for tag in bulb.tags}
    if "raises dice" in tags:
        return False
    if "reinforces" in tags and position.me.gauge + _bulb_repairs(position) > GAUGE_TOP:
        return True
    if "clears slots" not in tags or position.me.gauge < 0:
        return False
    return "makes dice" not in tags or not position.removable_dice


def _priority(position: Evaluator, placement: Placement) -> tuple[bool, bool, int, float]:
    """Lowest goes first: make dice, reinforce if the gauge has room, move, then clear slots."""
    rated = placement.rated
    stage = int(rated.moves)
    if not rated.moves and "reinforces" in rated.tags and position.me.gauge >= GAUGE_TOP - 1:
        stage = 2
    # Of two moves, the one that suits the next spaces better than it suits most.
    fit = placement.worth / len(placement.dice) - rated.worth
    return not rated.makes_dice, "discards dice" in rated.tags, stage, -fit


def _first_step(position: Evaluator, placement: Placement, legal: LegalSteps) -> Step | None:
    part, rated, dice, raises, _ = placement
    if raises:
        return steps.Raise(min(dice, key=lambda die: pips(die) - top_face(die)))
    dice, names = dice if rated.card.number else dice[:1], (part.card, str(part.number))
    # Where a fusion die could take either of two slots, the first way will do.
    for step in legal.choices:
        if type(step) is steps.Use and step.dice == dice and step.part in names:
            return step
    return None


def _reroll(position: Evaluator, placements: Sequence[Placement]) -> Step | None:
    """A 1 or a 2 that is bound for a numbered slot, or could fill one, when cogs are cheap."""
    for die in sorted({die for die in position.me.pool if die[1:] in ("1", "2")}):
        bound = [p for p in placements if die in p.dice]
        if any(p.raises or not p.rated.card.number for p in bound):
            continue
        taken = [p.part.number for p in placements]
        takers = [p.rated for p in bound] or [
            rated
            for free, part, rated in position.open_parts
            if die[0] in free and part.number not in taken
        ]
        used = pips(die) / MEAN_PIPS if bound else 0
        for rated in takers:
            if rated.worth * (1 - used) > REROLL * position.cog and position.firing(rated) > 0:
                return steps.Reroll((die,))
    return None


def _challenge(position: Evaluator, choices: Sequence[Step]) -> Step | None:
    """Fares are listed from the lowest die up, so the first is the one to pay."""
    for step in choices:
        match step:
            case steps.Buy(colour):
                _, price = track.SUPPLIERS[position.track[position.me.space].challenge]
                if position.new_dice(LETTERS[colour], 1) > position.cog * price:
                    return step
            case steps.Rails():
                smooth = (
                    position.me.glide
                    or position.track[position.me.space].challenge == "smooth-rails"
                )
                if move_worth(position, track.RAILS_MOTION, track.RAILS_MOTION * smooth) > 0:
                    return step
            case steps.Pony(die) if position.is_spare(die[0]) or pips(die) < MEAN_PIPS:
                return step
    return None
