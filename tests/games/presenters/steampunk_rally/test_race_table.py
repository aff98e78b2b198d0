"""The table from the Vent Phase to Damage: where each step lies, and what the main button does."""

import pytest

from games.presenters.steampunk_rally.machines import machine
from games.presenters.steampunk_rally.web.folding import stacks
from tests.games.engines.steampunk_rally.table import FORK, FUSION, racing, venting
from tests.games.presenters.steampunk_rally.drawing import lines_in, table_of
from tests.support.pages import words


def piece(player, name):
    return table_of(player.turn).get_element_by_id(name)


def tray_of(player, name):
    """The tray of the part that is shown with this name."""
    [tray] = table_of(player.turn).xpath("//*[@popover][h2=$name]", name=name)
    return tray


def question_asked(player):
    return " ".join(map(words, table_of(player.turn).xpath("//*[@id='are-you-sure']/h2")))


def tap(player, button):
    """As the page sends a step, which leaves the turn open."""
    step = player.table.engine.parse(button.get("value"))
    player.turn.apply(step, None)


def doomed(player):
    return [words(t.find_class("tile-name")[0]) for t in table_of(player.turn).find_class("doomed")]


def test_twins_are_told_apart_and_each_has_its_own_steps():
    _, ada, _ = racing()
    ada.has("wheel: h2", "wheel", pool="h3")
    assert sorted(map(words, table_of(ada.turn).find_class("twin"))) == ["I", "II"]
    assert lines_in(tray_of(ada, "Wheel I")) == ["use h3 on 2"]
    assert lines_in(tray_of(ada, "Wheel II")) == ["use h3 on 3"]


def test_a_die_is_changed_at_the_die_and_only_its_reroll_is_final():
    _, ada, _ = racing()
    tray = piece(ada.has(pool="h3 h3", cogs=1), "die-h3")
    assert [words(offer) for offer in tray.find_class("offer")] == ["+1", "Reroll no undo"]


def test_only_the_parts_that_can_be_vented_are_lit():
    _, ada, _ = venting()
    ada.has("wheel: h2", "skates", cogs=1).orders("sell a cogs")
    [lit] = table_of(ada.turn).xpath("//button[contains(@class, 'tile')][contains(@class, 'lit')]")
    assert "vent h2 on wheel" in lines_in(piece(ada, lit.get("popovertarget")))


def test_the_pip_that_a_cog_has_left_is_told_since_it_lowers_the_next_price():
    _, ada, _ = venting()
    ada.has("wheel: h1 h5", cogs=3).orders("sell a cogs")
    assert "1 pip left" not in words(piece(ada, "turn"))
    ada.turn.apply(ada.table.engine.parse("vent h1 on wheel"), None)
    assert "Your last cog has 1 pip left" in words(piece(ada, "turn"))
    assert "Vent for 2 cogs" in words(tray_of(ada, "Wheel"))


def test_each_branch_of_a_fork_is_previewed_on_a_line_of_its_own():
    _, ada, _ = racing(FORK)
    ada.has("wheel", pool="h6 h3")
    [offer] = table_of(ada.turn).xpath("//button[@value='use h6 h3 on wheel']")
    left, right = map(words, offer.xpath(".//small"))
    assert left == "Left: 6 to go, gauge -4, you would explode in the Damage Phase"
    assert right.startswith("Right: ")
    assert "explode" not in right
    assert offer.get("data-lands") == "3 5"


def test_a_fusion_die_shows_one_slots_offers_and_folds_the_others_away():
    _, ada, _ = racing(options=FUSION)
    tray = tray_of(ada.has("rover", pool="f7"), "Rover")
    assert lines_in(tray) == ["use f7 on rover, heat slot", "use f7 on rover, steam slot"]
    assert lines_in(tray.find_class("more")[0]) == ["use f7 on rover, steam slot"]


def test_a_question_with_many_answers_is_answered_on_the_machine():
    _, ada, _ = racing()
    ada.has("wheel: h1 h2 h3", "wheel: h4 h5 h6", "skates: s1", "brush", pool="e1")
    ada.orders("use e1 on brush")
    assert not lines_in(piece(ada, "turn"))
    assert piece(ada, "main-button").get("disabled") is not None
    assert words(tray_of(ada, "Wheel II").find_class("offer")[0]) == "4 on Wheel II"
    assert sorted(lines_in(piece(ada, "board"))) == sorted(ada.choices)


def test_storage_can_be_left_empty_and_filled_again():
    _, ada, _ = racing()
    ada.has("tank", pool="h1 s2 e3", bulb=False)
    *others, nothing = tray_of(ada, "Tank").find_class("offer")
    assert (len(others), nothing.get("value")) == (2, "store none")
    tap(ada, nothing)
    assert "You will store nothing." in words(piece(ada, "turn"))
    assert len(lines_in(tray_of(ada, "Tank"))) == 3


def test_rails_take_a_die_as_a_part_does():
    _, ada, _ = racing(". rails . . . . finish .")
    [offer] = piece(ada.has(pool="e2", space=1), "here").find_class("offer")
    assert (offer.get("value"), offer.get("data-dice")) == ("rails e2", "e2")


@pytest.mark.parametrize(
    ("parts", "fields", "question"),
    [
        (["wheel"], {"pool": "h3 s1"}, "You can still place a die, and will lose 2 dice."),
        (["wheel"], {"bulb": True}, "You have not used your bulb."),
        (["wheel"], {"pool": "s1"}, ""),
        (["wheel", "tank"], {"pool": "h3"}, ""),
        (["wheel"], {"gauge": -1}, "Damage will cost you Wheel."),
        (
            ["wheel"],
            {"gauge": -2},
            "Your machine will explode, and you will keep only the cockpit.",
        ),
    ],
)
def test_the_main_button_asks_first_only_if_something_would_be_lost(parts, fields, question):
    _, ada, _ = racing()
    ada.has(*parts, **{"bulb": False} | fields)
    assert question_asked(ada) == question
    assert lines_in(piece(ada, "actions")) == ["done"]


def test_damage_is_a_step_in_which_other_parts_can_be_lost_instead():
    table, ada, _ = racing()
    ada.has("wheel: h6", "skates: s5", "lamp", "rocket", gauge=-2, bulb=False)
    assert "done" not in lines_in(table_of(ada.turn))
    assert not table_of(ada.turn).find_class("loss")

    tap(ada, piece(ada, "main-button"))
    assert "You will lose Wheel and Skates." in words(piece(ada, "turn"))
    assert "Holds 6" in words(tray_of(ada, "Wheel"))
    [lose] = tray_of(ada, "Lamp").find_class("loss")
    assert words(lose) == "Lose this instead of Skates"
    tap(ada, lose)
    assert sorted(doomed(ada)) == ["Lamp", "Wheel"]
    [keep] = tray_of(ada, "Wheel").find_class("loss")
    assert words(keep) == "Keep this, and lose Skates instead"
    tap(ada, keep)
    assert sorted(doomed(ada)) == ["Lamp", "Skates"]

    assert piece(ada, "main-button").get("value") == "done"
    table.resolve()
    assert ada.machine == ["wheel h6", "rocket"]


def test_the_damage_step_says_what_a_loss_would_strand():
    _, ada, _ = racing(cockpit="right")
    ada.has("elbow", "top cap", gauge=-1, bulb=False)
    tap(ada, piece(ada, "main-button"))
    [lose] = tray_of(ada, "Elbow").find_class("loss")
    assert words(lose.find(".//em")) == "Top Cap would fall off too"
    tap(ada, lose)
    assert "Top Cap will fall off as well" in words(piece(ada, "turn"))
    assert words(piece(ada, "main-button")).startswith("Lose 2 parts")


def test_a_last_chance_lights_the_boosts_and_asks_before_the_machine_explodes():
    table, ada, bob = racing()
    ada.has(stash=["bomb"]).orders("play bomb")
    bob.has("wheel", stash=["patch"], bulb=False)
    table.resolve()
    assert "Last chance" in words(piece(bob, "turn"))
    assert "play patch" in lines_in(piece(bob, "boosts"))
    assert "explode" in question_asked(bob)


def test_an_exploded_racer_can_only_end_its_turn():
    _, ada, _ = racing()
    ada.has(pool="h3", cogs=1, exploded=True)
    assert "Your machine has exploded" in words(piece(ada, "turn"))
    assert lines_in(table_of(ada.turn)) == ["done"]


def test_the_road_shows_rivals_and_goes_on_far_past_the_line():
    _, ada, bob = racing(". . finish .")
    ada.has(space=30)
    bob.has(space=33)
    [strip] = table_of(ada.turn).find_class("road-strip")
    assert strip.xpath(".//*[@data-space][*[@class='pawns']]/@data-space") == ["30", "33"]
    assert strip.xpath(".//@data-space")[-1] == "54"


def test_a_spectator_reads_the_leaders_machine_and_can_play_nothing():
    _, ada, bob = racing()
    bob.has("wheel", pool="h3", space=4, stash=["patch"])
    page = table_of(ada.turn, watching=True)
    assert words(page.find_class("whose")[0]).startswith("In the lead: Racer 1")
    assert "3 heat slots" in words(page.get_element_by_id("part-2"))
    assert not lines_in(page)
    assert "Patch" not in words(page)


@pytest.mark.parametrize(("height", "heights"), [(3, [3]), (6, [3, 3]), (16, [4, 4, 4, 4])])
def test_a_tower_is_folded_into_stacks_that_keep_its_order(height, heights):
    table, ada, _ = racing()
    ada.has(*["frame"] * (height - 1))
    for row, part in enumerate(ada.parts):
        part.x, part.y = 0, row
    folded = stacks(machine(table.engine.content, ada.parts).parts, {})
    assert list(map(len, folded)) == heights
    assert [cell.part.row for stack in folded for [cell] in stack] == list(range(1, height + 1))
