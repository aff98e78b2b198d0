"""What everyone sees: belts, clocks, players and devices, with what is new to the viewer."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from games.engines.steam_works.content.box import AGES, POWERS
from games.engines.steam_works.effects.belts import slot
from games.engines.steam_works.rules import mechanics, scoring
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works import drawing
from games.presenters.steam_works.drawing import DrawnDevice, DrawnPersona, DrawnTile, Worker
from games.presenters.steam_works.view import View
from games.presenters.steam_works.web.offers import Offer


@dataclass(frozen=True)
class Slot:
    at: str
    tile: DrawnTile | None
    fresh: bool
    falls: bool
    price: str
    offers: list[Offer]


@dataclass(frozen=True)
class Belt:
    letter: str
    age: str
    locked: bool
    stack: int
    slots: list[Slot]  # from the right


@dataclass(frozen=True)
class Lock:
    age: str
    state: str  # "past", "now" or "later"
    pips: list[bool]
    left: int


@dataclass(frozen=True)
class Machine:
    number: int
    drawn: DrawnDevice
    points: int
    news: str


@dataclass(frozen=True)
class Inventor:
    seat: int
    name: str
    is_me: bool
    to_move: bool
    has_marker: bool
    persona: DrawnPersona | None
    money: int
    sources: list[tuple[str, int]]
    tiles: list[DrawnTile]
    mechanics: list[bool]  # True while at home
    automaton: bool
    wage: str
    score: scoring.Score
    gained: int
    machines: list[Machine]

    @property
    def initial(self) -> str:
        return self.name[:1].upper()


def belts(view: View, ways: Mapping[str, list[Offer]]) -> list[Belt]:
    content, works, prices, found = view.content, view.seen.works, _prices(view), []
    before = view.earlier.works.belts if view.earlier else works.belts
    for number, (printed, keys) in enumerate(zip(content.board.belts, works.belts, strict=True)):
        known, slots = Counter(before[number]), []
        for column, key in enumerate(keys):
            known[key] -= 1
            at, price = slot(number, column), f"£{prices[column]}" if prices else ""
            tile = drawing.draw_tile(content, key) if key else None
            offers = ways.get(at) or ways.get(key, [])
            slots.append(Slot(at, tile, known[key] < 0, not column, price, offers))
        age, stack = descriptions.age_name(printed.age), len(view.seen.stacks[printed.age - 1])
        found.append(Belt(ascii_lowercase[number], age, printed.age > works.age, stack, slots))
    return found


def _prices(view: View) -> tuple[int, ...]:
    """The Scroll Rack's, once somebody has built one."""
    built = (part.tile for device in view.seen.works.devices for part in device.parts)
    effects = (view.content.tiles[tile].effect for tile in built)
    return next((effect.prices for effect in effects if effect and effect.prices), ())


def locks(view: View) -> list[Lock]:
    works, seats = view.seen.works, len(view.names)
    return [
        Lock(
            descriptions.age_name(age),
            "past" if works.ended or age < works.age else "now" if age == works.age else "later",
            [pip < left for pip in range(each * seats)],
            left,
        )
        for age, each, left in zip(
            AGES, view.content.board.clocks_a_player, works.clocks, strict=True
        )
    ]


def inventors(view: View, tappable: Collection[str]) -> list[Inventor]:
    return [_inventor(view, seat, tappable) for seat in range(len(view.names))]


def _inventor(view: View, seat: int, tappable: Collection[str]) -> Inventor:
    content, works = view.content, view.seen.works
    player, score = works.players[seat], scoring.score(content, works, seat)
    before = scoring.score(content, view.earlier.works, seat) if view.earlier else score
    workers: dict[str, list[Worker]] = {}
    for sender, space, automaton in works.placed:
        if sender == seat or not space.startswith("p"):
            workers.setdefault(space, []).append(Worker(sender, view.names[sender], automaton))
    persona, wage = None, ""
    if player.persona:
        persona = drawing.draw_persona(content, player.persona, player.side, workers)
        if (due := mechanics.wage(content, works, seat)) is not None:
            wage = descriptions.amount(due, content.side(player).pays_in)
    return Inventor(
        seat=seat,
        name=view.names[seat],
        is_me=seat == view.seen.seat,
        to_move=seat == works.turn and not works.ended,
        has_marker=seat == works.marker,
        persona=persona,
        money=player.money,
        sources=[(power, player.sources[power]) for power in POWERS],
        tiles=drawing.draw_tiles(content, player.tiles),
        mechanics=[number >= player.sent for number in range(works.mechanics)],
        automaton=player.automaton == "ready",
        wage=wage,
        score=score,
        gained=score.total - before.total,
        machines=[
            _machine(view, number, workers, tappable)
            for number, device in enumerate(works.devices, 1)
            if device.owner == seat
        ],
    )


def _machine(
    view: View, number: int, workers: Mapping[str, list[Worker]], tappable: Collection[str]
) -> Machine:
    parts = view.seen.works.devices[number - 1].parts
    before = (view.earlier or view.seen).works.devices
    known = len(before[number - 1].parts) if number <= len(before) else 0
    drawn = drawing.draw_device(view.content, parts, number, workers, known)
    for cell in drawn.cells.values():
        cell.open = cell.space in tappable
    points = sum(view.content.tiles[part.tile].points for part in parts)
    return Machine(
        number, drawn, points, "" if known == len(parts) else "grown" if known else "new"
    )
