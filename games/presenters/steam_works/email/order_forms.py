"""How to write each kind of order that the position allows, with examples."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from games.engines.core.phrases import listed
from games.engines.steam_works.rules import notation
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.steps import Add, Build
from games.presenters.steam_works.email import ranking, replies
from games.presenters.steam_works.email.suggestions import Suggestion
from games.presenters.steam_works.open_spaces import Decision
from games.presenters.steam_works.position import Position

_BUILDS_OF_A_SIZE = 3
_ORDER_FORMS = {
    "gain": ("take SOURCE", "clockwork, steam or electrical."),
    "take": ("take TILE", "by one word of its name, or by its slot on a belt."),
    "draw": ("draw AGE", "1, 2 or 3. Where you may pay to see two, write peek for draw."),
    "build": (
        "build SOURCE, TILE",
        "as many as the space says. With no layout number, you get drawings if it matters.",
    ),
    "add": ("add TILE to DEVICE", "it scores for the device's owner."),
    "activate": ("activate SPACE", "a source of your own, even a taken one; then its orders."),
    "exchange": ("pay POUNDS, or discard THING, THING", "whichever the component asks for."),
    "advance": ("pay POUNDS", "for the start marker; 0 moves it one seat."),
}


@dataclass
class OrderForm:
    form: str
    text: str
    examples: list[str] = field(default_factory=list)


def order_forms(position: Position, shown: list[Suggestion]) -> list[OrderForm]:
    """One for each kind of decision, with the best builds and the additions that would fit."""
    if (actor := position.actor) is None:
        return []
    open_ = [d for space in position.open_spaces for d in space.decisions] + position.decisions
    found: dict[str, OrderForm] = {}
    steps = (step for each in shown for reply in each.replies for step in reply.steps)
    printed = {(step.tiles, step.by) for step in steps if isinstance(step, Build)}
    for kind, (form, text) in _ORDER_FORMS.items():
        if meant := [each for each in open_ if each.steps and each.form.effect.kind == kind]:
            found[kind] = OrderForm(form, text)
            if kind == "build" and position.aids:
                found[kind].examples = [
                    notation.write(Build(tiles))
                    for tiles in _builds(actor, meant)
                    if (tiles, "") not in printed
                ]
            elif kind == "add":
                found[kind].examples = list(_additions(actor, meant))
    return [*found.values(), *_leaving_off(position)]


def _leaving_off(position: Position) -> Iterator[OrderForm]:
    """With the first way to leave a component off wholly, and the first to do so in part."""
    uses = [use for space in position.open_spaces for use in space.variants]
    wholly, partly = [use for use in uses if use.without], [use for use in uses if use.fewer]
    if wholly:
        text = "leaves a component off, so that its owner gets no bonus."
        text += ' With "once", it misses only one supply of power.' * bool(partly)
        examples = [notation.write(use) for use in wholly[:1] + partly[:1]]
        yield OrderForm("use SPACE without TILE", text, examples)


def _builds(actor: Actor, meant: list[Decision]) -> Iterator[tuple[str, ...]]:
    steps = dict.fromkeys(s.tiles for each in meant for s in each.steps if isinstance(s, Build))
    by_size: dict[int, dict[tuple[str, ...], tuple[str, ...]]] = {}
    for tiles in sorted(
        steps, key=lambda tiles: (len(tiles), -ranking.built(actor.content, tiles))
    ):
        by_size.setdefault(len(tiles), {}).setdefault(replies.without_basic_sources(tiles), tiles)
    for builds in by_size.values():
        yield from islice(builds.values(), _BUILDS_OF_A_SIZE)


def _additions(actor: Actor, meant: list[Decision]) -> Iterator[str]:
    fits: dict[str, set[int]] = {}
    for step in (step for decision in meant for step in decision.steps if isinstance(step, Add)):
        fits.setdefault(step.tile, set()).add(step.device)
    alike: dict[str, list[str]] = {}
    for tile, devices in fits.items():
        mine = [str(n) for n in sorted(devices) if actor.device(n).owner == actor.number]
        where = f"your {listed(mine, 'or')}" if mine else f"only rivals', such as {min(devices)}"
        alike.setdefault(where, []).append(tile)
    for where, tiles in alike.items():
        yield f"{listed(tiles, 'or')} fits {where}"
