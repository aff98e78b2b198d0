"""Working through the tasks that a mechanic has set off, in the player's order."""

from collections.abc import Iterator

from games.engines.core.errors import Ambiguous, Illegal, OrderError
from games.engines.core.events import Event
from games.engines.core.phrases import listed
from games.engines.steam_works import notation
from games.engines.steam_works.content_reader import then_key
from games.engines.steam_works.effects import KINDS
from games.engines.steam_works.seat import Seat, give, spend
from games.engines.steam_works.state import Task
from games.engines.steam_works.steps import Action, Skip, TakeSource


def options(seat: Seat, task: Task) -> Iterator[Action]:
    effect = seat.content.effects[task.effect]
    if effect.cost > seat.me.money or (effect.discards and not seat.me.sources[effect.discards]):
        return iter(())
    return KINDS[effect.kind].options(seat, effect, task)


def act(seat: Seat, step: Action) -> Action:
    """Use the open task that the step is meant for."""
    *later, now = seat.draft.tasks or [[]]
    tasks = [task for task in now if asks_for(seat, task, step)]
    if not tasks:
        if any(asks_for(seat, task, step) for tasks in later for task in tasks):
            first = now[0].by and f" the {seat.content.name(now[0].by)}"
            raise Illegal(f"That comes later. First use{first or ' this effect'}, or 'skip' it.")
        raise Illegal(f"Nothing here does that. {what_next(seat)}")
    fits: dict[str, tuple[Task, Action]] = {}
    errors: list[OrderError] = []
    # Of two like components, spend the cheaper and the less versatile.
    for task in sorted(tasks, key=lambda t: (seat.content.effects[t.effect].cost, len(t.powers))):
        try:
            fits.setdefault(task.by, (task, _check(seat, task, step)))
        except OrderError as error:
            errors.append(error)
    if not fits:
        raise errors[-1]
    if len(fits) > 1:
        lines = listed((f"'{notation.write(pinned)}'" for _, pinned in fits.values()), "or")
        raise Ambiguous(f"More than one component can do that. Write {lines}.")
    [(task, pinned)] = fits.values()
    _fire(seat, task, pinned)
    return pinned


def asks_for(seat: Seat, task: Task, step: Action) -> bool:
    kind = KINDS[seat.content.effects[task.effect].kind]
    fits = step.by in ("", task.by) and isinstance(step, kind.steps)
    return fits and not any(_unasked(seat, [task]))


def what_next(seat: Seat) -> str:
    tasks = seat.draft.tasks[-1] if seat.draft.tasks else []
    steps = (step for task in tasks if (step := next(options(seat, task), None)))
    if example := next(steps, None):
        return f"You could write '{notation.write(example)}', or 'done' to end your turn."
    return "Send 'done' to end your turn, or 'undo' to change it."


def skip(seat: Seat, step: Skip) -> Skip:
    now = seat.draft.tasks[-1] if seat.draft.tasks else []
    if not (tasks := [task for task in now if step.by in ("", task.by)]):
        raise Illegal(f"That is not waiting to be used. {what_next(seat)}")
    if not step.by and len(names := dict.fromkeys(task.by for task in tasks)) > 1:
        raise Ambiguous(f"Say which: {listed((f'skip {name}' for name in names), 'or')}.")
    task = max(tasks, key=lambda task: seat.content.effects[task.effect].cost)
    now.remove(task)
    return Skip(task.by)


def collect(seat: Seat) -> None:
    """Use the open tasks that need no choice."""
    while found := next(_unasked(seat, seat.draft.tasks[-1]), None):
        _fire(seat, *found)


def settle(seat: Seat) -> None:
    """Collect what is free, and drop what cannot be used, up to the next decision."""
    draft = seat.draft
    while draft.tasks and not (draft.bench or draft.peeked):
        collect(seat)
        if any(next(options(seat, task), None) for task in draft.tasks[-1]):
            return
        for task in draft.tasks.pop():
            if task.by == task.effect:
                seat.note("idle", task.by)


def _unasked(seat: Seat, tasks: list[Task]) -> Iterator[tuple[Task, Action]]:
    for task in tasks:
        effect = seat.content.effects[task.effect]
        if step := KINDS[effect.kind].goes_by_itself(seat, effect, task):
            yield task, step


def _check(seat: Seat, task: Task, step: Action) -> Action:
    effect = seat.content.effects[task.effect]
    seat.must_afford(effect.cost)
    if effect.discards:
        seat.must_hold((effect.discards,))
    pinned: Action = KINDS[effect.kind].check(seat, effect, task, step)
    return pinned


def _fire(seat: Seat, task: Task, step: Action) -> None:
    draft, effect = seat.draft, seat.content.effects[task.effect]
    kind = KINDS[effect.kind]
    draft.fired = True
    draft.tasks[-1].remove(task)
    if effect.then:
        draft.tasks[-1].append(task._replace(effect=then_key(task.effect), repeats=0))
    if task.repeats:
        powers = kind.powers(seat, effect, task, step)
        draft.tasks.append([task._replace(powers=powers, repeats=task.repeats - 1)])
    if effect.cost or effect.discards:
        seat.me.money -= effect.cost
        if effect.discards:
            spend(seat.me, effect.discards)
        seat.note("paid", effect.cost, effect.discards)
    kind.do(seat, effect, task, step)
    if task.owner != seat.number and (bonus := seat.content.tiles[task.by].owner):
        owner, source = seat.works.players[task.owner], ""
        owner.money += bonus.money
        owner.chips += bonus.prestige
        if isinstance(step, TakeSource) and bonus.sources:
            give(owner, source := step.source, bonus.sources)
        facts = task.by, bonus.money, bonus.prestige, bonus.sources, source
        draft.events.append(Event("bonus", task.owner, facts))
