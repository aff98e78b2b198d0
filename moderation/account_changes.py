"""What moderation keeps of a player who merges accounts, takes their data away or leaves."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.models import new_key
from moderation import wording
from moderation.models import Report, StaffAction
from tournaments.account_changes import organised_alone
from tournaments.models import Entrant, Tournament
from tournaments.organiser import by_staff


def forget(player: Player, **signal: Any) -> None:
    """Their own reports still wait for staff, without a name or a reason."""
    _erase_events(player)
    player.reports_against.all().delete()
    player.reports_made.update(reporter=None, why="")
    told = StaffAction.objects.filter(notices__player=player)
    for removal in told.filter(kind="event-taken-down"):
        Report.objects.filter(tournament=removal.tournament_id or 0).delete()
        removal.arguments["name"] = by_staff.plain_name(Tournament(pk=removal.tournament_id))
        removal.save(update_fields=["arguments"])
    # A reason may well quote or name them.
    told.update(why="")
    player.staff_actions.update(why="")
    player.staff_notices.all().delete()


def _erase_events(player: Player) -> None:
    """An event's name and description go, as chat does. Other people's standings stay."""
    was_barred = player.staff_actions.filter(kind="barred").exists()
    for tournament in organised_alone(player):
        with transaction.atomic():
            if _others_take_part(tournament, player):
                # Its address spells its name, but an honest event's links should go on working.
                is_suspect = was_barred or tournament.reports.filter(dismissed=False).exists()
                slug = new_key() if is_suspect else tournament.slug
                name = by_staff.plain_name(tournament)
                by_staff.replace_words(tournament, name=name, slug=slug, about="")
                by_staff.erase_messages(tournament, player)
            else:
                by_staff.take_down(tournament, timezone.now())
            tournament.reports.all().delete()


def _others_take_part(tournament: Tournament, player: Player) -> bool:
    present = Q(status__in=(Entrant.Status.ENTERED, Entrant.Status.WAITING))
    entrants = tournament.entrants.filter(present | Q(assignments__isnull=False))
    return entrants.exclude(player=player).exists()


def merge(guest: Player, account: Player, **signal: Any) -> None:
    """The two are one person, whose reports of a thing count once."""
    for report in guest.reports_made.all():
        if account.reports_made.filter(words=report.words, **report.subject).exists():
            report.delete()
    both = (guest, account)
    Report.objects.filter(reporter__in=both, author__in=both).delete()


def export(player: Player, **signal: Any) -> dict[str, object]:
    """Without reports about them, which would show who made each."""
    notices = player.staff_notices.select_related("action").order_by("pk")
    return {
        "reports_made": list(player.reports_made.order_by("pk").values("kind", "why", "at")),
        "notices_from_staff": [
            {"at": n.action.at, "text": wording.notice(n.action), "why": n.action.why}
            for n in notices
        ],
    }
