"""A turn: the steps that are open to a seat, and making one."""

from msgspec.structs import replace

from games.engines.core.contract import Applied, Done, Step
from games.engines.core.errors import Illegal, OrderError
from games.engines.core.phrases import listed
from games.engines.steam_works import activation, mechanics, notation, setup
from games.engines.steam_works.effects import belts, building
from games.engines.steam_works.seat import Seat
from games.engines.steam_works.state import Draft
from games.engines.steam_works.steps import (
    AUTOMATON,
    Action,
    ChoosePersona,
    Discard,
    Keep,
    Lay,
    Pass,
    Pay,
    Skip,
    Use,
)

_PLACE_FIRST = "First place a mechanic, as in 'use p1' or 'use 1a', or 'pass'."


def choices(seat: Seat) -> list[Step]:
    draft, works = seat.draft, seat.works
    if draft.stage == "done":
        return []
    if not draft.stage:
        if not works.round:
            return [ChoosePersona(persona, side) for persona in works.offered for side in "ab"]
        return [
            *mechanics.placements(seat.content, works, seat.number),
            *mechanics.passes(works, seat.number),
        ]
    if draft.bench:
        distinct = building.layouts(seat.content, works, draft.bench).distinct
        return [Lay(number + 1) for number in range(distinct)]
    if draft.peeked:
        return [Keep(tile) for tile in draft.peeked]
    *later, now = draft.tasks or [[]]
    steps: list[Step] = [step for task in now for step in activation.options(seat, task)]
    if any(later):
        steps += [Skip(task.by) for task in now]
    return [*(dict.fromkeys(steps) if len(now) > 1 else steps), Done()]


def settled(draft: Draft) -> bool:
    """A mechanic that has done nothing is more likely a slip than a block, so it needs `done`."""
    busy = draft.tasks or draft.bench or draft.peeked
    return draft.stage == "passed" or (draft.stage == "placed" and draft.fired and not busy)


def apply(seat: Seat, step: Step) -> Applied:
    draft = seat.draft
    told, drawn = len(draft.events), len(draft.drawn)
    if draft.stage == "done":
        raise Illegal("Your turn is in. To plan the next one, write 'queue' before its orders.")
    step = _go_on(seat, step) if draft.stage else _begin(seat, step)
    return Applied(step, draft.events[told:], len(draft.drawn) > drawn)


def _begin(seat: Seat, step: Step) -> Step:
    if not seat.works.round:
        if not isinstance(step, ChoosePersona):
            raise Illegal(f"First choose a persona, as in 'persona {seat.works.offered[0]} a'.")
        setup.choose(seat, step)
        return step
    match step:
        case Use():
            step = mechanics.place(seat, step)
            activation.settle(seat)
            return step
        case Pass():
            return mechanics.pass_turn(seat, step)
        case Action(by=by) if by in ("", AUTOMATON):
            return _act_at_home(seat, step)
        case ChoosePersona():
            raise Illegal("The personas have been chosen.")
    raise Illegal(_PLACE_FIRST)


def _act_at_home(seat: Seat, step: Action) -> Action:
    """Place a mechanic on the persona's space that can make this step, and make it."""
    plain, errors = replace(step, by=""), []
    for space in _spaces_for(seat, plain):
        use = Use(space, step.by == AUTOMATON)
        try:
            # On a copy first, as the placing must not stand if the step is refused.
            for trial in (Seat(seat.content, seat.state, seat.draft.copy()), seat):
                mechanics.place(trial, use)
                activation.collect(trial)
                pinned = activation.act(trial, plain)
        except OrderError as error:
            errors.append(error)
        else:
            activation.settle(seat)
            return replace(pinned, by=step.by)
    if errors:
        raise errors[0]
    if isinstance(step, Pay | Discard):
        raise Illegal(f"{_PLACE_FIRST} Wages and prices are paid for you.")
    raise Illegal("No space of your persona does that. First 'use' a device that does.")


def _spaces_for(seat: Seat, step: Action) -> list[str]:
    """Those that ask for the step, or with none, those that give it unasked."""
    numbers = range(1, len(seat.content.side(seat.me).spaces) + 1)
    tasks = [(f"p{n}", task) for n in numbers for task in mechanics.home_tasks(seat, f"p{n}")]
    asking = [space for space, task in tasks if activation.asks_for(seat, task, step)]
    return asking or [space for space, task in tasks if activation.gives_unasked(seat, task, step)]


def _go_on(seat: Seat, step: Step) -> Step:
    draft = seat.draft
    match step:
        case Done():
            _finish(seat)
            return step
        case Lay() if draft.bench:
            building.lay(seat, draft.bench, step)
        case Keep() if draft.peeked:
            belts.keep(seat, step)
        case _ if draft.bench:
            raise Illegal("First choose how the tiles lie, as in 'layout 1'.")
        case _ if draft.peeked:
            lines = (f"'{notation.write(Keep(tile))}'" for tile in draft.peeked)
            raise Illegal(f"First write {listed(lines, 'or')}.")
        case Action():
            step = activation.act(seat, step)
        case Skip():
            step = activation.skip(seat, step)
        case ChoosePersona() if not seat.works.round:
            raise Illegal("You have chosen a persona. Send 'undo' first to change it.")
        case Use() | Pass() | ChoosePersona():
            raise Illegal(
                "A turn is one mechanic, and yours has gone. Send 'undo all' to change this turn, "
                "or write 'queue' before the orders for your next."
            )
        case _:
            raise Illegal(f"Nothing is waiting for that. {activation.what_next(seat)}")
    activation.settle(seat)
    return step


def _finish(seat: Seat) -> None:
    """Decline every choice that is left. What comes free after them is still collected."""
    draft = seat.draft
    while draft.bench or draft.peeked or draft.tasks:
        if draft.bench:
            building.lay(seat, draft.bench, Lay(1))
        elif draft.peeked:
            belts.keep(seat, Keep(draft.peeked[0]))
        else:
            draft.tasks.pop()
        activation.settle(seat)
    draft.stage = "done"
