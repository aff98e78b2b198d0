"""Which motion pays for a canal, in a move that has both kinds."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engines.steampunk_rally.rules import movement
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.movement import MOTION_PAYS, SMOOTH_PAYS
from games.engines.steampunk_rally.rules.state import Move
from games.engines.steampunk_rally.rules.steps import Answer
from games.engines.steampunk_rally.rules.trial import Trial


class Landing(NamedTuple):
    space: int
    damage: int


def options(actor: Actor) -> list[Answer]:
    """For the move at the head of the queue. One, if it is as good as the other in every way."""
    both = [SMOOTH_PAYS, MOTION_PAYS]
    if any(answer in both for answer in actor.turn_state.answers):
        return both
    by_smooth, by_motion = (list(landings(actor, answer)) for answer in both)
    if _covers(actor, by_smooth, by_motion):
        return [SMOOTH_PAYS]
    return [MOTION_PAYS] if _covers(actor, by_motion, by_smooth) else both


def landings(actor: Actor, answer: Answer | None) -> Iterator[Landing]:
    """Each way that the move at the head of the queue can end after this answer, paying no toll."""
    trial = Trial(actor)
    move = trial.turn_state.queue[0]
    assert isinstance(move, Move)
    if (damage := movement.advance(trial, move, answer)) is not None:
        yield Landing(trial.racer.space, damage)
    elif move.canal:
        yield from landings(trial, SMOOTH_PAYS)
        yield from landings(trial, MOTION_PAYS)
    else:
        branches = () if move.toll else movement.open_branches(trial, move)
        for later in map(Answer, branches) if branches else [None]:
            yield from landings(trial, later)


def _covers(actor: Actor, these: list[Landing], those: list[Landing]) -> bool:
    return all(
        any(
            this.damage <= that.damage
            and (this.space == that.space or actor.track.is_ahead(this.space, that.space))
            for this in these
        )
        for that in those
    )
