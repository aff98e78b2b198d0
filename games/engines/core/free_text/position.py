"""A copy of a turn, on which the possible readings of a message are tried."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from random import Random

from games.engines.core import lines
from games.engines.core.contract import AnyEngine, Done, Plan, Step
from games.engines.core.errors import OrderError
from games.engines.core.free_text.effort import PER_TRIAL, Effort
from games.engines.core.free_text.english import FILLERS, TAKING
from games.engines.core.free_text.matching import Matcher
from games.engines.core.free_text.meaning import Listing, Meaning, Thing, words
from games.engines.core.lines import Command, Line, tidy
from games.engines.core.turn import Turn, parse_stored

_ASKING = TAKING | words("need send show can see use")
_COMMANDS = (
    Meaning(("done",), (Thing(words("done")),), extras=words("all lot")),
    Meaning(("auto",), (Thing(words("auto")),), words("play use")),
    Meaning(("undo",), (Thing(words("undo")),), extras=words("last step")),
    Meaning(("undo all",), (Thing(words("undoall")),)),
    *(Meaning((c.value,), (Thing(words(c.value)),), extras=_ASKING) for c in lines.QUESTIONS),
)


def is_final(line: Line) -> bool:
    """Whether it hands the turn in, however much was left to do."""
    return _is_left_to_a_bot(line) or isinstance(line.order, Done)


def _is_left_to_a_bot(line: Line) -> bool:
    return line.order is Command.AUTO or isinstance(line.order, Plan)


@dataclass(frozen=True)
class TrialTurn:
    engine: AnyEngine
    names: Sequence[str]  # by seat
    effort: Effort  # shared by all the positions that one message leads to
    turn: Turn | None  # None where the seat has no move to make
    ended: bool = False  # by `done`, a plan or `auto` in this message
    moves: tuple[str, ...] = ()  # that this message has made
    foreseen: bool = False  # it is a later turn, and those before it may build what it lacks

    @cached_property
    def matcher(self) -> Matcher:
        meanings = list(_COMMANDS)
        if (turn := self.invented.turn) is not None:
            meanings += self.engine.meanings(turn.state, turn.turn_state, self.names)
        players = [tidy(name) for name in self.names]
        return Matcher(meanings, self.engine.lexicon, players, self.effort)

    @cached_property
    def invented(self) -> "TrialTurn":
        """The same position with invented dice and draws to come. Every trial is made on it."""
        return self.reinvented(0)

    @property
    def rolls(self) -> int:
        return self.turn.fixed if self.turn else 0

    @property
    def last_named(self) -> frozenset[str]:
        """The words for the cards, parts and dice of the latest move."""
        lexicon = self.engine.lexicon
        named = words(*(tidy(move).replace(",", " ").partition(" ")[2] for move in self.moves[-1:]))
        return named - FILLERS - lexicon.gains

    @property
    def would_waste(self) -> bool:
        """Whether `done` would leave something unused that could advance the turn."""
        turn = self.turn
        choices = self.engine.choices(turn.state, turn.turn_state) if turn else []
        return bool(choices) and not isinstance(choices[0], Done)

    @property
    def is_settled(self) -> bool:
        turn = self.turn
        return turn is None or turn.submitted or self.engine.settled(turn.state, turn.turn_state)

    def opening(self, turn: Turn | None) -> "TrialTurn":
        """Another turn of the same seat, in which the message has made no move yet."""
        return TrialTurn(self.engine, self.names, self.effort, turn)

    def reinvented(self, seed: int) -> "TrialTurn":
        turn = self.turn.imagined(Random(seed)) if self.turn else None
        return replace(self, turn=turn)

    def listing(self, sentence: str, earlier: Sequence[str]) -> Listing | None:
        find, turn = self.engine.lexicon.listing, self.turn
        return find(turn.state, turn.turn_state, sentence, earlier) if find and turn else None

    def orders(self, exact: Sequence[str]) -> list[Line]:
        return lines.read("\n".join(exact), self.engine.parse).lines

    def written(self, line: Line) -> str:
        """In the orders' own notation."""
        order = line.order
        return order.value if isinstance(order, Command) else self.engine.format(order)

    def replaces(self, order: Line) -> bool:
        """Whether it would take the place of a move of this same message."""
        if self.turn is None or isinstance(order.order, Command):
            return False
        made = (parse_stored(self.engine, move) for move in self.moves)
        return any(self.engine.replaces(self.turn.state, step, order.order) for step in made)

    def refusal(self, exact: Sequence[str]) -> str:
        """Why the rules would refuse these orders, if they would. No plan is played out."""
        orders = takewhile(lambda line: not _is_left_to_a_bot(line), self.orders(exact))
        turn = self.turn
        refused = turn.copy().apply_lines(list(orders), Random(0)).refused if turn else []
        return refused[0].message if refused else ""

    def after(self, orders: Sequence[Line]) -> "TrialTurn | None":
        """None if one of them would be refused. A plan or `auto` is taken to end the turn."""
        acting = [order for order in orders if order.order not in lines.QUESTIONS]
        if not acting:
            return self
        self.effort.spend(PER_TRIAL)
        turn, ended, moves = self.turn.copy() if self.turn else None, self.ended, self.moves
        for order in acting:
            may_follow = isinstance(order.order, Step) and order.order.may_follow_the_end
            if turn is None:
                ended = ended or is_final(order)
            elif order.order is Command.TRY:
                turn = turn.imagined(Random(0))
            elif is_final(order):
                # Whether it stands is for the game to say, in its own words.
                if ended and not isinstance(order.order, Done):
                    return None
                ended = True
            elif isinstance(order.order, Command) and ended:
                ended = False
            elif ended and not (may_follow or self.replaces(order)):
                return None
            else:
                try:
                    made = turn.apply(order.order, Random(0))
                except OrderError:
                    if self.foreseen and isinstance(order.order, Step) and order.order.looks_ahead:
                        turn = None  # What it leads to is unknown, so only exact orders can follow.
                        continue
                    return None
                ended = ended and may_follow
                moves = () if isinstance(order.order, Command) else (*moves, made[0].line)
        return replace(self, turn=turn, ended=ended, moves=moves)
