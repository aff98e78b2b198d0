"""What every title must do, at every table. Each title has a `probe` module beside its tests."""

import os
import re
import subprocess
import sys
from random import Random

import msgspec
import pytest

from games.engines.core import lines, snapshots
from games.engines.core.errors import OrderError
from games.engines.core.events import seen_by
from games.engines.core.search import Searcher
from games.engines.core.turn import parse_stored
from games.engines.registry import TITLES
from tests import ROOT
from tests.games.engines.playthrough import every_table, play, probe, random_turn, tables_to_play

REPLAY = """
import sys, msgspec
from games.engines.core.record import Record, check_rolls, replay
from games.engines.registry import TITLES
record = msgspec.json.decode(sys.stdin.buffer.read(), type=Record)
check_rolls(record)
replay(TITLES[record.title], record)
assert "django" not in sys.modules
print(len(record.phases))
"""


def table_name(table):
    title, chosen, seats = table
    return "-".join([title, *(value for _, value in chosen), str(seats)])


def tables_with_marks():
    """`make quick` plays only the first table of each title."""
    seen = set()
    for table in tables_to_play():
        marks = [pytest.mark.slow(reason="whole games")] if table[0] in seen else []
        seen.add(table[0])
        yield pytest.param(table, marks=marks)


# The scope keeps a table's tests together, so one worker plays its game, once.
@pytest.fixture(scope="module", params=list(tables_with_marks()), ids=table_name)
def game(request):
    return play(*request.param)


def turn_state_after(game, state, seat, steps):
    turn_state = game.engine.turn_state(state, seat)
    for line in steps:
        game.engine.apply(state, turn_state, parse_stored(game.engine, line))
    return turn_state


def positions(game):
    for phase, seat, made in game.positions:
        state, steps = game.state(phase), game.record.phases[phase].orders[seat]
        yield state, seat, turn_state_after(game, state, seat, steps[:made])


def awkward_steps(game, rng):
    """The title's own list, and steps that were legal somewhere else in the game."""
    made = [line for p in game.record.phases for steps in p.orders.values() for line in steps]
    chosen = [*probe(game.title).LINES, *rng.sample(made, 10)]
    return [parse_stored(game.engine, line) for line in chosen]


def refusal(game, state, turn_state, step):
    try:
        game.engine.apply(state, turn_state, step)
    except OrderError as error:
        return error.reason, str(error)
    return None


def test_random_play_ends_with_a_place_for_every_seat(game):
    standings = game.record.result.standings
    assert sorted(standing.seat for standing in standings) == list(range(len(game.record.seats)))
    assert standings[0].place == 1
    assert game.engine.pending(game.state(-1)) == []
    assert game.engine.result(game.state(-2)) is None


def test_labels_and_summaries_are_phrases_that_the_title_can_word(game):
    labels = [game.engine.moment(game.state(n)).label for n in range(len(game.record.phases))]
    for words in (*labels, *(standing.summary for standing in game.record.result.standings)):
        assert isinstance(words, dict)
        assert game.title.in_words(msgspec.json.decode(msgspec.json.encode(words)))


def test_every_offered_choice_is_accepted_and_changes_only_the_draft(game):
    for state, _, turn_state in positions(game):
        before = snapshots.dump(game.title, state)
        choices = game.engine.choices(state, turn_state)
        assert bool(choices) != game.engine.submitted(turn_state)
        for step in choices:
            assert refusal(game, state, game.copy(turn_state), step) is None
        assert snapshots.dump(game.title, state) == before


def test_a_refused_step_changes_nothing(game):
    rng, refused = Random(1), 0
    for state, _, turn_state in positions(game):
        before, working = snapshots.dump(game.title, state), game.copy(turn_state)
        for step in awkward_steps(game, rng):
            if refusal(game, state, working, step):
                assert working == turn_state
                refused += 1
            else:
                working = game.copy(turn_state)
        assert snapshots.dump(game.title, state) == before
    assert refused


def test_states_drafts_and_events_round_trip(game):
    for state, _, turn_state in positions(game):
        for value in (state, turn_state):
            stored = snapshots.dump(game.title, value)
            assert snapshots.load(game.title, stored, type(value)) == value
    for phase in game.record.phases:
        assert snapshots.load_events(snapshots.dump_events(phase.events)) == phase.events


def test_notation_round_trips_through_the_reader(game):
    for state, _, turn_state in positions(game):
        for step in game.engine.choices(state, turn_state):
            reading = lines.read(game.engine.format(step), game.engine.parse)
            assert [line.order for line in reading.lines] == [step]


def test_cards_are_conserved(game):
    count, box = probe(game.title).cards_in_play, probe(game.title).cards_in_the_box(game.engine)
    for phase in range(len(game.states)):
        assert count(game.engine, game.state(phase)) == box
    for state, _, turn_state in positions(game):
        assert count(game.engine, state, turn_state) == box


def test_any_order_of_arrival_gives_the_same_outcome(game):
    rng = Random(2)
    for number in sorted({phase for phase, _, _ in game.positions}):
        state, phase = game.state(number), game.record.phases[number]
        arrivals = [seat for seat, steps in phase.orders.items() for _ in steps]
        rng.shuffle(arrivals)
        steps = {seat: iter(made) for seat, made in phase.orders.items()}
        turn_states = {
            seat: game.engine.turn_state(state, seat) for seat in dict.fromkeys(arrivals)
        }
        for seat in arrivals:
            game.engine.apply(
                state, turn_states[seat], parse_stored(game.engine, next(steps[seat]))
            )
        assert game.engine.resolve(state, turn_states) == phase.events
        assert state == game.state(number + 1)


def test_secrets_change_no_observation_choice_refusal_or_bots_move(game):
    engine, rng = game.engine, Random(3)

    def all_that_shows(state, seat, turn_state, steps):
        seen, choices = engine.observe(state, seat, turn_state), engine.choices(state, turn_state)
        refusals = [refusal(game, state, game.copy(turn_state), step) for step in steps]
        bots = game.title.bots.values() if choices else ()
        # A short search runs the same code as a long one.
        bots = [bot.at(bot.effort // 3) if isinstance(bot, Searcher) else bot for bot in bots]
        moves = [bot(engine, seen, choices, Random(0)) for bot in bots]
        return seen, engine.observe(state, None), choices, refusals, moves

    for state, seat, turn_state in list(positions(game))[:15]:
        other = game.copy(state)
        probe(game.title).redeal(engine, other, seat, rng)
        assert other != state
        for rival in set(engine.pending(other)) - {seat}:
            random_turn(game.title, engine, other, rival, rng)
        steps = awkward_steps(game, rng)
        assert all_that_shows(other, seat, turn_state, steps) == all_that_shows(
            state, seat, turn_state, steps
        )


def test_a_spectator_sees_no_seats_secrets(game):
    for state, _, _ in positions(game):
        before = game.engine.observe(state, None)
        assert game.record.seed.encode() not in msgspec.json.encode(before)
        probe(game.title).redeal(game.engine, state, None, Random(4))
        assert game.engine.observe(state, None) == before


def test_an_imagined_state_holds_every_card_looks_the_same_and_can_be_played_on(game):
    engine, rng, title = game.engine, Random(5), probe(game.title)
    for state, seat, turn_state in list(positions(game))[:20]:
        seen = engine.observe(state, seat, turn_state)
        imagined, working = engine.imagine(seen, rng)
        assert title.cards_in_play(engine, imagined, working) == title.cards_in_the_box(engine)
        assert engine.observe(imagined, seat, working) == seen
        assert engine.choices(imagined, working) == engine.choices(state, turn_state)
        while choices := engine.choices(imagined, working):
            engine.apply(imagined, working, choices[0])
        rivals = [n for n in engine.pending(imagined) if n != seat]
        turn_states = {
            n: random_turn(game.title, engine, imagined, n, rng).turn_state for n in rivals
        }
        engine.resolve(imagined, turn_states | {seat: working})
        assert title.cards_in_play(engine, imagined) == title.cards_in_the_box(engine)
        assert engine.observe(state, seat, turn_state) == seen


def test_every_event_can_be_told_to_those_who_may_see_it(game):
    events = [event for phase in game.record.phases for event in phase.events]
    for viewer in (None, 0, len(game.record.seats) - 1):
        told = [game.engine.tell(e, game.record.seats, viewer) for e in seen_by(events, viewer)]
        assert all(line.text[0].isupper() and line.text.endswith(".") for line in told if line)
        assert any(told)


def test_any_stretch_of_a_game_is_summed_up_in_a_few_whole_sentences(game):
    names = game.record.seats
    for viewer in (None, 0, len(names) - 1):
        phases = [seen_by(phase.events, viewer) for phase in game.record.phases]
        news = [game.engine.recap(phases[n : n + 3], names, viewer) for n in range(len(phases))]
        story = game.engine.recap_game(phases, names, viewer)
        glances = [game.engine.recap_briefly([phase], names, viewer) for phase in phases]
        assert any(news)
        assert any(glances)
        assert game.engine.recap_briefly([], names, viewer) == []
        assert len(story) <= 10
        assert game.engine.recap([], names, viewer) == []
        for lines_told in (*news, *glances, story):
            assert len(set(lines_told)) == len(lines_told)
            assert all(re.fullmatch(r"[A-Z0-9].*[.!]", line) for line in lines_told)


def test_the_record_replays_to_the_same_result_in_a_fresh_process(subprocesses, game):
    replayed = subprocess.run(
        [sys.executable, "-c", REPLAY],
        input=msgspec.json.encode(game.record),
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert replayed.stdout.strip() == b"%d" % len(game.record.phases), replayed.stderr.decode()


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_there_is_a_migration_from_every_earlier_format(title):
    assert sorted(title.migrations) == list(range(1, title.format_version))


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_every_mix_and_every_seat_count_is_played(title):
    played = [(chosen, seats) for name, chosen, seats in tables_to_play() if name == title.id]
    assert dict(played).keys() == dict(every_table(title)).keys()
    assert {seats for _, seats in played} == {seats for _, seats in every_table(title)}
