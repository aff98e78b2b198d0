"""A race between two waits, and a seat's turn state during one. Cards are held by id.

A wait is a point where the game needs orders. Field names are stored, so they cannot change.
No struct here can be part of a reference cycle, so the commonest have `gc=False` for speed.
"""

from operator import attrgetter
from typing import Any, Literal, final

import msgspec
from msgspec.structs import replace

from games.engines.core.events import Event
from games.engines.steampunk_rally.content.cards import DECKS, PART_DECKS, Effect
from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.content.track import Route
from games.engines.steampunk_rally.rules.steps import Answer

GAUGE_TOP, GAUGE_BOTTOM = 3, -7
ROUND_CAP = 30
SHORT_DECK_KEEP = 4
SOLO_DECKS = 6

# "prepare" is for secret projects and challenge tiles. "short-deck" comes before a deal that a
# deck cannot fill. "rank" is only ever a stage of an express turn.
Wait = Literal["inventor", "prepare", "short-deck", "pick", "race", "rank", "over"]


def signed(gauge: int) -> str:
    """A gauge as it is written: "+2", "0" or "-1"."""
    return f"{gauge:+}" if gauge else "0"


@final
class Activation(msgspec.Struct, tag="activation", omit_defaults=True, gc=False):
    """A card that has fired, while each repetition's side of the slash is chosen."""

    card: str
    repetitions: int
    part: int = 0  # set for a part, which may be lost before its turn comes
    chosen: list[int] = []
    level: int = 0  # of a secret project


@final
class Move(msgspec.Struct, tag="move", omit_defaults=True, gc=False):
    left: int
    smooth: int  # how many of its spaces ignore terrain
    rough: bool  # whether it has any motion that is not smooth
    terrain: list[int] = []  # of each space entered that one point of either motion can pay for
    moved: int = 0
    toll: bool = False  # it has just entered Glaciers or a trap
    trapped: int = 0  # damage that smooth motion does not spare
    plain: int = 0  # spaces that weather would have given terrain
    canal: int = 0  # the canal that it is about to enter, while it is settled which motion pays


@final
class Loss(msgspec.Struct, tag="loss"):
    """Parts to give up at once, for damage below the bottom of the gauge."""

    parts: int


@final
class PendingEffect(msgspec.Struct, frozen=True, tag="pending", gc=False):
    effect: Effect
    card: str


@final
class Overcharge(msgspec.Struct, tag="overcharge", omit_defaults=True, gc=False):
    """The offer to burn a part out, and then, once its effects have run, the loss of it."""

    card: str
    part: int
    fired: bool = False
    motion: int = 0  # left over at a canal; it is added to any motion that the overcharge gives


# What a turn state queues while a card fires. `effects.runner` works through them.
Task = Activation | PendingEffect | Move | Loss | Overcharge


def copy_task(task: Task) -> Task:
    if type(task) is Activation:
        return replace(task, chosen=task.chosen[:])
    if type(task) is Move:
        return replace(task, terrain=task.terrain[:])
    return replace(task)


class Part(msgspec.Struct, omit_defaults=True, gc=False):
    number: int  # stays the same while the part is in the invention
    card: str
    x: int
    y: int
    dice: list[Die] = []
    stored: list[Die] = []
    fused: str = ""  # the colours of the slots that its fusion dice sit in
    geared: tuple[int, ...] = ()  # which of the card's gears hold cogs, from 0

    def copy(self) -> "Part":
        return copy_parts([self])[0]

    def is_like(self, other: "Part") -> bool:
        """Whether a player could have no reason to prefer one of the two."""
        marks = [(p.card, p.dice, p.stored, p.fused, p.geared) for p in (self, other)]
        return marks[0] == marks[1]


def copy_parts(parts: list[Part]) -> list[Part]:
    return [
        Part(p.number, p.card, p.x, p.y, p.dice[:], p.stored[:], p.fused, p.geared) for p in parts
    ]


class StandingAnswer(msgspec.Struct, frozen=True):
    """A boost or a secret project, to be played if an attack lands and it would save something."""

    card: str
    answers: tuple[Answer, ...]


class Racer(msgspec.Struct, omit_defaults=True, gc=False):
    inventor: str = ""
    parts: list[Part] = []  # the cockpit first
    pool: list[Die] = []
    cogs: int = 0
    gauge: int = 0
    bulb: bool = True
    stash: list[str] = []
    space: int = 0
    trail: list[int] = []  # the last space of each branch that it came by
    scrap: list[int] = []  # the part numbers that the player ranked
    store: list[Die] | None = None  # None leaves the choice to the site
    canal: tuple[int, Die] | None = None  # the part and die to wash out; (0, "") for none
    rolls: int = 0
    pony_used: bool = False
    crossed: bool = False
    exploded: bool = False  # and not yet moved back
    owed: int = 0  # parts to lose, for rivals' damage below the bottom of the gauge
    project: str = ""  # while it is secret
    revealed: str = ""
    level: int = 0
    due: tuple[Task, ...] = ()  # an event card's questions, asked with the next pick
    if_hit: tuple[StandingAnswer, ...] = ()  # given in earlier turns, and still standing
    struck: bool = False  # a rival's card has done it harm in this round
    # What boosts have set for this round.
    shielded: bool = False
    weather: bool = False
    glide: bool = False
    weather_next: bool = False  # in an express race, weather comes a round after it is played

    def copy(self) -> "Racer":
        racer = replace(self)
        racer.parts = copy_parts(self.parts)
        racer.pool, racer.stash = self.pool[:], self.stash[:]
        racer.trail, racer.scrap = self.trail[:], self.scrap[:]
        return racer

    @property
    def debt(self) -> int:
        """The parts that a Damage Phase would take now."""
        return self.owed + max(-self.gauge, 0)

    def part(self, number: int) -> Part | None:
        for part in self.parts:
            if part.number == number:
                return part
        return None


class PublicState(msgspec.Struct, kw_only=True):
    """Where the race stands. All of it is public, so states and observations share it."""

    edition: str
    solo: bool
    route: Route
    token: int  # the play direction token, or the event deck, lies just before this seat
    direction: int  # 1 passes to the next seat, -1 to the one before
    pending: list[int]
    wait: Wait = "inventor"
    round: int = 0
    pick: int = 0
    last_chance: bool = False  # the wait is held open for seats about to be blown up
    final_round: int = 0
    projects: bool = False
    placers: tuple[int, ...] = ()  # the seats that may still place a challenge tile, in order
    ramp_left: int = 0  # the round in which someone first left the on-ramp
    drawn: tuple[tuple[int, str], ...] = ()  # each event card so far, with its artifact zone or 0
    express: bool = False
    short_decks: tuple[str, ...] = ()  # that could not fill an express deal

    @property
    def fusion_rules(self) -> bool:
        return self.edition != "classic"

    @property
    def on_ramp(self) -> bool:
        return self.route.on_ramp and not 0 < self.ramp_left < self.round

    @property
    def dealt_decks(self) -> tuple[str, ...]:
        return PART_DECKS if self.on_ramp else DECKS

    @property
    def whole_hand(self) -> bool:
        """Whether a seat uses every card of its hand in one turn, and passes none on."""
        return self.solo or self.express

    @property
    def last_pick(self) -> int:
        return 1 if self.whole_hand else len(self.dealt_decks)

    @property
    def racing(self) -> bool:
        return self.wait == "race" and not self.last_chance

    @property
    def picking(self) -> bool:
        return self.wait == "pick" and not self.last_chance

    @property
    def venting(self) -> bool:
        if self.pick != (1 if self.whole_hand else len(DECKS)) or self.round < 2:
            return False
        return self.wait == "pick" and not (self.last_chance or self.on_ramp)

    def public_fields(self) -> dict[str, Any]:
        fields = dict(zip(PublicState.__struct_fields__, _PUBLIC_FIELDS(self), strict=True))
        fields["pending"] = self.pending[:]
        return fields


_PUBLIC_FIELDS = attrgetter(*PublicState.__struct_fields__)


class State(PublicState, kw_only=True):
    seed: str
    racers: list[Racer]
    hands: list[list[str]]  # in the "prepare" wait, the secret projects to choose from
    decks: dict[str, list[str]]  # the top card last
    discards: dict[str, list[str]]
    event_deck: list[str] = []
    # In an express race, by seat:
    inventors: list[list[str]] = []  # dealt to choose from
    next_hands: list[list[str]] = []  # of the draft that is being ranked; none in the last round
    missed: list[list[str]] = []  # wishes that had gone in the last draft

    def play_order(self) -> list[int]:
        seats = len(self.racers)
        first = self.token if self.direction > 0 else self.token - 1
        return [(first + self.direction * i) % seats for i in range(seats)]


class Strike(msgspec.Struct, frozen=True):
    """What a card does to rivals, kept until the wait resolves."""

    card: str
    kind: str
    amount: int
    targets: tuple[int, ...]


class TurnState(msgspec.Struct, omit_defaults=True, gc=False):
    seat: int
    racer: Racer
    wishes: tuple[str, ...] = ()
    tile: tuple[int, str] | None = None  # the space and challenge to place; (0, "") for none
    picks: tuple[str, ...] = ()  # more than one only where the whole hand is used
    fresh: str = ""  # a boost stashed too recently to play
    if_needed: str = ""  # a shield held ready, to be played only if a rival's boost would harm
    if_hit: tuple[StandingAnswer, ...] = ()  # given in this turn
    exposed: int = 0  # the damage that weather would add to this turn's Vent Phase motion
    spilled: int = 0  # cogs from reinforcing past the top, where that damage would have made room
    spare_pip: bool = False  # half of the last cog spent on venting
    ran: bool = False  # dice have gone on the secret project in this Race
    queue: list[Task] = []
    answers: list[Answer] = []
    strikes: list[Strike] = []
    discarded: list[str] = []
    ranked: int = 0  # parts put at the head of the scrap order this turn
    arranged: bool = False
    steps: int = 0
    done: bool = False
    events: list[Event] = []
    # In an express turn:
    stage: Literal["", "race", "rank"] = ""  # earlier stages show in what is still to do
    ranking: tuple[int, ...] = ()  # see `express.ranking`

    def copy(self) -> "TurnState":
        turn_state = replace(self)
        turn_state.racer, turn_state.queue = self.racer.copy(), list(map(copy_task, self.queue))
        turn_state.answers, turn_state.strikes = self.answers[:], self.strikes[:]
        turn_state.discarded, turn_state.events = self.discarded[:], self.events[:]
        return turn_state
