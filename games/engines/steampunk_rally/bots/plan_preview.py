"""Play a plan out in a guessed state, with sample dice, to see how it could end."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.core.dice import Roll
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.valuation.styles import Style
from games.engines.steampunk_rally.content.dice import SIDES
from games.engines.steampunk_rally.rules import steps, turns
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.choices import choices
from games.engines.steampunk_rally.rules.observation import observe

# Each sample is the faces that its dice roll, over and over. The first two are the worst luck and
# the best. Over the six samples, any one die shows every face.
SAMPLES = (
    (1,),
    (6,),
    (3, 4, 2, 5, 4),
    (2, 5, 5, 3, 2),
    (5, 2, 3, 4, 5),
    (4, 3, 4, 2, 3),
)
# A long turn is slow to play and its dice even out, so past this many steps three samples do.
STEPS_TO_SPEND, FEWEST_SAMPLES = 30, 3


class PlanPlayout(NamedTuple):
    opening: list[Step]  # up to and with the first roll: the steps that are certain
    endings: list[Actor]  # one if nothing is rolled, else one for each sample

    @property
    def rolls(self) -> bool:
        return len(self.endings) > 1


class _FixedDiceActor(Actor):
    """An actor whose dice fall as the sample says."""

    __slots__ = ("faces", "first")

    def __init__(self, actor: Actor, faces: Sequence[int]) -> None:
        super().__init__(actor.content, actor.state, actor.turn_state.copy())
        self.faces, self.first = faces, actor.racer.rolls

    def draw_roll(self, counter: int) -> Roll:
        face = self.faces[(counter - self.first) % len(self.faces)]
        return Roll(self.turn_state.seat, "die", counter, SIDES, face)


def play_out_plan(start: Actor, style: Style) -> PlanPlayout:
    actor, opening = start, []
    while not (actor.turn_state.done or actor.state.wait == "rank"):
        opening.append(step := _next(actor, style))
        before, actor = actor, _FixedDiceActor(actor, SAMPLES[0])
        if turns.apply(actor, step).revealed:
            return PlanPlayout(as_written(opening), _sampled(before, step, style))
    return PlanPlayout(as_written(opening), [actor])


def _next(actor: Actor, style: Style) -> Step:
    seen = observe(actor.content, actor.state, actor.turn_state.seat, actor.turn_state)
    return steady.decide(actor.content, seen, choices(actor), style)


def _sampled(before: Actor, rolling: Step, style: Style) -> list[Actor]:
    endings: list[Actor] = []
    spent = 0
    for faces in SAMPLES:
        if len(endings) >= FEWEST_SAMPLES and spent > STEPS_TO_SPEND:
            break
        actor, step = _FixedDiceActor(before, faces), rolling
        # Stop before the scrap order: it is slow to find, and a summary of samples leaves it out.
        while not isinstance(step, Done | steps.Scrap):
            turns.apply(actor, step)
            step, spent = _next(actor, style), spent + 1
        endings.append(actor)
    return endings


def as_written(made: Sequence[Step]) -> list[Step]:
    """The steps as a person would put them: answers on their line, one raise, one ranking."""
    written: list[Step] = []
    for step in made:
        if written and (both := _joined(written[-1], step)):
            written[-1] = both
        else:
            written.append(step)
    return written


def _joined(first: Step, second: Step) -> Step | None:
    match first, second:
        case steps.Raise(die, by), steps.Raise(raised) if raised == f"{die[0]}{int(die[1]) + by}":
            return steps.Raise(die, by + 1)
        case steps.Lower(die, by), steps.Lower(low) if low == f"{die[0]}{int(die[1]) - by}":
            return steps.Lower(die, by + 1)
        case steps.Scrap(parts), steps.Scrap(more):
            return steps.Scrap(parts + more)
        case (
            steps.Use() | steps.Bulb() | steps.Play() | steps.Rails() | steps.Reveal(),
            steps.Choose(answers),
        ):
            # Once a part is lost, its twin goes by a name that was ambiguous when the line began.
            if answers[0].word != "lose":
                return replace(first, answers=first.answers + answers)
    return None
