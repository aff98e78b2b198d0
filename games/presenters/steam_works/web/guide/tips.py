"""Any step of Steam Works in plain words, with a reason found by trying it."""

from collections import Counter
from collections.abc import Collection, Sequence

from games.engines.core.contract import Done, Step
from games.engines.core.phrases import count, listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.rules import mechanics, notation, scoring, steps
from games.engines.steam_works.rules.actor import Actor, spend
from games.presenters.core.guide import Tip
from games.presenters.steam_works import trials
from games.presenters.steam_works.web.guide.sketches import sketches
from games.presenters.steam_works.web.guide.suggesting import followed

Words = tuple[str, str]  # what to do, and why

_PERSONA_SPACES = {
    "take": "takes a tile",
    "draw": "draws a tile",
    "gain": "takes a source",
    "build": "builds a device",
    "add": "adds a tile",
    "activate": "activates a source",
}


def explain(actor: Actor, names: Sequence[str], step: Step) -> Tip:
    way = sketches(actor, step) if isinstance(step, steps.Build | steps.Add | steps.Lay) else []
    words = _placing(actor, names, step) or _deciding(actor, names, step)
    final = isinstance(step, Done | steps.Pass)
    return Tip((notation.write(step),), *words, final, tuple(map(str, way)))


def _placing(actor: Actor, names: Sequence[str], step: Step) -> Words | None:
    content = actor.content
    match step:
        case steps.ChoosePersona(persona, side):
            start = content.sides[persona, side]
            goods = descriptions.tile_list(content, (g for g in start.goods if g not in POWERS))
            label = f"Play as {content.personas[persona].name}, side {side.upper()}"
            return label, f"You start with £{start.money}, and with {goods} to build."
        case steps.Pass():
            gains = _gains(actor, trials.after(actor, step))
            collects = f"You collect the wage of {listed(gains)}, where placing would cost it."
            return "Pass", collects if gains else "That costs you nothing."
        case steps.Use(space, automaton):
            worker = "your automaton" if automaton else "a mechanic"
            return f"Send {worker} to {_space(actor, names, space)}", _prospect(actor, step)
    return None


def _space(actor: Actor, names: Sequence[str], space: str) -> str:
    if space.startswith("p"):
        effect = actor.content.effects[mechanics.persona_tasks(actor, space)[0].effect]
        return f"your space that {_PERSONA_SPACES.get(effect.kind, 'gives goods')}"
    number, outlet = actor.outlet(space)
    return _device(actor, names, number, {each.tile for each in outlet.powered})


def _device(actor: Actor, names: Sequence[str], number: int, tiles: Collection[str] = ()) -> str:
    """By its component if only one is at work, so that none is credited with another's effect."""
    owner = actor.device(number).owner
    name = actor.content.name(*tiles) if len(tiles) == 1 else f"device {number}"
    return f"your {name}" if owner == actor.number else f"{names[owner]}'s {name}"


def _prospect(actor: Actor, step: Step) -> str:
    """What the rest of the turn can bring."""
    after, draws = followed(actor, step)
    built = after.works.devices[len(actor.works.devices) :]
    gains, wage = _gains(_paid(actor, step), after), _wage(actor, step)
    deeds = [f"build a device of {len(device.parts)} tiles" for device in built[:1]]
    events = after.turn_state.events[len(actor.turn_state.events) :]
    if any(event.kind == "added" for event in events):
        deeds.append("add a tile to a device")
    deeds += [f"gain {listed(gains)}"] * bool(gains) + ["draw a tile"] * draws
    if not deeds:
        return "No rival can then use that space this round."
    cost = f" The wage is {descriptions.amount(wage, _pays_in(actor))}." if wage else ""
    return f"That lets you {listed(deeds)}.{cost}"


def _pays_in(actor: Actor) -> str:
    return actor.content.side(actor.me).pays_in


def _wage(actor: Actor, step: Step) -> int:
    if not isinstance(step, steps.Use) or step.automaton:
        return 0
    return mechanics.wage(actor.content, actor.works, actor.number) or 0


def _paid(actor: Actor, step: Step) -> Actor:
    """With the wage set aside, so that a tile which shows £3 is said to bring £3."""
    paid = actor.copy()
    spend(paid.me, _pays_in(actor), _wage(actor, step))
    return paid


def _gains(before: Actor, after: Actor) -> list[str]:
    """Net of any prices."""
    old, new = before.me, after.me
    prestige = _prestige(after) - _prestige(before)
    sources = (Counter(new.sources) - Counter(old.sources)).total()
    # No tile is named, since a hint may go on to take another than the guide would.
    tiles = (Counter(new.tiles) - Counter(old.tiles)).total()
    found = (
        prestige > 0 and f"{prestige} prestige",
        new.money > old.money and f"£{new.money - old.money}",
        sources and count(sources, "source"),
        tiles and count(tiles, "tile"),
        new.automaton == "ready" and old.automaton != "ready" and "an extra worker",
    )
    return [gain for gain in found if gain]


def _prestige(actor: Actor) -> int:
    return scoring.score(actor.content, actor.works, actor.number).total


def _deciding(actor: Actor, names: Sequence[str], step: Step) -> Words:
    content = actor.content
    match step:
        case steps.TakeSource(source):
            return f"Take {source} power", _use_of_source(actor, source)
        case steps.Take(tile):
            return f"Take the {content.name(tile)}", _use_of_tile(actor, tile)
        case steps.Keep(tile):
            return f"Keep the {content.name(tile)}", _use_of_tile(actor, tile)
        case steps.Draw(age, peek):
            stack = descriptions.age_name(age)
            label = f"Look at two {stack} tiles" if peek else f"Draw an {stack} tile"
            return label, "You get a tile to build with. A draw cannot be undone."
        case steps.Build(tiles):
            parts = listed(content.name(tile) for tile in tiles)
            points = sum(content.tiles[tile].points for tile in tiles)
            return f"Build with {parts}", f"It scores {points} prestige, and makes a new space."
        case steps.Add(tile, number):
            label = f"Add the {content.name(tile)} to {_device(actor, names, number)}"
            if points := content.tiles[tile].points:
                owner = actor.device(number).owner
                whom = "you" if owner == actor.number else names[owner]
                return label, f"Once built, it scores {points} prestige for {whom}."
            return label, "A basic source scores nothing, but it is one more space for a mechanic."
        case steps.Lay():
            return (
                "Join the tiles this way",
                "Every tile is then linked to the power that it needs.",
            )
        case steps.Activate(space):
            return f"Activate {_space(actor, names, space)}", _prospect(actor, step)
        case steps.Pay(money):
            return f"Pay £{money}" if money else "Pay nothing", _exchanged(actor, names, step)
        case steps.Discard(tiles):
            label = f"Give up {descriptions.tile_list(content, tiles)}"
            return label, _exchanged(actor, names, step)
        case steps.Skip(tile):
            label = f"Skip the {content.name(tile)}" if tile else "Skip this effect"
            return label, "Your other effects are waiting behind it."
    assert isinstance(step, Done), step
    return "End your turn", _why_end(actor)


def _exchanged(actor: Actor, names: Sequence[str], step: Step) -> str:
    after = trials.after(actor, step)
    if after.works.marker == actor.works.marker and (gains := _gains(actor, after)):
        return f"You gain {listed(gains)} by it."
    # The marker moves once more when the round ends.
    first = (after.works.marker + 1) % len(names)
    return f"{'You' if first == actor.number else names[first]} will then start the next round."


def _use_of_source(actor: Actor, source: str) -> str:
    content = actor.content
    for tile in actor.me.tiles:
        if content.tiles[tile].role == "component" and source in content.tiles[tile].powers:
            return f"Your {content.name(tile)} can be built with it."
    return (
        f"Every device needs a source, and you hold {actor.me.sources[source] or 'none'} of these."
    )


def _use_of_tile(actor: Actor, key: str) -> str:
    tile = actor.content.tiles[key]
    if tile.role != "component" or tile.effect is None:
        return descriptions.tile_text(tile)
    held = [power for power in tile.powers if actor.me.sources[power]]
    power = (held or tile.powers)[0]
    does = descriptions.effect_text(tile.effect, (power,))
    return f"Built with {'your' if held else 'some'} {power} power, it lets a mechanic {does}."


def _why_end(actor: Actor) -> str:
    if not actor.works.round:
        return "Until you do, you can still change your persona."
    if waiting := [actor.content.name(task.by) for task in actor.turn_state.open_tasks if task.by]:
        return f"You need not use the {listed(dict.fromkeys(waiting), 'or')}."
    if left := actor.works.turns_left(actor.number):
        return f"You have {count(left, 'more turn')} in this round, and {_standing(actor)}."
    return f"That was your last turn of round {actor.works.round}, and you have {_standing(actor)}."


def _standing(actor: Actor) -> str:
    return f"{_prestige(actor)} prestige so far"
