"""A game in progress, and one seat's turn in it."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from games.engines.core.events import Event
from games.engines.steam_works.content.layout import Layout
from games.engines.steam_works.content.reader import THEN


class Device(NamedTuple):
    owner: int
    parts: Layout  # as they were placed, so a source keeps its letter when tiles are added


class Placed(NamedTuple):
    """A mechanic or an automaton at work."""

    seat: int
    space: str  # "p2" on that seat's persona; "3a" for the first source of device 3
    automaton: bool = False


class Player(msgspec.Struct, omit_defaults=True, gc=False):
    sources: dict[str, int]  # basic, by power
    tiles: list[str]  # the rest of the supply, sorted
    persona: str = ""
    side: str = ""
    money: int = 0
    chips: int = 0
    clocks: int = 0
    sent: int = 0  # mechanics placed or passed this round
    automaton: str = ""  # "ready" or "used", once taken this round

    def copy(self) -> "Player":
        player = replace(self)
        player.sources, player.tiles = self.sources.copy(), self.tiles[:]
        return player


class Works(msgspec.Struct, gc=False):
    """All that lies face up."""

    players: list[Player]
    belts: list[list[str]]  # each from its rightmost column; "" is a gap
    devices: list[Device]  # numbered from 1
    placed: list[Placed]
    clocks: list[int]  # left on each age's lock; coins, with two players
    ground: list[str]  # by an Ornament Grinder, and so out of the game
    offered: list[str]  # personas in the draft
    round: int = 0
    age: int = 1
    marker: int = 0  # who has the start player marker
    turn: int = 0  # whose it is
    turns: int = 0  # taken this round
    ended: str = ""  # by the "clocks", the "stack" or the round "cap"

    def copy(self) -> "Works":
        works = replace(self)
        works.players = [player.copy() for player in self.players]
        works.belts = list(map(list.copy, self.belts))
        works.devices, works.placed, works.clocks = self.devices[:], self.placed[:], self.clocks[:]
        works.ground, works.offered = self.ground[:], self.offered[:]
        return works

    @property
    def mechanics(self) -> int:
        return self.age + 1

    def turns_left(self, seat: int) -> int:
        player = self.players[seat]
        return self.mechanics - player.sent + (player.automaton == "ready")


class State(msgspec.Struct):
    works: Works
    stacks: list[list[str]]  # by age, from the top. Their order is the game's only secret.


class Task(NamedTuple):
    """An effect that has been set off, and that the player may now use or decline."""

    effect: str  # a key of `Content.effects`
    by: str  # the component; empty for a persona's space
    owner: int
    powers: tuple[str, ...] = ()  # those that it could be sent
    repeats: int = 0  # one for each Iterator
    device: int = 0  # the only one that it may act on

    @property
    def is_then(self) -> bool:
        """Whether it is the second half of an effect, as the Ubiquity Conveyor's second tile is."""
        return self.effect.endswith(THEN)


class Bench(NamedTuple):
    """Tiles that wait for a layout."""

    tiles: tuple[str, ...]
    device: int = 0  # that they join; 0 for a new one
    effect: str = ""


class TurnState(msgspec.Struct, omit_defaults=True, gc=False):
    seat: int
    works: Works
    stage: str = ""  # "placed", "passed" or "done"
    fired: bool = False  # whether the mechanic has done anything
    # Only the last list is open. Those before it go on when it is used up or declined.
    tasks: list[list[Task]] = []
    bench: Bench | None = None
    peeked: list[str] = []
    drawn: list[str] = []  # from the stacks
    under: list[str] = []  # put beneath them: turned up and not kept, or discarded
    events: list[Event] = []
    # The sources, automaton and spaces that came automatically. An order may still name one.
    unasked: tuple[str, ...] = ()
    worked: tuple[str, ...] = ()  # components that have fired
    lapsed: tuple[Task, ...] = ()  # dropped as they could not be used; kept to say why

    @property
    def open_tasks(self) -> list[Task]:
        return self.tasks[-1] if self.tasks else []

    def copy(self) -> "TurnState":
        return replace(
            self,
            works=self.works.copy(),
            tasks=[tasks[:] for tasks in self.tasks],
            peeked=self.peeked[:],
            drawn=self.drawn[:],
            under=self.under[:],
            events=self.events[:],
        )
