"""The order of a firing's effects: the best by default, and the others that really differ."""

import json

import pytest

from tests.games.engines.core.test_free_text import played
from tests.games.engines.steampunk_rally.small_set import SALE, fusion_document, part
from tests.games.engines.steampunk_rally.table import FUSION, PROJECTS, racing

ROUGH = ". 2 2 1 . . . finish ."
CARDS = [
    part("Treads", "2 steam", 4, "motion, reinforce"),
    part("Sledge", "2 steam", 4, "motion, reinforce / cog"),
    part("Ram", "2 heat", "star", "2 motion, heat, reinforce"),
    part("Spark", "heat", "star", "cog", overcharge="motion, reinforce"),
    part("Kite", needs="bulb", effect="motion"),
    part("Float", needs="bulb", effect="smooth"),
    part("Guard", needs="bulb", effect="2 reinforce"),
    part("Siren", needs="bulb", effect="inflict 1"),
    part("Meter", needs="bulb", effect="cog per gauge"),
    part("Toll Road", needs="bulb", effect="smooth, forfeit 1 cog"),
    part("Dial", needs="bulb", effect="tune 1"),
    part("Valve", needs="bulb", effect="steam / 3 cogs"),
    part("Flue", needs="bulb", effect="heat, damage / 2 cogs"),
]


def race(track=ROUGH, **more):
    return racing(track, copper=[card | SALE | {"copies": 4} for card in CARDS], **more)


def other_orders(player):
    return [line for line in player.choices if line.endswith("first")]


def test_reinforcement_waits_for_the_terrain_when_the_gauge_is_full():
    table, ada, _ = race()
    ada.has("treads", pool="s6 s6", gauge=3).orders("use s6 s6 on treads", "done")
    table.resolve()
    assert (ada.space, ada.gauge, ada.machine) == (3, 1, ["treads s6 s6"])


def test_every_order_that_trades_gauge_for_cogs_is_among_the_choices():
    _, ada, _ = race()
    ada.has("treads", pool="s6 s6", gauge=3)
    ends = {}
    for line in [line for line in other_orders(ada) if "s6 s6" in line]:
        ada.orders(line)
        ends[line.removeprefix("use s6 s6 on treads, ")] = ada.gauge, ada.cogs
        ada.orders("undo")
    assert ends == {
        "reinforce first": (-2, 3),
        "2 reinforce first": (-1, 2),
        "1 reinforce first": (0, 1),
    }


@pytest.mark.parametrize(("track", "gauge"), [(ROUGH, 0), (ROUGH, -7), (". . . . finish .", 3)])
def test_no_other_order_is_offered_when_one_is_as_good_in_every_respect(track, gauge):
    _, ada, _ = race(track)
    assert other_orders(ada.has("treads", pool="s6 s6", gauge=gauge)) == []


def test_the_orders_on_offer_follow_the_gauge_and_the_road_within_a_turn():
    _, ada, _ = race(trick="3 smooth")
    ada.has("treads", pool="s4", gauge=1, stash=["patch", "trick"])
    assert other_orders(ada) == []
    ada.orders("play patch")
    assert other_orders(ada) == ["use s4 on treads, reinforce first"]
    ada.orders("play trick")
    assert other_orders(ada) == []


def test_the_orders_on_offer_follow_the_cogs_that_a_card_counts():
    _, ada, _ = race(trick="motion per 2 cogs, reinforce")
    ada.has(pool="h1", gauge=3, cogs=2, stash=["trick"])
    assert other_orders(ada) == ["play trick, reinforce first"]
    ada.orders("raise h1")
    assert other_orders(ada) == []


def test_shield_motion_shield_is_the_default_when_it_alone_saves_a_part():
    _, ada, _ = race(". 5 5 . finish .", trick="2 motion, 3 reinforce")
    ada.has("kite", "kite", gauge=2, stash=["trick"]).orders("play trick")
    assert (ada.gauge, ada.cogs, ada.machine) == (-5, 0, ["kite", "kite"])


@pytest.mark.parametrize("words", ["1 reinforce first", "reinforce 1 first"])
def test_shield_motion_shield_can_be_ordered(words):
    _, ada, _ = race(trick="motion, 2 reinforce")
    [made] = ada.has(gauge=3, stash=["trick"]).orders(f"play trick, {words}").made
    kinds = [event.kind for event in made.events if event.kind != "gained-cogs"]
    assert kinds == ["played", "reinforced", "moved", "damaged", "reinforced"]
    assert (ada.gauge, ada.cogs) == (2, 1)


def test_putting_first_what_a_card_does_not_give_leaves_it_its_best_order():
    _, ada, _ = race()
    ada.has("treads", pool="s6 s6", gauge=3).orders("use s6 s6 on treads, cogs first")
    assert (ada.gauge, ada.cogs) == (1, 0)


def test_a_move_cannot_be_split():
    _, ada, _ = race()
    assert ada.has("treads", pool="s6 s6").refused("use s6 s6 on treads, 2 motion first")


@pytest.mark.parametrize(("branch", "gauge", "cogs"), [("left", 1, 0), ("right", 3, 2)])
def test_the_default_order_suits_either_branch_of_a_fork(branch, gauge, cogs):
    _, ada, _ = race(". ( 2 2 | . . . ) . finish .")
    ada.has("treads", pool="s4 s4", gauge=3).orders("use s4 s4 on treads", f"choose {branch}")
    assert (ada.gauge, ada.cogs) == (gauge, cogs)


def test_the_side_of_a_slash_gets_its_best_order_and_lists_the_others():
    _, ada, _ = race()
    ada.has("sledge", pool="s4", gauge=3)
    assert other_orders(ada) == ["use s4 on sledge, motion, reinforce first"]
    ada.orders("use s4 on sledge", "choose motion")
    assert (ada.gauge, ada.cogs) == (2, 0)


def test_an_overcharge_gets_its_best_order():
    _, ada, _ = race(options=FUSION)
    ada.has("spark", pool="h1", gauge=3).orders("use h1 on spark, overcharge")
    assert (ada.gauge, ada.cogs) == (2, 1)


def test_a_die_is_still_gained_in_time_to_pay_a_toll():
    _, ada, _ = race(". heat-trap 2 . finish .", options=FUSION)
    ada.has("ram", pool="h1", gauge=3).orders("use h1 on ram, pay")
    assert (ada.gauge, ada.cogs, ada.pool) == (2, 0, [])


def test_trying_orders_out_rolls_no_die():
    _, ada, _ = race()
    ada.has("ram", pool="h1", gauge=3).will_roll(5)
    rolls = ada.rolls
    assert other_orders(ada) == ["use h1 on ram, reinforce first"]
    ada.orders("use h1 on ram")
    assert (ada.pool, ada.rolls) == (["h5"], rolls + 1)


def test_a_project_lists_its_other_orders():
    content = json.loads(fusion_document(ROUGH))
    content["project"].append({"name": "Sled", "tiers": "2: motion, reinforce"})
    _, ada, _ = racing(content=json.dumps(content).encode(), options=PROJECTS)
    ada.has(project="sled", level=2, gauge=3)
    assert other_orders(ada) == ["reveal, reinforce first"]


def test_an_attack_waits_for_the_move_if_only_then_it_hits():
    table, ada, bob = racing(options=FUSION, trick="2 motion, inflict 1")
    bob.has(gauge=3, space=2)
    assert other_orders(ada.has(stash=["trick"])) == []
    ada.orders("play trick")
    table.resolve()
    assert bob.gauge == 2


def test_an_attack_stays_ahead_of_a_move_that_goes_ahead_of_the_reinforcement():
    table, ada, bob = racing(ROUGH, options=FUSION, trick="motion, reinforce, inflict 1")
    bob.has(gauge=3)
    ada.has(gauge=3, stash=["trick"]).orders("play trick")
    table.resolve()
    assert (ada.gauge, bob.gauge) == (2, 2)


def test_an_order_that_hits_another_rival_is_offered():
    _, ada, _, cy = racing(seats=3, options=FUSION, trick="2 motion, inflict 1")
    cy.has(space=2)
    assert other_orders(ada.has(stash=["trick"])) == ["play trick, motion first"]


def test_gained_dice_are_tuned_too():
    _, ada, _ = racing(trick="tune 1, heat")
    ada.has(stash=["trick"]).will_roll(3)
    ada.orders("play trick")
    assert ada.pool == ["h4"]


def test_the_bulb_tunes_a_die_that_comes_with_damage():
    _, ada, _ = race()
    ada.has("dial", "flue").will_roll(3)
    ada.orders("bulb cogs, heat")
    assert ada.pool == ["h4"]


def test_the_bulb_reinforces_after_its_moves_when_the_gauge_is_full():
    _, ada, _ = race()
    ada.has("kite", gauge=3)
    assert other_orders(ada) == ["bulb reinforce, ada cabin first"]
    ada.orders("bulb", "choose reinforce")
    assert (ada.gauge, ada.cogs) == (2, 0)


def test_the_bulb_reinforces_before_its_moves_when_the_gauge_is_low():
    _, ada, _ = race()
    ada.has("kite", "guard", gauge=-7).orders("bulb cogs")
    assert (ada.gauge, ada.machine) == (-7, ["kite", "guard"])


def test_the_bulbs_reinforcement_can_be_split_round_another_parts_move():
    _, ada, _ = race()
    ada.has("guard", "kite", gauge=3)
    assert "bulb cogs, 1 reinforce first" in ada.choices
    ada.orders("bulb cogs, 1 reinforce first")
    assert (ada.gauge, ada.cogs) == (2, 3)


@pytest.mark.parametrize("track", [". 3 . . finish .", ". . 3 . finish ."])
def test_the_bulbs_smooth_motion_takes_the_rough_space(track):
    _, ada, _ = race(track)
    assert other_orders(ada.has("kite", "float")) == []
    ada.orders("bulb cogs")
    assert (ada.space, ada.gauge) == (2, 0)


@pytest.mark.parametrize(("parts", "cogs"), [(("meter", "guard"), 4), (("toll road",), 2)])
def test_the_bulb_fires_a_part_when_it_gains_most_or_loses_least(parts, cogs):
    _, ada, _ = race(options=FUSION)
    ada.has(*parts).orders("bulb cogs")
    assert ada.cogs == cogs


def test_the_bulb_attacks_from_where_a_rival_is():
    table, ada, bob = race(". . . finish .", options=FUSION)
    bob.has(gauge=3, space=1)
    ada.has("siren", "kite").orders("bulb cogs")
    table.resolve()
    assert bob.gauge == 2


def test_the_bulbs_answers_go_to_its_slashes_in_the_order_of_the_machine():
    _, ada, _ = race()
    ada.has("flue", "valve", gauge=3).orders("bulb reinforce, cogs, steam")
    assert (ada.cogs, len(ada.pool), ada.sees.own.question) == (3, 1, "")


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("4 on the treads, shields first please", "use s4 on treads, reinforce first"),
        ("put the 4 on treads, motion first", "use s4 on treads, motion first"),
        ("Flip the bulb for shields first", "bulb reinforce"),
        ("put the 2 on the plate to reinforce first", "use e2 on plate"),
    ],
)
def test_an_order_of_effects_is_understood_in_a_persons_own_words(text, orders):
    _, ada, _ = racing(ROUGH, gold=[CARDS[0] | SALE | {"copies": 40}])
    assert played(ada.has("treads", "plate", pool="s4 e2").turn, text) == orders
