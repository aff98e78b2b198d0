"""Tries a step on a copy of the turn, to tell the player what it would do."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import FUSION, Die, dice_in_words, of_colour
from games.engines.steampunk_rally.content.track import CHALLENGES, TOLLS, place_in_words
from games.engines.steampunk_rally.effects import KINDS, questions
from games.engines.steampunk_rally.effects.kind import Aimed
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.rules import turns
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.guessing import imagine, sketch
from games.engines.steampunk_rally.rules.observation import Observation
from games.engines.steampunk_rally.rules.state import GAUGE_TOP, Move, TurnState, signed
from games.engines.steampunk_rally.rules.steps import Answer, Choose, Use
from games.presenters.steampunk_rally.offers.offer import Branch, Offer

S = TypeVar("S", bound=Step)

_WAYS = {
    "pay": "if you pay",
    "no pay": "if you do not pay",
    "smooth pays": "if smooth motion pays the canal",
    "motion pays": "if it is kept for terrain",
}


class _TrialActor(Actor):
    """Skips the slow layout search that a Crowd's cogs need, as no offer mentions those cogs."""

    __slots__ = ()
    is_preview = True


class Previewer:
    """Works on a state invented from the observation, so it must report nothing that was rolled."""

    def __init__(
        self, content: Content, seen: Observation, choices: Sequence[Step], names: Sequence[str]
    ) -> None:
        self.content, self.choices, self.names = content, choices, names
        # Only a short deck needs the hidden cards dealt out, which is slow.
        invented = imagine(content, seen, Random(0)) if seen.wait == "short-deck" else sketch(seen)
        self.state, self.turn_state = invented
        self.actor = Actor(content, self.state, self.turn_state)
        self.racer, self.card = self.actor.racer, self.actor.card
        self._by_kind: dict[type[Step], list[Any]] = {}
        for step in choices:
            self._by_kind.setdefault(type(step), []).append(step)

    def legal(self, kind: type[S]) -> list[S]:
        return self._by_kind.get(kind, [])

    def after(self, step: Step) -> Actor:
        actor = _TrialActor(self.content, self.state, self.turn_state.copy())
        turns.apply(actor, step)
        return actor

    def offer(self, step: Step, label: str, dice: Sequence[Die] = ()) -> Offer:
        actor = self.after(step)
        branches, warning = self._by_answer(actor) or ((), self._warning(actor))
        outcome = "; ".join(f"{b.way}: {b.outcome}" for b in branches) or self._outcome(actor)
        fills_slot = isinstance(step, Use) and self._fills_slot(actor, step)
        if fills_slot:
            outcome = "; ".join(filter(None, (outcome, "fills the slot for good")))
        return Offer(
            step=step,
            line=notation.write(step),
            label=label,
            dice=tuple(dice),
            outcome=outcome,
            warning=warning,
            rolls=actor.racer.rolls > self.racer.rolls,
            lands=actor.racer.space if actor.racer.space != self.racer.space else None,
            branches=branches,
            fills_slot=fills_slot,
        )

    def verb_offer(self, step: Step, verb: str) -> Offer:
        return replace(self.offer(step, verb), label_is_verb=True)

    def _fills_slot(self, actor: Actor, step: Use) -> bool:
        """Whether it puts a fusion die on a part that will still be there next round."""
        last = actor.state.round == actor.state.final_round
        kept = not last and questions.OVERCHARGE not in step.answers
        return kept and bool(of_colour(step.dice, FUSION))

    def _by_answer(self, actor: Actor) -> tuple[tuple[Branch, ...], str] | None:
        """Each answer's end, and one warning for them all, if the move would stop to ask."""
        if not (actor.turn_state.queue and isinstance(move := actor.turn_state.queue[0], Move)):
            return None
        # Which die pays a toll changes nothing here.
        answers = {answer.word: answer for answer in questions.options(actor, move)}
        ways, warnings = [], {}
        for word, answer in answers.items():
            end = _TrialActor(self.content, self.state, actor.turn_state.copy())
            turns.apply(end, Choose((answer,)))
            way = _way(actor, answer) if move.toll else _WAYS.get(word, word)
            warnings[_WAYS.get(word, word)] = warning = self._warning(end)
            ways.append(Branch(way, self._outcome(end) or "no change", warning, end.racer.space))
        shared, *others = set(warnings.values())
        if shared and not others:
            return tuple(ways), f"either way, {shared}"
        return tuple(ways), "; ".join(f"{w}: {text}" for w, text in warnings.items() if text)

    def _outcome(self, actor: Actor) -> str:
        before, after, notes = self.racer, actor.racer, []
        here = actor.space.challenge
        move = next((task for task in actor.turn_state.queue if isinstance(task, Move)), None)
        if move and move is actor.turn_state.queue[0]:
            where = CHALLENGES[here] if move.toll else questions.subject(move)
            notes.append(f"you will choose at the {where}")
        elif not move and (after.space != before.space or _is_moving(self.turn_state)):
            on = f" on {CHALLENGES[here]}" if here and here != "jump" else ""
            if artifact := artifact_here(actor):
                on += f" ({artifact.name})"
            notes.append(f"{place_in_words(actor.space.to_go)}{on}")
        if after.gauge != before.gauge and not after.exploded:
            notes.append(f"gauge {signed(after.gauge)}")
        if cogs := self._spilt(actor):
            notes.append(f"+{count(cogs, 'cog')} for spare repairs")
        new = actor.turn_state.strikes[len(self.turn_state.strikes) :]
        strikes = [strike for strike in new if isinstance(KINDS[strike.kind], Aimed)]
        if strikes and not self.state.solo:
            struck = dict.fromkeys(self.names[n] for strike in strikes for n in strike.targets)
            notes.append(f"hits {listed(struck) or 'nobody'}")
        return ", ".join(notes)

    def _spilt(self, actor: Actor) -> int:
        """The reinforcement that did not fit on the gauge."""
        gauge, spilt = self.racer.gauge - self.racer.owed, 0
        for event in actor.turn_state.events[len(self.turn_state.events) :]:
            if event.kind == "reinforced":
                spilt += max(gauge + int(event.facts[0]) - GAUGE_TOP, 0)
            if event.kind in ("reinforced", "damaged"):
                gauge = int(event.facts[1])
        return spilt

    def _warning(self, actor: Actor) -> str:
        new = actor.turn_state.events[len(self.turn_state.events) :]
        notes = [f"{event.facts[0]} burns out" for event in new if event.kind == "burnt-out"]
        if any(event.kind == "stalled" for event in new):
            notes.append("1 motion is lost at the canal")
        return ", ".join(filter(None, (*notes, self._harm(actor))))

    def _harm(self, actor: Actor) -> str:
        before, after = self.racer, actor.racer
        new = actor.turn_state.events[len(self.turn_state.events) :]
        if after.exploded and not before.exploded:
            return "you explode"
        if stranded := [str(name) for e in new if e.kind == "stranded" for name in e.facts]:
            return f"{listed(stranded)} would fall off too"
        if after.gauge < min(before.gauge, 0):
            if -after.gauge >= len(after.parts):
                return "you would explode in the Damage Phase"
            return f"{count(-after.gauge, 'part')} to scrap"
        landed = after.space != before.space and not _is_moving(actor.turn_state)
        return "on a jump" if landed and actor.space.challenge == "jump" else ""


def artifact_here(actor: Actor) -> Card | None:
    """The artifact of the zone that the racer is in, if it has been drawn."""
    if actor.space.challenge != "artifact":
        return None
    zone = actor.track.zone(actor.racer.space)
    return actor.content.cards.get(dict(actor.state.drawn).get(zone, ""))


def _way(actor: Actor, answer: Answer) -> str:
    """An answer to the toll where the racer stands."""
    if answer == questions.NO_PAY:
        return "if not"
    here = actor.space.challenge
    return f"if you pay {dice_in_words(TOLLS[here])} at the {CHALLENGES[here]}"


def _is_moving(turn_state: TurnState) -> bool:
    return any(isinstance(task, Move) for task in turn_state.queue)
