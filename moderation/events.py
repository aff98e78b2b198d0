"""What becomes of a player's events when they are barred or delete their account."""

from datetime import datetime

from django.db.models import Q, QuerySet

from accounts import players
from accounts.models import Player
from games.models import Game, new_key
from games.play import tournament_labels
from tournaments import entries
from tournaments.locking import locked
from tournaments.models import Entrant, Organiser, Tournament


def organised_alone(player: Player) -> QuerySet[Tournament]:
    others = Organiser.objects.filter(player__is_active=True).exclude(player=player)
    theirs = Tournament.objects.filter(organisers__player=player)
    return theirs.exclude(pk__in=others.values("tournament")).order_by("pk")


def others_take_part(tournament: Tournament, player: Player) -> bool:
    present = Q(status__in=(Entrant.Status.ENTERED, Entrant.Status.WAITING))
    entrants = tournament.entrants.filter(present | Q(assignments__isnull=False))
    return entrants.exclude(player=player).exists()


def erase_words(tournament: Tournament, organiser: Player, *, new_address: bool) -> None:
    """It goes on under a plain name, with its entrants, games and standings."""
    with locked(tournament) as tournament:
        tournament.name, tournament.about = f"Event {tournament.pk}", ""
        tournament.slug = new_key() if new_address else tournament.slug
        tournament.save(update_fields=["name", "about", "slug"])
        tournament.log.filter(by=organiser).update(why="")
        games = Game.objects.filter(table_record__round__tournament=tournament)
        tournament_labels.erase(games, name=tournament.name, url=tournament.get_absolute_url())


def leave_all(player: Player, now: datetime) -> None:
    """Their results stay, and so does their post where nobody else has one."""
    theirs = Q(player=player) | Q(player=None, invited__in=players.addresses(player))
    gone = (Entrant.Status.WITHDRAWN, Entrant.Status.DECLINED)
    for entrant in Entrant.objects.filter(theirs).exclude(status__in=gone).order_by("tournament"):
        with locked(entrant.tournament) as tournament:
            if tournament.is_live:
                entries.withdraw(tournament, entrant, now)
    alone = list(organised_alone(player))
    # Nobody is left to publish their rounds.
    Tournament.objects.filter(pk__in=[each.pk for each in alone]).update(self_starting=True)
    player.organising.exclude(tournament__in=alone).delete()
