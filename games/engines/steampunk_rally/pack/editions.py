"""Which edition's rules a pack is played by."""

from functools import cache

import msgspec

from games.engines.steampunk_rally.content.box import ContentData, built_in
from games.engines.steampunk_rally.content.cards import BY_PARTS, EVENT_DECKS, Card
from games.engines.steampunk_rally.content.dice import FUSION, SIDES
from games.engines.steampunk_rally.pack import limits
from games.engines.steampunk_rally.pack.card_rows import CardRows
from games.engines.steampunk_rally.pack.columns import key
from games.engines.steampunk_rally.pack.findings import Findings
from games.engines.steampunk_rally.pack.sheet import Record
from games.engines.steampunk_rally.pack.tile_rows import TileRows

SETS = {"classic": "Classic", "fusion": "Fusion", "atomic": "Atomic"}
_FUSION_ROWS = (*EVENT_DECKS, "project", "on-ramp")


@cache
def built_in_data(edition: str) -> ContentData:
    return msgspec.json.decode(built_in(edition), type=ContentData)


def implied_edition(tracks: set[str], *, fusion: bool) -> str:
    classic = bool(tracks & built_in_data("classic").track.keys())
    if fusion or tracks & built_in_data("fusion").track.keys():
        return "atomic" if classic else "fusion"
    return "classic"


def edition_of(records: list[Record], cards: CardRows, tiles: TileRows, findings: Findings) -> str:
    extras = {record.kind: record for record in reversed(records) if record.kind in _FUSION_ROWS}
    fusion_cards = [card for card in cards.cards.values() if _is_of_fusion(card)]
    edition = _stated([record for record in records if record.kind == "edition"])
    if not edition:
        edition = implied_edition(set(tiles.tracks), fusion=bool(extras or fusion_cards))
        findings.note("edition-guessed", set=SETS[edition])
    how = "Remove such rows, or change the edition to atomic."
    for track, rows in tiles.rows.items():
        if track not in built_in_data(edition).track:
            rows[0].fault("name", f"{SETS[edition]} has no {tiles.tracks[track].name}. {how}")
    if edition == "classic":
        for kind, record in extras.items():
            record.fault("kind", f"Classic has no use for the kind '{kind}'. {how}")
        if fusion_cards:
            findings.note("fusion-in-classic", cards=findings.name_phrases(fusion_cards))
        else:
            for row, card in cards.cards.items():
                for field, text in limits.card_faults(card, SIDES):
                    findings.add(row, field, text)
    return edition


def _stated(records: list[Record]) -> str:
    for record in records[1:]:
        record.fault("kind", f"Row {records[0].row} names the edition already. Remove one.")
    for record in records[:1]:
        name = key(record.cells.get("name", "")).removeprefix("steampunkrally")
        if (edition := name.removesuffix("edition")) in SETS:
            return edition
        record.fault("name", "That is not an edition. Write classic, fusion or atomic.")
    return ""


def _is_of_fusion(card: Card) -> bool:
    dice = "".join([*card.lots, *(effect.colour for effect in card.effects)])
    marks = card.overcharge or card.gears or card.discard_bonus or card.number == BY_PARTS
    return bool(marks) or FUSION in dice
