"""Each effect that a card's data can name, played from a boost."""

import pytest

from games.engines.core.errors import ContentError
from games.engines.steampunk_rally.effects import KINDS, parser
from games.engines.steampunk_rally.effects.targets import MEASURES, NAMED
from games.engines.steampunk_rally.text import descriptions
from tests.games.engines.steampunk_rally.table import OPEN_ROAD, racing

PLACED = ("wheel: h5 h1", "fan: s2", "brush: e3")
TO_ITS_OWNER = {
    "2 heat": {"pool": ["h4", "h4"]},
    "steam": {"pool": ["s4"]},
    "electricity": {"pool": ["e4"]},
    "3 cogs": {"cogs": 3},
    "2 reinforce": {"gauge": 2},
    "2 damage": {"gauge": -2},
    "2 motion": {"space": 2, "gauge": -3},
    "2 smooth": {"space": 2, "gauge": 0},
    "discard 2 heat": {"machine": ["wheel", "fan s2", "brush e3"]},
    "discard steam": {"machine": ["wheel h5 h1", "fan", "brush e3"]},
    "discard 3 electricity": {"machine": ["wheel h5 h1", "fan s2", "brush"]},
    "discard 4 any": {"machine": ["wheel", "fan", "brush"]},
    "cool 2": {"machine": ["wheel h3", "fan", "brush e1"]},
    "relight": {"bulb": True},
    "shield": {"shielded": True},
    "weather": {"weather": True},
    "glide": {"glide": True},
    "glide, 2 motion": {"space": 2, "gauge": 0},
}
MEASURED = {
    "cog": 7,
    "part": 7,
    "gold": 1,
    "silver": 2,
    "copper": 3,
    "placed die": 4,
    "rival ahead": 2,
    "gauge": 3,
}
HIT = {
    "ahead": [3, 4, 5],
    "behind": [1],
    "alongside": [2],
    "leader": [4, 5],
    "all": [1, 2, 3, 4, 5],
}


def play(effect, *parts, track=OPEN_ROAD, spaces=(0,), **position):
    table, ada, *rivals = racing(track, seats=1 + len(spaces), trick=effect)
    for rival, space in zip(rivals, spaces, strict=True):
        rival.has(space=space, gauge=3)
    ada.has(*parts, stash=["trick"], **position).will_roll(4, 4)
    ada.orders("play trick")
    assert descriptions.card_in_words(table.engine.content.cards["trick"]).startswith("Any time: ")
    return table, ada


def test_the_tables_here_cover_every_measure_target_and_lasting_effect():
    assert set(MEASURED) == set(MEASURES)
    assert set(HIT) == set(NAMED)
    assert set(TO_ITS_OWNER) >= {name for name, kind in KINDS.items() if kind.pattern == name}


@pytest.mark.parametrize(("effect", "after"), TO_ITS_OWNER.items(), ids=TO_ITS_OWNER)
def test_an_effect_on_its_owner(effect, after):
    _, ada = play(effect, *PLACED, track=". 1 2 . finish .", bulb=False)
    assert {name: getattr(ada, name) for name in after} == after


def test_tune_adds_pips_to_the_pool_up_to_six():
    _, ada = play("tune 2", pool="h1 s5 e6")
    assert ada.pool == ["h3", "s6", "e6"]


def test_glide_smooths_all_motion_until_upkeep():
    table, ada = play("glide", "wheel", track="rails 2 glaciers 1 2 . . finish .", pool="e1 h3 h1")
    ada.orders("rails", "use h3 on wheel")
    assert (ada.space, ada.gauge, ada.pool) == (3, 0, ["h1"])
    table.resolve()
    ada.has(stash=["sprint"]).orders("play sprint")
    assert ada.gauge == -2


@pytest.mark.parametrize(("measure", "motion"), MEASURED.items())
def test_an_effect_is_counted_by_a_measure(measure, motion):
    parts = (*PLACED, "frame", "tank", "lamp")
    _, ada = play(f"motion per {measure}", *parts, spaces=(0, 1, 5), cogs=7, gauge=3)
    assert ada.space == motion


def test_counting_parts_includes_the_cockpit():
    _, ada = play("cog per part")
    assert ada.cogs == 2


@pytest.mark.parametrize(
    ("effect", "motion"), [("2 motion per 3 cogs", 4), ("motion per cog max 3", 3)]
)
def test_a_measure_rounds_down_keeps_to_its_limit_and_spends_nothing(effect, motion):
    _, ada = play(effect, cogs=8)
    assert (ada.space, ada.cogs) == (motion, 8)


@pytest.mark.parametrize(("target", "seats"), HIT.items())
def test_a_hit_lands_on_its_targets(target, seats):
    table, _ = play(f"hit 2 {target}", spaces=(1, 3, 4, 7, 7), space=3, gauge=3)
    table.resolve()
    assert [player.seat for player in table.players if player.gauge == 1] == seats


def test_the_leader_has_no_leader_to_aim_at():
    table, _ = play("hit 2 leader", space=3)
    table.resolve()
    assert table.players[1].gauge == 3


def test_a_push_moves_its_targets_back_but_not_behind_the_start():
    table, _ = play("push 2 all", spaces=(1, 5), space=3)
    table.resolve()
    assert [player.space for player in table.players] == [3, 0, 3]


@pytest.mark.parametrize("effect", [*TO_ITS_OWNER, "tune 1", "hit 1 all", "push 1 all"])
def test_every_effect_can_be_chosen_at_a_slash(effect):
    other = "motion" if "cog" in effect else "cog"
    _, ada = play(f"{effect} / {other}", *PLACED)
    ada.orders(ada.choices[0])
    assert ada.sees.own.question == ""


@pytest.mark.parametrize("text", ["fly", "hit 2", "motion per moon", "cog / 2 cogs", "cog,"])
def test_an_effect_that_cannot_be_read_is_a_content_error(text):
    with pytest.raises(ContentError):
        parser.read_groups(text)
