"""Seeded fuzzing: odd lines and steps, on crowded tables."""

from random import Random

import pytest

from games.engines.core import lines
from games.engines.core.contract import Done
from games.engines.core.errors import OrderError
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.rules import steps
from games.engines.steam_works.rules.state import Device
from tests.games.engines.steam_works.table import Table

ENGINE = Table().engine
TILES, WORKSHOP = list(ENGINE.content.tiles), ENGINE.content.workshop
SOURCES = [tile for tile in TILES if ENGINE.content.tiles[tile].role == "source"]
VERBS = "persona use pass take draw peek keep build layout add activate pay discard skip"
ODD = """0 1 2 3 9 007 999 1000 ٣ ² ½ ⑦ ൧ ፩ x2 2x 1a 2b 1zz 0a p0 p1 p4 p99 p٢ a1 d6 d9 e1 a0
with without to at for layout show layouts automaton mechanic and , : £ eva a b ii"""
WORDS = [*ODD.split(), "9" * 900]


def crowded(rng):
    """Large devices of any tiles, full belts and a full supply."""
    persona = f"{rng.choice(sorted(ENGINE.content.personas))} {rng.choice('abb')}"
    table = Table(rng.choice([2, 3]), persona, age=3)
    for _ in range(3):
        parts = WORKSHOP.builds(tuple(sorted([rng.choice(SOURCES), "converter"]))).all[0]
        for tile in rng.choices([*TILES, *["iterator"] * 5], k=8):
            parts = rng.choice(WORKSHOP.additions(parts, tile).all or [parts])
        table.works.devices.append(Device(rng.randrange(2), parts))
    table.belt("c", " ".join(table.state.stacks[1][:3])).belt("d", "- chrome - gears")
    table.hold(" ".join(rng.choices(POWERS, k=3) + rng.choices(TILES, k=3)))
    table.me.money, table.me.sent = rng.randrange(8), rng.randrange(2)
    return table.state


def positions(seed, tables):
    """Each draft of a random turn, with its choices."""
    rng = Random(seed)
    for _ in range(tables):
        state = crowded(rng)
        turn_state = ENGINE.turn_state(state, 0)
        for _ in range(200):
            if not (choices := ENGINE.choices(state, turn_state)):
                break
            yield state, turn_state, choices
            ENGINE.apply(state, turn_state, rng.choice(choices[:-1] or choices))
        assert ENGINE.submitted(turn_state), "a turn that never declines anything must still end"


def outcome(state, turn_state, step):
    after = turn_state.copy()
    try:
        applied = ENGINE.apply(state, after, step)
    except OrderError:
        assert after == turn_state, step
        return None
    again = turn_state.copy()
    ENGINE.apply(state, again, ENGINE.parse(ENGINE.format(applied.step)) or Done())
    assert again == after, step
    for player in after.works.players:
        assert min(player.money, *player.sources.values()) >= 0, step
    return applied.step, after


def typed(rng):
    words = (rng.choice(rng.choice([WORDS, WORDS, TILES])) for _ in range(rng.randrange(4)))
    return " ".join([rng.choice(VERBS.split()), *words])


def test_any_line_is_prose_a_miss_or_a_step_that_stands_or_is_refused_without_a_trace():
    rng = Random(0)
    readings = [lines.read(typed(rng), ENGINE.parse) for _ in range(1500)]
    orders = list(dict.fromkeys(line.order for reading in readings for line in reading.lines))
    assert all(ENGINE.parse(ENGINE.format(step)) == step for step in orders)
    stood = [
        bool(outcome(state, turn_state, step))
        for state, turn_state, _ in positions(1, 12)
        for step in rng.sample(orders, 60)
    ]
    assert set(stood) == {True, False}


def candidates(rng, state, turn_state):
    me = turn_state.works.players[0]
    held = [*me.tiles, *POWERS, *POWERS]
    spaces = [f"{number}{letter}" for number in range(1, 5) for letter in "abc"]
    yield from (
        steps.Use(s, automaton) for s in [*spaces, "p1", "p4"] for automaton in (False, True)
    )
    yield from (steps.Pass(), steps.Pass(automaton=True))
    if not turn_state.stage:
        return  # An action here is short for a `use` and that action.
    yield from map(steps.TakeSource, POWERS)
    yield from (steps.Take(at=f"{belt}{column}") for belt in "abcd" for column in range(1, 7))
    yield from (steps.Draw(age, peek) for age in (1, 2, 3) for peek in (False, True))
    yield from (steps.Add(tile, device) for tile in dict.fromkeys(held) for device in (1, 2, 3))
    yield from map(steps.Activate, spaces)
    yield from map(steps.Pay, range(5))
    yield from map(steps.Keep, turn_state.peeked)
    for size in [1, 2, 3, 4] * 5:
        tiles = tuple(sorted(rng.sample(held, size)))
        yield from (steps.Build(tiles), steps.Discard(tiles))


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_accepted_is_offered_and_whatever_is_offered_is_accepted(seed):
    rng, accepted = Random(seed), set()
    for state, turn_state, choices in positions(seed, 15):
        assert all(
            outcome(state, turn_state, step) for step in rng.sample(choices, min(8, len(choices)))
        )
        for step in candidates(rng, state, turn_state):
            if not (made := outcome(state, turn_state, step)):
                continue
            pinned, after = made
            accepted.add(type(step))
            only_confirms = after.works == turn_state.works and after.tasks == turn_state.tasks
            round_again = isinstance(step, steps.Pay) and pinned.by == "alarm" and step.money > 1
            assert pinned in choices or only_confirms or round_again, pinned
    assert len(accepted) >= 7
