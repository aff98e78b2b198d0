"""Load rows as the engine's objects, secrets and all. Only `play` and `queries` import it."""

from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec

from games.engines import registry
from games.engines.core import snapshots
from games.engines.core.contract import AnyEngine
from games.engines.core.lines import Alternatives
from games.engines.core.phrases import Phrase
from games.engines.core.turn import Turn
from games.models import Content, Game, Hand, Order, Phase, Seat

_HANDS = Hand.objects.select_related("seat__player", "order")
_HANDS_AND_PHASE = _HANDS.select_related("phase")


class StoredTurn(msgspec.Struct, frozen=True):
    round: int
    options: Alternatives


class QueuedResult(msgspec.Struct):
    """What became of a queued turn."""

    phase: int
    label: Phrase | str
    at: datetime
    options: Alternatives
    problems: list[Phrase | str]  # why each option before the one that was played could not be
    played: int | None = None  # the index of the option, or None if the turn lapsed
    finished: bool = False  # it left nothing for the player to decide


class QueuePlan(msgspec.Struct):
    """An option that the player is putting together on the page, and has not queued yet."""

    # Where it will go. One past the end adds a turn or a fallback.
    turn: int
    option: int
    lines: list[str] = []


class Queue(msgspec.Struct, omit_defaults=True):
    turns: list[StoredTurn] = []
    results: list[QueuedResult] = msgspec.field(default_factory=list, name="fates")
    read_to: int = 0  # the player has been shown the results up to this phase
    # When the message that set the turns arrived and, if it was a mail, was written.
    arrived_at: datetime | None = None
    written_at: datetime | None = None
    version: int = 0  # rises whenever the turns or the plan change
    plan: QueuePlan | None = None


def queue(seat: Seat) -> Queue:
    return msgspec.convert(seat.queue, Queue)


def queue_in_words(game: Game, seat: Seat) -> Queue:
    worded = queue(seat)
    for result in worded.results:
        result.label = game.in_words(result.label)
        result.problems = [game.in_words(problem) for problem in result.problems]
    return worded


def engine(game: Game) -> AnyEngine:
    return _engine(game.title, game.content_id)


@lru_cache(maxsize=64)
def _engine(title: str, content_hash: str) -> AnyEngine:
    return registry.find(title).engine(bytes(Content.objects.get(hash=content_hash).document))


def state(game: Game, phase: Phase) -> Any:
    """A new copy of the state that the phase opened on, which the caller may change."""
    return snapshots.load(registry.find(game.title), bytes(phase.state), engine(game).state_type)


def shared_state(game: Game, phase: Phase) -> Any:
    """The same state, but cached and shared between requests, so it must not be changed."""
    return _shared_state(game.title, game.content_id, bytes(phase.state))


def public_view(game: Game, phase: Phase) -> Any:
    """A spectator's observation, cached in the same way."""
    return _shared_view(game.title, game.content_id, bytes(phase.state))


@lru_cache(maxsize=128)
def _shared_state(title: str, content_hash: str, data: bytes) -> Any:
    return snapshots.load(registry.find(title), data, _engine(title, content_hash).state_type)


@lru_cache(maxsize=128)
def _shared_view(title: str, content_hash: str, data: bytes) -> Any:
    return _engine(title, content_hash).observe(_shared_state(title, content_hash, data), None)


def order(hand: Hand) -> Order | None:
    return getattr(hand, "order", None)


def revision(hand: Hand) -> int:
    return saved.revision if (saved := order(hand)) else 0


def turn(game: Game, opened_on: Any, hand: Hand) -> Turn:
    title, rules, seat = registry.find(game.title), engine(game), hand.seat.number
    if (saved := order(hand)) is None:
        return Turn.open(title, rules, opened_on, seat)
    turn_state = snapshots.load(title, bytes(saved.turn_state), rules.turn_state_type)
    checkpoint = None if saved.checkpoint is None else bytes(saved.checkpoint)
    return Turn(title, rules, opened_on, seat, turn_state, saved.steps[:], checkpoint, saved.fixed)


def current_phase(game: Game) -> Phase:
    return game.phases.get(number=game.phase_number)


def hands(phase: Phase) -> list[Hand]:
    """In seat order, each with its seat, player and order."""
    return _in_seat_order(phase, list(_HANDS.filter(phase=phase.pk)))


def current_hands(game: Game) -> list[Hand]:
    """The same for the current phase, which is read in the same query. Empty before the start."""
    found = list(_HANDS_AND_PHASE.filter(phase__game=game.pk, phase__number=game.phase_number))
    if not found:
        return []
    found[0].phase.game = game
    return _in_seat_order(found[0].phase, found)


def _in_seat_order(phase: Phase, found: list[Hand]) -> list[Hand]:
    # They share one phase and one game, so that a change to either is seen through every hand.
    for hand in found:
        hand.phase, hand.seat.game = phase, phase.game
    return sorted(found, key=lambda hand: hand.seat.number)
