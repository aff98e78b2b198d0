"""Open a phase, and resolve one whose orders are all in."""

from datetime import datetime
from typing import Any

import msgspec
from django.db.models import F

from games import enqueue, stored
from games.engines import registry
from games.engines.core import snapshots
from games.engines.core.contract import Step
from games.engines.core.phrases import phrase
from games.engines.core.record import early_steps
from games.models import Channel, Game, Hand, Order, Phase, Seat
from games.notices import notify, table_channel, unmailed_chat
from games.play import absences, deadlines, messages, orders, queues
from games.play.locking import locked, set_aside_on_failure
from games.queries.outcome import Outcome
from games.queries.table import read_orders
from mailroom.inbound import inbox


def start(game: Game, now: datetime) -> None:
    """Begin a game whose seats are all filled. The caller holds its lock."""
    seats = list(game.seats.select_related("player"))
    game.status = Game.Status.RUNNING
    game.rated = sum(not seat.bot for seat in seats) > 1 and not game.pack_name
    game.early_orders = {
        str(seat.number): lines for seat in seats if (lines := _early_lines(game, seat))
    }
    game.save(update_fields=["rated", "early_orders"])
    game.seats.update(starter=F("player"))
    unmailed_chat.add(game, game.remarks.all())
    engine = stored.engine(game)
    early = early_steps(engine, game.early_orders_by_seat)
    _open_next(game, seats, engine.setup(game.options, len(seats), game.seed, early), now)


def _early_lines(game: Game, seat: Seat) -> list[str]:
    """As the record keeps them, so that `rally verify` can make the same deal."""
    moves = read_orders(game, seat.early_orders).moves if seat.early_orders else []
    return [stored.engine(game).format(m.order) for m in moves if isinstance(m.order, Step)]


def resolve(game_id: int, now: datetime) -> None:
    """Does nothing unless the current phase is closed, so it may run any number of times."""
    with locked(game_id) as game:
        hands = stored.current_hands(game)
        phase = hands[0].phase if hands else None
        if game.fault or phase is None or phase.closed_at is None or phase.resolved_at:
            return
        seats = [hand.seat for hand in hands]
        # A reply that came in time may yet change a pick.
        if inbox.has_unread([t for seat in seats for t in seat.targets], before=phase.closed_at):
            return
        state = stored.state(game, phase)
        turn_states = {
            h.seat.number: stored.turn(game, state, h).turn_state for h in hands if h.must_act
        }
        in_round = stored.engine(game).moment(state).round
        phase.events = snapshots.dump_events(stored.engine(game).resolve(state, turn_states))
        phase.resolved_at, phase.bots_due = now, False
        phase.save(update_fields=["events", "resolved_at", "bots_due"])
        if game.rated and not game.played_out:
            _count_turns(hands)
        _open_next(game, seats, state, now, last_round=in_round)


def resolve_now_if_solo(game: Game, outcome: Outcome, now: datetime) -> None:
    """Resolve a solo turn within its request, so that the player never waits for a worker."""
    if game.solo and outcome.closed:
        with set_aside_on_failure(game.pk):
            resolve(game.pk, now)


def _count_turns(hands: list[Hand]) -> None:
    """For reliability: the turns that each seat had, and those that its starter did not make."""
    own: list[int] = []
    by_others: list[int] = []
    covered: list[int] = []
    for hand in hands:
        seat, order = hand.seat, stored.order(hand)
        by_cover = order and order.channel == Channel.COVER and seat.player_id == seat.starter_id
        if by_cover or (order and seat.substitution == Seat.Substitution.IN_FORCE):
            covered.append(seat.pk)
        elif seat.starter_id and order and order.channel != Channel.FORCED:
            is_own = order.channel in Channel.of_own_turns() and seat.player_id == seat.starter_id
            (own if is_own else by_others).append(seat.pk)
    if covered:
        Seat.objects.filter(pk__in=covered).update(turns_covered=F("turns_covered") + 1)
    if own:
        Seat.objects.filter(pk__in=own).update(turns=F("turns") + 1)
    if by_others:
        Seat.objects.filter(pk__in=by_others).update(
            turns=F("turns") + 1, turns_by_others=F("turns_by_others") + 1
        )


def _trim_finished_game(game: Game) -> None:
    """Save space by dropping what only a running game needs."""
    Order.objects.filter(hand__phase__game=game).exclude(checkpoint=None).update(checkpoint=None)
    messages.delete_old_deliveries(game)


def _played_from_queue(game: Game, seat: Seat, state: Any, now: datetime) -> bool:
    queues.drop_lapsed(game, seat, state, now)
    if seat.number not in stored.engine(game).pending(state):
        return False
    outcome = orders.play_queued(game, seat, state, now)
    return outcome is not None and outcome.submitted


def _open_next(
    game: Game, seats: list[Seat], state: Any, now: datetime, last_round: int = 0
) -> None:
    """`last_round` is the round of the phase before."""
    engine = stored.engine(game)
    pending, result = engine.pending(state), engine.result(state)
    game.phase_number += 1
    if result:
        game.status, game.finished_at = Game.Status.FINISHED, now
        game.result = msgspec.to_builtins(result)
        _trim_finished_game(game)
        absences.end_with_game(seats)
    game.save(update_fields=["phase_number", "status", "finished_at", "result"])
    phase = Phase.objects.create(
        game=game,
        number=game.phase_number,
        label_phrase=phrase("finished") if result else engine.moment(state).label,
        state=snapshots.dump(registry.find(game.title), state),
        bots_due=any(seats[number].bot for number in pending),
        opened_at=now,
        deadline=None if result else game.pace.deadline(now),
    )
    hands = [
        Hand(
            phase=phase,
            seat=seat,
            cards=engine.dealt(state, seat.number),
            must_act=seat.number in pending,
            awaited=seat.number in pending,
            asked_at=now,
        )
        for seat in seats
    ]
    deadlines.assign(game, phase, hands, now)
    Hand.objects.bulk_create(hands)
    if phase.bots_due:
        enqueue.bots(game.pk)
    # If every person has left, bots finish the game and nobody is mailed its result.
    mails_result = game.played_out or any(seat.person for seat in seats)
    to_mail = []
    for seat in seats:
        # In this transaction, so that no lost or doubled task can drop a queued turn or repeat it.
        if seat.queue and not seat.is_left and _played_from_queue(game, seat, state, now):
            continue
        if result and mails_result and seat.player and not seat.resigned:
            notify.result(seat, seat.player, game.phase_number)
        elif seat.person and seat.number in pending and not seat.covered_until:
            to_mail.append((seat, seat.person))
    round_is_over = result or engine.moment(state).round != last_round
    for_chat = table_channel.owed(game, hands, ended_round=last_round if round_is_over else 0)
    notify.turns(to_mail, game.phase_number, now, also=for_chat)
