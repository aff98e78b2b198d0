"""Finding the card or die that a line means, and the answer when it cannot be found."""

import pytest

from tests.games.engines.steampunk_rally.small_set import SALE, part
from tests.games.engines.steampunk_rally.table import drafting, racing

HAND = ["rocket", "left cap", "frame", "head of steam"]


@pytest.mark.parametrize("name", ["b", "2", "left cap", "cap", "lef", "card b", "b cap", "leftcap"])
def test_a_card_goes_by_letter_number_or_a_unique_part_of_its_name(name):
    _, ada, _ = drafting()
    assert ada.has(hand=HAND).orders(f"attach {name}").made[0].line == "attach left cap"


@pytest.mark.parametrize(
    ("line", "reason", "next_step"),
    [
        ("attach e", "illegal", "only a rocket, b left cap"),
        ("attach rokcet", "illegal", "Did you mean rocket?"),
        ("attach zebra", "illegal", "You can name rocket, left cap"),
        ("attach", "ambiguous", "Say which card"),
        ("attach c rocket", "ambiguous", "Give the letter or the name"),
        ("sell rocket", "ambiguous", "'sell rocket dice' or 'sell rocket cogs'"),
        ("sell rocket steam", "illegal", "'sell rocket dice'"),
        ("play bomb", "illegal", "Leave that line out"),
        ("choose left", "illegal", "Leave that line out"),
        ("inventor eve", "illegal", "Leave that out"),
    ],
)
def test_a_refused_draft_line_names_the_next_step(line, reason, next_step):
    _, ada, _ = drafting()
    assert next_step in ada.has(hand=HAND).refused(line, reason)


@pytest.mark.parametrize(
    ("line", "reason", "next_step"),
    [
        ("use h4 on wheel", "illegal", "You have h3 h6 s1"),
        ("use h3 h3 on wheel", "illegal", "no other h3"),
        ("use heat on wheel", "ambiguous", "h6 or h3"),
        ("use h3 on 9", "illegal", "It has 1 ada cabin, 2 wheel"),
        ("use h3 on cabin", "illegal", "Write 'bulb'"),
        ("use h3 on left cap", "illegal", "Name another part"),
        ("use s1 on wheel", "illegal", "Name another"),
        ("use s1 on skates", "illegal", "Add a die, or raise one"),
        ("discard cap", "ambiguous", "Give its number"),
        ("scrap cockpit", "illegal", "Name another part"),
        ("raise h3", "illegal", "gain cogs first"),
        ("store h3", "illegal", "Leave that line out"),
        ("play s", "illegal", "only a sprint and b storm"),
    ],
)
def test_a_refused_race_line_names_the_next_step(line, reason, next_step):
    _, ada, _ = racing()
    ada.has("wheel", "skates", "left cap", "top cap", pool="h3 h6 s1", stash=["sprint", "storm"])
    assert next_step in ada.refused(line, reason)


def test_a_name_that_suits_two_cards_asks_for_more_of_it():
    _, ada, _ = drafting()
    ada.has(hand=["left cap", "top cap", "frame", "purse"])
    assert "Write more of the name" in ada.refused("attach cap", "ambiguous")


def test_a_letter_never_names_a_part_of_the_invention():
    _, ada, _ = drafting()
    assert "It has 1 ada cabin and 2 boiler" in ada.has("boiler").refused("discard b")


def test_a_part_whose_name_starts_with_a_number_is_found_by_it():
    _, ada, _ = racing(gold=[part("2 Stroke", "heat", 2, "motion", copies=40) | SALE])
    ada.has("frame", "2 stroke", pool="h2").orders("use h2 on 2 stroke")
    assert ada.space == 1


def test_of_twin_parts_the_one_with_a_free_slot_is_meant():
    _, ada, _ = racing()
    ada.has("rocket: h1 h1", "rocket", pool="h2")
    assert ada.orders("use h2 on rocket").made[0].line == "use h2 on 3"


def test_dice_named_by_rank_are_kept_by_their_pips():
    _, ada, _ = racing()
    ada.has("wheel", pool="h1 h3 h5 h6")
    [made] = ada.orders("use best heat, lowest heat and h6 on wheel").made
    assert made.line == "use h6 h5 h1 on wheel"
