"""The bots, by name."""

from games.engines.core.contract import Bot
from games.engines.steam_works.bots import random_play

BOTS: dict[str, Bot] = {"random": random_play.choose, "steady": random_play.choose}
