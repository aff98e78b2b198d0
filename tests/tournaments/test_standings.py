from fractions import Fraction

from tournaments.standings import tiebreaks as ties
from tournaments.standings.points import tally
from tournaments.standings.records import Mark, SeatResult, TableResult

POINTS = [Fraction(n) for n in (6, 3, 2, 0)]


def rank(*results, tiebreaks=(), penalties=None, reach=None):
    entrants = sorted({seat.entrant for result in results for seat in result.seats})
    rows = tally(entrants, results, scale=POINTS, penalties=penalties or {})
    rows = ties.rank(rows, tiebreaks, reach or {})
    return {row.entrant: row for row in rows}


def table(*places, first=1, **how):
    return TableResult(
        "Table", [SeatResult(first + n, place, 10 - place) for n, place in enumerate(places)], **how
    )


def points(rows):
    return [rows[entrant].points for entrant in sorted(rows)]


def test_a_shared_place_shares_the_points_of_the_places_that_it_covers():
    rows = rank(table(1, 1, 3, 4))
    assert points(rows) == [4.5, 4.5, 2, 0]
    assert [row.rank for row in rows.values()] == [1, 1, 3, 4]
    assert rows[1].lines[0].how == "1st of 4, shared: (6 + 3) ÷ 2."


def test_a_smaller_table_spreads_the_same_points_from_first_to_last():
    assert points(rank(table(1, 2, 3))) == [6, 2.5, 0]
    assert points(rank(table(2, 1))) == [0, 6]
    assert "A table of 3 earns 6, 2.5 and 0" in rank(table(1, 2, 3))[2].lines[0].how


def test_those_who_resigned_or_were_absent_rank_below_all_who_played():
    seats = [
        SeatResult(1, 1, marks=[Mark.RESIGNED]),
        SeatResult(2, 2, marks=[Mark.ABSENT]),
        SeatResult(3, 3),
        SeatResult(4, 4),
    ]
    rows = rank(TableResult("Table", seats))
    assert points(rows) == [0, 0, 6, 3]
    assert (rows[1].marks, rows[1].lines[0].how) == (["resigned"], "4th of 4 (1st in the game).")


def test_a_correction_overrules_both_the_game_and_an_absence():
    seats = [
        SeatResult(1, 2, marks=[Mark.ABSENT], corrected_place=1),
        SeatResult(2, 1, corrected_place=2),
    ]
    assert points(rank(TableResult("Table", seats))) == [6, 0]


def test_a_bye_is_a_win_a_void_game_the_average_and_a_penalty_comes_off():
    rows = rank(
        table(1, 2, void=True), table(1, first=3), penalties={3: [(Fraction(1, 2), "Late")]}
    )
    assert points(rows) == [2.75, 2.75, 5.5]
    assert [line.how for line in rows[3].lines] == ["A bye counts as a win.", "Late"]


def test_tiebreaks_apply_in_their_order_and_show_their_sums():
    games = [
        table(1, 2),
        table(1, 2, first=3),
        TableResult("Again", [SeatResult(2, 1, 8), SeatResult(5, 2, 2)]),
    ]
    assert [rank(*games)[entrant].rank for entrant in (1, 2, 3)] == [1, 1, 1]
    rows = rank(*games, tiebreaks=["wins", "opponents"])
    assert [rows[entrant].rank for entrant in (1, 2, 3)] == [1, 1, 3]
    assert rows[2].tiebreaks[1].how == "Each opponent's points a round: (6 + 0) ÷ 2."
    assert rank(*games, tiebreaks=["score"])[5].tiebreaks[0].points == 25


def test_a_final_decides_the_top_places_and_adds_no_points():
    rows = rank(table(1, 2, 3, 4), table(2, 1, is_final=True), reach={1: 1, 2: 1})
    assert (list(rows), points(rows)) == ([2, 1, 3, 4], [6, 3, 2, 0])
