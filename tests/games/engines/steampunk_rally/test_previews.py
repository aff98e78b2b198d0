"""The short cuts that a page takes in trying a step change nothing that it says of it."""

from random import Random

import pytest

from games.engines.core.survey import batch_of
from games.engines.steampunk_rally.board import offers
from games.engines.steampunk_rally.observation import imagine
from games.engines.steampunk_rally.seat import Seat
from games.engines.steampunk_rally.title import TITLE


def turns(options):
    batch = batch_of(TITLE, options, ["steady"] * 3, 1, "previews")
    engine, bot, rng = TITLE.engine(batch.content), TITLE.bot("steady"), Random(0)
    state = engine.setup(batch.options, 3, batch.seed)
    while engine.result(state) is None:
        drafts = {seat: engine.draft(state, seat) for seat in engine.pending(state)}
        for seat, draft in drafts.items():
            while not engine.submitted(draft):
                seen, choices = engine.observe(state, seat, draft), engine.choices(state, draft)
                if seat == 0:
                    yield engine, seen, choices
                engine.apply(state, draft, bot(engine, seen, choices, rng))
        engine.resolve(state, drafts)


@pytest.mark.parametrize("track", ["hoverdrome", "mars"])
def test_a_sketched_state_gives_the_offers_of_a_whole_one(monkeypatch, track):
    def offered(engine, seen, choices):
        controls = engine.present(seen, choices, ["Ada", "Bea", "Cy"]).controls
        assert controls.headings == [group.heading for group in controls.groups]
        return controls.groups, controls.question, controls.warnings, controls.sale_bonus

    moves = 0
    for turn in turns({"edition": "atomic", "track": track}):
        quick = offered(*turn)
        with monkeypatch.context() as whole:
            content = turn[0].content
            whole.setattr(offers, "sketch", lambda seen, c=content: imagine(c, seen, Random(0)))
            whole.setattr(offers, "_Preview", Seat)
            assert offered(*turn) == quick
        moves += any(offer.lands for group in quick[0] for offer in group.offers)
    assert moves > 5
