"""Tell apart entrants who have one name, by a number that gives away no address."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from accounts.names import guess
from games.models import Game
from games.play import tournament_labels
from tournaments.models import Entrant, Tournament

# Only organisers see these, so they alone give no number to anyone on the public pages.
_UNLISTED = (Entrant.Status.INVITED, Entrant.Status.DECLINED)

Row = tuple[int, str, str]  # an entrant's id, name and status


def entrants_of(tournament: Tournament) -> dict[int, Entrant]:
    """By id, in one query. Each one's `name` is unlike any other's, as in "Sam Lee (2)"."""
    entrants = {entrant.pk: entrant for entrant in tournament.entrants.select_related("player")}
    for pk, label in _told_apart([(e.pk, e.name, e.status) for e in entrants.values()]).items():
        entrants[pk].label = label
    return entrants


def in_events(tournament_ids: Iterable[int]) -> dict[int, str]:
    """The same names alone, by entrant's id, in one light query."""
    events = _rows(tournament_ids).values()
    return {pk: name for rows in events for pk, name in _told_apart(rows).items()}


def number_seats(tournament: Tournament, games: QuerySet[Game]) -> None:
    """Give namesakes the numbers at these games that they have in the tournament."""
    numbers = _numbers(_rows([tournament.pk])[tournament.pk])
    entrants = tournament.entrants.filter(pk__in=numbers).exclude(player=None)
    by_player = {player: numbers[pk] for pk, player in entrants.values_list("pk", "player")}
    tournament_labels.number_namesakes(games, by_player)


def imported(entrant: Entrant) -> str:
    """The name that the organiser gave, unless it is only a guess made from the address."""
    is_guess = entrant.invited_name == guess(entrant.invited)
    return "" if is_guess else entrant.invited_name


def _rows(tournament_ids: Iterable[int]) -> dict[int, list[Row]]:
    entrants = Entrant.objects.filter(tournament__in=tournament_ids).order_by()
    named = entrants.annotate(own_name=Coalesce("player__name", "invited_name"))
    events: dict[int, list[Row]] = defaultdict(list)
    for event, pk, name, status in named.values_list("tournament", "pk", "own_name", "status"):
        events[event].append((pk, name, status))
    return events


def _told_apart(rows: list[Row]) -> dict[int, str]:
    numbers = _numbers(rows)
    return {pk: f"{name} ({numbers[pk]})" if pk in numbers else name for pk, name, _ in rows}


def _numbers(rows: list[Row]) -> dict[int, int]:
    """For those who need one. They go by id, so that a newcomer changes nobody's."""
    namesakes: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(rows):
        namesakes[_as_read(row[1])].append(row)
    found = {}
    for key, group in namesakes.items():
        # Someone may have called themselves "Sam Lee (2)".
        numbers = (n for n in count(1) if f"{key} ({n})" not in namesakes)
        listed = sum(status not in _UNLISTED for _, _, status in group)
        for (pk, _, status), number in zip(group, numbers, strict=False):
            if (len(group) if status in _UNLISTED else listed) > 1:
                found[pk] = number
    return found


def _as_read(name: str) -> str:
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
