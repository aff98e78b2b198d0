"""What `steady` does with a position, shown through `auto`."""

import sys
from random import Random

import pytest

from games.engines.core.contract import Done
from games.engines.core.simulation.simulate import Tally, play
from games.engines.steampunk_rally.bots import BOTS
from games.engines.steampunk_rally.rules.turns import MOST_STEPS
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally.table import Table, drafting, racing, venting
from tests.support.bot_games import simulate

ROAD = ". " * 20 + "finish . . ."


def auto(player):
    return [made.line for made in player.orders("auto").made]


@pytest.mark.slow(reason="whole games")
def test_one_steady_beats_three_random():
    tally = Tally()
    for game in simulate(TITLE, {}, ["steady", "random", "random", "random"], 12, "baseline"):
        tally.add(*game)
    assert tally.win_share_by_bot["steady"] >= 0.9


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"track": "hoverdrome"}),
        (4, {"challenges": "rails, glaciers, steam pony"}),
        (8, {"track": "hoverdrome", "challenges": "coal mine, glaciers, rails"}),
    ],
)
def test_steady_finishes_whatever_another_player_began(seats, options):
    def meddled(engine, seen, choices, rng):
        step = BOTS["steady"](engine, seen, choices, rng)
        assert step in choices
        return rng.choice(choices) if rng.random() < 0.25 else step

    options = TITLE.check(options, seats)
    played = play(TITLE.engine(TITLE.content(options)), options, [meddled] * seats, "meddled")
    assert played.result.by_the_rules


def test_what_it_has_cached_never_changes_a_move():
    modules = [m for name, m in sys.modules.items() if ".steampunk_rally.bots." in name]
    found = (thing for module in modules for thing in vars(module).values())
    caches = {f for f in found if hasattr(f, "cache_clear") and ".bots." in f.__module__}
    assert caches

    def forgetful(engine, seen, choices, rng):
        for cache in caches:
            cache.cache_clear()
        return BOTS["steady"](engine, seen, choices, rng)

    options = TITLE.check({"edition": "atomic", "track": "mars", "projects": "on"}, 1)
    engine = TITLE.engine(TITLE.content(options))
    cold, _, warm = (
        play(engine, options, [b], "caches") for b in [forgetful, *[BOTS["steady"]] * 2]
    )
    assert cold.events == warm.events


def test_its_inventor_comes_from_its_own_dice():
    def chosen(seed):
        return Table().players[0].turn.play_out(BOTS["steady"], Random(seed))[0].line

    assert chosen(1) == chosen(1)
    assert len({chosen(seed) for seed in range(10)}) > 3


def test_it_attaches_a_part_for_the_dice_that_it_holds():
    _, ada, _ = venting()
    ada.has(pool="h h h", hand=["wheel"])
    assert auto(ada) == ["attach wheel", "done"]


def test_it_sells_for_dice_when_its_slots_are_empty():
    _, ada, _ = venting()
    ada.has("rocket", "wheel", "frame", "frame", hand=["pipe"])
    assert auto(ada) == ["sell pipe dice", "done"]


def test_it_keeps_a_pick_that_the_player_made():
    _, ada, _ = venting()
    ada.has("wheel: h2", pool="h h h", hand=["wheel"], cogs=1).orders("sell wheel cogs")
    assert auto(ada)[-1] == "done"
    assert ada.turn.steps[0] == "sell wheel cogs"


def test_it_vents_the_slots_that_it_has_dice_for():
    _, ada, _ = venting()
    ada.has("rocket: h2 h2", "skates: s6 s6", pool="h h", hand=["pipe"], cogs=2)
    ada.orders("attach pipe", "auto")
    assert ada.machine == ["rocket", "skates s6 s6", "pipe"]


def test_it_places_dice_together_to_reach_a_number():
    _, ada, _ = racing()
    ada.has(pool="e2 e1", bulb=False)
    assert auto(ada) == ["use e2 e1 on ada motor", "done"]


def test_it_spends_a_cog_on_a_die_that_is_one_pip_short():
    _, ada, _ = racing()
    ada.has(pool="e5", cogs=1, bulb=False).orders("auto")
    assert (ada.space, ada.cogs) == (2, 0)


def test_it_leaves_a_high_die_for_the_part_that_needs_one():
    _, ada, _ = racing()
    ada.has("boiler", "wheel", "skates: s1", pool="h6 h1", bulb=False)
    assert {"use h1 on boiler", "use h6 on wheel"} <= set(auto(ada))


def test_it_orders_its_moves_to_lose_no_motion_at_a_canal():
    _, ada, _ = racing(". . canal " + ROAD)
    ada.has("ada motor", "wheel", pool="e6 h3", bulb=False).orders("auto")
    assert ada.space == 2


def test_it_makes_dice_before_it_needs_them():
    _, ada, _ = racing()
    ada.has("boiler", "skates", pool="h1", bulb=False).will_roll(6)
    ada.orders("auto")
    assert ada.space == 3


def test_it_does_not_blow_itself_up():
    _, ada, _ = racing(". 3 3 " + ROAD)
    ada.has(pool="e6", bulb=False)
    assert auto(ada) == ["done"]


def test_it_sheds_its_machine_for_a_burst_only_in_the_last_round():
    def spaces(final_round):
        table, ada, _ = racing(". 3 " + ROAD)
        table.state.final_round = final_round
        ada.has("wheel", "sail", "sail", pool="h3", bulb=False).orders("auto")
        return ada.space

    assert (spaces(final_round=0), spaces(final_round=2)) == (0, 1)


def test_it_keeps_a_part_to_spare_when_a_rival_could_hit_it():
    def spaces(*rivals_parts):
        table, ada, bob = racing(". 1 " + ROAD)
        table.state.final_round = table.state.round
        bob.has(*rivals_parts)
        ada.has("wheel", pool="h3", bulb=False).orders("auto")
        return ada.space

    assert (spaces("frame"), spaces("cannon")) == (1, 0)


def test_it_answers_a_fork_that_the_player_left_open():
    _, ada, _ = racing(". ( 3 3 | . . . ) " + ROAD)
    ada.has(pool="e6", bulb=False).orders("use e6 on motor")
    assert auto(ada) == ["choose right", "done"]


def test_it_pays_a_toll_with_a_die_that_it_has_no_slot_for():
    _, ada, _ = racing(". glaciers " + ROAD)
    ada.has(pool="e3 h1 h6", bulb=False).orders("use e3 on motor", "auto")
    assert (ada.pool, ada.gauge) == (["h6"], 0)


def test_it_wastes_no_die_on_a_jump_that_it_cannot_clear():
    _, ada, bob = racing(". jump jump " + ROAD)
    ada.has(pool="e6", bulb=False)
    bob.has(pool="e6 e3", bulb=False).orders("auto")
    assert (auto(ada), bob.space) == (["done"], 3)


@pytest.mark.parametrize(
    ("space", "pool", "line"),
    [("rails", "e1", "rails e1"), ("steam-pony", "s1", "pony s1"), ("coal-mine", "", "buy heat")],
)
def test_it_uses_the_challenge_that_it_stands_on(space, pool, line):
    _, ada, _ = racing(f". {space} {ROAD}")
    ada.has("wheel", pool=pool, space=1, cogs=1, bulb=False)
    assert auto(ada)[0] == line


def test_it_keeps_a_boost_until_it_has_a_use_for_it():
    _, ada, bob = racing()
    ada.has(stash=["head of steam"], bulb=False).orders("auto")
    bob.has("skates", stash=["head of steam"], bulb=False).orders("auto")
    assert (ada.stash, bob.stash) == (["head of steam"], [])


def test_it_holds_a_shield_ready_against_a_rival_with_a_boost():
    _, ada, bob = venting()
    bob.has(stash=["bomb"])
    ada.has(stash=["cage"])
    assert "play cage if needed" in auto(ada)


def test_it_scraps_the_part_that_does_least():
    table, ada, _ = racing()
    ada.has("sail", "fan", "lamp", gauge=-1, bulb=False).orders("auto")
    table.resolve()
    assert ada.machine == ["sail", "lamp"]


def test_it_ranks_nothing_when_the_damage_would_take_that_part_anyway():
    table, ada, _ = racing()
    ada.has("sail", "frame", gauge=-1, bulb=False).orders("scrap frame")
    table.resolve()
    kept = ada.machine
    table, ada, _ = racing()
    assert auto(ada.has("sail", "frame", gauge=-1, bulb=False)) == ["done"]
    table.resolve()
    assert ada.machine == kept


def test_it_takes_a_last_chance():
    table, ada, bob = racing()
    bob.has(stash=["sprint", "patch"])
    ada.has(stash=["bomb"]).orders("play bomb")
    table.resolve()
    assert auto(bob) == ["play patch", "done"]


def test_it_gives_its_worst_cards_back_to_a_short_deck():
    table, ada, _ = racing()
    ada.has("sail", "sail", "sail", "sail", "wheel: h6 h6 h6")
    table.state.decks["gold"], table.state.discards["gold"] = [], table.state.decks["gold"][:1]
    table.resolve()
    assert auto(ada) == ["discard wheel", "done"]


def test_it_ends_a_turn_that_has_run_out_of_steps():
    table, ada, _ = racing()
    ada.has("wheel", pool="h6").turn.turn_state.steps = MOST_STEPS
    choices = table.engine.choices(table.state, ada.turn.turn_state)
    assert BOTS["steady"](table.engine, ada.sees, choices, Random(0)) == Done()


def test_it_leaves_its_observation_as_it_was():
    table, ada, _ = drafting()
    choices = table.engine.choices(
        table.state, ada.has("wheel: h2", pool="h", cogs=2).turn.turn_state
    )
    seen = ada.sees
    BOTS["steady"](table.engine, seen, choices, Random(0))
    assert seen == ada.sees
