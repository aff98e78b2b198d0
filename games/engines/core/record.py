"""A finished game, whole, and the check that it was played fairly."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from games.engines.core import dice
from games.engines.core.contract import AnyEngine, EarlySteps, Result, Title
from games.engines.core.errors import ContentError, OptionError, OrderError
from games.engines.core.events import Event
from games.engines.core.options import Options
from games.engines.core.turn import parse_stored

RECORD_FORMAT = 1


class RecordedPhase(msgspec.Struct):
    label: str
    orders: dict[int, list[str]]  # by seat
    events: list[Event]


class Record(msgspec.Struct):
    format: int
    name: str
    title: str
    rules_version: int
    options: Options
    seats: list[str]
    seed: str
    seed_hash: str
    content: dict[str, object]
    content_hash: str
    phases: list[RecordedPhase]
    result: Result
    early_orders: dict[int, list[str]] = {}  # by seat, sent before the game began


class Difference(Exception):
    """The record is not what its seed and orders would give."""


def early_steps(engine: AnyEngine, orders: Mapping[int, Sequence[str]]) -> EarlySteps:
    return {seat: [parse_stored(engine, line) for line in lines] for seat, lines in orders.items()}


def content_document(record: Record) -> bytes:
    return msgspec.json.encode(record.content, order="sorted")


def check_rolls(record: Record) -> int:
    """Check the hashes and every die, which needs no rules. Gives the number of dice."""
    if dice.seed_hash(record.seed) != record.seed_hash:
        raise Difference("The seed does not match the hash that was published at the start.")
    if dice.fingerprint(content_document(record)) != record.content_hash:
        raise Difference("The cards and tracks do not match their hash.")
    counters: Counter[tuple[int, str]] = Counter()
    for number, phase in enumerate(record.phases, 1):
        for roll in (roll for event in phase.events for roll in event.rolls):
            # Counting here, not trusting the record's counter, shows up a roll that was skipped.
            stream = (roll.seat, roll.purpose)
            if roll.sides < 1 or roll != dice.roll(
                record.seed, *stream, counters[stream], roll.sides
            ):
                raise Difference(f"Phase {number} ({phase.label}) has a roll not from the seed.")
            counters[stream] += 1
    return counters.total()


def replay(title: Title, record: Record) -> None:
    """Play the orders again under today's rules, and compare every event and the result."""
    try:
        engine = title.engine(content_document(record))
        options = title.check(record.options, len(record.seats))
        early = early_steps(engine, record.early_orders)
        state = engine.setup(options, len(record.seats), record.seed, early)
    except (ContentError, OptionError, OrderError) as error:
        raise Difference(f"The game cannot be set up. {error}") from error
    for number, phase in enumerate(record.phases, 1):
        try:
            _replay_phase(engine, state, phase)
        except (OrderError, Difference) as error:
            raise Difference(f"Phase {number} ({phase.label}): {error}") from error
    if (result := engine.result(state)) is None or _scores(result) != _scores(record.result):
        raise Difference("The orders lead to a different result.")


def _scores(result: Result) -> Result:
    """Without the summaries, which a later release may word differently."""
    return replace(result, standings=[replace(s, summary="") for s in result.standings])


def _replay_phase(engine: AnyEngine, state: object, phase: RecordedPhase) -> None:
    turn_states = {seat: engine.turn_state(state, seat) for seat in engine.pending(state)}
    if not turn_states or turn_states.keys() != phase.orders.keys():
        raise Difference("other seats were due to act.")
    for seat, turn_state in turn_states.items():
        for line in phase.orders[seat]:
            engine.apply(state, turn_state, parse_stored(engine, line))
        if not engine.submitted(turn_state):
            raise Difference(f"seat {seat + 1} did not finish its turn.")
    if engine.resolve(state, turn_states) != phase.events:
        raise Difference("the orders lead to different events.")
