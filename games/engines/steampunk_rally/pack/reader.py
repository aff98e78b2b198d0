"""Read a pack: its rows, the built-in content that fills its gaps, and then every check."""

from collections.abc import Mapping, Sequence

import msgspec

from games.engines.core.lines import tidy
from games.engines.core.packs import Line, ReadPack
from games.engines.core.phrases import Phrase, count, phrase
from games.engines.steampunk_rally.content.box import Content, ContentData, built_in, card_rows
from games.engines.steampunk_rally.content.cards import DECKS, EVENT_DECKS
from games.engines.steampunk_rally.engine import RallyEngine
from games.engines.steampunk_rally.pack import finishing, limits, loops, names, sheet, trial
from games.engines.steampunk_rally.pack.card_rows import CardRows
from games.engines.steampunk_rally.pack.columns import PLAIN_CARDS
from games.engines.steampunk_rally.pack.editions import SETS, built_in_data, edition_of
from games.engines.steampunk_rally.pack.findings import Findings
from games.engines.steampunk_rally.pack.tile_rows import TileRows, length
from games.engines.steampunk_rally.rules.actions.preparing import PROJECTS_DEALT
from games.engines.steampunk_rally.rules.content_reader import built_in_content, read_content
from games.engines.steampunk_rally.rules.state import SHORT_DECK_KEEP, SOLO_DECKS

MOST_SEATS = 8
_MOST_NOTES = 20
_LABELS = {
    **{deck: f"{deck.capitalize()} parts" for deck in DECKS},
    "boost": "Boosts",
    "artifact": "Artifacts",
    "tripod": "Tripods",
    "project": "Secret projects",
}


def read(sheets: Mapping[str, Sequence[Line]]) -> ReadPack:
    findings = Findings()
    records = sheet.records(sheets, findings)
    cards = CardRows(records, findings)
    tiles = TileRows(
        records, {t: data.name for t, data in built_in_data("atomic").track.items()}, findings
    )
    edition = edition_of(records, cards, tiles, findings)
    data = _filled(cards, tiles, edition, findings)
    own = {id(row) for rows in cards.decks.values() for row in rows}
    own |= {id(row) for one in cards.inventors for row in (one.cockpit, one.part)}
    borrowed = [tidy(row.name) for _, row in card_rows(data) if id(row) not in own]
    names.check(cards.cards, borrowed, data.inventor, cards.inventor_rows, findings)
    # A row that could not be read may be the very card that a deck lacks.
    _check_sizes(
        data, findings, shortages=not any(field == "kind" for _, field in findings.problems)
    )
    findings.stop_if_any()

    document = msgspec.json.encode(data, order="sorted")
    engine = RallyEngine(document)
    if _same(engine.content, built_in_content(edition)):
        document = built_in(edition)
        findings.note("unchanged", set=SETS[edition])
    else:
        loops.check(engine.content, built_in_content("atomic").cards, findings)
        finishing.check(engine.content, tiles.row_of, findings)
        findings.stop_if_any()
        trial.check(engine, edition, findings)
        findings.stop_if_any()
    if (more := len(findings.notes) - _MOST_NOTES) > 1:
        findings.notes[_MOST_NOTES:] = [phrase("more-notes", more=more)]
    return ReadPack(document, {"edition": edition}, findings.notes)


def _filled(cards: CardRows, tiles: TileRows, edition: str, findings: Findings) -> ContentData:
    box = built_in_data(edition)
    tracks = {track: tiles.tracks.get(track, data) for track, data in box.track.items()}
    borrowed: list[Phrase | str] = [
        data.name for track, data in box.track.items() if track not in tiles.tracks
    ]
    decks = dict(cards.decks)
    if not cards.inventor_rows:
        borrowed.append(phrase("the-inventors"))
    for deck in (*EVENT_DECKS, "project"):
        if not decks[deck] and getattr(box, deck):
            decks[deck] = getattr(box, deck)
            borrowed.append(phrase(f"the-{deck}-deck"))
    if box.on_ramp and not tiles.ramps:
        borrowed.append(phrase("the-on-ramp"))
    if borrowed:
        findings.note("borrowed", things=borrowed)
    return ContentData(
        inventor=cards.inventors if cards.inventor_rows else box.inventor,
        track=tracks,
        on_ramp=tiles.on_ramp or box.on_ramp,
        **decks,
    )


def _check_sizes(data: ContentData, findings: Findings, *, shortages: bool) -> None:
    sizes = {deck: sum(row.copies for row in getattr(data, deck)) for deck in PLAIN_CARDS}
    a_seat = SHORT_DECK_KEEP + 1
    for deck, size in sizes.items():
        has = f"The {deck} deck has {count(size, 'card')}"
        if size > limits.DECK:
            findings.add(0, "", f"{has}, and the limit is {limits.DECK}. Lower some Copies.")
        elif deck in DECKS and size < 2 * a_seat and shortages:
            how = f"Add rows of the kind '{deck}', or raise their Copies."
            findings.add(0, "", f"{has}, and two seats need {2 * a_seat} to finish a game. {how}")
    if len(data.inventor) > limits.INVENTORS:
        findings.add(0, "", f"A pack has {limits.INVENTORS} inventors at most. Remove some.")
    elif len(data.inventor) < 2 and not findings.problems:
        findings.add(
            0, "", "A race needs 2 inventors. Add one, or remove all to get the built-in ones."
        )
    for track in data.track.values():
        spaces = sum(map(length, (*track.middle, track.finish, track.end)))
        spaces += max(length(track.start), length(data.on_ramp))
        if spaces > limits.TRACK_SPACES:
            what = f"{track.name}'s tiles have {spaces} spaces in all"
            findings.add(0, "", f"{what}, and the limit is {limits.TRACK_SPACES}. Shorten some.")
    smallest = min(sizes[deck] for deck in DECKS)
    if (seats := min(len(data.inventor), smallest // a_seat, MOST_SEATS)) < MOST_SEATS:
        findings.note("few-seats", seats=seats, cards=a_seat)
    if smallest <= SOLO_DECKS:
        findings.note("no-solo", cards=SOLO_DECKS)
    if 0 < sizes["project"] < PROJECTS_DEALT * seats:
        findings.note("few-projects", seats=sizes["project"] // PROJECTS_DEALT, each=PROJECTS_DEALT)


def _same(one: Content, other: Content) -> bool:
    def parts(content: Content) -> tuple[object, ...]:
        cards, inventors = list(content.cards.values()), list(content.inventors.values())
        return cards, inventors, content.tracks, content.on_ramp

    return parts(one) == parts(other)


def summary(document: bytes) -> list[tuple[str, int]]:
    content = read_content(document)
    decks = [(label, len(content.deck(deck))) for deck, label in _LABELS.items()]
    rest = [("Inventors", len(content.inventors)), ("Tracks", len(content.tracks))]
    return [(label, size) for label, size in (*decks, *rest) if size]
