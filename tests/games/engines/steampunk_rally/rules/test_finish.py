from tests.games.engines.steampunk_rally.table import drafting, racing

SHORT = ". . . finish . . . . . ."


def places(table):
    return [(standing.seat, standing.place) for standing in table.result.standings]


def test_crossing_the_line_is_entering_the_first_space_past_it():
    table, ada, _ = racing(SHORT)
    ada.has(stash=["sprint"]).orders("play sprint")
    table.play_to("R3 race")
    assert table.state.final_round == 0
    ada.has(pool="e3").orders("use e3 on motor")
    table.resolve()
    assert table.state.final_round == 4


def test_crossing_the_line_in_the_draft_makes_the_next_round_the_last():
    table, ada, _ = drafting(SHORT)
    ada.has(space=1, stash=["sprint"]).orders("play sprint")
    table.resolve()
    assert "Round 3 is the last." in table.story()
    table.play_to("R3 race")
    assert table.result is None
    table.resolve()
    assert (table.result.rounds, table.result.by_the_rules) == (3, True)
    assert table.engine.pending(table.state) == []


def test_the_furthest_wins_and_not_the_first_across():
    table, ada, bob = racing(SHORT)
    ada.has(space=1, stash=["sprint"]).orders("play sprint")
    table.play_to("R3 race")
    bob.has(stash=["sprint"] * 2).orders("play sprint", "play sprint")
    table.resolve()
    assert places(table) == [(1, 1), (0, 2)]
    assert table.result.rounds == 3


def test_the_final_round_comes_though_the_crosser_explodes_and_nobody_need_end_past_the_line():
    table, ada, bob = racing(SHORT)
    bob.has(space=1)
    ada.has(space=1, gauge=-2, stash=["sprint"]).orders("play sprint")
    table.play_to("R3 over")
    assert places(table) == [(1, 1), (0, 2)]
    assert table.winners_summary == "2 to go, 2 parts"


def test_the_final_round_ends_after_damage_with_no_upkeep():
    table, ada, bob = racing(SHORT)
    table.state.final_round = 2
    ada.has(space=8, gauge=-2)
    bob.has("tank", space=4, pool="h1", bulb=False)
    table.resolve()
    assert places(table) == [(1, 1), (0, 2)]
    assert (bob.bulb, bob.parts[1].stored) == (False, [])


def test_a_full_tie_goes_by_distance_then_parts_and_is_then_shared():
    table, ada, bob, cy, dee = racing(SHORT, seats=4)
    table.state.final_round = 2
    ada.has("wheel", space=5)
    bob.has("wheel", "fan", space=5)
    cy.has("wheel", "fan", "frame", space=4)
    dee.has("wheel", "fan", space=5)
    table.resolve()
    assert places(table) == [(1, 1), (3, 1), (0, 3), (2, 4)]


def test_a_race_nobody_finishes_ends_after_round_thirty():
    table, _, bob = drafting(round=1)
    bob.has(space=1)
    table.play_to("R30 over")
    assert places(table) == [(1, 1), (0, 2)]
    assert not table.result.by_the_rules


def test_crossing_the_line_in_round_thirty_still_earns_a_final_round():
    table, ada, _ = racing(SHORT, round=30)
    ada.has(space=1, stash=["sprint"]).orders("play sprint")
    table.play_to("R31 over")
    assert table.result.by_the_rules
