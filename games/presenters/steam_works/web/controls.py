"""The viewer's turn on the page: what is being asked, and every button that answers."""

from dataclasses import dataclass, replace
from functools import cached_property

from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.steps import Keep, Skip, Take
from games.presenters.steam_works.open_spaces import Decision
from games.presenters.steam_works.web import building, spaces
from games.presenters.steam_works.web.buttons import Button, ButtonMaker
from games.presenters.steam_works.web.drawing import draw_tile

MOST_BUTTONS = 12  # more exchanges than this go in a menu


class Question:
    def __init__(self, maker: ButtonMaker, decision: Decision, times: int) -> None:
        task = decision.task
        self.glyph, self.name, self.times = task.by, decision.name, times
        self.text = decision.text
        self.picker = building.tile_picker(maker, decision)
        buttons = [] if self.picker else [maker.action(task, step) for step in decision.steps]
        crowded = len(buttons) > MOST_BUTTONS and not isinstance(decision.steps[0], Take)
        self.buttons, self.menu = ([], buttons) if crowded else (buttons, [])
        skip = Skip(task.by)
        self.skip = maker.plain(skip, label="Skip this") if skip in maker.position.choices else None


@dataclass(frozen=True)
class Controls:
    maker: ButtonMaker

    @property
    def queues(self) -> bool:
        return not self.maker.position.acting

    @property
    def stage(self) -> str:
        """The position's stage, or "finish" when nothing is left to decide."""
        stage = self.maker.position.stage
        return "finish" if stage == "decide" and not self.maker.actor.turn_state.tasks else stage

    @property
    def worker(self) -> str:
        """Who would be sent, and for what wage."""
        actor = self.maker.actor
        if actor.me.sent == actor.works.mechanics:
            return "Your automaton, for no wage"
        wage = spaces.wage_text(self.maker)
        text = f"Mechanic {actor.me.sent + 1} of {actor.works.mechanics}, "
        text += f"wage {wage}" if wage else "no wage"
        if self.queues and actor.works.round > self.maker.position.seen.works.round:
            text += ", next round"
        can_pay = mechanics.can_pay(actor.content, actor.works, actor.number)
        return text if can_pay else f"{text}, which you cannot pay"

    @property
    def has_automaton(self) -> bool:
        return any(use.automaton for o in self.maker.position.open_spaces for use in o.variants)

    @property
    def idle(self) -> bool:
        """Whether the mechanic has been placed and has done nothing."""
        turn_state = self.maker.actor.turn_state
        return turn_state.stage == "placed" and not turn_state.fired

    @cached_property
    def spaces(self) -> spaces.SpaceLists:
        return spaces.spaces(self.maker)

    @property
    def passes(self) -> list[Button]:
        actor, wage = self.maker.actor, spaces.wage_text(self.maker)
        return [
            self.maker.plain(step, label="Pass with the automaton", detail="It earns nothing")
            if step.automaton
            else self.maker.plain(step, label=f"Pass and collect {wage}" if wage else "Pass")
            for step in mechanics.passes(actor.works, actor.number)
        ]

    @cached_property
    def questions(self) -> list[Question]:
        alike: dict[object, list[Decision]] = {}
        for decision in self.maker.position.decisions:
            alike.setdefault(decision.task._replace(repeats=0), []).append(decision)
        return [
            Question(self.maker, same[0], sum(1 + each.task.repeats for each in same))
            for same in alike.values()
        ]

    @cached_property
    def layouts(self) -> building.LayoutChoices | None:
        waiting = self.maker.actor.turn_state.bench
        return building.layout_choices(self.maker, waiting) if waiting else None

    @property
    def keeps(self) -> list[Button]:
        actor = self.maker.actor
        return [
            replace(self.maker.plain(Keep(key), label="Keep"), tile=draw_tile(actor.content, key))
            for key in actor.turn_state.peeked
        ]
