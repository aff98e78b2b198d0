"""The examples for Fusion on the rules page. The moves are made by the rules themselves."""

from dataclasses import replace
from functools import partial

from games.engines.core.options import check_options
from games.engines.steampunk_rally.content.box import MIDDLE_TILES, Content, TrackData
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.track import Route
from games.engines.steampunk_rally.effects import runner
from games.engines.steampunk_rally.engine import RallyEngine
from games.engines.steampunk_rally.options import OPTIONS
from games.engines.steampunk_rally.rules import scoring
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Part, Racer, State, TurnState
from games.engines.steampunk_rally.rules.steps import Answer
from games.presenters.steampunk_rally.faces import face
from games.presenters.steampunk_rally.web import track_drawing
from games.presenters.steampunk_rally.web.track_map import empty_ramp, empty_track

CARDS = {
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


class ExampleMove:
    """One move along a few spaces."""

    def __init__(
        self, content: Content, state: State, given: str, tile: str, effect: Effect, toll: str = ""
    ) -> None:
        content = replace(
            content, tracks={"lesson": TrackData("Lesson", tile, [], "finish .", ".")}
        )
        state.route = Route("lesson", ())
        cockpit = next(iter(content.inventors.values())).cockpit
        racer = Racer(parts=[Part(1, cockpit, 0, 0)], pool=[toll] if toll else [])
        actor, answers = Actor(content, state, TurnState(0, racer)), [Answer("pay")] if toll else []
        runner.fire(actor, runner.tasks_for(actor, cockpit, [effect]), answers)
        drawn = track_drawing.drawing(actor.track.spaces, weather=False).spaces
        self.given, self.road = given, drawn[: actor.track.first_tile]
        self.space, self.damage = racer.space, -racer.gauge


class FusionExamples:
    def __init__(self, engine: RallyEngine) -> None:
        content, middle = engine.content, tuple(range(MIDDLE_TILES))
        state = engine.setup(check_options(OPTIONS, {"edition": "fusion"}), 2, "lessons")
        move = partial(ExampleMove, content, state)
        self.cards = {shows: face(content.cards[card]) for shows, card in CARDS.items()}
        self.traps = [
            move("3 motion, paying a heat die", _TRAP, Effect("motion", 3), "h1"),
            move("3 smooth, paying nothing", _TRAP, Effect("smooth", 3)),
        ]
        self.canals = [
            move("2 motion", _CANAL, Effect("motion", 2)),
            move("3 motion", _CANAL, Effect("motion", 3)),
            move("3 smooth", _CANAL, Effect("smooth", 3)),
        ]
        self.machu_picchu = empty_track(content, Route("machu-picchu", middle, events=True))
        self.mars = empty_track(content, Route("mars", middle, events=True))
        self.ramp = empty_ramp(content)
        self.achievements = [(name, *reward) for name, reward in scoring.ACHIEVEMENTS.items()]
