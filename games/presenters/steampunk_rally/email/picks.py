"""Each legal pick as a whole turn, for a link that writes the reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.bots import drafting, steady
from games.engines.steampunk_rally.bots.outlook import Outlook
from games.engines.steampunk_rally.bots.styles import STEADY
from games.engines.steampunk_rally.content.dice import dice_in_words
from games.engines.steampunk_rally.orders import notation, steps
from games.engines.steampunk_rally.rules import turns
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.choices import choices, settled
from games.engines.steampunk_rally.rules.observation import Observation, observe
from games.presenters.steampunk_rally.controls import HandCard
from games.presenters.steampunk_rally.offers import Previewer


@dataclass(frozen=True)
class WholePick:
    line: str
    lines: list[str]
    label: str
    keeps: bool
    unshared: list[str]  # the lines that the mail's other links may not have
    vents: str

    @property
    def also(self) -> str:
        """What it does besides its pick and what all the links do."""
        writes = (f'writes "{line}"' for line in self.unshared)
        return listed([*writes, *filter(None, [self.vents])])

    @property
    def body(self) -> str:
        return "; ".join(self.lines)


class CardPicks(NamedTuple):
    card: HandCard
    picks: list[WholePick]

    @property
    def notes(self) -> list[str]:
        """What its links do besides the pick."""
        if len(alike := {pick.also for pick in self.picks}) == 1:
            return [f"Each button also {also}." for also in alike if also]
        return [f'"{pick.line}" also {pick.also}.' for pick in self.picks if pick.also]


class Links:
    """Whatever a link's pick leaves open is settled as the steady bot would, alike in each."""

    def __init__(self, p: Previewer) -> None:
        self._p = p
        seat = self._fresh()
        self._answers = _answer(seat, ())
        self._picks: list[Step] = []
        while seat.state.solo and (legal := _legal(seat, steps.PICKS)):
            self._picks.append(drafting.pick(Outlook(seat.content, _seen(seat), STEADY), legal))
            turns.apply(seat, self._picks[-1])
            _answer(seat, ())

    @property
    def answers(self) -> str:
        """To an event's question."""
        return listed(f'"{notation.write(step)}"' for step in self._answers)

    @property
    def suggested(self) -> WholePick | None:
        """A solo player's whole hand."""
        return self._whole(self._picks[0], "Take this turn") if self._picks else None

    def of(self, card: HandCard) -> list[WholePick]:
        face = card.face
        keep = steps.Stash(face.id) if face.deck == "boost" else steps.Attach(face.id)
        kept = [self._whole(keep, card.keep.label)] if card.keep else []
        return [
            *kept,
            self._whole(steps.Sell(face.id, "dice"), f"Sell: {dice_in_words(face.dice)}"),
            self._whole(steps.Sell(face.id, "cogs"), f"or {count(face.cogs, 'cog')}"),
        ]

    def _fresh(self) -> Actor:
        return Actor(self._p.content, self._p.state, self._p.turn_state.copy())

    def _whole(self, pick: Step, label: str) -> WholePick:
        # The pick comes first, so that another link from the same mail can replace the turn.
        seat = self._fresh()
        made: list[Step] = []
        for step in (pick, *self._picks):
            assert isinstance(step, steps.PICKS)
            if step.card in seat.unpicked:
                fits = step is pick or step in choices(seat)
                made.append(chosen := step if fits else steps.Sell(step.card, "dice"))
                turns.apply(seat, chosen)
                made += _answer(seat, self._answers)
        ending = [] if settled(seat) else [Done()]
        cogs = seat.racer.cogs
        # The Vent Phase passes with the last pick, so a bare `done` would leave the slots full.
        vents = _vent(seat) if seat.state.venting else []
        shared = [pick, *self._answers, *self._picks]
        others = [self._line(step) for step in made if step not in shared]
        words = _in_words(vents, cogs - seat.racer.cogs)
        lines = [self._line(step) for step in (*made, *vents, *ending)]
        return WholePick(lines[0], lines, label, not isinstance(pick, steps.Sell), others, words)

    def _line(self, step: Step) -> str:
        if isinstance(step, steps.PICKS):
            step = replace(step, card=ascii_lowercase[self._p.seat.hand.index(step.card)])
        return notation.write(step)


def _seen(actor: Actor) -> Observation:
    return observe(actor.content, actor.state, actor.turn_state.seat, actor.turn_state)


def _legal(actor: Actor, kinds: tuple[type[Step], ...]) -> list[Step]:
    return [step for step in choices(actor) if isinstance(step, kinds)]


def _answer(actor: Actor, preferred: Sequence[Step]) -> list[Step]:
    made = []
    while legal := _legal(actor, (steps.Choose,)):
        step = next((step for step in preferred if step in legal), None)
        made.append(step or steady.decide(actor.content, _seen(actor), legal, STEADY))
        turns.apply(actor, made[-1])
    return made


def _vent(actor: Actor) -> list[steps.Vent]:
    made = []
    while legal := [step for step in choices(actor) if isinstance(step, steps.Vent)]:
        if (step := drafting.vent(Outlook(actor.content, _seen(actor), STEADY), legal)) is None:
            break
        turns.apply(actor, step)
        made.append(step)
    return made


def _in_words(vents: list[steps.Vent], cogs: int) -> str:
    dice = (f"a pip of {vent.dice[0]}" if vent.by else vent.dice[0] for vent in vents)
    return f"vents {listed(dice)} for {count(cogs, 'cog')}" if vents else ""
