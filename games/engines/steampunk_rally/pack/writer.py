"""Content as the rows of a pack."""

from collections.abc import Iterator, Mapping

import msgspec

from games.engines.core.packs import PackSheet
from games.engines.steampunk_rally.content.box import CardData, ContentData
from games.engines.steampunk_rally.content.cards import DECKS, EVENT_DECKS
from games.engines.steampunk_rally.pack.columns import COLUMNS, FIELDS
from games.engines.steampunk_rally.pack.editions import implied_edition

Fields = Mapping[str, str | int]


def write(document: bytes) -> PackSheet:
    data = msgspec.json.decode(document, type=ContentData)
    headings: list[str | int] = [column.heading for column in COLUMNS.values()]
    rows = [[row.get(field) or "" for field in COLUMNS] for row in _rows(data)]
    return PackSheet([headings, *rows], [column.width for column in COLUMNS.values()])


def _rows(data: ContentData) -> Iterator[Fields]:
    # A document holds every track of its edition, and no other.
    yield {"kind": "edition", "name": implied_edition(set(data.track), fusion=False)}
    for deck in DECKS:
        yield from (_card(deck, card) for card in getattr(data, deck))
    for one in data.inventor:
        about: Fields = {"inventor": one.name, "full_name": one.full_name, "style": one.style}
        yield {**_card("cockpit", one.cockpit), **about}
        yield {**_card("inventor part", one.part), "inventor": one.name}
    for deck in (*EVENT_DECKS, "project"):
        yield from (_card(deck, card) for card in getattr(data, deck))
    for track in data.track.values():
        middle = (("middle", tile) for tile in track.middle)
        tiles = ("start", track.start), *middle, ("finish", track.finish), ("end", track.end)
        yield from ({"kind": f"{at} tile", "name": track.name, "spaces": t} for at, t in tiles)
    if data.on_ramp:
        yield {"kind": "on-ramp", "name": "On-ramp", "spaces": data.on_ramp}


def _card(kind: str, card: CardData) -> Fields:
    fields = {field: getattr(card, field, "") for field in FIELDS[kind]}
    return {"kind": kind, "name": card.name, **fields}
