"""Tell apart entrants who have one name, by a number that gives away no address."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from django.db.models.functions import Coalesce

from accounts.names import guess
from tournaments.models import Entrant, Tournament

# Only organisers see these, so they alone give no number to anyone on the public pages.
_UNLISTED = (Entrant.Status.INVITED, Entrant.Status.DECLINED)

Row = tuple[int, str, str]  # an entrant's id, name and status


def entrants_of(tournament: Tournament) -> dict[int, Entrant]:
    """By id, in one query. Each one's `name` is unlike any other's, as in "Sam Lee (2)"."""
    entrants = {entrant.pk: entrant for entrant in tournament.entrants.select_related("player")}
    for pk, label in _told_apart((e.pk, e.name, e.status) for e in entrants.values()).items():
        entrants[pk].label = label
    return entrants


def in_events(tournament_ids: Iterable[int]) -> dict[int, str]:
    """The same names alone, by entrant's id, in one light query."""
    entrants = Entrant.objects.filter(tournament__in=tournament_ids).order_by()
    named = entrants.annotate(own_name=Coalesce("player__name", "invited_name"))
    events: dict[int, list[Row]] = defaultdict(list)
    for event, pk, name, status in named.values_list("tournament", "pk", "own_name", "status"):
        events[event].append((pk, name, status))
    return {pk: name for rows in events.values() for pk, name in _told_apart(rows).items()}


def imported(entrant: Entrant) -> str:
    """The name that the organiser gave, unless it is only a guess made from the address."""
    is_guess = entrant.invited_name == guess(entrant.invited)
    return "" if is_guess else entrant.invited_name


def _told_apart(rows: Iterable[Row]) -> dict[int, str]:
    """Numbers go by id, so that a newcomer changes nobody's."""
    namesakes: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(rows):
        namesakes[_as_read(row[1])].append(row)
    names = {}
    for key, group in namesakes.items():
        # Someone may have called themselves "Sam Lee (2)".
        numbers = (n for n in count(1) if f"{key} ({n})" not in namesakes)
        listed = sum(status not in _UNLISTED for _, _, status in group)
        for (pk, name, status), number in zip(group, numbers, strict=False):
            seen_beside = len(group) if status in _UNLISTED else listed
            names[pk] = f"{name} ({number})" if seen_beside > 1 else name
    return names


def _as_read(name: str) -> str:
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
