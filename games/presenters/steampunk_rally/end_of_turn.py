"""What would happen to a racer if its turn ended now.

It runs the real rules on a copy, so no forecast on a page or in a mail can disagree with them.
"""

from msgspec.structs import replace

from games.engines.core.events import Event
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.effects import tags_of
from games.engines.steampunk_rally.rules import damage, invention, standing_answers
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import ROUND_CAP, PublicState

_PLAYED = ("played", "revealed")


def has_raced(game: PublicState) -> bool:
    """Whether the seat is in its Race, or at the ranking that follows an express one."""
    return game.wait == "race" or (game.wait == "rank" and game.round > 0)


class EndOfTurn(Actor):
    """A copy of the actor after its jump, canal and damage, if no more attacks come."""

    __slots__ = ()

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.content, actor.state, actor.turn_state.copy())
        self.turn_state.events.clear()
        if self.racer.struck:
            self.racer.if_hit = standing_answers.standing(self.turn_state)
            standing_answers.play_what_saves(self, standing_answers.to_go(self))
        damage.settle(self)

    def rejoin(self) -> None:
        """Skips the slow search for a new layout, which no forecast shows."""

    def event(self, kind: str) -> Event | None:
        return next((event for event in self.turn_state.events if event.kind == kind), None)

    @property
    def answered(self) -> str:
        """The cards left ready that would be played."""
        return listed(str(e.facts[0]) for e in self.turn_state.events if e.kind in _PLAYED)

    @property
    def warnings(self) -> list[str]:
        """The harm that ending the Race now would do."""
        found, solo = [], self.state.solo
        if self.answered:
            found.append(f"You were hit this round, so {self.answered} will be played for you.")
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
        if (self.event("exploded") or self.event("scrapped")) and (repairs := self.repairs()):
            found.append(f"You could play {listed(repairs, 'or')} first, to lessen the damage.")
        return found

    def repairs(self) -> list[str]:
        """The boosts still held that reinforce. Left ready, they answer only a rival's attack."""
        cards = (self.content.cards[name] for name in dict.fromkeys(self.racer.stash))
        return [c.name for c in cards if c.timing != "vent" and "reinforces" in tags_of(c.effects)]

    @property
    def has_upkeep(self) -> bool:
        """After the last round no die is stored, and no event card is met."""
        last = self.state.round == (self.state.final_round or ROUND_CAP)
        return not (last or (self.state.solo and self.racer.crossed))

    def stored(self, choice: list[Die] | None) -> list[Die]:
        """The colours of the dice that will be stored, once damage has taken its parts."""
        racer = replace(self.racer, store=choice)
        kept = invention.dice_to_store(self.content, racer) if self.has_upkeep else []
        return [die[0] for die in kept]
