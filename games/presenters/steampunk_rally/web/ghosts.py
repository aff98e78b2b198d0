"""Where each card in hand would go on the machine, to be shown while that card is read."""

from dataclasses import replace

from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.machines import MachinePart, machine
from games.presenters.steampunk_rally.position import Position


class Ghosts:
    def __init__(self, position: Position) -> None:
        # By the card's letter. A ghost above or left of the machine is in row or column 0.
        self.parts: dict[str, MachinePart] = {}
        self.rearranging: set[str] = set()  # the cards that fit only if other parts move
        for card in position.controls.hand if position.controls else ():
            if card.fits:
                self._add(position, card.letter, card.face.id)

    def _add(self, position: Position, letter: str, card: str) -> None:
        preview = position.previewer
        before, after = preview.racer.parts, preview.after(steps.Attach(card)).racer.parts
        *others, new = after
        if [(part.x, part.y) for part in others] != [(part.x, part.y) for part in before]:
            self.rearranging.add(letter)
            return
        [shown] = (p for p in machine(position.content, after).parts if p.number == new.number)
        left, top = min(part.x for part in before), min(part.y for part in before)
        self.parts[letter] = replace(shown, column=new.x - left + 1, row=new.y - top + 1)
