"""When `steady` plays a boost, or reveals its secret project."""

from collections.abc import Iterator

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots.steady.legal_steps import LegalSteps
from games.engines.steampunk_rally.bots.steady.projects import at_level
from games.engines.steampunk_rally.bots.valuation.cards import RatedCard
from games.engines.steampunk_rally.bots.valuation.evaluator import Evaluator
from games.engines.steampunk_rally.rules import steps

PATIENCE = 1.05  # a boost is held until it would give this much of its usual worth
FRAIL = 2  # the damage that would blow it up, when even a secret project is worth spending


def boost(position: Evaluator, legal: LegalSteps, *, closing: bool = False) -> Step | None:
    """`closing` says that the seat has nothing else left to do in this wait."""
    if steps.Play not in legal.kinds and steps.Reveal not in legal.kinds:
        return None
    return next(
        (s for s, card in _plays(position, legal) if _is_time(position, s, card, closing)), None
    )


def rescue(position: Evaluator, legal: LegalSteps) -> Step | None:
    """At a last chance only the gauge matters."""
    if not (position.own.loss and position.own.loss.explodes):
        return None
    return next((step for step, card in _plays(position, legal) if "reinforces" in card.tags), None)


def standing_answer(position: Evaluator, legal: LegalSteps) -> Step | None:
    """A boost is worth a part. A secret project is kept for an explosion with no last chance."""
    me = position.me
    frail = position.seen.express and len(me.parts) + me.gauge <= FRAIL
    for step in legal.of(steps.IfHit):
        if step.card or frail:
            card = position.rate(step.card) if step.card else at_level(position, me.level)
            if "protects" in card.tags:
                return step
    return None


def _plays(position: Evaluator, legal: LegalSteps) -> Iterator[tuple[Step, RatedCard]]:
    for step in legal.of(steps.Play):
        yield step, position.rate(step.card)
    if steps.Reveal in legal.kinds:
        yield steps.Reveal(), at_level(position, position.me.level)


def _is_time(position: Evaluator, step: Step, played: RatedCard, closing: bool) -> bool:
    card, tags = played.card, played.tags
    if isinstance(step, steps.Play) and card.is_shield:
        # Holding it ready is free, but does not stop rivals who are later in the play order.
        armed = sum(rival.boosts for rival in position.rivals)
        outright = position.last_round or armed > len(position.rivals)
        return bool(armed) and not position.me.shielded and step.if_needed != outright
    if card.tiers and position.me.level < card.tiers[-1].level:
        # It can still grow. But one that does nothing for the last Race must not wait for it.
        lasting = tags.isdisjoint({"moves", "makes dice", "pushes"})
        if not (position.last_round or (lasting and position.rounds_left <= 1)):
            return False
    if tags == {"makes cogs"}:
        return True  # cogs keep, and may be wanted for venting
    if position.seen.wait != "race" and card.timing != "vent":
        return False
    now_or_never = position.last_round and (closing or card.timing == "vent" or played.makes_dice)
    wanted = 0 if now_or_never else PATIENCE * position.style.thrift * played.worth
    return position.firing(played, final=closing) > wanted
