"""The open spaces as the page lists them, and the ways to reach each tile on the belts."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from msgspec.structs import astuple

from games.engines.core.phrases import listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import Bonus, Effect
from games.engines.steam_works.effects.belts import price
from games.engines.steam_works.effects.powering import times_powered
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Action, Activate, Add, Build, Take, Use
from games.presenters.steam_works import trials
from games.presenters.steam_works.open_spaces import Decision, OpenSpace
from games.presenters.steam_works.web.buttons import Button, ButtonMaker, tile_cost

MOST_SHORTCUTS = 4
SHOWN_UNFOLDED = 8  # spaces on devices
WAYS_TO_A_TILE = 4


class SpaceButtons:
    def __init__(self, maker: ButtonMaker, open_space: OpenSpace) -> None:
        actor, use = maker.actor, open_space.use
        self.name, self.rewards, self.useful = use.space, open_space.rewards, open_space.useful
        self.device = 0 if open_space.owner is None else actor.outlet(use.space)[0]
        self.owner = actor.number if open_space.owner is None else open_space.owner
        self.place, self.terms = _place(maker, open_space), _terms(maker, open_space)
        self.buttons = _shortcuts(maker, open_space)
        self.others = [_variant(maker, variant, use) for variant in open_space.variants]
        placed = maker.after([use])
        self.idle = trials.idle_components(placed)
        if self.buttons:
            self.others.insert(0, maker.plain(use, label="Go there, then decide"))
            self.idle |= frozenset.intersection(*(button.idle for button in self.buttons))
        else:
            self.useful = self.useful and (placed.fired or any(_worthwhile(maker, open_space)))
            label = _placing_label(open_space)
            self.buttons = [Button(maker.line([use]), label, ends=open_space.whole_turn)]
        self._gives = Counter((reward.form, reward.times) for reward in self.rewards)
        self.weight = _weight(maker, open_space, self.idle)

    def is_like(self, other: "SpaceButtons") -> bool:
        """Of spaces that are alike, all but the first are folded away."""
        return (self.owner, self._gives) == (other.owner, other._gives)


@dataclass(frozen=True)
class SpaceLists:
    home: list[SpaceButtons]
    devices: list[SpaceButtons]
    more: list[SpaceButtons]
    useless: list[SpaceButtons]

    @property
    def all(self) -> list[SpaceButtons]:
        return [*self.home, *self.devices, *self.more, *self.useless]


def spaces(maker: ButtonMaker) -> SpaceLists:
    found = SpaceLists([], [], [], [])
    every = [SpaceButtons(maker, open_space) for open_space in maker.position.open_spaces]
    for space in sorted(every, key=lambda space: -space.weight):
        if not space.useful:
            found.useless.append(space)
        elif not space.device:
            found.home.append(space)
        elif len(found.devices) == SHOWN_UNFOLDED or any(map(space.is_like, found.devices)):
            found.more.append(space)
        else:
            found.devices.append(space)
    return found


def _shortcuts(maker: ButtonMaker, open_space: OpenSpace) -> list[Button]:
    """Placing and deciding in one tap, where there is one decision with few answers."""
    if sum(bool(decision.steps) for decision in open_space.decisions) != 1:
        return []
    few = list(islice(_worthwhile(maker, open_space), MOST_SHORTCUTS + 1))
    if len(few) > MOST_SHORTCUTS:
        return []
    return [maker.action(task, step, open_space.use) for task, step in few]


def _worthwhile(maker: ButtonMaker, open_space: OpenSpace) -> Iterator[tuple[Task, Action]]:
    """Every answer but activating a source that would do nothing, which would waste the turn."""
    for decision in open_space.decisions:
        for step in decision.steps:
            if isinstance(step, Activate):
                after = maker.after([open_space.use, step])
                since = takewhile(lambda event: event.kind != "activated", after.events[::-1])
                if not after.tasks and all(event.kind == "idle" for event in since):
                    continue
            yield decision.task, step


def _placing_label(open_space: OpenSpace) -> str:
    if not open_space.useful:
        return "Block"
    firsts = [decision.steps[0] for decision in open_space.decisions if decision.steps]
    if firsts and all(isinstance(step, Build | Add) for step in firsts):
        return "Workshop"
    return "Choose" if firsts else "Use"


def _variant(maker: ButtonMaker, use: Use, usual: Use) -> Button:
    content, how = maker.actor.content, []
    for tile, missed in Counter(use.fewer).items():
        left = times_powered(content, maker.actor.outlet(use.space)[1], tile) - missed
        how.append(f"powering the {maker.names([tile])} only {descriptions.times(left)}")
    how += [f"without the {maker.names(use.without)}"] * bool(use.without)
    if use.automaton and not usual.automaton:
        return maker.plain(use, label=f"Send the automaton {listed(how)}".strip(), detail="No wage")
    bonus = "a smaller bonus" if use.fewer else "no bonus"
    return maker.plain(use, label=f"Use it {listed(how)}", detail=f"Its owner gets {bonus}")


def _place(maker: ButtonMaker, open_space: OpenSpace) -> str:
    if open_space.owner is None:
        return "Your persona"
    mine = open_space.owner == maker.actor.number
    whose = "Your" if mine else f"{maker.position.names[open_space.owner]}'s"
    return f"{whose} device {maker.actor.outlet(open_space.use.space)[0]}"


def wage_text(maker: ButtonMaker) -> str:
    actor = maker.actor
    due = mechanics.wage(actor.content, actor.works, actor.number)
    return descriptions.amount(due, actor.content.side(actor.me).pays_in) if due else ""


def _terms(maker: ButtonMaker, open_space: OpenSpace) -> str:
    actor, wage = maker.actor, wage_text(maker)
    terms = "By automaton" if open_space.use.automaton else f"Wage {wage}" if wage else "No wage"
    if open_space.owner is None or open_space.owner == actor.number:
        return terms
    earned = ["£1" if maker.position.two_players else "a clock"]
    tiles = (actor.content.tiles[r.tile] for r in open_space.rewards for _ in range(r.times))
    if bonuses := [astuple(tile.owner) for tile in tiles if tile.owner]:
        whole = Bonus(*map(sum, zip(*bonuses, strict=True)))
        earned.append(f"a bonus of {descriptions.bonus_text(whole)}")
    return f"{terms} · owner earns {listed(earned)}"


def _weight(maker: ButtonMaker, open_space: OpenSpace, idle: Collection[str]) -> int:
    """Spaces that do more come first. Prestige counts double, and the viewer's own win a tie."""
    if open_space.owner is None:
        return 0
    rewards = (reward for reward in open_space.rewards if reward.tile not in idle)
    does = sum(reward.times * (1 + _gives_prestige(reward.form.effect)) for reward in rewards)
    return 2 * does + (open_space.owner == maker.actor.number)


def _gives_prestige(effect: Effect) -> bool:
    return bool(effect.prestige) or any(rate.prestige for rate in effect.rates)


def ways_to_tiles(maker: ButtonMaker) -> dict[str, list[Button]]:
    """Buttons that take each tile: by belt slot, or by tile if queued, as the belts may move."""
    position = maker.position
    starts: list[tuple[OpenSpace | None, Decision]] = [(None, d) for d in position.decisions]
    starts += [(open_space, d) for open_space in position.open_spaces for d in open_space.decisions]
    ways: dict[str, dict[object, Button]] = {}
    for open_space, decision in starts:
        for step in decision.steps:
            if not isinstance(step, Take):
                continue
            found = ways.setdefault(step.at if position.acting else step.tile, {})
            effect = decision.form.effect
            kind = open_space and open_space.owner, price(effect, step.at), step.by
            if kind in found or len(found) == WAYS_TO_A_TILE:
                continue
            button = maker.action(decision.task, step, *([open_space.use] if open_space else []))
            detail = decision.name and f"With the {decision.name}"
            if open_space:
                where = f"{_place(maker, open_space)}, space {open_space.use.space}"
                detail = f"{where}. {_terms(maker, open_space)}"
            cost = tile_cost(effect, step.at)
            label = f"Take for £{cost}" if cost else "Take"
            found[kind] = replace(button, tile=None, label=label, detail=detail)
    return {key: list(found.values()) for key, found in ways.items()}
