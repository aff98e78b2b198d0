"""The cards, inventors and tracks of a box, for the card browser."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engines.steampunk_rally.content.box import MIDDLE_TILES, Content
from games.engines.steampunk_rally.content.cards import BY_PARTS, Card, Inventor
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, SLOT_COLOURS
from games.engines.steampunk_rally.content.track import Route
from games.engines.steampunk_rally.effects import tags_of
from games.engines.steampunk_rally.rules.content_reader import built_in_content
from games.presenters.core.catalogue import Catalogue, Entry, Facet, Shelf
from games.presenters.core.view_model import ViewModel
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.portraits import Portrait, portrait
from games.presenters.steampunk_rally.web.track_map import empty_ramp, empty_track

_DECKS = {
    "gold": ("Gold parts", "They turn dice into motion."),
    "silver": ("Silver parts", "They turn dice into more dice."),
    "copper": ("Copper parts", "They keep a machine running, and have a valve on every side."),
    "boost": ("Boosts", "Kept in secret, and played once."),
}
_EXTRA_DECKS = {
    "artifact": ("Artifacts", "Found in Machu Picchu's zones, where they stay."),
    "tripod": ("Tripods", "They strike on Mars, as a round ends."),
    "project": ("Secret projects", "Fed runs of dice, and revealed once."),
}
# Mixed content does not say where a card came from, so each box is read alone.
_BOXES = {"classic": "Classic", "fusion": "Fusion"}
# What a player would look for, and the effects' tags or the card's traits that count as it.
_EFFECTS = {
    "motion": ("Moves you", {"moves", "ignores terrain"}),
    "smooth": ("Ignores terrain", {"ignores terrain"}),
    "dice": ("Makes dice", {"makes dice"}),
    "pips": ("Raises dice", {"raises dice"}),
    "cogs": ("Makes cogs", {"makes cogs"}),
    "protect": ("Protects you", {"protects"}),
    "clear": ("Clears slots", {"clears slots"}),
    "store": ("Stores dice", {"storage"}),
    "bulb": ("Uses the bulb", {"bulb", "relights"}),
    "attack": ("Hinders rivals", {"hinders rivals"}),
    "damage": ("Damages you", {"damages"}),
    "setback": ("Sets you back", {"sets back"}),
    "fusion": ("Makes fusion dice", {"fusion"}),
    "mixed": ("Mixes colours", {"mixed"}),
    "by-parts": ("Needs ? pips", {"by-parts"}),
    "overcharge": ("Overcharges", {"overcharge"}),
    "gear": ("Gears up", {"gear"}),
    "discard-bonus": ("Has a discard bonus", {"discard-bonus"}),
}
_FACETS = (
    Facet("box", "Box", _BOXES),
    Facet(
        "deck",
        "Deck",
        {deck: deck.capitalize() for deck in _DECKS}
        | {"inventor": "Inventors"}
        | {deck: heading for deck, (heading, _) in _EXTRA_DECKS.items()}
        | {"track": "Tracks"},
    ),
    Facet("colour", "Dice taken", {name: name.capitalize() for name in SLOT_COLOURS.values()}),
    Facet("effect", "Effect", {value: label for value, (label, _) in _EFFECTS.items()}),
)


@dataclass(frozen=True)
class DeckCard(ViewModel):
    face: CardFace
    copies: int
    fusion: bool


@dataclass(frozen=True)
class InventorCards(ViewModel):
    portrait: Portrait
    style: str
    faces: list[CardFace]  # the cockpit, then the part
    fusion: bool


def catalogue(content: Content) -> Catalogue:
    inventors = [_inventor(content, inventor) for inventor in content.inventors.values()]
    tracks = [_track(content, track) for track in content.tracks]
    tracks += [_on_ramp(content)] if content.on_ramp else []
    length = f"Drawn with every middle tile, as in a solo game. Most races use {MIDDLE_TILES}."
    shelves = [
        *(_deck(content, deck, *words) for deck, words in _DECKS.items()),
        Shelf("inventor", "Inventors", "Each has a cockpit and one part.", "inventors", inventors),
        *(_deck(content, deck, *words) for deck, words in _EXTRA_DECKS.items()),
        Shelf("track", "Tracks", length, "tracks", tracks),
    ]
    return Catalogue(_FACETS, [shelf for shelf in shelves if shelf.entries])


def _deck(content: Content, deck: str, heading: str, note: str) -> Shelf:
    cards = sorted((c for c in content.cards.values() if c.deck == deck), key=lambda c: c.name)
    return Shelf(deck, heading, note, "cards", [_card(card) for card in cards])


def _card(card: Card) -> Entry:
    tags = _tags(card.deck, [card])
    shown = DeckCard(face(card), card.copies, "fusion" in tags["box"])
    return Entry(card.name, f"{card.deck} {shown.face.text}", tags, shown)


def _inventor(content: Content, inventor: Inventor) -> Entry:
    cards = [content.cards[inventor.cockpit], content.cards[inventor.part]]
    tags = _tags("inventor", cards)
    faces = [face(card) for card in cards]
    shown = InventorCards(portrait(inventor), inventor.style, faces, "fusion" in tags["box"])
    text = " ".join(f"{one.name} {one.text}" for one in shown.faces)
    return Entry(inventor.full_name, f"inventor {text}", tags, shown)


def _track(content: Content, track: str) -> Entry:
    data = content.tracks[track]
    shown = empty_track(content, Route(track, tuple(range(len(data.middle))), events=True))
    text = " ".join(name for _, name, _ in shown.drawing.legend)
    boxes = {box for box in _BOXES if track in built_in_content(box).tracks}
    return Entry(data.name, f"track {text}", {"deck": {"track"}, "box": boxes}, shown)


def _on_ramp(content: Content) -> Entry:
    return Entry("On-ramp", "track", {"deck": {"track"}, "box": {"fusion"}}, empty_ramp(content))


def _tags(deck: str, cards: Sequence[Card]) -> dict[str, set[str]]:
    kinds = {kind for card in cards for kind in _kinds(card)}
    return {
        "box": {box for box in _BOXES if cards[0].id in built_in_content(box).cards},
        "deck": {deck},
        "colour": {COLOURS[slot] for card in cards for slot in card.slots},
        "effect": {value for value, (_, counted) in _EFFECTS.items() if counted & kinds},
    }


def _kinds(card: Card) -> set[str]:
    traits = {
        "storage": card.storage,
        "bulb": card.bulb,
        "fusion": any(effect.colour == FUSION for effect in card.effects),
        "mixed": len(set(card.slots)) > 1,
        "by-parts": card.number == BY_PARTS,
        "overcharge": card.overcharge,
        "gear": card.gears,
        "discard-bonus": card.discard_bonus,
    }
    return {*tags_of(card.effects), *(name for name, has in traits.items() if has)}
