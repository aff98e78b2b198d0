"""One seat taking its turn: what it may look at, and the changes that many steps share."""

from collections.abc import Hashable, Sequence

from games.engines.core import dice as chance
from games.engines.core.errors import Illegal
from games.engines.core.events import Event
from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import FACES, Die
from games.engines.steampunk_rally.content.track import Space
from games.engines.steampunk_rally.rules import invention, layout
from games.engines.steampunk_rally.rules.state import (
    GAUGE_BOTTOM,
    GAUGE_TOP,
    Loss,
    Part,
    State,
    TurnState,
)
from games.engines.steampunk_rally.rules.steps import Answer


class Actor:
    """Changes only its turn state. `state` is as the wait opened, but for an express stage."""

    __slots__ = ("content", "other_orders", "racer", "state", "track", "turn_state")
    is_preview = False  # a page is only trying a step, so slow work that it hides is skipped

    def __init__(self, content: Content, state: State, turn_state: TurnState) -> None:
        self.content, self.state = content, state
        self.turn_state, self.racer = turn_state, turn_state.racer
        self.track = content.track(state.route)
        # What `other_orders.listed` has found, by position and then by firing.
        self.other_orders: dict[Hashable, dict[Hashable, list[tuple[Answer, ...]]]] = {}

    @property
    def hand(self) -> list[str]:
        return self.state.hands[self.turn_state.seat]

    @property
    def unpicked(self) -> list[str]:
        """The cards that it may still pick in this wait."""
        state, picks = self.state, self.turn_state.picks
        if state.wait != "pick" or state.last_chance or (picks and not state.whole_hand):
            return []
        left = state.hands[self.turn_state.seat][:]
        for card in picks:  # One at a time, since a drafted hand can hold twins.
            left.remove(card)
        return left

    @property
    def in_vent_phase(self) -> bool:
        return self.state.venting and not self.unpicked

    @property
    def space(self) -> Space:
        try:
            return self.track.spaces[self.racer.space]
        except IndexError:
            return self.track[self.racer.space]

    @property
    def rival_spaces(self) -> dict[int, int]:
        """By seat, where each rival stood when the wait opened."""
        me = self.turn_state.seat
        return {seat: racer.space for seat, racer in enumerate(self.state.racers) if seat != me}

    def card(self, part: Part) -> Card:
        return self.content.cards[part.card]

    def note(self, kind: str, *facts: str | int, secret: bool = False) -> None:
        """Record an event. Only this seat ever sees a secret one."""
        seat = self.turn_state.seat
        self.turn_state.events.append(Event(kind, seat, facts, seat if secret else None))

    def draw_roll(self, counter: int) -> chance.Roll:
        return chance.roll(self.state.seed, self.turn_state.seat, "die", counter)

    def roll(self, kind: str, colours: Sequence[str], *facts: str) -> None:
        """Roll a die of each colour into the pool."""
        seat, racer = self.turn_state.seat, self.racer
        rolls, dice = [], []
        for colour in colours:
            rolls.append(roll := self.draw_roll(racer.rolls))
            dice.append(FACES[colour][roll.face - 1])
            racer.rolls += 1
        racer.pool += dice
        self.turn_state.events.append(
            Event(kind, seat, (" ".join(dice), *facts), None, tuple(rolls))
        )

    def gain_dice(self, colours: Sequence[Die]) -> None:
        if self.state.racing:
            self.roll("gained-dice", colours)
        else:
            self.racer.pool += colours
            self.note("gained-dice", " ".join(colours))

    def gain_cogs(self, cogs: int) -> None:
        self.racer.cogs += cogs
        self.note("gained-cogs", cogs)

    def pay_cogs(self, price: int, what: str = "That") -> None:
        if (held := self.racer.cogs) < price:
            cost = f"{what} costs {count(price, 'cog')}, and you have {held or 'none'}"
            raise Illegal(f"{cost}. Do without it, or gain cogs first.")
        self.racer.cogs -= price

    def reinforce(self, amount: int) -> None:
        racer = self.racer
        repaid = min(amount, racer.owed)
        level = racer.gauge + amount - repaid
        racer.owed -= repaid
        racer.gauge = min(level, GAUGE_TOP)
        self.note("reinforced", amount, racer.gauge)
        if level > GAUGE_TOP:
            self.gain_cogs(level - GAUGE_TOP)
            turn_state = self.turn_state
            turn_state.spilled = min(turn_state.spilled + level - GAUGE_TOP, turn_state.exposed)

    def lower_gauge(self, amount: int) -> int:
        """Return the damage that did not fit on the gauge. Each point of it costs a part."""
        level = self.racer.gauge - amount
        self.racer.gauge = max(level, GAUGE_BOTTOM)
        return self.racer.gauge - level

    def take_damage(self, amount: int) -> None:
        """Damage in the seat's own turn. Below the bottom of the gauge, parts are lost at once."""
        if not amount:
            return
        owed = self.lower_gauge(amount)
        self.note("damaged", amount, self.racer.gauge)
        if owed >= len(self.racer.parts):
            self.explode()
            if self.state.racing:
                self.racer.pool.clear()
        elif owed:
            self.turn_state.queue.insert(0, Loss(owed))

    def take_off(self, kind: str, numbers: Sequence[int]) -> None:
        """Send parts to their discard piles. `rejoin` must follow."""
        if not numbers:
            return
        turn_state = self.turn_state
        turn_state.ranked -= sum(
            number in numbers for number in self.racer.scrap[: turn_state.ranked]
        )
        if parts := invention.take_off(self.racer, numbers):
            turn_state.discarded += [part.card for part in parts]
            self.note(kind, *(self.card(part).name for part in parts))
            self._free_the_cogs(parts)

    def _free_the_cogs(self, lost: Sequence[Part]) -> None:
        if cogs := sum(self.card(p).gears[gear].cogs for p in lost for gear in p.geared):
            self.racer.cogs += cogs
            self.note("cogs-returned", cogs)

    def rejoin(self) -> None:
        """Join what is left to the cockpit, and lose the parts that cannot be."""
        if not layout.is_joined(invention.grid(self.content, self.racer.parts)):
            self.take_off("stranded", invention.unjoinable(self.content, self.racer))
            invention.rejoin(self.content, self.racer)

    def parts_owed(self) -> int:
        """The parts lost when this wait ends. A gauge below 0 costs parts only after the Race."""
        return self.racer.debt if self.state.wait in ("race", "rank") else self.racer.owed

    def doomed(self) -> bool:
        """Whether the invention will explode when this wait ends."""
        return self.parts_owed() >= len(self.racer.parts)

    def explode(self) -> None:
        """The pawn moves back when the wait resolves, together with any others."""
        racer = self.racer
        lost = invention.take_off(racer, [part.number for part in racer.parts[1:]])
        self.turn_state.discarded += [part.card for part in lost]
        self.note("exploded", *(self.card(part).name for part in lost))
        self._free_the_cogs(lost)
        racer.gauge, racer.owed, racer.exploded = 0, 0, True
        self.turn_state.queue.clear()
        self.turn_state.ranked = 0

    def play_from_stash(self, card: str) -> None:
        self.racer.stash.remove(card)
        self.turn_state.discarded.append(card)
        self.note("played", self.content.cards[card].name)

    def reveal_project(self) -> None:
        racer = self.racer
        racer.project, racer.revealed = "", racer.project
        self.note("revealed", self.content.cards[racer.revealed].name, racer.level)

    def playable_boosts(self) -> list[Card]:
        held, playable = self.racer.stash[:], []
        if self.turn_state.fresh:
            held.remove(self.turn_state.fresh)
        if self.turn_state.if_needed:
            held.remove(self.turn_state.if_needed)
        for name in dict.fromkeys(held) if len(held) > 1 else held:
            card = self.content.cards[name]
            if card.timing == "any" or self.is_time_for(card):
                playable.append(card)
        return playable

    def project_with_a_tier(self) -> Card | None:
        """Its secret project, if that has reached a tier."""
        card = self.content.cards.get(self.racer.project)
        return card if card and card.sides(self.racer.level) else None

    def playable_project(self) -> Card | None:
        card = self.project_with_a_tier()
        return card if card and self.is_time_for(card) else None

    def is_time_for(self, card: Card) -> bool:
        if card.timing == "vent":
            return self.in_vent_phase
        return card.timing == "any" or self.state.racing
