"""The viewer's turn on the page: what is left to decide, and how it is handed in."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.core.phrases import listed
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.steps import Keep, Pass, Skip
from games.presenters.steam_works.open_spaces import Decision
from games.presenters.steam_works.web import spaces
from games.presenters.steam_works.web.buttons import Button, ButtonMaker
from games.presenters.steam_works.web.drawing import DrawnTile, draw_tile
from games.presenters.steam_works.web.faces import effect_glyph, effect_name

MOST_IN_THE_DOCK = 3  # answers; more are shown in the question's tray
# Where a kind of effect is answered, if not by buttons.
_ANSWERED_ON = {"take": "belts", "activate": "floor", "build": "bench", "add": "bench"}


class Question:
    """A component, or an effect of a persona's space, that waits for the player."""

    def __init__(self, maker: ButtonMaker, number: int, decision: Decision, times: int) -> None:
        task, effect = decision.task, decision.form.effect
        self.decision, self.times, self.text = decision, times, decision.text
        self.tray = f"ask-{number}"
        self.glyph = task.by or effect_glyph(effect)
        self.name = maker.names([task.by]) if task.by else effect_name(effect)
        self.answered_on = _ANSWERED_ON.get(effect.kind, "") if decision.steps else ""
        answers = () if self.answered_on else decision.steps
        self.buttons = [maker.answer(effect, step) for step in answers]
        # A draw cannot be undone, so it is never offered where a finger has just been.
        self.is_short = 0 < len(self.buttons) <= MOST_IN_THE_DOCK and effect.kind != "draw"
        skip = Skip(task.by)
        can_skip = skip in maker.position.choices
        self.skip = maker.plain(skip, label="Skip this") if can_skip else None


@dataclass(frozen=True)
class Controls:
    maker: ButtonMaker

    @property
    def stage(self) -> str:
        """The position's stage, or "finish" when nothing is left to decide."""
        stage = self.maker.position.stage
        return "finish" if stage == "decide" and not self.maker.actor.turn_state.tasks else stage

    @property
    def has_mechanic(self) -> bool:
        """False when only the automaton is left to send."""
        return self.maker.actor.me.sent < self.maker.actor.works.mechanics

    @property
    def can_pay(self) -> bool:
        actor = self.maker.actor
        return mechanics.can_pay(actor.content, actor.works, actor.number)

    @property
    def wage(self) -> str:
        """Empty if there is none."""
        return spaces.wage_text(self.maker)

    @property
    def idle(self) -> bool:
        """Whether the mechanic has been placed and has done nothing."""
        turn_state = self.maker.actor.turn_state
        return turn_state.stage == "placed" and not turn_state.fired

    @cached_property
    def spaces(self) -> list[spaces.Space]:
        """Those that a worker can be sent to."""
        return [spaces.placing(self.maker, each) for each in self.maker.position.open_spaces]

    @property
    def automaton_pass(self) -> Button | None:
        """The main button passes with a mechanic while there is one."""
        step = Pass(automaton=True)
        if not (self.has_mechanic and step in self.maker.position.choices):
            return None
        return self.maker.plain(step, label="Pass with the automaton", detail="It earns nothing")

    @cached_property
    def questions(self) -> list[Question]:
        alike: dict[object, list[Decision]] = {}
        for decision in self.maker.position.decisions:
            alike.setdefault(decision.task._replace(repeats=0), []).append(decision)
        return [
            Question(self.maker, number, same[0], sum(1 + each.task.repeats for each in same))
            for number, same in enumerate(alike.values(), 1)
        ]

    @property
    def unused(self) -> str:
        """The components that ending the turn now would waste. Empty for a persona's space."""
        tiles = (each.decision.task.by for each in self.questions if each.decision.steps)
        return listed(f"the {self.maker.names([tile])}" for tile in dict.fromkeys(tiles) if tile)

    @property
    def pane(self) -> str:
        """The part of the board that the decision needs. Empty if either will do."""
        if self.stage == "place":
            return "floor"
        needed = {question.answered_on for question in self.questions if question.decision.steps}
        # The dock offers every component too, so the floor is needed only to choose a source.
        return next((pane for pane in ("belts", "floor") if pane in needed), "")

    @property
    def keeps(self) -> list[tuple[DrawnTile, Button]]:
        actor = self.maker.actor
        tiles = (draw_tile(actor.content, key) for key in actor.turn_state.peeked)
        return [
            (tile, self.maker.plain(Keep(tile.key), label=f"Keep the {tile.short_name}", main=True))
            for tile in tiles
        ]
