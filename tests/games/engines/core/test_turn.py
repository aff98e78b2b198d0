"""One seat's orders for one phase, tried on the race with its small set of cards."""

from random import Random

import pytest

from games.engines.core import lines
from tests.games.engines.steampunk_rally.table import Table, drafting, racing, venting

HAND = ["wheel", "boiler", "frame", "purse"]


def test_lines_apply_until_one_is_refused_and_the_rest_are_skipped():
    _, ada, _ = racing()
    report = ada.has("wheel", pool="h3 h6").sends(
        "use best heat on whe", "use h5 on wheel", "use h3 on wheel", "done"
    )
    assert [made.line for made in report.made] == ada.turn.steps == ["use h6 on wheel"]
    assert [refusal.line for refusal in report.refused] == ["use h5 on wheel"]
    assert report.skipped == ["use h3 on wheel", "done"]
    assert (ada.space, ada.turn.submitted) == (2, False)


def test_a_turn_with_nothing_left_to_decide_submits_without_done():
    _, ada, _ = racing()
    ada.has("wheel", pool="h3", bulb=False).orders("use h3 on wheel")
    assert ada.turn.steps == ["use h3 on wheel", "done"]


@pytest.mark.parametrize("left", [{"pool": "h3 h3"}, {"bulb": True}, {"stash": ["purse"]}])
def test_a_turn_with_something_left_to_decide_waits_for_done(left):
    _, ada, _ = racing()
    ada.has("wheel", **{"pool": "h3", "bulb": False} | left).orders("use h3 on wheel")
    assert not ada.turn.submitted


def test_a_second_done_is_harmless_and_another_step_is_refused():
    _, ada, _ = racing()
    ada.orders("done", "done")
    assert ada.turn.steps == ["done"]
    assert "Send 'undo' first" in ada.refused("bulb cogs")


def test_undo_takes_back_one_step_and_undo_all_every_one():
    _, ada, _ = racing()
    ada.has(pool="e1", cogs=4).orders("raise e1", "raise e2", "raise e3", "done")
    ada.orders("undo")
    assert (ada.pool, ada.turn.submitted) == (["e4"], False)
    ada.orders("undo")
    assert (ada.pool, ada.cogs) == (["e3"], 2)
    ada.orders("undo all")
    assert (ada.pool, ada.cogs, ada.turn.steps) == (["e1"], 4, [])
    assert "nothing to undo" in ada.refused("undo")


@pytest.mark.parametrize("rolls", ["reroll h1", "use h1 on boiler", "buy", "play head of steam"])
def test_undo_goes_back_to_the_last_roll_and_no_further(rolls):
    _, ada, _ = racing("coal-mine . finish .")
    ada.has("boiler", pool="h1 e1", cogs=5, stash=["head of steam"]).orders("raise e1", rolls)
    after_the_roll = ada.racer.copy()
    ada.orders("raise e2", "bulb cogs", "undo all")
    assert ada.racer == after_the_roll
    assert "seen a roll or a draw" in ada.refused("undo")
    assert "seen a roll or a draw" in ada.refused("undo all")


def test_undo_takes_back_a_pick_that_went_in_by_itself():
    _, ada, _ = drafting()
    ada.has(hand=HAND).orders("attach wheel")
    ada.orders("undo")
    assert (ada.turn.steps, ada.machine) == ([], ["ada motor"])


def test_a_new_pick_replaces_a_sealed_one():
    table, ada, _ = drafting()
    ada.has(hand=HAND).orders("attach wheel")
    ada.orders("sell boiler cogs")
    assert ada.turn.steps == ["sell boiler cogs", "done"]
    table.resolve()
    assert (ada.machine, ada.cogs) == (["ada motor"], 2)


def test_a_new_pick_undoes_the_later_steps_and_keeps_the_earlier():
    _, ada, _ = venting()
    ada.has("wheel: h2", hand=["frame"], stash=["sprint"])
    ada.orders("play sprint", "sell frame cogs", "vent h2", "done")
    ada.orders("attach frame")
    assert (ada.space, ada.cogs, ada.machine) == (2, 0, ["wheel h2", "frame"])


def test_a_refused_pick_leaves_the_sealed_one():
    _, ada, _ = drafting()
    ada.has(hand=HAND).orders("attach wheel")
    ada.refused("attach purse")
    assert ada.turn.steps == ["attach wheel", "done"]


def test_a_new_choice_of_inventor_replaces_a_sealed_one():
    player = Table().players[0]
    player.orders("inventor eve")
    player.orders("inventor gus")
    assert player.turn.steps == ["inventor gus", "done"]


def test_auto_finishes_the_turn_from_the_steps_made_and_is_kept_as_its_steps():
    _, ada, bob = racing()
    for player in (ada, bob):
        player.has("wheel", pool="h2 h6", cogs=1, bulb=False)
    ada.orders("raise h2", "auto")
    assert (ada.turn.steps[0], ada.turn.steps[-1]) == ("raise h2", "done")
    assert "auto" not in ada.turn.steps
    assert "already in" in ada.refused("auto")
    bob.orders(*ada.turn.steps)
    assert bob.space == ada.space


def test_try_previews_the_lines_after_it_and_applies_none():
    _, ada, _ = racing()
    ada.has("wheel", pool="h3 h6")
    report = ada.orders("use h3 on wheel", "try", "use h6 on wheel", "done")
    assert [made.line for made in report.tried] == ["use h6 on wheel", "done"]
    assert (ada.turn.steps, ada.space, ada.pool) == (["use h3 on wheel"], 1, ["h6"])


@pytest.mark.parametrize("line", ["try attach frame", "try undo", "try auto", "try attach purse"])
def test_try_leaves_a_sealed_pick_alone(line):
    _, ada, _ = drafting()
    ada.has(hand=HAND).orders("attach wheel")
    before = ada.turn.turn_state.copy()
    ada.sends(line)
    assert (ada.turn.turn_state, ada.turn.steps) == (before, ["attach wheel", "done"])


def test_try_reveals_no_real_roll_not_even_in_a_refusal():
    reports = []
    for face in range(1, 7):
        _, ada, _ = racing()
        ada.has("wheel", pool="h1", cogs=2).will_roll(2, face)
        ada.orders("reroll h1")
        reports.append(ada.sends("try", "reroll h2", "use h9 on wheel"))
        ada.orders("reroll h2")
        assert ada.pool == [f"h{face}"]
    assert reports[0].tried[0].events[0].rolls
    assert reports[0].refused
    assert all(report == reports[0] for report in reports)


def test_status_and_help_leave_the_turn_alone():
    table, ada, _ = drafting()
    ada.has(hand=HAND)
    ada.turn.apply_lines(lines.read("attach a\nstatus\nhelp", table.engine.parse).lines, Random(0))
    assert ada.turn.steps == ["attach wheel", "done"]
