"""The one object that the title's mail templates read."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.core.contract import Done
from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works.email import offers, open_spaces, players, replies, stock
from games.presenters.steam_works.email.drawing import Shown
from games.presenters.steam_works.email.offers import Group, Offer, Pattern
from games.presenters.steam_works.view import View

_ALL_IN_TABLES = 100  # tiles; a table for each of more could get the mail clipped


@dataclass(frozen=True)
class Post:
    view: View
    aided: bool = True  # whether turns may be ranked, and played out for the reader

    @cached_property
    def stage(self) -> str:
        """What is asked: persona, place, decide, keep or layout. Or else wait or over."""
        seen = self.view.seen
        if not self.view.choices:
            return "over" if seen.works.ended else "wait"
        if not seen.stage:
            return "place" if seen.works.round else "persona"
        return "layout" if seen.bench else "keep" if seen.peeked else "decide"

    @property
    def mid_turn(self) -> bool:
        return self.stage in ("decide", "keep", "layout")

    @property
    def started(self) -> bool:
        return bool(self.view.seen.works.round)

    @property
    def _seat(self) -> Actor | None:
        return self.view.acting or self.view.ahead

    @property
    def prefix(self) -> str:
        return "queue " if self.stage == "wait" else ""

    @property
    def prompt(self) -> str:
        if self.stage == "wait":
            seat = self.view.ahead
            later = seat and seat.works.round > self.view.seen.works.round
            return "Turns you could queue" + " for next round" * bool(later)
        asked = {"persona": "Choose a persona", "place": "Send a mechanic", "keep": "Keep one tile"}
        if self.stage == "layout":
            return self.groups[0].heading
        return asked.get(self.stage, "Finish your turn")

    @cached_property
    def groups(self) -> list[Group]:
        if (seat := self._seat) is None or not self.started:
            return []
        if bench := seat.turn_state.bench:
            return [offers.layouts(seat, bench)]
        if self.stage == "keep":
            return [Group("", offers.peeked(seat), "The other goes under its stack.")]
        if self.stage == "decide":
            return [Group("", offers.decisions(self.view, seat, aided=self.aided))]
        return offers.spaces(self.view, seat, aided=self.aided)

    @cached_property
    def biggest(self) -> list[Offer]:
        return offers.biggest(self.groups) if self.aided and self.stage == "place" else []

    @cached_property
    def owners(self) -> list[open_spaces.Owner]:
        idle = {space: tiles for group in self.groups for space, tiles in group.idle.items()}
        return open_spaces.by_owner(self.view, self._seat, idle) if self._seat else []

    @property
    def visit_pays(self) -> str:
        """Empty if no rival's space is open."""
        if not any(owner.name for owner in self.owners):
            return ""
        return "£1" if len(self.view.names) == 2 else "1 prestige"

    @property
    def useless(self) -> str:
        return listed(opening.use.space for opening in self.view.openings if not opening.useful)

    @cached_property
    def passing(self) -> Offer | None:
        if (seat := self._seat) is None or self.mid_turn or not self.started:
            return None
        reply = replies.bare(seat, mechanics.passes(seat.works, seat.number)[0])
        text = f"Collect {reply.net[1:]}." if reply.net else "It earns nothing."
        return Offer("Pass", text, [reply])

    @property
    def stopping(self) -> Offer | None:
        if (seat := self.view.acting) is None or self.stage != "decide":
            return None
        text = "Decline the rest." if self.view.decisions else "Nothing here can be used."
        if not seat.turn_state.fired:
            text += " Your mechanic would only block the space."
        return Offer("Stop", text, [replies.bare(seat, Done())])

    @property
    def every_offer(self) -> list[Offer]:
        every = [offer for group in self.groups for offer in group.offers]
        return every + [offer for offer in (self.passing, self.stopping) if offer]

    @cached_property
    def wage(self) -> str:
        if (seat := self._seat) is None or self.mid_turn or not self.started:
            return ""
        content, works, side = seat.content, seat.works, seat.content.side(seat.me)
        if (due := mechanics.wage(content, works, seat.number)) is None:
            return "Only your automaton is left, and it works for nothing."
        text = f"Mechanic {seat.me.sent + 1} of {works.mechanics} "
        text += f"costs {descriptions.amount(due, side.pays_in)}" if due else "is free"
        if not mechanics.can_pay(content, works, seat.number):
            return f"{text}, which you cannot pay."
        if seat.me.automaton == "ready":
            where = " on a persona space" * side.butler
            text += f'. Your automaton works for free{where}: add "with automaton"'
        return f"{text}."

    @cached_property
    def patterns(self) -> list[Pattern]:
        open_ = [each for opening in self.view.openings for each in opening.decisions]
        open_ += self.view.decisions
        if self._seat is None:
            return []
        return offers.patterns(self._seat, open_, self.every_offer, aided=self.aided)

    @property
    def needs_belts(self) -> bool:
        return self._may_yet("take", "activate")

    @property
    def needs_devices(self) -> bool:
        return self._may_yet("add", "activate")

    def _may_yet(self, *kinds: str) -> bool:
        effects, open_ = self.view.content.effects, self.view.seen.tasks
        return any(effects[task.effect].kind in kinds for tasks in open_ for task in tasks)

    @cached_property
    def sides(self) -> list[stock.Side]:
        """The A sides first, as they need less reading."""
        content, offered = self.view.content, self.view.seen.works.offered
        return [stock.side(content, persona, letter) for letter in "ab" for persona in offered]

    @property
    def usual_spaces(self) -> str:
        return stock.in_brief(self.view.content.board.spaces)

    @property
    def starting_tiles(self) -> list[stock.Face]:
        content, offered = self.view.content, self.view.seen.works.offered
        goods = {
            tile for key in offered for side in "ab" for tile in content.sides[key, side].goods
        }
        return stock.faces(content, sorted(goods - set(POWERS)))

    @cached_property
    def people(self) -> list[players.Person]:
        """The leader first."""
        people = (players.Person(self.view, seat) for seat in range(len(self.view.names)))
        return sorted(people, key=lambda person: -person.score.total)

    @property
    def me(self) -> players.Person | None:
        return next((person for person in self.people if person.is_me and person.persona), None)

    @property
    def persona_notes(self) -> list[str]:
        """Its quirks, and those of its spaces that are not listed as open."""
        seen, content = self.view.seen, self.view.content
        if seen.seat is None or not (me := seen.works.players[seen.seat]).persona:
            return []
        shown = {opening.use.space for opening in self.view.openings if opening.useful}
        spaces = stock.spaces_of(content, me.persona, me.side)
        rest = [text for text in spaces if text.partition(":")[0] not in shown]
        return descriptions.side_notes(content, content.side(me)) + rest

    @property
    def clocks(self) -> str:
        return stock.clocks(self.view)

    @property
    def age_in_brief(self) -> str:
        return stock.age_in_brief(self.view.seen.works)

    @property
    def lead(self) -> str:
        """Told in the reader's first turn of a round."""
        seen, (first, second, *_) = self.view.seen, self.people
        if self.stage != "place" or seen.seat is None or seen.works.players[seen.seat].sent:
            return ""
        if not (margin := first.score.total - second.score.total):
            return "The lead is shared." if first.score.total else ""
        return f"You lead by {margin}." if first.is_me else f"{first.name} leads by {margin}."

    @property
    def next_starter(self) -> str:
        seen = self.view.seen
        seat = (seen.works.marker + 1) % len(self.view.names)
        return "You start" if seat == seen.seat else f"{self.view.names[seat]} starts"

    @cached_property
    def belts(self) -> list[stock.Belt]:
        return stock.belts(self.view.content, self.view.seen.works)

    @property
    def crowded(self) -> bool:
        return sum(len(device.parts) for device in self.view.seen.works.devices) > _ALL_IN_TABLES

    @property
    def rivals_devices(self) -> list[Shown]:
        return [device for person in self.people if not person.is_me for device in person.devices]

    @property
    def my_devices(self) -> list[Shown]:
        return self.me.devices if self.me else []
