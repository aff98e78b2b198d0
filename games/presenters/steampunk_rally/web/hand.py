"""The hand on the table: each card, its uses, and the use that has been chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import dice_in_words
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.state import Part
from games.presenters.steampunk_rally.faces import CardFace, PartExtra, face
from games.presenters.steampunk_rally.offers.drafting import discard_bonuses
from games.presenters.steampunk_rally.position import Position


@dataclass(frozen=True)
class CardUse:
    kind: str  # "attach", "stash", "dice" or "cogs"
    label: str
    line: str  # empty if it cannot be chosen now
    dice: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class HeldCard:
    letter: str
    face: CardFace
    uses: list[CardUse]
    fits: bool  # whether it is a part that can be joined to the machine
    bonuses: list[PartExtra]  # that selling it would earn
    undoes_more: bool  # whether choosing another use takes back the steps made since

    @property
    def chosen(self) -> CardUse | None:
        return next((use for use in self.uses if use.chosen), None)


@dataclass(frozen=True)
class _Pick:
    index: int  # among the turn's steps
    card: Card
    line: str

    @property
    def attached(self) -> bool:
        return self.line == write(steps.Attach(self.card.id))


class Hand:
    """`made` is the turn's steps so far. A used card keeps its place, and can be used otherwise."""

    def __init__(self, position: Position, made: Sequence[str]) -> None:
        assert position.seen.own is not None
        self._position, self._made = position, made
        held = [position.content.cards[name] for name in position.seen.own.hand]
        by_line = {line: card for card in held for line in (use.line for use in _uses(card))}
        self._picks = [_Pick(n, by_line[s], s) for n, s in enumerate(made) if s in by_line]
        self.cards: list[HeldCard] = []
        unplaced = self._picks[:]
        for letter, card in zip("abcd", held, strict=False):
            # A drafted hand can hold twins, and a pick uses up only one.
            if own := next((pick for pick in unplaced if pick.card is card), None):
                unplaced.remove(own)
            self.cards.append(self._held(letter, card, own))

    @property
    def picked(self) -> list[HeldCard]:
        return [card for card in self.cards if card.chosen]

    @property
    def left(self) -> int:
        """How many picks are still to make."""
        return (len(self.cards) if self._position.seen.whole_hand else 1) - len(self._picks)

    def _held(self, letter: str, card: Card, own: _Pick | None) -> HeldCard:
        position, preview = self._position, self._position.previewer
        replaced = own if position.seen.whole_hand else next(iter(self._picks), None)
        first: list[str] = []
        parts, undoes_more = preview.racer.parts, False
        if replaced:
            later = [pick for pick in self._picks if pick.index > replaced.index]
            since = len(self._made) - replaced.index - 1
            undoes_more = len(later) < since or not self._stand_without(replaced, later)
            parts = self._without([replaced, *later] if undoes_more else [replaced])
            if position.seen.whole_hand:  # By the book, a new pick takes the old one's place.
                first = ["undo"] * (since + 1) + [pick.line for pick in later if not undoes_more]
        fits = not card.is_boost and invention.can_attach(position.content, parts, card)
        is_open = bool(position.choices and (replaced or preview.legal(steps.Sell)))
        uses = []
        for use in _uses(card):
            chosen = own is not None and use.line == own.line
            offered = is_open and not chosen and (fits or use.kind != "attach")
            line = "; ".join([*first, use.line]) if offered else ""
            uses.append(CardUse(use.kind, use.label, line, use.dice, chosen))
        bonuses = [] if card.is_boost else discard_bonuses(position.content, parts)
        return HeldCard(letter, face(card), uses, fits, bonuses, undoes_more and is_open)

    def _without(self, picks: Sequence[_Pick]) -> list[Part]:
        """The machine's parts, less those that these picks attached."""
        parts = self._position.previewer.racer.parts[:]
        for pick in picks:
            twins = [part for part in parts if part.card == pick.card.id]
            if pick.attached and twins:
                parts.remove(twins[-1])
        return parts

    def _stand_without(self, gone: _Pick, later: Sequence[_Pick]) -> bool:
        """Whether the later picks could be made again without this one."""
        return not gone.attached or all(
            invention.can_attach(self._position.content, self._without([gone, *later[n:]]), p.card)
            for n, p in enumerate(later)
            if p.attached
        )


def _uses(card: Card) -> list[CardUse]:
    if card.is_boost:
        keep = CardUse("stash", "Stash", write(steps.Stash(card.id)))
    else:
        keep = CardUse("attach", "Attach", write(steps.Attach(card.id)))
    for_dice = (
        CardUse("dice", f"Sell for {dice_in_words(lot)}", write(steps.Sell(card.id, name)), lot)
        for name, lot in card.lots_by_name.items()
    )
    for_cogs = write(steps.Sell(card.id, "cogs"))
    return [keep, *for_dice, CardUse("cogs", f"Sell for {count(card.cogs, 'cog')}", for_cogs)]
