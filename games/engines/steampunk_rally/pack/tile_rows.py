"""Rows as track tiles."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from games.engines.core.errors import ContentError
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import TrackData
from games.engines.steampunk_rally.content.cards import EVENT_DECKS
from games.engines.steampunk_rally.content.track import CHALLENGES, lay, marks_in
from games.engines.steampunk_rally.pack import cells, limits
from games.engines.steampunk_rally.pack.columns import TILES, key
from games.engines.steampunk_rally.pack.findings import Findings
from games.engines.steampunk_rally.pack.sheet import Record


class TileRows:
    """Reads every tile row. `names` holds the tracks that a pack may draw, by id."""

    def __init__(self, records: list[Record], names: Mapping[str, str], findings: Findings) -> None:
        self.findings = findings
        self.tiles = {r.row: _tile(r) for r in records if r.kind in (*TILES, "on-ramp")}
        self.rows: dict[str, list[Record]] = {}  # by track
        ids = {key(name): track for track, name in names.items()} | {"alp": "swiss-alps"}
        for record in (record for record in records if record.kind in TILES):
            if track := ids.get(key(record.cells.get("name", ""))):
                self.rows.setdefault(track, []).append(record)
            else:
                known = listed(names.values(), "or")
                record.fault("name", f"A tile's name is its track's. Write {known}.")
        self.ramps = [record for record in records if record.kind == "on-ramp"]
        for record in self.ramps[1:]:
            record.fault("kind", f"Row {self.ramps[0].row} is the on-ramp already. Remove one.")
        self.on_ramp = self.tiles[self.ramps[0].row] if self.ramps else ""
        self.tracks = {track: self._track(names[track], rows) for track, rows in self.rows.items()}
        owned = (*self.rows.items(), ("", self.ramps))
        self.row_of = {(track, self.tiles[r.row]): r.row for track, rows in owned for r in rows}

    def _track(self, name: str, records: list[Record]) -> TrackData:
        tiles: dict[str, list[str]] = {}
        for kind, place in TILES.items():
            rows = [record for record in records if record.kind == kind]
            tiles[place] = [self.tiles[record.row] for record in rows]
            middle = place == "middle"
            low, high = (limits.FEWEST_MIDDLE_TILES, limits.MIDDLE_TILES) if middle else (1, 1)
            if len(rows) < low:
                what = f"{name} has {count(len(rows), kind)}, and needs {low}."
                how = "Add what is missing, or remove all its rows to get the built-in track."
                self.findings.add(0, "", f"{what} {how}")
            for record in rows[high:]:
                record.fault("kind", f"{name} has {count(high, kind)} already. Remove one.")
        decks = [(r, d) for r in records for d in EVENT_DECKS if d in marks_in([self.tiles[r.row]])]
        if len({deck for _, deck in decks}) > 1:
            rarer = min(decks, key=lambda one: sum(deck == one[1] for _, deck in decks))
            rarer[0].fault("spaces", f"{name} has artifact zones and tripods. Keep to one kind.")
        start, finish, end = ("".join(tiles[place][:1]) for place in ("start", "finish", "end"))
        return TrackData(name, start, tiles["middle"], finish, end)


def length(tile: str) -> int:
    return sum(mark not in ("(", "|", ")", "finish") for mark in tile.split())


def _tile(record: Record) -> str:
    tile = record.read("spaces", cells.spaces, "")
    if fault := _fault(record.kind, tile):
        record.fault("spaces", fault)
    return tile


def _fault(kind: str, tile: str) -> str:
    marks = tile.split()
    if not length(tile):
        return "The tile has no spaces. Write them like '. 1 2 . 3'."
    for mark in marks:
        if mark not in ("(", "|", ")", "finish") and (fault := _space_fault(mark)):
            return fault
    if length(tile) > limits.TILE_SPACES or marks.count("(") > limits.TILE_FORKS:
        most = f"{limits.TILE_SPACES} spaces and {limits.TILE_FORKS} forks"
        return f"A tile has {most} at most. Move some to another tile."
    if marks.count("finish") != (kind == "finish tile"):
        return "The line is on the finish tile, once. Write 'finish' there, between two spaces."
    if not re.fullmatch(r"(\(\|\))*", re.sub(r"[^(|)]", "", tile)) or re.search(r"[(|] [|)]", tile):
        return "A fork has two branches, and closes on its tile. Write it like '( 3 3 | 1 . 1 )'."
    if marks[0] == "(":
        # Tiles come in any order, and two forks must not touch.
        return "A tile cannot begin with a fork. Put a space before it."
    before = ". finish ." if kind == "end tile" else "."
    after = "." if kind in ("finish tile", "end tile") else ". finish ."
    try:
        lay([before, tile, after], {})
    except ContentError as error:
        return f"{error} Move the fork or the line."
    return ""


def _space_fault(mark: str) -> str:
    words = mark.split("+")
    for word in words:
        if word.isdecimal() and int(word) > limits.TERRAIN:
            return f"Terrain is {limits.TERRAIN} at most, not {word}. Put a gap between spaces."
        if not (word.isdecimal() or word == "." or word in CHALLENGES):
            close = get_close_matches(word, [*CHALLENGES, "finish"], 1)
            known = f"Write '.', a number, or one of: {', '.join(CHALLENGES)}."
            return f"'{word}' is not a space. " + (
                f"Did you mean '{close[0]}'?" if close else known
            )
    if len(words) > 2 or (len(words) == 2 and sum(word in CHALLENGES for word in words) != 1):
        return f"'{mark}' is too much for a space. Join one challenge and a terrain: 'crowd+1'."
    return ""
