"""The examples on the rules page. The worked turn is played by the rules themselves."""

from collections.abc import Iterable

from games.engines.core.contract import Done
from games.engines.core.events import Event
from games.engines.core.options import check_options
from games.engines.core.turn import parse_stored
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import CHALLENGES, TRAPS, Route
from games.engines.steampunk_rally.engine import RallyEngine
from games.engines.steampunk_rally.options import OPTIONS
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.rules.state import Part, Racer, State, TurnState
from games.presenters.core.view_model import ViewModel
from games.presenters.steampunk_rally.faces import face
from games.presenters.steampunk_rally.icons import FUSION_MEANINGS, MEANINGS
from games.presenters.steampunk_rally.machines import Machine, machine
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.fusion_examples import CARDS, FusionExamples
from games.presenters.steampunk_rally.web.track_map import track_map

_HAND = ("rocket booster", "kettle", "rivet gun", "pit crew")
_TRIGGERS = ("piston legs", "spark hopper", "coal bunker")  # a number, a star and a bulb
_ROUTE = Route("swiss-alps", (3, 0, 2))
_NAMES = ("Marconi", "Curie")
_SPACES_SHOWN = 8
_MACHU_PICCHU, _MARS = (*TRAPS, "artifact"), ("canal", "fusion-factory", "tripod")
# Each order, the number of the part that it works on, and why a player would give it.
_TURN = (
    (
        "use h4 h2 on rocket booster",
        3,
        "The Rocket Booster fires once for every 3 pips. A 4 and a 2 placed together make 6, so "
        "it fires twice. Each firing also hurts you.",
    ),
    (
        "use s3 on rivet gun",
        4,
        "Time for repairs. The Rivet Gun wants 2 pips a time, so a 3 fires it once and the odd "
        "pip is wasted.",
    ),
    ("raise e2", 0, "Your last die is a pip short for the Induction Motor. A cog mends that."),
    ("use e3 on induction motor", 2, "One more space, though it is a rough one."),
    (
        "bulb reinforce",
        1,
        "The bulb is free, once a round. Your cockpit offers a choice, and you take the armour.",
    ),
)


class ExampleStep:
    """The worked turn after one order."""

    def __init__(
        self,
        engine: RallyEngine,
        position: Position,
        events: list[Event],
        line: str = "",
        why: str = "",
        part: Machine | None = None,
    ) -> None:
        self.line, self.why, self.part, self.racer = line, why, part, position.me
        self.told = [told.text for event in events if (told := engine.tell(event, _NAMES, 0))]
        self.road = track_map(position).drawing.spaces[:_SPACES_SHOWN]


class RulesExamples(ViewModel):
    def __init__(self, engine: RallyEngine) -> None:
        content = engine.content
        self.hand = [face(content.cards[card]) for card in _HAND]
        self.triggers = [face(content.cards[card]) for card in _TRIGGERS]
        self.icons = _key(id for id in MEANINGS if id not in (*CHALLENGES, *FUSION_MEANINGS))
        self.challenges = _key(id for id in CHALLENGES if id not in (*_MACHU_PICCHU, *_MARS))
        self.fusion_icons = _key(FUSION_MEANINGS)
        self.machu_picchu_signs, self.mars_signs = _key(_MACHU_PICCHU), _key(_MARS)
        has_fusion = set(CARDS.values()) <= content.cards.keys()
        self.fusion = FusionExamples(engine) if has_fusion else None
        self._play_turn(engine, _start_state(engine, content))

    def _play_turn(self, engine: RallyEngine, state: State) -> None:
        turn_state, rival = engine.turn_state(state, 0), engine.turn_state(state, 1)
        self.start = ExampleStep(engine, _position(engine, state, turn_state), [])
        self.steps = []
        for line, number, why in _TURN:
            events = engine.apply(state, turn_state, parse_stored(engine, line)).events
            parts = [part for part in turn_state.racer.parts if part.number == number]
            part = machine(engine.content, parts) if number else None
            position = _position(engine, state, turn_state)
            self.steps.append(ExampleStep(engine, position, events, line, why, part))
        engine.apply(state, turn_state, parse_stored(engine, "scrap rocket booster"))
        for each in (turn_state, rival):
            engine.apply(state, each, Done())
        lost = [e for e in engine.resolve(state, {0: turn_state, 1: rival}) if e.kind == "scrapped"]
        position = _position(engine, state, None)
        self.end, self.track = ExampleStep(engine, position, lost), track_map(position)


def _key(icons: Iterable[str]) -> list[tuple[str, str, str]]:
    """The id, name and meaning of each."""
    return [(icon, *MEANINGS[icon]) for icon in icons]


def _start_state(engine: RallyEngine, content: Content) -> State:
    state: State = engine.setup(check_options(OPTIONS, {}), len(_NAMES), "lessons")
    state.route, state.wait, state.round = _ROUTE, "race", 2
    state.racers = [
        _racer(content, "marconi", "rocket booster", "rivet gun"),
        _racer(content, "curie"),
    ]
    state.racers[0].pool, state.racers[0].cogs = ["h4", "h2", "s3", "e2"], 2
    state.racers[1].space = 3
    return state


def _racer(content: Content, name: str, *drafted: str) -> Racer:
    inventor = content.inventors[name]
    racer = Racer(name, [Part(1, inventor.cockpit, 0, 0)])
    for card in (inventor.part, *drafted):
        invention.attach(content, racer, content.cards[card])
    return racer


def _position(engine: RallyEngine, state: State, turn_state: TurnState | None) -> Position:
    return Position(engine.content, engine.observe(state, 0, turn_state), [], _NAMES)
