"""What each step is worth to the seat that may make it. Nothing is played out to find this."""

from collections.abc import Iterator

from games.engines.core.contract import Step
from games.engines.steam_works.bots.appeal import Almanac
from games.engines.steam_works.bots.outlook import Outlook
from games.engines.steam_works.bots.prospects import Prospects
from games.engines.steam_works.content.box import Effect
from games.engines.steam_works.effects import belts, building
from games.engines.steam_works.effects.exchanges import rate_for
from games.engines.steam_works.orders import steps
from games.engines.steam_works.rules.observation import Observation

KINDS_OF_STEP: dict[type[Step], tuple[str, ...]] = {
    steps.TakeSource: ("gain",),
    steps.Take: ("take",),
    steps.Draw: ("draw",),
    steps.Build: ("build",),
    steps.Add: ("add",),
    steps.Activate: ("activate",),
    steps.Pay: ("exchange", "advance"),
    steps.Discard: ("exchange",),
}


class Judge:
    """For one position, with the personas chosen."""

    def __init__(self, almanac: Almanac, seen: Observation) -> None:
        self.almanac, self.content, self.seen = almanac, almanac.content, seen
        self.works, self.outlook = seen.works, Outlook(almanac, seen)
        self.prospects = Prospects(self.outlook, seen.stacks)
        self._paying = self.outlook.goods(self.outlook.side.pays_in, -self.outlook.wage)

    def worth(self, step: Step) -> float:
        """Against doing nothing, so `done` and `skip` are worth 0."""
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
                return self.outlook.device(self.almanac.of_layout(layouts.all[step.number - 1]))
        return 0

    def _use(self, step: steps.Use) -> float:
        outlook, prospects = self.outlook, self.prospects
        if step.space[0] == "p":
            worth = prospects.at_home(outlook.side.spaces[int(step.space[1:]) - 1])
            # No rival can take it, so it will keep for a later turn.
            worth *= outlook.weights.keeps if outlook.soon else 1
        else:
            worth = prospects.visit(*prospects.outlet(step.space), step.without)
        return worth if step.automaton else worth + self._paying

    def _effects(self, step: steps.Action) -> Iterator[Effect]:
        for task in self.seen.tasks[-1] if self.seen.tasks else ():
            if task.by == step.by:
                effect = self.content.effects[task.effect]
                if effect.kind in KINDS_OF_STEP[type(step)]:
                    yield effect

    def _action(self, step: steps.Action, effect: Effect) -> float:
        worth = self._gain(step, effect) - self.prospects.fee(effect)
        if effect.then and (effect.cost or effect.discards):
            worth += self.prospects.effect(effect.then, ())
        return worth

    def _gain(self, step: steps.Action, effect: Effect) -> float:
        outlook, prospects = self.outlook, self.prospects
        match step:
            case steps.TakeSource():
                return prospects.gain(effect, step.source)
            case steps.Take():
                return outlook.tile(step.tile) + outlook.money(-belts.price(effect, step.at))
            case steps.Draw():
                return prospects.draw(step.age, effect.peek * step.peek)
            case steps.Build():
                return prospects.build(step.tiles, effect)
            case steps.Add():
                return prospects.add(step.tile, step.device, effect)
            case steps.Activate():
                return prospects.activate(prospects.outlet(step.space)[1], effect)
            case steps.Pay() if effect.kind == "advance":
                return prospects.advance(step.money)
            case steps.Pay() | steps.Discard() if rate := rate_for(effect, step):
                return prospects.exchange(rate, getattr(step, "tiles", ()))
        return 0
