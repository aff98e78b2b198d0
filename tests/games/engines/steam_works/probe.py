"""What the conformance suite must be told about this title's state."""

from collections import Counter

from games.engines.steam_works.content.box import AGES, POWERS
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.setup import stack

CROSSED = ("personas",)

LINES = (
    *("use p1", "use p9", "use 1", "use 2b", "use 99", "use 1a without chrome", "pass", "done"),
    *("use p2 with automaton", "pass with automaton", "take steam", "take a1", "take d6"),
    *("take chrome", "draw", "draw 1", "draw 3", "peek 1", "peek 2", "keep chrome", "layout 1"),
    *("build clockwork, monetiser", "build steam, steam", "build steam, condenser layout 99"),
    *("add steam to 1", "add iterator to 2", "activate 1", "pay 1", "pay 99", "discard steam"),
    *("discard chrome", "skip", "skip haiku", "persona eva", "persona alice b"),
    *("use 1a without condenser once", "discard steamwork"),
)


def cards_in_the_box(engine):
    content = engine.content
    box = Counter(content.board.start_tiles)
    box.update(tile for age in AGES for tile in stack(content, age))
    box.update(tile for persona in content.personas.values() for tile in persona.tiles)
    return box


def cards_in_play(engine, state, turn_state=None):
    """Every tile but the basic sources, wherever it is, with a seat's draft taken as made."""
    content, works = engine.content, (turn_state or state).works
    stacks = (
        [Actor(content, state, turn_state).stack(age) for age in AGES]
        if turn_state
        else state.stacks
    )
    piles = [*stacks, *works.belts, works.ground, turn_state.peeked if turn_state else []]
    piles += [player.tiles for player in works.players]
    piles += [[part.tile for part in device.parts] for device in works.devices]
    piles += [persona.tiles for persona in content.personas.values()]
    tiles = Counter(tile for pile in piles for tile in pile)
    for player in (player for player in works.players if player.persona):
        tiles.subtract(content.side(player).goods)
    return Counter({tile: n for tile, n in tiles.items() if tile and tile not in POWERS})


def redeal(engine, state, viewer, rng):
    """Change, in place, all that the viewer may not know."""
    for tiles in state.stacks:
        rng.shuffle(tiles)
