"""Which picture stands for an inventor."""

from dataclasses import dataclass
from functools import cache
from zlib import crc32

from games.engines.steampunk_rally.content.cards import Inventor
from games.engines.steampunk_rally.rules.content_reader import built_in_content

_BACKDROPS = 6


@dataclass(frozen=True)
class Portrait:
    file: str  # under `static/`; a pack's own inventor has none, and gets a cameo
    initials: str
    backdrop: int


def portrait(inventor: Inventor) -> Portrait:
    """By the full name, so that a pack's Pierre Curie does not get Marie's face."""
    file = f"portraits/{inventor.full_id.replace(' ', '-')}.svg"
    words = inventor.full_name.split()
    initials = "".join(word[0] for word in (*words[:1], *words[1:][-1:])).upper()
    backdrop = crc32(inventor.full_name.encode()) % _BACKDROPS
    return Portrait(file if inventor.full_id in _drawn() else "", initials, backdrop)


@cache
def _drawn() -> frozenset[str]:
    return frozenset(one.full_id for one in built_in_content("atomic").inventors.values())
