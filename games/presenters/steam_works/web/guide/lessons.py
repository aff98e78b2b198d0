"""The ideas that the page teaches, and the moment at which each first matters."""

from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.rules import steps
from games.presenters.core.guide import PageLesson
from games.presenters.steam_works.position import Position

_LESSONS = {
    "goal": (
        "The aim",
        "Most prestige (★) wins. You earn it by building devices out of tiles, and when rivals "
        "use your devices. The game lasts three ages of a few rounds each.",
    ),
    "persona": (
        "Your persona",
        "A persona gives you starting goods, and spaces that only you may use. "
        "Side A has the same four spaces for everyone.",
    ),
    "turn": (
        "A turn",
        "Send one mechanic to a free space, on your persona or on anyone's device, and do what "
        "it offers. The space stays taken until the round ends.",
    ),
    "build": (
        "Devices",
        "A device is a power source joined to tiles that run on that power. Each built tile "
        "scores, except a basic source. The source becomes a space for everyone.",
    ),
    "layout": (
        "Joining tiles",
        "Power flows only where matching connectors meet. Built tiles never move, but a free "
        "connector leaves room to add one later.",
    ),
    "belts": (
        "The belts",
        "New tiles come from the belts, which slide along after each round. A tile does nothing "
        "until you build it, with a source of a power that it takes.",
    ),
    "wages": (
        "Wages",
        "Your first mechanic in a round is free, and later ones cost a wage. "
        "If you pass, you collect that wage instead.",
    ),
    "visits": (
        "Rivals' devices",
        "You may use a rival's device as freely as your own. Its owner then earns a clock, "
        "worth 1 prestige, so build what your rivals will want.",
    ),
    "effects": (
        "Several effects",
        "A source works every tile that it powers. Use them in any order, so that one pays for "
        "the next, and leave out any that you do not want.",
    ),
    "ages": (
        "The ages",
        "An age ends with the round in which its clocks are all earned, or its tiles run short. "
        "The next brings better tiles and one more mechanic. Age III ends the game.",
    ),
    "growing": (
        "Larger devices",
        "A Manufacturer builds a device of 2, 3 or 4 tiles, on clockwork, steam or electrical "
        "power. More tiles score more, and do more for one mechanic.",
    ),
    "chips": (
        "Prestige chips",
        "Some tiles trade money, sources or spare tiles for chips, each worth 1 prestige. "
        "Look for a ★ on the tile. Late in the game, this is how to spend what you have saved.",
    ),
    "automaton": (
        "Your automaton",
        "It is an extra worker for this round, and takes a turn of its own. It needs no wage.",
    ),
    "end": (
        "How the game ends",
        "This is the last age. The game ends with the round in which its clocks or tiles run "
        "out, and most prestige wins. Money and unbuilt tiles only break ties.",
    ),
}
_FOR_TWO = {
    "goal": "Most prestige (★) wins. You earn it by building devices out of tiles, and from "
    "tiles that award it. The game lasts three ages of a few rounds each.",
    "visits": "You may use your rival's device as freely as your own. They then earn a £1 coin "
    "from this age's pile.",
    "ages": "An age ends when its coins are gone, and one goes each round, or when its tiles run "
    "short. The next brings better tiles and one more mechanic. Age III ends the game.",
    "end": "This is the last age. The game ends with the round in which its coins or tiles run "
    "out, and most prestige wins. Money and unbuilt tiles only break ties.",
}


def of_game(position: Position) -> list[PageLesson]:
    reworded = _FOR_TWO if position.two_players else {}
    return [
        PageLesson(key, heading, reworded.get(key, text))
        for key, (heading, text) in _LESSONS.items()
    ]


def due(position: Position) -> set[str]:
    actor, stage = position.acting, position.stage
    assert actor is not None
    works, placing, kinds = actor.works, stage == "place", set(map(type, position.choices))
    owners = {device.owner for device in works.devices}
    builds_again = actor.number in owners and not kinds.isdisjoint((steps.Build, steps.Add))
    # The first turn has lessons enough.
    settled_in = placing and (works.round > 1 or actor.me.sent)
    matters = {
        "goal": True,
        "persona": stage == "persona",
        "turn": placing,
        "build": steps.Build in kinds,
        "layout": stage == "layout" or builds_again,
        "belts": steps.Take in kinds,
        "wages": placing and actor.me.sent,
        "visits": settled_in and owners - {actor.number},
        "effects": len(position.decisions) > 1,
        "ages": placing and works.round > 1,
        "growing": placing and works.round > 2,
        "chips": placing and works.age > 1 and actor.me.sent,
        "automaton": placing and actor.me.automaton == "ready",
        "end": works.age == AGES[-1],
    }
    return {key for key, now in matters.items() if now}
