"""What the page and the mails are told of an express turn."""

from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.games.engines.steampunk_rally.express.table import (
    ExpressTable,
    building,
    rolled,
    sells_all,
)

NAMES = ["Ada", "Bob", "Cy", "Dee"]


def board(player, *, aids=True):
    table = player.table
    choices = table.engine.choices(table.state, player.turn.turn_state)
    names = NAMES[: len(table.players)]
    return RallyPresenter(table.engine).board(player.sees, choices, names, aids=aids)


def test_each_stage_has_its_own_heading_and_prompt():
    _, ada, _ = building()
    ada.has("wheel: h2")
    said = []
    for go_on in (
        lambda: sells_all(ada),
        lambda: ada.orders("vent h2"),
        lambda: ada.orders("roll"),
        lambda: ada.orders("done"),
        lambda: ada.orders("done"),
    ):
        said.append((board(ada).heading, board(ada).position.prompt))
        go_on()
    assert said == [
        ("Round 2, building", "Build with your cards"),
        ("Round 2, venting", "Vent, then roll"),
        ("Round 2, building", "Roll your dice"),
        ("Round 2, the Race", "Race"),
        ("Round 2, ranking", "Rank your next cards"),
    ]
    assert board(ada).heading == "Round 2"


def test_the_first_ranking_is_part_of_setting_up():
    ada, _ = ExpressTable().players
    ada.orders("inventor a")
    shown = board(ada)
    assert (shown.heading, shown.position.stage) == ("Setting up", "rank")
    assert not shown.position.started
    assert shown.position.drafted is None


def test_using_one_twin_leaves_the_other_in_the_hand():
    _, ada, _ = building()
    ada.has(hand=["wheel", "frame", "wheel", "purse"]).orders("attach a")
    hand = board(ada).position.controls.hand
    assert [(card.letter, card.face.id) for card in hand] == [
        ("b", "frame"),
        ("c", "wheel"),
        ("d", "purse"),
    ]


def test_the_build_ends_with_a_roll_and_never_with_done():
    _, ada, _ = building()
    controls = board(sells_all(ada)).position.controls
    assert (controls.roll.line, controls.done) == ("roll", None)


def test_the_order_shown_is_the_one_that_done_hands_in():
    _, ada, *_ = building(seats=4)
    rolled(ada).orders("rank l", "done")
    ranking = board(ada).position.ranking
    assert [hand.dealt_to for hand in ranking.hands] == ["", "Dee", "Cy"]
    assert [len(hand.order) for hand in ranking.hands] == [1, 2, 3]
    assert [card.letter for card in ranking.hands[1].wishes] == ["l"]
    ada.orders("done")
    assert ada.turn.steps[-2:] == [ranking.line, "done"]


def test_without_aids_the_order_is_as_dealt():
    _, ada, *_ = building(seats=4)
    ranking = board(ada, aids=False).position.ranking
    assert (ranking.line, ranking.by_bot) == ("rank e i j m n o", False)


def test_a_card_that_reinforces_is_offered_to_a_racer_that_a_hit_would_hurt():
    _, ada, bob = building()
    rolled(ada.has(stash=["patch", "purse"]))
    rolled(bob.has(stash=["patch"], gauge=3))
    assert [offer.line for offer in board(ada).position.controls.if_hit] == ["play patch if hit"]
    assert board(bob).position.controls.if_hit == []
    ada.orders("play patch if hit")
    controls = board(ada).position.controls
    assert (controls.if_hit, [card.name for card in controls.left_ready]) == ([], ["Patch"])


def test_a_weather_card_says_that_it_holds_for_the_next_round():
    _, ada, _ = building()
    [storm] = board(sells_all(ada.has(stash=["storm"]))).position.controls.groups
    assert "next round" in storm.note
