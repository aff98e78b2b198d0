"""The examples for Fusion on the rules page. The moves are made by the rules themselves."""

from dataclasses import dataclass, replace

from games.engines.core.contract import AnyEngine
from games.engines.core.options import check_options
from games.engines.steampunk_rally.content.box import MIDDLE_TILES, Content, TrackData
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.track import Route
from games.engines.steampunk_rally.effects import runner
from games.engines.steampunk_rally.options import OPTIONS
from games.engines.steampunk_rally.rules import scoring
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Part, Racer, State, TurnState
from games.engines.steampunk_rally.rules.steps import Answer
from games.presenters.steampunk_rally import road
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.web import track_drawing
from games.presenters.steampunk_rally.web.track_map import TrackMap, empty_ramp, empty_track

_CARDS = {
    "mixed": "rover",
    "by_parts": "soapbox",
    "overcharge": "afterburner",
    "gear": "half track",
    "bonus": "pawnshop",
    "inflict": "flak turret",
    "artifact": "golden llama",
    "tripod": "stamping feet",
    "project": "moonshot",
}
_TRAP, _CANAL = ". . heat-trap . .", ". . canal . ."


@dataclass(frozen=True)
class ExampleMove:
    """One move along a few spaces."""

    given: str
    road: list[road.RoadSpace]
    space: int
    damage: int


@dataclass(frozen=True)
class FusionExamples:
    cards: dict[str, CardFace]  # by what each shows
    traps: list[ExampleMove]
    canals: list[ExampleMove]
    machu_picchu: TrackMap
    mars: TrackMap
    ramp: TrackMap
    achievements: list[tuple[str, int, str]]  # name, points and what earns it


def fusion_examples(engine: AnyEngine, content: Content) -> FusionExamples | None:
    """None if the content lacks the cards that they show."""
    if not set(_CARDS.values()) <= content.cards.keys():
        return None
    state: State = engine.setup(check_options(OPTIONS, {"edition": "fusion"}), 2, "lessons")
    middle = tuple(range(MIDDLE_TILES))
    return FusionExamples(
        cards={shows: face(content.cards[card]) for shows, card in _CARDS.items()},
        traps=[
            _example_move(
                content, state, "3 motion, paying a heat die", _TRAP, Effect("motion", 3), "h1"
            ),
            _example_move(content, state, "3 smooth, paying nothing", _TRAP, Effect("smooth", 3)),
        ],
        canals=[
            _example_move(content, state, "2 motion", _CANAL, Effect("motion", 2)),
            _example_move(content, state, "3 motion", _CANAL, Effect("motion", 3)),
            _example_move(content, state, "3 smooth", _CANAL, Effect("smooth", 3)),
        ],
        machu_picchu=empty_track(content, Route("machu-picchu", middle, events=True)),
        mars=empty_track(content, Route("mars", middle, events=True)),
        ramp=empty_ramp(content),
        achievements=[(name, *reward) for name, reward in scoring.ACHIEVEMENTS.items()],
    )


def _example_move(
    content: Content, state: State, given: str, tile: str, effect: Effect, toll: str = ""
) -> ExampleMove:
    content = replace(content, tracks={"lesson": TrackData("Lesson", tile, [], "finish .", ".")})
    state.route = Route("lesson", ())
    cockpit = next(iter(content.inventors.values())).cockpit
    racer = Racer(parts=[Part(1, cockpit, 0, 0)], pool=[toll] if toll else [])
    actor = Actor(content, state, TurnState(0, racer))
    runner.fire(actor, runner.tasks_for(actor, cockpit, [effect]), [Answer("pay")] if toll else [])
    drawn = track_drawing.drawing(actor.track.spaces, weather=False).spaces
    return ExampleMove(given, drawn[: actor.track.first_tile], racer.space, -racer.gauge)
