"""What moderation keeps of a player who merges accounts, takes their data away or leaves."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from moderation import events, wording
from moderation.models import Report, StaffAction
from tournaments.organiser import by_staff


def forget(player: Player, **signal: Any) -> None:
    """Their own reports still wait for staff, without a name or a reason."""
    _erase_events(player)
    player.reports_against.all().delete()
    player.reports_made.update(reporter=None, why="")
    told = StaffAction.objects.filter(notices__player=player)
    for removal in told.filter(kind="event-taken-down"):
        Report.objects.filter(tournament=removal.tournament_id or 0).delete()
        removal.arguments["name"] = by_staff.REMOVED_NAME
        removal.save(update_fields=["arguments"])
    # A reason may well quote or name them.
    told.update(why="")
    player.staff_actions.update(why="")
    player.staff_notices.all().delete()


def _erase_events(player: Player) -> None:
    """An event's name and description go, as chat does. Other people's standings stay."""
    was_barred = player.staff_actions.filter(kind="barred").exists()
    for tournament in events.organised_alone(player):
        with transaction.atomic():
            if events.others_take_part(tournament, player):
                # Its address spells its name, but an honest event's links should go on working.
                is_suspect = was_barred or tournament.reports.filter(dismissed=False).exists()
                events.erase_words(tournament, player, new_address=is_suspect)
            else:
                by_staff.take_down(tournament, timezone.now())
            tournament.reports.all().delete()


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
