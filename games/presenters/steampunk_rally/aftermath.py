"""What ending the wait now would bring, found by running the rules that will end it.

Every forecast on a page or in a mail is read from here, so none can drift from the rules.
"""

from msgspec.structs import replace

from games.engines.core.events import Event
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.rules import damage, invention
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import ROUND_CAP


class Aftermath(Actor):
    """A copy of the seat after its jump, canal and damage, if no rival's card touches it."""

    __slots__ = ()

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.content, actor.state, actor.turn_state.copy())
        self.turn_state.events.clear()
        damage.settle(self)

    def rejoin(self) -> None:
        """The parts that fall off are gone by now, and no forecast needs the others' layout."""

    def event(self, kind: str) -> Event | None:
        return next((event for event in self.turn_state.events if event.kind == kind), None)

    @property
    def warnings(self) -> list[str]:
        """The harm that ending the Race now would do."""
        found, solo = [], self.state.solo
        if self.event("fell-short"):
            found.append("You are on a jump, and will fall back to its edge.")
        if self.event("exploded"):
            where = "back a space" if solo else "to the back of the field"
            found.append(f"Your invention will explode: you keep the cockpit and go {where}.")
        elif scrapped := self.event("scrapped"):
            text = f"Damage will cost you {listed(map(str, scrapped.facts))}."
            if stranded := self.event("stranded"):
                text += f" {listed(map(str, stranded.facts))} will fall off as well."
            found.append(text if solo else f"{text} A rival's card may yet add to that.")
        return found

    @property
    def has_upkeep(self) -> bool:
        """After the last round no die is stored, and no event is met."""
        last = self.state.round == (self.state.final_round or ROUND_CAP)
        return not (last or (self.state.solo and self.racer.crossed))

    def stored(self, choice: list[Die] | None) -> list[Die]:
        """Their colours. Damage comes first, and may take storage or the slots that rank them."""
        racer = replace(self.racer, store=choice)
        kept = invention.dice_to_store(self.content, racer) if self.has_upkeep else []
        return [die[0] for die in kept]
