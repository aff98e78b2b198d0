"""The open spaces as the page lists them, and the ways to reach each tile on the belts."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from msgspec.structs import astuple

from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import Bonus
from games.engines.steam_works.effects.belts import price
from games.engines.steam_works.orders.steps import Action, Activate, Add, Build, Take, Use
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works.openings import Decision, Gift, Opening
from games.presenters.steam_works.web.offers import Offer, Offering, left_idle

AT_ONCE = 4
IN_SIGHT = 8  # devices' spaces; the rest are folded
WAYS_TO_A_TILE = 4


@dataclass(frozen=True)
class Space:
    name: str
    device: int  # 0 on the persona
    owner: int
    place: str
    gifts: list[Gift]
    idle: Collection[str]  # components that I could not use as things stand
    terms: str
    offers: list[Offer]
    others: list[Offer]
    useful: bool
    weight: int

    @property
    def sameness(self) -> object:
        return self.owner, sorted((gift.text, gift.times) for gift in self.gifts)


@dataclass(frozen=True)
class Spaces:
    home: list[Space]
    devices: list[Space]
    more: list[Space]
    useless: list[Space]

    @property
    def all(self) -> list[Space]:
        return [*self.home, *self.devices, *self.more, *self.useless]


def spaces(offering: Offering) -> Spaces:
    found = Spaces([], [], [], [])
    every = [_space(offering, opening) for opening in offering.view.openings]
    for space in sorted(every, key=lambda space: -space.weight):
        if not space.useful:
            found.useless.append(space)
        elif not space.device:
            found.home.append(space)
        elif len(found.devices) == IN_SIGHT or space.sameness in (
            s.sameness for s in found.devices
        ):
            found.more.append(space)
        else:
            found.devices.append(space)
    return found


def _space(offering: Offering, opening: Opening) -> Space:
    seat, use = offering.seat, opening.use
    device = 0 if opening.owner is None else seat.outlet(use.space)[0]
    placed, useful = offering.after([use]), opening.useful
    others = [_variant(offering, variant, use) for variant in opening.variants]
    idle = left_idle(placed)
    if offers := _at_once(offering, opening):
        others.insert(0, offering.plain(use, label="Go there, then decide"))
        idle |= frozenset.intersection(*(offer.idle for offer in offers))
    else:
        useful = useful and (placed.fired or any(_worthwhile(offering, opening)))
        offers = [Offer(offering.line([use]), _going(opening), ends=opening.whole_turn)]
    return Space(
        name=use.space,
        device=device,
        owner=seat.number if opening.owner is None else opening.owner,
        place=_place(offering, opening),
        gifts=opening.gifts,
        idle=idle,
        terms=_terms(offering, opening),
        offers=offers,
        others=others,
        useful=useful,
        weight=_weight(offering, opening, idle),
    )


def _at_once(offering: Offering, opening: Opening) -> list[Offer]:
    """Placing and deciding in one tap, where there is one decision with few answers."""
    if sum(bool(decision.steps) for decision in opening.decisions) != 1:
        return []
    few = list(islice(_worthwhile(offering, opening), AT_ONCE + 1))
    if len(few) > AT_ONCE:
        return []
    return [offering.action(task, step, opening.use) for task, step in few]


def _worthwhile(offering: Offering, opening: Opening) -> Iterator[tuple[Task, Action]]:
    """Every answer but activating a source that would do nothing, which would waste the turn."""
    for decision in opening.decisions:
        for step in decision.steps:
            if isinstance(step, Activate):
                after = offering.after([opening.use, step])
                since = takewhile(lambda event: event.kind != "activated", after.events[::-1])
                if not after.tasks and all(event.kind == "idle" for event in since):
                    continue
            yield decision.task, step


def _going(opening: Opening) -> str:
    if not opening.useful:
        return "Block"
    firsts = [decision.steps[0] for decision in opening.decisions if decision.steps]
    if firsts and all(isinstance(step, Build | Add) for step in firsts):
        return "Workshop"
    return "Choose" if firsts else "Use"


def _variant(offering: Offering, use: Use, usual: Use) -> Offer:
    without = f"without the {offering.names(use.without)}" if use.without else ""
    if use.automaton and not usual.automaton:
        return offering.plain(use, label=f"Send the automaton {without}".strip(), detail="No wage")
    return offering.plain(use, label=f"Use it {without}", detail="Its owner gets no bonus")


def _place(offering: Offering, opening: Opening) -> str:
    if opening.owner is None:
        return "Your persona"
    mine = opening.owner == offering.seat.number
    whose = "Your" if mine else f"{offering.view.names[opening.owner]}'s"
    return f"{whose} device {offering.seat.outlet(opening.use.space)[0]}"


def wage_text(offering: Offering) -> str:
    seat = offering.seat
    due = mechanics.wage(seat.content, seat.works, seat.number)
    return descriptions.amount(due, seat.content.side(seat.me).pays_in) if due else ""


def _terms(offering: Offering, opening: Opening) -> str:
    seat, wage = offering.seat, wage_text(offering)
    terms = "By automaton" if opening.use.automaton else f"Wage {wage}" if wage else "No wage"
    if opening.owner is None or opening.owner == seat.number:
        return terms
    earned = ["£1" if len(seat.works.players) == 2 else "a clock"]
    tiles = (seat.content.tiles[gift.tile] for gift in opening.gifts for _ in range(gift.times))
    if bonuses := [astuple(tile.owner) for tile in tiles if tile.owner]:
        whole = Bonus(*map(sum, zip(*bonuses, strict=True)))
        earned.append(f"a bonus of {descriptions.bonus_text(whole)}")
    return f"{terms} · owner earns {listed(earned)}"


def _weight(offering: Offering, opening: Opening, idle: Collection[str]) -> int:
    """Spaces that do more come first, prestige counting double, and my own before a rival's."""
    if opening.owner is None:
        return 0
    gifts = (gift for gift in opening.gifts if gift.tile not in idle)
    does = sum(gift.times * (1 + ("prestige" in gift.text)) for gift in gifts)
    return 2 * does + (opening.owner == offering.seat.number)


def ways_to_tiles(offering: Offering) -> dict[str, list[Offer]]:
    """By a belt's slot in my turn. While I wait, by tile, as the belts may move first."""
    view, effects = offering.view, offering.seat.content.effects
    starts: list[tuple[Opening | None, Decision]] = [(None, d) for d in view.decisions]
    starts += [(opening, d) for opening in view.openings for d in opening.decisions]
    ways: dict[str, dict[object, Offer]] = {}
    for opening, decision in starts:
        for step in decision.steps:
            if not isinstance(step, Take):
                continue
            found = ways.setdefault(step.at if view.acting else step.tile, {})
            kind = opening and opening.owner, price(effects[decision.task.effect], step.at), step.by
            if kind in found or len(found) == WAYS_TO_A_TILE:
                continue
            offer = offering.action(decision.task, step, *([opening.use] if opening else []))
            detail = decision.name and f"With the {decision.name}"
            if opening:
                where = f"{_place(offering, opening)}, space {opening.use.space}"
                detail = f"{where}. {_terms(offering, opening)}"
            label = offer.label.replace("Pay", "Take for")
            found[kind] = replace(offer, tile=None, label=label, detail=detail)
    return {key: list(found.values()) for key, found in ways.items()}
