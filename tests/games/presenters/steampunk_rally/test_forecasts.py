"""What a page or a mail says will happen at the end of a Race is what happens."""

from collections import Counter
from random import Random

import pytest

from games.engines.core.contract import Done
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.dice import dice_in_words
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.email.plans import outcome_of
from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally.small_set import SALE, part
from tests.games.engines.steampunk_rally.table import racing

NAMES = ["Ada", "Bea", "Cy"]
GAMES = 6  # for each course and table
FORECASTS = {
    "stored": "You will store",
    "washed-out": "The canal will wash",
    "scrapped": "Damage will cost you",
    "stranded": "will fall off as well",
    "exploded": "will explode",
    "fell-short": "will fall back",
    "met-event": "Here you will",
}


def shown(engine, state, turn_state):
    seen = engine.observe(state, turn_state.seat, turn_state)
    return (
        RallyPresenter(engine)
        .board(seen, engine.choices(state, turn_state), NAMES)
        .position.controls
    )


def words(controls):
    return " ".join([*controls.warnings, *(note.heading for note in controls.notes)])


def races(options, bots, seed):
    """For each Race that no rival's card touched: what was said, and the events that ended it."""
    options = TITLE.check(options, len(bots))
    engine, rng = TITLE.engine(TITLE.content(options)), Random(seed)
    state = engine.setup(options, len(bots), seed)
    while engine.result(state) is None and state.round < 12:
        turn_states, said = (
            {seat: engine.turn_state(state, seat) for seat in engine.pending(state)},
            {},
        )
        for seat, turn_state in turn_states.items():
            while not engine.submitted(turn_state):
                seen, choices = (
                    engine.observe(state, seat, turn_state),
                    engine.choices(state, turn_state),
                )
                step = TITLE.bot(bots[seat])(engine, seen, choices, rng)
                if state.racing and isinstance(step, Done):
                    end = Actor(engine.content, state, turn_state)
                    said[seat] = words(shown(engine, state, turn_state)), outcome_of(end, end)
                engine.apply(state, turn_state, step)
        struck = {
            n for turn_state in turn_states.values() for s in turn_state.strikes for n in s.targets
        }
        made = {id(event) for turn_state in turn_states.values() for event in turn_state.events}
        events = [event for event in engine.resolve(state, turn_states) if id(event) not in made]
        for seat in said.keys() - struck if not state.last_chance else ():
            ending = {}
            for event in (event for event in events if event.seat == seat):
                # What an artifact or a tripod goes on to do is not forecast.
                if "met-event" not in ending:
                    ending.setdefault(event.kind, event.facts)
            yield *said[seat], ending, state.racers[seat]


def as_forecast(kind, facts):
    match kind:
        case "stored":
            return f"You will store {dice_in_words(facts[0].split())}"
        case "washed-out":
            return f"The canal will wash {facts[0]} off {facts[1]}"
        case "scrapped":
            return f"Damage will cost you {listed(facts)}."
        case "stranded":
            return f"{listed(facts)} will fall off as well"
    return FORECASTS[kind]


@pytest.mark.slow(reason="whole games")
def test_in_bots_games_every_forecast_comes_true_and_nothing_comes_unforecast():
    met = Counter()
    courses = [
        {"track": "hoverdrome"},
        {"edition": "atomic", "track": "mars", "events": "on"},
        {"edition": "fusion", "track": "machu-picchu", "events": "on"},
    ]
    tables = [["steady", "random", "steady"], ["steady"], ["random"]]
    games = [(c, t, f"forecasts/{n}") for c in courses for t in tables for n in range(GAMES)]
    for game in games:
        for text, plan, ending, racer in races(*game):
            towed = "towed" in ending
            for kind, forecast in FORECASTS.items():
                if kind in ending and not (kind == "met-event" and towed):
                    met[kind] += 1
                    assert as_forecast(kind, ending[kind]) in text, (game, ending)
                elif not (kind == "exploded" and towed):
                    assert forecast not in text, (game, ending)
            if "met-event" not in ending:
                assert (plan.cogs, plan.gauge) == (racer.cogs, racer.gauge), (game, ending)
    assert set(met) >= set(FORECASTS) - {"stranded"}, met


@pytest.fixture
def kettle_about_to_go():
    """Steam has most slots until the Kettle is lost, and then heat has."""
    copper = [
        part("Kettle", "2 steam", 2, "motion"),
        part("Stove", "heat", 2, "motion"),
        part("Shelf", storage=1),
    ]
    table, ada, _ = racing(copper=[card | SALE | {"copies": 20} for card in copper])
    ada.has("kettle", "stove", "shelf", pool="h1 s1", gauge=-1).orders("scrap kettle")
    return table, ada


def test_the_die_to_store_is_forecast_after_damage(kettle_about_to_go):
    table, ada = kettle_about_to_go
    [note] = shown(table.engine, table.state, ada.turn.turn_state).notes
    assert note.heading.startswith("You will store 1 heat die")
    table.resolve()
    assert "Ada stored 1 heat die." in table.story()


def test_the_other_die_can_still_be_chosen(kettle_about_to_go):
    table, ada = kettle_about_to_go
    [offer] = shown(table.engine, table.state, ada.turn.turn_state).notes[0].offers
    assert offer.label == "Store 1 steam die"
    ada.orders(offer.line)
    table.resolve()
    assert "Ada stored 1 steam die." in table.story()


def test_a_part_that_will_fall_off_takes_its_storage_with_it():
    copper = [part("Shelf", storage=1, valves="bottom") | SALE | {"copies": 40}]
    table, ada, _ = racing(cockpit="right", copper=copper)
    ada.has("elbow", "shelf", pool="h1", gauge=-1).orders("scrap elbow")
    controls = shown(table.engine, table.state, ada.turn.turn_state)
    assert "Shelf will fall off as well" in words(controls)
    assert not controls.notes
    table.resolve()
    assert not {"stored"} & {event.kind for event in table.events}
