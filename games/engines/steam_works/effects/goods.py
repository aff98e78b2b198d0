"""Effects that only give: money, prestige, basic sources and the automaton."""

from collections.abc import Iterator

from games.engines.core.errors import Illegal
from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import Effect
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.rules.actor import Actor, give
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Action, TakeSource


class Gain(Kind[TakeSource]):
    steps = (TakeSource,)

    def automatic_step(self, actor: Actor, effect: Effect, task: Task) -> TakeSource | None:
        kinds = effect.source_kinds(task.powers)
        return TakeSource(kinds[0], by=task.by) if len(kinds) == 1 else None

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[TakeSource]:
        return (TakeSource(source, by=task.by) for source in effect.source_kinds(task.powers))

    def check(self, actor: Actor, effect: Effect, task: Task, step: TakeSource) -> TakeSource:
        if step.source not in (kinds := effect.source_kinds(task.powers)):
            raise Illegal(f"With this power you can take {listed(kinds, 'or')}, not {step.source}.")
        return TakeSource(step.source, by=task.by)

    def powers(self, actor: Actor, effect: Effect, task: Task, step: TakeSource) -> tuple[str, ...]:
        return (step.source,) if effect.of == "power" else task.powers

    def do(self, actor: Actor, effect: Effect, task: Task, step: TakeSource) -> None:
        actor.me.money += effect.money
        actor.me.chips += effect.prestige
        if effect.sources:
            give(actor.me, step.source, effect.sources)
        actor.note("gained", task.by, effect.money, effect.prestige, effect.sources, step.source)


class Automaton(Kind[Action]):
    steps = ()

    def automatic_step(self, actor: Actor, effect: Effect, task: Task) -> Action | None:
        # A butler has had his automaton since the round began.
        return None if actor.me.automaton else Action(by=task.by)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Action]:
        return iter(())

    def check(self, actor: Actor, effect: Effect, task: Task, step: Action) -> Action:
        raise Illegal("The automaton comes by itself.")

    def do(self, actor: Actor, effect: Effect, task: Task, step: Action) -> None:
        actor.me.automaton = "ready"
        actor.note("automaton")
