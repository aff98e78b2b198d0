"""The examples on the rules page. The worked turn is played by the rules themselves."""

from collections.abc import Iterable
from dataclasses import dataclass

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
from games.presenters.steampunk_rally import road
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.icons import FUSION_MEANINGS, MEANINGS
from games.presenters.steampunk_rally.machines import Machine, machine
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.racers import ShownRacer
from games.presenters.steampunk_rally.web.fusion_examples import FusionExamples, fusion_examples
from games.presenters.steampunk_rally.web.track_map import TrackMap, track_map

_HAND = ("rocket booster", "kettle", "rivet gun", "pit crew")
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
        "it fires twice. The rocket hurts you, and so does the rough space that you cross.",
    ),
    (
        "use s5 on rivet gun",
        4,
        "Time for repairs. The Rivet Gun wants 2 pips a time, so a 5 fires it twice and the odd "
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


@dataclass(frozen=True)
class ExampleStep:
    """The worked turn after one order."""

    line: str
    why: str
    told: list[str]
    part: Machine | None
    racer: ShownRacer
    road: list[road.RoadSpace]


@dataclass(frozen=True)
class RulesExamples(ViewModel):
    hand: list[CardFace]
    triggers: list[CardFace]  # a part with a number, one with a star and one with a bulb
    start: ExampleStep
    steps: list[ExampleStep]
    end: ExampleStep
    track: TrackMap  # as the worked turn ends
    icons: list[tuple[str, str, str]]  # id, name and meaning
    challenges: list[tuple[str, str, str]]
    fusion_icons: list[tuple[str, str, str]]
    machu_picchu_signs: list[tuple[str, str, str]]
    mars_signs: list[tuple[str, str, str]]
    fusion: FusionExamples | None


def rules_examples(engine: RallyEngine) -> RulesExamples:
    content = engine.content
    state = _start_state(engine, content)
    turn_state, rival = engine.turn_state(state, 0), engine.turn_state(state, 1)
    start, steps = _example_step(engine, _position(engine, state, turn_state), []), []
    for line, number, why in _TURN:
        events = engine.apply(state, turn_state, parse_stored(engine, line)).events
        part = machine(content, [p for p in turn_state.racer.parts if p.number == number])
        position = _position(engine, state, turn_state)
        steps.append(_example_step(engine, position, events, line, why, part if number else None))
    engine.apply(state, turn_state, parse_stored(engine, "scrap rocket booster"))
    for each in (turn_state, rival):
        engine.apply(state, each, Done())
    lost = [e for e in engine.resolve(state, {0: turn_state, 1: rival}) if e.kind == "scrapped"]
    position = _position(engine, state, None)
    return RulesExamples(
        hand=[face(content.cards[card]) for card in _HAND],
        triggers=[face(content.cards[c]) for c in ("piston legs", "spark hopper", "coal bunker")],
        start=start,
        steps=steps,
        end=_example_step(engine, position, lost),
        track=track_map(position),
        icons=_key(icon for icon in MEANINGS if icon not in (*CHALLENGES, *FUSION_MEANINGS)),
        challenges=_key(icon for icon in CHALLENGES if icon not in (*_MACHU_PICCHU, *_MARS)),
        fusion_icons=_key(FUSION_MEANINGS),
        machu_picchu_signs=_key(_MACHU_PICCHU),
        mars_signs=_key(_MARS),
        fusion=fusion_examples(engine, content),
    )


def _key(icons: Iterable[str]) -> list[tuple[str, str, str]]:
    return [(icon, *MEANINGS[icon]) for icon in icons]


def _start_state(engine: RallyEngine, content: Content) -> State:
    state: State = engine.setup(check_options(OPTIONS, {}), len(_NAMES), "lessons")
    state.route, state.wait, state.round = _ROUTE, "race", 2
    state.racers = [
        _racer(content, "marconi", "rocket booster", "rivet gun"),
        _racer(content, "curie"),
    ]
    state.racers[0].pool, state.racers[0].cogs = ["h4", "h2", "s5", "e2"], 2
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


def _example_step(
    engine: RallyEngine,
    position: Position,
    events: list[Event],
    line: str = "",
    why: str = "",
    part: Machine | None = None,
) -> ExampleStep:
    assert position.me is not None
    told = [told.text for event in events if (told := engine.tell(event, _NAMES, 0))]
    return ExampleStep(
        line, why, told, part, position.me, track_map(position).drawing.spaces[:_SPACES_SHOWN]
    )
