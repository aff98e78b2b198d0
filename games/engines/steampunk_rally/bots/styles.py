"""The tempers in which `steady` can play. Three of them are the plans that a mail offers."""

from typing import NamedTuple

from games.engines.steampunk_rally.bots.prices import Prices


class Style(NamedTuple):
    name: str
    thrift: float = 1.0  # what parts, cogs, boosts and free slots count for, against ground
    caution: float = 0.0  # the added cost of each part lost

    def weigh(self, prices: Prices) -> Prices:
        cog, die, gauge, pip, smooth = prices
        return Prices(cog * self.thrift, die, gauge * self.thrift, pip * self.thrift, smooth)


STEADY = Style("steady")
# A plan's number is its place here, whichever of them a mail leaves out.
PLANS = (Style("safe", caution=100), Style("fast", thrift=0.7), Style("build up", thrift=1.4))
