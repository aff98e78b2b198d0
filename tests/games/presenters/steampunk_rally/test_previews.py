"""The short cuts that a page takes in trying a step change nothing that it says of it."""

from random import Random

import pytest

from games.engines.core.simulation.survey import batch_of
from games.engines.core.turn import parse_stored
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.guessing import imagine
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.offers import preview
from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally.small_set import SALE, part
from tests.games.engines.steampunk_rally.table import racing


def turns(options):
    batch = batch_of(TITLE, options, ["steady"] * 3, 1, "previews")
    engine, bot, rng = TITLE.engine(batch.content), TITLE.bot("steady"), Random(0)
    state = engine.setup(batch.options, 3, batch.seed)
    while engine.result(state) is None:
        turn_states = {seat: engine.turn_state(state, seat) for seat in engine.pending(state)}
        for seat, turn_state in turn_states.items():
            while not engine.submitted(turn_state):
                seen, choices = (
                    engine.observe(state, seat, turn_state),
                    engine.choices(state, turn_state),
                )
                if seat == 0:
                    yield engine, seen, choices
                engine.apply(state, turn_state, bot(engine, seen, choices, rng))
        engine.resolve(state, turn_states)


@pytest.mark.parametrize("track", ["hoverdrome", "mars"])
def test_a_sketched_state_gives_the_offers_of_a_whole_one(monkeypatch, track):
    def offered(engine, seen, choices):
        controls = (
            RallyPresenter(engine).board(seen, choices, ["Ada", "Bea", "Cy"]).position.controls
        )
        return controls.groups, controls.question, controls.warnings, controls.sale_bonus

    moves = 0
    for turn in turns({"edition": "atomic", "track": track}):
        quick = offered(*turn)
        with monkeypatch.context() as whole:
            content = turn[0].content
            whole.setattr(preview, "sketch", lambda seen, c=content: imagine(c, seen, Random(0)))
            whole.setattr(preview, "_TrialActor", Actor)
            assert offered(*turn) == quick
        moves += any(offer.lands for group in quick[0] for offer in group.offers)
    assert moves > 5


@pytest.mark.parametrize(
    ("parts", "line"),
    [
        (("kite", "meter"), "bulb kite first, meter first"),
        (("spark",), "use h2 on spark, overcharge"),
    ],
)
def test_a_crowds_cogs_count_towards_what_fires_next(parts, line):
    copper = [
        part("Kite", needs="bulb", effect="motion", valves="left right"),
        part("Meter", needs="bulb", effect="motion per cog", valves="left"),
        part("Spark", "heat", 2, "motion", overcharge="motion per cog"),
    ]
    copper = [card | SALE | {"copies": 20} for card in copper]
    table, ada, _ = racing(". crowd . . . . . . . finish .", cockpit="right", copper=copper)
    ada.has(*parts, pool="h2")
    choices = table.engine.choices(table.state, ada.turn.turn_state)
    previewer = preview.Previewer(table.engine.content, ada.sees, choices, ["Ada", "Bob"])
    ada.orders(line)
    [step] = (parse_stored(table.engine, made) for made in ada.turn.steps)
    assert previewer.offer(step, "").lands == ada.space > 1
