"""What only the mails show, each part worked out when a template first asks."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.core.contract import Done
from games.engines.core.phrases import count, listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import AGES, POWERS
from games.engines.steam_works.rules import mechanics
from games.presenters.steam_works.email import replies, short_text, space_list, suggestions
from games.presenters.steam_works.email.diagrams import DeviceDiagram
from games.presenters.steam_works.email.order_forms import OrderForm, order_forms
from games.presenters.steam_works.email.personas import PersonaSide, spaces_in_brief
from games.presenters.steam_works.email.players import PlayerText
from games.presenters.steam_works.email.suggestions import Section, Suggestion
from games.presenters.steam_works.email.tiles import BeltText, TileText, belt_texts, tile_texts
from games.presenters.steam_works.position import Position

_ALL_IN_TABLES = 100  # with more tiles than this, drawing all as tables could get the mail clipped


@dataclass(frozen=True)
class EmailBody:
    position: Position

    @cached_property
    def stage(self) -> str:
        """The position's stage, or else "wait" or "over"."""
        if self.position.choices:
            return self.position.stage
        return "over" if self.position.seen.works.ended else "wait"

    @property
    def mid_turn(self) -> bool:
        return self.stage in ("decide", "keep", "layout")

    @property
    def started(self) -> bool:
        return bool(self.position.seen.works.round)

    @property
    def prefix(self) -> str:
        return "queue " if self.stage == "wait" else ""

    @property
    def prompt(self) -> str:
        if self.stage == "wait":
            actor = self.position.waiting
            later = actor and actor.works.round > self.position.seen.works.round
            return "Turns you could queue" + " for next round" * bool(later)
        asked = {"persona": "Choose a persona", "place": "Send a mechanic", "keep": "Keep one tile"}
        if self.stage == "layout":
            return self.sections[0].heading
        return asked.get(self.stage, "Finish your turn")

    @cached_property
    def sections(self) -> list[Section]:
        if (actor := self.position.actor) is None or not self.started:
            return []
        if bench := actor.turn_state.bench:
            return [suggestions.layouts(actor, bench)]
        if self.stage == "keep":
            return [Section("", suggestions.peeked(actor), "The other goes under its stack.")]
        if self.stage == "decide":
            return [Section("", suggestions.decisions(self.position, actor))]
        return suggestions.spaces(self.position, actor)

    @cached_property
    def biggest_gains(self) -> list[Suggestion]:
        ranked = self.position.aids and self.stage == "place"
        return suggestions.biggest(self.sections) if ranked else []

    @cached_property
    def owners(self) -> list[space_list.OwnerSpaces]:
        idle = {space: tiles for section in self.sections for space, tiles in section.idle.items()}
        actor = self.position.actor
        return space_list.by_owner(self.position, actor, idle) if actor else []

    @property
    def visit_pays(self) -> str:
        """Empty if no rival's space is open."""
        if not any(owner.name for owner in self.owners):
            return ""
        return "£1" if self.position.two_players else "1 prestige"

    @property
    def useless(self) -> str:
        return listed(each.use.space for each in self.position.open_spaces if not each.useful)

    @cached_property
    def passing(self) -> Suggestion | None:
        if (actor := self.position.actor) is None or self.mid_turn or not self.started:
            return None
        reply = replies.bare(actor, mechanics.passes(actor.works, actor.number)[0])
        due = mechanics.wage(actor.content, actor.works, actor.number)
        pays_in = actor.content.side(actor.me).pays_in
        text = f"Collect {short_text.of_goods(due, pays_in)}." if due else "It earns nothing."
        return Suggestion("Pass", text, [reply])

    @property
    def stopping(self) -> Suggestion | None:
        if (actor := self.position.acting) is None or self.stage != "decide":
            return None
        text = "Decline the rest." if self.position.decisions else "Nothing here can be used."
        if not actor.turn_state.fired:
            text += " Your mechanic would only block the space."
        return Suggestion("Stop", text, [replies.bare(actor, Done())])

    @property
    def every_suggestion(self) -> list[Suggestion]:
        every = [each for section in self.sections for each in section.suggestions]
        return every + [each for each in (self.passing, self.stopping) if each]

    @cached_property
    def wage(self) -> str:
        if (actor := self.position.actor) is None or self.mid_turn or not self.started:
            return ""
        content, works, side = actor.content, actor.works, actor.content.side(actor.me)
        if (due := mechanics.wage(content, works, actor.number)) is None:
            return "Only your automaton is left, and it works for nothing."
        text = f"Mechanic {actor.me.sent + 1} of {works.mechanics} "
        text += f"costs {descriptions.amount(due, side.pays_in)}" if due else "is free"
        if not mechanics.can_pay(content, works, actor.number):
            return f"{text}, which you cannot pay."
        if actor.me.automaton == "ready":
            where = " on a persona space" * side.butler
            text += f'. Your automaton works for free{where}: add "with automaton"'
        return f"{text}."

    @cached_property
    def order_forms(self) -> list[OrderForm]:
        return order_forms(self.position, self.every_suggestion)

    @property
    def needs_belts(self) -> bool:
        return self._has_task("take", "activate")

    @property
    def needs_devices(self) -> bool:
        return self._has_task("add", "activate")

    def _has_task(self, *kinds: str) -> bool:
        effects, open_ = self.position.content.effects, self.position.seen.tasks
        return any(effects[task.effect].kind in kinds for tasks in open_ for task in tasks)

    @cached_property
    def sides(self) -> list[PersonaSide]:
        """The A sides first, as they need less reading."""
        content, offered = self.position.content, self.position.seen.works.offered
        return [PersonaSide(content, persona, letter) for letter in "ab" for persona in offered]

    @property
    def usual_spaces(self) -> str:
        return spaces_in_brief(self.position.content.board.spaces)

    @property
    def starting_tiles(self) -> list[TileText]:
        content, offered = self.position.content, self.position.seen.works.offered
        goods = {
            tile for key in offered for side in "ab" for tile in content.sides[key, side].goods
        }
        return tile_texts(content, sorted(goods - set(POWERS)))

    @cached_property
    def players(self) -> list[PlayerText]:
        """The leader first."""
        players = (PlayerText(self.position, seat) for seat in range(len(self.position.names)))
        return sorted(players, key=lambda player: -player.score.total)

    @property
    def me(self) -> PlayerText | None:
        return next((player for player in self.players if player.is_me and player.persona), None)

    @property
    def persona_notes(self) -> list[str]:
        """The reader's special rules, and the persona's spaces that are not listed as open."""
        seen, content = self.position.seen, self.position.content
        if seen.seat is None or not (me := seen.works.players[seen.seat]).persona:
            return []
        shown = {each.use.space for each in self.position.open_spaces if each.useful}
        side = content.side(me)
        spaces = ((f"p{number}", effects) for number, effects in enumerate(side.spaces, 1))
        return descriptions.side_notes(content, side) + [
            f"{name}: {descriptions.space_text(effects)}"
            for name, effects in spaces
            if name not in shown
        ]

    @property
    def clocks(self) -> str:
        seen, works = self.position.seen, self.position.seen.works
        last = works.age == AGES[-1]
        then = "the game ends" if last else f"{descriptions.age_name(works.age + 1)} begins"
        if not works.clocks[works.age - 1]:
            return f"{self._clocks_left}, so {then} after this round."
        goes = "each visit to a rival" + " and each round" * self.position.two_players
        stack = count(len(seen.stacks[works.age - 1]), "tile")
        return (
            f"{self._clocks_left}, and one goes with {goes}. At none, {then} after that round; "
            f"sooner if the {descriptions.age_name(works.age)} stack ({stack}) runs short."
        )

    @property
    def age_in_brief(self) -> str:
        works = self.position.seen.works
        if works.clocks[works.age - 1]:
            return f"{self._clocks_left} in this age."
        if works.age == AGES[-1]:
            return "This is the last round."
        return f"{descriptions.age_name(works.age + 1)} begins next round."

    @property
    def _clocks_left(self) -> str:
        works, thing = self.position.seen.works, "coin" if self.position.two_players else "clock"
        return f"{count(works.clocks[works.age - 1], thing)} left"

    @property
    def lead(self) -> str:
        """Told in the reader's first turn of a round."""
        seen, (first, second, *_) = self.position.seen, self.players
        if self.stage != "place" or seen.seat is None or seen.works.players[seen.seat].sent:
            return ""
        if not (margin := first.score.total - second.score.total):
            return "The lead is shared." if first.score.total else ""
        return f"You lead by {margin}." if first.is_me else f"{first.name} leads by {margin}."

    @property
    def next_starter(self) -> str:
        position = self.position
        return position.who_starts((position.seen.works.marker + 1) % len(position.names))

    @cached_property
    def belts(self) -> list[BeltText]:
        return belt_texts(self.position.content, self.position.seen.works)

    @property
    def crowded(self) -> bool:
        devices = self.position.seen.works.devices
        return sum(len(device.parts) for device in devices) > _ALL_IN_TABLES

    @property
    def rivals_devices(self) -> list[DeviceDiagram]:
        return [device for player in self.players if not player.is_me for device in player.devices]

    @property
    def my_devices(self) -> list[DeviceDiagram]:
        return self.me.devices if self.me else []
