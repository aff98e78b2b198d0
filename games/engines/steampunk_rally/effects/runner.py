"""Run a turn state's queue of tasks until it is empty or a question must be asked."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.effects import (
    ASKING,
    KINDS,
    ordering,
    outcomes,
    questions,
    targets,
)
from games.engines.steampunk_rally.effects.motion import Motion
from games.engines.steampunk_rally.rules import movement
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.state import (
    Activation,
    Loss,
    Move,
    Overcharge,
    PendingEffect,
    Task,
    copy_task,
)
from games.engines.steampunk_rally.rules.steps import Answer
from games.engines.steampunk_rally.rules.trial import Trial

# A trial takes the first answer to any question after so many, since each doubles its work.
MOST_CHOICES = 4


def fire(actor: Actor, tasks: Sequence[Task], answers: Sequence[Answer]) -> None:
    actor.turn_state.queue += tasks
    actor.turn_state.answers += answers
    run(actor)


def best_order_of_parts(actor: Actor, answers: tuple[Answer, ...]) -> tuple[Answer, ...]:
    """The bulb's answers, with the best order of its parts added unless they give an order."""
    if any(a.word == "first" for a in answers) or not (orders := ordering.part_orders(actor)):
        return answers
    orders = [(), *orders]
    return answers + orders[outcomes.best(try_bulb(actor, answers, orders), actor.track)]


def try_bulb(
    actor: Actor, answers: tuple[Answer, ...], orders: Sequence[ordering.Order]
) -> list[list[outcomes.Outcome]]:
    """How the bulb can end in each order. Orders that only swap twins share a trial."""
    tried: dict[Hashable, list[outcomes.Outcome]] = {}
    tries = []
    for order in orders:
        parts = ordering.bulb_parts(actor, order)
        key = *[(part.card, part.geared) for part in parts], *filter(ordering.kind_of, order)
        if key not in tried:
            tasks = [Activation(part.card, 1, part.number) for part in parts]
            fire(trial := Trial(actor), tasks, answers + order)
            tried[key] = list(outcomes_from(trial))
        tries.append(tried[key])
    return tries


def outcomes_from(
    trial: Trial, chosen: tuple[tuple[int, str], ...] = (), lost: int = 0
) -> Iterator[outcomes.Outcome]:
    """Play a trial's queue out, by each branch and each side of a slash, and paying no toll."""
    while queue := trial.turn_state.queue:
        task = queue[0]
        if type(task) is Loss:
            lost += task.parts
            del queue[0]
            run(trial)
            continue
        offered = questions.options(trial, task)
        if type(task) is Move and task.toll:
            run(trial, questions.NO_PAY)
        elif type(task) is PendingEffect or len(chosen) >= MOST_CHOICES:
            run(trial, offered[0])
        else:
            for answer in offered:
                run(branch := Trial(trial), answer)
                yield from outcomes_from(branch, (*chosen, _choice(trial, task, answer)), lost)
            return
    yield outcomes.outcome_of(trial, frozenset(chosen), lost)


def _choice(actor: Actor, task: Task, answer: Answer) -> tuple[int, str]:
    """Names a question and its answer alike, in whatever order the effects have run."""
    if type(task) is Activation:
        return task.part, f"{answer.word} {len(task.chosen)}"
    return task.part if type(task) is Overcharge else actor.racer.space, answer.word


def run(actor: Actor, given: Answer | None = None) -> None:
    """`given` is the option that the player chose for the question last asked."""
    turn_state = actor.turn_state
    queue = turn_state.queue
    while queue:
        task = queue[0]
        if type(task) is PendingEffect and task.effect.kind not in ASKING:
            del queue[0]
            KINDS[task.effect.kind].apply(actor, task.effect, task.card)
            continue
        if (type(task) is Activation or type(task) is Overcharge) and _is_gone(actor, task.part):
            del queue[0]
            continue
        if type(task) is Activation and len(questions.sides_of(actor, task)) == 1:
            task.chosen = [0] * task.repetitions
            queue[:1] = _expand(actor, task)
            continue
        if type(task) is Move and (terrain := movement.advance_unasked(actor, task)) is not None:
            del queue[0]
            actor.take_damage(terrain)
            continue
        offered = questions.options(actor, task)
        answer = offered[0] if offered else None
        if len(offered) > 1:
            answer, given = given or questions.take_answer(actor, task, offered), None
            if answer is None:
                return
        del queue[0]
        queue[:0] = _perform(actor, task, offered.index(answer) if answer else 0, answer)
    turn_state.answers.clear()


def _is_gone(actor: Actor, part: int) -> bool:
    return bool(part) and actor.racer.part(part) is None


def _perform(actor: Actor, task: Task, index: int, answer: Answer | None) -> list[Task]:
    """Apply one answer to a task, and return the tasks that take its place."""
    if type(task) is Move:
        if (terrain := movement.advance(actor, task, answer)) is None:
            return [task]
        actor.take_damage(terrain)
        return []
    if type(task) is Activation:
        task.chosen.append(index)
        return [task] if len(task.chosen) < task.repetitions else _expand(actor, task)
    if type(task) is Overcharge:
        return _overcharge(actor, task, answer)
    if type(task) is PendingEffect:
        kind = ASKING[task.effect.kind]
        if answer:
            kind.apply_answer(actor, task.effect, task.card, answer)
        else:
            kind.apply(actor, task.effect, task.card)
        return []
    assert answer is not None
    part = find_part(answer.card, actor.racer.parts)
    actor.take_off("tore-off", [part.number])
    if task.parts > 1:
        return [Loss(task.parts - 1)]
    actor.rejoin()
    return []


def _expand(actor: Actor, activation: Activation) -> list[Task]:
    card = actor.content.cards[activation.card]
    part = actor.racer.part(activation.part) if card.gears else None
    geared = part.geared if part else ()
    effects, fixed = _firing(actor.content, card.id, activation.level, geared, *activation.chosen)
    if fixed is None or actor.turn_state.answers:
        tasks, last = _in_order(actor, card.id, effects)
        # Reinforcement that was split off waits for the bulb's other parts, but not an overcharge.
        (tasks if card.overcharge else actor.turn_state.queue).extend(last)
    else:
        tasks = [Move(t.left, t.smooth, t.rough) if type(t) is Move else t for t in fixed]
    if card.overcharge:
        tasks.append(Overcharge(card.id, activation.part))
    return tasks


@lru_cache(maxsize=4096)
def _firing(
    content: Content, name: str, level: int, geared: tuple[int, ...], *chosen: int
) -> tuple[list[Effect], list[Task] | None]:
    """An activation's effects, and its tasks too unless they depend on the position."""
    card = content.cards[name]
    sides = card.sides(level)
    effects = [effect for side in chosen for effect in sides[side]]
    effects += [effect for gear in geared for effect in card.gears[gear].bonus] * len(chosen)
    if any(effect.per for effect in effects) or ordering.can_matter(*effects):
        return effects, None
    return effects, _tasks(card.id, effects)


def tasks_for(actor: Actor, card: str, effects: Sequence[Effect]) -> list[Task]:
    tasks, last = _in_order(actor, card, effects)
    return tasks + last


def _in_order(actor: Actor, card: str, effects: Sequence[Effect]) -> tuple[list[Task], list[Task]]:
    """A card's tasks in the player's order or else the best, and any that must wait until last."""
    effects = counted(actor, effects)
    tasks, answers = _tasks(card, effects), actor.turn_state.answers
    if ordering.is_given(tasks, answers):
        tasks = ordering.arrange(tasks, answers)
        return tasks, ordering.take_split(tasks, answers)
    if not (orders := ordering.effect_orders(actor, effects)):
        return tasks, []
    queues, tries = [], []
    for order in [(), *orders[1:]]:
        queue = ordering.arrange(tasks, order)
        queues.append(queue := queue + ordering.take_split(queue, [*order]))
        trial = Trial(actor)
        trial.turn_state.queue = list(map(copy_task, queue))
        run(trial)
        tries.append(list(outcomes_from(trial)))
    return queues[outcomes.best(tries, actor.track)], []


def counted(actor: Actor, effects: Sequence[Effect]) -> list[Effect]:
    """The effects, with each "per" turned into the amount that it gives now."""
    return [Effect(e.kind, _amount(actor, e), e.colour, e.target) if e.per else e for e in effects]


def _amount(actor: Actor, effect: Effect) -> int:
    return targets.amount_of(actor.content, actor.track, actor.racer, actor.rival_spaces, effect)


def _tasks(card: str, effects: Sequence[Effect]) -> list[Task]:
    """Add the effects up, so that their motion is one move, and put them in the usual order."""
    totals: dict[tuple[str, str, str], int] = {}
    for effect in sorted(effects, key=ordering.usual_place):
        key = (effect.kind, effect.colour, effect.target)
        totals[key] = totals.get(key, 0) + effect.amount
    tasks: list[Task] = []
    for (name, colour, target), amount in totals.items():
        kind = KINDS[name]
        if amount and isinstance(kind, Motion):
            move = kind.move(amount)
            if tasks and type(other := tasks[-1]) is Move:
                move = Move(move.left + other.left, move.smooth + other.smooth, rough=True)
                tasks.pop()
            tasks.append(move)
        elif amount:
            tasks.append(PendingEffect(Effect(name, amount, colour, target), card))
    return tasks


def _overcharge(actor: Actor, task: Overcharge, answer: Answer | None) -> list[Task]:
    card = actor.content.cards[task.card]
    if task.fired:
        actor.take_off("burnt-out", [task.part])
        actor.rejoin()
    if answer != questions.OVERCHARGE:
        return []
    actor.note("overcharged", card.name)
    moves = any(effect.kind == Motion.name for effect in card.overcharge)
    held_up = [Effect(Motion.name, task.motion)] * moves
    return [*tasks_for(actor, card.id, [*card.overcharge, *held_up]), replace(task, fired=True)]
