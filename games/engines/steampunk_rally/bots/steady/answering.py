"""How `steady` answers an effect's question, and which cards it gives up."""

from collections.abc import Sequence
from math import inf
from operator import itemgetter

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots.steady.legal_steps import LegalSteps
from games.engines.steampunk_rally.bots.valuation.evaluator import Evaluator
from games.engines.steampunk_rally.bots.valuation.moves import move_worth
from games.engines.steampunk_rally.bots.valuation.prices import MEAN_PIPS
from games.engines.steampunk_rally.content.dice import pips
from games.engines.steampunk_rally.content.track import BRANCHES, TRAPS
from games.engines.steampunk_rally.effects import ASKING, side_name
from games.engines.steampunk_rally.effects.questions import OVERCHARGE
from games.engines.steampunk_rally.rules import canals, invention, layout, steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.guessing import sketch
from games.engines.steampunk_rally.rules.state import Activation, Loss, Move, Overcharge, Part

STRANDING = 3.0  # the cost of losing a part that others are joined by
NO_MATTER = 0.05  # a saving too small to be worth a ranking


def answer(position: Evaluator, legal: LegalSteps) -> Step:
    return max(legal.of(steps.Choose), key=lambda step: _answer_worth(position, step.answers[0]))


def scrap(position: Evaluator, legal: LegalSteps) -> Step | None:
    """Rank the cheapest parts first, until the damage would take no dearer ones."""
    loss, ranked = position.own.loss, position.own.scrap[: position.turn_state.ranked]
    if loss is None or loss.explodes or (owed := len(loss.scrapped) - len(ranked)) <= 0:
        return None
    offered = [(position.part(step.parts[0]), step) for step in legal.of(steps.Scrap)]
    cheapest = sorted([(position.part_worth(p), p, step) for p, step in offered], key=itemgetter(0))
    proposed = sum(cost for cost, part, _ in cheapest if part.number in loss.scrapped)
    if not loss.stranded and proposed <= sum(cost for cost, _, _ in cheapest[:owed]) + NO_MATTER:
        return None
    least, best = inf, None
    for cost, part, step in cheapest:
        # Whether the rest still join is slow to find, so it is asked only of a part that could win.
        if cost < least and (whole := cost + _stranding(position, part, ranked)) < least:
            least, best = whole, step
    return best


def give_back(position: Evaluator, legal: LegalSteps) -> Step | None:
    def loss(step: steps.Discard) -> float:
        if step.card in position.own.stash:
            return position.rate(step.card).worth
        return _losing(position, position.part(step.card))

    return min(legal.of(steps.Discard), key=loss, default=None)


def _answer_worth(position: Evaluator, answer: steps.Answer) -> float:
    match task := position.own.asked:
        case Activation():
            groups = position.content.cards[task.card].sides(task.level)
            side = [side_name(group) for group in groups].index(answer.word)
            chosen = [effect for index in task.chosen for effect in groups[index]]
            return position.effects([*chosen, *groups[side]])
        case Move(toll=True) if answer.die:
            value = pips(answer.die) if answer.die[-1].isdigit() else MEAN_PIPS
            fare = (
                value
                / MEAN_PIPS
                * (0.1 if position.is_spare(answer.die[0]) else position.prices.die)
            )
            here, paid = position.track[position.me.space], replace(task, terrain=task.terrain[:])
            if here.challenge in TRAPS:
                paid.trapped -= here.toll_damage
            else:
                paid.terrain[-1] -= here.toll_damage
            return _going_on(position, paid) - fare
        case Move(toll=True):
            return _going_on(position, task)
        case Move() if task.canal:
            return _past_the_canal(position, answer)
        case Move():
            by = position.track[position.me.space].ahead[BRANCHES.index(answer.word)]
            return _going_on(position, task, by)
        case Overcharge() if answer == OVERCHARGE:
            part = next(part for part in position.me.parts if part.number == task.part)
            worth = position.overcharging(part) - _usable(position, part)
            return worth - _stranding(position, part) if worth > 0 else worth
        case Overcharge():
            return 0
        case Loss():
            part = position.part(answer.card)
            return -_losing(position, part) - _usable(position, part)
    assert task is not None
    return ASKING[task.effect.kind].answer_worth(position, answer)


def _going_on(position: Evaluator, move: Move, by: int | None = None) -> float:
    final = by is not None and not position.me.pool
    terrain = tuple(move.terrain)
    return move_worth(
        position, move.left, move.smooth, move.trapped, terrain=terrain, by=by, final=final
    )


def _past_the_canal(position: Evaluator, answer: steps.Answer) -> float:
    return max(
        -position.distances.remaining(space, None, position.last_round)
        - position.damage_cost(damage)
        for space, damage in canals.landings(
            Actor(position.content, *sketch(position.seen)), answer
        )
    )


def _usable(position: Evaluator, part: Part) -> int:
    return sum(invention.takes(position.free_slots(part), die) for die in position.me.pool)


def _losing(position: Evaluator, part: Part) -> float:
    return position.part_worth(part) + _stranding(position, part)


def _stranding(position: Evaluator, part: Part, gone: Sequence[int] = ()) -> float:
    rest = [p for p in position.me.parts if p is not part and p.number not in gone]
    return STRANDING * (not layout.can_join(invention.shapes(position.content, rest)))
