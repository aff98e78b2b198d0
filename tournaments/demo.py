"""A league in mid-season, with made-up entrants whose turns the steady bot plays."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from random import Random

from accounts import players
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines import registry
from games.engines.core.contract import Title
from games.lobby import game_names
from games.models import Channel, Game, Hand
from games.pace import DAY, HOUR
from games.play import control, orders, phases
from games.play.locking import locked
from games.play.messages import Message
from games.queries.table import read_orders
from mailroom.consent import bounce_status
from mailroom.models import OutgoingMail
from tournaments import draws, entries, rounds
from tournaments.forms import TournamentForm
from tournaments.models import Table, Tournament

ENTRANTS, WAITING, TABLE_SIZE = 30, 2, 5
STEPS = 2 * ENTRANTS // TABLE_SIZE
_PHASE = 9 * HOUR
_EARLY_ENTRANTS = 10


def populate(organiser: Player, now: datetime, advance: Callable[[], None]) -> Tournament:
    """`advance` is called `STEPS` times, once for each game played."""
    rng, began = Random(0), now - 29 * DAY
    tournament = _league(organiser)
    people = [_entrant(tournament, number, began) for number in range(ENTRANTS + WAITING)]
    rounds.start(tournament, began)
    draws.redraw_if_due(tournament, at_once=True)
    for table in _open_round(tournament, began):
        _play(table, rng, began, stop=None)
        rounds.settle(tournament, table)
        advance()
    second = now - 8 * DAY
    rounds.advance(tournament, second)
    tables = _open_round(tournament, second)
    # One table has stalled, one has a late player, and the rest are up to date.
    for table, behind in zip(tables, (3 * DAY, 14 * HOUR, *[_PHASE] * len(tables)), strict=False):
        _play(table, rng, second, stop=now - behind)
        advance()
    if (game := tables[2].game) and (seat := game.seats.first()) and seat.player:
        with locked(game.pk) as game:
            control.give_to_bot(game, seat, Announcement(Kind.MINDED, seat.player), now)
    bounce_status.record_bounce(people[7].email, "The mailbox is full.")
    entries.message_organisers(
        tournament, people[3], "I am away from Friday to Monday. Could my table pause?", now
    )
    for title in registry.TITLES.values():
        if title is not registry.DEFAULT:
            _open_for_entry(title, organiser, people[:_EARLY_ENTRANTS], now)
    OutgoingMail.objects.all().delete()  # A month of mail that was never to be sent.
    return tournament


def _league(organiser: Player) -> Tournament:
    terms = {"name": "Demo League", "format": "league", "table_size": TABLE_SIZE}
    terms |= {"capacity": ENTRANTS, "about": "Its entrants are made up, and bots made their moves."}
    return _create(registry.DEFAULT, organiser, terms)


def _open_for_entry(title: Title, organiser: Player, people: list[Player], now: datetime) -> None:
    terms = {"name": f"Demo {title.name} Cup", "about": "Its entrants are made up. Try seating it."}
    tournament = _create(title, organiser, terms)
    for player in people:
        entries.enter(tournament, player, now)


def _create(title: Title, organiser: Player, terms: Mapping[str, object]) -> Tournament:
    data = {**TournamentForm(title, organiser, None, None).defaults(), **terms}
    form = TournamentForm(title, organiser, data, None)
    form.full_clean()
    return form.create()


def _entrant(tournament: Tournament, number: int, began: datetime) -> Player:
    name = game_names.numbered(number)
    player = players.get_or_create_verified(f"{name}@example.org", name.replace("-", " ").title())
    entries.enter(tournament, player, began - DAY + timedelta(minutes=number))
    return player


def _open_round(tournament: Tournament, when: datetime) -> list[Table]:
    (round,) = rounds.publish(tournament, when)
    for table in round.tables.all():
        rounds.open_table(tournament, table, when)
    return list(round.tables.select_related("game"))


def _play(table: Table, rng: Random, when: datetime, stop: datetime | None) -> None:
    """With a stop, the last phase opens then, and some of its turns are still awaited."""
    game = table.game
    while game and game.status == Game.Status.RUNNING:
        last = stop is not None and when >= stop
        hands = Hand.objects.filter(seat__game=game, awaited=True).select_related("seat")
        for hand in list(hands)[rng.randint(1, 2) * last :]:
            # Some players are always quicker than others.
            at = when + _PHASE * rng.random() ** (0.4 + (hand.seat.player_id or 0) % 5)
            reading = read_orders(game, "auto")
            message = Message(
                reading=reading, channel=Channel.PAGE, phase=game.phase_number, arrived_at=at
            )
            orders.submit(hand.seat, message, at)
        if last:
            return
        when = min(when + _PHASE, stop) if stop else when + _PHASE
        phases.resolve(game.pk, when)
        game.refresh_from_db()
