"""Tournaments whose results are written straight into the tables."""

from datetime import timedelta
from random import Random

from tests.support import rows
from tournaments import draws
from tournaments.models import Entrant, Tournament
from tournaments.results import Results


def event(names, **fields):
    """The lot favours the names in the order given."""
    usual = {"title": rows.TITLE, "status": "running", "format": "knockout", "points": [6, 3, 2, 0]}
    tournament = rows.tournament(**usual | {"tiebreaks": ["wins", "opponents", "score"]} | fields)
    for lot, name in enumerate(names):
        player = rows.player(name)
        Entrant.objects.create(tournament=tournament, player=player, status="entered", lot=lot)
    return tournament


def played(tournament, *tables, status="finished", is_final=False):
    """The next round. A table is like "A1 B2 C2:9": in seat order, a name, place and score."""
    number = tournament.rounds.count() + 1
    started_at = rows.NOON + timedelta(days=number)
    ties = draws._ties(load(tournament), is_final)
    round = tournament.rounds.create(
        number=number, status=status, is_final=is_final, started_at=started_at, ties=ties
    )
    for table_number, text in enumerate(tables, 1):
        seats = [(word[0], word[1:2], word[3:]) for word in text.split()]
        entrants = [tournament.entrants.get(player__name=name) for name, _, _ in seats]
        places = [int(place) for _, place, _ in seats if place]
        game = rows.finished(*(e.player for e in entrants), places=places) if places else None
        table = round.tables.create(number=table_number, game=game, settled=bool(places))
        for seat, (entrant, (_, place, score)) in enumerate(zip(entrants, seats, strict=True)):
            result = {"place": place or None, "score": score or 10}
            table.assignments.create(round=round, entrant=entrant, seat=seat, **result)
    return list(round.tables.all())


def load(tournament):
    return Results(Tournament.objects.get(pk=tournament.pk))


def named(results, entrants):
    return "".join(sorted(results.entrants[pk].name for pk in entrants))


def next_tables(tournament):
    results = load(tournament)
    seatings, _ = draws._next(results, Random(1))
    return [named(results, table) for table in seatings[0].tables]
