"""The viewer's turn on the page: what is being asked, and every button that answers."""

from dataclasses import dataclass, replace
from functools import cached_property

from games.engines.steam_works.orders.steps import Keep, Skip, Take
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works.drawing import draw_tile
from games.presenters.steam_works.openings import Decision
from games.presenters.steam_works.web import bench, spaces
from games.presenters.steam_works.web.offers import Offer, Offering

MOST_BUTTONS = 12  # more exchanges than this go in a menu


@dataclass(frozen=True)
class Question:
    glyph: str
    name: str
    text: str
    times: int
    offers: list[Offer]
    menu: list[Offer]
    picker: bench.Picker | None
    skip: Offer | None


@dataclass(frozen=True)
class Controls:
    offering: Offering

    @property
    def queues(self) -> bool:
        return not self.offering.view.acting

    @property
    def stage(self) -> str:
        turn_state = self.offering.seat.turn_state
        if not turn_state.stage:
            return "place" if turn_state.works.round else "persona"
        if turn_state.bench or turn_state.peeked:
            return "lay" if turn_state.bench else "keep"
        return "decide" if turn_state.tasks else "finish"

    @property
    def worker(self) -> str:
        seat = self.offering.seat
        if seat.me.sent == seat.works.mechanics:
            return "Your automaton, for no wage"
        wage = spaces.wage_text(self.offering)
        text = f"Mechanic {seat.me.sent + 1} of {seat.works.mechanics}, "
        text += f"wage {wage}" if wage else "no wage"
        if self.queues and seat.works.round > self.offering.view.seen.works.round:
            text += ", next round"
        return text + ", which you cannot pay" * (
            not mechanics.can_pay(seat.content, seat.works, seat.number)
        )

    @property
    def has_automaton(self) -> bool:
        return any(use.automaton for o in self.offering.view.openings for use in o.variants)

    @property
    def idle(self) -> bool:
        turn_state = self.offering.seat.turn_state
        return turn_state.stage == "placed" and not turn_state.fired

    @cached_property
    def spaces(self) -> spaces.Spaces:
        return spaces.spaces(self.offering)

    @property
    def passes(self) -> list[Offer]:
        seat, wage = self.offering.seat, spaces.wage_text(self.offering)
        return [
            self.offering.plain(step, label="Pass with the automaton", detail="It earns nothing")
            if step.automaton
            else self.offering.plain(step, label=f"Pass and collect {wage}" if wage else "Pass")
            for step in mechanics.passes(seat.works, seat.number)
        ]

    @cached_property
    def questions(self) -> list[Question]:
        alike: dict[object, list[Decision]] = {}
        for decision in self.offering.view.decisions:
            alike.setdefault(decision.task._replace(repeats=0), []).append(decision)
        return [
            self._question(same[0], sum(1 + each.task.repeats for each in same))
            for same in alike.values()
        ]

    def _question(self, decision: Decision, times: int) -> Question:
        offering, task = self.offering, decision.task
        picker = bench.picker(offering, decision)
        offers = [] if picker else [offering.action(task, step) for step in decision.steps]
        crowded = len(offers) > MOST_BUTTONS and not isinstance(decision.steps[0], Take)
        skip = Skip(task.by)
        return Question(
            glyph=task.by,
            name=decision.name,
            text=descriptions.sentence(decision.text),
            times=times,
            offers=[] if crowded else offers,
            menu=offers if crowded else [],
            picker=picker,
            skip=offering.plain(skip, label="Skip this") if skip in offering.view.choices else None,
        )

    @cached_property
    def laying(self) -> bench.Laying | None:
        waiting = self.offering.seat.turn_state.bench
        return bench.laying(self.offering, waiting) if waiting else None

    @property
    def keeps(self) -> list[Offer]:
        seat = self.offering.seat
        return [
            replace(self.offering.plain(Keep(key), label="Keep"), tile=draw_tile(seat.content, key))
            for key in seat.turn_state.peeked
        ]
