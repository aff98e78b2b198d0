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
from games.engines.steam_works.steps import Action, Activate, Discard, Pay, Skip, Take, TakeSource


def options(seat: Seat, task: Task) -> Iterator[Action]:
    effect = seat.content.effects[task.effect]
    if effect.cost > seat.me.money or (effect.discards and not seat.me.sources[effect.discards]):
        return iter(())
    return KINDS[effect.kind].options(seat, effect, task)


def act(seat: Seat, step: Action) -> Action:
    """Use the open task that the step is meant for."""
    now = seat.draft.tasks[-1] if seat.draft.tasks else []
    tasks = [task for task in now if asks_for(seat, task, step)]
    if not tasks:
        if _confirm(seat, step):
            return step
        raise Illegal(_why_not_open(seat, step))
    fits: dict[str, tuple[Task, Action]] = {}
    errors: list[OrderError] = []
    # Of two like components, spend the cheaper and the less versatile.
    for task in sorted(tasks, key=lambda t: (seat.content.effects[t.effect].cost, len(t.powers))):
        try:
            fits.setdefault(task.by, (task, _check(seat, task, step)))
        except OrderError as error:
            errors.append(error)
    if not fits:
        # Any of the components may have been meant, so each gives its reason.
        raise type(errors[-1])(" ".join(dict.fromkeys(map(str, errors))))
    if len(fits) > 1:
        lines = listed((f"'{notation.write(pinned)}'" for _, pinned in fits.values()), "or")
        raise Ambiguous(f"More than one component can do that. Write {lines}.")
    [(task, pinned)] = fits.values()
    _fire(seat, task, pinned)
    return pinned


def _confirm(seat: Seat, step: Action) -> bool:
    """An order for what has already come by itself is harmless, and must not hold up the turn."""
    unasked = seat.draft.unasked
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
    seat.draft.unasked = unasked[:index] + unasked[index + 1 :]
    return True


def _why_not_open(seat: Seat, step: Action) -> str:
    *later, now = seat.draft.tasks or [[]]
    if any(asks_for(seat, task, step) for tasks in later for task in tasks):
        task, example = next((t, option) for t in now for option in options(seat, t))
        lines = f"'{notation.write(example)}' or '{notation.write(Skip(task.by))}'"
        return f"That comes later. First write something like {lines}."
    for task in (task for task in seat.draft.lapsed if asks_for(seat, task, step)):
        try:
            _check(seat, task, step)
        except OrderError as error:
            return f"{error} {what_next(seat)}"
    if step.by and all(task.by != step.by for task in now):
        return f"No {seat.content.name(step.by)} is waiting to be used. {what_next(seat)}"
    if isinstance(step, Pay | Discard):
        return f"Nothing here asks for that: wages and prices are paid for you. {what_next(seat)}"
    return f"Nothing here does that. {what_next(seat)}"


def asks_for(seat: Seat, task: Task, step: Action) -> bool:
    kind = KINDS[seat.content.effects[task.effect].kind]
    fits = step.by in ("", task.by) and isinstance(step, kind.steps)
    return fits and not any(_unasked(seat, [task]))


def gives_unasked(seat: Seat, task: Task, step: Action) -> bool:
    return any(step == made for _, made in _unasked(seat, [task]))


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
        lines = listed((f"'skip {name}'" for name in names), "or")
        raise Ambiguous(f"Say which: {lines}.")
    task = max(tasks, key=lambda task: seat.content.effects[task.effect].cost)
    now.remove(task)
    return Skip(task.by)


def collect(seat: Seat) -> None:
    """Use the open tasks that need no choice."""
    while found := next(_unasked(seat, seat.draft.tasks[-1]), None):
        task, step = found
        _fire(seat, task, step)
        if isinstance(step, TakeSource):
            seat.draft.unasked += (step.source,) * seat.content.effects[task.effect].sources
        elif isinstance(step, Activate):
            seat.draft.unasked += (step.space,)
        else:
            seat.draft.unasked += (task.by,)


def settle(seat: Seat) -> None:
    """Collect what is free, and drop what cannot be used, up to the next decision."""
    draft = seat.draft
    while draft.tasks and not (draft.bench or draft.peeked):
        collect(seat)
        for task in draft.tasks[-1]:
            if next(options(seat, task), None):
                return
        for task in draft.tasks.pop():
            draft.lapsed += (task,)
            if task.by == task.effect:
                seat.note("spent" if task.by in draft.worked else "idle", task.by)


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
    draft.worked += (task.by,)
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
