"""Players that see only their observation."""

from functools import partial

from games.engines.core.contract import Bot
from games.engines.steampunk_rally.bots import master, random_play, steady
from games.engines.steampunk_rally.bots.valuation import styles

BOTS: dict[str, Bot] = {
    "random": random_play.choose,
    "steady": steady.choose,
    "master": master.choose,
}
PLANS: tuple[Bot, ...] = tuple(partial(steady.follow, style) for style in styles.PLANS)
