"""Work through the tasks that a mechanic has set off, in the order that the player chooses.

A task is one effect that is waiting to be used or declined.
"""

from collections.abc import Iterator

from games.engines.core.errors import Ambiguous, Illegal, OrderError
from games.engines.core.events import Event
from games.engines.core.phrases import listed
from games.engines.steam_works.content.reader import THEN
from games.engines.steam_works.effects import KINDS
from games.engines.steam_works.rules import notation
from games.engines.steam_works.rules.actor import Actor, give, spend
from games.engines.steam_works.rules.state import Task, TurnState
from games.engines.steam_works.rules.steps import (
    Action,
    Activate,
    Discard,
    Pay,
    Skip,
    Take,
    TakeSource,
)


def options(actor: Actor, task: Task) -> Iterator[Action]:
    effect = actor.content.effects[task.effect]
    if effect.cost > actor.me.money or (effect.discards and not actor.me.sources[effect.discards]):
        return iter(())
    return KINDS[effect.kind].options(actor, effect, task)


def act(actor: Actor, step: Action) -> Action:
    """Use the open task that the step is meant for."""
    tasks = [task for task in actor.turn_state.open_tasks if asks_for(actor, task, step)]
    if not tasks:
        if _confirm(actor, step):
            return step
        raise Illegal(_why_not_open(actor, step))
    fits: dict[str, tuple[Task, Action]] = {}
    errors: list[OrderError] = []
    # Of two like components, spend the cheaper and the less versatile.
    for task in sorted(tasks, key=lambda t: (actor.content.effects[t.effect].cost, len(t.powers))):
        try:
            fits.setdefault(task.by, (task, _check(actor, task, step)))
        except OrderError as error:
            errors.append(error)
    if not fits:
        # Any of the components may have been meant, so each gives its reason.
        raise type(errors[-1])(" ".join(dict.fromkeys(map(str, errors))))
    if len(fits) > 1:
        lines = listed((f"'{notation.write(pinned)}'" for _, pinned in fits.values()), "or")
        raise Ambiguous(f"More than one component can do that. Write {lines}.")
    [(task, pinned)] = fits.values()
    _fire(actor, task, pinned)
    return pinned


def _confirm(actor: Actor, step: Action) -> bool:
    """Accept an order for something that already happened automatically, such as a free source."""
    unasked = actor.turn_state.unasked
    if isinstance(step, TakeSource):
        meant = step.source
    elif isinstance(step, Take):
        meant = step.tile
    elif isinstance(step, Activate):
        meant = step.space if step.space in unasked else f"{step.space}a"
    else:
        return False
    if meant not in unasked:
        return False
    index = unasked.index(meant)
    actor.turn_state.unasked = unasked[:index] + unasked[index + 1 :]
    return True


def _why_not_open(actor: Actor, step: Action) -> str:
    *later, now = actor.turn_state.tasks or [[]]
    if any(asks_for(actor, task, step) for tasks in later for task in tasks):
        task, example = next((t, option) for t in now for option in options(actor, t))
        lines = f"'{notation.write(example)}' or '{notation.write(Skip(task.by))}'"
        return f"That comes later. First write something like {lines}."
    for task in (task for task in actor.turn_state.lapsed if asks_for(actor, task, step)):
        try:
            _check(actor, task, step)
        except OrderError as error:
            return f"{error} {what_next(actor)}"
        if task.is_then and task.by:
            name, cost = actor.content.name(task.by), actor.content.effects[task.effect].cost
            rule = f"The {name} takes its two tiles together, and needs the £{cost} beforehand."
            return f"{rule} {what_next(actor)}"
    if step.by and all(task.by != step.by for task in now):
        return f"No {actor.content.name(step.by)} is waiting to be used. {what_next(actor)}"
    if isinstance(step, Pay | Discard):
        return f"Nothing here asks for that: wages and prices are paid for you. {what_next(actor)}"
    return f"Nothing here does that. {what_next(actor)}"


def asks_for(actor: Actor, task: Task, step: Action) -> bool:
    kind = KINDS[actor.content.effects[task.effect].kind]
    fits = step.by in ("", task.by) and isinstance(step, kind.steps)
    return fits and not any(_automatic_steps(actor, [task]))


def gives_automatically(actor: Actor, task: Task, step: Action) -> bool:
    return any(step == made for _, made in _automatic_steps(actor, [task]))


def what_next(actor: Actor) -> str:
    tasks = actor.turn_state.open_tasks
    steps = (step for task in tasks if (step := next(options(actor, task), None)))
    if example := next(steps, None):
        return f"You could write '{notation.write(example)}', or 'done' to end your turn."
    return "Send 'done' to end your turn, or 'undo' to change it."


def skip(actor: Actor, step: Skip) -> Skip:
    now = actor.turn_state.open_tasks
    if not (tasks := [task for task in now if step.by in ("", task.by)]):
        raise Illegal(f"That is not waiting to be used. {what_next(actor)}")
    if not step.by and len(names := dict.fromkeys(task.by for task in tasks)) > 1:
        lines = listed((f"'skip {name}'" for name in names), "or")
        raise Ambiguous(f"Say which: {lines}.")
    task = max(tasks, key=lambda task: actor.content.effects[task.effect].cost)
    now.remove(task)
    return Skip(task.by)


def collect(actor: Actor) -> None:
    """Use the open tasks that need no choice."""
    while found := next(_automatic_steps(actor, actor.turn_state.tasks[-1]), None):
        task, step = found
        _fire(actor, task, step)
        if isinstance(step, TakeSource):
            actor.turn_state.unasked += (step.source,) * actor.content.effects[task.effect].sources
        elif isinstance(step, Activate):
            actor.turn_state.unasked += (step.space,)
        else:
            actor.turn_state.unasked += (task.by,)


def settle(actor: Actor) -> None:
    """Collect what is free, and drop what cannot be used, up to the next decision."""
    turn_state = actor.turn_state
    while turn_state.tasks and not (turn_state.bench or turn_state.peeked):
        collect(actor)
        for task in turn_state.tasks[-1]:
            if next(options(actor, task), None):
                return
        for task in turn_state.tasks.pop():
            turn_state.lapsed += (task,)
            if task.by == task.effect:
                actor.note("spent" if task.by in turn_state.worked else "idle", task.by)


def _automatic_steps(actor: Actor, tasks: list[Task]) -> Iterator[tuple[Task, Action]]:
    for task in tasks:
        effect = actor.content.effects[task.effect]
        if step := KINDS[effect.kind].automatic_step(actor, effect, task):
            yield task, step


def _check(actor: Actor, task: Task, step: Action) -> Action:
    effect = actor.content.effects[task.effect]
    actor.must_afford(effect.cost)
    if effect.discards:
        actor.must_hold((effect.discards,))
    pinned: Action = KINDS[effect.kind].check(actor, effect, task, step)
    return pinned


def _drop_second_halves(turn_state: TurnState, but: str) -> None:
    """An effect is not split round another component, whose gains could then pay for it."""
    for tasks in turn_state.tasks:
        for task in [task for task in tasks if task.is_then and task.by != but]:
            tasks.remove(task)
            turn_state.lapsed += (task,)


def _fire(actor: Actor, task: Task, step: Action) -> None:
    turn_state, effect = actor.turn_state, actor.content.effects[task.effect]
    kind = KINDS[effect.kind]
    turn_state.fired = True
    turn_state.worked += (task.by,)
    turn_state.tasks[-1].remove(task)
    _drop_second_halves(turn_state, but=task.by)
    if effect.then:
        turn_state.tasks[-1].append(task._replace(effect=task.effect + THEN, repeats=0))
    if task.repeats:
        powers = kind.powers(actor, effect, task, step)
        turn_state.tasks.append([task._replace(powers=powers, repeats=task.repeats - 1)])
    if effect.cost or effect.discards:
        actor.me.money -= effect.cost
        if effect.discards:
            spend(actor.me, effect.discards)
        actor.note("paid", effect.cost, effect.discards)
    kind.do(actor, effect, task, step)
    if task.owner != actor.number and (bonus := actor.content.tiles[task.by].owner):
        owner, source = actor.works.players[task.owner], ""
        owner.money += bonus.money
        owner.chips += bonus.prestige
        if isinstance(step, TakeSource) and bonus.sources:
            give(owner, source := step.source, bonus.sources)
        facts = task.by, bonus.money, bonus.prestige, bonus.sources, source
        turn_state.events.append(Event("bonus", task.owner, facts))
