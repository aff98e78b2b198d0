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
from games.engines.steampunk_rally.rules.invention import takes
from games.engines.steampunk_rally.rules.state import GAUGE_TOP

GEAR_USES = 0.5  # in each round to come
REROLL = 1.2  # what a new roll must promise, in cogs
_CHALLENGES = frozenset({steps.Buy, steps.Rails, steps.Pony})


def race(position: Evaluator, legal: LegalSteps) -> Step | None:
    if steps.GearUp in legal.kinds and (gear := _gear(position, legal)):
        return gear
    lit = steps.Bulb in legal.kinds
    if lit and not _bulb_should_wait(position) and position.bulb() > 0:
        return steps.Bulb()
    if not _CHALLENGES.isdisjoint(legal.kinds) and (
        challenge := _challenge(position, legal.choices)
    ):
        return challenge
    placements = plan(position)
    # With no later move to carry the pawn off a jump, this one must clear it.
    jump_ahead = position.me.space <= position.distances.last_jump
    if jump_ahead and sum(p.rated.makes_dice or p.rated.moves for p in placements) == 1:
        placements = plan(position, final=True)
    if steps.Reroll in legal.kinds and (reroll := _reroll(position, placements)):
        return reroll
    # There is one run a Race, so it waits for the dice that are still to be made.
    can_run = steps.Run in legal.kinds and not any(p.rated.makes_dice for p in placements)
    if can_run and (run := projects.run(position, placements, legal)):
        return run
    if not placements:
        return steps.Bulb() if lit and position.bulb() > 0 else None
    return _first_step(
        position, min(placements, key=lambda placement: _priority(position, placement)), legal
    )


def _gear(position: Evaluator, legal: LegalSteps) -> Step | None:
    for step in legal.of(steps.GearUp):
        part, gear = position.part(step.part), max(step.slot - 1, 0)
        rated, free = position.parts[part.number], position.free_slots(part)
        card = rated.card
        uses = (
            position.me.bulb
            if card.bulb
            else free and sum(takes(free, d) for d in position.me.pool)
        )
        if not uses:
            continue
        more = (
            rate_card(as_fitted(card, (gear,), len(position.parts)), position.prices).worth
            - rated.worth
        )
        uses = min(uses, len(free) or 1)
        if more * (uses + GEAR_USES * position.rounds_left) > position.cog * card.gears[gear].cogs:
            return step
    return None


def _bulb_should_wait(position: Evaluator) -> bool:
    """A bulb that only clears slots does more once they are filled."""
    tags = {tag for bulb in position.invention.bulbs for tag in bulb.tags}
    return "clears slots" in tags and tags.isdisjoint({"makes dice", "raises dice", "reinforces"})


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
