import msgspec
import pytest

from tests.games.engines.steampunk_rally.table import (
    FUSION,
    PROJECTS,
    Table,
    drafting,
    racing,
    venting,
)


def test_each_seat_keeps_one_of_two_projects_after_the_inventors():
    table = Table(options=PROJECTS).start()
    ada, bob = table.players
    dealt = ada.hand[:]
    assert len({*dealt, *bob.hand}) == 4
    assert "'project a'" in ada.refused("done")
    ada.orders("project a")
    ada.orders("project b")
    table.resolve()
    assert (table.label, ada.project, ada.level) == ("R1 pick 1", dealt[1], 0)
    assert "no secret project to choose" in ada.refused("project a")


def test_the_level_is_public_and_the_card_secret_until_its_wait_resolves():
    table = Table(options=PROJECTS).start()
    ada, bob = table.players
    ada.hand[0] = "quake"
    bob.hand[:] = ["dome", "dawn"]

    def known():
        return f"{msgspec.json.encode(bob.sees)} {table.story(1)} {table.story()}".lower()

    assert "quake" not in known()
    table.resolve()
    assert "quake" not in known()
    table.play_to("R1 race")
    ada.has(pool="s1 s2").orders("run s1 s2")
    table.resolve()
    ada.orders("reveal")
    assert (bob.sees.racers[0].level, "quake" in known()) == (2, False)
    table.resolve()
    assert bob.sees.racers[0].revealed == "quake"


def test_a_refusal_does_not_say_who_holds_a_project():
    table = Table(options=PROJECTS).start()
    ada, bob = table.players
    ada.hand[:], bob.hand[:] = ["dawn", "dusk"], ["quake", "dome"]
    held = ada.refused("project quake")
    bob.hand[0] = "moon gun"
    assert ada.refused("project quake") == held


@pytest.mark.parametrize("dice", ["h1 s3", "s3 e3", "1 3", "3 3"])
def test_a_run_rises_by_one_with_no_gap_or_repeat(dice):
    _, ada, _ = racing(options=PROJECTS)
    assert "not a run" in ada.has(pool="h1 s3 e3").refused(f"run {dice}")


def test_a_run_named_by_its_pips_takes_the_dice_of_least_use():
    _, ada, _ = racing(options=PROJECTS)
    ada.has("wheel", pool="h3 s3 h4 f5 e5")
    assert "shows 6" in ada.refused("run 4 5 6")
    ada.orders("run 3-4-5")
    assert (ada.level, ada.turn.steps[0]) == (3, "run s3 h4 e5")


def test_there_is_one_run_in_each_race_and_its_dice_are_gone():
    table, ada, _ = racing(options=PROJECTS)
    ada.has("tank", pool="h2 h1 s5").orders("run h2 h1")
    assert "one run in each Race" in ada.refused("run s5")
    table.resolve()
    assert ada.parts[1].stored == ["s"]
    assert "Race Phase" in ada.refused("run longest")
    table.play_to("R3 race")
    ada.has(pool="e6").orders("run e6")
    assert ada.level == 3


def test_the_level_stops_at_twelve():
    table, ada, _ = racing(options=PROJECTS)
    ada.has(pool="h1 h2 h3", level=11).orders("run h1 h2 h3")
    assert ada.level == 12
    table.play_to("R3 race")
    assert "the highest" in ada.refused("run longest")


@pytest.mark.parametrize(("level", "spaces"), [(3, 1), (5, 1), (6, 3), (11, 3), (12, 8)])
def test_a_project_gives_only_the_highest_tier_reached(level, spaces):
    _, ada, _ = racing(options=PROJECTS)
    ada.has(project="moon gun", level=level).orders("reveal, motion")
    assert ada.space == spaces


def test_a_project_is_not_thrown_away_below_its_first_tier():
    _, ada, _ = racing(options=PROJECTS)
    assert "nothing below level 3" in ada.has(project="moon gun", level=2).refused("reveal")


def test_a_run_counts_at_once_and_a_revealed_project_is_gone():
    _, ada, _ = racing(options=PROJECTS)
    ada.has(project="dome", pool="h1 h2 e3").orders("run h1 h2", "reveal")
    assert ada.gauge == 3
    assert "You have revealed yours" in ada.refused("reveal")
    assert "You have revealed yours" in ada.refused("run e3")


def test_a_game_without_projects_says_so():
    _, ada, _ = racing(options=FUSION)
    assert "This game has none" in ada.has(pool="h1").refused("run h1")


def test_a_project_with_a_phase_is_revealed_only_then():
    _, ada, bob = drafting(options=PROJECTS)
    assert "Race Phase" in ada.has(project="dawn", level=2).refused("reveal")
    assert "Vent Phase" in bob.has(project="dusk", level=2).refused("reveal")
    _, ada, _ = venting(options=PROJECTS)
    ada.has(project="dusk", level=2).orders("sell a dice")
    ada.orders("reveal")
    assert ada.cogs == 2


@pytest.mark.parametrize("stash", [[], ["purse"]])
def test_playing_a_project_like_a_boost_is_told_to_reveal_it(stash):
    _, ada, _ = racing(options=PROJECTS)
    assert "'reveal'" in ada.has(project="dome", level=2, stash=stash).refused("play dome")


def test_a_project_outlasts_an_explosion():
    table, ada, _ = racing(options=PROJECTS)
    ada.has(project="dome", level=5, gauge=-2)
    table.resolve()
    assert (ada.machine, ada.project, ada.level) == ([], "dome", 5)


def test_a_project_can_save_its_owner_in_a_last_chance():
    table, ada, bob = racing(options=PROJECTS)
    bob.has(project="dome", level=2)
    ada.has(project="quake", level=2).orders("reveal")
    table.resolve()
    assert (table.label, table.state.pending) == ("R2 last chance", [1])
    bob.orders("reveal")
    table.resolve()
    assert (bob.gauge, bob.machine) == (1, ["bob motor"])


@pytest.mark.parametrize(("project", "level"), [("dome", 1), ("dawn", 2), ("dusk", 2)])
def test_a_project_that_could_not_be_revealed_earns_no_last_chance(project, level):
    table, ada, bob = racing(options=PROJECTS)
    bob.has(project=project, level=level)
    ada.has(project="quake", level=2).orders("reveal")
    table.resolve()
    assert (table.label, bob.machine) == ("R3 pick 1", [])
