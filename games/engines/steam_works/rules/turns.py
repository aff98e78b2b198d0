"""A turn: the steps that are open to a seat, and making one."""

from msgspec.structs import replace

from games.engines.core.contract import Applied, Done, Step
from games.engines.core.errors import Illegal, OrderError
from games.engines.core.phrases import listed
from games.engines.steam_works.effects import belts, building
from games.engines.steam_works.rules import activation, mechanics, notation, setup
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import TurnState
from games.engines.steam_works.rules.steps import (
    AUTOMATON,
    Action,
    ChoosePersona,
    Discard,
    Keep,
    Lay,
    OnNew,
    Pass,
    Pay,
    Skip,
    Use,
    at_device,
)

_PLACE_FIRST = "First place a mechanic, as in 'use p1' or 'use 1a', or 'pass'."


def choices(actor: Actor) -> list[Step]:
    turn_state, works = actor.turn_state, actor.works
    if turn_state.stage == "done":
        return []
    if not turn_state.stage:
        if not works.round:
            return [ChoosePersona(persona, side) for persona in works.offered for side in "ab"]
        return [
            *mechanics.placements(actor.content, works, actor.number),
            *mechanics.passes(works, actor.number),
        ]
    if turn_state.bench:
        distinct = building.layouts(actor.content, works, turn_state.bench).distinct
        return [Lay(number + 1) for number in range(distinct)]
    if turn_state.peeked:
        return [Keep(tile) for tile in turn_state.peeked]
    *later, now = turn_state.tasks or [[]]
    steps: list[Step] = [step for task in now for step in activation.options(actor, task)]
    if any(later):
        steps += [Skip(task.by) for task in now]
    return [*(dict.fromkeys(steps) if len(now) > 1 else steps), Done()]


def settled(turn_state: TurnState) -> bool:
    """Whether the turn can go in without `done`.

    A mechanic that has done nothing is more likely a mistake than a block, so it needs `done`.
    """
    busy = turn_state.tasks or turn_state.bench or turn_state.peeked
    return turn_state.stage == "passed" or (
        turn_state.stage == "placed" and turn_state.fired and not busy
    )


def apply(actor: Actor, step: Step) -> Applied:
    turn_state = actor.turn_state
    told, drawn = len(turn_state.events), len(turn_state.drawn)
    if turn_state.stage == "done":
        raise Illegal("Your turn is in. To plan the next one, write 'queue' before its orders.")
    if isinstance(step, OnNew):
        step = _numbered(actor, step)
    step = _continue(actor, step) if turn_state.stage else _begin(actor, step)
    return Applied(step, turn_state.events[told:], len(turn_state.drawn) > drawn)


def _numbered(actor: Actor, step: OnNew) -> Step:
    if number := actor.newest_device(step.tile):
        return at_device(step.step, number)
    if step.tile:
        name = actor.content.name(step.tile)
        raise Illegal(f"No device of yours has the {name}. Build one first, or give a number.")
    raise Illegal("You have no device yet. Build one first, or give a number.")


def _begin(actor: Actor, step: Step) -> Step:
    if not actor.works.round:
        if not isinstance(step, ChoosePersona):
            raise Illegal(f"First choose a persona, as in 'persona {actor.works.offered[0]} a'.")
        setup.choose(actor, step)
        return step
    match step:
        case Use():
            step = mechanics.place(actor, step)
            activation.settle(actor)
            return step
        case Pass():
            return mechanics.pass_turn(actor, step)
        case Action(by=by) if by in ("", AUTOMATON):
            return _act_on_persona(actor, step)
        case ChoosePersona():
            raise Illegal("The personas have been chosen.")
    raise Illegal(_PLACE_FIRST)


def _act_on_persona(actor: Actor, step: Action) -> Action:
    """Place a mechanic on the persona's space that can make this step, and make it."""
    plain, errors = replace(step, by=""), []
    for space in _spaces_for(actor, plain):
        use = Use(space, step.by == AUTOMATON)
        try:
            # On a copy first, as the placing must not stand if the step is refused.
            for trial in (actor.copy(), actor):
                mechanics.place(trial, use)
                activation.collect(trial)
                pinned = activation.act(trial, plain)
        except OrderError as error:
            errors.append(error)
        else:
            activation.settle(actor)
            return replace(pinned, by=step.by)
    if errors:
        raise errors[0]
    if isinstance(step, Pay | Discard):
        raise Illegal(f"{_PLACE_FIRST} Wages and prices are paid for you.")
    raise Illegal("No space of your persona does that. First 'use' a device that does.")


def _spaces_for(actor: Actor, step: Action) -> list[str]:
    """The persona's spaces that take this step as a choice, or else those that make it alone."""
    numbers = range(1, len(actor.content.side(actor.me).spaces) + 1)
    tasks = [(f"p{n}", task) for n in numbers for task in mechanics.persona_tasks(actor, f"p{n}")]
    asking = [space for space, task in tasks if activation.asks_for(actor, task, step)]
    return asking or [
        space for space, task in tasks if activation.gives_automatically(actor, task, step)
    ]


def _continue(actor: Actor, step: Step) -> Step:
    turn_state = actor.turn_state
    match step:
        case Done():
            _finish(actor)
            return step
        case Lay() if turn_state.bench:
            building.lay(actor, turn_state.bench, step)
        case Keep() if turn_state.peeked:
            belts.keep(actor, step)
        case _ if turn_state.bench:
            raise Illegal("First choose how the tiles lie, as in 'layout 1'.")
        case _ if turn_state.peeked:
            lines = (f"'{notation.write(Keep(tile))}'" for tile in turn_state.peeked)
            raise Illegal(f"First write {listed(lines, 'or')}.")
        case Action():
            step = activation.act(actor, step)
        case Skip():
            step = activation.skip(actor, step)
        case ChoosePersona() if not actor.works.round:
            raise Illegal("You have chosen a persona. Send 'undo' first to change it.")
        case Use() | Pass() | ChoosePersona():
            raise Illegal(
                "A turn is one mechanic, and yours has gone. Send 'undo all' to change this turn, "
                "or write 'queue' before the orders for your next."
            )
        case _:
            raise Illegal(f"Nothing is waiting for that. {activation.what_next(actor)}")
    activation.settle(actor)
    return step


def _finish(actor: Actor) -> None:
    """Decline every choice that is left. What comes free after them is still collected."""
    turn_state = actor.turn_state
    while turn_state.bench or turn_state.peeked or turn_state.tasks:
        if turn_state.bench:
            building.lay(actor, turn_state.bench, Lay(1))
        elif turn_state.peeked:
            belts.keep(actor, Keep(turn_state.peeked[0]))
        else:
            turn_state.tasks.pop()
        activation.settle(actor)
    turn_state.stage = "done"
