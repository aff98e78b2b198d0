"""Steam Works as the site lists it."""

from functools import lru_cache

from games.engines.core.contract import QueueRules, Title
from games.engines.steam_works.bots import BOTS, offers
from games.engines.steam_works.content.reader import built_in
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.measures import MEASURES
from games.engines.steam_works.options import OPTIONS
from games.engines.steam_works.rules.queued import in_common, why_wasted
from games.engines.steam_works.rules.zlib_dictionary import ZLIB_DICTIONARY
from games.engines.steam_works.text import labels
from games.engines.steam_works.text.handbook import rules_in_brief
from games.engines.steam_works.text.paraphrase import paraphrase

# All seats' turns in a game between steady bots, by the number of seats.
TURNS = {2: 49, 3: 83, 4: 91, 5: 105}

TITLE = Title(
    id="steam-works",
    name="Steam Works",
    seats=range(2, 6),
    options=OPTIONS,
    content=lambda options: built_in(),
    engine=lru_cache(maxsize=4)(WorksEngine),
    bots=BOTS,
    rules_in_brief=rules_in_brief,
    typical_waits=lambda options, seats: TURNS[seats],
    sentences=labels.SENTENCES,
    rules_version=2,
    format_version=1,
    stored_words=ZLIB_DICTIONARY,
    measures=MEASURES,
    characters="personas",
    pieces="tiles",
    foresee=WorksEngine.foresee,
    queue_rules=QueueRules(
        suggest=offers.suggest,
        lasting=WorksEngine.lasting,
        why_wasted=why_wasted,
        foretell=WorksEngine.foretell,
        paraphrase=lambda engine, orders: paraphrase(engine.content, orders),
        in_common=in_common,
    ),
)
