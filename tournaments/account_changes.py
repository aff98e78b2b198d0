"""What tournaments do when a player drops an address, exports their data, is barred or leaves."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.engines.core.phrases import phrase
from mailroom import readdressing
from mailroom.models import OutgoingMail
from mailroom.notes import Kind, Note
from tournaments import entries, names, notices
from tournaments.locking import locked
from tournaments.models import Entrant, Organiser, Tournament

Status = Entrant.Status
_GONE = (Status.WITHDRAWN, Status.DECLINED)


def organised_alone(player: Player) -> QuerySet[Tournament]:
    others = Organiser.objects.filter(player__is_active=True).exclude(player=player)
    theirs = Tournament.objects.filter(organisers__player=player)
    return theirs.exclude(pk__in=others.values("tournament")).order_by("pk")


def leave_events(player: Player, now: datetime) -> None:
    """Their results stay, and so does their post where nobody else has one."""
    for entrant in entries.of_player(player).exclude(status__in=_GONE).order_by("tournament"):
        with locked(entrant.tournament) as tournament:
            if tournament.is_live:
                entries.withdraw(tournament, entrant, now)
    for post in player.organising.select_related("tournament").order_by("tournament"):
        with locked(post.tournament) as tournament:
            if organised_alone(player).filter(pk=tournament.pk).exists():
                # Nobody is left to publish its rounds.
                tournament.self_starting = True
                tournament.save(update_fields=["self_starting"])
            else:
                post.delete()


def yet_to_leave(among: QuerySet[Player]) -> set[int]:
    """Which of these inactive players `leave_events` has work to do for."""
    held = Q(player__in=among, tournament__status__in=Tournament.LIVE, tournament__fault="")
    shared = Organiser.objects.filter(player__is_active=True).values("tournament")
    posts = Organiser.objects.filter(Q(tournament__self_starting=False) | Q(tournament__in=shared))
    entrants = Entrant.objects.exclude(status__in=_GONE)
    return {
        *posts.filter(held).values_list("player", flat=True),
        *entrants.filter(held).values_list("player", flat=True),
    }


def forget(player: Player, **signal: Any) -> None:
    """Their results stay in the standings, under the name that every former player has."""
    leave_events(player, timezone.now())
    entries.of_player(player).filter(status__in=(Status.INVITED, Status.DECLINED)).delete()
    named = Q(player=player) | Q(invited__in=players.addresses(player))
    Entrant.objects.filter(named).exclude(invited="").update(invited="", invited_name="")
    player.organiser_messages.all().delete()
    player.organising.all().delete()


def move_invitations(player: Player, address: str, **signal: Any) -> None:
    """Tie a removed address's invitations to its player, without revealing the new address."""
    for entrant in Entrant.objects.filter(player=None, invited=address).order_by("tournament"):
        with locked(entrant.tournament) as tournament:
            readdressing.forward_invitations(f"event:{tournament.pk}", address, player.email)
            unsent = OutgoingMail.objects.filter(
                kind=notices.INVITATION, facts__entrant=entrant.pk, status__in=readdressing.UNSENT
            )
            if tournament.entrants.filter(player=player).exists():
                entrant.delete()
                continue
            tournament.entrants.filter(pk=entrant.pk).update(player=player)
            if entrant.status == Status.INVITED and unsent.exists():
                # That mail could only be answered from the address that the organiser gave.
                readdressing.drop(unsent, Note(Kind.READDRESSED))
                notices.to_player(tournament, player, "invited", phrase("invited"))


def imported_name(player: Player, **signal: Any) -> str:
    """The name on the latest of organisers' lists that they are still on."""
    listed = Entrant.objects.filter(invited__in=players.addresses(player), barred=False)
    invitations = listed.exclude(status=Status.DECLINED).order_by("-pk")
    return next(filter(None, map(names.imported, invitations)), "")


def export(player: Player, **signal: Any) -> dict[str, object]:
    return {
        "events_entered": list(player.entries.values("tournament__name", "status", "entered_at")),
        "events_organised": list(player.organising.values_list("tournament__name", flat=True)),
        "messages_to_organisers": list(
            player.organiser_messages.values("tournament__name", "at", "text")
        ),
    }
