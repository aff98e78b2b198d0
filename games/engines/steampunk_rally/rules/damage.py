"""What ends a wait for each racer: jumps, canals, lost parts, and the tow after an explosion."""

from collections.abc import Sequence

from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.movement import off_the_jump


def settle(actor: Actor) -> None:
    """Apply jumps, canals and the Damage Phase. Outside the Race, only `Racer.owed` is paid."""
    racer, racing = actor.racer, actor.state.wait in ("race", "rank")
    if racing and actor.space.challenge == "jump" and not racer.exploded:
        racer.space = off_the_jump(actor)
        actor.note("fell-short", actor.space.to_go)
    # Forecast first: washing a die out must not change the loss that the player was shown.
    owed = actor.parts_owed()
    loss = invention.forecast(actor.content, racer, owed) if owed else None
    if racing and actor.space.challenge == "canal":
        _wash_out(actor)
    if owed >= len(racer.parts):
        actor.explode()
    elif loss:
        actor.take_off("scrapped", loss.scrapped)
        actor.take_off("stranded", loss.stranded)
        actor.rejoin()
        racer.owed, racer.gauge = 0, 0 if racing else racer.gauge


def tow_the_exploded(actors: Sequence[Actor]) -> None:
    track, racers = actors[0].track, actors[0].state.racers
    if not any(racer.exploded for racer in racers):
        return
    # A racer that explodes level with the last is itself last, and stays on its own branch.
    last = max(racers, key=lambda r: (track[r.space].to_go, r.exploded, -r.space))
    space = track.back_from(last.space, last.trail)
    for actor in actors:
        if actor.racer.exploded:
            actor.racer.space, actor.racer.exploded = space, False
            actor.note("towed", actor.space.to_go)


def _wash_out(actor: Actor) -> None:
    if found := invention.die_to_wash_out(actor.content, actor.racer):
        part, die = found
        part.dice.remove(die)
        actor.note("washed-out", die, actor.card(part).name)
