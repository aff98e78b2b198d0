"""What a move is worth: the ground gained by the best branches, less the damage on the way."""

from games.engines.steampunk_rally.bots.valuation.outlook import Outlook
from games.engines.steampunk_rally.bots.valuation.paths import move_outcomes
from games.engines.steampunk_rally.content.dice import serving_as
from games.engines.steampunk_rally.content.track import CROWD_COGS
from games.engines.steampunk_rally.rules import invention

_GLIDING = 999
_NO_WAY = -9999.0


def move_worth(
    position: Outlook,
    spaces: int,
    smooth: int,
    damage: int = 0,
    *,
    terrain: tuple[int, ...] = (),
    by: int | None = None,
    final: bool = False,
) -> float:
    """`damage` and `terrain` are already part of the move, and `by` fixes its first space.

    `final` says that no move follows in this Race, so ending on a jump means falling back.
    """
    me, best = position.me, _NO_WAY
    trail = tuple(me.trail) if final else None
    smooth = _GLIDING if me.glide else smooth
    for first, worth, rough, traps, crowds in move_outcomes(
        position.distances,
        me.space,
        spaces,
        smooth,
        terrain,
        trail,
        me.weather,
        position.last_round,
    ):
        if by is not None and first != by:
            continue
        hurt = damage + rough
        for colour, sprung in traps:
            # A die to pay with is a loss too, so it is counted as sparing all but a point.
            hurt += 1 if len(me.pool) > 1 and serving_as(me.pool, colour) else sprung
        if crowds:
            cogs = CROWD_COGS - invention.open_valves(position.content, me.parts)
            worth += crowds * max(cogs, 0) * position.cog
        if (net := worth - position.damage_cost(hurt)) > best:
            best = net
    return best
