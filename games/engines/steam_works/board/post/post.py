"""The one object that the title's mail templates read."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.core.contract import Done
from games.engines.core.phrases import listed
from games.engines.steam_works import mechanics, words
from games.engines.steam_works.board.post import offers, replies, stock
from games.engines.steam_works.board.post.drawing import Drawing, draw, wiring
from games.engines.steam_works.board.post.offers import Group, Offer, Pattern
from games.engines.steam_works.board.view import View
from games.engines.steam_works.box import POWERS
from games.engines.steam_works.seat import Seat

_TAUGHT_UNTIL = 2  # the last round whose mails tell a newcomer how to play
_BIGGEST = 3
_ALL_DRAWN = 12  # devices; past that, rivals' get a line each unless the reader asks
_ALL_IN_TABLES = 100  # tiles; a table for each of more could get the mail clipped


@dataclass(frozen=True)
class Shown:
    number: int
    owner: str  # empty for the reader
    drawing: Drawing
    wiring: str


@dataclass(frozen=True)
class Post:
    view: View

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
    def early(self) -> bool:
        return self.view.seen.works.round <= _TAUGHT_UNTIL and self.stage in ("persona", "place")

    @property
    def lesson(self) -> list[str]:
        ways = ["the tiles in your devices", "components that make it"]
        ways += ["rivals' visits"] * (len(self.view.names) > 2)
        return [
            "Each turn you send one mechanic to an open space, and do what it offers.",
            "Collect tiles and sources, and build them into devices. Each source in a device is "
            "a new space, which anyone may use.",
            "A component needs a source of a power that it takes, shown in brackets.",
            f"Most prestige wins. It comes from {listed(ways)}.",
            "A finished turn is final. To preview one, write the word try above it.",
        ]

    @property
    def _seat(self) -> Seat | None:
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
        if bench := seat.draft.bench:
            return [offers.layouts(seat, bench)]
        if self.stage == "keep":
            return [Group("", offers.peeked(seat), "The other goes under its stack.")]
        if self.stage == "decide":
            return [Group("", offers.decisions(self.view, seat))]
        return offers.spaces(self.view, seat)

    @cached_property
    def biggest(self) -> list[Offer]:
        """A short list to head a long one."""
        listed_ = [offer for group in self.groups for offer in group.offers]
        if self.stage != "place" or len(listed_) <= offers.FEW_SPACES:
            return []
        best = [(max(offer.replies, key=lambda reply: reply.worth), offer) for offer in listed_]
        unlike: dict[str, Offer] = {}
        for reply, offer in sorted(best, key=lambda each: -each[0].worth):
            unlike.setdefault(reply.net, Offer(offer.name, reply.net, [reply], offer.whose))
        return list(unlike.values())[:_BIGGEST]

    @property
    def useless(self) -> str:
        return listed(opening.use.space for opening in self.view.openings if not opening.useful)

    @cached_property
    def passing(self) -> Offer | None:
        if (seat := self._seat) is None or self.mid_turn or not self.started:
            return None
        reply = replies.bare(seat, mechanics.passes(seat.works, seat.number)[0])
        text = (
            f"Collect the wage instead: {reply.net[1:]}."
            if reply.net
            else "It earns nothing this time."
        )
        return Offer("Pass", text, [reply])

    @property
    def stopping(self) -> Offer | None:
        if (seat := self.view.acting) is None or self.stage != "decide":
            return None
        text = "Decline the rest." if self.view.decisions else "Nothing here can be used."
        if not seat.draft.fired:
            text += " Your mechanic would only block the space."
        return Offer("Stop", text, [replies.bare(seat, Done())])

    @property
    def offers_in_brief(self) -> list[Offer]:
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
        text += f"costs {words.amount(due, side.pays_in)}" if due else "is free"
        if not mechanics.can_pay(content, works, seat.number):
            return f"{text}, which you cannot pay."
        if seat.me.automaton == "ready":
            where = " to a persona space" * side.butler
            text += f". To send your automaton{where} for nothing, write: use p1 with automaton"
        return f"{text}."

    @cached_property
    def patterns(self) -> list[Pattern]:
        open_ = [each for opening in self.view.openings for each in opening.decisions]
        open_ += self.view.decisions
        return offers.patterns(self._seat, open_, self.offers_in_brief) if self._seat else []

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
    def candidates(self) -> list[stock.Candidate]:
        offered = self.view.seen.works.offered if self.stage == "persona" else []
        return [stock.candidate(self.view.content, persona) for persona in offered]

    @property
    def usual_spaces(self) -> list[str]:
        spaces = enumerate(self.view.content.board.spaces, 1)
        return [f"p{number}: {words.space_text(space)}" for number, space in spaces]

    @property
    def starting_tiles(self) -> list[stock.Face]:
        content, offered = self.view.content, self.view.seen.works.offered
        goods = {
            tile for key in offered for side in "ab" for tile in content.sides[key, side].goods
        }
        return stock.faces(content, sorted(goods - set(POWERS)))

    @cached_property
    def people(self) -> list[stock.Person]:
        """The leader first."""
        people = (stock.person(self.view, seat) for seat in range(len(self.view.names)))
        return sorted(people, key=lambda person: -person.score.total)

    @property
    def me(self) -> stock.Person | None:
        return next((person for person in self.people if person.is_me and person.persona), None)

    @cached_property
    def supply(self) -> list[stock.Face]:
        seen = self.view.seen
        held = [] if seen.seat is None else seen.works.players[seen.seat].tiles
        return stock.faces(self.view.content, held)

    @property
    def persona_notes(self) -> list[str]:
        """Its quirks, and those of its spaces that are not listed as open."""
        seen, content = self.view.seen, self.view.content
        if seen.seat is None or not (me := seen.works.players[seen.seat]).persona:
            return []
        shown = {opening.use.space for opening in self.view.openings if opening.useful}
        spaces = stock.spaces_of(content, me.persona, me.side)
        rest = [text for text in spaces if text.partition(":")[0] not in shown]
        return words.side_notes(content, content.side(me)) + rest

    @property
    def clocks(self) -> str:
        return stock.clocks(self.view)

    @property
    def clocks_left(self) -> str:
        return stock.clocks_left(self.view.seen.works)

    @property
    def standing(self) -> str:
        if self.stage != "place" or (me := self.me) is None:
            return ""
        best = max(person.score.total for person in self.people if not person.is_me)
        scores = f" You have {me.score.total} prestige, and the best rival {best}."
        age = words.age_name(self.view.seen.works.age)
        return f"{age}, {self.clocks_left}." + scores * bool(best or me.score.total)

    @property
    def next_starter(self) -> str:
        seen = self.view.seen
        seat = (seen.works.marker + 1) % len(self.view.names)
        return "You start" if seat == seen.seat else f"{self.view.names[seat]} starts"

    @cached_property
    def belts(self) -> list[stock.Belt]:
        return stock.belts(self.view.content, self.view.seen.works)

    @cached_property
    def devices(self) -> list[Shown]:
        content, seen, shown = self.view.content, self.view.seen, []
        placed = [] if seen.works.ended else [each.space for each in seen.works.placed]
        for number, (owner, parts) in enumerate(seen.works.devices, 1):
            full = {
                outlet.part: "taken"
                for outlet in content.workshop.outlets(parts)
                if placed.count(f"{number}{outlet.letter}") >= content.tiles[outlet.tile].spaces
            }
            name = "" if owner == seen.seat else self.view.names[owner]
            drawing = draw(content, parts, number, full)
            shown.append(Shown(number, name, drawing, wiring(content, parts, number)))
        return shown

    @property
    def draws_all(self) -> bool:
        return len(self.devices) <= _ALL_DRAWN or self._may_yet("add")

    @property
    def crowded(self) -> bool:
        return sum(len(device.parts) for device in self.view.seen.works.devices) > _ALL_IN_TABLES

    @property
    def rivals_devices(self) -> list[Shown]:
        return [device for device in self.devices if device.owner]

    @property
    def rivals_by_owner(self) -> list[tuple[str, list[Shown]]]:
        owned: dict[str, list[Shown]] = {}
        for device in self.rivals_devices:
            owned.setdefault(device.owner, []).append(device)
        return list(owned.items())

    @property
    def my_devices(self) -> list[Shown]:
        return [device for device in self.devices if not device.owner]
