"""The workshop: choosing tiles to build or add, and then where they lie."""

from dataclasses import dataclass

from msgspec.structs import replace

from games.engines.core.phrases import count, listed
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.effects import building
from games.engines.steam_works.orders import notation
from games.engines.steam_works.orders.steps import ASK, Add, Build, Lay
from games.engines.steam_works.rules.actor import holding
from games.engines.steam_works.rules.state import Bench, Layout
from games.presenters.steam_works.drawing import (
    Cell,
    DrawnDevice,
    DrawnTile,
    draw_device,
    draw_tile,
)
from games.presenters.steam_works.openings import Decision
from games.presenters.steam_works.web.offers import Offer, Offering

IN_SIGHT = 6
MOST_ALIKE = 24  # four tiles can lie in hundreds of ways that are wired alike
_ARROWS = {"n": "↑ ", "e": "→ ", "s": "↓ ", "w": "← ", "": ""}


@dataclass(frozen=True)
class Plan:
    line: str
    label: str
    tiles: str  # keys, for the script that narrows the choice
    device: int = 0


@dataclass(frozen=True)
class Picker:
    tiles: list[DrawnTile]
    plans: list[Plan]
    targets: list[tuple[int, str, DrawnDevice]]  # to add to: number, owner, drawing


@dataclass(frozen=True)
class Laying:
    heading: str
    tile: DrawnTile | None = None  # that is being added
    device: DrawnDevice | None = None  # with a button on each square that could take it
    best: tuple[Offer, ...] = ()
    more: tuple[Offer, ...] = ()
    alike: tuple[Offer, ...] = ()
    undrawn: int = 0
    ends: bool = False


def picker(offering: Offering, decision: Decision) -> Picker | None:
    seat, plans = offering.seat, []
    for step in decision.steps:
        if isinstance(step, Build):
            line = notation.write(replace(step, layout=ASK))
            plans.append(Plan(line, offering.names(step.tiles), " ".join(step.tiles)))
        elif isinstance(step, Add):
            label = f"{offering.names([step.tile])} to device {step.device}"
            line = notation.write(replace(step, layout=ASK))
            plans.append(Plan(line, label, step.tile, step.device))
    if not plans:
        return None
    if seat.content.effects[decision.task.effect].from_bank:
        tiles = [draw_tile(seat.content, power) for power in POWERS]
    else:
        held = ((key, holding(seat.me, key)) for key in dict.fromkeys((*POWERS, *seat.me.tiles)))
        tiles = [draw_tile(seat.content, key, copies) for key, copies in held if copies]
    numbers = {plan.device for plan in plans}
    devices = [(n, device) for n, device in enumerate(seat.works.devices, 1) if n in numbers]
    targets = [
        (
            number,
            "Yours" if owner == seat.number else f"{offering.view.names[owner]}'s",
            draw_device(seat.content, parts, number),
        )
        for number, (owner, parts) in sorted(devices, key=lambda d: d[1].owner != seat.number)
    ]
    return Picker(tiles, plans, targets)


def laying(offering: Offering, bench: Bench) -> Laying:
    seat = offering.seat
    layouts = building.layouts(seat.content, seat.works, bench)
    if bench.device:
        return _adding(offering, bench, layouts.all)
    drawn = layouts.all[: layouts.distinct + MOST_ALIKE]
    offers = tuple(_layout(offering, number, parts) for number, parts in enumerate(drawn, 1))
    distinct, alike = offers[: layouts.distinct], offers[layouts.distinct :]
    return Laying(
        "Tap a layout to build it",
        best=distinct[:IN_SIGHT],
        more=distinct[IN_SIGHT:],
        alike=alike,
        undrawn=len(layouts.all) - len(drawn),
    )


def _layout(offering: Offering, number: int, parts: Layout) -> Offer:
    content = offering.seat.content
    wiring = (
        f"Source {outlet.letter} powers "
        + listed(
            offering.names([p.tile]) + f" ×{p.iterators + 1}" * bool(p.iterators)
            for p in outlet.powered
        )
        for outlet in content.workshop.outlets(parts)
        if outlet.powered
    )
    made, device = [Lay(number)], draw_device(content, parts)
    line, ends = offering.line(made), offering.ends(made)
    return Offer(line, f"Layout {number}", "; ".join(wiring), device=device, ends=ends)


def _adding(offering: Offering, bench: Bench, layouts: tuple[Layout, ...]) -> Laying:
    content, parts = offering.seat.content, offering.seat.device(bench.device).parts
    device, before = draw_device(content, parts, bench.device), len(content.workshop.links(parts))
    for number, layout in enumerate(layouts, 1):
        new, links = layout[-1], len(content.workshop.links(layout)) - before
        label = f"{_ARROWS[new.facing]}Here: {count(links, 'link')}"
        device.cells.setdefault((new.x, new.y), Cell()).spots.append((number, label))
    heading = f"Tap where it joins device {bench.device}"
    return Laying(heading, draw_tile(content, bench.tiles[0]), device, ends=offering.ends([Lay(1)]))
