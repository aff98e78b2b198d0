"""What `rally simulate` counts in Steam Works, and what a balanced game looks like."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.engines.core.events import Event
from games.engines.core.options import Options
from games.engines.core.simulation.measures import (
    Aim,
    Aims,
    Band,
    Facts,
    Measures,
    Piece,
    around_fair,
)
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.descriptions import age_name, persona_name
from games.engines.steam_works.content.layout import Layout
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.rules import scoring
from games.engines.steam_works.rules.actor import split_space
from games.engines.steam_works.rules.state import State, Works

SHARES = Band(0.20, 0.45)
# These events name the component behind them first, or "" for a persona's space.
_NAMING = ("gained", "took", "drew", "exchanged")
# These do not, so the credit goes to a powered component with that kind of effect.
_EFFECTS = {
    "built": "build",
    "added": "add",
    "activated": "activate",
    "advanced": "advance",
    "automaton": "automaton",
    "peeked": "draw",
}
_TERMS = (
    "A tile is offered once for each round that it lies on a belt, and when it is drawn or "
    "comes with a persona. It is taken when it reaches a supply, and used when it does something "
    "in a device. Its holders are the owners of the devices that it ends in."
)
_ONE_SIDE = "Only the personas' A sides were dealt. For both sides, add --option personas=mixed."


def aims(engine: WorksEngine, options: Options, seats: int) -> Aims:
    content = engine.content
    sides = "a" if options["personas"] == "deal" else "ab"
    dealt = [(persona, side) for persona, side in content.sides if side in sides]
    given = {tile for key in dealt for tile in content.sides[key].goods}
    given.update(content.board.start_tiles)
    return Aims(
        characters=[persona_name(content, *key) for key in dealt],
        pieces=[
            Piece(tile.name, age_name(tile.age), tile.role == "component" and not tile.effect)
            for key, tile in content.tiles.items()
            if key not in POWERS and (tile.copies or key in given)
        ],
        terms=_TERMS,
        character_wins=Aim(
            "Wins by persona side",
            around_fair(seats, 0.32),
            "Give that side more money or better goods to start with.",
            "Give that side less money or fewer goods to start with.",
        ),
        seat_wins=Aim(
            "Wins by seat",
            around_fair(seats, 0.12),
            *["Make the start tiles more alike in worth, since early seats choose first."] * 2,
        ),
        points=Aim(
            "Shares of prestige",
            SHARES if seats > 2 else None,  # two players earn no clocks
            "Raise what that source scores, or make its tiles commoner.",
            "Lower what that source scores, or make its tiles rarer.",
        ),
        notes=[_ONE_SIDE] * (sides == "a"),
    )


def on_offer(engine: WorksEngine, state: State) -> list[str]:
    return [engine.content.name(tile) for belt in state.works.belts for tile in belt if tile]


def facts(engine: WorksEngine, state: State, events: Sequence[Event]) -> Facts:
    content, works = engine.content, state.works
    name = content.name
    found = Facts([set() for _ in works.players])
    for owner, parts in works.devices:
        found.held[owner].update(name(part.tile) for part in parts)
    for seat, player in enumerate(works.players):
        score = scoring.score(content, works, seat)
        found.points.update(Tiles=score.tiles, Clocks=score.clocks, Chips=score.chips)
        found.offered.update(map(name, content.side(player).goods))
        found.taken.update(map(name, content.side(player).goods))
    for event in events:
        if event.kind in ("drew", "peeked"):
            found.offered.update(name(str(tile)) for tile in event.facts[1:])
        if event.kind in ("took", "drew", "kept"):
            found.taken[name(str(event.facts[0 if event.kind == "kept" else 1]))] += 1
    found.used.update(map(name, _uses(content, works, events)))
    return found


def _uses(content: Content, works: Works, events: Sequence[Event]) -> Iterator[str]:
    sizes: Counter[int] = Counter()  # of each device, so far
    powered: list[str] = []  # in this turn, the latest last
    for event in events:
        kind, facts = event.kind, event.facts
        if kind in ("sent", "home"):
            powered = []
        elif kind in _NAMING and facts[0]:
            yield str(facts[0])
        elif kind in _EFFECTS:
            able = [
                t for t in powered if (e := content.tiles[t].effect) and e.kind == _EFFECTS[kind]
            ]
            if able:
                yield able[-1]
                # If two can do it, the other has the next turn.
                powered.remove(able[-1])
                powered.insert(0, able[-1])
        if kind == "built":
            sizes[int(facts[0])] = len(facts) - 1
        elif kind == "added":
            sizes[int(facts[1])] += 1
        elif kind in ("sent", "activated"):
            number, letter = split_space(str(facts[0]))
            powered += map(str, facts[5 if kind == "sent" else 1 :])
            yield from _carriers(content, works.devices[number - 1].parts[: sizes[number]], letter)


def _carriers(content: Content, parts: Layout, letter: str) -> Iterator[str]:
    """The source with that letter, and the modifiers that its power goes through."""
    [outlet] = [outlet for outlet in content.workshop.outlets(parts) if outlet.letter == letter]
    source = parts[outlet.part]
    yield outlet.tile
    for powered in outlet.powered:
        yield from ["iterator"] * powered.iterators
        if abs(parts[powered.part].x - source.x) + abs(parts[powered.part].y - source.y) > 1:
            yield "converter"


MEASURES = Measures(aims, facts, on_offer)
