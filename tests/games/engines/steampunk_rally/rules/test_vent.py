import pytest

from tests.games.engines.steampunk_rally.table import drafting, venting


def clogged(*parts, **position):
    table, ada, _ = venting()
    ada.has(*parts, hand=["frame"], **position).orders("sell a dice")
    return table, ada


def test_a_cog_vents_two_pips_and_a_die_at_nothing_comes_off():
    _, ada = clogged("wheel: h4 h6", cogs=3)
    ada.orders("vent h4")
    assert (ada.machine, ada.cogs) == (["wheel h6"], 1)
    ada.orders("vent h6 by 2")
    assert (ada.machine, ada.cogs) == (["wheel h4"], 0)


def test_a_cog_vents_two_dice_by_one_pip_each():
    _, ada = clogged("wheel: h1", "fan: s3", cogs=1)
    ada.orders("vent h1", "vent s3 by 1")
    assert (ada.machine, ada.cogs) == (["wheel", "fan s2"], 0)


def test_a_spare_pip_lasts_only_for_the_turn():
    table, ada = clogged("wheel: h1 h1", cogs=1)
    ada.orders("vent h1")
    table.play_to("R3 pick 4")
    assert "you have 0 cogs" in ada.sends("sell a dice", "vent h1").refused[0].message


def test_venting_more_than_the_cogs_allow_is_refused_with_what_is_in_reach():
    _, ada = clogged("wheel: h5", cogs=2)
    assert "'vent h5 by 4' is in reach" in ada.refused("vent h5")


def test_the_vent_phase_is_skipped_in_round_one():
    _, ada, _ = venting(round=1)
    ada.has("wheel: h2", cogs=3, stash=["storm"])
    assert "from round 2" in ada.sends("sell a dice", "vent h2").refused[0].message
    assert "from round 2" in ada.refused("play storm")


def test_venting_comes_with_the_last_pick_and_after_it():
    _, ada, _ = drafting(pick=3)
    assert "with the last pick" in ada.has("wheel: h2", cogs=1).refused("vent h2")
    _, ada, _ = venting()
    assert "Put the pick first" in ada.has("wheel: h2", cogs=1).refused("vent h2")


def test_cogs_from_the_last_pick_can_vent():
    _, ada, _ = venting()
    ada.has("wheel: h4").orders("sell a cogs", "vent h4")
    assert ada.machine == ["wheel"]
    assert ada.turn.submitted


def test_stored_dice_cannot_be_vented():
    _, ada, _ = venting()
    ada.has("tank", "wheel: h2", cogs=3).parts[1].stored = ["s"]
    ada.orders("sell a cogs")
    assert "no steam die" in ada.refused("vent steam")


@pytest.mark.parametrize("parts", [("wheel: h2", "rocket: h2"), ("wheel: h2", "wheel: h2 h6")])
def test_a_die_that_is_on_two_unlike_parts_must_be_named_with_one(parts):
    _, ada = clogged(*parts, cogs=3)
    assert "Say which h2" in ada.refused("vent h2", "ambiguous")
    ada.orders("vent h2 on 3")
    assert ada.machine[0] == "wheel h2"


@pytest.mark.parametrize(
    ("position", "submitted"),
    [
        ({}, True),
        ({"stash": ["sprint"]}, True),
        ({"cogs": 1}, False),
        ({"stash": ["storm"]}, False),
        ({"stash": ["purse"]}, False),
    ],
)
def test_the_last_pick_waits_for_done_while_the_vent_phase_could_be_used(position, submitted):
    _, ada = clogged("wheel: h2", **position)
    assert ada.turn.submitted == submitted


def test_the_last_pick_waits_for_done_when_the_steam_pony_could_pay_for_venting():
    _, ada, _ = venting("steam-pony . finish .")
    ada.has("wheel: h2", pool="s").orders("sell a dice")
    ada.orders("pony", "vent h2")
    assert ada.machine == ["wheel"]
