"""The floor's pieces as things to tap: the tray that each opens, and which of them are lit."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engines.steam_works.content.layout import Outlet
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web import spaces
from games.presenters.steam_works.web.controls import Controls, Question
from games.presenters.steam_works.web.drawing import DrawnCell
from games.presenters.steam_works.web.spaces import Space


class Tap(NamedTuple):
    tray: str
    lit: bool = False  # there is something to be had by it


@dataclass(frozen=True)
class Floor:
    position: Position
    controls: Controls | None

    @cached_property
    def spaces(self) -> dict[str, Space]:
        """Those with a tray. Once a mechanic is placed, any other source reads as a tile."""
        position, found = self.position, []
        if self.controls:
            found += [*self.controls.spaces, *spaces.activating(self.controls.maker)]
        offered = {space.name: space for space in found}
        seat = position.seen.seat
        if seat is not None and (me := position.seen.works.players[seat]).persona:
            for number in range(1, len(position.content.side(me).spaces) + 1):
                if (name := f"p{number}") not in offered:
                    offered[name] = spaces.on_persona(position, seat, name)
        if position.stage == "place":
            for number, outlet in self._sources():
                if (name := f"{number}{outlet.letter}") not in offered:
                    offered[name] = spaces.on_device(position, number, outlet)
        return offered

    def tap(self, device: int, cell: DrawnCell) -> Tap:
        if cell.space in self.spaces:
            return self.tap_space(cell.space)
        if question := self._asking.get((device, cell.part)):
            return Tap(question.tray, bool(question.decision.steps))
        return Tap(f"tile-{self.position.seen.works.devices[device - 1].parts[cell.part].tile}")

    def tap_space(self, name: str) -> Tap:
        """The persona's space in use leads to what it asks, as a component does."""
        questions = self.controls.questions if self.controls else []
        asked = [each for each in questions if not each.decision.task.by]
        if asked and name.startswith("p") and name == self.position.seen.works.placed[-1].space:
            return Tap(asked[0].tray)
        return Tap(f"space-{name}", self.spaces[name].useful)

    def _sources(self) -> Iterator[tuple[int, Outlet]]:
        for number, device in enumerate(self.position.seen.works.devices, 1):
            for outlet in self.position.content.workshop.outlets(device.parts):
                yield number, outlet

    @cached_property
    def _asking(self) -> dict[tuple[int, int], Question]:
        """The waiting components, by device and part."""
        questions = self.controls.questions if self.controls else []
        asked = {(q.decision.task.by, q.decision.task.powers): q for q in questions}
        by_tile = {tile: question for (tile, _), question in asked.items() if tile}
        return {
            (number, each.part): asked.get((each.tile, each.powers), by_tile[each.tile])
            for number, outlet in (self._running(list(by_tile.values())) if by_tile else ())
            for each in outlet.powered
            if each.tile in by_tile
        }

    def _running(self, questions: list[Question]) -> list[tuple[int, Outlet]]:
        """The source that the mechanic stands on, or else those that could have been activated.

        An observation does not say which was, but any that fits stands for the same choices.
        """
        works, tasks = self.position.seen.works, [each.decision.task for each in questions]
        fitting = [
            (number, outlet)
            for number, outlet in self._sources()
            if all(
                works.devices[number - 1].owner == task.owner
                and any(p.tile == task.by and {*task.powers} <= {*p.powers} for p in outlet.powered)
                for task in tasks
            )
        ]
        manned = [
            each for each in fitting if f"{each[0]}{each[1].letter}" == works.placed[-1].space
        ]
        return manned or fitting
