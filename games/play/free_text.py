"""Read a mail's free text as orders for the seat's position, and report how it was read."""

from collections.abc import Sequence
from dataclasses import replace

from games import stored
from games.engines import registry
from games.engines.core import lines
from games.engines.core.free_text.message import MessageText
from games.engines.core.free_text.reader import Understanding, understand
from games.engines.core.turn import Turn
from games.models import Game, Hand
from games.queries.names import seat_names
from games.queries.outcome import Outcome, ReadAs, Refused


def read_in_turn(
    game: Game, hands: Sequence[Hand], hand: Hand, wording: MessageText, *, for_real: bool
) -> Understanding:
    """When the message is in time to act on the seat's turn."""
    turn = stored.turn(game, stored.shared_state(game, hand.phase), hand)
    return understand(wording, turn.engine, _names(hands), turn, for_real=for_real)


def read_between_turns(
    game: Game, hands: Sequence[Hand], hand: Hand | None, wording: MessageText
) -> Understanding:
    """Only questions, chat and turns to queue can be meant. Any other order is passed on."""
    title, engine, watcher = registry.find(game.title), stored.engine(game), None
    if hand and title.in_turns and game.status == Game.Status.RUNNING:
        watcher = Turn.open(title, engine, stored.shared_state(game, hand.phase), hand.seat.number)
    return understand(wording, engine, _names(hands), None, watcher=watcher)


def read_before_start(game: Game, wording: MessageText) -> Understanding:
    """Uses a made-up first phase, unless the title's seats act one at a time."""
    title, engine, seats = registry.find(game.title), stored.engine(game), game.seats.all()
    state = engine.setup(game.options | title.early_options, len(seats), "made up")
    turn = None if title.in_turns else Turn.open(title, engine, state, 0)
    return understand(wording, engine, seat_names(list(seats)), turn, for_real=False)


def as_reading(understood: Understanding) -> lines.Reading:
    """If nothing was understood, the doubtful lines become unreadable ones, so nothing changes."""
    if understood.reading.lines or not understood.doubts:
        return understood.reading
    misses = [lines.NearMiss(doubt.written, doubt.problem) for doubt in understood.doubts]
    return replace(understood.reading, misses=misses)


def add_to_outcome(outcome: Outcome, understood: Understanding) -> None:
    outcome.read_as = [ReadAs(*pair) for pair in understood.read_as]
    if understood.doubts:
        outcome.refused = [
            Refused(doubt.written, "illegal" if doubt.forbidden else "unreadable", doubt.problem)
            for doubt in understood.doubts
        ]
        outcome.skipped, outcome.without = list(understood.held), _one_line(understood.without)
    if outcome.refused:
        outcome.offered = [_one_line(reply) for reply in understood.replies]
    if understood.talk and not (understood.reading.said or understood.doubts):
        outcome.to_say = " ".join(understood.talk)[: lines.MAX_SAY]


def _one_line(reply: Sequence[str]) -> str:
    """Chat runs to the end of its line, so it goes last."""
    speech = [line for line in reply if lines.is_speech(line)]
    verbs = dict.fromkeys(line.split()[0].lower() for line in speech)
    joined = [
        " ".join([verb, *(s.partition(" ")[2] for s in speech if s.split()[0].lower() == verb)])
        for verb in verbs
    ]
    orders = [line for line in reply if line not in speech]
    return "; ".join([*orders, "\n".join(joined)]).rstrip("; ")


def _names(hands: Sequence[Hand]) -> list[str]:
    return seat_names([hand.seat for hand in hands])
