"""The end of a wait for each invention: jumps, canals, lost parts, and the tow after a blast."""

from collections.abc import Sequence

from games.engines.steampunk_rally import invention
from games.engines.steampunk_rally.movement import off_the_jump
from games.engines.steampunk_rally.seat import Seat


def settle(seat: Seat) -> None:
    """Jumps, canals and the Damage Phase; outside the Race, only what fell below the gauge."""
    racer, racing = seat.racer, seat.state.wait == "race"
    if racing and seat.space.challenge == "jump" and not racer.exploded:
        racer.space = off_the_jump(seat)
        seat.note("fell-short", seat.space.to_go)
    # Forecast first: washing a die out must not change the loss that the player was shown.
    owed = seat.parts_owed()
    loss = invention.forecast(seat.content, racer, owed) if owed else None
    if racing and seat.space.challenge == "canal":
        _wash_out(seat)
    if owed >= len(racer.parts):
        seat.explode()
    elif loss:
        seat.take_off("scrapped", loss.scrapped)
        seat.take_off("stranded", loss.stranded)
        seat.rejoin()
        racer.owed, racer.gauge = 0, 0 if racing else racer.gauge


def tow_the_exploded(seats: Sequence[Seat]) -> None:
    track, racers = seats[0].track, seats[0].state.racers
    if not any(racer.exploded for racer in racers):
        return
    # A racer that explodes level with the last is itself last, and stays on its own branch.
    last = max(racers, key=lambda r: (track[r.space].to_go, r.exploded, -r.space))
    space = track.back_from(last.space, last.trail)
    for seat in seats:
        if seat.racer.exploded:
            seat.racer.space, seat.racer.exploded = space, False
            seat.note("towed", seat.space.to_go)


def _wash_out(seat: Seat) -> None:
    if found := invention.die_to_wash_out(seat.content, seat.racer):
        part, die = found
        part.dice.remove(die)
        seat.note("washed-out", die, seat.card(part).name)
