"""An express turn in a person's own words."""

import pytest

from games.engines.core.free_text import answers
from tests.games.engines.core.test_free_text import played, read
from tests.games.engines.steampunk_rally.express.table import ExpressTable, building, rolled
from tests.games.engines.steampunk_rally.table import racing

FIRST = ["paddle", "rack and pinion", "boiler", "sprint"]
TWINS = "attach rocket; attach rocket"
KEPT = "attach rocket; attach boiler; attach rocket; stash head of steam"


@pytest.fixture
def me():
    """It ranks E to H, which are FIRST, and two more hands."""
    table, me, *rivals = building(seats=4)
    for rival in rivals:
        rival.has(hand=["skates", "fan", "tank", "purse"])
    table.deal_next(FIRST, *[["wheel", "pipe", "frame", "bomb"]] * 3)
    return me.has(hand=["rocket", "boiler", "rocket", "head of steam"], stash=["patch"], cogs=2)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Bolt on A, B and C, save D and roll", f"{KEPT}; roll"),
        ("Keep everything, then roll them", f"{KEPT}; roll"),
        ("keep the lot. Let's race!", f"{KEPT}; roll"),
        ("keep them all and go", f"{KEPT}; roll"),
        ("attach both rockets", TWINS),
        ("Take A and C. The boiler. Sell it for dice", f"{TWINS}; sell boiler dice"),
        ("Attach one rocket and sell the other rocket for dice", "attach rocket; sell rocket dice"),
        ("sell B and D for cogs", "sell boiler cogs; sell head of steam cogs"),
        ("sell A for dice and B for cogs", "sell a dice; sell boiler cogs"),
        ("sell A for dice, take B", "sell a dice; attach boiler"),
        (
            "Attach the boiler and sell the rest for dice",
            "attach boiler; sell rocket dice; sell rocket dice; sell head of steam dice",
        ),
        ("Take the boiler and flog the rest", None),
        ("sell both rockets for cogs", "sell rocket cogs; sell rocket cogs"),
        ("Take A and C. The boiler, sell it for dice", f"{TWINS}; sell boiler dice"),
        ("Keep the lot, no venting", KEPT),
        ("I'll take the boiler", "attach boiler"),
        ("go fast", "plan 2"),
        ("plan fast\nrank f i k p n m", "plan 2; rank f i k p n m"),
        ("plan fast rank f i k p n m", "plan 2; rank f i k p n m"),
        ("Go fast, and I'd like the paddle", "plan 2; rank paddle"),
        ("f i k p m n, then play it safe", "rank f i k p m n; plan 1"),
        ("plan 2. For the next draft, the boiler", "plan 2; rank boiler"),
        ("plan 2. I want anything but the paddle", None),
        ("Play the patch in case I get hit", "play patch if hit"),
        ("Keep the patch ready if anyone attacks me", "play patch if hit"),
        ("plan 1; play patch if hit", "plan 1; play patch if hit"),
        ("Good race, everyone", ""),
    ],
)
def test_the_build(me, text, orders):
    assert played(me.turn, text) == orders


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("f i k p n m", "rank f i k p n m"),
        ("F, I, K, N, M, P please", "rank f i k n m p"),
        ("rank f then i k then p n m", "rank f i k p n m"),
        ("I'd like the paddle, then i or k", "rank paddle, i, k"),
        ("I want the rack and pinion, then K, or if that's gone I", "rank rack and pinion, k, i"),
        ("Hand 1: f. Hand 2: k, i. Hand 3: p, n, m", "rank f k i p n m"),
        ("f\nk\ni\nSam", "rank f k i"),
        ("K. Actually I.", "rank i k"),
        ("My ranking: pinion, j, l", "rank rack and pinion, j, l"),
        ("G\nRack And Pinion", "rank g, rack and pinion"),
        ("The padle because it moves me", "rank paddle"),
        ("f and k, and done", "rank f k; done"),
        ("not the paddle", None),
        ("anything but f", None),
        ("k if i is gone", None),
        ("i, but k first", None),
        ("k instead of i", None),
        ("f k z", None),
        ("Should I take the paddle?", None),
        ("Bea will want the paddle", None),
        ("I think I did well there", ""),
    ],
)
def test_the_ranking(me, text, orders):
    rolled(me).orders("done")
    assert me.sees.wait == "rank"
    assert played(me.turn, text) == orders


def test_a_doubtful_wish_is_offered_back_unless_it_may_mean_the_opposite(me):
    rolled(me).orders("done")
    assert read(me.turn, "The paddle tempts me").replies == [("rank paddle",)]
    assert read(me.turn, "I don't want the paddle").replies == []


def test_in_the_race_a_part_s_name_is_the_part_though_its_twin_is_coming(me):
    me.has("paddle", pool="s")
    me.will_roll(4)
    rolled(me)
    assert played(me.turn, "the 4 on the paddle") == "use s4 on paddle"
    assert played(me.turn, "That's all. I'd like the sprint, then k") == "done; rank sprint, k"
    assert played(me.turn, "roll s4 again") == "reroll s4"


def test_the_setup_is_one_reply():
    table = ExpressTable()
    me = table.players[0]
    mine = me.sees.own.inventors[0]
    assert played(me.turn, f"I'll be {mine}, and f e g j i") == f"inventor {mine}; rank f e g j i"


def test_by_the_book_no_words_are_a_ranking_or_a_roll():
    _, me, _ = racing()
    me.has("rocket", pool="h1", cogs=1)
    assert played(me.turn, "roll h1 again") == "reroll h1"
    assert played(me.turn, "f i k p n m") == ""
    assert played(me.turn, "Let's race!") == ""


@pytest.mark.parametrize(
    ("text", "takes_it"),
    [
        *((text, True) for text in ("ok", "Yes please!", "That's fine, thanks\nSam", "Go for it")),
        *((text, False) for text in ("thanks", "ok?", "not ok", "OK. Sell the rest", "go")),
    ],
)
def test_only_a_bare_yes_takes_the_suggestion(text, takes_it):
    assert answers.accepted(text, "rank e", ["Sam Hill"]) == ("rank e" if takes_it else text)
