"""What a space's tray says: what it gives, what it costs, and the buttons that use it."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from games.engines.core.contract import Done
from games.engines.core.phrases import listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.layout import Outlet
from games.engines.steam_works.effects.powering import times_powered
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.steps import Activate, Use
from games.presenters.steam_works import trials
from games.presenters.steam_works.open_spaces import OpenSpace, source_rewards
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.buttons import Button, ButtonMaker
from games.presenters.steam_works.web.faces import effect_glyph


@dataclass(frozen=True)
class Gift:
    """One thing that a space gives."""

    glyph: str
    text: str
    times: int = 1
    idle: bool = False  # the viewer could not use it now
    bonus: str = ""  # what it brings its owner


@dataclass(frozen=True)
class Space:
    name: str
    owner: int
    device: int  # 0 on a persona
    heading: str
    gifts: list[Gift]
    note: str = ""  # the terms, or why it cannot be used
    buttons: list[Button] = field(default_factory=list)
    useful: bool = False  # whether the viewer would gain by it now
    # In place of `buttons` while a turn is planned, since a queue wastes a worker only to block.
    queueable: list[Button] | None = None


def whose(position: Position, seat: int) -> str:
    return "Your" if seat == position.seen.seat else f"{position.names[seat]}'s"


def wage_text(maker: ButtonMaker) -> str:
    actor = maker.actor
    due = mechanics.wage(actor.content, actor.works, actor.number)
    return descriptions.amount(due, actor.content.side(actor.me).pays_in) if due else ""


def terms(maker: ButtonMaker, open_space: OpenSpace) -> str:
    wage = "" if open_space.use.automaton else wage_text(maker)
    cost = f"Wage {wage}." if wage else "No wage."
    if open_space.owner is None or open_space.owner == maker.actor.number:
        return cost
    earned = "£1" if maker.position.two_players else "a clock (1★)"
    return f"{cost} {maker.position.names[open_space.owner]} earns {earned}."


def on_device(position: Position, number: int, outlet: Outlet, idle: Collection[str] = ()) -> Space:
    """A source as anyone reads it."""
    content, owner = position.content, position.seen.works.devices[number - 1].owner
    gifts = []
    for reward in source_rewards(content, outlet):
        bonus = content.tiles[reward.tile].owner if owner != position.seen.seat else None
        earns = f"{position.names[owner]} gets {descriptions.bonus_text(bonus)}." if bonus else ""
        text = descriptions.sentence(reward.form.text)
        gifts.append(Gift(reward.tile, text, reward.times, reward.tile in idle, earns))
    name, heading = f"{number}{outlet.letter}", f"{whose(position, owner)} device {number}"
    taken = sum(placed.space == name for placed in position.seen.works.placed)
    note = "Taken until the round ends." if taken >= content.tiles[outlet.tile].spaces else ""
    return Space(name, owner, number, heading, gifts, note)


def on_persona(position: Position, seat: int, name: str) -> Space:
    works = position.seen.works
    effects = position.content.side(works.players[seat]).spaces[int(name[1:]) - 1]
    gifts = [Gift(effect_glyph(effect), descriptions.space_text([effect])) for effect in effects]
    is_vacant = name in mechanics.vacant_persona_spaces(position.content, works, seat)
    note = "" if is_vacant else "Taken until the round ends."
    return Space(name, seat, 0, f"{whose(position, seat)} persona", gifts, note)


def placing(maker: ButtonMaker, open_space: OpenSpace) -> Space:
    actor, use = maker.actor, open_space.use
    placed = trials.after(actor, use)
    if open_space.owner is None:
        space = on_persona(maker.position, actor.number, use.space)
    else:
        idle = trials.idle_components(placed.turn_state)
        space = on_device(maker.position, *actor.outlet(use.space), idle)
    useful = placed.turn_state.fired or any(
        not isinstance(step, Activate) or _does_something(trials.after(placed, step))
        for decision in open_space.decisions
        for step in decision.steps
    )
    worker = "the automaton" if use.automaton else "a mechanic"
    label, note = f"Place {worker}", terms(maker, open_space)
    if not useful:
        label, note = f"{label} anyway", f"It would give you nothing now. {note}"
    buttons = [maker.plain(use, label=label, main=useful)]
    buttons += (_variant(maker, variant, use) for variant in open_space.variants)
    blocks = [maker.plain(use, Done(), label="Block this space")] if space.device else []
    queueable = None if useful else blocks
    return replace(space, note=note, buttons=buttons, useful=useful, queueable=queueable)


def activating(maker: ButtonMaker) -> Iterator[Space]:
    """The viewer's sources, while they may activate one."""
    for decision in maker.position.decisions:
        for step in decision.steps:
            if isinstance(step, Activate):
                after = trials.after(maker.actor, step)
                idle, useful = trials.idle_components(after.turn_state), _does_something(after)
                space = on_device(maker.position, *maker.actor.outlet(step.space), idle)
                cost = decision.form.effect.cost
                label = f"Activate this source for £{cost}" if cost else "Activate this source"
                note = "" if useful else "It would give you nothing now."
                button = maker.plain(step, label=label, main=useful)
                yield replace(space, note=note, buttons=[button], useful=useful)


def _does_something(activated: Actor) -> bool:
    turn_state = activated.turn_state
    since = takewhile(lambda event: event.kind != "activated", turn_state.events[::-1])
    return bool(turn_state.tasks) or any(event.kind != "idle" for event in since)


def _variant(maker: ButtonMaker, use: Use, usual: Use) -> Button:
    content, how = maker.actor.content, []
    for tile, missed in Counter(use.fewer).items():
        left = times_powered(content, maker.actor.outlet(use.space)[1], tile) - missed
        how.append(f"powering the {maker.names([tile])} only {descriptions.times(left)}")
    how += [f"without the {maker.names(use.without)}"] * bool(use.without)
    if use.automaton and not usual.automaton:
        return maker.plain(use, label=f"Send the automaton {listed(how)}".strip(), detail="No wage")
    bonus = "a smaller bonus" if use.fewer else "no bonus for it"
    return maker.plain(use, label=f"Use it {listed(how)}", detail=f"Its owner gets {bonus}")
