"""Run a draft's queue of effects until it is empty or a question must be asked."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from games.engines.steampunk_rally import aiming, movement, questions
from games.engines.steampunk_rally.cards import Effect
from games.engines.steampunk_rally.content_reader import Content
from games.engines.steampunk_rally.dice import FUSION, Die, pips, showing, top_face
from games.engines.steampunk_rally.naming import find_part
from games.engines.steampunk_rally.seat import Seat
from games.engines.steampunk_rally.state import (
    Activation,
    Loss,
    Move,
    Overcharge,
    Pending,
    Strike,
    Task,
)
from games.engines.steampunk_rally.steps import Answer


def fire(seat: Seat, tasks: Sequence[Task], answers: Sequence[Answer]) -> None:
    seat.draft.queue += tasks
    seat.draft.answers += answers
    run(seat)


def run(seat: Seat, given: Answer | None = None) -> None:
    """`given` is the option that the player chose for the question last asked."""
    draft = seat.draft
    queue = draft.queue
    while queue:
        task = queue[0]
        if type(task) is Pending and task.effect.kind != "discard":
            del queue[0]
            if task.effect.kind == "damage":
                queue[:0] = _damage(seat, task.effect.amount)
            else:
                _take_effect(seat, task.effect, task.card)
            continue
        if (type(task) is Activation or type(task) is Overcharge) and _is_gone(seat, task.part):
            del queue[0]
            continue
        if type(task) is Activation and len(questions.sides_of(seat, task)) == 1:
            task.chosen = [0] * task.repetitions
            queue[:1] = _unfold(seat, task)
            continue
        if type(task) is Move and (terrain := movement.roll_on(seat, task)) is not None:
            del queue[0]
            queue[:0] = _damage(seat, terrain)
            continue
        offered = questions.options(seat, task)
        answer = offered[0] if offered else None
        if len(offered) > 1:
            answer, given = given or questions.take_answer(seat, task, offered), None
            if answer is None:
                return
        del queue[0]
        queue[:0] = _perform(seat, task, offered.index(answer) if answer else 0, answer)
    draft.answers.clear()


def _is_gone(seat: Seat, part: int) -> bool:
    return bool(part) and seat.racer.part(part) is None


def _perform(seat: Seat, task: Task, index: int, answer: Answer | None) -> list[Task]:
    """Do one piece of a task that may ask a question, and give what comes of it or remains."""
    if type(task) is Move:
        terrain = movement.advance(seat, task, answer)
        return [task] if terrain is None else _damage(seat, terrain)
    if type(task) is Activation:
        task.chosen.append(index)
        return [task] if len(task.chosen) < task.repetitions else _unfold(seat, task)
    if type(task) is Overcharge:
        return _overcharge(seat, task, answer)
    if type(task) is Pending:
        return _discard_die(seat, task, answer)
    assert answer is not None
    part = find_part(answer.card, seat.racer.parts)
    seat.take_off("tore-off", [part.number])
    if task.parts > 1:
        return [Loss(task.parts - 1)]
    seat.rejoin()
    return []


def _unfold(seat: Seat, activation: Activation) -> list[Task]:
    card = seat.content.cards[activation.card]
    part = seat.racer.part(activation.part) if card.gears else None
    geared = part.geared if part else ()
    effects, fixed = _firing(seat.content, card.id, activation.level, geared, *activation.chosen)
    if fixed is None or seat.draft.answers:
        tasks = staged(seat, card.id, effects)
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


def staged(seat: Seat, card: str, effects: Sequence[Effect]) -> list[Task]:
    first = [questions.stage(a.card) for a in seat.draft.answers if a.word == "first"]
    return _tasks(card, [(effect, amount_of(seat, effect)) for effect in effects], first)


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


def _overcharge(seat: Seat, task: Overcharge, answer: Answer | None) -> list[Task]:
    card = seat.content.cards[task.card]
    if task.fired:
        seat.take_off("burnt-out", [task.part])
        seat.rejoin()
    if answer != questions.OVERCHARGE:
        return []
    seat.note("overcharged", card.name)
    moves = any(effect.kind == "motion" for effect in card.overcharge)
    held_up = [Effect("motion", task.motion)] * moves
    return [*staged(seat, card.id, [*card.overcharge, *held_up]), replace(task, fired=True)]


def amount_of(seat: Seat, effect: Effect) -> int:
    if not effect.per:
        return effect.amount
    return aiming.amount_of(seat.content, seat.track, seat.racer, _rivals(seat), effect)


def targets(seat: Seat, target: str) -> list[int]:
    """Fixed on firing: the firer's present space against the rivals' opening spaces."""
    return aiming.reached(seat.track, seat.racer.space, _rivals(seat), target)


def _rivals(seat: Seat) -> dict[int, int]:
    return {n: racer.space for n, racer in enumerate(seat.state.racers) if n != seat.draft.seat}


def _take_effect(seat: Seat, effect: Effect, card: str) -> None:
    racer, amount = seat.racer, effect.amount
    match effect.kind:
        case "gain":
            seat.gain_dice(effect.colour * amount)
        case "cog":
            seat.gain_cogs(amount)
        case "forfeit":
            seat.note("forfeited", min(amount, racer.cogs))
            racer.cogs = max(racer.cogs - amount, 0)
        case "retreat":
            movement.move_back(seat, amount)
            seat.note("retreated", seat.space.to_go)
        case "reinforce":
            seat.reinforce(amount)
        case "hit" | "push":
            aimed = tuple(targets(seat, effect.target))
            seat.draft.strikes.append(Strike(card, effect.kind, amount, aimed))
            seat.note("aimed", *aimed, secret=True)
        case "weather":
            racer.weather = True
            seat.draft.strikes.append(Strike(card, "weather", 1, tuple(targets(seat, "all"))))
            seat.note("weather")
        case "shield":
            racer.shielded = True
        case "glide":
            racer.glide = True
        case "relight":
            racer.bulb = True
            seat.note("relit")
        case "cool":
            for part in racer.parts:
                part.dice = [cooled for die in part.dice if (cooled := _cooled(die, amount))]
            seat.note("cooled", amount)
        case "tune":
            racer.pool = [
                showing(die, min(pips(die) + amount, top_face(die))) if pips(die) else die
                for die in racer.pool
            ]
            seat.note("tuned", amount)


def _cooled(die: Die, by: int) -> Die:
    if die[0] == FUSION:
        return die
    return showing(die, pips(die) - by) if pips(die) > by else ""


def _discard_die(seat: Seat, task: Pending, answer: Answer | None) -> list[Task]:
    if answer is None:
        return []
    part = find_part(answer.card, seat.racer.parts)
    part.dice.remove(answer.die)
    seat.note("discarded-die", answer.die, seat.card(part).name)
    left = task.effect.amount - 1
    return [Pending(replace(task.effect, amount=left), task.card)] if left else []


def _damage(seat: Seat, amount: int) -> list[Task]:
    if not amount:
        return []
    owed = seat.lower_gauge(amount)
    seat.note("damaged", amount, seat.racer.gauge)
    if owed < len(seat.racer.parts):
        return [Loss(owed)] if owed else []
    seat.explode()
    if seat.state.racing:
        seat.racer.pool.clear()
    return []
