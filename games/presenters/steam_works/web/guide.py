"""Hints for a first game, each at the moment when it is of use."""

from collections.abc import Iterator

from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.rules.steps import Build
from games.presenters.steam_works.web.controls import Controls

MOST = 2

_BY_STAGE = {
    "persona": "Side A has the same four spaces for everyone, which makes it the easier start.",
    "layout": "A source works only the tiles that it is linked to. More links make a busier space, "
    "and free connectors leave room to add tiles later.",
    "keep": "Keep the tile whose connectors match sources that you hold.",
    "finish": "Nothing is left to decide. End your turn, or undo and try another space.",
}


def hints(controls: Controls) -> list[str]:
    if controls.stage in _BY_STAGE:
        return [_BY_STAGE[controls.stage]]
    found = _deciding(controls) if controls.stage == "decide" else _placing(controls)
    return list(found)[:MOST]


def _deciding(controls: Controls) -> Iterator[str]:
    if any(question.answered_on == "bench" for question in controls.questions):
        yield (
            "Tiles link where their connectors match: gear to gear, pipe to pipe, wire to wire. "
            "A tile that would not fit is greyed out."
        )
    if len(controls.questions) > 1:
        yield "Use these in any order. What one gives you can pay for the next."
    yield "You may decline anything. Until the turn ends, Undo takes a step back."


def _placing(controls: Controls) -> Iterator[str]:
    actor, spaces = controls.maker.actor, controls.spaces
    works, me, two_players = actor.works, actor.me, controls.maker.position.two_players
    built = sum(device.owner == actor.number for device in works.devices)
    decisions = (d for space in controls.maker.position.open_spaces for d in space.decisions)
    can_build = any(isinstance(step, Build) for d in decisions for step in d.steps)
    if works.round == 1 and not me.sent:
        yield (
            "A turn is one mechanic, sent to one space. Most prestige wins: it comes from the "
            f"tiles you build, {'' if two_players else 'from rivals using your devices, '}"
            "and from tiles that award it."
        )
    if works.age == AGES[-1] and works.clocks[-1] <= len(works.players):
        yield "The end is near. Money and loose tiles only break ties, so turn them into prestige."
    if not built and can_build:
        yield "Start by building. Your device scores, and its source becomes a space for everyone."
    elif not me.tiles:
        yield "You have no tile to build with. Take one whose connectors suit your sources."
    elif not any(me.sources.values()):
        yield "Every device needs a source, and you have no basic one. Take one that suits a tile."
    if works.round <= 3 and any(space.owner != actor.number for space in spaces):
        earns = "£1" if two_players else "a clock, which is worth 1 prestige"
        yield f"You may use a rival's device as freely as your own. Its owner earns {earns}."
    if me.sent and (works.round == 1 or me.money < 2):
        yield "Each mechanic in a round costs more. Passing collects that wage instead."
    if works.age > 1 and not me.sent and built < 2 * works.age:
        yield "A Manufacturer builds larger devices, where one mechanic works several tiles."
    yield "Look for a space that does two things at once, or for a device that rivals will want."
