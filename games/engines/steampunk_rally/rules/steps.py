"""Order lines, parsed. Cards and dice are as the player wrote them, until `lookup` finds them."""

import msgspec

from games.engines.core.contract import Step


class Answer(msgspec.Struct, frozen=True, tag="answer", omit_defaults=True, gc=False):
    """A reply to a question that an effect asks, given when asked or ahead of it.

    `word` is a branch, a side of a slash, "pay", "no pay", "overcharge", "no overcharge",
    "smooth pays", "motion pays", "discard", "lose", "first" or "slot".
    """

    word: str
    die: str = ""
    card: str = ""  # for "first", a part, a kind of effect or "2 reinforce"; for "slot", a colour

    def written(self) -> str:
        """As an order line gives it."""
        if self.word in ("first", "slot"):
            return f"{self.card} {self.word}"
        on = "on" if self.die and self.card else ""
        return " ".join(filter(None, (self.word, self.die, on, self.card)))


class Choose(Step, frozen=True):
    answers: tuple[Answer, ...]


class ChooseInventor(Step, frozen=True):
    wishes: tuple[str, ...]


class ChooseProject(Step, frozen=True):
    card: str


class PlaceTile(Step, frozen=True):
    challenge: str  # "" for none
    space: int = 0


class Attach(Step, frozen=True):
    card: str


class Sell(Step, frozen=True):
    card: str
    reward: str  # "dice", "cogs", a colour, or "" when the line did not say
    count: int = 0  # of dice, if the line gave one


class Stash(Step, frozen=True):
    card: str


class Vent(Step, frozen=True):
    dice: tuple[str, ...]
    part: str = ""
    by: int = 0  # 0 vents each die right off


class Play(Step, frozen=True):
    card: str
    if_needed: bool = False
    answers: tuple[Answer, ...] = ()


class Bulb(Step, frozen=True):
    answers: tuple[Answer, ...] = ()


class Use(Step, frozen=True):
    dice: tuple[str, ...]
    part: str
    answers: tuple[Answer, ...] = ()


class Raise(Step, frozen=True):
    die: str
    by: int = 1
    to: int = 0


class Lower(Step, frozen=True):
    die: str
    by: int = 1
    to: int = 0


class GearUp(Step, frozen=True):
    part: str
    slot: int = 0  # from 1; 0 for the first that is empty


class Run(Step, frozen=True):
    dice: tuple[str, ...]  # or only their pips; none for the longest that the pool holds


class Reveal(Step, frozen=True):
    answers: tuple[Answer, ...] = ()


class Canal(Step, frozen=True):
    die: str  # "" for none
    part: str = ""


class Reroll(Step, frozen=True):
    dice: tuple[str, ...]


class Buy(Step, frozen=True):
    colour: str


class Rails(Step, frozen=True):
    die: str
    answers: tuple[Answer, ...] = ()


class Pony(Step, frozen=True):
    die: str


class Discard(Step, frozen=True):
    card: str


class Scrap(Step, frozen=True):
    parts: tuple[str, ...]


class Store(Step, frozen=True):
    dice: tuple[str, ...]


class Arrange(Step, frozen=True):
    cells: tuple[tuple[int, int, int], ...] = ()  # part number, column, row; none to tidy


class Roll(Step, frozen=True):
    """End an express turn's build, and start its Race."""

    asks_again = True


class Rank(Step, frozen=True):
    cards: tuple[str, ...]  # letters or names, the best of each hand first

    may_follow_the_end = True


class IfHit(Step, frozen=True):
    card: str  # "" for the secret project
    answers: tuple[Answer, ...] = ()

    may_follow_the_end = True


class CancelIfHit(Step, frozen=True):
    card: str  # "" for the secret project

    may_follow_the_end = True


PICKS = (Attach, Sell, Stash)
# Steps that never bring a turn nearer to its end.
HOUSEKEEPING = (Discard, Scrap, Store, Canal, Arrange, IfHit, CancelIfHit)
HOUSEKEEPING_KINDS = frozenset(HOUSEKEEPING)  # quicker to test than `isinstance`
