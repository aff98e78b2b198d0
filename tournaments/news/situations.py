"""What `next_up` needs to know of some entrants, in as many queries for fifty events as for one.

`Results` has all of this, but takes too long to load for each mail and each line of My games.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from games.models import Game, Seat
from tournaments import names
from tournaments.models import Assignment, Entrant, Round, Table

_BEING_PLAYED = Q(settled=False, void=False) & (Q(game=None) | Q(game__status=Game.Status.RUNNING))


@dataclass(frozen=True)
class Part:
    """An entrant's part in one round."""

    round: Round
    table: Table | None  # None for a bye
    seated: list[Assignment]  # everyone at the table, once the round is published
    is_playing: bool
    is_away: bool  # a bot or a substitute has their seat, and they can take it back
    field: int  # how many take part in the round


@dataclass(frozen=True)
class Situation:
    entrant: Entrant
    rounds: list[Round]  # without any drafts that are out of date
    parts: dict[int, Part]  # by the round's id
    tables_playing: int
    place_in_line: int  # on the waiting list
    substituting: list[Table]  # for someone on the waiting list
    names: dict[int, str]  # by entrant's id, only while they are playing


def load(wanted: QuerySet[Entrant]) -> list[Situation]:
    waiting = Entrant.objects.filter(
        tournament=OuterRef("tournament"),
        status=Entrant.Status.WAITING,
        entered_at__lt=OuterRef("entered_at"),
    )
    entrants = list(
        wanted.select_related("tournament", "player")
        .prefetch_related("tournament__rounds")
        .annotate(ahead=_count(waiting, "tournament"))
    )
    if not entrants:
        return []
    events = {entrant.tournament_id for entrant in entrants}
    open_tables = Table.objects.filter(
        _BEING_PLAYED, round__tournament__in=events, round__status=Round.Status.RUNNING
    )
    playing: dict[int, set[int]] = defaultdict(set)
    for event, table in open_tables.values_list("round__tournament", "pk"):
        playing[event].add(table)
    all_playing = set().union(*playing.values())
    parts, substituting = _parts(entrants, all_playing), _substituting(entrants, all_playing)
    # This reads every entrant of an event, so it is done only where opponents are to be named.
    at_table = {e.tournament_id for e in entrants for p in parts[e.pk].values() if p.is_playing}
    labels = names.in_events(at_table)
    return [
        Situation(
            entrant=entrant,
            rounds=[
                round
                for round in entrant.tournament.rounds.all()
                if not (round.status == Round.Status.DRAFT and entrant.tournament.redraw_at)
            ],
            parts=parts[entrant.pk],
            tables_playing=len(playing[entrant.tournament_id]),
            place_in_line=(entrant.ahead or 0) + 1,
            substituting=substituting[entrant.tournament_id, entrant.player_id],
            names=labels,
        )
        for entrant in entrants
    ]


def _parts(entrants: Sequence[Entrant], open_tables: set[int]) -> dict[int, dict[int, Part]]:
    player = OuterRef("entrant__player")
    seats = Seat.objects.filter(game=OuterRef("table__game"))
    theirs = seats.filter(Q(player=player, resigned=False) | Q(owner=player))
    own = list(
        Assignment.objects.filter(entrant__in=entrants)
        .select_related("round", "table__game", "table__round")
        .defer("table__game__seed", "table__game__options", "table__game__result")
        .annotate(
            has_seat=Exists(theirs),
            is_away=Exists(theirs.filter(Q(owner=player) | Seat.LEFT, game__played_out=False)),
            field=_count(Assignment.objects.filter(round=OuterRef("round")), "round"),
        )
    )
    published = [a.table_id for a in own if a.round.status != Round.Status.DRAFT]
    seated: dict[int | None, list[Assignment]] = defaultdict(list)
    for assignment in Assignment.objects.filter(table__in=published).select_related("entrant"):
        seated[assignment.table_id].append(assignment)
    parts: dict[int, dict[int, Part]] = defaultdict(dict)
    for a in own:
        is_playing = a.table_id in open_tables and (a.has_seat or not (a.table and a.table.game))
        part = Part(a.round, a.table, seated[a.table_id], is_playing, a.is_away, a.field)
        parts[a.entrant_id][a.round_id] = part
    return parts


def _substituting(
    entrants: Sequence[Entrant], open_tables: set[int]
) -> dict[tuple[int, int | None], list[Table]]:
    """By event and player."""
    found: dict[tuple[int, int | None], list[Table]] = defaultdict(list)
    waiting = [e.player_id for e in entrants if e.status == Entrant.Status.WAITING]
    seats = Seat.objects.filter(player__in=waiting, resigned=False, game__status="running")
    for seat in seats.select_related("game__table_record__round"):
        if (table := getattr(seat.game, "table_record", None)) and table.pk in open_tables:
            found[table.round.tournament_id, seat.player_id].append(table)
    return found


def _count(rows: QuerySet[Entrant] | QuerySet[Assignment], of: str) -> Subquery:
    return Subquery(rows.order_by().values(of).annotate(rows=Count("pk")).values("rows"))
