"""What the site asks of a title. docs/developing/adding-a-title.md says how it is used."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import msgspec

from games.engines.core.errors import OptionError
from games.engines.core.events import Event, Told
from games.engines.core.free_text.meaning import Lexicon, Meaning
from games.engines.core.options import Kind, Option, Options, Preset, check_options, with_preset
from games.engines.core.packs import Packs
from games.engines.core.phrases import Phrase, in_words
from games.engines.core.simulation.measures import Measures

State = TypeVar("State")
TurnState = TypeVar("TurnState")
Observation = TypeVar("Observation")

# The kinds of phrase that the site stores for a game of any title.
SHARED_SENTENCES = {
    "finished": "finished",
    "round": "Round {round}",
    "round-ended": "The round ended before you had that turn.",
    "game-ended": "The game ended before you had that turn.",
}


class Step(msgspec.Struct, frozen=True, gc=False):
    """One order line, parsed. Each title adds its own kinds."""

    # Whether it opens a part of the turn that the player must see first. A `done` that comes
    # straight after it, in the same message, is then dropped.
    asks_again: ClassVar[bool] = False
    # Whether it may follow a `done` or a plan, which then ended only a part of the turn.
    may_follow_the_end: ClassVar[bool] = False
    # Whether it can name what an earlier queued turn will make. If it is illegal for now, its
    # words are then not read as some other move.
    looks_ahead: ClassVar[bool] = False


class Done(Step, frozen=True):
    pass


class Plan(Step, frozen=True):
    """Finish the turn as one of the title's `plans` would. It is stored as the steps made."""

    number: int  # from 1


# By seat, what was sent before the game began.
EarlySteps = Mapping[int, Sequence[Step]]


class Applied(msgspec.Struct, frozen=True, gc=False):
    step: Step  # with its cards and dice pinned down, as the record keeps it
    events: list[Event]
    revealed: bool  # it rolled or turned something up, so it cannot be undone


class Moment(NamedTuple):
    round: int  # 0 during setup
    label: Phrase  # short enough for a subject line: "R3 pick 2"


class Progress(NamedTuple):
    measure: str  # what the scores count
    scores: list[int]  # by seat; higher is better
    goal: tuple[str, int] | None = None  # a score worth a line on a chart, with its name


class Foreseen(NamedTuple):
    """A seat's next turn, as it would stand if nobody else did anything first."""

    state: Any  # invented, with that seat pending
    turns_left: int  # in the present round, not counting one that the game now waits for


class Standing(msgspec.Struct, frozen=True):
    seat: int
    place: int  # shared in a tie
    score: int
    character: str
    summary: Phrase | str  # an engine gives a phrase, and a game's record holds it worded


class Result(msgspec.Struct, frozen=True):
    standings: list[Standing]  # best first
    rounds: int
    by_the_rules: bool  # False when the round cap ended it


class Engine(Protocol[State, TurnState, Observation]):
    """A title's rules, bound to one set of content."""

    state_type: type[State]
    turn_state_type: type[TurnState]
    lexicon: Lexicon

    def setup(
        self, options: Options, seats: int, seed: str, early: EarlySteps | None = None
    ) -> State:
        """The deal may honour wishes in `early`. The site plays those steps afterwards."""

    def pending(self, state: State) -> list[int]:
        """The seats that must act in this phase; none when the game is over."""

    def moment(self, state: State) -> Moment: ...

    def dealt(self, state: State, seat: int) -> list[str]:
        """The cards that this phase put in the seat's hand."""

    def turn_state(self, state: State, seat: int) -> TurnState:
        """A fresh working copy for the seat."""

    def choices(self, state: State, turn_state: TurnState) -> list[Step]:
        """Legal steps, those that advance the turn first; none once it is submitted."""

    def apply(self, state: State, turn_state: TurnState, step: Step) -> Applied:
        """Change the turn state in place, or raise an `OrderError` and change nothing."""

    def submitted(self, turn_state: TurnState) -> bool: ...

    def settled(self, state: State, turn_state: TurnState) -> bool:
        """Whether `Done` is legal and nothing else is worth deciding."""

    def replaces(self, state: State, earlier: Step, step: Step) -> bool:
        """Whether the step takes the place of an earlier one, as a new pick does."""

    def resolve(self, state: State, turn_states: Mapping[int, TurnState]) -> list[Event]:
        """Merge the pending seats' turn states into the state, and open the next phase."""

    def observe(
        self, state: State, seat: int | None, turn_state: TurnState | None = None
    ) -> Observation:
        """What a seat, or with None a spectator, can see."""

    def imagine(self, observation: Observation, rng: Random) -> tuple[State, TurnState]:
        """A playable state and turn state that fit a pending seat's observation."""

    def result(self, state: State) -> Result | None: ...

    def parse(self, line: str) -> Step | None:
        """Read a tidied line: None for prose, `Unreadable` for a near miss."""

    def format(self, step: Step) -> str: ...

    def meanings(
        self, state: State, turn_state: TurnState, names: Sequence[str]
    ) -> Iterable[Meaning]:
        """The moves open to the seat, each with the words that a person might use for it."""

    def tell(self, event: Event, names: Sequence[str], viewer: int | None) -> Told | None: ...

    def recap(
        self, phases: Sequence[Sequence[Event]], names: Sequence[str], viewer: int | None
    ) -> list[str]:
        """A few lines of news for a mail, from each phase's visible events, oldest first."""

    def recap_briefly(
        self, phases: Sequence[Sequence[Event]], names: Sequence[str], viewer: int | None
    ) -> list[str]:
        """The same for a glance at the table, which shows only the start: the weightiest first."""

    def recap_game(
        self, phases: Sequence[Sequence[Event]], names: Sequence[str], viewer: int | None
    ) -> list[str]:
        """The story of a finished game in a few lines, from all of its phases."""

    def card(self, name: str) -> str:
        """A card or character in words, by a unique part of its name, or an `OrderError`."""

    def progress(self, state: State) -> Progress: ...


AnyEngine = Engine[Any, Any, Any]

# A bot is given the rules, its observation, the legal steps and dice of its own.
Bot = Callable[[Any, Any, Sequence[Step], Random], Step]


class QueueRules(NamedTuple):
    """What a title with `foresee` knows about turns that are written ahead."""

    # From the engine and samples of a foreseen state: a first choice and fallbacks to offer.
    suggest: Callable[[Any, Sequence[Any]], list[list[Step]]] = lambda engine, states: []
    # From the engine, the writer's observation, a foreseen state and turn state, and the next
    # step: that step, in a form that means the same after others' moves.
    lasting: Callable[[Any, Any, Any, Any, Step], Step] = lambda *given: given[-1]
    # From a turn state and the orders that led to it: why the turn is not worth playing, if so.
    why_wasted: Callable[[Any, Sequence[object]], str] = lambda turn_state, orders: ""
    # From the engine, a trial's events, its orders, the seats' names and the writer's seat: what
    # the turn would do, in words.
    foretell: Callable[[Any, Sequence[Event], Sequence[object], Sequence[str], int], str] = (
        lambda *given: ""
    )
    # From the engine and some orders: what they ask for, in words that need no position.
    paraphrase: Callable[[Any, Sequence[object]], str] = lambda engine, orders: ""
    # From samples of a foreseen state: one of them, without what only an invented draw brought.
    in_common: Callable[[Sequence[Any]], Any] = lambda states: states[0]


@dataclass(frozen=True)
class Title:
    id: str
    name: str
    seats: range  # at a table with rivals
    options: tuple[Option, ...]
    content: Callable[[Options], bytes]  # the built-in content for these options
    engine: Callable[[bytes], AnyEngine]
    bots: Mapping[str, Bot]
    rules_in_brief: Callable[[], str]
    typical_waits: Callable[[Options, int], int]  # in a whole game with this many seats
    # For each kind of phrase that the title gives. Old games need every kind that was ever stored.
    sentences: Mapping[str, str]
    # Raise when the same seed and orders would give another game.
    rules_version: int
    # Raise when a state or turn state changes shape, and add a migration from the old format.
    format_version: int
    migrations: Mapping[int, Callable[[str, Any], Any]] = field(default_factory=dict)
    # Pieces that most states hold, so that they compress well. Stored games need these very bytes.
    stored_words: bytes = b""
    # The bots behind `plan 1`, `plan 2` and so on. A mail says beforehand what each will do, so
    # they use no chance; in a wait that has no plans, they raise `NoPlan`.
    plans: Sequence[Bot] = ()
    # From the engine and a seat's observation: a step that supplies what `done` would leave to a
    # poor default. It is an aid, so an event may forbid it.
    fill_in: Callable[[Any, Any], Step | None] | None = None
    presets: Sequence[Preset] = ()
    first_game: Options = field(default_factory=dict)  # what "Play now" gives a newcomer
    # They replace a game's own while an early order is read, so that nothing is dealt yet.
    early_options: Options = field(default_factory=dict)
    # Whether one seat can play alone. Its last phase gives the score sheet as `scored` events,
    # each with a name and its points.
    solo: bool = False
    packs: Packs | None = None  # how players bring cards of their own
    measures: Measures | None = None  # what `rally simulate` counts and aims for
    # Set by a title whose seats act one at a time, and may queue turns. From the engine and a
    # seat's observation; None when that seat has no later turn to plan.
    foresee: Callable[[Any, Any, Random], Foreseen | None] | None = None
    queue_rules: QueueRules = field(default_factory=QueueRules)
    # The title's own words, in the plural, for the site's pages and mail.
    characters: str = "characters"  # whom the players play as
    pieces: str = "cards"  # what its catalogue holds
    luck: str = "draws"  # what the seed decides
    nicknames: Sequence[str] = ()  # what else a mail may call it, in lower case

    @property
    def in_turns(self) -> bool:
        """Whether each phase waits for one seat."""
        return self.foresee is not None

    @property
    def kind_option(self) -> Option | None:
        """The option that chooses between ways to play, if the title has several."""
        return next((option for option in self.options if option.kinds), None)

    def kind(self, options: Options) -> Kind | None:
        option = self.kind_option
        return option.kinds[str(options.get(option.name, option.default))] if option else None

    def in_words(self, words: Phrase | str) -> str:
        return in_words({**SHARED_SENTENCES, **self.sentences}, words)

    def check(self, options: Mapping[str, object], seats: int) -> Options:
        """The options, tidied and completed, or an `OptionError`."""
        low, high = 1 if self.solo else self.seats[0], self.seats[-1]
        if not low <= seats <= high:
            raise OptionError(f"{self.name} takes {low} to {high} seats, not {seats}.")
        checked = check_options(self.options, with_preset(self.presets, options))
        for option in self.options if seats == 1 else ():
            if not option.solo and checked[option.name] != option.default:
                raise OptionError(f"{option.label} is not for a solo game. Leave it out.")
        return checked

    def fullest_engine(self) -> AnyEngine:
        """With the most content that a new game is offered, so that no card is left out."""
        offered = ({}, *(preset.options for preset in self.presets))
        contents = (self.content(self.check(options, self.seats[0])) for options in offered)
        return self.engine(max(contents, key=len))

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise OptionError(f"There is no bot '{name}'. Choose from: {', '.join(self.bots)}.")
        return self.bots[name]
