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


def race(view: Evaluator, offer: LegalSteps) -> Step | None:
    if steps.GearUp in offer.kinds and (gear := _gear(view, offer)):
        return gear
    lit = steps.Bulb in offer.kinds
    if lit and not _bulb_should_wait(view) and view.bulb() > 0:
        return steps.Bulb()
    if not _CHALLENGES.isdisjoint(offer.kinds) and (challenge := _challenge(view, offer.choices)):
        return challenge
    placements = plan(view)
    # With no later move to carry the pawn off a jump, this one must clear it.
    jump_ahead = view.me.space <= view.road.last_jump
    if jump_ahead and sum(p.traits.makes_dice or p.traits.moves for p in placements) == 1:
        placements = plan(view, final=True)
    if steps.Reroll in offer.kinds and (reroll := _reroll(view, placements)):
        return reroll
    # There is one run a Race, so it waits for the dice that are still to be made.
    can_run = steps.Run in offer.kinds and not any(p.traits.makes_dice for p in placements)
    if can_run and (run := projects.run(view, placements, offer)):
        return run
    if not placements:
        return steps.Bulb() if lit and view.bulb() > 0 else None
    return _first_step(
        view, min(placements, key=lambda placement: _priority(view, placement)), offer
    )


def _gear(view: Evaluator, offer: LegalSteps) -> Step | None:
    for step in offer.of(steps.GearUp):
        part, gear = view.part(step.part), max(step.slot - 1, 0)
        fitted, free = view.parts[part.number], view.free_slots(part)
        card = fitted.card
        uses = view.me.bulb if card.bulb else free and sum(takes(free, d) for d in view.me.pool)
        if not uses:
            continue
        more = (
            rate_card(as_fitted(card, (gear,), len(view.parts)), view.prices).worth - fitted.worth
        )
        uses = min(uses, len(free) or 1)
        if more * (uses + GEAR_USES * view.rounds_left) > view.cog * card.gears[gear].cogs:
            return step
    return None


def _bulb_should_wait(view: Evaluator) -> bool:
    """A bulb that only clears slots does more once they are filled."""
    tags = {tag for bulb in view.machine.bulbs for tag in bulb.tags}
    return "clears slots" in tags and tags.isdisjoint({"makes dice", "raises dice", "reinforces"})


def _priority(view: Evaluator, placement: Placement) -> tuple[bool, bool, int, float]:
    """Make dice first, mend before moving if the gauge has room, and clear slots once filled."""
    does = placement.traits
    stage = int(does.moves)
    if not does.moves and "reinforces" in does.tags and view.me.gauge >= GAUGE_TOP - 1:
        stage = 2
    # Of two moves, the one that suits the next spaces better than it suits most.
    fit = placement.worth / len(placement.dice) - does.worth
    return not does.makes_dice, "discards dice" in does.tags, stage, -fit


def _first_step(view: Evaluator, placement: Placement, offer: LegalSteps) -> Step | None:
    part, fitted, dice, raises, _ = placement
    if raises:
        return steps.Raise(min(dice, key=lambda die: pips(die) - top_face(die)))
    dice, names = dice if fitted.card.number else dice[:1], (part.card, str(part.number))
    # Where a fusion die could take either of two slots, the first way will do.
    for step in offer.choices:
        if type(step) is steps.Use and step.dice == dice and step.part in names:
            return step
    return None


def _reroll(view: Evaluator, placements: Sequence[Placement]) -> Step | None:
    """A 1 or a 2 that is bound for a numbered slot, or could fill one, when cogs are cheap."""
    for die in sorted({die for die in view.me.pool if die[1:] in ("1", "2")}):
        bound = [p for p in placements if die in p.dice]
        if any(p.raises or not p.traits.card.number for p in bound):
            continue
        taken = [p.part.number for p in placements]
        takers = [p.traits for p in bound] or [
            fitted
            for free, part, fitted in view.open_parts
            if die[0] in free and part.number not in taken
        ]
        used = pips(die) / MEAN_PIPS if bound else 0
        for fitted in takers:
            if fitted.worth * (1 - used) > REROLL * view.cog and view.firing(fitted) > 0:
                return steps.Reroll((die,))
    return None


def _challenge(view: Evaluator, choices: Sequence[Step]) -> Step | None:
    """Fares are listed from the lowest die up, so the first is the one to pay."""
    for step in choices:
        match step:
            case steps.Buy(colour):
                _, price = track.SUPPLIERS[view.track[view.me.space].challenge]
                if view.new_dice(LETTERS[colour], 1) > view.cog * price:
                    return step
            case steps.Rails():
                smooth = view.me.glide or view.track[view.me.space].challenge == "smooth-rails"
                if move_worth(view, track.RAILS_MOTION, track.RAILS_MOTION * smooth) > 0:
                    return step
            case steps.Pony(die) if view.is_spare(die[0]) or pips(die) < MEAN_PIPS:
                return step
    return None
