"""What the page promises before a step is made."""

import pytest

from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally.table import FORK, racing


def board(table, player, earlier=None):
    choices = table.engine.choices(table.state, player.turn.turn_state)
    return RallyPresenter(table.engine).board(player.sees, choices, ["Ada", "Abe"], earlier)


def test_an_offer_that_reaches_a_fork_says_what_each_branch_would_do():
    table, ada, _ = racing(FORK)
    ada.has("wheel", pool="h6 h3")
    offers = [
        offer for group in board(table, ada).position.controls.groups for offer in group.offers
    ]
    offer = next(offer for offer in offers if offer.line == "use h6 h3 on wheel")
    ada.orders(offer.line, "go left")
    assert offer.outcome.startswith(f"left: {ada.sees.racers[0].to_go} to go, gauge -4; right: ")
    assert offer.warning == "left: you would explode in the Damage Phase"


@pytest.mark.parametrize(
    ("gauge", "warning"),
    [
        (2, "if you do not pay: 1 part to scrap"),
        (-2, "either way, you would explode in the Damage Phase"),
    ],
)
def test_an_offer_that_reaches_a_toll_says_what_is_paid_and_which_way_does_harm(gauge, warning):
    table, ada, _ = racing(". glaciers 1 . . . finish .")
    ada.has("wheel", pool="h6 h1", gauge=gauge)
    groups = board(table, ada).position.controls.groups
    [offer] = [o for group in groups for o in group.offers if o.line == "use h6 on wheel"]
    assert offer.outcome.startswith("if you pay 1 heat die at the Glaciers: 4 to go")
    assert "; if not: 4 to go" in offer.outcome
    assert offer.warning == warning


def test_a_pawn_is_shown_coming_by_the_branch_that_it_took():
    table, ada, abe = racing(FORK)
    earlier = ada.sees
    ada.has("wheel", pool="h6 h3").orders("use h6 h3 on wheel, right")
    shown = board(table, ada, earlier)
    track = shown.page.track
    trails = {pawn.racer.seat: pawn.trail for pawn in track.pawns}
    points = trails[ada.seat].points.split()
    passed = [each.number for each in track.drawing.spaces if f"{each.x},{each.y - 19}" in points]
    assert {table.engine.content.track(table.state.route)[n].branch for n in passed} == {
        "",
        "right",
    }
    assert trails[abe.seat] is None
    assert sorted(racer.initial for racer in shown.position.racers) == ["Ab", "Ad"]
