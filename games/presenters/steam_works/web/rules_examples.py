"""The examples and numbers on the rules page. The worked turn is played by the rules themselves."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engines.core.contract import Done
from games.engines.core.turn import parse_stored
from games.engines.steam_works.content.box import AGES, POWERS
from games.engines.steam_works.content.descriptions import age_name, effect_text
from games.engines.steam_works.content.layout import STEP, Layout, Part
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.effects.belts import slot
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.rules import scoring
from games.engines.steam_works.rules.setup import stack
from games.engines.steam_works.rules.state import Device, State, Works
from games.presenters.core.view_model import ViewModel
from games.presenters.steam_works.web import drawing
from games.presenters.steam_works.web.drawing import DrawnDevice, DrawnWorker

# The examples rely only on values that the rulebook prints, not on those that this site chose.
_NAMES = ("Ada", "Basil", "Cora")
_SEATS = range(2, 6)
_DEVICES = {
    "first": ("clockwork", "monetiser"),
    "pair": ("steam", "condenser", "manufacturer"),
    "chain": ("clockwork", "steam", "monetiser", "condenser"),
    "mixed": ("electroclock", "monetiser", "amplicondenser"),
    "iterator": ("clockwork", "monetiser", "iterator"),
    "converter": ("steam", "converter", "monetiser"),
}
# Each order, and why a player would give it.
_MY_TURN = (
    (
        "use 1a",
        "It is your second mechanic, so there is a wage to pay. The Amplicondenser leaves nothing "
        "to choose, so its sources come at once. Basil does well out of it too.",
    ),
    (
        "build steam, condenser, librarifier",
        "With steam, the Manufacturer builds from exactly 3 tiles. One of them is a source that "
        "you have only just been given.",
    ),
)
_CORAS_TURN = (
    "use 2a; take iterator",
    "Basil passes, and Cora likes the look of your new device. She gets the goods, and you get "
    "a clock. With the two components that you built, that makes 3 prestige.",
)


@dataclass(frozen=True)
class ExampleDevice:
    device: DrawnDevice
    gives: list[tuple[str, list[str]]]  # by space


@dataclass(frozen=True)
class IllegalDevice:
    layout: Layout
    device: DrawnDevice
    why: str


class ExampleStep:
    """The worked turn after one order, with one device and what you then hold."""

    def __init__(
        self, content: Content, works: Works, step: tuple[str, str], told: list[str], number: int
    ) -> None:
        (self.line, self.why), self.told = step, told
        workers = {p.space: [DrawnWorker(p.seat, _NAMES[p.seat])] for p in works.placed}
        self.device = drawing.draw_device(content, works.devices[number - 1].parts, number, workers)
        me = works.players[0]
        held = [*(power for power in POWERS for _ in range(me.sources[power])), *me.tiles]
        self.money, self.supply = me.money, drawing.draw_tiles(content, held)
        self.prestige = scoring.score(content, works, 0).total


class RulesExamples(ViewModel):
    def __init__(self, engine: WorksEngine) -> None:
        content = engine.content
        self.board = board = content.board
        # Each mechanic's wage, with the age that brings it.
        self.wages = [(wage, age_name(max(1, n))) for n, wage in enumerate(board.wages)]
        self.clocks = [(seats, [seats * n for n in board.clocks_a_player]) for seats in _SEATS]
        self.belts = [
            (age_name(belt.age), [slot(n, column) for column in reversed(range(belt.length))])
            for n, belt in enumerate(board.belts)
        ]
        self.rack_prices = content.effects["rack"].prices
        self.persona = drawing.DrawnPersona(content, "alice", "a")
        self.tiles = {key: drawing.draw_tile(content, key) for key in (*POWERS, "amplicondenser")}
        self.devices = {name: _example(content, tiles) for name, tiles in _DEVICES.items()}
        self.illegal_devices = [
            IllegalDevice(layout, drawing.draw_device(content, layout), why)
            for layout, why in _illegal_layouts(content)
        ]
        self.start, *self.steps = _worked_turn(engine, content)


def _best(content: Content, tiles: tuple[str, ...]) -> Layout:
    """Three tiles lie in a row if they can, which suits a phone."""
    layouts = content.workshop.builds(tuple(sorted(tiles))).all
    flat = (one for one in layouts if len(one) <= 3 and not any(part.y for part in one))
    return next(flat, layouts[0])


def _example(content: Content, tiles: tuple[str, ...]) -> ExampleDevice:
    layout = _best(content, tiles)
    gives = [
        (
            f"1{outlet.letter}",
            [
                effect_text(content.effects[tile], powers) + ", twice" * iterators
                for tile, powers, iterators, _ in outlet.powered
            ],
        )
        for outlet in content.workshop.outlets(layout)
    ]
    return ExampleDevice(drawing.draw_device(content, layout, 1), gives)


def _illegal_layouts(content: Content) -> Iterator[tuple[Layout, str]]:
    def beside(source: str, tile: str, *, joined: bool) -> Layout:
        side = next(s for s in "wens" if (s in content.tiles[tile].sides) == joined)
        return Part(source, *STEP[side]), Part(tile, 0, 0)

    yield (Part("condenser", 0, 0), Part("monetiser", 1, 0)), "No source."
    yield (Part("steam", 0, 0), Part("electrical", 1, 0)), "No component."
    yield beside("clockwork", "inflator", joined=True), "The Inflator takes no clockwork."
    yield beside("steam", "inflator", joined=False), "That edge of the Inflator has no connector."


def _worked_turn(engine: WorksEngine, content: Content) -> Iterator[ExampleStep]:
    state = _start_state(engine, content)
    yield ExampleStep(content, state.works, ("", ""), [], 1)
    turn_state = engine.turn_state(state, 0)
    for device, step in enumerate(_MY_TURN, 1):
        events = engine.apply(state, turn_state, parse_stored(engine, step[0])).events
        told = [told.text for event in events if (told := engine.tell(event, _NAMES, 0))]
        yield ExampleStep(content, turn_state.works, step, told, device)
    engine.apply(state, turn_state, Done())
    engine.resolve(state, {0: turn_state})
    _play(engine, state, "pass")
    told = _play(engine, state, _CORAS_TURN[0])
    yield ExampleStep(content, state.works, _CORAS_TURN, told, 2)


def _play(engine: WorksEngine, state: State, lines: str) -> list[str]:
    turn_state = engine.turn_state(state, seat := state.works.turn)
    for line in (*lines.split("; "), "done"):
        engine.apply(state, turn_state, parse_stored(engine, line))
    events = engine.resolve(state, {seat: turn_state})
    return [told.text for event in events if (told := engine.tell(event, _NAMES, 0))]


def _start_state(engine: WorksEngine, content: Content) -> State:
    state = engine.setup({"personas": "deal"}, len(_NAMES), "lessons")
    works = state.works
    works.age, works.round = AGES[1], 4
    for player in works.players:
        player.money, player.sent, player.sources = 4, 1, dict.fromkeys(POWERS, 0)
        player.tiles = ["condenser", "librarifier"]
    works.devices = [Device(1, _best(content, ("steam", "amplicondenser", "manufacturer")))]
    for belt, tiles in zip(content.board.belts, works.belts, strict=True):
        if belt.age == works.age:
            tiles[:] = ["iterator", *stack(content, belt.age)][: belt.length]
    return state
