"""Each legal pick as a whole turn, for a mailto link that writes the reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.steady import drafting
from games.engines.steampunk_rally.bots.valuation.outlook import Outlook
from games.engines.steampunk_rally.bots.valuation.styles import STEADY
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import dice_in_words, pips, removable
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.rules import steps, turns
from games.engines.steampunk_rally.rules.actions.draft_steps import PIPS_PER_COG
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.choices import choices, settled
from games.engines.steampunk_rally.rules.lookup import part_name
from games.engines.steampunk_rally.rules.observation import Observation, observe
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.faces import face
from games.presenters.steampunk_rally.offers.drafting import HandCard
from games.presenters.steampunk_rally.offers.firing import weather_note
from games.presenters.steampunk_rally.offers.offer import Offer, capitalised, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


@dataclass(frozen=True)
class PickLink:
    line: str
    lines: list[str]
    label: str
    keeps: bool
    extra_lines: list[str]  # lines besides the pick that the other links may lack
    vents: str

    @property
    def also(self) -> str:
        """What it does besides its pick and what all the links do."""
        writes = (f'writes "{line}"' for line in self.extra_lines)
        return listed([*writes, *filter(None, [self.vents])])

    @property
    def body(self) -> str:
        return "; ".join(self.lines)


class CardPicks(NamedTuple):
    card: HandCard
    picks: list[PickLink]

    @property
    def notes(self) -> list[str]:
        """What its links do besides the pick."""
        if len(alike := {pick.also for pick in self.picks}) == 1:
            return [f"Each button also {also}." for also in alike if also]
        return [f'"{pick.line}" also {pick.also}.' for pick in self.picks if pick.also]


class PickLinks:
    """Each link makes one pick. The steady bot fills in the rest of the turn, alike for all."""

    def __init__(self, preview: Previewer) -> None:
        self._preview = preview
        actor = self._copy_actor()
        self._answers = _answer(actor, ())
        self._picks: list[Step] = []
        while actor.state.solo and (legal := _legal(actor, steps.PICKS)):
            self._picks.append(drafting.pick(Outlook(actor.content, _seen(actor), STEADY), legal))
            turns.apply(actor, self._picks[-1])
            _answer(actor, ())

    @property
    def answers(self) -> str:
        """The lines with which every link answers an event card's question."""
        return listed(f'"{notation.write(step)}"' for step in self._answers)

    @property
    def suggested(self) -> PickLink | None:
        """The bot's picks for the whole hand, in a solo game."""
        return self._link(self._picks[0], "Take this turn") if self._picks else None

    def of(self, card: HandCard) -> list[PickLink]:
        face = card.face
        keep = steps.Stash(face.id) if face.deck == "boost" else steps.Attach(face.id)
        kept = [self._link(keep, card.keep.label)] if card.keep else []
        lots = self._preview.content.cards[face.id].lots_by_name
        sold = [
            self._link(steps.Sell(face.id, name), f"{'or' if n else 'Sell:'} {dice_in_words(lot)}")
            for n, (name, lot) in enumerate(lots.items())
        ]
        return [
            *kept,
            *sold,
            self._link(steps.Sell(face.id, "cogs"), f"or {count(face.cogs, 'cog')}"),
        ]

    def _copy_actor(self) -> Actor:
        return Actor(self._preview.content, self._preview.state, self._preview.turn_state.copy())

    def _link(self, pick: Step, label: str) -> PickLink:
        # The pick comes first, so that another link from the same mail can replace the turn.
        actor = self._copy_actor()
        made: list[Step] = []
        for step in (pick, *self._picks):
            assert isinstance(step, steps.PICKS)
            if step.card in actor.unpicked:
                fits = step is pick or step in choices(actor)
                made.append(chosen := step if fits else steps.Sell(step.card, "dice"))
                turns.apply(actor, chosen)
                made += _answer(actor, self._answers)
        ending = [] if settled(actor) else [Done()]
        cogs = actor.racer.cogs
        # Venting is part of the last pick's turn, so a link that skipped it would leave slots full.
        vents = _vent(actor) if actor.state.venting else []
        shared = [pick, *self._answers, *self._picks]
        others = [self._line(step) for step in made if step not in shared]
        words = _in_words(vents, cogs - actor.racer.cogs)
        lines = [self._line(step) for step in (*made, *vents, *ending)]
        return PickLink(lines[0], lines, label, not isinstance(pick, steps.Sell), others, words)

    def _line(self, step: Step) -> str:
        if isinstance(step, steps.PICKS):
            step = replace(step, card=ascii_lowercase[self._preview.actor.hand.index(step.card)])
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


def after_last_pick(preview: Previewer) -> list[Offer]:
    """What the Vent Phase will allow, which a mail must offer along with the last pick."""
    if not (preview.state.venting and preview.legal(steps.Sell)):
        return []
    racer, cards = preview.racer, preview.content.cards
    vents = [
        plain_offer(
            steps.Vent((die,), part_name(racer, part)),
            f"Frees its slot for {count(-(-pips(die) // PIPS_PER_COG), 'cog')}",
        )
        for part in racer.parts
        for die in dict.fromkeys(removable(part.dice))
    ]
    held = dict.fromkeys([*racer.stash, *preview.actor.unpicked])
    timed = [cards[card] for card in held if cards[card].is_boost and cards[card].timing == "vent"]
    plays = [
        plain_offer(
            steps.Play(card.id),
            _effects(preview, card) + ("" if card.id in racer.stash else " (stash it first)"),
        )
        for card in timed
    ]
    return vents + plays + _reveal_when_venting(preview)


def _effects(preview: Previewer, card: Card) -> str:
    effects = capitalised(descriptions.effects_in_words(card))
    return f"{effects} ({note})" if (note := weather_note(preview, face(card))) else effects


def _reveal_when_venting(preview: Previewer) -> list[Offer]:
    card = preview.actor.project_with_a_tier()
    if card is None or card.timing != "vent":
        return []
    gives = descriptions.sides_in_words(card.sides(preview.racer.level))
    return [plain_offer(steps.Reveal(), f"Fires {card.name}: {gives}")]
