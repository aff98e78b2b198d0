"""An event in mid-round with many tables, whose games are copies of one so that it is cheap."""

from copy import copy

from django.utils import timezone

from accounts.models import Player
from games.models import Game, Hand, Order, Phase, Seat, new_key
from tests.support.tournaments import TournamentDriver
from tournaments import draws, rounds
from tournaments.models import Assignment, Entrant, Table


def in_play(organiser, entrants):
    """At each table of four, the first seat has moved and the others are awaited."""
    event, now = TournamentDriver(organiser, capacity=entrants, table_size=4), timezone.now()
    event.players = Player.objects.bulk_create(
        Player(email=f"p{n}.{event.row.pk}@example.org", name=f"P{n:03}") for n in range(entrants)
    )
    Entrant.objects.bulk_create(
        Entrant(tournament=event.row, player=player, status="entered") for player in event.players
    )
    rounds.start(event.row, now)
    draws.redraw_if_due(event.row, at_once=True)
    rounds.publish(event.row, now)
    event.worker.queue.clear()  # Or the sweep would deal every table.
    first, *others = event.tables()
    rounds.open_table(event.row, first, now)
    game = Game.objects.get(table_record=first)
    event.step(seat__game=game, seat__number=0, mail=False)
    _copy_game(Game.objects.get(pk=game.pk), others)
    return event


def _copy_game(game, tables):
    """It is still in its first phase."""
    seated = Assignment.objects.filter(table__in=tables)
    player = {(t, n): p for t, n, p in seated.values_list("table", "seat", "entrant__player")}
    (phase,), seats = game.phases.all(), list(game.seats.all())
    hands, order = list(phase.hands.order_by("seat")), Order.objects.get(hand__phase=phase)
    made = {model: [] for model in (Game, Phase, Seat, Hand, Order)}

    def like(row, **fields):
        made[type(row)].append(new := copy(row))
        for name, value in {"pk": None, **fields}.items():
            setattr(new, name, value)
        return new

    for table in tables:
        table.game = like(game, name=f"table-{table.pk}", key=new_key())
        its_phase = like(phase, game=table.game)
        for seat, hand in zip(seats, hands, strict=True):
            who = dict.fromkeys(("player_id", "starter_id"), player[table.pk, seat.number])
            its_seat = like(seat, game=table.game, key=new_key(), **who)
            its_hand = like(hand, phase=its_phase, seat=its_seat)
            if hand.pk == order.hand_id:
                like(order, hand=its_hand)
    for model, rows in made.items():
        model.objects.bulk_create(rows)
    Table.objects.bulk_update(tables, ["game"])
