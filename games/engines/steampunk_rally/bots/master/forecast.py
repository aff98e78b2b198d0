"""How far a racer should finish ahead of its rivals, judged as a round ends."""

import tomllib
from functools import cache
from math import exp, prod
from pathlib import Path

from msgspec.structs import replace

from games.engines.core.search import blend
from games.engines.steampunk_rally.bots.master.assets import assets
from games.engines.steampunk_rally.bots.valuation.outlook import Outlook
from games.engines.steampunk_rally.rules import scoring
from games.engines.steampunk_rally.rules.state import Racer, State

PRICES = Path(__file__).with_name("prices.toml")
# Each asset has a price for the leader so many spaces from the line, where 0 is the last round.
LEADER_DISTANCES = (0, 1, 10, 22, 38)
FIRST_PACE, GAIN, TOP_PACE = 4, 1.2, 9  # spaces in round 1, more in each later round, and at most
SPREAD = 0.4  # of that move, as the scale of a logistic curve
NEAREST = 2  # a leader who was expected to cross, and did not, is about this far off
TIEBREAK = 0.05  # a part, at the end
SOLO_ENDING = 100  # puts crossing the line above any promise of a later round


@cache
def prices() -> dict[str, list[float]]:
    return tomllib.loads(PRICES.read_text())


class Forecast:
    """For one seat in one round. The rivals are taken to move as racers usually do."""

    def __init__(self, position: Outlook, imagined: State) -> None:
        self.position = position
        lead, stays = _after_this_round(position)
        stage, share = blend(LEADER_DISTANCES, lead)
        self.last = {name: row[0] for name, row in prices().items()}
        self.usual = {
            name: stays * (row[stage] * (1 - share) + row[stage + 1] * share) + (1 - stays) * row[0]
            for name, row in prices().items()
        }
        # Crossing the line suits the seat whose assets gain more than its rivals' by it.
        rivals = [
            replace(r, pool=[]) for n, r in enumerate(imagined.racers) if n != position.seen.seat
        ]
        gains = [self._worth(r, self.last) - self._worth(r, self.usual) for r in rivals]
        self.rivals_gain = sum(gains) / max(len(gains), 1)

    def standing(self, racer: Racer) -> float:
        """In spaces. Only the differences between candidates mean anything."""
        position = self.position
        if position.seen.solo and (position.last_round or racer.crossed):
            sheet = scoring.score_sheet(position.track, racer, position.seen.round)
            return SOLO_ENDING + sum(line.points for line in sheet)
        ground = -position.track[racer.space].to_go
        if position.last_round:
            return ground + TIEBREAK * len(racer.parts)
        if racer.crossed:
            return ground + self._worth(racer, self.last) - self.rivals_gain
        return ground + self._worth(racer, self.usual)

    def _worth(self, racer: Racer, price: dict[str, float]) -> float:
        held = assets(self.position.content, self.position.distances, racer)
        return sum([amount * price.get(name, 0) for name, amount in held.items()])


def _after_this_round(position: Outlook) -> tuple[float, float]:
    """The leader's spaces to go if no rival crosses the line, and the chance that none does."""
    seen = position.seen
    if seen.solo:
        return max(seen.final_round - seen.round - 1, 0) * TOP_PACE, 1
    pace = min(FIRST_PACE + GAIN * (seen.round - 1), TOP_PACE)
    stays = prod(1 / (1 + exp((1 - rival.to_go / pace) / SPREAD)) for rival in position.rivals)
    return max(min([racer.to_go for racer in seen.racers]) - pace, NEAREST), stays
