"""Smaller tables and repeat meetings are spread evenly, and blocked pairs are kept apart."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from accounts import blocks
from tests.support.rows import words
from tests.support.tournaments import TournamentDriver
from tests.tournaments.results.settled import event, next_tables
from tests.tournaments.test_seating import FOURS, apart, assert_sound, short_tables, spread
from tournaments.seating import league, meetings, swiss
from tournaments.seating.review import review
from tournaments.seating.tables import Terms, table_sizes


def most_meetings(seatings):
    return max(review(seatings, FOURS).repeats.values(), default=1)


@pytest.mark.parametrize("seed", range(5))
def test_ten_over_five_rounds_all_sit_twice_at_four_and_no_pair_meets_three_times(seed):
    planned = league.plan(range(10), 5, FOURS, Random(seed))
    at_four = Counter(e for s in planned for table in s.tables if len(table) == 4 for e in table)
    assert (at_four, most_meetings(planned)) == (dict.fromkeys(range(10), 2), 2)


@pytest.mark.parametrize(
    ("count", "size", "rounds"),
    [(7, 4, 5), (8, 4, 4), (9, 4, 5), (11, 4, 5), (14, 4, 7), (22, 4, 5), (8, 3, 5), (13, 5, 5)],
)
def test_a_league_has_even_tables_and_the_fewest_meetings_that_counting_allows(count, size, rounds):
    terms = Terms(size)
    planned = league.plan(range(count), rounds, terms, Random(1))
    assert_sound(planned, [*range(count)], terms)
    assert spread(short_tables(planned), range(count)) <= 1
    least = meetings.least_possible(count, table_sizes(count, terms), rounds)
    assert most_meetings(planned) == least


def test_a_league_planned_again_evens_out_the_tables_so_far():
    played = league.plan(range(11), 6, FOURS, Random(1))[:2]
    rest = league.plan(range(10), 4, FOURS, Random(2), played)
    assert spread(short_tables(played + rest), range(10)) <= 1


def test_evening_out_seats_no_pair_who_are_kept_apart():
    terms = Terms(4, apart=apart((0, 1), (0, 2), (3, 4), (5, 6)))
    planned = league.plan(range(10), 5, terms, Random(1))
    assert not review(planned, terms).together
    assert spread(short_tables(planned), range(10)) <= 1


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_swiss_ends_with_its_smaller_tables_shared_evenly(size):
    for count in range(size + 1, 20):
        rng, played, rounds = Random(count), [], 3 + count % 3
        for to_come in reversed(range(rounds)):
            played.append(swiss.seat(range(count), played, Terms(size), rng, to_come))
        assert spread(short_tables(played), range(count)) <= 1, count


@pytest.mark.django_db
@pytest.mark.parametrize("format", ["swiss", "league", "knockout"])
def test_a_pair_is_drawn_apart_only_if_blocked_before_the_start(format):
    cup = event("ABCDEF", format=format, round_count=1)
    pair = next_tables(cup)[0][:2]
    one, other = (cup.entrants.get(player__name=name).player for name in pair)
    blocks.block(one, other=other)
    one.blocks.update(created=cup.starts_at + timedelta(minutes=1))
    assert next_tables(cup)[0][:2] == pair
    one.blocks.update(created=cup.starts_at)
    assert not any(set(pair) <= set(table) for table in next_tables(cup))


def test_the_seating_page_does_not_show_a_block_that_the_draw_could_not_heed(ada):
    cup = TournamentDriver(ada, 3, round_count=1, has_final=False)
    cup.post("act/", action="start")
    found = ada.browser.get(f"{cup.url}dashboard/seating/")
    blocks.block(cup.players[0], other=cup.players[1])
    assert words(ada.browser.get(f"{cup.url}dashboard/seating/")) == words(found)


@pytest.mark.django_db
def test_a_block_gives_nobody_a_different_seed_to_play_in_a_knockout():
    cup = event("ABCDEF")
    field = list(cup.entrants.order_by("lot"))
    for entrant, figure in zip(field, range(1800, 1200, -100), strict=True):
        entrant.player.ratings.create(title=cup.title, mu=figure, sigma=100, figure=figure)
    assert next_tables(cup) == ["ADE", "BCF"]
    field[3].player.blocks.create(blocked=field[0].player, created=cup.starts_at)
    assert next_tables(cup) == ["ADE", "BCF"]
