"""The styles in which `steady` can play. Three of them are the plans that a mail offers."""

from functools import lru_cache
from typing import NamedTuple

from games.engines.steampunk_rally.bots.valuation.prices import LAST_ROUND, USUAL
from games.engines.steampunk_rally.effects.worth import Prices


class Style(NamedTuple):
    name: str
    thrift: float = 1.0  # what parts, cogs, boosts and free slots count for, against spaces gained
    caution: float = 0.0  # the added cost of each part lost


STEADY = Style("steady")
# A plan's number is its place here, whichever of them a mail leaves out.
PLANS = (
    Style("safe", thrift=0.6, caution=100),
    Style("fast", thrift=0.6),
    Style("build up", thrift=1.5),
)


@lru_cache(maxsize=16)
def for_round(style: Style, *, last_round: bool) -> tuple[Style, Prices]:
    """The style as it applies in a round, and its prices."""
    if last_round:
        # Nothing is worth building up for a round that will not come.
        return style._replace(thrift=1.0), LAST_ROUND
    cog, die, gauge, pip, smooth = USUAL
    return style, Prices(cog * style.thrift, die, gauge * style.thrift, pip * style.thrift, smooth)
