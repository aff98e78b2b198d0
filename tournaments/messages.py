"""Word an event's notifications for a player's phone or chat app, as they are sent."""

from games.notices.mail_parts import inviter
from notifications.messages import Line, Message, quoted
from notifications.models import Notification
from tournaments import entries
from tournaments.models import Tournament
from tournaments.news import texts


def invitation(notification: Notification) -> Message | None:
    facts = notification.facts
    if (entrant := entries.still_invited(facts["entrant"], facts["by"])) is None:
        return None
    tournament, by = entrant.tournament, inviter(notification.facts["by"])
    if "action" in facts and (words := tournament.log.get(pk=facts["action"]).why):
        title = Line("{by} writes about {tournament}", by=by, tournament=tournament.name)
        return _about(tournament, title, quoted(words))
    title = Line("{by} invites you to {tournament}", by=by, tournament=tournament.name)
    return _about(tournament, title, Line("Open the event to enter or decline."))


def notice(notification: Notification) -> Message | None:
    tournament = Tournament.objects.filter(pk=notification.facts["event"]).first()
    (stored,) = notification.facts["notices"]
    if tournament is None:
        return None
    worded = texts.notice(tournament, stored, notification.player, by_mail=False)
    if worded is None:
        return None
    title = Line("{tournament}: {subject}", tournament=tournament.name, subject=worded.subject)
    return _about(tournament, title, quoted(worded.text))


def _about(tournament: Tournament, title: Line, line: Line) -> Message:
    return Message(title, (line,), tournament.get_absolute_url(), f"event:{tournament.slug}")
