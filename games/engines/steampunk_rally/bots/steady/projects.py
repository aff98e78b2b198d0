"""How `steady` feeds its secret project."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots.steady.legal_steps import LegalSteps
from games.engines.steampunk_rally.bots.steady.placing import Placement
from games.engines.steampunk_rally.bots.valuation.cards import RatedCard, rate_card
from games.engines.steampunk_rally.bots.valuation.evaluator import Evaluator
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import Die, pips, showing
from games.engines.steampunk_rally.rules import steps

REACH = 0.95  # a level is priced by the top tier, which it may never get to


def at_level(position: Evaluator, level: int) -> RatedCard:
    """The project as a card that gives what revealing it there would."""
    return rate_card(
        _revealed(position.content.cards[position.own.project], level), position.prices
    )


@lru_cache(maxsize=1024)
def _revealed(card: Card, level: int) -> Card:
    return replace(card, groups=card.sides(level))


def run(position: Evaluator, placements: Sequence[Placement], legal: LegalSteps) -> Step | None:
    """The run that is worth most over what its dice would otherwise do, or a cog to lengthen it."""
    wanted = {die: p.worth / len(p.dice) for p in placements for die in p.dice}
    spare = position.me.pool[:]
    for placement in placements:
        for die in placement.dice:
            spare.remove(die)
    length = _longest(spare)
    turns: list[steps.Raise | steps.Lower] = [*legal.of(steps.Raise), *legal.of(steps.Lower)]
    for step in turns if len(spare) > length else ():
        if step.die in spare:
            dice = spare[:]
            dice.remove(step.die)
            by = 1 if isinstance(step, steps.Raise) else -1
            longer = _longest([*dice, showing(step.die, pips(step.die) + by)])
            if (
                longer > length
                and _levels(position, longer) - _levels(position, length) > position.cog
            ):
                return step

    runs = legal.of(steps.Run)
    levels = {size: _levels(position, size) for size in {len(step.dice) for step in runs}}

    def gain(step: steps.Run) -> float:
        return levels[len(step.dice)] - sum(wanted[d] for d in step.dice if d not in spare)

    best = max(runs, key=gain)
    return best if gain(best) > 0 else None


def _levels(position: Evaluator, levels: int) -> float:
    now, top = position.me.level, position.content.cards[position.own.project].tiers[-1].level
    if position.last_round:
        return at_level(position, now + levels).worth - at_level(position, now).worth
    return REACH * at_level(position, top).worth * min(levels, top - now) / top


def _longest(dice: Iterable[Die]) -> int:
    values = set(map(pips, dice))
    return max(
        (next(n for n in range(1, 11) if low + n not in values) for low in values), default=0
    )
