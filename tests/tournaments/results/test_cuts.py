"""Who goes on from a knockout table, into a final and to the title, when places are tied."""

from datetime import timedelta

import pytest

from tests.support.rows import NOON
from tests.tournaments.results.settled import event, load, named, next_tables, played
from tournaments.models import Table

pytestmark = pytest.mark.django_db


def cut(tournament, table=None):
    results = load(tournament)
    found = results.cut(table) if table else results.cut_to_final
    return named(results, found.through), named(results, found.tied), found.decided_by


def test_a_tie_for_the_last_place_goes_by_the_events_tiebreaks_and_not_by_seat():
    cup = event("ABCDEF")
    first, second = played(cup, "A1 B2:5 C2:9", "D1 E2 F3")
    assert next_tables(cup) == ["ACDE"]
    assert (cut(cup, first), cut(cup, second)) == (("AC", "BC", "score"), ("DE", "", ""))


def test_the_lot_decides_what_no_tiebreak_of_the_event_does():
    cup = event("ACBDEF", tiebreaks=["wins"])
    first, _ = played(cup, "A1 B2:9 C2:5", "D1 E2 F3")
    assert next_tables(cup) == ["ACDE"]
    assert cut(cup, first) == ("AC", "BC", "lot")


def test_a_void_table_is_a_tie_of_all_its_seats():
    cup = event("CBADEF")
    first, _ = played(cup, "A1 B2 C3", "D1 E2 F3")
    Table.objects.filter(pk=first.pk).update(void=True)
    assert next_tables(cup) == ["BCDE"]
    assert cut(cup, load(cup).tables[first.round_id][0]) == ("BC", "ABC", "lot")


def test_a_tie_is_open_until_its_round_ends_as_other_tables_feed_the_tiebreaks():
    cup = event("ABCDEF")
    first, second = played(cup, "A1 B2:5 C2:9", "D E F", status="running")
    assert (cut(cup, first), cut(cup, second)) == (("A", "BC", ""), ("", "", ""))


def test_a_leavers_place_goes_to_the_next_in_line_with_no_tiebreak():
    cup = event("ABCDEF")
    first, _ = played(cup, "A1 B2:5 C2:9", "D1 E2 F3")
    cup.entrants.filter(player__name="C").update(status="withdrawn")
    assert cut(cup, first) == ("AB", "", "")


def test_later_rounds_penalties_and_withdrawals_do_not_change_what_decided():
    cup = event("ABCDEF")
    first, _ = played(cup, "A1 B2:5 C2:9", "D1 E2 F3")
    played(cup, "A1 C2 D3 E4", is_final=True)
    late = cup.log.create(what_phrase="", penalty=5, at=NOON + timedelta(days=3))
    late.affected.add(cup.entrants.get(player__name="C"))
    cup.entrants.filter(player__name="C").update(status="withdrawn")
    assert cut(cup, first) == ("AC", "BC", "score")


def test_those_who_were_seated_went_on_even_if_the_result_is_corrected_afterwards():
    cup = event("ABCDEF")
    first, _ = played(cup, "A1 B2 C3", "D1 E2 F3")
    played(cup, "A B D E", status="running", is_final=True)
    for seat, place in enumerate((3, 2, 1)):
        first.assignments.filter(seat=seat).update(corrected_place=place)
    assert cut(cup, first) == ("AB", "", "")


@pytest.mark.parametrize(
    ("tiebreaks", "finalists", "decided_by"), [(["score"], "ABDF", "score"), ([], "ABCD", "lot")]
)
def test_the_cut_to_a_final_goes_by_tiebreaks_then_lot(tiebreaks, finalists, decided_by):
    cup = event("ABCDEF", format="swiss", round_count=1, has_final=True, tiebreaks=tiebreaks)
    played(cup, "A1 B2:9 E3:1", "D1 F2:7 C2:5")
    assert next_tables(cup) == [finalists]
    assert cut(cup) == (finalists, "CF", decided_by)


def test_a_tied_final_goes_to_the_better_record_whatever_the_seats():
    cup = event("ABCDEF", status="finished")
    played(cup, "A1 B2 C3", "D1 E2 F3")
    (final,) = played(cup, "B1 A1 D3 E4", is_final=True)
    assert [entrant.name for entrant in load(cup).champions] == ["A"]
    assert cut(cup, final) == ("A", "AB", "points")


def test_finalists_whom_nothing_separates_share_the_title():
    cup = event("ABC", status="finished")
    (final,) = played(cup, "B1 A1 C3", is_final=True)
    assert [entrant.name for entrant in load(cup).champions] == ["A", "B"]
    assert cut(cup, final) == ("AB", "", "")
