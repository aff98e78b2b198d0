import pytest

from tests.games.engines.steampunk_rally.express.table import building, rolled, sells_all
from tests.games.engines.steampunk_rally.table import EVENTS, PROJECTS


def test_weather_holds_for_everyone_in_the_next_round_only():
    table, ada, bob = building()
    sells_all(ada.has(stash=["storm"])).orders("play storm")
    seen = [(ada.weather, bob.weather)]
    for _ in range(2):
        table.resolve()
        seen.append((ada.weather, bob.weather))
    assert seen == [(False, False), (True, True), (False, False)]


def test_an_attack_lands_at_resolution_and_nobody_is_asked_again():
    table, ada, bob = building()
    ada.has(stash=["bomb"]).orders("play bomb")
    bob.has(stash=["patch"])
    table.resolve()
    assert (table.label, bob.machine, bob.stash) == ("R3 turn", [], ["patch"])


@pytest.mark.parametrize(("attack", "stash"), [(["play bomb"], []), ([], ["patch"])])
def test_a_standing_answer_is_played_only_if_an_attack_lands(attack, stash):
    table, ada, bob = building()
    ada.has(stash=["bomb"]).orders(*attack)
    rolled(bob.has(stash=["patch"])).orders("play patch if hit")
    table.resolve()
    assert (len(bob.machine), bob.gauge, bob.stash) == (1, 0, stash)
    assert not any("will play" in line for line in table.story(0))


@pytest.mark.parametrize(("line", "parts"), [("if hit", 1), ("if hit, cogs", 0)])
def test_a_standing_answer_reinforces_unless_told_otherwise(line, parts):
    table, ada, bob = building(trick="3 cogs / 2 reinforce")
    ada.has(stash=["bomb"]).orders("play bomb")
    bob.has(stash=["trick"]).orders(f"play trick {line}")
    table.resolve()
    assert len(bob.machine) == parts


def test_a_card_played_after_it_was_left_ready_is_not_played_twice():
    table, ada, bob = building()
    ada.has(stash=["bomb"]).orders("play bomb")
    bob.has(stash=["patch"]).orders("play patch if hit", "play patch")
    table.resolve()
    assert bob.gauge == 0


@pytest.mark.parametrize(("gauge", "kept"), [(2, 2), (1, 1), (-2, 0)])
def test_a_standing_answer_is_spent_only_if_it_saves_a_part(gauge, kept):
    table, ada, bob = building(trick="2 reinforce")
    ada.has(stash=["bomb"]).orders("play bomb")
    bob.has("wheel", "fan", "tank", stash=["trick", "patch"], gauge=gauge)
    bob.orders("play trick if hit", "play patch if hit")
    table.resolve()
    assert (len(bob.machine), len(bob.stash)) == (3, kept)


def test_a_standing_answer_may_strike_back_and_that_ends_it():
    table, ada, bob = building(trick="2 reinforce, hit 1 all")
    ada.has(stash=["bomb", "patch"]).orders("play bomb", "play patch if hit")
    bob.has(stash=["trick"]).orders("play trick if hit")
    table.resolve()
    assert (ada.machine, len(bob.machine), ada.stash) == ([], 1, ["patch"])


def test_a_secret_project_can_stand_ready():
    table, ada, bob = building(options=PROJECTS)
    ada.has(stash=["bomb"]).orders("play bomb")
    bob.has(project="dome", level=2).orders("reveal if hit")
    table.resolve()
    assert (bob.revealed, bob.gauge) == ("dome", 1)


def test_a_shield_if_hit_is_held_ready_and_a_race_boost_cannot_wait():
    _, ada, _ = building()
    sells_all(ada.has(stash=["cage", "second wind"]))
    assert ada.orders("play cage if hit").made[0].line == "play cage if needed"
    assert "cannot be played when attacks land" in ada.refused("play second wind if hit")


def test_an_events_question_is_asked_inside_the_next_turn():
    table, ada, _ = building("tripod . . . finish .", options=EVENTS, events=["cog / heat"])
    table.resolve()
    assert table.label == "R3 turn"
    assert "An event is waiting" in sells_all(ada).refused("roll")
    ada.orders("choose heat", "roll")
    assert len(ada.pool) == 1
