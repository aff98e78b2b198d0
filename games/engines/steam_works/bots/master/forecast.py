"""Each seat's chance of winning, judged as a round opens or the game ends."""

import tomllib
from functools import cache
from math import exp
from pathlib import Path

from games.engines.core.search import blend
from games.engines.steam_works.bots.master.assets import assets, rounds_to_play
from games.engines.steam_works.bots.valuation.averages import Averages
from games.engines.steam_works.rules import scoring
from games.engines.steam_works.rules.observation import Observation

PRICES = Path(__file__).with_name("prices.toml")
# Each asset has a price for so many rounds to play. Between them the prices blend.
STAGES = (1.0, 2.5, 4.5, 8.0)
TIEBREAK = 0.01


@cache
def prices() -> dict[str, list[float]]:
    return tomllib.loads(PRICES.read_text())


def chances(averages: Averages, seen: Observation) -> list[float]:
    """Each seat's chance. A lead is safer with fewer rounds left, so a leader hastens the end."""
    works, seats = seen.works, range(len(seen.works.players))
    points = [float(scoring.score(averages.content, works, seat).total) for seat in seats]
    # Even the end is in some doubt, as it was reached by guessing at the rivals' turns.
    doubt = 1.5
    if works.ended:
        points = [points[seat] + TIEBREAK * scoring.leftovers(works, seat) for seat in seats]
    else:
        rounds = sum(rounds_to_play(averages, seen))
        stage, share = blend(STAGES, rounds)
        doubt += rounds**0.5
        for seat, held in enumerate(assets(averages, seen)):
            for name, amount in held.items():
                if price := prices().get(name):
                    points[seat] += amount * (price[stage] * (1 - share) + price[stage + 1] * share)
    odds = [exp((mine - max(points)) / doubt) for mine in points]
    return [mine / sum(odds) for mine in odds]
