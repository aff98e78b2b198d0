"""Run a turn state's queue of tasks until it is empty or a question must be asked."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.effects import ASKING, KINDS, questions, targets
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
)
from games.engines.steampunk_rally.rules.steps import Answer


def fire(actor: Actor, tasks: Sequence[Task], answers: Sequence[Answer]) -> None:
    actor.turn_state.queue += tasks
    actor.turn_state.answers += answers
    run(actor)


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
        tasks = tasks_for(actor, card.id, effects)
    else:
        tasks = [Move(t.left, t.smooth, t.rough) if type(t) is Move else t for t in fixed]
    if card.overcharge:
        tasks.append(Overcharge(card.id, activation.part))
    return tasks


@lru_cache(maxsize=4096)
def _firing(
    content: Content, name: str, level: int, geared: tuple[int, ...], *chosen: int
) -> tuple[list[Effect], list[Task] | None]:
    """An activation's effects, and its tasks too unless a "per" makes them vary."""
    card = content.cards[name]
    sides = card.sides(level)
    effects = [effect for side in chosen for effect in sides[side]]
    effects += [effect for gear in geared for effect in card.gears[gear].bonus] * len(chosen)
    if any(effect.per for effect in effects):
        return effects, None
    return effects, _tasks(card.id, [(effect, effect.amount) for effect in effects], [])


def tasks_for(actor: Actor, card: str, effects: Sequence[Effect]) -> list[Task]:
    first = [questions.stage_of(a.card) for a in actor.turn_state.answers if a.word == "first"]
    return _tasks(card, [(effect, _amount(actor, effect)) for effect in effects], first)


def _amount(actor: Actor, effect: Effect) -> int:
    if not effect.per:
        return effect.amount
    return targets.amount_of(actor.content, actor.track, actor.racer, actor.rival_spaces, effect)


def _tasks(card: str, amounts: Sequence[tuple[Effect, int]], first: Sequence[str]) -> list[Task]:
    """Add the effects up, so that their motion is one move, and put them in order."""
    totals: dict[tuple[str, str, str], int] = {}
    for effect, amount in amounts:
        key = (effect.kind, effect.colour, effect.target)
        totals[key] = totals.get(key, 0) + amount
    tasks: list[tuple[str, Task]] = []
    moves = []
    for (name, colour, target), amount in totals.items():
        kind = KINDS[name]
        if amount and isinstance(kind, Motion):
            moves.append(kind.move(amount))
        elif amount:
            tasks.append((kind.stage, PendingEffect(Effect(name, amount, colour, target), card)))
    if moves:
        spaces, smooth = sum(move.left for move in moves), sum(move.smooth for move in moves)
        tasks.append((Motion.stage, Move(spaces, smooth, any(move.rough for move in moves))))
    order = [*first, *questions.STAGES]
    return [task for _, task in sorted(tasks, key=lambda pair: order.index(pair[0]))]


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
