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
from games.engines.steampunk_rally.rules import invention, layout, steps
from games.engines.steampunk_rally.rules.state import Activation, Loss, Move, Overcharge, Part

STRANDING = 3.0
NO_MATTER = 0.05  # a saving too small to be worth a ranking


def answer(view: Evaluator, offer: LegalSteps) -> Step:
    return max(offer.of(steps.Choose), key=lambda step: _answer_worth(view, step.answers[0]))


def scrap(view: Evaluator, offer: LegalSteps) -> Step | None:
    """Rank the cheapest parts first, until the damage would take no dearer ones."""
    loss, ranked = view.own.loss, view.own.scrap[: view.turn_state.ranked]
    if loss is None or loss.explodes or (owed := len(loss.scrapped) - len(ranked)) <= 0:
        return None
    offered = [(view.part(step.parts[0]), step) for step in offer.of(steps.Scrap)]
    cheapest = sorted([(view.keeping(p), p, step) for p, step in offered], key=itemgetter(0))
    proposed = sum(cost for cost, part, _ in cheapest if part.number in loss.scrapped)
    if not loss.stranded and proposed <= sum(cost for cost, _, _ in cheapest[:owed]) + NO_MATTER:
        return None
    least, best = inf, None
    for cost, part, step in cheapest:
        # Whether the rest still join is slow to find, so it is asked only of a part that could win.
        if cost < least and (whole := cost + _stranding(view, part, ranked)) < least:
            least, best = whole, step
    return best


def give_back(view: Evaluator, offer: LegalSteps) -> Step | None:
    def loss(step: steps.Discard) -> float:
        if step.card in view.own.stash:
            return view.traits(step.card).worth
        return _losing(view, view.part(step.card))

    return min(offer.of(steps.Discard), key=loss, default=None)


def _answer_worth(view: Evaluator, answer: steps.Answer) -> float:
    match task := view.own.asked:
        case Activation():
            groups = view.content.cards[task.card].sides(task.level)
            side = [side_name(group) for group in groups].index(answer.word)
            chosen = [effect for index in task.chosen for effect in groups[index]]
            return view.effects([*chosen, *groups[side]])
        case Move(toll=True) if answer.die:
            value = pips(answer.die) if answer.die[-1].isdigit() else MEAN_PIPS
            fare = value / MEAN_PIPS * (0.1 if view.is_spare(answer.die[0]) else view.prices.die)
            here, paid = view.track[view.me.space], replace(task, terrain=task.terrain[:])
            if here.challenge in TRAPS:
                paid.trapped -= here.toll_damage
            else:
                paid.terrain[-1] -= here.toll_damage
            return _going_on(view, paid) - fare
        case Move(toll=True):
            return _going_on(view, task)
        case Move():
            by = view.track[view.me.space].ahead[BRANCHES.index(answer.word)]
            return _going_on(view, task, by)
        case Overcharge() if answer == OVERCHARGE:
            part = next(part for part in view.me.parts if part.number == task.part)
            worth = view.overcharging(part) - _usable(view, part)
            return worth - _stranding(view, part) if worth > 0 else worth
        case Overcharge():
            return 0
        case Loss():
            part = view.part(answer.card)
            return -_losing(view, part) - _usable(view, part)
    assert task is not None
    return ASKING[task.effect.kind].answer_worth(view, answer)


def _going_on(view: Evaluator, move: Move, by: int | None = None) -> float:
    final = by is not None and not view.me.pool
    terrain = tuple(move.terrain)
    return move_worth(
        view, move.left, move.smooth, move.trapped, terrain=terrain, by=by, final=final
    )


def _usable(view: Evaluator, part: Part) -> int:
    return sum(invention.takes(view.free_slots(part), die) for die in view.me.pool)


def _losing(view: Evaluator, part: Part) -> float:
    return view.keeping(part) + _stranding(view, part)


def _stranding(view: Evaluator, part: Part, gone: Sequence[int] = ()) -> float:
    rest = [p for p in view.me.parts if p is not part and p.number not in gone]
    return STRANDING * (not layout.can_join(invention.shapes(view.content, rest)))
