"""Steampunk Rally as the site lists it."""

from functools import lru_cache

from games.engines.core.contract import Title
from games.engines.steampunk_rally.bots import BOTS, PLANS, steady
from games.engines.steampunk_rally.content.box import built_in
from games.engines.steampunk_rally.engine import RallyEngine
from games.engines.steampunk_rally.measures import MEASURES
from games.engines.steampunk_rally.options import OPTIONS, PRESETS
from games.engines.steampunk_rally.pack import PACKS, notes
from games.engines.steampunk_rally.rules.zlib_dictionary import ZLIB_DICTIONARY
from games.engines.steampunk_rally.text import handbook, labels

TITLE = Title(
    id="steampunk-rally",
    name="Steampunk Rally",
    seats=range(2, 9),
    options=OPTIONS,
    content=lambda options: built_in(str(options["edition"])),
    engine=lru_cache(maxsize=16)(RallyEngine),
    bots=BOTS,
    rules_in_brief=lambda: handbook.RULES_IN_BRIEF,
    typical_waits=handbook.typical_waits,
    sentences=labels.SENTENCES | notes.SENTENCES,
    rules_version=3,
    format_version=1,
    stored_words=ZLIB_DICTIONARY,
    plans=PLANS,
    fill_in=steady.fill_in,
    presets=PRESETS,
    first_game={"length": "short"},
    early_options={"express": "off"},
    solo=True,
    packs=PACKS,
    measures=MEASURES,
    characters="inventors",
    luck="dice",
    nicknames=("race",),
)
