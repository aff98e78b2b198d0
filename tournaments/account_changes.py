"""What events keep of a player who removes an address, takes their data away or leaves."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts import players
from accounts.models import FORMER_PLAYER, Player
from mailroom import readdressing
from mailroom.models import OutgoingMail
from mailroom.notes import Kind, Note
from tournaments import entries, posting
from tournaments.models import Entrant, Tournament
from tournaments.results import locked

Status = Entrant.Status
_INVITATION = "event-invitation"


def forget(player: Player, **signal: Any) -> None:
    """Their results stay in the standings, under the name that every former player has."""
    theirs = Entrant.objects.filter(Q(player=player) | Q(invited__in=players.addresses(player)))
    present = theirs.filter(status__in=(Status.ENTERED, Status.WAITING))
    for entrant in present.select_related("tournament"):
        if entrant.tournament.is_live:
            entries.withdraw(entrant.tournament, entrant, timezone.now())
    theirs.filter(status__in=(Status.INVITED, Status.DECLINED)).delete()
    theirs.exclude(invited="").update(invited="", invited_name="")
    player.calls.all().delete()
    for post in player.organising.select_related("tournament"):
        _unsign_invitations(post.tournament, player)
        with locked(post.tournament) as event:
            post.delete()
            if not event.organisers.exists():
                # Nobody is left to publish its rounds.
                event.self_starting = True
                event.save(update_fields=["self_starting"])


def _unsign_invitations(event: Tournament, player: Player) -> None:
    invited = set(event.entrants.filter(status=Status.INVITED).values_list("pk", flat=True))
    signed = readdressing.may_yet_leave().filter(
        kind=_INVITATION, facts__by__in=player.former_names
    )
    for pk, facts in list(signed.values_list("pk", "facts")):
        if facts["entrant"] in invited:
            signed.filter(pk=pk).update(facts=facts | {"by": FORMER_PLAYER})


def follow_player(player: Player, address: str, **signal: Any) -> None:
    """Tie invitations to the player, so that no organiser is shown an address they never had."""
    for entrant in Entrant.objects.filter(player=None, invited=address).order_by("tournament"):
        with locked(entrant.tournament) as event:
            readdressing.forward_invitations(f"event:{event.pk}", address, player.email)
            unsent = OutgoingMail.objects.filter(
                kind=_INVITATION, facts__entrant=entrant.pk, status__in=readdressing.UNSENT
            )
            if event.entrants.filter(player=player).exists():
                entrant.delete()
                continue
            event.entrants.filter(pk=entrant.pk).update(player=player)
            if entrant.status == Status.INVITED and unsent.exists():
                # That mail could only be answered from the address that the organiser gave.
                readdressing.drop(unsent, Note(Kind.READDRESSED))
                text = f'You are invited to {event}. Reply "join" to enter, or "decline".'
                offers = ("join", "decline")
                posting.notice(event, player, "invited", "you are invited", text, offers)


def export(player: Player, **signal: Any) -> dict[str, object]:
    return {
        "events_entered": list(player.entries.values("tournament__name", "status", "entered_at")),
        "events_organised": list(player.organising.values_list("tournament__name", flat=True)),
        "messages_to_organisers": list(player.calls.values("tournament__name", "at", "text")),
    }
