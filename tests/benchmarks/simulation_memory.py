"""Whether `rally simulate` needs more memory for more games.

python -m tests.benchmarks.simulation_memory [GAMES [TITLE [BOT [WORKERS]]]]

Counts this process's live memory blocks after a tenth of the games and after all of them, and
exits with 1 if they grew by over 2%. Caches with a size limit take thousands of games to fill, so
they are emptied before each count; the peak includes them.
"""

import gc
import resource
import sys
from functools import _lru_cache_wrapper

from games.engines import registry
from games.engines.core.simulation.survey import Survey, batch_of
from games.management.simulation import workers

MOST_GROWTH = 1.02


def live_blocks(title):
    for cache in gc.get_objects():
        # Keep the engine, so that anything else that piles up in it is counted.
        bounded = isinstance(cache, _lru_cache_wrapper) and cache.cache_info().maxsize
        if bounded and cache is not title.engine:
            cache.cache_clear()
    gc.collect()
    return sys.getallocatedblocks()


def main(games="300", title=registry.DEFAULT.id, bot="steady", cores="1"):
    title, games = registry.find(title), int(games)
    batch, survey, counts = batch_of(title, {}, [bot] * 4, games, "memory"), Survey(), []
    for game in workers.games(title, batch, int(cores)):
        survey.add(batch, game)
        if survey.tally.games in (games // 10, games):
            counts.append(live_blocks(title))
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
            print(f"{survey.tally.games} games: {counts[-1]:,} blocks, peak {megabytes:.0f} MB")
    print(f"Ratio of blocks: {counts[-1] / counts[0]:.3f}")
    return 0 if counts[-1] / counts[0] <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
