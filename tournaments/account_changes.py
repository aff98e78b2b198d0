"""What tournaments keep of a player who removes an address, takes their data away or leaves."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.engines.core.phrases import phrase
from mailroom import readdressing
from mailroom.models import OutgoingMail
from mailroom.notes import Kind, Note
from tournaments import entries, names, notices
from tournaments.locking import locked
from tournaments.models import Entrant

Status = Entrant.Status


def forget(player: Player, **signal: Any) -> None:
    """Their results stay in the standings, under the name that every former player has."""
    theirs = Entrant.objects.filter(Q(player=player) | Q(invited__in=players.addresses(player)))
    present = theirs.filter(status__in=(Status.ENTERED, Status.WAITING))
    for entrant in present.select_related("tournament"):
        if entrant.tournament.is_live:
            entries.withdraw(entrant.tournament, entrant, timezone.now())
    theirs.filter(status__in=(Status.INVITED, Status.DECLINED)).delete()
    theirs.exclude(invited="").update(invited="", invited_name="")
    player.organiser_messages.all().delete()
    for organiser in player.organising.select_related("tournament"):
        with locked(organiser.tournament) as tournament:
            organiser.delete()
            if not tournament.organisers.exists():
                # Nobody is left to publish its rounds.
                tournament.self_starting = True
                tournament.save(update_fields=["self_starting"])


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
    """The name on the latest list that an organiser imported them from."""
    invitations = Entrant.objects.filter(invited__in=players.addresses(player)).order_by("-pk")
    return next(filter(None, map(names.imported, invitations)), "")


def export(player: Player, **signal: Any) -> dict[str, object]:
    return {
        "events_entered": list(player.entries.values("tournament__name", "status", "entered_at")),
        "events_organised": list(player.organising.values_list("tournament__name", flat=True)),
        "messages_to_organisers": list(
            player.organiser_messages.values("tournament__name", "at", "text")
        ),
    }
