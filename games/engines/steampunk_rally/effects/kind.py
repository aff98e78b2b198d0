"""What every kind of effect must provide. The kinds themselves are listed in `effects.KINDS`."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from games.engines.core.events import Event, Told
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.dice import LETTERS
from games.engines.steampunk_rally.effects import targets
from games.engines.steampunk_rally.effects.worth import Position, Prices
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Racer, Strike
from games.engines.steampunk_rally.rules.steps import Answer

# The usual order of one firing's effects. `ordering` says when another is tried.
Stage = Literal["gain", "discard", "reinforce", "motion", "damage"]

# What one effect can change for another that runs after it.
Aspect = Literal["place", "footing", "damage", "reinforcement", "cogs", "placed dice"]

# What an effect does, broadly. Bots, pack checks and the card browser ask for these, not for kinds.
Tag = Literal[
    "moves",  # the racer's own pawn, forwards
    "ignores terrain",
    "makes dice",  # `amount` dice of its `colour`
    "raises dice",
    "makes cogs",
    "clears slots",
    "discards dice",  # whatever they show
    "relights",
    "reinforces",
    "protects",
    "damages",  # the racer's own invention
    "sets back",
    "moves back",  # any pawn; the last fact of its event is that pawn's spaces to go
    "hinders rivals",
    "hits",
    "pushes",
    "depends on rivals",  # its worth shows only in what they go on to do
]

# For a `pattern`: the optional "2 " of "2 motion".
AMOUNT_FIRST = r"(?:(?P<amount>\d+) )?"


class Icon(NamedTuple):
    """A line of the key to the icons. Its id is that of a symbol in icons.html, less "i-"."""

    id: str
    name: str
    meaning: str
    fusion: bool = False  # listed with what Fusion adds


class Stretch(NamedTuple):
    """What a firing could meet."""

    spaces: Sequence[int]  # that its pawn could enter
    harms: bool  # whether it could damage the invention


class Audience(NamedTuple):
    """Whom an event is told to."""

    names: tuple[str, ...]  # by seat; empty for an event that speaks of no other seat
    viewer: int | None
    is_own: bool  # the event happened to the viewer

    @property
    def was(self) -> str:
        return "were" if self.is_own else "was"

    def whose(self, seat: int) -> str:
        return "your" if seat == self.viewer else f"{self.names[seat]}'s"


class Kind:
    """Subclass this, or one of the classes below. A class attribute will do for a property.

    It is not an `ABC`, and properties that are read on import have empty values. mypy's Django
    plugin imports the project, and would crash on an unfinished kind instead of listing its gaps.
    """

    @property
    @abstractmethod
    def name(self) -> str:
        """Its `Effect.kind`. Stored games hold this, so it can never change."""
        return ""

    @property
    @abstractmethod
    def tags(self) -> set[Tag]:
        return set()

    # How content and packs write it.

    @property
    @abstractmethod
    def pattern(self) -> str:
        """A regular expression, which may have the groups `amount`, `colour` and `target`."""
        return ""

    @property
    @abstractmethod
    def help(self) -> Mapping[str, str]:
        """Rows for a pack's help sheet: examples, parted by commas, and what they do."""
        return {}

    # Other spellings that a pack may use: regular expressions, and what replaces each.
    respellings: Mapping[str, str] = {}
    limit = 20  # the largest amount that a pack may give it

    @property
    def examples(self) -> Mapping[str, str]:
        """By each word that can name it on a card, how that word is used."""
        return {self.name: next(iter(self.help), self.name)}

    def advice(self, word: str) -> str:
        """What to tell an author who used one of those words wrongly."""
        return f"Write it like '{self.examples[word]}', and put a comma between effects."

    def read(self, text: str) -> Effect | None:
        if not (found := re.fullmatch(self.pattern, text)):
            return None
        given = found.groupdict("")
        colour = LETTERS.get(given.get("colour", ""), "")
        return Effect(self.name, int(given.get("amount") or 1), colour, given.get("target", ""))

    @abstractmethod
    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        """What it adds that could fire a part again, when on a part with so many slots.

        `pack.loops` refuses parts that could fire for ever by these figures. They are counted in
        "cog", "pip", "gauge", "bulb", "any slot" and, by colour, "h slot" and "h die".
        """

    # Its rule.

    @property
    @abstractmethod
    def stage(self) -> Stage: ...

    # The order of two effects can matter only if one changes what the other depends on.
    changes: Sequence[Aspect] = ()
    depends_on: Sequence[Aspect] = ()

    def is_assured(self, actor: Actor, effect: Effect, stretch: Stretch) -> bool:
        """Whether its usual stage is as good as any just now. Saying so spares a trial."""
        return False

    def has_a_best_stage(self, actor: Actor, effect: Effect, stretch: Stretch) -> bool:
        """Whether some stage is as good as any, so that there is nothing to offer the player."""
        return self.is_assured(actor, effect, stretch)

    @abstractmethod
    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        """`effect.amount` is the total for the whole firing, with any "per" already counted."""

    # Its words.

    @abstractmethod
    def describe(self, effect: Effect, amount: int) -> str:
        """As a card's text gives it: "take 2 damage"."""

    def word(self, effect: Effect) -> str:
        """What a player calls it when choosing a side of a slash."""
        return self.name

    @property
    def order_words(self) -> Mapping[str, str]:
        """Each way that an order line may write such a word."""
        return {self.name: self.name}

    loose_words = ""  # a regular expression for what else a reply may call it
    event = ""  # a kind of event of its own, if it has one; it then needs `tell` too

    def tell(self, event: Event, audience: Audience) -> Told:
        """What follows the racer's name in the log. Stored games keep their events for ever."""
        raise NotImplementedError(f"No words for {event}")

    # Its pictures.

    @property
    @abstractmethod
    def icons(self) -> Sequence[Icon]:
        return ()

    def icon(self, effect: Effect) -> str:
        """Which of its `icons` a card shows."""
        return self.name

    picture = ""  # the large drawing on a card that starts with it, if it has one

    def emblem(self, effect: Effect) -> str:
        """Override this if the picture depends on the effect."""
        return self.picture

    # Its worth to a bot, in spaces of track.

    @abstractmethod
    def usual_worth(self, prices: Prices) -> float:
        """Of an amount of 1, in no position in particular. Bots draft by this."""

    @abstractmethod
    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        """Of firing it here and now."""

    asset = "tricks"  # its name in the master bot's prices.toml, where rare kinds share a price

    # What `rally simulate` counts it as.

    happenings: Sequence[str] = ()

    def happening(self, effect: Effect) -> str:
        """Which of its `happenings` a firing counts as, if any."""
        return ""


class Summed(Kind):
    """A kind that bots add up before judging: only a firing's total can cause an explosion."""

    @property
    @abstractmethod
    def adds(self) -> tuple[int, int, int]:
        """The spaces, smooth spaces and damage in an amount of 1."""

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        """Nothing beyond what it adds."""
        return 0


class Asking(Kind):
    """A kind that needs a choice. With only one option, that one is taken unasked."""

    @property
    @abstractmethod
    def subject(self) -> str:
        """What is chosen, in a word, for `Observation.own.question`."""

    @property
    @abstractmethod
    def question(self) -> str:
        """It is shown after the card's name."""

    @abstractmethod
    def options(self, actor: Actor, effect: Effect) -> list[Answer]:
        """Their words must be among `order_words`, so that an order line can give them."""

    @abstractmethod
    def apply_answer(self, actor: Actor, effect: Effect, card: str, answer: Answer) -> None:
        """Its rule, once the player has chosen."""

    @abstractmethod
    def describe_answer(self, actor: Actor, answer: Answer) -> str: ...

    @abstractmethod
    def answer_worth(self, position: Position, answer: Answer) -> float: ...

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        """Called only when there are no options."""


class Striking(Kind):
    """A kind that acts on rivals. Turns are simultaneous, so it lands when the wait resolves."""

    stage: Stage = "gain"
    depends_on = ("place",)

    def strike(self, actor: Actor, card: str, amount: int, target: str) -> tuple[int, ...]:
        """Queue the strike, and return the seats that it will reach."""
        seats = tuple(targets.reached(actor.track, actor.racer.space, actor.rival_spaces, target))
        actor.turn_state.strikes.append(Strike(card, self.name, amount, seats))
        return seats

    @abstractmethod
    def would_harm(self, racer: Racer) -> bool:
        """Whether a shield that is held ready should be spent on it."""

    @abstractmethod
    def land(self, victim: Actor, firer: int, card_name: str, amount: int) -> None:
        """Its rule, for each rival that it reaches and that has no shield."""

    @abstractmethod
    def landed_worth(self, prices: Prices) -> float:
        """To a bot, of an amount of 1 that reaches all its rivals."""

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {}


class Aimed(Striking):
    """A strike on the rivals that its `target` names. Its event starts with the firer and card."""

    asset = "harm"
    picture = "cannon"

    @abstractmethod
    def recap(self, events: Sequence[Event], cards: str) -> str:
        """Several of its events in one phrase, for a mail to the victim."""

    def is_assured(self, actor: Actor, effect: Effect, stretch: Stretch) -> bool:
        now, *later = self._reached(actor, effect, stretch)
        return all(now >= seats for seats in later)

    def has_a_best_stage(self, actor: Actor, effect: Effect, stretch: Stretch) -> bool:
        now, *later = self._reached(actor, effect, stretch)
        return all(now >= seats for seats in later) or all(now <= seats for seats in later)

    def _reached(self, actor: Actor, effect: Effect, stretch: Stretch) -> list[set[int]]:
        """The rivals in reach from where the pawn stands, and then from each space on the way."""
        rivals, spaces = actor.rival_spaces, (actor.racer.space, *stretch.spaces)
        return [set(targets.reached(actor.track, here, rivals, effect.target)) for here in spaces]

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.note("aimed", *self.strike(actor, card, effect.amount, effect.target), secret=True)

    def usual_worth(self, prices: Prices) -> float:
        return 0.3

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        # Slowing the leader counts for more than slowing any one rival.
        share = position.targets(effect.target) / max(len(position.rivals), 1)
        share = min(share * (2 if effect.target == "leader" else 1), 1)
        return amount * share * self.landed_worth(position.prices)
