"""Building a device or adding to one: first the tiles are chosen, then their layout."""

from dataclasses import dataclass

from msgspec.structs import replace

from games.engines.core.phrases import count, listed
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.layout import Layout
from games.engines.steam_works.effects import building
from games.engines.steam_works.rules import notation
from games.engines.steam_works.rules.actor import holding
from games.engines.steam_works.rules.state import Bench
from games.engines.steam_works.rules.steps import ASK, Add, Build, Lay
from games.presenters.steam_works.open_spaces import Decision
from games.presenters.steam_works.web.buttons import Button, ButtonMaker
from games.presenters.steam_works.web.drawing import (
    DrawnCell,
    DrawnDevice,
    DrawnTile,
    draw_device,
    draw_tile,
)

SHOWN_UNFOLDED = 6
MOST_ALIKE = 24  # four tiles have hundreds of layouts with the same links
_ARROWS = {"n": "↑ ", "e": "→ ", "s": "↓ ", "w": "← ", "": ""}


@dataclass(frozen=True)
class BuildChoice:
    line: str
    label: str
    tiles: str  # keys, for the script that narrows the choice
    device: int = 0


@dataclass(frozen=True)
class TilePicker:
    tiles: list[DrawnTile]
    choices: list[BuildChoice]
    targets: list[tuple[int, str, DrawnDevice]]  # to add to: number, owner, drawing


@dataclass(frozen=True)
class LayoutChoices:
    heading: str
    tile: DrawnTile | None = None  # that is being added
    device: DrawnDevice | None = None  # with a button on each square that could take it
    best: tuple[Button, ...] = ()
    more: tuple[Button, ...] = ()
    alike: tuple[Button, ...] = ()
    undrawn: int = 0  # how many more there are
    ends: bool = False


def tile_picker(maker: ButtonMaker, decision: Decision) -> TilePicker | None:
    actor, choices = maker.actor, []
    for step in decision.steps:
        if isinstance(step, Build):
            line = notation.write(replace(step, layout=ASK))
            choices.append(BuildChoice(line, maker.names(step.tiles), " ".join(step.tiles)))
        elif isinstance(step, Add):
            label = f"{maker.names([step.tile])} to device {step.device}"
            line = notation.write(replace(step, layout=ASK))
            choices.append(BuildChoice(line, label, step.tile, step.device))
    if not choices:
        return None
    if decision.form.effect.from_bank:
        tiles = [draw_tile(actor.content, power) for power in POWERS]
    else:
        held = ((key, holding(actor.me, key)) for key in dict.fromkeys((*POWERS, *actor.me.tiles)))
        tiles = [draw_tile(actor.content, key, copies) for key, copies in held if copies]
    numbers = {choice.device for choice in choices}
    devices = [(n, device) for n, device in enumerate(actor.works.devices, 1) if n in numbers]
    targets = [
        (
            number,
            "Yours" if owner == actor.number else f"{maker.position.names[owner]}'s",
            draw_device(actor.content, parts, number),
        )
        for number, (owner, parts) in sorted(devices, key=lambda d: d[1].owner != actor.number)
    ]
    return TilePicker(tiles, choices, targets)


def layout_choices(maker: ButtonMaker, bench: Bench) -> LayoutChoices:
    actor = maker.actor
    layouts = building.layouts(actor.content, actor.works, bench)
    if bench.device:
        return _adding(maker, bench, layouts.all)
    drawn = layouts.all[: layouts.distinct + MOST_ALIKE]
    buttons = tuple(_layout(maker, number, parts) for number, parts in enumerate(drawn, 1))
    distinct, alike = buttons[: layouts.distinct], buttons[layouts.distinct :]
    return LayoutChoices(
        "Tap a layout to build it",
        best=distinct[:SHOWN_UNFOLDED],
        more=distinct[SHOWN_UNFOLDED:],
        alike=alike,
        undrawn=len(layouts.all) - len(drawn),
    )


def _layout(maker: ButtonMaker, number: int, parts: Layout) -> Button:
    content = maker.actor.content
    wiring = (
        f"Source {outlet.letter} powers "
        + listed(
            maker.names([p.tile]) + f" ×{p.iterators + 1}" * bool(p.iterators)
            for p in outlet.powered
        )
        for outlet in content.workshop.outlets(parts)
        if outlet.powered
    )
    made, device = [Lay(number)], draw_device(content, parts)
    line, ends = maker.line(made), maker.ends(made)
    return Button(line, f"Layout {number}", "; ".join(wiring), device=device, ends=ends)


def _adding(maker: ButtonMaker, bench: Bench, layouts: tuple[Layout, ...]) -> LayoutChoices:
    content, parts = maker.actor.content, maker.actor.device(bench.device).parts
    device, before = draw_device(content, parts, bench.device), len(content.workshop.links(parts))
    for number, layout in enumerate(layouts, 1):
        new, links = layout[-1], len(content.workshop.links(layout)) - before
        label = f"{_ARROWS[new.facing]}Here: {count(links, 'link')}"
        device.cells.setdefault((new.x, new.y), DrawnCell()).spots.append((number, label))
    heading = f"Tap where it joins device {bench.device}"
    return LayoutChoices(
        heading, draw_tile(content, bench.tiles[0]), device, ends=maker.ends([Lay(1)])
    )
