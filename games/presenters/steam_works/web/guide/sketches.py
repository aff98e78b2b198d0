"""The taps on the bench that lay a device out, for the guide to point at in turn."""

from games.engines.steam_works.content.layout import STEP, Layout, Part
from games.engines.steam_works.effects import building
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Bench
from games.engines.steam_works.rules.steps import Add, Build, Lay
from games.presenters.steam_works.web.bench import Sketch


def sketches(actor: Actor, step: Build | Add | Lay) -> list[Sketch]:
    """Each sketch on the way from an empty bench to the step."""
    if isinstance(step, Lay):
        assert actor.turn_state.bench is not None
        bench, number, by = actor.turn_state.bench, step.number, ""
    else:
        bench = Bench(step.tiles) if isinstance(step, Build) else Bench((step.tile,), step.device)
        number, by = max(step.layout, 1), step.by
    layout = building.layouts(actor.content, actor.works, bench).all[number - 1]
    found, laid = [Sketch(by)], Layout()
    for part in layout[-1:] if bench.device else _in_linking_order(actor, layout):
        if laid or bench.device:
            found.append(Sketch(by, 0, part.tile, laid))
        # A cell may lay a modifier facing another way, and it is then turned.
        turned = [part._replace(facing=side) for side in STEP if part.facing not in ("", side)]
        found += [Sketch(by, bench.device, "", (*laid, each)) for each in (*turned, part)]
        laid += (part,)
    return found


def _in_linking_order(actor: Actor, layout: Layout) -> list[Part]:
    """With the first tile, a source, at the origin, where the bench puts it."""
    first, *rest = (
        part._replace(x=part.x - layout[0].x, y=part.y - layout[0].y) for part in layout
    )
    laid, spots = [first], actor.content.workshop.spots
    while part := next((part for part in rest if part in spots(tuple(laid), part.tile)), None):
        rest.remove(part)
        laid.append(part)
    return laid
