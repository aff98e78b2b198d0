"""The plain SQL statements. Run these on PostgreSQL too after changing one."""

import pytest
from django.db.models import Model
from django.utils import timezone

from accounts.auth import api_tokens
from accounts.models import Player
from games.models import Channel, Game, Hint, Order, Seat
from games.queries import game_page, polling, sql
from mailroom.models import Trouble
from tests.support.people import seat_up


def fields(row: Model):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_poll_gives_the_versions_of_the_page_as_each_part_changes(ada, person):
    game, watcher, seen = seat_up(ada, "steady"), person("Cleo").player, set()

    def check():
        game.refresh_from_db()
        for player in (watcher, ada.player):
            seat = game.seats.filter(player=player).first()
            table, _, here, extras = game_page.load(game, seat, player, now := timezone.now())
            versions = polling.page_versions(table, seat, here, extras.chat_version)
            viewer = (seat.pk, seat.seen_at) if seat else (None, None)
            assert polling.poll(game.name, player.pk, now) == (versions, game.public, *viewer)
        assert versions not in seen
        seen.add(versions)

    check()
    ada.click(game, "say hello")
    check()
    Seat.objects.update(seen_at=timezone.now())
    check()
    for mark in ({"news_read_to": 9}, {"chat_read_to": 9}, {"away_since": timezone.now()}):
        Seat.objects.update(**mark)
        check()
    ada.order(game, "hint")
    check()
    Hint.objects.update(advice=None)
    check()
    Seat.objects.filter(player=ada.player).update(queue={"read_to": 1})
    check()
    ada.order(game, "auto", run=False)
    check()
    Game.objects.update(fault="KeyError", public=True)
    check()
    Seat.objects.update(bot="steady")
    check()


def test_a_game_that_has_not_started_has_no_seats_to_poll(ada, bea):
    assert sql.polled_seats(ada.host(bea).name, 0) == sql.polled_seats("no-such-game", 0) == []


def test_the_extras_of_a_page_are_those_of_its_viewer(ada, bea, game):
    assert sql.page_extras(game, ada.player) == (True, 0, "", None, False, 0, 0)
    ada.order(game, "say hello")
    finished, _waiting, left = (seat_up(ada, "steady") for _ in range(3))
    ada.order(finished, "auto", run=False)
    Game.objects.filter(pk=finished.pk).update(status=Game.Status.FINISHED)
    left.seats.update(bot="steady")
    ada.player.notes.create(game=game, text="100%s")
    Trouble.objects.create(address=ada.email, kind=Trouble.Kind.BOUNCE, at=timezone.now())
    said = game.remarks.get().pk
    assert sql.page_extras(game, ada.player) == (False, 1, "100%s", None, True, said, 0)
    assert sql.page_extras(game, bea.player) == (True, 0, "", None, False, said, 1)
    assert not sql.page_extras(game, bea.player, chat_read_to=said).unread_remarks
    game.title = "steam-works"
    assert sql.page_extras(game, ada.player).is_newcomer


def test_phases_start_where_the_player_last_played(ada, race):
    seat = race.seats.get(player=ada.player)

    def numbers(oldest=-4):
        return [phase.number for phase in sql.phases_since_played(race, seat, oldest=oldest)]

    assert (race.phase_number, numbers()) == (6, [5, 6])
    Order.objects.filter(hand__seat=seat, hand__phase__number__gt=2).update(channel=Channel.QUEUE)
    assert (numbers(), numbers(oldest=4)) == ([2, 3, 4, 5, 6], [4, 5, 6])
    first = sql.phases_since_played(race, seat, oldest=1)[0]
    assert fields(first) == fields(race.phases.get(number=2))


@pytest.mark.parametrize("key", ["pk", "name"])
def test_a_token_finds_only_its_own_players_seat(bea, game, person, key, django_assert_num_queries):
    def find(token):
        return sql.seat_by_token(getattr(game, key), api_tokens.digest(token))

    with django_assert_num_queries(1):
        seat = find(bea.token)
        assert (seat.number, seat.player_id, seat.bot) == (1, bea.player.pk, "")
        assert fields(seat.game) == fields(game)
    assert fields(seat) == fields(game.seats.get(player=bea.player))
    assert find("unknown") is find(person("Cleo").token) is None
    Player.objects.filter(pk=bea.player.pk).update(is_active=False)
    assert find(bea.token) is None


def test_the_busiest_requests_make_few_queries(ada, bea, game, django_assert_num_queries):
    ada.browser.get(url := game.get_absolute_url())
    versions = polling.poll(game.name, ada.player.pk, timezone.now()).versions
    # The first two of each are the session and the player.
    with django_assert_num_queries(3):
        assert ada.browser.get(f"{url}poll/", versions._asdict()).status_code == 204
    with django_assert_num_queries(6):
        assert ada.browser.get(url).status_code == 200
