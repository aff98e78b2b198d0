from django.utils import timezone

from games.lobby import cancellation, leaving
from games.models import Game, Hand


def test_a_game_that_staff_call_off_waits_for_nobody(ada, bea, game):
    cancellation.call_off_by_staff(Game.objects.get(), timezone.now())
    assert (Game.objects.get().status, Game.objects.get().rated) == ("cancelled", False)
    assert not Hand.objects.filter(awaited=True).exists()


def test_a_barred_hosts_seat_goes_to_a_bot_and_the_game_to_another_player(ada, bea, game):
    leaving.leave_all_games(ada.player, timezone.now())
    assert ada.player.seats.get().bot
    assert Game.objects.get().host == bea.player
