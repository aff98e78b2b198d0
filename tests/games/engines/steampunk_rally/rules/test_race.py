import pytest

from tests.games.engines.steampunk_rally.table import racing


def test_pips_placed_together_are_divided_by_the_number_and_the_rest_is_lost():
    _, ada, _ = racing()
    ada.has("wheel", pool="h5 h2").orders("use h5 h2 on wheel")
    assert (ada.space, ada.machine, ada.pool) == (2, ["wheel h5 h2"], [])


def test_too_few_pips_for_a_part_are_refused_and_dice_already_on_it_do_not_count():
    _, ada, _ = racing()
    ada.has("wheel", pool="h5 h2").orders("use h5 on wheel")
    assert "needs 3 pips at once" in ada.refused("use h2 on wheel")
    assert "use h2 on wheel" not in ada.choices


def test_a_part_fires_again_while_it_has_free_slots():
    _, ada, _ = racing()
    ada.has("wheel: h1", pool="h3 h4 h6").orders("use h3 on wheel", "use h4 on wheel")
    assert ada.space == 2
    assert "no free slot" in ada.refused("use h6 on wheel")


def test_a_die_must_match_its_slot_and_colours_mix_in_one_placement():
    _, ada, _ = racing()
    ada.has("hybrid", pool="h1 s3 s4 e6")
    assert "takes heat or steam dice" in ada.refused("use e6 on hybrid")
    assert "only 1 free steam slot" in ada.refused("use s3 s4 on hybrid")
    ada.orders("use h1 s3 on hybrid")
    assert ada.space == 2


def test_star_parts_fire_once_for_each_die_whatever_its_pips():
    _, ada, _ = racing()
    ada.has("buffer", pool="h1 h6").orders("use h1 h6 on buffer")
    assert (ada.space, ada.gauge) == (2, 2)


def test_a_die_gained_in_the_race_is_rolled_and_used_at_once():
    _, ada, _ = racing()
    ada.has("boiler", "skates", pool="h1").will_roll(4)
    ada.orders("use h1 on boiler", "use best steam on skates")
    assert (ada.space, ada.machine) == (2, ["boiler h1", "skates s4"])


def test_a_cog_on_a_pool_die_adds_a_pip_up_to_six_and_never_takes_one():
    _, ada, _ = racing()
    ada.has(pool="e3", cogs=5).orders("raise e3", "raise e4 to 6")
    assert (ada.pool, ada.cogs) == (["e6"], 2)
    assert "above 6" in ada.refused("raise e6")
    assert "only raises" in ada.refused("raise e6 to 5")


def test_a_cog_on_a_pool_die_rolls_it_again():
    _, ada, _ = racing()
    ada.has(pool="e1 h1 s1", cogs=2).will_roll(5, 2)
    ada.orders("reroll e1 h1")
    assert (ada.pool, ada.cogs) == (["s1", "e5", "h2"], 0)
    assert "you have none" in ada.refused("reroll s1")


def test_an_activation_chooses_its_slash_anew_for_each_repetition():
    _, ada, _ = racing()
    ada.has("paddle", pool="s6").orders("use s6 on paddle")
    assert ada.choices == ["choose motion", "choose cogs"]
    assert "'choose motion' or 'choose cogs'" in ada.refused("done")
    ada.orders("choose motion", "choose cogs", "choose motion")
    assert (ada.space, ada.cogs) == (2, 1)


def test_the_last_side_of_a_slash_stated_ahead_serves_for_the_repetitions_left():
    _, ada, _ = racing()
    ada.has("paddle", pool="s6").orders("use s6 on paddle, motion, cogs")
    assert (ada.space, ada.cogs) == (1, 2)


def test_an_activations_motion_is_one_move():
    _, ada, _ = racing(". 1 2 . finish .")
    [made] = ada.has("wheel", pool="h6").orders("use h6 on wheel").made
    assert [event.kind for event in made.events] == ["used", "moved", "damaged"]
    assert ada.gauge == -3


def test_the_default_order_of_effects_is_gain_discard_reinforce_move_damage():
    _, ada, _ = racing(trick="damage, motion, reinforce, discard heat, cog")
    [made] = ada.has("wheel: h3", stash=["trick"]).orders("play trick").made
    kinds = [event.kind for event in made.events]
    assert kinds == ["played", "gained-cogs", "discarded-die", "reinforced", "moved", "damaged"]


@pytest.mark.parametrize(
    ("order", "gauge", "cogs"), [(", reinforce first", 2, 1), (", motion first", 3, 0)]
)
def test_the_order_of_effects_is_the_players_choice(order, gauge, cogs):
    _, ada, _ = racing(". 1 . finish .")
    ada.has("buffer", pool="h1", gauge=3).orders(f"use h1 on buffer{order}")
    assert (ada.gauge, ada.cogs) == (gauge, cogs)


def test_any_kind_of_effect_can_be_put_first():
    _, ada, _ = racing(trick="cool 1, cog, reinforce")
    [made] = ada.has("wheel: h1", stash=["trick"]).orders("play trick, cool first").made
    assert made.events[1].kind == "cooled"


def test_effects_are_mandatory_with_nothing_else_in_between():
    _, ada, _ = racing(". ( . | . . ) . . finish .")
    ada.has("rocket", pool="h2 h4", cogs=1, stash=["patch"]).orders("use h2 on rocket")
    for line in ("raise h4", "play patch", "discard rocket", "done"):
        assert "'choose left' or 'choose right'" in ada.refused(line)
    ada.orders("choose left")
    assert ada.gauge == -1


def test_the_bulb_fires_every_bulb_part_once_a_round():
    table, ada, _ = racing()
    ada.has("sail", "lamp", "fuse", pool="h1", gauge=1).orders("bulb cogs")
    assert (ada.space, ada.cogs, ada.gauge) == (1, 3, 0)
    assert "off until the next round" in ada.refused("bulb cogs")
    table.resolve()
    assert ada.bulb


def test_bulb_parts_fire_in_the_order_that_the_player_gives():
    _, ada, _ = racing()
    ada.has("fuse", gauge=3).orders("bulb fuse first, reinforce")
    assert (ada.gauge, ada.cogs) == (3, 0)


def test_a_bulb_part_lost_before_its_turn_does_not_fire():
    _, ada, _ = racing()
    ada.has("fuse", "sail", gauge=-7).orders("bulb cogs, lose sail")
    assert (ada.space, ada.machine) == (0, ["fuse"])


def test_an_answer_that_no_question_could_want_is_refused_before_anything_fires():
    _, ada, _ = racing()
    assert "Choose reinforce or cogs" in ada.refused("bulb steam")


def test_a_discarded_die_frees_its_slot_even_on_the_part_that_fired():
    _, ada, _ = racing()
    ada.has("brush", pool="e1 e2 e3").orders(*(f"use e{n} on brush" for n in (1, 2, 3)))
    assert ada.machine == ["brush"]


def test_which_die_to_discard_is_asked_only_when_there_is_a_choice():
    _, ada, _ = racing()
    ada.has("fan", "wheel: h5 h3", pool="s1 s2").orders("use s1 on fan")
    assert ada.choices == ["choose discard h5 on wheel", "choose discard h3 on wheel"]
    ada.orders("discard h5", "use s2 on fan")
    assert ada.machine == ["fan s1 s2", "wheel"]


def test_which_die_to_discard_can_be_stated_ahead():
    _, ada, _ = racing()
    ada.has("fan", "wheel: h5 h3", pool="s1").orders("use s1 on fan, discard best heat")
    assert ada.machine == ["fan s1", "wheel h3"]


def test_all_dice_of_a_colour_fill_only_the_free_slots_of_that_colour():
    _, ada, _ = racing()
    ada.has("hybrid", pool="h1 h4 h5 s2 s3").orders("use all heat and all steam on hybrid")
    assert ada.machine == ["hybrid h5 h4 s3"]


def test_all_is_refused_where_one_die_is_wanted():
    _, ada, _ = racing()
    ada.has(pool="h1 h4", cogs=2)
    assert "Name h4 or h1" in ada.refused("raise all heat", "ambiguous")


def test_unused_dice_go_at_upkeep_and_cogs_and_placed_dice_stay():
    table, ada, _ = racing()
    ada.has("wheel: h3", pool="h1 s2", cogs=2)
    table.resolve()
    assert (ada.pool, ada.cogs, ada.machine) == ([], 2, ["wheel h3"])


def test_stored_dice_are_any_colour_and_rejoin_the_pool_when_the_race_starts():
    table, ada, _ = racing()
    ada.has("tank", pool="h1 s2 e3").orders("store s2 e3")
    table.resolve()
    assert (ada.pool, ada.parts[1].stored) == ([], ["s", "e"])
    table.play_to("R3 race")
    assert ada.parts[1].stored == []
    assert sorted(die[0] for die in ada.pool if die[0] != "h") == ["e", "s"]


def test_the_site_proposes_dice_to_store_that_the_invention_can_use():
    table, ada, _ = racing()
    ada.has("tank", "skates", pool="h1 s1 s1 e1")
    stores = [line for line in ada.choices if line.startswith("store")]
    assert stores == ["store e1 h1", "store e1 s1", "store h1 s1"]
    assert "Name fewer" in ada.refused("store h1 s1 e1")
    table.resolve()
    assert ada.parts[1].stored == ["s", "s"]


def test_stored_dice_fill_the_slots_that_survive_damage():
    table, ada, _ = racing()
    ada.has("tank", "tank", pool="h1 s2 e3", gauge=-1).orders("store e3 s2 h1")
    table.resolve()
    assert [part.stored for part in ada.parts[1:]] == [["e", "s"]]


def test_a_turn_that_some_cards_could_spin_out_for_ever_is_cut_short():
    _, ada, _ = racing()
    ada.has(pool="e1", cogs=400)
    for _ in range(6):
        ada.orders(*["reroll electricity"] * 50)
    assert ada.turn.steps[-1] == "done"
    assert ada.cogs == 100
