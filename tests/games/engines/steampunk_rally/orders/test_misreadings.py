"""Wordings that sit close to another move. Each is read rightly or asked about (None)."""

import pytest

from tests.games.engines.core.test_free_text import played, read
from tests.games.engines.steampunk_rally import small_set
from tests.games.engines.steampunk_rally.express.table import building, rolled
from tests.games.engines.steampunk_rally.table import FUSION, drafting, racing

SMOOTH, MOTION = "choose smooth pays", "choose motion pays"
READY, CANCEL = "play patch if hit", "cancel patch if hit"
WITHDRAWALS = [
    "call off the patch",
    "call the patch off",
    "stand down the patch",
    "forget the patch",
    "forget about the patch",
    "stop holding the patch ready",
    "stop using the patch",
    "don't bother with the patch",
    "no patch after all",
    "I don't need the patch any more",
    "never mind the patch",
]


def cases(table):
    """From the wordings of each result."""
    pairs = [(text, orders) for orders, texts in table.items() for text in texts]
    return pytest.mark.parametrize(("text", "orders"), pairs)


@cases(
    {
        SMOOTH: ["smooth", "use the smooth on the canal", "pay with smooth", "pay 1", "1"],
        MOTION: [
            "use the smooth on the terrain",
            "use the smooth to get over the terrain",
            "smooth for later",
            "hang on to my smooth",
            "pay 2 motion and keep the smooth",
            "Pay 2 motion, and keep the smooth for terrain",
            "2",
            "the second one",
            "pay 2",
        ],
        None: ["preserve the smooth", "use the smooth on the mountain"],
    }
)
def test_smooth_motion_pays_for_a_canal_only_when_that_is_clear(text, orders):
    _, ada, _ = racing(". canal 3 . . finish .", options=FUSION, trick="2 motion, smooth")
    ada.has(stash=["trick"]).orders("play trick")
    assert played(ada.turn, text) == orders


@pytest.mark.parametrize("text", WITHDRAWALS)
def test_calling_off_a_boost_cancels_its_answer_and_never_plays_it(text):
    _, ada, _ = racing()
    found = read(ada.has(stash=["patch"]).turn, text)
    assert (found.reading.lines, found.replies) == ([], [])
    ada.orders(READY)
    assert played(ada.turn, text) == CANCEL


@pytest.mark.parametrize(
    "text",
    ["forget it, play the patch", "stop the attack with the patch", "no use patch after all"],
)
def test_words_that_ask_for_a_boost_do_not_cancel_its_answer(text):
    _, ada, _ = racing()
    ada.has(stash=["patch"]).orders(READY)
    assert played(ada.turn, text) != CANCEL


@cases(
    {
        "play patch": ["the patch please", "set off the patch", "use my patch straight away"],
        READY: [
            "save the patch for when i get hit",
            "use patch if i get hit",
            "play patch if I take damage",
            "keep the patch in case I take damage",
        ],
        None: [
            "shelve the patch",
            "put the patch away",
            "drop the patch",
            "patch for later",
            "postpone playing the patch",
            "forget the bulb",
        ],
    }
)
def test_a_boost_is_played_only_by_a_verb_of_playing_or_its_bare_name(text, orders):
    _, ada, _ = racing()
    assert played(ada.has(stash=["patch"]).turn, text) == orders


@pytest.mark.parametrize("start", [drafting, building])
@pytest.mark.parametrize("text", ["keep patch ready in case im hit", "save A for when I get hit"])
def test_a_boost_in_the_hand_is_stashed_to_be_kept_ready(start, text):
    _, ada, _ = start()
    ada.has(hand=["patch", "cannon", "fan", "tank"], stash=["sprint"])
    assert played(ada.turn, text) == f"stash patch; {READY}"


@cases(
    {
        "use h2 on buffer, reinforce first": [
            "2 on the buffer, repair before moving",
            "2 on the buffer and reinforce before I move",
            "2 on the buffer. do the reinforcing first",
            "2 on the buffer, move after repairing",
            "use h2 on buffer\nrepairs first",
            "2 on the buffer, don't move first",
            "repair first, 2 on the buffer",
        ],
        "use h2 on buffer, motion first": ["2 on the buffer, move before repairing"],
        "use h2 on buffer, reinforce first; done": ["2 on the buffer. Repair first, then done"],
        None: [
            "2 on the buffer, then the bulb for cogs. Reinforce before moving",
            "2 on the buffer, repair then move",
        ],
    }
)
def test_an_order_of_effects_is_never_dropped(text, orders):
    _, ada, _ = racing(". 2 2 1 . . . finish .")
    assert played(ada.has("buffer", pool="h2", gauge=3).turn, text) == orders


def ranking():
    table, me, *_ = building(seats=4)
    table.deal_next(["paddle", "boiler", "sprint", "pipe"], *[["wheel", "frame"] * 2] * 3)
    rolled(me.has("fan", "cannon", gauge=-1))
    return me


@cases(
    {
        "scrap fan": ["lose the fan instead"],
        "scrap fan; rank paddle": ["no lose the fan instead. i want the paddle"],
        None: ["no lose the fan. i want the paddle", "i want the paddle. vent the fan"],
    }
)
def test_words_about_a_part_are_not_lost_beside_a_ranking(text, orders):
    me = ranking()
    me.orders("done")
    assert played(me.turn, text) == orders


def test_a_part_to_lose_instead_goes_ahead_of_the_one_already_named():
    me = ranking()
    me.orders("scrap cannon", "done")
    assert played(me.turn, "lose the fan instead") == "scrap fan, cannon"


def seller(start, hand=("field", "glider", "kite", "chest")):
    lots = {
        "Field": "3 electricity / 2 steam",
        "Glider": "2 steam / 2 heat",
        "Kite": "2 steam / 2 electricity",
        "Chest": "3 electricity",
    }
    gold = [small_set.part(name, copies=10, cogs=2, dice=dice) for name, dice in lots.items()]
    _, ada, _ = start(gold=gold)
    return ada.has(hand=list(hand))


@pytest.mark.parametrize(
    ("line", "pool"),
    [("sell field for 2 dice", "ss"), ("sell a 3 dice", "eee"), ("sell chest for 2 dice", "eee")],
)
def test_a_count_of_dice_names_the_lot(line, pool):
    ada = seller(drafting)
    ada.orders(line)
    assert ada.pool == list(pool)


@pytest.mark.parametrize("line", ["sell field for 3 steam dice", "sell a 1 steam", "sell a 4 dice"])
def test_a_count_that_fits_no_lot_is_refused_with_what_the_card_offers(line):
    ada = seller(drafting)
    assert "sells for 3 electricity dice, 2 steam dice or 2 cogs, not " in ada.refused(line)
    assert read(ada.turn, line).read_as == []


@cases(
    {
        "sell field steam": [
            "flog the field for two dice",
            "sell the field, steam not electricity",
            "A for water",
        ],
        "sell field electricity": ["field for lightning", "I'll take 3 dice for the field"],
        "sell glider heat": ["glider for fire"],
        "sell chest dice": ["flog the chest for 2 dice"],
        None: ["flog the field for 3 steam dice", "flog the field for 4 dice", "A for one blue"],
    }
)
def test_a_lot_is_named_in_loose_words(text, orders):
    assert played(seller(drafting).turn, text) == orders


def test_the_last_card_is_sold_by_its_price_alone():
    assert played(seller(drafting, ["kite"]).turn, "just cogs") == "sell kite cogs"


KEPT = "attach field; attach glider"


@cases(
    {
        "sell field steam; sell glider steam; sell kite steam": ["sell a b and c for steam"],
        "attach a; sell kite electricity; sell chest electricity; sell glider cogs; roll": [
            "attach a, sell c and d for yellow dice, glider for cogs and roll"
        ],
        "sell glider steam; sell kite electricity; sell chest electricity": [
            "glider for 2 blue, C and D for electricity"
        ],
        f"{KEPT}; sell kite electricity; sell chest electricity": [
            "keep A and B, sell the rest for electric"
        ],
        f"{KEPT}; sell kite dice; sell chest dice; roll": [
            "keep A and B. sell the other two for dice and roll",
            "keep A and B. sell both for dice n roll",
        ],
        f"{KEPT}; sell kite cogs": ["keep A and B, C for cogs"],
        None: ["keep A, flog the other two for dice", "sell A and B for 3 steam"],
    }
)
def test_several_cards_are_sold_at_once(text, orders):
    assert played(seller(building).turn, text) == orders


@pytest.mark.parametrize("text", ["sell a b and c for steam", "sell the rest for steam"])
def test_a_card_that_lacks_the_colour_stops_the_whole_sale_and_is_named(text):
    found = read(seller(building, ["chest", "field", "field", "kite"]).turn, text)
    assert found.reading.lines == []
    assert [doubt.problem for doubt in found.doubts] == [
        "Chest sells for 3 electricity dice or 2 cogs, not steam."
    ]
