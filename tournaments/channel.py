"""Record what an event's group chat is owed. `channel_posts` words it when it is sent."""

from notifications import recording
from tournaments.models import LoggedAction, Tournament

# The kinds of notification.
GREETING, CHECK_IN, ACTION = "event-greeting", "event-check-in", "event-action"
ROUND, STANDINGS, RESULT = "event-round", "event-standings", "event-result"
CHAMPION = "event-champion"

# These have posts of their own, since they also happen with no organiser, or are no news.
_NOT_POSTED = {
    *("check-in-opened", "started", "published", "rounds-published"),
    *("organiser-added", "organiser-removed"),
}


def group(tournament: Tournament) -> str:
    return f"event:{tournament.pk}"


def post(tournament: Tournament, kind: str, about: int = 0) -> None:
    """Once for each kind and `about`, which is the id of its round or its logged action."""
    cause, facts = f"{kind}:{tournament.pk}:{about}", {"event": tournament.pk, "about": about}
    recording.record(recording.Owed(kind=kind, cause=cause, group=group(tournament), facts=facts))


def post_if_public(logged: LoggedAction, *, affects_anyone: bool) -> None:
    """Only what the public log shows to a stranger."""
    kind = logged.what_phrase["kind"]
    is_minor = kind in _NOT_POSTED or (kind == "settings-changed" and not affects_anyone)
    if logged.for_everyone and not is_minor:
        post(logged.tournament, ACTION, logged.pk)
