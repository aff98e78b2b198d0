"""The page's Damage step: which parts the turn would cost, and how to lose others instead.

The rules have no such stage, only a scrap order. So the main button opens the step by ordering the
parts that would go anyway, and it stays open for as long as the last step set that order.
"""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from games.engines.core.phrases import listed
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.lookup import part_names
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn
from games.presenters.steampunk_rally.offers.offer import Offer, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.position import Position


@dataclass(frozen=True)
class Damage:
    preview: Previewer
    names: dict[int, str]
    loss: invention.PartsLost
    repairs: str  # the boosts that could lessen it

    @property
    def has_choice(self) -> bool:
        return not self.loss.explodes and len(self.loss.scrapped) < len(self.names) - 1

    @property
    def parts(self) -> int:
        return len(self.loss.scrapped) + len(self.loss.stranded)

    @property
    def choosing(self) -> bool:
        last = [event.kind for event in self.preview.turn_state.events[-1:]]
        return self.has_choice and last == ["ranked"] and bool(self.preview.choices)

    @property
    def opening_step(self) -> steps.Scrap:
        return self._scrap(self.loss.scrapped)

    @property
    def opening(self) -> str:
        """The line that opens the step."""
        return notation.write(self.opening_step)

    @property
    def scrapped(self) -> str:
        return self._listed(self.loss.scrapped)

    @property
    def stranded(self) -> str:
        return self._listed(self.loss.stranded)

    @cached_property
    def swaps(self) -> dict[int, Offer]:
        """By part number, the offer to lose a part that is kept, or to keep one that is lost."""
        if not self.choosing:
            return {}
        lost = self.loss.scrapped
        order = [p.number for p in invention.scrap_order(self.preview.content, self.preview.racer)]
        kept, swaps = order[len(lost) :], {}
        for number in kept:
            label = f"Lose this instead of {self.names[lost[-1]]}"
            swaps[number] = self._swap([number, *lost], label)
        for number in lost:
            others = [other for other in lost if other != number]
            label = f"Keep this, and lose {self.names[kept[0]]} instead"
            swaps[number] = self._swap([*others, kept[0], number], label)
        return swaps

    def _swap(self, order: list[int], label: str) -> Offer:
        """The line names the spared part last. Naming a part again starts the order afresh."""
        racer = self.preview.racer
        racer = replace(racer, scrap=order + [n for n in racer.scrap if n not in order])
        stranded = invention.forecast(self.preview.content, racer, len(order) - 1).stranded
        warning = f"{self._listed(stranded)} would fall off too" if stranded else ""
        return replace(plain_offer(self._scrap(order), label), warning=warning)

    def _scrap(self, numbers: list[int]) -> steps.Scrap:
        parts = self.preview.racer.parts
        named = dict(zip((part.number for part in parts), part_names(parts), strict=True))
        return steps.Scrap(tuple(named[number] for number in numbers))

    def _listed(self, numbers: list[int]) -> str:
        return listed(self.names[number] for number in numbers)


def damage(position: Position) -> Damage | None:
    """None unless ending the turn now would cost the viewer a part."""
    if not position.me or not position.me.inventor or position.seen.wait == "over":
        return None
    preview = position.previewer
    if preview.turn_state.queue or preview.racer.exploded or not preview.actor.parts_owed():
        return None
    # A card left ready may repair some of the damage first.
    end = (position.controls and position.controls.end) or EndOfTurn(preview.actor)
    if end.event("exploded"):
        owed = len(preview.racer.parts)
    elif scrapped := end.event("scrapped"):
        owed = len(scrapped.facts)
    else:
        return None
    loss = invention.forecast(preview.content, preview.racer, owed)
    return Damage(preview, position.me.machine.names, loss, listed(end.repairs(), "or"))
