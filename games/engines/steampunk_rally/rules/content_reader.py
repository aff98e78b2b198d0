"""Turn content data into cards and inventors, and refuse what the rules could not play."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import permutations
from typing import TypeVar

import msgspec

from games.engines.core.errors import ContentError
from games.engines.core.lines import tidy
from games.engines.steampunk_rally.content.box import (
    CardData,
    Content,
    ContentData,
    InventorData,
    built_in,
    card_rows,
)
from games.engines.steampunk_rally.content.cards import BY_PARTS, DECKS, EVENT_DECKS, Card, Inventor
from games.engines.steampunk_rally.content.dice import FUSION, LETTERS
from games.engines.steampunk_rally.content.track import lay, marks_in
from games.engines.steampunk_rally.content.valves import SIDES
from games.engines.steampunk_rally.effects import tags_of
from games.engines.steampunk_rally.effects.parser import (
    read_gears,
    read_group,
    read_groups,
    read_tiers,
)
from games.engines.steampunk_rally.rules import layout

T = TypeVar("T")


class CardError(ContentError):
    """All that is wrong with one card, by the field of `CardData` to change."""

    def __init__(self, faults: dict[str, str]) -> None:
        self.faults = faults
        super().__init__(" ".join(faults.values()))


@cache
def built_in_content(edition: str) -> Content:
    return read_content(built_in(edition))


def read_content(document: bytes) -> Content:
    try:
        data = msgspec.json.decode(document, type=ContentData)
    except msgspec.DecodeError as error:
        raise ContentError(f"The content cannot be read: {error}") from error
    cards: dict[str, Card] = {}
    for deck, row in card_rows(data):
        try:
            card = read_card(deck, row)
        except ContentError as error:
            raise ContentError(f"{row.name}: {error}") from error
        if card.id in cards:
            raise ContentError(f"Two cards are named {row.name}. Use 'copies', or rename one.")
        cards[card.id] = card
    inventors = [_inventor(row, cards) for row in data.inventor]
    for track in data.track.values():
        # Any middle tile may follow any other, so a bad join must not wait for an unlucky seed.
        for pair in permutations(track.middle, min(2, len(track.middle))):
            for start in {track.start, data.on_ramp or track.start}:
                lay([start, *pair, track.finish, track.end], {})
        if marks_in([track.start, *track.middle, track.finish, track.end]) >= set(EVENT_DECKS):
            raise ContentError(f"{track.name} has artifact zones and tripods. Keep to one kind.")
    by_id = {inventor.id: inventor for inventor in inventors}
    return Content(cards, by_id, data.track, data.on_ramp)


def _inventor(row: InventorData, cards: dict[str, Card]) -> Inventor:
    cockpit, part = cards[tidy(row.cockpit.name)], cards[tidy(row.part.name)]
    if layout.arrange([cockpit.valves, part.valves]) is None:
        raise ContentError(f"{row.name}'s cockpit and part have no valves that face each other.")
    names = (row.name, row.full_name)
    return Inventor(tidy(names[0]), tidy(names[1]), *names, row.style, cockpit.id, part.id)


def read_card(deck: str, row: CardData) -> Card:
    faults: dict[str, str] = {}

    def read(field: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(getattr(row, field))
        except ContentError as error:
            faults[field] = str(error)
            return reader("")

    card = Card(
        id=tidy(row.name),
        name=row.name,
        deck=deck,
        copies=row.copies,
        valves=read("valves", _valves),
        slots=read("slots", _dice),
        number=row.needs if isinstance(row.needs, int) else BY_PARTS * (row.needs == "?"),
        bulb=row.needs == "bulb",
        storage=row.storage,
        groups=read("effect", read_groups),
        lots=read("dice", _lots),
        cogs=row.cogs,
        timing=row.timing,
        overcharge=read("overcharge", read_group),
        gears=read("gears", read_gears),
        discard_bonus=read("discard_bonus", read_group),
        tiers=read("tiers", read_tiers),
    )
    is_part = deck not in ("boost", "project", *EVENT_DECKS)
    for field, text in (*(_part_faults if is_part else _other_faults)(card, row), *_faults(card)):
        faults.setdefault(field, text)
    if faults:
        raise CardError(faults)
    return card


def _faults(card: Card) -> Iterator[tuple[str, str]]:
    if len(card.id) < 2 or card.id.isdecimal() or re.search(r"[,:]|\bthen\b", card.id):
        how = "Use two letters or more, with no comma, colon or 'then'."
        yield "name", f"An order line could not name it. {how}"
    if card.tiers and card.deck != "project":
        yield "tiers", "Only a secret project has tiers. Leave this empty."
    if card.deck in DECKS and not card.lots:
        yield "dice", "A card from a deck sells for dice. Write which, as in '2 heat'."
    if card.deck in DECKS and card.cogs < 1:
        yield "cogs", "A card from a deck sells for cogs. Write how many, as in '2'."


def _part_faults(card: Card, row: CardData) -> Iterator[tuple[str, str]]:
    takes_dice = card.number > 0 or row.needs in ("star", "?")
    fires = bool(row.slots or row.needs)
    if not card.valves:
        yield "valves", "A part needs a valve. Write top, right, bottom, left, or all."
    if row.slots and card.bulb:
        yield "slots", "A part that the bulb fires has no slots. Leave this empty, or change needs."
    elif row.slots and not takes_dice:
        yield "needs", "Slots and needs go together. Write a number of pips, 'star' or '?'."
    elif takes_dice and not row.slots:
        yield "slots", "Slots and needs go together. Write the slots, as in '2 heat'."
    if FUSION in card.slots:
        yield "slots", "A fusion die fits any slot. Write heat, steam or electricity."
    if fires and not card.groups:
        yield "effect", "Slots and the bulb fire an effect, so each needs one. Write what it gives."
    for field in ("effect", "overcharge", "gears"):
        if getattr(row, field) and not fires:
            yield "needs", f"Nothing fires its {field}. Write 'bulb', or give it slots and pips."
    if card.overcharge and card.deck == "cockpit":
        yield "overcharge", "A cockpit cannot be discarded, so not overcharged. Leave this empty."


def _other_faults(card: Card, row: CardData) -> Iterator[tuple[str, str]]:
    for field in ("valves", "slots", "needs", "storage", "overcharge", "gears", "discard_bonus"):
        if getattr(row, field):
            yield field, "Only a machine part has this. Leave it empty, or change the card's kind."
    if card.deck == "project":
        if card.groups:
            yield "effect", "A secret project's effects go in its tiers. Leave this empty."
        if not card.tiers:
            yield "tiers", "A secret project needs tiers. Write them like '3: motion; 6: 3 motion'."
    elif not card.groups:
        yield "effect", "A boost or an event needs an effect. Write one, as in '3 cogs'."
    if card.deck in EVENT_DECKS and "hinders rivals" in tags_of(card.effects):
        yield "effect", "An event acts on those who stand there. Take out what aims at rivals."


def _valves(text: str) -> int:
    words = set(SIDES) if text == "all" else set(text.lower().split())
    if not words <= SIDES.keys():
        raise ContentError(f"'{text}' names no valves. Use top, right, bottom, left, or all.")
    return sum(SIDES[word] for word in words)


def _lots(text: str) -> tuple[str, ...]:
    lots = tuple(filter(None, map(_dice, text.split("/"))))
    if len({lot[0] for lot in lots}) < len(lots):
        raise ContentError(
            f"Each lot of dice must start with a different colour: '{text}'. "
            "Players choose a lot by that word, so put another colour first."
        )
    return lots


def _dice(text: str) -> str:
    letters = ""
    for item in filter(str.strip, text.lower().split(",")):
        found = re.fullmatch(r"\s*(\d?)\s*(heat|steam|electricity|fusion)\s*", item)
        if not found:
            how = "Write heat, steam, electricity or fusion, as in '2 steam'."
            raise ContentError(f"'{text.strip()}' names no dice. {how}")
        letters += LETTERS[found[2]] * int(found[1] or 1)
    return letters
