"""What is next for an entrant. The event's page, My games, the API and mail all say it by `of`."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import blocks
from accounts.models import Player
from games.pace import DAY
from tournaments import entries
from tournaments.models import Entrant, LoggedAction, Tournament
from tournaments.news import situations
from tournaments.news.outlook import NextUp, Outlook

Status = Entrant.Status
# How long My games still shows an event that has ended for the player.
_SHOWN_AFTERWARDS = 7 * DAY


def of(entrants: QuerySet[Entrant], reader: Player | None) -> list[NextUp]:
    """Times are on the reader's clock or, for someone with no account, on the event's."""
    now = timezone.now()
    return [Outlook(each, reader, now).next_up() for each in situations.load(entrants)]


def of_entrant(entrant: Entrant | None, reader: Player | None) -> NextUp | None:
    found = of(Entrant.objects.filter(pk=entrant.pk), reader) if entrant else []
    return found[0] if found else None


def of_player(player: Player) -> list[NextUp]:
    """In each event that they are part of or lately were. Whatever needs an answer comes first."""
    lately = timezone.now() - _SHOWN_AFTERWARDS
    present = Q(status__in=(Status.INVITED, Status.WAITING, Status.ENTERED))
    live = Q(tournament__status__in=Tournament.LIVE)
    just_finished = Q(status=Status.ENTERED, tournament__finished_at__gt=lately)
    ended_for_them = LoggedAction.objects.filter(
        affected=OuterRef("pk"), at__gt=lately, what_phrase__kind__in=("cancelled", "removed")
    )
    shown = (present & live) | just_finished | Q(Exists(ended_for_them))
    entrants = entries.of_player(player).filter(shown, tournament__taken_down_at=None)
    kept_apart = blocks.kept_apart_ids(player)
    entrants = entrants.exclude(
        status=Status.INVITED, tournament__organisers__player__in=kept_apart
    )
    found = [
        each
        for each in of(entrants.order_by("tournament__starts_at", "pk"), player)
        if each.entrant.status != Status.INVITED or entries.takes_entries(each.entrant.tournament)
    ]
    return sorted(found, key=lambda n: (not n.needs_answer, not n.entrant.tournament.is_live))
