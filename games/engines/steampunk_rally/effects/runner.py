"""Run a draft's queue of effects until it is empty or a question must be asked."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.dice import FUSION, Die, pips, showing, top_face
from games.engines.steampunk_rally.content.reader import Content
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.effects import targets as targeting
from games.engines.steampunk_rally.orders.lookup import find_part
from games.engines.steampunk_rally.orders.steps import Answer
from games.engines.steampunk_rally.rules import movement
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import (
    Activation,
    Loss,
    Move,
    Overcharge,
    Pending,
    Strike,
    Task,
)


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
        if type(task) is Pending and task.effect.kind != "discard":
            del queue[0]
            if task.effect.kind == "damage":
                queue[:0] = _damage(actor, task.effect.amount)
            else:
                _take_effect(actor, task.effect, task.card)
            continue
        if (type(task) is Activation or type(task) is Overcharge) and _is_gone(actor, task.part):
            del queue[0]
            continue
        if type(task) is Activation and len(questions.sides_of(actor, task)) == 1:
            task.chosen = [0] * task.repetitions
            queue[:1] = _unfold(actor, task)
            continue
        if type(task) is Move and (terrain := movement.roll_on(actor, task)) is not None:
            del queue[0]
            queue[:0] = _damage(actor, terrain)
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
    """Do one piece of a task that may ask a question, and give what comes of it or remains."""
    if type(task) is Move:
        terrain = movement.advance(actor, task, answer)
        return [task] if terrain is None else _damage(actor, terrain)
    if type(task) is Activation:
        task.chosen.append(index)
        return [task] if len(task.chosen) < task.repetitions else _unfold(actor, task)
    if type(task) is Overcharge:
        return _overcharge(actor, task, answer)
    if type(task) is Pending:
        return _discard_die(actor, task, answer)
    assert answer is not None
    part = find_part(answer.card, actor.racer.parts)
    actor.take_off("tore-off", [part.number])
    if task.parts > 1:
        return [Loss(task.parts - 1)]
    actor.rejoin()
    return []


def _unfold(actor: Actor, activation: Activation) -> list[Task]:
    card = actor.content.cards[activation.card]
    part = actor.racer.part(activation.part) if card.gears else None
    geared = part.geared if part else ()
    effects, fixed = _firing(actor.content, card.id, activation.level, geared, *activation.chosen)
    if fixed is None or actor.turn_state.answers:
        tasks = staged(actor, card.id, effects)
    else:
        tasks = [Move(t.left, t.smooth, t.rough) if type(t) is Move else t for t in fixed]
    if card.overcharge:
        tasks.append(Overcharge(card.id, activation.part))
    return tasks


@lru_cache(maxsize=4096)
def _firing(
    content: Content, name: str, level: int, geared: tuple[int, ...], *chosen: int
) -> tuple[list[Effect], list[Task] | None]:
    """All that an activation gives and, unless an amount must be counted, its usual tasks."""
    card = content.cards[name]
    sides = card.sides(level)
    effects = [effect for side in chosen for effect in sides[side]]
    effects += [effect for gear in geared for effect in card.gears[gear].bonus] * len(chosen)
    if any(effect.per for effect in effects):
        return effects, None
    return effects, _tasks(card.id, [(effect, effect.amount) for effect in effects], [])


def staged(actor: Actor, card: str, effects: Sequence[Effect]) -> list[Task]:
    first = [questions.stage(a.card) for a in actor.turn_state.answers if a.word == "first"]
    return _tasks(card, [(effect, amount_of(actor, effect)) for effect in effects], first)


def _tasks(card: str, amounts: Sequence[tuple[Effect, int]], first: Sequence[str]) -> list[Task]:
    """Add the effects up, so that their motion is one move, and put them in order."""
    totals: dict[tuple[str, str, str], int] = {}
    for effect, amount in amounts:
        key = (effect.kind, effect.colour, effect.target)
        totals[key] = totals.get(key, 0) + amount
    motion, smooth = totals.pop(("motion", "", ""), 0), totals.pop(("smooth", "", ""), 0)
    tasks: list[tuple[str, Task]] = [
        (questions.stage(kind), Pending(Effect(kind, amount, colour, target), card))
        for (kind, colour, target), amount in totals.items()
        if amount
    ]
    if motion or smooth:
        tasks.append(("motion", Move(motion + smooth, smooth, rough=motion > 0)))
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
    moves = any(effect.kind == "motion" for effect in card.overcharge)
    held_up = [Effect("motion", task.motion)] * moves
    return [*staged(actor, card.id, [*card.overcharge, *held_up]), replace(task, fired=True)]


def amount_of(actor: Actor, effect: Effect) -> int:
    if not effect.per:
        return effect.amount
    return targeting.amount_of(actor.content, actor.track, actor.racer, _rivals(actor), effect)


def targets(actor: Actor, target: str) -> list[int]:
    """Fixed on firing: the firer's present space against the rivals' opening spaces."""
    return targeting.reached(actor.track, actor.racer.space, _rivals(actor), target)


def _rivals(actor: Actor) -> dict[int, int]:
    return {
        n: racer.space for n, racer in enumerate(actor.state.racers) if n != actor.turn_state.seat
    }


def _take_effect(actor: Actor, effect: Effect, card: str) -> None:
    racer, amount = actor.racer, effect.amount
    match effect.kind:
        case "gain":
            actor.gain_dice(effect.colour * amount)
        case "cog":
            actor.gain_cogs(amount)
        case "forfeit":
            actor.note("forfeited", min(amount, racer.cogs))
            racer.cogs = max(racer.cogs - amount, 0)
        case "retreat":
            movement.move_back(actor, amount)
            actor.note("retreated", actor.space.to_go)
        case "reinforce":
            actor.reinforce(amount)
        case "hit" | "push":
            aimed = tuple(targets(actor, effect.target))
            actor.turn_state.strikes.append(Strike(card, effect.kind, amount, aimed))
            actor.note("aimed", *aimed, secret=True)
        case "weather":
            racer.weather = True
            actor.turn_state.strikes.append(
                Strike(card, "weather", 1, tuple(targets(actor, "all")))
            )
            actor.note("weather")
        case "shield":
            racer.shielded = True
        case "glide":
            racer.glide = True
        case "relight":
            racer.bulb = True
            actor.note("relit")
        case "cool":
            for part in racer.parts:
                part.dice = [cooled for die in part.dice if (cooled := _cooled(die, amount))]
            actor.note("cooled", amount)
        case "tune":
            racer.pool = [
                showing(die, min(pips(die) + amount, top_face(die))) if pips(die) else die
                for die in racer.pool
            ]
            actor.note("tuned", amount)


def _cooled(die: Die, by: int) -> Die:
    if die[0] == FUSION:
        return die
    return showing(die, pips(die) - by) if pips(die) > by else ""


def _discard_die(actor: Actor, task: Pending, answer: Answer | None) -> list[Task]:
    if answer is None:
        return []
    part = find_part(answer.card, actor.racer.parts)
    part.dice.remove(answer.die)
    actor.note("discarded-die", answer.die, actor.card(part).name)
    left = task.effect.amount - 1
    return [Pending(replace(task.effect, amount=left), task.card)] if left else []


def _damage(actor: Actor, amount: int) -> list[Task]:
    if not amount:
        return []
    owed = actor.lower_gauge(amount)
    actor.note("damaged", amount, actor.racer.gauge)
    if owed < len(actor.racer.parts):
        return [Loss(owed)] if owed else []
    actor.explode()
    if actor.state.racing:
        actor.racer.pool.clear()
    return []
