"""What each step is worth to the seat that may make it. Nothing is played out to find this."""

from collections.abc import Iterator

from games.engines.core.contract import Step
from games.engines.steam_works.bots.valuation.averages import Averages
from games.engines.steam_works.bots.valuation.effect_values import EffectValues
from games.engines.steam_works.bots.valuation.outlook import Outlook
from games.engines.steam_works.content.box import Effect
from games.engines.steam_works.effects import KINDS, belts, building
from games.engines.steam_works.effects.exchanges import rate_for
from games.engines.steam_works.rules import steps
from games.engines.steam_works.rules.observation import Observation


class Evaluator:
    """Values the steps of one position, after the personas are chosen."""

    def __init__(self, averages: Averages, seen: Observation) -> None:
        self.averages, self.content, self.seen = averages, averages.content, seen
        self.works, self.outlook = seen.works, Outlook(averages, seen)
        self.effect_values = EffectValues(self.outlook, seen.stacks)
        self._paying = self.outlook.goods(self.outlook.side.pays_in, -self.outlook.wage)

    def worth(self, step: Step) -> float:
        """The gain over doing nothing, so `done` and `skip` are worth 0."""
        match step:
            case steps.Use():
                return self._use(step)
            case steps.Action():
                return max([self._action(step, e) for e in self._effects(step)], default=0)
            case steps.Pass(automaton=False):
                return self.outlook.goods(self.outlook.side.pays_in, self.outlook.wage)
            case steps.Keep():
                return self.outlook.tile(step.tile)
            case steps.Lay() if self.seen.bench:
                layouts = building.layouts(self.content, self.works, self.seen.bench)
                return self.outlook.device(self.averages.of_layout(layouts.all[step.number - 1]))
        return 0

    def _use(self, step: steps.Use) -> float:
        outlook, effect_values = self.outlook, self.effect_values
        if step.space[0] == "p":
            worth = effect_values.on_persona(outlook.side.spaces[int(step.space[1:]) - 1])
            # No rival can take it, so it will keep for a later turn.
            worth *= outlook.weights.keeps if outlook.soon else 1
        else:
            owner, outlet = effect_values.outlet(step.space)
            worth = effect_values.visit(owner, outlet, step.without, step.fewer)
        return worth if step.automaton else worth + self._paying

    def _effects(self, step: steps.Action) -> Iterator[Effect]:
        for task in self.seen.tasks[-1] if self.seen.tasks else ():
            if task.by == step.by:
                effect = self.content.effects[task.effect]
                if isinstance(step, KINDS[effect.kind].steps):
                    yield effect

    def _action(self, step: steps.Action, effect: Effect) -> float:
        worth = self._gain(step, effect) - self.effect_values.fee(effect)
        if effect.then and (effect.cost or effect.discards):
            worth += self.effect_values.effect(effect.then, ())
        return worth

    def _gain(self, step: steps.Action, effect: Effect) -> float:
        outlook, effect_values = self.outlook, self.effect_values
        match step:
            case steps.TakeSource():
                return effect_values.gain(effect, step.source)
            case steps.Take():
                return outlook.tile(step.tile) + outlook.money(-belts.price(effect, step.at))
            case steps.Draw():
                return effect_values.draw(step.age, effect.peek * step.peek)
            case steps.Build():
                return effect_values.build(step.tiles, effect)
            case steps.Add():
                return effect_values.add(step.tile, step.device, effect)
            case steps.Activate():
                return effect_values.activate(effect_values.outlet(step.space)[1], effect)
            case steps.Pay() if effect.kind == "advance":
                return effect_values.advance(step.money)
            case steps.Pay() | steps.Discard() if rate := rate_for(self.content, effect, step):
                return effect_values.exchange(rate, getattr(step, "tiles", ()))
        return 0
