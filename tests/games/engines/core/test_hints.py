"""A hint is worked out in an invented state, and must hold in the real one."""

from random import Random

import pytest

from games.engines import registry
from games.engines.core import lines
from games.engines.core.hints import suggest
from games.engines.core.turn import Turn

PHASES = 16
TITLES = pytest.mark.parametrize("title", registry.TITLES.values(), ids=registry.TITLES)


@TITLES
@pytest.mark.parametrize("bot", ["steady", "random"])
def test_playing_a_hint_does_what_it_said_and_it_stops_where_chance_comes_in(title, bot):
    options = title.check(title.presets[-1].options if title.presets else {}, 2)
    engine, rng = title.engine(title.content(options)), Random(0)
    state = engine.setup(options, 2, "hints")
    for _ in range(PHASES):
        turns = [Turn.open(title, engine, state, seat) for seat in engine.pending(state)]
        for turn in turns:
            while not turn.submitted:
                seen, fixed = engine.observe(state, turn.seat, turn.turn_state), turn.fixed
                steps, ends_turn = suggest(engine, title.bot(bot), seen, turn.seat, rng)
                last = len(turn.steps) + len(steps)
                reading = lines.read("; ".join(step.line for step in steps), engine.parse)
                report = turn.apply_lines(reading.moves, rng)
                assert (reading.misses, report.refused) == ([], [])
                for said, made in zip(steps, report.made, strict=True):
                    assert said.line == made.line
                    assert list(said.events) == list(made.events[: len(said.events)])
                assert turn.fixed in (fixed, last)
                assert turn.submitted if ends_turn else turn.fixed == last
        if turns:
            engine.resolve(state, {turn.seat: turn.turn_state for turn in turns})


@TITLES
@pytest.mark.parametrize(
    "prose",
    ["Thanks for the hint!", "Hint: I want steam", "Hint:", "Hint, hint", "Take the hint, Bea"],
)
def test_hint_in_prose_stays_prose(title, prose):
    assert not lines.read(prose, title.fullest_engine().parse).asks(lines.Command.HINT)
