"""The bots, by name."""

from games.engines.core.contract import Bot
from games.engines.steam_works.bots import master, random_play, steady

BOTS: dict[str, Bot] = {
    "random": random_play.choose,
    "steady": steady.choose,
    "master": master.choose,
}
