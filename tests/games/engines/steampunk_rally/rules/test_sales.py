"""A card may offer several lots of dice, and its seller takes one lot or the cogs."""

import pytest

from games.engines.core.errors import ContentError
from tests.games.engines.core.test_free_text import played
from tests.games.engines.steampunk_rally import small_set
from tests.games.engines.steampunk_rally.express.table import building
from tests.games.engines.steampunk_rally.table import Table, drafting

HAND = ["glider", "kite", "frame", "purse"]


def gold(lots):
    sale = {"copies": 10, "cogs": 2}
    return [
        small_set.part("Glider", **sale, dice=lots),
        small_set.part("Kite", **sale, dice="heat / steam"),
        small_set.part("Wheel", "3 heat", 3, "motion", **sale, dice="2 heat"),
        small_set.part("Skates", "2 steam", 2, "smooth", **sale, dice="2 heat"),
    ]


def seller(*parts, lots="2 heat / 2 steam / electricity", **fields):
    _, ada, _ = drafting(gold=gold(lots))
    return ada.has(*parts, hand=HAND, **fields)


@pytest.mark.parametrize(
    ("line", "pool"),
    [
        ("sell glider heat", "hh"),
        ("sell a for 2 steam dice", "ss"),
        ("sell a electricity", "e"),
        ("sell glider ss", "ss"),
        ("sell glider for 2 red dice", "hh"),
    ],
)
def test_the_seller_takes_the_one_lot_that_it_names(line, pool):
    ada = seller()
    ada.orders(line)
    assert ada.pool == list(pool)


def test_each_lot_is_a_choice_of_its_own():
    sales = [line for line in seller().choices if line.startswith("sell glider")]
    assert sales == [f"sell glider {name}" for name in ("heat", "steam", "electricity", "cogs")]


@pytest.mark.parametrize(
    ("parts", "held", "pool"),
    [
        (["skates"], "", "ss"),
        (["wheel: h1 h1", "skates"], "", "ss"),
        (["wheel", "skates"], "h h h", "hhhss"),
        (["skates: s1 s2"], "", "ss"),
        ([], "", "e"),
        (["frame"], "", "hh"),
    ],
)
def test_a_sale_for_dice_takes_the_lot_that_has_most_free_slots(parts, held, pool):
    ada = seller(*parts, pool=held)
    ada.orders("sell glider dice")
    assert ada.pool == list(pool)


def test_a_lot_can_be_named_by_any_of_its_colours():
    ada = seller(lots="heat, steam / electricity")
    ada.orders("sell glider steam")
    assert ada.pool == ["h", "s"]


def test_a_colour_that_the_card_lacks_is_refused_with_what_it_offers():
    assert seller().refused("sell kite electricity") == (
        "Kite sells for 1 heat die, 1 steam die or 2 cogs, not electricity. "
        "Write 'sell kite heat', 'sell kite steam' or 'sell kite cogs'."
    )


def test_two_lots_cannot_go_by_one_name():
    with pytest.raises(ContentError, match="start with a different colour"):
        Table(gold=gold("2 heat / heat, steam"))


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("I'll flog the glider for the blue dice", "sell glider steam"),
        ("Get rid of the kite for some heat please", "sell kite heat"),
        ("I'd like to sell the glider for its dice", "sell glider dice"),
        ("I'll sell the glider", None),
    ],
)
def test_a_lot_is_named_in_a_persons_own_words(text, orders):
    assert played(seller().turn, text) == orders


def test_several_cards_are_sold_for_one_colour_in_an_express_build():
    _, ada, _ = building(gold=gold("2 heat / 2 steam"))
    turn = ada.has(hand=HAND).turn
    assert played(turn, "sell A and B for steam") == "sell glider steam; sell kite steam"
