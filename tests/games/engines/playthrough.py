"""Whole games of any title, played at random and kept for the conformance suite to look into."""

import os
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from itertools import product
from random import Random

import msgspec

from games.engines.core import dice, snapshots
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.record import RECORD_FORMAT, Record, RecordedPhase
from games.engines.core.turn import Turn
from games.engines.registry import TITLES

MOST_PHASES = 1_000
POSITIONS = 30


def probe(title):
    return import_module(f"tests.games.engines.{title.id.replace('-', '_')}.probe")


def tables():
    """Every title, with every legal mix of its main options, at every seat count and solo."""
    return ((title.id, *table) for title in TITLES.values() for table in every_table(title))


def tables_to_play():
    """Every mix and every seat count of each title. RALLY_TEST_LONG crosses them."""
    if os.environ.get("RALLY_TEST_LONG"):
        return list(tables())
    return [(title.id, *t) for title in TITLES.values() for t in rotation(list(every_table(title)))]


def every_table(title):
    crossed = [option for option in title.options if option.name in probe(title).CROSSED]
    counts = [*[1] * title.solo, *title.seats]
    for *values, seats in product(*(option.values for option in crossed), counts):
        chosen = tuple(zip((option.name for option in crossed), values, strict=True))
        if is_legal(title, dict(chosen), seats):
            yield chosen, seats


def rotation(matrix):
    """Each mix at the seat count used least so far, then any count that is still missing."""
    # Taken in order, an option that alternates would meet only odd or only even counts.
    shuffled = Random(0).sample(matrix, len(matrix))
    used, picked = Counter(), set()
    for mix in dict.fromkeys(chosen for chosen, _ in shuffled):
        seats = min((seats for chosen, seats in shuffled if chosen == mix), key=used.__getitem__)
        used[seats] += 1
        picked.add((mix, seats))
    picked.update({seats: (mix, seats) for mix, seats in shuffled if not used[seats]}.values())
    return [table for table in matrix if table in picked]


def is_legal(title, options, seats):
    try:
        title.check(options, seats)
    except OptionError:
        return False
    return True


def with_the_rest(title, chosen, seats, rng):
    options = dict(chosen)
    for option in (option for option in title.options if option.name not in options):
        values = [v for v in option.values if is_legal(title, options | {option.name: v}, seats)]
        most = min(option.most or 0, len(values))
        options[option.name] = rng.sample(values, most) if option.most else rng.choice(values)
    return title.check(options, seats)


@dataclass
class Playthrough:
    title: Title
    engine: object
    record: Record
    states: list[bytes]  # as each phase opened, and at the end
    positions: list[tuple[int, int, int]]  # a sample: phase, seat, and steps made

    def state(self, phase):
        return snapshots.load(self.title, self.states[phase], self.engine.state_type)

    def copy(self, value):
        return msgspec.json.decode(msgspec.json.encode(value), type=type(value))


@lru_cache(maxsize=4)
def play(title_id, chosen, seats):
    title = TITLES[title_id]
    seed = f"{title_id} {chosen} {seats}"
    rng = Random(seed)
    options = with_the_rest(title, chosen, seats, rng)
    content = title.content(options)
    engine = title.engine(content)
    state = engine.setup(options, seats, seed)
    states, phases = [snapshots.dump(title, state)], []
    while engine.pending(state) and len(phases) < MOST_PHASES:
        label = title.in_words(engine.moment(state).label)
        turns = [random_turn(title, engine, state, seat, rng) for seat in engine.pending(state)]
        events = engine.resolve(state, {turn.seat: turn.turn_state for turn in turns})
        phases.append(RecordedPhase(label, {turn.seat: turn.steps for turn in turns}, events))
        states.append(snapshots.dump(title, state))
    record = Record(
        format=RECORD_FORMAT,
        name="a-test",
        title=title.id,
        rules_version=title.rules_version,
        options=options,
        seats=[f"Player {seat + 1}" for seat in range(seats)],
        seed=seed,
        seed_hash=dice.seed_hash(seed),
        content=msgspec.json.decode(content),
        content_hash=dice.fingerprint(content),
        phases=phases,
        result=engine.result(state),
    )
    positions = [
        (number, seat, made)
        for number, phase in enumerate(phases)
        for seat, steps in phase.orders.items()
        for made in range(len(steps) + 1)
    ]
    sample = [positions[0], *rng.sample(positions, min(POSITIONS, len(positions)))]
    return Playthrough(title, engine, record, states, sample)


def random_turn(title, engine, state, seat, rng):
    def bot(engine, seen, choices, rng):
        # Now and then any step at all, to reach those that even the random bot avoids.
        if rng.random() < 0.05:
            return rng.choice(choices)
        return title.bot("random")(engine, seen, choices, rng)

    turn = Turn.open(title, engine, state, seat)
    turn.play_out(bot, rng)
    return turn
